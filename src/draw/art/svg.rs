//! SVG drawings. They can reach no file and no network.

use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use roxmltree::{Document, Node, ParsingOptions};
use tiny_skia::{IntRect, Pixmap, Transform};

use super::pixmaps::clear_pixmap;
use super::svg_cost::{FilterWeights, check_elements, check_painting};
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;

pub struct Svg {
    tree: Box<Tree>,
    filters: FilterWeights,
    /// The part to draw: left, top, width and height, in the drawing's own units.
    view: [f32; 4],
}

/// Passes over every picture that an SVG links to or holds.
pub fn no_pictures() -> ImageHrefResolver<'static> {
    ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) }
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(message!("unreadable-svg", "this SVG cannot be read: {cause}", cause), "save it again as plain SVG")
}

/// What it holds that is not drawn.
fn left_out(document: &Document) -> Vec<Problem> {
    let named = |name: &'static str| document.descendants().filter(move |node| node.tag_name().name() == name);
    let letters = named("text").chain(named("flowRoot")).flat_map(|text| text.descendants()).filter(Node::is_text);
    let words: Vec<&str> = letters.flat_map(|node| node.text().unwrap_or_default().split_whitespace()).collect();
    let quoted = excerpt(&words.join(" "));
    let text = Problem::warning(
        message!("svg-text-not-drawn", "the text `{text}` in this SVG is not drawn", text = quoted),
        "convert the text to paths",
    );
    let pictures = Problem::warning(
        message!("svg-pictures-not-drawn", "pictures inside an SVG are not drawn"),
        "export the whole drawing as a PNG",
    );
    (!words.is_empty()).then_some(text).into_iter().chain(named("image").next().map(|_| pictures)).collect()
}

impl Svg {
    pub fn parse(text: &str, warnings: &mut Vec<Problem>) -> Result<Svg, Problem> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text.trim_start(), options).map_err(unreadable)?;
        check_elements(&document)?;
        let resolvers = Resolvers { image_href: no_pictures(), ..Resolvers::default() };
        let tree = Tree::from_xmltree(&document, &Options::default(), &resolvers).map_err(unreadable)?;
        let left_out = left_out(&document);
        if let Some(all) = left_out
            .first()
            .filter(|_| tree.root().abs_bounding_box().is_none_or(|drawn| drawn.width() + drawn.height() == 0.0))
        {
            let message = message!("svg-draws-nothing", "{reason}, and it has nothing else", reason = all.message);
            return Err(Problem::new(message, &all.hint));
        }
        warnings.extend(left_out);
        Svg::new(tree, FilterWeights::of(&document))
    }

    pub(super) fn new(tree: Tree, filters: FilterWeights) -> Result<Svg, Problem> {
        let view = [0.0, 0.0, tree.size().width(), tree.size().height()];
        Svg { view, tree: Box::new(tree), filters }.showing(view)
    }

    /// A closer view makes everything larger, so its cost is checked anew.
    fn showing(self, view: [f32; 4]) -> Result<Svg, Problem> {
        check_painting(&self.tree, &self.filters, view)?;
        Ok(Svg { view, ..self })
    }

    /// A small drawing on a large page then gets all the pixels. `None` if nothing is drawn.
    pub fn without_margins(self) -> Option<Result<Svg, Problem>> {
        let page = self.tree.size().to_rect(0.0, 0.0)?;
        let drawn = self.tree.root().abs_layer_bounding_box()?.to_rect().intersect(&page)?;
        let view = [drawn.x(), drawn.y(), drawn.width(), drawn.height()];
        (drawn.width() > 0.0 && drawn.height() > 0.0).then(|| self.showing(view))
    }

    pub fn size(&self) -> [f32; 2] {
        [self.view[2], self.view[3]]
    }

    /// The drawing with `pixels` along its longer side.
    pub fn render_within(&self, pixels: u32) -> Pixmap {
        let [width, height] = self.size();
        self.render([width, height].map(|length| (length / width.max(height) * pixels as f32).round() as u32))
    }

    pub fn render(&self, pixels: [u32; 2]) -> Pixmap {
        let mut pixmap = clear_pixmap(pixels[0], pixels[1]);
        let whole = [pixmap.width() as f32, pixmap.height() as f32];
        self.draw(&mut pixmap, whole, Transform::identity());
        pixmap
    }

    /// Draws it at a size of so many `pixels`, and moved by `place`.
    pub fn draw(&self, pixmap: &mut Pixmap, pixels: [f32; 2], place: Transform) {
        let [left, top, width, height] = self.view;
        let fit = place.pre_scale(pixels[0] / width, pixels[1] / height).pre_translate(-left, -top);
        resvg::render(&self.tree, fit, &mut pixmap.as_mut());
    }

    /// The drawing, narrowed to the `part` of one of its renderings.
    pub fn cropped(self, part: IntRect, rendering: &Pixmap) -> Result<Svg, Problem> {
        let [left, top, width, height] = self.view;
        let (across, down) = (width / rendering.width() as f32, height / rendering.height() as f32);
        let view = [
            left + part.x() as f32 * across,
            top + part.y() as f32 * down,
            part.width() as f32 * across,
            part.height() as f32 * down,
        ];
        self.showing(view)
    }
}
