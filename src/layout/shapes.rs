//! An element's own shape: its fill, its stroke, and the mark that a draft puts on it.

use super::bleed::{Edges, with_mirrors};
use super::read::Values;
use super::read::parse::{Shape, Translucent};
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
        Shape::Path(path) => path.stretched(rect),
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

pub fn fill(surface: &Surface, values: &Values, rect: Rect, edges: Option<Edges>) -> Vec<Item> {
    let Some(Translucent { rgb: color, opacity }) = values.fill else { return Vec::new() };
    let own_outline = outline_of(surface, values, rect);
    let covers_cut = edges.is_some_and(|edges| edges.is_cut_covered(surface.trim, &own_outline));
    let is_plain = covers_cut || is_plain_rectangle(values, rect, surface.scale);
    let extended = edges.filter(|_| is_plain).map(|edges| if covers_cut { edges.outer } else { edges.extended(rect) });
    let outline = extended.map_or(own_outline, |extended| Outline::rectangle(extended, Mm::ZERO));
    let items = match values.hatch {
        Some(pattern) => {
            let mark = PencilMark::Hatch { pattern, period: HATCH_PERIOD * surface.scale };
            let hatched = |points| Item::Pencil(Pencil { points, color: hatching_ink(color), mark });
            outline.flattened().into_iter().map(hatched).collect()
        }
        None => vec![Item::Fill { outline, color }],
    };
    let mirrors = edges.filter(|_| !is_plain).map(|edges| edges.mirrors_at_trim(rect)).unwrap_or_default();
    faded(with_mirrors(items, mirrors), opacity)
}

/// `name` chooses how the hand wobbles, so that two boxes differ and every card is alike.
pub fn stroke(surface: &Surface, values: &Values, rect: Rect, name: &str, has_content: bool) -> Vec<Item> {
    let is_pencil = values.pencil == Some(true);
    // A shape that nothing fills would not show at all.
    let is_bare = values.shape.is_some() && values.fill.is_none() && !has_content;
    let is_wanted = is_pencil || is_bare || values.stroke_width.is_some() || matches!(values.shape, Some(Shape::Line));
    let usual = Translucent::from(if is_pencil { Rgb::GRAPHITE } else { Rgb::BLACK });
    let line_fill = values.fill.filter(|_| matches!(values.shape, Some(Shape::Line)));
    let Some(Translucent { rgb: color, opacity }) = values.stroke.or(line_fill).or(is_wanted.then_some(usual)) else {
        return Vec::new();
    };
    let width = values.stroke_width.unwrap_or(DEFAULT_STROKE_WIDTH) * surface.scale;
    let (mut scene, outline) = (Scene::default(), outline_of(surface, values, rect));
    let (brush, hand) = (
        Stroke { wobble: WOBBLE, ..Stroke::firm(width).colored(color) },
        Dice::named(0, "hand", name).below(u16::MAX.into()) as u32,
    );
    match (width > Mm::ZERO, is_pencil) {
        (false, _) => {}
        (true, false) => {
            scene.items.push(Item::Line(Line { outline, width, color, dash: None, has_sharp_corners: true }))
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
        dash: Some(DRAFT_MARK_DASH),
        has_sharp_corners: true,
    })
}
