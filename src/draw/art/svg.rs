//! SVG drawings. They can reach no file and no network.

use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use tiny_skia::{IntRect, Pixmap, Transform};

use super::pixmaps::clear_pixmap;
use crate::base::problem::Problem;

pub struct Svg {
    tree: Box<Tree>,
    /// The part to draw: left, top, width and height, in the drawing's own units.
    view: [f32; 4],
}

impl Svg {
    pub fn parse(text: &str, warnings: &mut Vec<Problem>) -> Result<Svg, Problem> {
        let image_href =
            ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
        let tree = Tree::from_str(text.trim_start(), &Options::default(), &Resolvers { image_href })
            .map_err(|error| Problem::new(format!("this SVG cannot be read: {error}"), "save it again as plain SVG"))?;
        let unsupported = [
            ("<text", "text in an SVG is not drawn", "convert the text to paths"),
            ("<image", "pictures inside an SVG are not drawn", "export the whole drawing as a PNG"),
        ];
        let found = unsupported
            .into_iter()
            .filter(|(tag, ..)| text.contains(tag))
            .map(|(_, message, hint)| Problem::warning(message, hint));
        warnings.extend(found);
        Ok(Svg { view: [0.0, 0.0, tree.size().width(), tree.size().height()], tree: Box::new(tree) })
    }

    /// A small drawing on a large page then gets all the pixels. `None` if nothing is drawn.
    pub fn without_margins(self) -> Option<Svg> {
        let page = self.tree.size().to_rect(0.0, 0.0)?;
        let drawn = self.tree.root().abs_layer_bounding_box()?.to_rect().intersect(&page)?;
        let view = [drawn.x(), drawn.y(), drawn.width(), drawn.height()];
        (drawn.width() > 0.0 && drawn.height() > 0.0).then_some(Svg { view, ..self })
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
        let [left, top, width, height] = self.view;
        let mut pixmap = clear_pixmap(pixels[0], pixels[1]);
        let fit = Transform::from_scale(pixmap.width() as f32 / width, pixmap.height() as f32 / height)
            .pre_translate(-left, -top);
        resvg::render(&self.tree, fit, &mut pixmap.as_mut());
        pixmap
    }

    /// The drawing, narrowed to the `part` of one of its renderings.
    pub fn cropped(self, part: IntRect, rendering: &Pixmap) -> Svg {
        let [left, top, width, height] = self.view;
        let (across, down) = (width / rendering.width() as f32, height / rendering.height() as f32);
        let view = [
            left + part.x() as f32 * across,
            top + part.y() as f32 * down,
            part.width() as f32 * across,
            part.height() as f32 * down,
        ];
        Svg { view, ..self }
    }
}
