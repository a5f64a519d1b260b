//! The CSS that resvg does not read: variables, and colors newer than SVG 1.1.

use std::str::FromStr;

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};

/// Variables and colors may lie this deep in one another.
const DEEPEST: usize = 16;
/// Variables that name each other twice would otherwise double at every step.
const MOST_VARIABLES: usize = 64;
const LONGEST_VARIABLE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
    /// The one before it sets the same property, for programs that cannot read this one.
    pub has_fallback: bool,
}

/// Each character that lies in no quotes and no brackets, with its place. The outermost brackets count.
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
        was_outside || depth == 0 && quote.is_none()
    })
}

fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    let (at, _) = outermost(text).find(|(_, character)| *character == separator)?;
    Some((text[..at].trim(), text[at + 1..].trim()))
}

pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(move |(_, character)| *character == separator).map(|(at, _)| at);
    ends.chain([text.len()]).scan(0, |start, end| Some(text[std::mem::replace(start, end + 1)..end].trim()))
}

pub fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

pub fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut all: Vec<Declaration> = Vec::new();
    for (name, value) in split(block, ';').filter_map(|declaration| declaration.split_once(':')) {
        let (name, plain) = (name.trim(), value.strip_suffix("!important"));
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

/// A style sheet's selectors and blocks. Rules for other media, such as a dark screen, are passed over.
pub fn rules(mut sheet: &str) -> Vec<(&str, &str)> {
    let mut rules = Vec::new();
    while let Some((end, _)) = { outermost(sheet).find(|(_, character)| *character == '}') } {
        let rule = split_once(&sheet[..end], '{').and_then(|(head, block)| Some((split(head, ';').last()?, block)));
        rules.extend(rule.filter(|(selectors, _)| !selectors.starts_with('@')));
        sheet = &sheet[end + 1..];
    }
    rules
}

/// The value with each `var()` filled in. `None` if one has neither a value nor a fallback.
pub fn with_variables<'a>(value: &str, variable: &dyn Fn(&str) -> Option<&'a str>) -> Option<String> {
    let mut value = value.to_string();
    for _ in 0..MOST_VARIABLES {
        let Some(start) = value.find("var(") else { return Some(value) };
        let (length, _) = outermost(&value[start..]).find(|(_, character)| *character == ')')?;
        let inside = &value[start + "var(".len()..start + length];
        let (name, fallback) = split_once(inside, ',').map_or((inside.trim(), None), |(name, rest)| (name, Some(rest)));
        let filled = variable(name).filter(|own| own.len() <= LONGEST_VARIABLE).or(fallback)?.to_string();
        value.replace_range(start..=start + length, &filled);
    }
    None
}

/// A paint as resvg reads it, and as a browser draws it on a light page.
pub fn plain_paint(mut value: &str) -> Option<String> {
    for _ in 0..DEEPEST {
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
    let color = color_of(for_screens, DEEPEST)?.to_alpha_color::<Srgb>().to_rgba8();
    Some(format!("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a))
}

fn arguments<'a>(value: &'a str, function: &str) -> Option<&'a str> {
    value.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')
}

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
    let ((first, first_share), (second, second_share)) = (part(first)?, part(second)?);
    let first_share = first_share.or(second_share.map(|share| 1.0 - share)).unwrap_or(0.5);
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let sum = Some(first_share + second_share).filter(|&sum| sum > 0.0)?;
    let space = ColorSpaceTag::from_str(space.strip_prefix("in ")?.trim()).ok()?;
    let mixed = first.interpolate(second, space, HueDirection::Shorter).eval(second_share / sum);
    Some(mixed.multiply_alpha(sum.min(1.0)))
}
