//! Parses the keys for effects: shadows, dashes, flips, parts of pictures, letter spacing and icon colors.

use std::ops::RangeInclusive;

use super::parse::{self, Length, Parsed, fixed_length, not_a, number, one_of, percentage};
use crate::base::input::folded;
use crate::deck::field::Field;
use crate::draw::color::Rgb;
use crate::draw::lettering::IconColor;
use crate::draw::shadow::Shadow;
use crate::draw::units::{Mm, Point, Rect};

const SHADOW_OFFSETS_MM: RangeInclusive<f32> = -20.0..=20.0;
const BLURS_MM: RangeInclusive<f32> = 0.0..=20.0;
const DEFAULT_SHADOW_COLOR: parse::Translucent = parse::Translucent { rgb: Rgb::BLACK, opacity: 0.5 };
const DASHES_MM: RangeInclusive<f32> = 0.1..=100.0;
const VIEW_SIDES: RangeInclusive<f32> = 0.001..=100_000.0;
const MIDDLE_OF_PICTURE: f32 = 0.5;
const ZOOMS: RangeInclusive<f32> = 1.0..=10.0;
const FRAME_NUMBERS: RangeInclusive<f32> = 0.0..=9999.0;
const LETTER_SPACINGS_MM: RangeInclusive<f32> = -5.0..=20.0;
/// The limits of `letter-spacing`, in percent of the font size. Letters that were any closer would overlap.
pub const LETTER_SPACINGS: RangeInclusive<f32> = -20.0..=500.0;

#[derive(Clone, Copy)]
pub enum Flip {
    None,
    Horizontal,
    Vertical,
}

/// Splits a text at the separators that are outside any parentheses. The parts are trimmed, and empty ones are dropped.
pub(super) fn split_outside_parentheses(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0usize;
    let splits = |character: char| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_separator(character)
    };
    text.split(splits).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// Returns a list's items. A cell holds a list as text, such as `2 1`, `2, 1` or `[2, 1]`.
fn items(value: &Field) -> Vec<Field> {
    if !matches!(value, Field::Text(_) | Field::Emphasized(_)) {
        return value.items().to_vec();
    }
    let is_separator = |character: char| character.is_whitespace() || ",;[]".contains(character);
    split_outside_parentheses(&value.to_string(), is_separator).into_iter().map(Field::text).collect()
}

fn is_word(value: &Field, word: &str) -> bool {
    folded(&value.to_string()) == word
}

/// Parses a shadow. Returns `None` for the word `none`, with which an element drops a shadow that it would inherit.
pub fn shadow(value: &Field) -> Parsed<Option<Shadow>> {
    if is_word(value, "none") {
        return Ok(None);
    }
    let is_length = |part: &Field| {
        let text = part.to_string();
        let is_bare_hex = text.len() == "rrggbb".len() && text.chars().all(|c| c.is_ascii_hexdigit());
        !is_bare_hex && text.starts_with(|c: char| c.is_ascii_digit() || "+-−.".contains(c))
    };
    let (lengths, colors): (Vec<Field>, Vec<Field>) = items(value).into_iter().partition(is_length);
    let (right, down, blur) = match &lengths[..] {
        [right, down] if colors.len() <= 1 => (right, down, None),
        [right, down, blur] if colors.len() <= 1 => (right, down, Some(blur)),
        _ => return Err(not_a("a shadow", value, "write right, down, blur and color, like \"0.5 0.5 1 #0008\"")),
    };
    let offset = |length: &Field| fixed_length(length, 1.0, SHADOW_OFFSETS_MM);
    let color = colors.first().map_or(Ok(DEFAULT_SHADOW_COLOR), parse::color)?;
    Ok(Some(Shadow {
        offset: Point::new(offset(right)?, offset(down)?),
        blur: blur.map_or(Ok(Mm::ZERO), |blur| fixed_length(blur, 1.0, BLURS_MM))?,
        color: color.rgb,
        opacity: color.opacity,
    }))
}

/// Parses the length of a dash and the length of a gap.
pub fn dash(value: &Field) -> Parsed<[Mm; 2]> {
    let length = |length: &Field| fixed_length(length, 1.0, DASHES_MM);
    match &items(value)[..] {
        [both] => Ok([length(both)?; 2]),
        [dash, gap] => Ok([length(dash)?, length(gap)?]),
        _ => Err(not_a("one length or two", value, "write the dash and the gap, like [2, 1]")),
    }
}

pub fn flip(value: &Field) -> Parsed<Flip> {
    let choices = [("horizontal", Flip::Horizontal), ("vertical", Flip::Vertical), ("none", Flip::None)];
    one_of("a way to flip", value, &choices)
}

/// Parses the part of a path's own coordinates that fills the box, like an SVG's `viewBox`.
pub fn view(value: &Field) -> Parsed<Rect> {
    let side = |side: &Field| number("the side of a view", side, VIEW_SIDES);
    let edge = |edge: &Field| number("the edge of a view", edge, -VIEW_SIDES.end()..=*VIEW_SIDES.end());
    match &items(value)[..] {
        [width, height] => Ok(Rect::mm(0.0, 0.0, side(width)?, side(height)?)),
        [left, top, width, height] => Ok(Rect::mm(edge(left)?, edge(top)?, side(width)?, side(height)?)),
        _ => Err(not_a("a view", value, "write the path's width and height, like [100, 100]")),
    }
}

/// Parses a point of a picture, as fractions of its width and height.
pub fn focus(value: &Field) -> Parsed<[f32; 2]> {
    let share = |share: &Field| match percentage(share) {
        _ if share.to_string().is_empty() => Ok(MIDDLE_OF_PICTURE),
        Some(percent) => number("a percentage", &percent, 0.0..=100.0).map(|percent| percent / 100.0),
        None => number("a fraction of the picture", share, 0.0..=1.0),
    };
    match &items(value)[..] {
        [across, down] => Ok([share(across)?, share(down)?]),
        _ => Err(not_a("a point of a picture", value, "write how far across and how far down, like [0.5, 0.3]")),
    }
}

pub fn zoom(value: &Field) -> Parsed<f32> {
    match percentage(value) {
        Some(percent) => {
            number("a zoom", &percent, ZOOMS.start() * 100.0..=ZOOMS.end() * 100.0).map(|percent| percent / 100.0)
        }
        None => number("a zoom", value, ZOOMS),
    }
}

/// Parses the number of columns and of rows in a sprite sheet.
pub fn frames(value: &Field) -> Parsed<[usize; 2]> {
    match &items(value)[..] {
        [columns] => Ok([parse::small_count(columns)?, 1]),
        [columns, rows] => Ok([parse::small_count(columns)?, parse::small_count(rows)?]),
        _ => Err(not_a("a grid of frames", value, "write the columns and the rows, like [8, 2]")),
    }
}

pub fn frame(value: &Field) -> Parsed<usize> {
    let frame = number("a frame's number", value, FRAME_NUMBERS)?;
    if frame.fract() == 0.0 {
        Ok(frame as usize)
    } else {
        Err(not_a("a frame's number", value, "write a whole number"))
    }
}

/// Parses a length, or a percentage of the font size.
pub fn letter_spacing(value: &Field) -> Parsed<Length> {
    match percentage(value) {
        Some(percent) => {
            number("a percentage", &percent, LETTER_SPACINGS).map(|percent| Length::Share(percent / 100.0))
        }
        None => fixed_length(value, 1.0, LETTER_SPACINGS_MM).map(Length::Fixed),
    }
}

/// Parses a length, or a percentage of the font size or of a picture's longer side.
pub fn outline_width(value: &Field) -> Parsed<Length> {
    match percentage(value) {
        Some(percent) => number("a percentage", &percent, 0.0..=100.0).map(|percent| Length::Share(percent / 100.0)),
        None => parse::stroke_width(value).map(Length::Fixed),
    }
}

pub fn icon_color(value: &Field) -> Parsed<IconColor> {
    if is_word(value, "own") {
        return Ok(IconColor::Own);
    }
    let color = parse::color(value).map_err(|problem| {
        let hint = format!("{}; \"own\" leaves the icons as they were drawn", problem.hint);
        problem.with_hint(hint)
    })?;
    Ok(if color.opacity > 0.0 { IconColor::Given(color.rgb) } else { IconColor::Own })
}
