//! Resolves the CSS that resvg does not read: variables, and colors newer than SVG 1.1.

use std::str::FromStr;

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};

/// Color functions may nest this deep.
const MAX_DEPTH: usize = 16;
/// A value gets at most this many substitutions, since variables that name each other twice double at every step.
const MAX_SUBSTITUTIONS: usize = 64;
const MAX_VARIABLE_LENGTH: usize = 1000;

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
    /// The declaration before this one sets the same property, for programs that cannot read this one.
    pub has_fallback: bool,
}

/// Returns each character that lies outside all quotes and brackets, with its byte offset. The outermost brackets and
/// quotes are themselves included.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quote) = (0usize, None);
    text.char_indices().filter(move |&(_, character)| {
        let was_outside = depth == 0 && quote.is_none();
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_outside = depth == 0 && quote.is_none();
        was_outside || is_outside
    })
}

/// Splits at the first separator outside quotes and brackets, and trims both parts.
fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    let (at, _) = outermost(text).find(|(_, character)| *character == separator)?;
    Some((text[..at].trim(), text[at + 1..].trim()))
}

/// Splits at each separator outside quotes and brackets, and trims the parts.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(move |(_, character)| *character == separator).map(|(at, _)| at);
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| {
        let part = text[start..end].trim();
        start = end + 1;
        part
    })
}

pub fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

pub fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut all: Vec<Declaration> = Vec::new();
    for (name, value) in split(block, ';').filter_map(|declaration| declaration.split_once(':')) {
        let name = name.trim();
        let plain = value.strip_suffix("!important");
        let has_fallback = all.last().is_some_and(|last| last.name == name);
        all.push(Declaration {
            name,
            value: plain.unwrap_or(value).trim(),
            is_important: plain.is_some(),
            has_fallback,
        });
    }
    all
}

/// Returns a style sheet's selectors and blocks. At-rules, such as those for a dark screen, are skipped.
pub fn rules(mut sheet: &str) -> Vec<(&str, &str)> {
    let mut rules = Vec::new();
    while let Some((end, _)) = { outermost(sheet).find(|(_, character)| *character == '}') } {
        // A statement such as `@import url(...);` may come before the selectors.
        let rule = split_once(&sheet[..end], '{').and_then(|(head, block)| Some((split(head, ';').last()?, block)));
        rules.extend(rule.filter(|(selectors, _)| !selectors.starts_with('@')));
        sheet = &sheet[end + 1..];
    }
    rules
}

/// Fills in each `var()` of a value. Returns `None` if a variable has neither a value nor a fallback, or if there are
/// too many.
pub fn with_variables<'a>(value: &str, variable: &dyn Fn(&str) -> Option<&'a str>) -> Option<String> {
    let mut value = value.to_string();
    for _ in 0..MAX_SUBSTITUTIONS {
        let Some(start) = value.find("var(") else { return Some(value) };
        let (length, _) = outermost(&value[start..]).find(|(_, character)| *character == ')')?;
        let inside = &value[start + "var(".len()..start + length];
        let (name, fallback) = split_once(inside, ',').map_or((inside.trim(), None), |(name, rest)| (name, Some(rest)));
        let filled = variable(name).filter(|own| own.len() <= MAX_VARIABLE_LENGTH).or(fallback)?.to_string();
        value.replace_range(start..=start + length, &filled);
    }
    None
}

/// Rewrites a paint so that resvg draws it as a browser does on a light page. Returns `None` if it cannot be read.
pub fn plain_paint(mut value: &str) -> Option<String> {
    for _ in 0..MAX_DEPTH {
        let Some(choices) = arguments(value, "light-dark") else { break };
        value = split_once(choices, ',')?.0;
    }
    if svgtypes::Paint::from_str(value).is_ok() {
        return Some(value.into());
    } else if value.eq_ignore_ascii_case("currentcolor") {
        return Some("currentColor".into());
    }
    // An ink or a profile's color may follow the color for screens.
    let for_screens = split(value, ' ').next()?;
    let color = color_of(for_screens, MAX_DEPTH)?.to_alpha_color::<Srgb>().to_rgba8();
    Some(format!("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a))
}

/// Returns the text between the parentheses, if `value` is a call of `function`.
fn arguments<'a>(value: &'a str, function: &str) -> Option<&'a str> {
    value.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')
}

/// Parses a color, in which `light-dark()` and `color-mix()` may nest `depth` deep.
fn color_of(value: &str, depth: usize) -> Option<DynamicColor> {
    let depth = depth.checked_sub(1)?;
    if let Some(choices) = arguments(value, "light-dark") {
        return color_of(split_once(choices, ',')?.0, depth);
    }
    let Some(mix) = arguments(value, "color-mix") else { return color::parse_color(value).ok() };
    let [space, first, second] = split(mix, ',').collect::<Vec<_>>()[..] else { return None };
    let part = |part: &str| {
        let share = split(part, ' ').find_map(|word| word.strip_suffix('%')?.parse::<f32>().ok());
        Some((color_of(split(part, ' ').find(|word| !word.ends_with('%'))?, depth)?, share.map(|share| share / 100.0)))
    };
    let (first, first_share) = part(first)?;
    let (second, second_share) = part(second)?;
    let first_share = first_share.or(second_share.map(|share| 1.0 - share)).unwrap_or(0.5);
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let sum = Some(first_share + second_share).filter(|&sum| sum > 0.0)?;
    let space = ColorSpaceTag::from_str(space.strip_prefix("in ")?.trim()).ok()?;
    let mixed = first.interpolate(second, space, HueDirection::Shorter).eval(second_share / sum);
    Some(mixed.multiply_alpha(sum.min(1.0)))
}
