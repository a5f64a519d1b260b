//! Draws an element's text.

use super::evaluate::{Node, NodeText};
use super::geometry::padded;
use super::gradients::gradient_in;
use super::picture::warn_if_soft;
use super::read::coloring::Coloring;
use super::shapes::{draft_mark, faded};
use super::surface::{Inherited, Surface};
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::{Place, Problem, Severity};
use crate::deck::row::blamed;
use crate::draw::color::Rgb;
use crate::draw::lettering::{IconColor, IconSpot, RIM_WIDTH, TextStyle, draw_paragraph};
use crate::draw::scene::Item;
use crate::draw::text_effects::{rims, shade_letters};
use crate::draw::transform::mapped_bounds;
use crate::draw::units::{Mm, POINTS_PER_MM, Rect, Size};

/// Letters have a little room of their own, so a line's box may stand this far outside the safe zone.
const SIDE_BEARING: Mm = Mm(0.15);

/// What a column has decided for one of its texts.
#[derive(Clone, Copy)]
pub struct ColumnFit {
    /// The largest font size that the column leaves the text.
    pub size: Mm,
    /// Whether this text reports that it is too small. Of the texts that overflow a column together, only the tallest
    /// does.
    pub reports_overflow: bool,
}

/// Returns the items for an element's text, which shrinks until it fits the box `rect`.
pub fn draw_text(
    surface: &Surface,
    node: &Node,
    rect: Rect,
    inherited: Inherited,
    column_fit: Option<ColumnFit>,
) -> Vec<Item> {
    let Some(text) = &node.text else { return Vec::new() };
    let values = &node.values;
    let room = padded(rect, values, surface.scale);
    let place = node.element.place_of("text");
    // The text is counted each time that it is drawn, because a pattern draws one text many times.
    if !surface.count_text(text.characters, text.origin, place) {
        return Vec::new();
    }
    let largest = column_fit.map_or(text.size * surface.scale, |column_fit| column_fit.size);
    let mut size = text.paragraph.fitted_size(largest, room.size());
    // Shrinking goes in steps, and `smallest` may lie between two of them.
    if size < text.smallest && text.smallest <= largest && text.paragraph.fits(text.smallest, room.size()) {
        size = text.smallest;
    }
    let is_too_small = size < text.smallest && column_fit.is_none_or(|column_fit| column_fit.reports_overflow);
    if is_too_small {
        surface.note_overflow(overflow(surface, node, text, room).at(place), node.element, text.origin);
    }

    let (color, written_gradient) = match &values.color {
        Some(Coloring::Solid(color)) => (*color, None),
        Some(Coloring::Gradient(written)) => (Rgb::BLACK.into(), Some(written)),
        None => (Rgb::BLACK.into(), None),
    };
    let rim = values.outline.filter(|rim| rim.opacity > 0.0).map(|rim| rim.rgb);
    let has_plain_rim = values.outline_width.is_none() && written_gradient.is_none();
    let style = TextStyle {
        color: color.rgb,
        align: values.align.unwrap_or_default(),
        valign: values.valign.unwrap_or(0.0),
        rim: rim.filter(|_| has_plain_rim),
        ..TextStyle::new(size)
    };
    let mut items = Vec::new();
    let lettered = draw_paragraph(&mut items, &text.paragraph, room, style);
    if let Some(rim) = rim.filter(|_| !has_plain_rim) {
        // The rim is in font sizes, so that it shrinks with its text.
        let width = values.outline_width.map_or(RIM_WIDTH, |width| width.resolve(text.size, 1.0) / text.size);
        items = [rims(&items, rim, width), items].concat();
    }
    let mut gradient = None;
    if let Some(written) = written_gradient {
        let spanning = |bounds| gradient_in(written, bounds, surface.scale);
        gradient = Some(shade_letters(&mut items, spanning).unwrap_or_else(|| spanning(lettered.extent)));
    }
    for icon in &lettered.icons {
        let around = gradient.as_ref().map_or(color.rgb, |gradient| gradient.color_at(icon.center));
        let default_color = if text.colors_icons { IconColor::OfText(around) } else { IconColor::Own };
        items.push(draw_icon(surface, icon, values.icon_color.unwrap_or(default_color), place));
    }
    check_safe_zone(surface, node, lettered.extent, inherited);
    let mut items = faded(items, color.opacity);
    if surface.job.settings.draft && (text.lacks_letters || is_too_small && surface.is_strict) {
        items.push(draft_mark(rect));
    }
    items
}

/// Returns an icon's picture. If the icon cannot be read, notes the problem and returns a draft mark.
fn draw_icon(surface: &Surface, icon: &IconSpot, color: IconColor, place: &Place) -> Item {
    match icon.colored(&surface.assets.pictures, color, surface.job.settings.ink_friendly) {
        Ok(picture) => {
            for warning in &picture.art.warnings {
                surface.job.note(warning.clone(), None);
            }
            warn_if_soft(surface, &picture, place);
            Item::Picture(picture)
        }
        Err(problem) => {
            surface.note(problem.at(place));
            draft_mark(Rect::around(icon.center, Size::new(icon.size, icon.size)))
        }
    }
}

/// Warns if a text that covers `extent` leaves the safe zone. Scaled cards, the tuck box and patterns are exempt.
fn check_safe_zone(surface: &Surface, node: &Node, extent: Rect, inherited: Inherited) {
    let is_exempt = !surface.is_own_size || surface.fan.is_some() || inherited.is_tile;
    if is_exempt || surface.trim.is_safe(mapped_bounds(inherited.to_card, extent), SIDE_BEARING) {
        return;
    }
    let message =
        message!("text-outside-safe-zone", "the text of `{element}` leaves the safe zone", element = node.element.name);
    let inset = surface.trim.safe_inset();
    let origin = if surface.trim.is_rectangle() { "safe" } else { "inside" };
    let hint = format!(
        "keep it {inset} from the card's edge, where no cut can reach; `from = \"{origin}\"` in a box measures from there"
    );
    surface.note(Problem::warning(message, hint).at(node.element.place_of("text")));
}

/// Returns the problem for a text that does not fit `room` at its smallest size.
fn overflow(surface: &Surface, node: &Node, text: &NodeText, room: Rect) -> Problem {
    let points = (text.smallest.0 * POINTS_PER_MM * 10.0).round() / 10.0;
    let (word, width) = text.paragraph.widest_word();
    let hint = if !surface.is_own_size {
        "text scales with the card; use a larger card, or shorten it".into()
    } else if text.smallest * width > room.width() {
        let word = excerpt(word);
        format!("`{word}` is too wide and has no place to break; add a space or a soft hyphen, or widen the box")
    } else {
        "shorten it, make the box larger, or lower `smallest`".into()
    };
    let name = &node.element.name;
    let problem = if surface.is_strict {
        let message =
            message!("text-overflow", "this text does not fit `{element}` at {points} points", element = name, points);
        Problem::new(message, hint).with_severity(Severity::UnlessDraft)
    } else {
        let message = message!(
            "text-shrunk",
            "this text is printed smaller than {points} points in `{element}`",
            points,
            element = name
        );
        Problem::warning(message, hint)
    };
    blamed(problem, text.origin)
}
