//! An element's own shape: its fill, its stroke, and the mark that a draft puts on it.

use tiny_skia::Transform;

use super::bleed::{Edges, with_mirrors};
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
/// From one line of a hatched fill to the next.
const HATCH_PERIOD: Mm = Mm(1.8);
/// How far a hand strays along an element's outline, in line widths.
const WOBBLE: f32 = 0.36;
/// No card is likely to have this color by design.
pub const DRAFT_MARK: Rgb = Rgb([230, 0, 126]);
const DRAFT_MARK_WIDTH: Mm = Mm(0.4);
const DRAFT_MARK_DASH: Mm = Mm(1.0);

pub fn radius(values: &Values, rect: Rect, scale: f32) -> Mm {
    let shorter = rect.width().min(rect.height());
    values.radius.map_or(Mm::ZERO, |radius| radius.resolve(shorter, scale).min(shorter / 2.0))
}

pub fn is_plain_rectangle(values: &Values, rect: Rect, scale: f32) -> bool {
    matches!(values.shape, None | Some(Shape::Rectangle)) && radius(values, rect, scale) == Mm::ZERO
}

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

/// The items, as faint as `opacity` says.
pub fn faded(items: Vec<Item>, opacity: f32) -> Vec<Item> {
    match opacity {
        1.0.. => items,
        _ if opacity <= 0.0 => Vec::new(),
        _ => vec![Item::Group(Group { opacity, ..Group::of(items) })],
    }
}

/// An element's shape as it runs into the bleed: an outline, and the mirror images of it that are needed.
fn bleeding_shape(surface: &Surface, values: &Values, rect: Rect, edges: Option<Edges>) -> (Outline, Vec<Transform>) {
    let own_outline = outline_of(surface, values, rect);
    let covers_cut = edges.is_some_and(|edges| edges.is_cut_covered(surface.trim, &own_outline));
    let is_plain = covers_cut || is_plain_rectangle(values, rect, surface.scale);
    let extended = edges.filter(|_| is_plain).map(|edges| if covers_cut { edges.outer } else { edges.extended(rect) });
    let drawn = if values.view.is_some() { own_outline.bounds() } else { rect };
    let mirrors = edges.filter(|_| !is_plain).map(|edges| edges.mirrors_at_trim(drawn)).unwrap_or_default();
    (extended.map_or(own_outline, |extended| Outline::rectangle(extended, Mm::ZERO)), mirrors)
}

/// An element's shape with its bleed, as one outline.
pub fn bleeding_outline(surface: &Surface, values: &Values, rect: Rect, edges: Option<Edges>) -> Outline {
    let (outline, mirrors) = bleeding_shape(surface, values, rect, edges);
    outline.united(mirrors.into_iter().map(|mirror| outline.transformed(mirror)))
}

pub fn fill(surface: &Surface, values: &Values, rect: Rect, edges: Option<Edges>) -> Vec<Item> {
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

/// The element's name chooses how the hand wobbles, so that two boxes differ and every card is alike.
pub fn stroke(surface: &Surface, values: &Values, rect: Rect, element: &Element, has_content: bool) -> Vec<Item> {
    let is_pencil = values.pencil == Some(true);
    // A shape that nothing fills would not show at all.
    let is_bare = values.shape.is_some() && values.fill.is_none() && !has_content;
    let is_styled = is_pencil || values.stroke_width.is_some() || values.dash.is_some();
    let is_wanted = is_styled || is_bare || matches!(values.shape, Some(Shape::Line));
    let usual = Translucent::from(if is_pencil { Rgb::GRAPHITE } else { Rgb::BLACK });
    let line_fill = values.fill.as_ref().filter(|_| matches!(values.shape, Some(Shape::Line))).map(Coloring::plain);
    let Some(Translucent { rgb: color, opacity }) = values.stroke.or(line_fill).or(is_wanted.then_some(usual)) else {
        return Vec::new();
    };
    let width = values.stroke_width.unwrap_or(DEFAULT_STROKE_WIDTH) * surface.scale;
    let (mut scene, outline) = (Scene::default(), outline_of(surface, values, rect));
    let (brush, hand) = (
        Stroke { wobble: WOBBLE, ..Stroke::firm(width).colored(color) },
        Dice::named(0, "hand", &element.name).below(u16::MAX.into()) as u32,
    );
    let dash = values.dash.map(|lengths| lengths.map(|length| length * surface.scale));
    match (width > Mm::ZERO, is_pencil) {
        (false, _) => {}
        (true, false) => scene.items.push(Item::Line(Line { outline, width, color, dash, has_sharp_corners: true })),
        (true, true) if let Some(dash) = dash => {
            // Each dash is a picture of its own, so it counts as an element.
            for points in outline.dashed(dash).flattened().into_iter().take_while(|_| surface.admit(element)) {
                brush.line(&mut scene, points, hand);
            }
        }
        (true, true) if is_plain_rectangle(values, rect, surface.scale) => brush.boxed(&mut scene, rect, hand),
        (true, true) => outline.flattened().into_iter().for_each(|points| brush.line(&mut scene, points, hand)),
    }
    faded(scene.items, opacity)
}

/// A dashed line just inside a box that has a fault.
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
