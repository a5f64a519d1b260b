//! Draws an element's picture.

use std::sync::Arc;

use super::bleed::{BleedEdges, with_mirrors};
use super::evaluate::Node;
use super::geometry::padded;
use super::read::parse::Fit;
use super::shapes::{DRAFT_MARK, draft_mark, is_plain_rectangle, outline_of};
use super::surface::{Inherited, Surface};
use crate::base::folder::stem_and_extension;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::draw::art::Art;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::outline::Outline;
use crate::draw::pencil::{Hatch, Paint, TintMode};
use crate::draw::scene::{Group, Item, Picture, Scene};
use crate::draw::text::{Align, RichText};
use crate::draw::units::{MM_PER_INCH, Mm, Point, Rect, Size};

/// A picture looks soft if it has less than this share of the pixels that it needs along a side.
const MIN_SHARPNESS: f32 = 0.75;
const PLACEHOLDER_FILL: Rgb = Rgb([244; 3]);
const PLACEHOLDER_TEXT: TextStyle = TextStyle::new(Mm(2.8)).centered().colored(DRAFT_MARK);
const PLACEHOLDER_PADDING: Mm = Mm(1.0);

/// Returns the items for an element's picture in the box `rect`, with its bleed.
pub fn draw_picture(surface: &Surface, node: &Node, rect: Rect, inherited: Inherited) -> Vec<Item> {
    let Some(image) = &node.image else { return Vec::new() };
    let values = &node.values;
    let room = padded(rect, values, surface.scale);
    if room.width().min(room.height()) <= Mm::ZERO {
        return Vec::new();
    }
    let art = match image {
        Ok(art) => art,
        Err(path) => return placeholder(surface, path, room),
    };
    let fit = values.fit.unwrap_or_default();
    let picture = fitted(art, node, room, inherited.is_repeated, surface.scale);
    warn_if_soft(surface, &picture, node.element.place_of("image"));
    let drawn = Rect::around(picture.center, picture.size);
    // A contained picture is never extended or mirrored into the bleed, though it may be smeared.
    let edges = if fit == Fit::Contain { None } else { BleedEdges::of(surface, inherited) };
    let is_tinted = picture.paint != Paint::PLAIN;
    let mut items = vec![Item::Picture(picture)];
    let smear = |items: &[Item]| match BleedEdges::of(surface, inherited) {
        Some(edges) => edges.smeared_past_cut(surface.trim, items, drawn.intersection(room)),
        None => Vec::new(),
    };
    if !is_plain_rectangle(values, rect, surface.scale) {
        let clip = Some(outline_of(surface, values, if fit == Fit::Contain { rect } else { room }));
        let mirrors = edges.map(|edges| edges.mirrors_at_trim(room)).unwrap_or_default();
        let items = vec![Item::Group(Group { clip, ..Group::of(items) })];
        return [smear(&items), with_mirrors(items, mirrors)].concat();
    }

    // A picture with opaque corners is a rectangle, which covers the area past a shaped cut by itself.
    let smeared = smear(&items);
    let under = if !smeared.is_empty() && art.has_clear_corners() { smeared } else { Vec::new() };
    let shown = edges.map_or(room, |edges| edges.extended(room));
    let mirrors = edges.map(|edges| edges.mirrors(drawn, shown)).unwrap_or_default();
    let spills = (fit == Fit::Cover && !shown.contains(drawn)) || !mirrors.is_empty();
    let patches = match edges {
        Some(edges) if !is_tinted => edges.corner_patches(surface.trim, art, drawn, shown),
        _ => Vec::new(),
    };
    items = [patches, with_mirrors(items, mirrors)].concat();
    // What lies past the end of the bleed is cut off anyway.
    if spills && !edges.is_some_and(|edges| shown.contains(edges.outer)) {
        items = vec![Item::Group(Group { clip: Some(Outline::rectangle(shown, Mm::ZERO)), ..Group::of(items) })];
    }
    [under, items].concat()
}

/// Returns the picture as the element's keys size, place and color it in `room`.
fn fitted(art: &Arc<Art>, node: &Node, room: Rect, is_repeated: bool, scale: f32) -> Picture {
    let values = &node.values;
    let proportions = art.proportions();
    let size = match values.fit.unwrap_or_default() {
        Fit::Contain => {
            proportions * (proportions.scale_to_fit(room.size()) * if is_repeated { art.optical_scale() } else { 1.0 })
        }
        Fit::Cover => proportions * (values.zoom.unwrap_or(1.0) / room.size().scale_to_fit(proportions)),
        Fit::Stretch => room.size(),
    };
    let (across, down) = match values.focus {
        Some([x, y]) if values.fit == Some(Fit::Cover) => {
            (share_to_center(x, size.width, room.width()), share_to_center(y, size.height, room.height()))
        }
        _ => (values.align.unwrap_or(Align::Center).share(false), values.valign.unwrap_or(0.5)),
    };
    let center = room.center()
        + Point::new((room.width() - size.width) * (across - 0.5), (room.height() - size.height) * (down - 0.5));
    Picture { art: art.clone(), paint: picture_paint(art, node, size, scale), center, size, turn: 0.0 }
}

/// Returns the tint, the hatching and the outline of a picture that is drawn at `size`.
fn picture_paint(art: &Art, node: &Node, size: Size, scale: f32) -> Paint {
    let values = &node.values;
    let mode = values.tint_mode.unwrap_or_default();
    let paint = match (values.tint.filter(|tint| tint.opacity > 0.0), values.hatch) {
        (None, _) => match values.given_icon_color() {
            Some(color) if art.is_black() => Paint::tinted(color, TintMode::Multiply),
            _ => Paint::PLAIN,
        },
        (Some(tint), None) => Paint::tinted(tint.rgb, mode),
        (Some(tint), Some(pattern)) => Paint::hatched(tint.rgb, mode, pattern, Hatch::ON_SHAPE),
    };
    // Where an element has text too, the outline is the text's.
    let has_text = node.element.text.is_some();
    let paint = paint.with_rim(values.outline.filter(|rim| rim.opacity > 0.0 && !has_text).map(|rim| rim.rgb));
    let longer_side = size.width.max(size.height);
    match values.outline_width {
        Some(width) => paint.with_rim_width(width.resolve(longer_side, scale) / longer_side),
        None => paint,
    }
}

/// Returns the share of a picture's excess to cut off at its start, so that `focus` comes nearest to the middle of the
/// room.
fn share_to_center(focus: f32, picture: Mm, room: Mm) -> f32 {
    ((picture * focus - room / 2.0) / (picture - room).max(Rect::ROUNDING)).clamp(0.0, 1.0)
}

/// Warns if a bitmap has too few pixels for its printed size.
pub fn warn_if_soft(surface: &Surface, picture: &Picture, place: &Place) {
    let Some([width, height]) = picture.art.resolution() else { return };
    let dpi = surface.job.settings.dpi;
    let needed = [picture.size.width, picture.size.height].map(|length| length.0 / MM_PER_INCH * dpi as f32);
    let sharpness = (width as f32 / needed[0]).min(height as f32 / needed[1]);
    // One pixel more or less says nothing about a thin line.
    if sharpness < MIN_SHARPNESS
        && (width as f32 + 1.0 < needed[0] * MIN_SHARPNESS || height as f32 + 1.0 < needed[1] * MIN_SHARPNESS)
    {
        let message = message!(
            "low-resolution",
            "{picture} is too small for {dpi} dpi: it has {width} × {height} pixels",
            picture = picture.art.name,
            dpi,
            width,
            height
        );
        let hint = format!("use one with {:.0} × {:.0} pixels or more, or an SVG", needed[0], needed[1]);
        surface.note(Problem::warning(message, hint).at(place));
    }
}

/// Returns a gray box with the name of a picture that could not be read.
fn placeholder(surface: &Surface, path: &str, room: Rect) -> Vec<Item> {
    let mut scene = Scene::default();
    scene.fill(room.corners(), PLACEHOLDER_FILL);
    let name = RichText::of(stem_and_extension(path).0.chars().take(limits::PHRASE_CHARACTERS).collect::<String>());
    label(&mut scene, &surface.assets.fonts, &name, room.inset(PLACEHOLDER_PADDING), PLACEHOLDER_TEXT);
    scene.items.push(draft_mark(room));
    scene.items
}
