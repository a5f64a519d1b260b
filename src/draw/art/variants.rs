//! Pictures that are made from a project's files: an SVG's element, a sprite sheet's frame, and a colored icon.
//!
//! Each becomes a file in memory, so that it can be cut out, tinted and stored as any other picture can.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tiny_skia::{IntRect, Pixmap};

use super::decode::{PictureKind, identify, with_pixels};
use super::svg_fonts::SvgFonts;
use super::svg_parts::{cropped_svg, svg_element, with_current_color};
use super::svg_reader::as_png;
use crate::base::files::{Bytes, Files};
use crate::base::folder::Folder;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;

const SHEET_CACHE_BYTES: usize = (limits::DECODING_MB * limits::MB) as usize;

/// One cell of a sprite sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame {
    pub columns: usize,
    pub rows: usize,
    /// The frame's index, counted from 0, row by row.
    pub number: usize,
}

/// How a picture differs from its file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    pub frame: Option<Frame>,
    /// What `currentColor` means in an SVG.
    pub current_color: Option<Rgb>,
    /// The color of what a pictogram's lines enclose.
    pub inside: Option<Rgb>,
}

/// A file in memory, which is found at any path.
struct MemoryFile {
    name: String,
    bytes: Bytes,
}

/// Returns a folder that has these bytes at any path. `name` is for messages.
pub(super) fn memory_file(name: String, bytes: Vec<u8>) -> Folder {
    Folder::new(Arc::new(MemoryFile { name, bytes: bytes.into() }))
}

impl Files for MemoryFile {
    fn display(&self, _: &str) -> String {
        self.name.clone()
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str, _: u64) -> Result<Bytes, Problem> {
        Ok(self.bytes.clone())
    }
}

#[derive(Default)]
pub struct VariantMaker {
    /// Decoded sprite sheets by their paths, since each has many frames.
    sheets: Memo<String, Result<Pixmap, Problem>>,
    /// The total size of the variants so far, which has a limit.
    total_bytes: AtomicU64,
}

impl VariantMaker {
    /// Returns a folder that has the changed picture at `path`, or `None` if the file needs no change.
    pub fn make(
        &self,
        folder: &Folder,
        path: &str,
        element: Option<&str>,
        variant: Variant,
        fonts: &SvgFonts,
    ) -> Result<Option<Folder>, Problem> {
        if element.is_none() && variant == Variant::default() {
            return Ok(None);
        }
        let mut name = folder.display(path);
        let bytes = folder.bytes(path, limits::ART_FILE_MB)?;
        let changed = identify(&bytes, &mut Vec::new()).and_then(|kind| match (kind, element, variant.frame) {
            (PictureKind::Svg(text), ..) => svg_variant(text, element, variant, fonts),
            (PictureKind::Bitmap(_), Some(_), _) => {
                let message = message!("element-of-bitmap", "only an SVG has elements to name after `#`");
                Err(Problem::new(message, "for a part of a sprite sheet, use `frames` and `frame`"))
            }
            (PictureKind::Bitmap(_), None, frame) => frame.map(|frame| self.frame_of(path, &bytes, frame)).transpose(),
        });
        let Some(changed) = changed.map_err(|problem| problem.within(&name))? else { return Ok(None) };
        if self.total_bytes.fetch_add(changed.len() as u64, Ordering::Relaxed) > limits::PICTURE_PARTS_MB * limits::MB {
            let message = message!(
                "too-many-picture-parts",
                "the frames and elements of pictures are over the limit of {limit} MB",
                limit = limits::PICTURE_PARTS_MB
            );
            return Err(Problem::new(message, "save each as a picture of its own"));
        }
        if let Some(id) = element {
            name += &format!("#{id}");
        }
        if let Some(frame) = variant.frame {
            name += &format!(", frame {}", frame.number);
        }
        Ok(Some(memory_file(name, changed)))
    }

    /// Returns the frame as a PNG. The frame is cut on whole pixels before it is scaled, so that its neighbors never
    /// show.
    fn frame_of(&self, path: &str, bytes: &[u8], frame: Frame) -> Result<Vec<u8>, Problem> {
        let decoded = self.sheets.get(path.into(), || {
            self.sheets.trim(SHEET_CACHE_BYTES, |sheet| sheet.as_ref().map_or(0, |sheet| sheet.data().len()));
            with_pixels(bytes, |sheet| sheet)
        });
        let sheet = Result::as_ref(&decoded).map_err(Problem::clone)?;
        let (column, row) = (frame.number % frame.columns, frame.number / frame.columns);
        let x = |column: usize| (column * sheet.width() as usize / frame.columns) as i32;
        let y = |row: usize| (row * sheet.height() as usize / frame.rows) as i32;
        let cell = IntRect::from_ltrb(x(column), y(row), x(column + 1), y(row + 1));
        cell.and_then(|cell| as_png(&sheet.clone_rect(cell)?)).ok_or_else(|| {
            let message = message!("frames-without-pixels", "this picture has fewer pixels than frames");
            Problem::new(message, "`frames` counts the columns and the rows, and not their pixels")
        })
    }
}

/// Returns the changed SVG, or `None` if it needs no change.
fn svg_variant(
    mut text: String,
    element: Option<&str>,
    variant: Variant,
    fonts: &SvgFonts,
) -> Result<Option<Vec<u8>>, Problem> {
    let mut is_changed = element.is_some() || variant.frame.is_some();
    if let Some(color) = variant.current_color
        && let Some(colored) = with_current_color(&text, color)?
    {
        text = colored;
        is_changed = true;
    }
    if let Some(id) = element {
        text = svg_element(&text, id, fonts)?;
    }
    if let Some(Frame { columns, rows, number }) = variant.frame {
        let (width, height) = (1.0 / columns as f32, 1.0 / rows as f32);
        let (left, top) = ((number % columns) as f32 * width, (number / columns) as f32 * height);
        text = cropped_svg(&text, [left, top, width, height], fonts)?;
    }
    Ok(is_changed.then(|| text.into_bytes()))
}
