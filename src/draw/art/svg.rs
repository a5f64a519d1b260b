//! SVG drawings. They can reach no file and no network.

use std::collections::HashSet;

use resvg::usvg::{ImageHrefResolver, Tree};
use tiny_skia::{IntRect, Pixmap, Transform};

use super::decode::{PictureKind, identify};
use super::pixmaps::clear_pixmap;
use super::svg_cost::{BitmapShares, FilterWeights, check_painting, far_outside};
use super::svg_fonts::SvgFonts;
use super::svg_reader::read;
use super::svg_size::StatedSize;
use crate::base::folder::Folder;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// Warnings are limited, since a drawing may link to any number of pictures, and name any number of fonts.
const MAX_WARNINGS: usize = 10;
/// tiny-skia counts quarter pixels in 32 bits, and panics for a shape that reaches farther than this.
const MAX_REACH_PIXELS: f32 = 5e8;

pub struct Svg {
    tree: Box<Tree>,
    filters: FilterWeights,
    /// The part to draw: left, top, width and height, in the drawing's own units.
    view: [f32; 4],
    /// How far the farthest shape reaches, in widths or heights of the view.
    reach: f32,
    size_on_paper: Option<StatedSize>,
    bitmaps: Option<Box<Bitmaps>>,
}

/// What it takes to read a drawing again, with its bitmaps at the right size.
struct Bitmaps {
    text: Box<dyn Fn() -> Result<String, Problem> + Send + Sync>,
    fonts: SvgFonts,
    shares: BitmapShares,
}

/// Returns a resolver that skips every picture that an SVG links to or holds.
pub fn no_pictures() -> ImageHrefResolver<'static> {
    ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) }
}

impl Svg {
    pub fn parse(text: String, fonts: &SvgFonts, warnings: &mut Vec<Problem>) -> Result<Svg, Problem> {
        let (tree, found) = read(&text, fonts, None)?;
        let is_empty = tree.root().abs_bounding_box().is_none_or(|drawn| drawn.width() + drawn.height() == 0.0);
        if is_empty && let Some(gap) = found.gaps.first() {
            let message = message!("svg-draws-nothing", "{reason}, and it has nothing else", reason = gap.message);
            return Err(Problem::new(message, &gap.hint));
        }
        let mut seen = HashSet::new();
        let all = found.gaps.into_iter().chain(found.warnings);
        warnings.extend(all.filter(|warning| seen.insert(warning.identity())).take(MAX_WARNINGS));
        let bitmaps = (found.pixels > 0).then(|| {
            let text = Box::new(move || Ok(text.clone()));
            Box::new(Bitmaps { text, fonts: fonts.clone(), shares: BitmapShares::new() })
        });
        let svg = Svg { filters: found.filters, size_on_paper: found.stated_size, bitmaps, ..Svg::unchecked(tree) };
        let view = svg.view;
        svg.with_view(view)
    }

    /// Wraps a tree without checking its cost. A color glyph needs this, since it may have more layers than a drawing
    /// may.
    pub(super) fn unchecked(tree: Tree) -> Svg {
        let view = [0.0, 0.0, tree.size().width(), tree.size().height()];
        Svg {
            view,
            reach: 0.0,
            tree: Box::new(tree),
            filters: FilterWeights::default(),
            size_on_paper: None,
            bitmaps: None,
        }
    }

    /// Sets the part to draw. A closer view makes everything larger, so the cost is checked anew.
    fn with_view(mut self, view: [f32; 4]) -> Result<Svg, Problem> {
        let extents = check_painting(&self.tree, &self.filters, view)?;
        if let Some(bitmaps) = &mut self.bitmaps {
            bitmaps.shares = extents.bitmaps;
        }
        Ok(Svg { view, reach: extents.reach, ..self })
    }

    /// Embedded photographs are many and large, so they are not kept, but read from this file when they are needed.
    pub(super) fn leave_bitmaps_in(&mut self, folder: &Folder, path: &str) {
        let Some(bitmaps) = &mut self.bitmaps else { return };
        let (folder, path) = (folder.clone(), path.to_string());
        bitmaps.text = Box::new(move || match identify(&folder.bytes(&path, limits::ART_FILE_MB)?, &mut Vec::new())? {
            PictureKind::Svg(text) => Ok(text),
            PictureKind::Bitmap(_) => {
                Err(Problem::new(message!("picture-changed", "this picture changed while it was in use"), "try again"))
            }
        });
    }

    pub fn stated_size(&self) -> StatedSize {
        self.size_on_paper.unwrap_or(StatedSize::Pixels(self.size()))
    }

    /// Narrows the view to what is drawn, so that a small drawing on a large page gets all the pixels. Returns `None`
    /// if nothing is drawn.
    pub fn without_margins(self) -> Option<Result<Svg, Problem>> {
        let page = self.tree.size().to_rect(0.0, 0.0)?;
        let drawn = self.tree.root().abs_layer_bounding_box()?.to_rect().intersect(&page)?;
        let view = [drawn.x(), drawn.y(), drawn.width(), drawn.height()];
        (drawn.width() > 0.0 && drawn.height() > 0.0).then(|| self.with_view(view))
    }

    /// Returns the left, top, width and height of all that is drawn, on the page or off it, or `None` if that is
    /// nothing.
    pub(super) fn drawn_bounds(&self) -> Option<[f32; 4]> {
        self.tree.root().abs_bounding_box().filter(|drawn| drawn.width() + drawn.height() > 0.0)?;
        let drawn = self.tree.root().abs_layer_bounding_box()?;
        Some([drawn.x(), drawn.y(), drawn.width(), drawn.height()])
    }

    pub fn size(&self) -> [f32; 2] {
        [self.view[2], self.view[3]]
    }

    /// Renders the drawing with `pixels` along its longer side.
    pub fn render_within(&self, pixels: u32) -> Pixmap {
        let [width, height] = self.size();
        self.render([width, height].map(|length| (length / width.max(height) * pixels as f32).round() as u32))
    }

    /// Renders the drawing at this size. The result is blank if the file can no longer be read, or if
    /// [`Svg::can_be_drawn_at`] refuses the size.
    pub fn render(&self, pixels: [u32; 2]) -> Pixmap {
        self.try_render(pixels).unwrap_or_else(|_| clear_pixmap(pixels[0], pixels[1]))
    }

    pub fn try_render(&self, pixels: [u32; 2]) -> Result<Pixmap, Problem> {
        let mut pixmap = clear_pixmap(pixels[0], pixels[1]);
        let whole = [pixmap.width() as f32, pixmap.height() as f32];
        self.try_draw(&mut pixmap, whole, Transform::identity())?;
        Ok(pixmap)
    }

    /// Whether the drawing can be drawn with this width and height in pixels.
    pub fn can_be_drawn_at(&self, [width, height]: [f32; 2]) -> bool {
        self.reach * width.max(height) <= MAX_REACH_PIXELS
    }

    /// Draws the SVG with the size `pixels`, moved by `place`. Draws nothing where [`Svg::render`] would be blank.
    pub fn draw(&self, pixmap: &mut Pixmap, pixels: [f32; 2], place: Transform) {
        let _ = self.try_draw(pixmap, pixels, place);
    }

    fn try_draw(&self, pixmap: &mut Pixmap, pixels: [f32; 2], place: Transform) -> Result<(), Problem> {
        if !self.can_be_drawn_at(pixels) {
            return Err(far_outside());
        }
        let [left, top, width, height] = self.view;
        let fit = place.pre_scale(pixels[0] / width, pixels[1] / height).pre_translate(-left, -top);
        let Some(bitmaps) = &self.bitmaps else {
            resvg::render(&self.tree, fit, &mut pixmap.as_mut());
            return Ok(());
        };
        // The stored tree has only placeholders, so the SVG is read again with each bitmap at the size that it needs.
        let scale =
            |id| bitmaps.shares.get(&id).map_or(0.0, |[across, down]| (across * pixels[0]).max(down * pixels[1]));
        let (tree, _) = read(&(bitmaps.text)()?, &bitmaps.fonts, Some(&scale))?;
        resvg::render(&tree, fit, &mut pixmap.as_mut());
        Ok(())
    }

    /// Narrows the view to the `part` of one of the drawing's renderings.
    pub fn cropped(self, part: IntRect, rendering: &Pixmap) -> Result<Svg, Problem> {
        let [left, top, width, height] = self.view;
        let (across, down) = (width / rendering.width() as f32, height / rendering.height() as f32);
        let view = [
            left + part.x() as f32 * across,
            top + part.y() as f32 * down,
            part.width() as f32 * across,
            part.height() as f32 * down,
        ];
        self.with_view(view)
    }
}
