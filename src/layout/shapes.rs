//! Draws an element's own shape: its fill, its stroke, and the mark that a draft puts on it.

use tiny_skia::Transform;

use super::bleed::{BleedEdges, with_mirrors};
use super::gradients::gradient_in;
use super::read::coloring::Coloring;
use super::read::parse::{Shape, Translucent};
use super::read::{Element, Values};
use super::surface::Surface;
use crate::base::dice::Dice;
use crate::draw::color::{Rgb, hatching_ink};
use crate::draw::outline::Outline;
use crate::draw::scene::{Group, Item, Line, Pencil, PencilMark, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::units::{Mm, Rect};

const DEFAULT_STROKE_WIDTH: Mm = Mm(0.3);
/// The distance from one line of a hatched fill to the next.
const HATCH_PERIOD: Mm = Mm(1.8);
/// How far a hand strays along an element's outline, in line widths.
const WOBBLE: f32 = 0.36;
/// The color of a draft's marks. No card is likely to have it by design.
pub const DRAFT_MARK: Rgb = Rgb([230, 0, 126]);
const DRAFT_MARK_WIDTH: Mm = Mm(0.4);
const DRAFT_MARK_DASH: Mm = Mm(1.0);

/// Returns an element's corner radius, which is at most half of its shorter side.
pub fn radius(values: &Values, rect: Rect, scale: f32) -> Mm {
    let shorter = rect.width().min(rect.height());
    values.radius.map_or(Mm::ZERO, |radius| radius.resolve(shorter, scale).min(shorter / 2.0))
}

pub fn is_plain_rectangle(values: &Values, rect: Rect, scale: f32) -> bool {
    matches!(values.shape, None | Some(Shape::Rectangle)) && radius(values, rect, scale) == Mm::ZERO
}

/// Returns the outline of an element's `shape` in `rect`, without any bleed.
pub fn outline_of(surface: &Surface, values: &Values, rect: Rect) -> Outline {
    match values.shape.as_ref().unwrap_or(&Shape::Rectangle) {
        Shape::Rectangle => Outline::rectangle(rect, radius(values, rect, surface.scale)),
        Shape::Cut => surface.trim.cut.outline(rect, surface.trim.corner),
        Shape::Ellipse => Outline::ellipse(rect),
        Shape::Line if rect.width() >= rect.height() => Outline::through(&[rect.at(0.0, 0.5), rect.at(1.0, 0.5)]),
        Shape::Line => Outline::through(&[rect.at(0.5, 0.0), rect.at(0.5, 1.0)]),
        Shape::Path(path) => values.view.map_or_else(|| path.stretched(rect), |view| path.stretched_from(view, rect)),
    }
}

/// Returns the items with this opacity.
pub fn faded(items: Vec<Item>, opacity: f32) -> Vec<Item> {
    match opacity {
        1.0.. => items,
        _ if opacity <= 0.0 => Vec::new(),
        _ => vec![Item::Group(Group { opacity, ..Group::of(items) })],
    }
}

/// Returns an element's outline as it runs into the bleed, and the mirrors that it needs. A rectangle is extended,
/// and any other shape is mirrored.
fn bleeding_shape(
    surface: &Surface,
    values: &Values,
    rect: Rect,
    edges: Option<BleedEdges>,
) -> (Outline, Vec<Transform>) {
    let outline = outline_of(surface, values, rect);
    let Some(edges) = edges else { return (outline, Vec::new()) };
    if edges.is_cut_covered(surface.trim, &outline) {
        return (Outline::rectangle(edges.outer, Mm::ZERO), Vec::new());
    }
    if is_plain_rectangle(values, rect, surface.scale) {
        return (Outline::rectangle(edges.extended(rect), Mm::ZERO), Vec::new());
    }
    let drawn = if values.view.is_some() { outline.bounds() } else { rect };
    (outline, edges.mirrors_at_trim(drawn))
}

/// Returns an element's shape and its bleed as one outline.
pub fn bleeding_outline(surface: &Surface, values: &Values, rect: Rect, edges: Option<BleedEdges>) -> Outline {
    let (outline, mirrors) = bleeding_shape(surface, values, rect, edges);
    outline.united(mirrors.into_iter().map(|mirror| outline.transformed(mirror)))
}

/// Returns the items for an element's `fill`: a gradient, a hatching or a flat color.
pub fn fill(surface: &Surface, values: &Values, rect: Rect, edges: Option<BleedEdges>) -> Vec<Item> {
    let Translucent { rgb: color, opacity } = match &values.fill {
        None => return Vec::new(),
        Some(Coloring::Gradient(written)) if values.hatch.is_none() => {
            let outline = bleeding_outline(surface, values, rect, edges);
            return vec![Item::Gradient { outline, gradient: gradient_in(written, rect, surface.scale) }];
        }
        Some(coloring) => coloring.plain(),
    };
    let (outline, mirrors) = bleeding_shape(surface, values, rect, edges);
    let items = match values.hatch {
        Some(pattern) => {
            let mark = PencilMark::Hatch { pattern, period: HATCH_PERIOD * surface.scale };
            let hatched = |points| Item::Pencil(Pencil { points, color: hatching_ink(color), mark });
            outline.flattened().into_iter().map(hatched).collect()
        }
        None => vec![Item::Fill { outline, color }],
    };
    faded(with_mirrors(items, mirrors), opacity)
}

/// Returns the items for an element's stroke. `has_content` says that a picture or clipped children show its shape.
pub fn stroke(surface: &Surface, values: &Values, rect: Rect, element: &Element, has_content: bool) -> Vec<Item> {
    let Some(Translucent { rgb: color, opacity }) = stroke_color(values, has_content) else { return Vec::new() };
    let width = values.stroke_width.unwrap_or(DEFAULT_STROKE_WIDTH) * surface.scale;
    let outline = outline_of(surface, values, rect);
    let brush = Stroke { wobble: WOBBLE, ..Stroke::firm(width).colored(color) };
    // The element's name seeds the wobble, so that two boxes differ and every card is alike.
    let wobble_seed = Dice::named(0, "hand", &element.name).below(u16::MAX.into()) as u32;
    let dash = values.dash.map(|lengths| lengths.map(|length| length * surface.scale));
    let mut scene = Scene::default();
    if width > Mm::ZERO {
        if values.pencil != Some(true) {
            scene.items.push(Item::Line(Line { outline, width, color, dash, has_sharp_corners: true }));
        } else if let Some(dash) = dash {
            for points in outline.dashed(dash).flattened() {
                // Each dash is a picture of its own, so it counts as an element.
                if !surface.count_element(element) {
                    break;
                }
                brush.line(&mut scene, points, wobble_seed);
            }
        } else if is_plain_rectangle(values, rect, surface.scale) {
            brush.boxed(&mut scene, rect, wobble_seed);
        } else {
            for points in outline.flattened() {
                brush.line(&mut scene, points, wobble_seed);
            }
        }
    }
    faded(scene.items, opacity)
}

/// Returns the color of an element's stroke, or `None` if it has no stroke.
fn stroke_color(values: &Values, has_content: bool) -> Option<Translucent> {
    if values.stroke.is_some() {
        return values.stroke;
    }
    let is_line = matches!(values.shape, Some(Shape::Line));
    if is_line && let Some(fill) = &values.fill {
        return Some(fill.plain());
    }
    let is_pencil = values.pencil == Some(true);
    let is_styled = is_pencil || values.stroke_width.is_some() || values.dash.is_some();
    // A shape that nothing fills would not show at all.
    let is_bare = values.shape.is_some() && values.fill.is_none() && !has_content;
    let default_color = if is_pencil { Rgb::GRAPHITE } else { Rgb::BLACK };
    (is_styled || is_bare || is_line).then_some(default_color.into())
}

/// Returns a dashed line just inside a box that has a problem.
pub fn draft_mark(rect: Rect) -> Item {
    let outline = Outline::rectangle(rect.inset(DRAFT_MARK_WIDTH / 2.0), Mm::ZERO);
    Item::Line(Line {
        outline,
        width: DRAFT_MARK_WIDTH,
        color: DRAFT_MARK,
        dash: Some([DRAFT_MARK_DASH; 2]),
        has_sharp_corners: true,
    })
}
