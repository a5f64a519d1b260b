//! Turns an SVG's text into a tree, with its letters and the pictures that it holds.
//!
//! resvg follows no color profile and shrinks a bitmap coarsely. So a first reading only measures each bitmap,
//! and for drawing, the SVG is read again with each at the size that it needs.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use data_url::DataUrl;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use roxmltree::{Document, Node, ParsingOptions};
use tiny_skia::Pixmap;

use super::decode::{PictureKind, identify, with_pixels};
use super::resample;
use super::svg_cost::{FilterWeights, bytes_as_elements, check_arcs, check_elements, too_costly};
use super::svg_fonts::{FontChooser, SvgFonts};
use super::svg_gaps::gaps;
use super::svg_size::{StatedSize, size_on_paper};
use super::svg_style::restyled;
use crate::base::fingerprint::fingerprint;
use crate::base::hints::excerpt;
use crate::base::limits;
use crate::base::lock::lock;
use crate::base::message::message;
use crate::base::problem::Problem;

/// An SVG may hold an SVG, down to this depth.
const MAX_NESTING: usize = 4;
/// With fewer pixels on a side, rounding would change a bitmap's proportions.
const MIN_BITMAP_SIDE: f32 = 32.0;

/// Maps a bitmap's id to the scale that it may be reduced to.
pub type Scales<'a> = &'a (dyn Fn(u64) -> f32 + Sync);

/// What reading an SVG found, apart from its tree.
#[derive(Default)]
pub struct Findings {
    pub warnings: Vec<Problem>,
    /// Warnings that say that something is not drawn.
    pub gaps: Vec<Problem>,
    pub filters: FilterWeights,
    pub stated_size: Option<StatedSize>,
    /// The total pixels of the embedded bitmaps.
    pub pixels: u64,
    elements: usize,
    /// The ids of the pictures that state no size. Such a picture is as large as its pixels, so it cannot be scaled
    /// down.
    without_size: HashSet<u64>,
    /// Embedded bitmaps by id, so that each is decoded once.
    bitmaps: HashMap<u64, Option<ImageKind>>,
    /// A problem that fails the whole reading. It is kept here because resvg's callbacks cannot return an error.
    fatal_error: Option<Problem>,
}

struct SvgReader<'a> {
    fonts: FontChooser<'a>,
    scales: Option<Scales<'a>>,
    found: Mutex<Findings>,
}

/// Parses an SVG. Without `scales`, a tree that has bitmaps can be measured, but not drawn.
pub fn read(text: &str, fonts: &SvgFonts, scales: Option<Scales>) -> Result<(Tree, Findings), Problem> {
    let reader = SvgReader { fonts: FontChooser::new(fonts), scales, found: Mutex::default() };
    let tree = reader.tree(text, 0)?;
    let mut found = std::mem::take(&mut *lock(&reader.found));
    found.warnings.extend(reader.fonts.warnings());
    match found.fatal_error.take() {
        Some(problem) => Err(problem),
        None => Ok((tree, found)),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(message!("unreadable-svg", "this SVG cannot be read: {cause}", cause), "save it again as plain SVG")
}

pub fn parsed(text: &str) -> Result<Document<'_>, Problem> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(unreadable)
}

/// Returns the id of an embedded picture whose `image` element lacks a width or a height.
fn id_if_without_size(node: Node) -> Option<u64> {
    let is_stated = |side| node.attribute(side).is_some_and(|length| length != "auto");
    let lacks_size = node.tag_name().name() == "image" && !(is_stated("width") && is_stated("height"));
    if !lacks_size {
        return None;
    }
    let link = node.attributes().find(|attribute| attribute.name() == "href")?;
    let (bytes, _) = DataUrl::process(link.value()).ok()?.decode_to_vec().ok()?;
    Some(fingerprint(&bytes[..]))
}

impl SvgReader<'_> {
    /// Parses the outer SVG at `depth` 0, or else an SVG that is embedded in it.
    fn tree(&self, text: &str, depth: usize) -> Result<Tree, Problem> {
        let mut document = parsed(text)?;
        let mut warnings = Vec::new();
        check_arcs(&document)?;
        let mut elements = check_elements(&document)?;
        let plain = restyled(&document, &mut warnings)?;
        if let Some(plain) = &plain {
            document = parsed(plain)?;
            // A CSS variable may have named a pattern or a marker, so the elements are counted again.
            elements = check_elements(&document)?;
        }
        {
            let mut found = lock(&self.found);
            found.elements += elements + if depth > 0 { bytes_as_elements(text.len()) } else { 0 };
            found.warnings.append(&mut warnings);
            found.gaps.extend(gaps(&document));
            found.filters.add(&document);
            found.without_size.extend(document.descendants().filter_map(id_if_without_size));
            if depth == 0 {
                found.stated_size = size_on_paper(document.root_element());
            } else if depth > MAX_NESTING || found.elements > limits::SVG_ELEMENTS {
                return Err(found.fatal_error.insert(too_costly("it holds too many other drawings")).clone());
            }
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| self.embedded(&bytes, depth)),
            resolve_string: Box::new(|link, _, _| self.linked(link)),
        };
        // Text that names no font gets the deck's, without a warning.
        let options = Options { font_family: String::new(), ..Options::default() };
        Tree::from_xmltree(&document, &options, &Resolvers { image_href, font: &self.fonts }).map_err(unreadable)
    }

    /// Warns of a linked picture, which is never loaded.
    fn linked(&self, link: &str) -> Option<ImageKind> {
        let name = excerpt(link.rsplit(['/', '\\']).next().unwrap_or(link));
        let message = message!("svg-linked-picture", "the linked picture `{name}` in this SVG is not drawn", name);
        let hint = "embed the picture in the SVG, or export the whole drawing as a PNG";
        lock(&self.found).gaps.push(Problem::warning(message, hint));
        None
    }

    /// Loads an embedded picture. Returns `None`, with a warning, if it cannot be read.
    fn embedded(&self, bytes: &[u8], depth: usize) -> Option<ImageKind> {
        let id = fingerprint(bytes);
        let mut warnings = Vec::new();
        {
            let found = lock(&self.found);
            if found.fatal_error.is_some() {
                return None;
            } else if let Some(known) = found.bitmaps.get(&id) {
                return known.clone();
            }
        }
        let picture = identify(bytes, &mut warnings).and_then(|kind| match kind {
            PictureKind::Svg(text) => self.tree(&text, depth + 1).map(|tree| Some(ImageKind::SVG(tree))),
            PictureKind::Bitmap(header) => self.bitmap(bytes, id, header.pixels),
        });
        let mut found = lock(&self.found);
        found.warnings.append(&mut warnings);
        let picture = match picture {
            Ok(picture) => picture,
            Err(problem) => {
                let message = message!(
                    "svg-picture-not-drawn",
                    "a picture inside this SVG is not drawn: {reason}",
                    reason = problem.message
                );
                let hint = "embed it as a PNG or JPEG, or export the whole drawing as a PNG";
                found.gaps.push(Problem::warning(message, hint));
                None
            }
        };
        // An embedded SVG is not cached, because each copy has to be counted.
        if !matches!(picture, Some(ImageKind::SVG(_))) {
            found.bitmaps.insert(id, picture.clone());
        }
        picture
    }

    /// Returns a bitmap as a PNG at the scale that it needs, or a placeholder if there are no scales yet.
    fn bitmap(&self, bytes: &[u8], id: u64, [width, height]: [u32; 2]) -> Result<Option<ImageKind>, Problem> {
        let mut found = lock(&self.found);
        found.pixels += u64::from(width) * u64::from(height);
        if found.pixels > limits::MEGAPIXELS * 1_000_000 {
            found.fatal_error = Some(too_costly(&format!("its pictures have over {} megapixels", limits::MEGAPIXELS)));
            return Ok(None);
        }
        let min_scale = if found.without_size.contains(&id) { 1.0 } else { MIN_BITMAP_SIDE / width.min(height) as f32 };
        drop(found);
        let png = with_pixels(bytes, |bitmap| match self.scales.map(|scales| scales(id).max(min_scale)) {
            None => placeholder_png(id, width, height),
            Some(scale) if scale >= 1.0 => as_png(&bitmap),
            Some(scale) => as_png(&resample::to_longer_side(&bitmap, (width.max(height) as f32 * scale).ceil() as u32)),
        })?;
        Ok(png.map(|png| ImageKind::PNG(Arc::new(png))))
    }
}

/// Returns a PNG's header, which gives the bitmap's size, followed by the bitmap's id.
fn placeholder_png(id: u64, width: u32, height: u32) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, width, height).write_header().ok()?;
    bytes.extend(id.to_le_bytes());
    Some(bytes)
}

pub fn as_png(bitmap: &Pixmap) -> Option<Vec<u8>> {
    let colors = bitmap.pixels().iter().map(|pixel| pixel.demultiply());
    let pixels: Vec<u8> = colors.flat_map(|color| [color.red(), color.green(), color.blue(), color.alpha()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bitmap.width(), bitmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().ok()?.write_image_data(&pixels).ok()?;
    Some(bytes)
}
