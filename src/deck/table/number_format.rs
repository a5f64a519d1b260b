//! Shows a value as an Excel number format does.
//!
//! ssfmt formats the digits and dates. It loses or misreads the text around them, so the format's
//! section is chosen here, and its literal text is hidden from ssfmt.

use ssfmt::ast::Condition;
use ssfmt::{DateSystem, FormatOptions};

use super::date_names::{date_separator, locale_of};
use crate::deck::field::{Field, rounded};

const GENERAL: &str = "general";
/// A format with one of these prefixes stands for the system's long date, whatever follows.
const SYSTEM_LONG_DATES: [&str; 2] = ["[$-F800]", "[$-x-sysdate]"];
const LONG_DATE: &str = "dddd\\, mmmm d\\, yyyy";
/// Excel refuses a longer format.
const MAX_CODE_CHARACTERS: usize = 255;
/// Private-use characters from here on stand for a section's literal texts.
const FIRST_MASK: u32 = 0xe000;
/// The serial number of the first day that a spreadsheet cannot show, in the year 10000.
const END_OF_DATES: f64 = 2_958_466.0;

/// Returns the code of a format that a workbook names only by its number. Excel shows these as the
/// reader's system does; they are given as in the United States.
pub fn built_in_code(id: u32) -> Option<&'static str> {
    Some(match id {
        5 | 6 => "\"$\"#,##0_);(\"$\"#,##0)",
        7 | 8 => "\"$\"#,##0.00_);(\"$\"#,##0.00)",
        14 | 27..=31 | 36 | 50..=58 => "m/d/yyyy",
        22 => "m/d/yyyy h:mm",
        32..=35 => "h:mm:ss",
        41 => "#,##0;(#,##0);\"-\"",
        42 => "\"$\"#,##0;\"$\"(#,##0);\"$-\"",
        43 => "#,##0.00;(#,##0.00);\"-\"",
        44 => "\"$\"#,##0.00;\"$\"(#,##0.00);\"$-\"",
        47 => "mm:ss.0",
        _ => return ssfmt::format_code_from_id(id),
    })
}

enum Part {
    Literal(String),
    /// `General` or `@`: the value as it is.
    Value,
    /// Something for ssfmt to read.
    Code(String),
}

/// One of a format's sections, which `;` separates. By default they are for positive numbers, negative numbers, zero
/// and text.
#[derive(Default)]
struct Section {
    parts: Vec<Part>,
    condition: Option<Condition>,
    /// The language of the section's months and days, as a Windows locale id.
    locale: Option<u32>,
    is_for_text: bool,
}

pub struct NumberFormat(Vec<Section>);

impl NumberFormat {
    pub fn parse(code: &str) -> NumberFormat {
        let mut rest = if code.is_empty() || code.chars().count() > MAX_CODE_CHARACTERS { GENERAL } else { code };
        if SYSTEM_LONG_DATES.iter().any(|start| rest.starts_with(start)) {
            rest = LONG_DATE;
        }
        let mut sections = Vec::new();
        let mut section = Section::default();
        while let Some(first) = rest.chars().next() {
            if rest.get(..GENERAL.len()).is_some_and(|word| word.eq_ignore_ascii_case(GENERAL)) {
                section.parts.push(Part::Value);
                rest = &rest[GENERAL.len()..];
                continue;
            }
            rest = &rest[first.len_utf8()..];
            match first {
                ';' => sections.push(std::mem::take(&mut section)),
                '"' => {
                    let (literal, after) = rest.split_once('"').unwrap_or((rest, ""));
                    section.parts.push(Part::Literal(literal.into()));
                    rest = after;
                }
                '[' => {
                    let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
                    section.add_bracket(inside);
                    rest = after;
                }
                // These take the next character: `\` escapes it, `_` leaves its width blank, and `*` pads with it.
                '\\' | '_' | '*' => {
                    let (next, after) = rest.split_at(rest.ceil_char_boundary(1));
                    rest = after;
                    match (first, next) {
                        // The space between a whole number and its fraction must stay visible to ssfmt.
                        ('\\', " ") => section.parts.push(Part::Code(next.into())),
                        ('\\', _) => section.parts.push(Part::Literal(next.into())),
                        ('_', _) => section.parts.push(Part::Literal(" ".into())),
                        _ => {}
                    }
                }
                '@' => {
                    section.is_for_text = true;
                    section.parts.push(Part::Value);
                }
                _ if first.is_ascii() => section.parts.push(Part::Code(first.into())),
                _ => section.parts.push(Part::Literal(first.into())),
            }
        }
        sections.push(section);
        NumberFormat(sections)
    }

    /// Formats a number. Returns `None` if the format cannot show it.
    pub fn number(&self, value: f64, is_1904: bool) -> Option<String> {
        let (section, shows_sign) = self.section_for(value)?;
        let shown = section.show(value.abs(), is_1904)?;
        let is_rounded_away = shown.contains('0') && !shown.contains(|c| matches!(c, '1'..='9'));
        let has_minus = shows_sign && value < 0.0 && !shown.is_empty() && !is_rounded_away;
        Some(format!("{}{}", if has_minus { "-" } else { "" }, shown.trim()))
    }

    /// Formats a text with the format's text section, if it has one.
    pub fn text(&self, text: &str) -> String {
        let Some(section) = self.0.last().filter(|last| last.is_for_text) else { return text.into() };
        section.with_value(text)
    }

    /// Returns the section for a number, and whether a negative number needs a minus before it.
    fn section_for(&self, value: f64) -> Option<(&Section, bool)> {
        let sections: Vec<&Section> = self.0.iter().take(3).filter(|section| !section.is_for_text).collect();
        let implied = |index: usize| match (index, sections.len()) {
            (0, 2) => Some(Condition::GreaterOrEqual(0.0)),
            (0, 3) => Some(Condition::GreaterThan(0.0)),
            (1, 3) => Some(Condition::LessThan(0.0)),
            _ => None,
        };
        let condition = |index: usize| sections[index].condition.or(implied(index));
        let index = (0..sections.len()).find(|&index| condition(index).is_none_or(|test| test.evaluate(value)))?;
        let is_for_negatives = match condition(index) {
            Some(Condition::LessThan(limit) | Condition::LessOrEqual(limit) | Condition::Equal(limit)) => limit <= 0.0,
            None => index == 1 && sections[0].condition.is_none(),
            _ => false,
        };
        Some((sections[index], !is_for_negatives))
    }
}

impl Section {
    /// Parses a bracket, which holds a currency with a locale, a condition, elapsed time, or a color that is ignored.
    fn add_bracket(&mut self, inside: &str) {
        type Comparison = fn(f64) -> Condition;
        let comparisons: [(&str, Comparison); 6] = [
            ("<=", Condition::LessOrEqual),
            (">=", Condition::GreaterOrEqual),
            ("<>", Condition::NotEqual),
            ("<", Condition::LessThan),
            (">", Condition::GreaterThan),
            ("=", Condition::Equal),
        ];
        let condition = comparisons
            .iter()
            .find_map(|(sign, comparison)| Some(comparison(inside.strip_prefix(sign)?.trim().parse().ok()?)));
        if let Some(money) = inside.strip_prefix('$') {
            let (currency, locale) = money.split_once('-').unwrap_or((money, ""));
            self.parts.push(Part::Literal(currency.into()));
            self.locale = u32::from_str_radix(locale, 16).ok();
        } else if condition.is_some() {
            self.condition = condition;
        } else if inside.chars().all(|c| "hmsHMS".contains(c)) {
            self.parts.push(Part::Code(format!("[{inside}]")));
        }
    }

    /// Joins the parts as they are, with `value` for each `General` or `@`.
    fn with_value(&self, value: &str) -> String {
        self.parts.iter().map(|part| part.text(value)).collect()
    }

    /// Formats a number without its sign.
    fn show(&self, value: f64, is_1904: bool) -> Option<String> {
        let plain = Field::number(value).to_string();
        let codes = self.parts.iter().filter_map(|part| if let Part::Code(code) = part { Some(&**code) } else { None });
        let codes = codes.collect::<String>().to_lowercase();
        let is_date = codes.contains(['y', 'm', 'd', 'h', 's']);
        let has_digits = codes.contains(['0', '#', '?']);
        let has_plain_value = self.parts.iter().any(|part| matches!(part, Part::Value));
        if has_plain_value || !is_date && !has_digits {
            return Some(self.with_value(&plain));
        }
        if is_date && value >= END_OF_DATES {
            return None;
        }
        // Each literal is replaced by a private-use character, and is put back after ssfmt has run.
        let masked = |(part, mask): (&Part, u32)| match part {
            Part::Code(code) if is_date && code == "/" => Some(format!("\"{}\"", date_separator(self.locale))),
            Part::Code(code) => Some(code.clone()),
            Part::Literal(text) if text.is_empty() => None,
            _ => char::from_u32(mask).map(|mask| format!("\"{mask}\"")),
        };
        let code: String = self.parts.iter().zip(FIRST_MASK..).filter_map(masked).collect();
        let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, locale: locale_of(self.locale) };
        // Fractions, exponents, percentages and scaled thousands show other digits, so ssfmt rounds those.
        let value = if is_date || codes.contains(['/', 'e', ',', '%']) {
            value
        } else {
            rounded(value, decimal_places(&codes))
        };
        let shown = ssfmt::NumberFormat::parse(&code).ok()?.try_format(value, &options).ok()?;
        let unmasked = |c: char| {
            let part = u32::from(c).checked_sub(FIRST_MASK).and_then(|index| self.parts.get(index as usize));
            part.map_or(c.to_string(), |part| part.text(&plain).into())
        };
        // `0.##` shows 2 without its point.
        let has_bare_point = |after: &str| !is_date && !after.starts_with(|c: char| c.is_ascii_digit());
        let shown = match shown.split_once('.') {
            Some((before, after)) if codes.contains(".#") && has_bare_point(after) => format!("{before}{after}"),
            _ => shown,
        };
        Some(shown.chars().map(unmasked).collect())
    }
}

impl Part {
    fn text<'a>(&'a self, value: &'a str) -> &'a str {
        match self {
            Part::Literal(text) | Part::Code(text) => text,
            Part::Value => value,
        }
    }
}

fn decimal_places(codes: &str) -> i32 {
    codes.split_once('.').map_or(0, |(_, after)| after.matches(['0', '#', '?']).count() as i32)
}
