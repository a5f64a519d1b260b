//! Parses a color, or a gradient in the syntax of CSS.

use std::sync::Arc;

use super::effects::split_outside_parentheses;
use super::parse::{self, Length, Parsed, Translucent, not_a};
use crate::base::hints::{excerpt, suggest_or};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::art::has_picture_extension;

const LINEAR: &str = "linear-gradient";
const RADIAL: &str = "radial-gradient";
const EXAMPLE: &str = "write it like \"linear-gradient(to right, gold, firebrick 80%)\"";
/// Each unit of an angle, with its degrees. `grad` comes before `rad`, which it ends with.
const ANGLE_UNITS: [(&str, f32); 4] =
    [("deg", 1.0), ("grad", 0.9), ("rad", 180.0 / std::f32::consts::PI), ("turn", 360.0)];
const RADIAL_SIZES: [(&str, RadialSize); 4] = [
    ("closest-side", RadialSize::Reaching { is_farthest: false, is_corner: false }),
    ("closest-corner", RadialSize::Reaching { is_farthest: false, is_corner: true }),
    ("farthest-side", RadialSize::Reaching { is_farthest: true, is_corner: false }),
    ("farthest-corner", FARTHEST_CORNER),
];
const FARTHEST_CORNER: RadialSize = RadialSize::Reaching { is_farthest: true, is_corner: true };
const MIDDLE: Length = Length::Share(0.5);

#[derive(Clone)]
pub enum Coloring {
    Solid(Translucent),
    Gradient(Arc<WrittenGradient>),
}

/// A gradient that has no box yet.
pub struct WrittenGradient {
    /// The direction of a linear gradient, or the shape and center of a radial one.
    pub geometry: GradientGeometry,
    /// Two or more colors, each with its position if one is written.
    pub stops: Vec<(Translucent, Option<Length>)>,
}

#[derive(Clone, Copy)]
pub enum GradientGeometry {
    /// A linear gradient at this many degrees, clockwise from straight up.
    Angle(f32),
    /// A linear gradient toward a side or a corner. The horizontal and the vertical direction are each -1, 0 or 1.
    Toward([f32; 2]),
    Radial {
        is_circle: bool,
        size: RadialSize,
        center: [Length; 2],
    },
}

#[derive(Clone, Copy)]
pub enum RadialSize {
    /// The gradient reaches the closest or the farthest side or corner of its box.
    Reaching {
        is_farthest: bool,
        is_corner: bool,
    },
    Radii([Length; 2]),
}

impl Coloring {
    /// Returns a single color, for places where a gradient cannot be drawn. For a gradient, that is the mean of its
    /// stops.
    pub fn plain(&self) -> Translucent {
        let stops = match self {
            Coloring::Solid(color) => return *color,
            Coloring::Gradient(gradient) => &gradient.stops,
        };
        let mut rgb = stops[0].0.rgb;
        let mut total_opacity = 0.0;
        for (color, _) in stops.iter().filter(|(color, _)| color.opacity > 0.0) {
            total_opacity += color.opacity;
            rgb = rgb.toward(color.rgb, color.opacity / total_opacity);
        }
        Translucent { rgb, opacity: total_opacity / stops.len() as f32 }
    }
}

/// Returns whether a text is meant as a gradient, even a misspelled one, and not as a color or a picture's path.
pub fn is_gradient(text: &str) -> bool {
    text.split_once('(').is_some_and(|(name, _)| name.to_lowercase().contains("grad") && !name.contains(['/', '\\']))
        && !has_picture_extension(text)
}

pub fn coloring(value: &Field) -> Parsed<Coloring> {
    let text = value.to_string();
    if is_gradient(&text) {
        gradient(&text.to_lowercase()).map(|gradient| Coloring::Gradient(Arc::new(gradient)))
    } else {
        parse::color(value).map(Coloring::Solid)
    }
}

/// Returns the error for a part of a gradient that is not of the expected `kind`.
fn bad_gradient_part(kind: &str, part: &str, hint: &str) -> Problem {
    not_a(kind, &Field::text(excerpt(part)), hint)
}

fn gradient(text: &str) -> Parsed<WrittenGradient> {
    let call = text.trim().trim_end_matches(';').strip_suffix(')').and_then(|call| call.split_once('('));
    let (name, arguments) = call.ok_or_else(|| bad_gradient_part("a gradient", text, EXAMPLE))?;
    let parts = split_outside_parentheses(arguments, |character| character == ',');
    let first = parts.first().map(|first| words(first)).unwrap_or_default();
    let (written_geometry, default_geometry) = match name.trim() {
        LINEAR => (linear_geometry(&first)?, GradientGeometry::Toward([0.0, 1.0])),
        RADIAL => (
            radial_geometry(&first)?,
            GradientGeometry::Radial { is_circle: false, size: FARTHEST_CORNER, center: [MIDDLE; 2] },
        ),
        other => {
            let hint = suggest_or(other, &[LINEAR, RADIAL], format!("use {LINEAR} or {RADIAL}"));
            return Err(bad_gradient_part("a kind of gradient", other, &hint));
        }
    };
    let colors = &parts[usize::from(written_geometry.is_some())..];
    if !(2..=limits::GRADIENT_STOPS).contains(&colors.len()) {
        let message = message!(
            "gradient-stop-count",
            "a gradient needs 2 to {limit} colors, and this one has {count}",
            limit = limits::GRADIENT_STOPS,
            count = colors.len()
        );
        return Err(Problem::new(message, EXAMPLE));
    }
    let stops: Vec<_> = colors.iter().map(|part| stops(part)).collect::<Parsed<_>>()?;
    Ok(WrittenGradient { geometry: written_geometry.unwrap_or(default_geometry), stops: stops.concat() })
}

fn words(part: &str) -> Vec<&str> {
    split_outside_parentheses(part, char::is_whitespace)
}

/// Returns whether a word starts as a number does, and is not a hex color without its `#`.
fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) && parse::color(&Field::text(word)).is_err()
}

/// Parses a color with no position, with one, or with the two ends of a band. A band gives two stops.
fn stops(part: &str) -> Parsed<Vec<(Translucent, Option<Length>)>> {
    let words = words(part);
    let (name, positions) = words.split_at(words.iter().position(|word| is_number(word)).unwrap_or(words.len()));
    if name.is_empty() || positions.len() > 2 {
        return Err(bad_gradient_part(
            "a color with its position",
            part,
            "write it like `gold 40%`, with a comma before the next",
        ));
    }
    let color = parse::color(&Field::text(name.join(" ")))?;
    if positions.is_empty() {
        return Ok(vec![(color, None)]);
    }
    positions.iter().map(|position| Ok((color, Some(parse::extent(&Field::text(*position))?)))).collect()
}

/// Returns the axis of a side (0 is horizontal, and 1 is vertical), and the side's direction on that axis.
fn side(word: &str) -> Option<(usize, f32)> {
    match word {
        "left" => Some((0, -1.0)),
        "right" => Some((0, 1.0)),
        "top" => Some((1, -1.0)),
        "bottom" => Some((1, 1.0)),
        _ => None,
    }
}

/// Parses the direction of a linear gradient. Returns `None` if the words are the first color instead.
fn linear_geometry(words: &[&str]) -> Parsed<Option<GradientGeometry>> {
    let hint = "write an angle such as `45deg`, or a side or a corner, such as `to right` or `to top left`";
    let invalid = || bad_gradient_part("a direction", &words.join(" "), hint);
    match words {
        ["to", sides @ ..] if !sides.is_empty() => {
            let mut toward = [0.0; 2];
            for word in sides {
                let (axis, sign) = side(word).filter(|(axis, _)| toward[*axis] == 0.0).ok_or_else(invalid)?;
                toward[axis] = sign;
            }
            Ok(Some(GradientGeometry::Toward(toward)))
        }
        [angle] if is_number(angle) => {
            let with_unit = ANGLE_UNITS.iter().find_map(|(unit, degrees)| Some((angle.strip_suffix(unit)?, *degrees)));
            let (number, degrees) = with_unit.unwrap_or((angle, 1.0));
            Ok(Some(GradientGeometry::Angle(parse::degrees(&Field::text(number)).map_err(|_| invalid())? * degrees)))
        }
        [first, ..] if *first == "to" || side(first).is_some() => Err(invalid()),
        _ => Ok(None),
    }
}

/// Parses the shape and the center of a radial gradient. Returns `None` if the words are the first color instead.
fn radial_geometry(words: &[&str]) -> Parsed<Option<GradientGeometry>> {
    let named_size = |word: &str| RADIAL_SIZES.iter().find(|(name, _)| *name == word).map(|(_, size)| *size);
    let is_form = |word: &str| ["circle", "ellipse", "at", "to"].contains(&word) || named_size(word).is_some();
    if !words.first().is_some_and(|first| is_form(first) || is_number(first)) {
        return Ok(None);
    }
    let hint = "write it like `circle`, `circle 20mm at top left`, `closest-side` or `60% 40% at 50% 30%`";
    let invalid = || bad_gradient_part("a gradient's shape and center", &words.join(" "), hint);
    let (form, position) = words.split_at(words.iter().position(|word| *word == "at").unwrap_or(words.len()));
    let (shapes, sizes): (Vec<&str>, Vec<&str>) = form.iter().partition(|word| ["circle", "ellipse"].contains(word));
    let radius = |word: &str| parse::extent(&Field::text(word)).map_err(|_| invalid());
    let (size, is_circle) = match (&shapes[..], &sizes[..]) {
        ([] | [_], []) => (FARTHEST_CORNER, shapes == ["circle"]),
        ([] | [_], [name]) if let Some(size) = named_size(name) => (size, shapes == ["circle"]),
        ([] | ["circle"], [both]) => (RadialSize::Radii([radius(both)?; 2]), true),
        ([] | ["ellipse"], [across, down]) => (RadialSize::Radii([radius(across)?, radius(down)?]), false),
        _ => return Err(invalid()),
    };
    let center = match position {
        [] => Some([MIDDLE; 2]),
        [_, only] => center([only, "center"]),
        [_, first, second] => center([first, second]),
        _ => None,
    };
    Ok(Some(GradientGeometry::Radial { is_circle, size, center: center.ok_or_else(invalid)? }))
}

/// Parses a horizontal and a vertical position. They may come in either order if a side's name shows which is which.
fn center(mut words: [&str; 2]) -> Option<[Length; 2]> {
    if (0..2).any(|axis| side(words[axis]).is_some_and(|(side_axis, _)| side_axis != axis)) {
        words.reverse();
    }
    let along = |axis: usize| match side(words[axis]) {
        Some((side_axis, sign)) => (side_axis == axis).then_some(Length::Share((sign + 1.0) / 2.0)),
        None if words[axis] == "center" => Some(MIDDLE),
        None => parse::offset(&Field::text(words[axis])).ok(),
    };
    Some([along(0)?, along(1)?])
}
