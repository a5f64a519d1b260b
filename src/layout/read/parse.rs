//! Parses the values of an element's keys: lengths, colors, shapes and keywords.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::hints::{suggest, typo_of};
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::color::Rgb;
use crate::draw::lengths;
use crate::draw::outline::Outline;
use crate::draw::pencil::{Hatch, TintMode};
use crate::draw::text::Align;
use crate::draw::units::{Mm, POINTS_PER_MM};

const MAX_LENGTH_MM: f32 = 1000.0;
const MAX_PERCENT: f32 = 1000.0;
const MAX_STROKE_MM: f32 = 20.0;
const FONT_POINTS: RangeInclusive<f32> = 1.0..=500.0;
const LINE_HEIGHTS: RangeInclusive<f32> = 0.5..=5.0;
const MAX_DEGREES: f32 = 36_000.0;
const SMALL_COUNTS: RangeInclusive<f32> = 1.0..=100.0;
/// The colors that hints suggest. CSS has many more.
const SUGGESTED_COLORS: [&str; 24] = [
    "black",
    "white",
    "gray",
    "silver",
    "red",
    "crimson",
    "firebrick",
    "maroon",
    "orange",
    "gold",
    "yellow",
    "green",
    "olive",
    "teal",
    "cyan",
    "blue",
    "navy",
    "steelblue",
    "purple",
    "violet",
    "magenta",
    "pink",
    "brown",
    "beige",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// A length on a card of the size that the layout was written for.
    Fixed(Mm),
    /// A fraction of another length, usually the parent's width or height.
    Share(f32),
}

impl Length {
    /// Returns the length in millimeters. A share is taken of `whole`, and a fixed length is multiplied by `scale`.
    pub fn resolve(self, whole: Mm, scale: f32) -> Mm {
        match self {
            Length::Fixed(length) => length * scale,
            Length::Share(share) => whole * share,
        }
    }
}

/// A color that may let what is under it show through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Translucent {
    pub rgb: Rgb,
    pub opacity: f32,
}

impl From<Rgb> for Translucent {
    fn from(rgb: Rgb) -> Translucent {
        Translucent { rgb, opacity: 1.0 }
    }
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Line,
    Path(Outline),
    /// The outline that the piece is cut to.
    Cut,
}

/// What a box is measured from.
#[derive(Clone, Copy)]
pub enum BoxOrigin {
    Parent,
    /// The safe zone's bounding box.
    Safe,
    /// The largest rectangle in the safe zone.
    Inside,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fit {
    #[default]
    Contain,
    Cover,
    Stretch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Row,
    Column,
    Grid,
    Slots,
    Scatter,
    Pattern,
}

pub(super) type Parsed<T> = Result<T, Problem>;

/// Returns the error for a value that is not of the expected `kind`, such as "a color".
pub(super) fn not_a(kind: &str, value: &Field, hint: impl Into<String>) -> Problem {
    Problem::new(message!("wrong-value", "`{value}` is not {kind}", value, kind), hint)
}

/// Parses a keyword. `kind` describes the choices in the error.
pub(super) fn one_of<T: Clone>(kind: &str, value: &Field, choices: &[(&str, T)]) -> Parsed<T> {
    let word = folded(&value.to_string());
    let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| choice.clone());
    found.ok_or_else(|| not_a(kind, value, suggest(&word, &choices.iter().map(|(name, _)| *name).collect::<Vec<_>>())))
}

/// Parses a number within `range`. `kind` describes the number in the error.
pub(super) fn number(kind: &str, value: &Field, range: RangeInclusive<f32>) -> Parsed<f32> {
    let number = value.as_number().map(|number| number as f32).or_else(|| value.to_string().trim().parse().ok());
    let hint = || format!("write a number from {} to {}", range.start(), range.end());
    number.filter(|number| range.contains(number)).ok_or_else(|| not_a(kind, value, hint()))
}

/// Returns what stands before a final `%`, or `None` if there is none. A cell that a spreadsheet shows as a percentage
/// counts too.
pub(super) fn percentage(value: &Field) -> Option<Field> {
    value.to_string().trim().strip_suffix('%').map(Field::text)
}

/// Parses a length that is not a percentage. A bare number is in units of `unit` millimeters.
pub(super) fn fixed_length(value: &Field, unit: f32, limit: RangeInclusive<f32>) -> Parsed<Mm> {
    let text = value.as_number().map_or_else(|| value.to_string(), |number| number.to_string());
    lengths::length(&text, Some(unit), limit).map_err(|hint| not_a("a length that fits here", value, hint))
}

/// Parses a length or a percentage. `lower_sign` is -1 if it may be negative, and 0 if not.
fn length(value: &Field, lower_sign: f32) -> Parsed<Length> {
    match percentage(value) {
        Some(percent) => number("a percentage", &percent, lower_sign * MAX_PERCENT..=MAX_PERCENT)
            .map(|percent| Length::Share(percent / 100.0)),
        None => fixed_length(value, 1.0, lower_sign * MAX_LENGTH_MM..=MAX_LENGTH_MM).map(Length::Fixed),
    }
}

/// Parses a length that may be negative.
pub fn offset(value: &Field) -> Parsed<Length> {
    length(value, -1.0)
}

/// Parses a length that may not be negative.
pub fn extent(value: &Field) -> Parsed<Length> {
    length(value, 0.0)
}

/// Parses a horizontal and a vertical length, or one length for both.
pub fn spacing(value: &Field) -> Parsed<[Length; 2]> {
    match value.items() {
        [both] => extent(both).map(|both| [both; 2]),
        [across, down] => Ok([extent(across)?, extent(down)?]),
        _ => Err(not_a("one length or two", value, "write one for both directions, or [across, down]")),
    }
}

pub fn sizes(value: &Field) -> Parsed<Vec<Length>> {
    value.items().iter().map(extent).collect()
}

pub fn stroke_width(value: &Field) -> Parsed<Mm> {
    fixed_length(value, 1.0, 0.0..=MAX_STROKE_MM)
}

pub fn font_size(value: &Field) -> Parsed<Mm> {
    let point = 1.0 / POINTS_PER_MM;
    let hint = format!("write it in points, from {} to {}", FONT_POINTS.start(), FONT_POINTS.end());
    fixed_length(value, point, FONT_POINTS.start() * point..=FONT_POINTS.end() * point)
        .map_err(|_| not_a("a font size", value, hint))
}

pub fn line_height(value: &Field) -> Parsed<f32> {
    number("a line height, in font sizes", value, LINE_HEIGHTS)
}

pub fn degrees(value: &Field) -> Parsed<f32> {
    number("an angle in degrees", value, -MAX_DEGREES..=MAX_DEGREES)
}

pub fn opacity(value: &Field) -> Parsed<f32> {
    match percentage(value) {
        Some(percent) => number("a percentage", &percent, 0.0..=100.0).map(|percent| percent / 100.0),
        None => number("an opacity", value, 0.0..=1.0),
    }
}

pub fn small_count(value: &Field) -> Parsed<usize> {
    let count = number("a count", value, SMALL_COUNTS)?;
    if count.fract() == 0.0 { Ok(count as usize) } else { Err(not_a("a count", value, "write a whole number")) }
}

/// Parses the number of a hatching pattern, which users count from 1.
pub fn hatch(value: &Field) -> Parsed<Hatch> {
    small_count(value).map(|number| Hatch(number - 1))
}

pub fn flag(value: &Field) -> Parsed<bool> {
    let value = value.as_flag().map_or_else(|| value.clone(), Field::Flag);
    let choices = [("true", true), ("false", false), ("yes", true), ("no", false), ("1", true), ("0", false)];
    one_of("true or false", &value, &choices)
}

pub fn name(value: &Field) -> Parsed<String> {
    Ok(value.to_string().trim().into())
}

pub fn color(value: &Field) -> Parsed<Translucent> {
    let text = value.to_string().to_lowercase().replace(' ', "");
    // Spreadsheets hold hex colors without their `#`.
    let is_bare_hex = text.len() == "rrggbb".len() && text.chars().all(|c| c.is_ascii_hexdigit());
    let text = if is_bare_hex { format!("#{text}") } else { text };
    let parsed = svgtypes::Color::from_str(if text == "none" { "transparent" } else { &text }).map_err(|_| {
        if text.contains("gradient(") {
            return not_a("a color", value, "only `fill`, `background` and `color` take a gradient");
        }
        let guess =
            typo_of(&text, &SUGGESTED_COLORS).map(|meant| format!("did you mean `{meant}`? ")).unwrap_or_default();
        not_a("a color", value, format!("{guess}Use a CSS name such as \"firebrick\", or hex such as \"#b22222\""))
    })?;
    Ok(Translucent { rgb: Rgb([parsed.red, parsed.green, parsed.blue]), opacity: f32::from(parsed.alpha) / 255.0 })
}

pub fn shape(value: &Field) -> Parsed<Shape> {
    let text = value.to_string();
    if text.trim_start().starts_with(['M', 'm']) && text.contains(|c: char| c.is_ascii_digit()) {
        let hint = "write it like \"M0 0 L10 0 L5 8 Z\"; it is stretched to fill the box";
        return Outline::from_svg(&text)
            .map(Shape::Path)
            .ok_or_else(|| Problem::new(message!("bad-svg-path", "this SVG path cannot be read"), hint));
    }
    one_of(
        "a shape",
        value,
        &[("rectangle", Shape::Rectangle), ("ellipse", Shape::Ellipse), ("line", Shape::Line), ("cut", Shape::Cut)],
    )
    .map_err(|problem| {
        problem.with_hint("use rectangle, ellipse, line, cut, or an SVG path like \"M0 0 L10 0 L5 8 Z\"")
    })
}

pub fn box_origin(value: &Field) -> Parsed<BoxOrigin> {
    let origins = [("parent", BoxOrigin::Parent), ("safe", BoxOrigin::Safe), ("inside", BoxOrigin::Inside)];
    one_of("something to measure from", value, &origins)
}

pub fn align(value: &Field) -> Parsed<Align> {
    one_of(
        "an alignment",
        value,
        &[("left", Align::Left), ("center", Align::Center), ("right", Align::Right), ("justify", Align::Justify)],
    )
}

/// Parses a vertical alignment, as the share of the spare height that lies above.
pub fn valign(value: &Field) -> Parsed<f32> {
    one_of("an alignment", value, &[("top", 0.0), ("middle", 0.5), ("bottom", 1.0)])
}

pub fn fit(value: &Field) -> Parsed<Fit> {
    one_of("a way to fit", value, &[("contain", Fit::Contain), ("cover", Fit::Cover), ("stretch", Fit::Stretch)])
}

pub fn tint_mode(value: &Field) -> Parsed<TintMode> {
    one_of("a way to tint", value, &TintMode::NAMES)
}

pub fn arrangement(value: &Field) -> Parsed<Arrangement> {
    let choices = [
        ("row", Arrangement::Row),
        ("column", Arrangement::Column),
        ("grid", Arrangement::Grid),
        ("slots", Arrangement::Slots),
        ("scatter", Arrangement::Scatter),
        ("pattern", Arrangement::Pattern),
    ];
    one_of("an arrangement", value, &choices)
}

/// Parses a color's CSS name or hex code. Returns `None` for an unknown or a translucent color.
pub fn named_color(name: &str) -> Option<Rgb> {
    color(&Field::text(name)).ok().filter(|color| color.opacity == 1.0).map(|color| color.rgb)
}
