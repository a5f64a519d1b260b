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
use super::svg_cost::{FilterWeights, check_elements, too_costly, weight_of_bytes};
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
const DEEPEST: usize = 4;
/// With fewer pixels on a side, rounding would change a bitmap's proportions.
const SHORTEST_SIDE: f32 = 32.0;

/// How far a bitmap, by its id, may be scaled down.
pub type Scales<'a> = &'a (dyn Fn(u64) -> f32 + Sync);

/// What a reading found out.
#[derive(Default)]
pub struct Findings {
    pub warnings: Vec<Problem>,
    /// Those warnings that say that something is not drawn.
    pub gaps: Vec<Problem>,
    pub filters: FilterWeights,
    pub stated_size: Option<StatedSize>,
    /// Of all its bitmaps.
    pub pixels: u64,
    elements: usize,
    /// A picture that states no size is as large as its pixels, so it has to keep them.
    without_size: HashSet<u64>,
    bitmaps: HashMap<u64, Option<ImageKind>>,
    refusal: Option<Problem>,
}

struct Reader<'a> {
    fonts: FontChooser<'a>,
    scales: Option<Scales<'a>>,
    found: Mutex<Findings>,
}

/// Without `scales`, a tree that has bitmaps can be measured, but not drawn.
pub fn read(text: &str, fonts: &SvgFonts, scales: Option<Scales>) -> Result<(Tree, Findings), Problem> {
    let reader = Reader { fonts: FontChooser::new(fonts), scales, found: Mutex::default() };
    let tree = reader.tree(text, 0)?;
    let mut found = std::mem::take(&mut *lock(&reader.found));
    found.warnings.extend(reader.fonts.warnings());
    found.refusal.take().map_or(Ok((tree, found)), Err)
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(message!("unreadable-svg", "this SVG cannot be read: {cause}", cause), "save it again as plain SVG")
}

pub fn parsed(text: &str) -> Result<Document<'_>, Problem> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(unreadable)
}

fn id_if_without_size(node: Node) -> Option<u64> {
    let is_stated = |side| node.attribute(side).is_some_and(|length| length != "auto");
    let lacks_size = node.tag_name().name() == "image" && !(is_stated("width") && is_stated("height"));
    let link = node.attributes().find(|attribute| lacks_size && attribute.name() == "href")?;
    Some(fingerprint(&DataUrl::process(link.value()).ok()?.decode_to_vec().ok()?.0[..]))
}

impl Reader<'_> {
    fn tree(&self, text: &str, depth: usize) -> Result<Tree, Problem> {
        let (document, mut warnings) = (parsed(text)?, Vec::new());
        let mut elements = check_elements(&document)?;
        let plain = restyled(&document, &mut warnings)?;
        let document = plain.as_deref().map_or(Ok(document), parsed)?;
        if plain.is_some() {
            // A variable may have named a pattern or a marker.
            elements = check_elements(&document)?;
        }
        {
            let mut found = lock(&self.found);
            found.elements += elements + if depth > 0 { weight_of_bytes(text.len()) } else { 0 };
            found.warnings.append(&mut warnings);
            found.gaps.extend(gaps(&document));
            found.filters.add(&document);
            found.without_size.extend(document.descendants().filter_map(id_if_without_size));
            if depth == 0 {
                found.stated_size = size_on_paper(document.root_element());
            } else if depth > DEEPEST || found.elements > limits::SVG_ELEMENTS {
                return Err(found.refusal.insert(too_costly("it holds too many other drawings")).clone());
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

    fn linked(&self, link: &str) -> Option<ImageKind> {
        let name = excerpt(link.rsplit(['/', '\\']).next().unwrap_or(link));
        let message = message!("svg-linked-picture", "the linked picture `{name}` in this SVG is not drawn", name);
        let hint = "embed the picture in the SVG, or export the whole drawing as a PNG";
        lock(&self.found).gaps.push(Problem::warning(message, hint));
        None
    }

    fn embedded(&self, bytes: &[u8], depth: usize) -> Option<ImageKind> {
        let (id, mut warnings) = (fingerprint(bytes), Vec::new());
        {
            let found = lock(&self.found);
            if found.refusal.is_some() {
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
        let picture = picture.unwrap_or_else(|problem| {
            let message = message!(
                "svg-picture-not-drawn",
                "a picture inside this SVG is not drawn: {reason}",
                reason = problem.message
            );
            found
                .gaps
                .push(Problem::warning(message, "embed it as a PNG or JPEG, or export the whole drawing as a PNG"));
            None
        });
        // Each copy of a drawing has to be counted.
        if !matches!(picture, Some(ImageKind::SVG(_))) {
            found.bitmaps.insert(id, picture.clone());
        }
        picture
    }

    fn bitmap(&self, bytes: &[u8], id: u64, [width, height]: [u32; 2]) -> Result<Option<ImageKind>, Problem> {
        let mut found = lock(&self.found);
        found.pixels += u64::from(width) * u64::from(height);
        if found.pixels > limits::MEGAPIXELS * 1_000_000 {
            found.refusal = Some(too_costly(&format!("its pictures have over {} megapixels", limits::MEGAPIXELS)));
            return Ok(None);
        }
        let least = if found.without_size.contains(&id) { 1.0 } else { SHORTEST_SIDE / width.min(height) as f32 };
        drop(found);
        let png = with_pixels(bytes, |bitmap| match self.scales.map(|scales| scales(id).max(least)) {
            None => stand_in(id, width, height),
            Some(scale) if scale >= 1.0 => as_png(&bitmap),
            Some(scale) => as_png(&resample::to_longer_side(&bitmap, (width.max(height) as f32 * scale).ceil() as u32)),
        })?;
        Ok(png.map(|png| ImageKind::PNG(Arc::new(png))))
    }
}

/// A PNG's header, which gives its size, and then its id.
fn stand_in(id: u64, width: u32, height: u32) -> Option<Vec<u8>> {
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
