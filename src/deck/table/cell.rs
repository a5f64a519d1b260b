//! What a cell's text means.

use crate::base::input::composed;
use crate::deck::field::Field;

const ERROR_VALUES: [&str; 10] =
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "#CALC!"];

/// A cell as it was typed. `has_decimal_commas` says that `1,5` is a number.
pub fn typed(text: &str, has_decimal_commas: bool) -> Field {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let text = text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text);
    match text {
        "TRUE" | "FALSE" => Field::Flag(text == "TRUE"),
        _ if ERROR_VALUES.contains(&text) => error_value(text),
        _ => match number(text, has_decimal_commas) {
            Some(value) => Field::Number { value, shown: text.into() },
            None => Field::text(composed(&text.replace("\r\n", "\n").replace('\r', "\n"))),
        },
    }
}

fn number(text: &str, has_decimal_commas: bool) -> Option<f64> {
    if !text.contains(|c: char| c.is_ascii_digit()) || text.len() > 30 {
        return None;
    }
    let digits = text.replace(['−', '–'], "-");
    // Three digits after a comma may be thousands.
    let digits = match digits.split_once(',') {
        Some((whole, part)) if has_decimal_commas && part.len() != 3 => format!("{whole}.{part}"),
        _ => digits,
    };
    // `1.` starts a list and `2e5` is a code, but `2.00E+05` is a spreadsheet's own way.
    let is_plain =
        !digits.ends_with('.') && (!digits.contains(['e', 'E']) || digits.contains("E+") || digits.contains("E-"));
    digits.parse().ok().filter(|value: &f64| is_plain && value.is_finite())
}

pub fn error_value(shown: &str) -> Field {
    let message = format!("this cell holds the error {shown}");
    Field::Broken { shown: shown.into(), message, hint: "mend its formula in the spreadsheet" }
}

pub fn unsaved_formula() -> Field {
    let hint = "open the workbook in a spreadsheet program and save it, which works out its formulas";
    Field::Broken { shown: String::new(), message: "this formula has no saved value".into(), hint }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub fn guarded(text: &str) -> String {
    let is_negative_number = text.starts_with('-') && number(text, false).is_some();
    if needs_guard(text) && !is_negative_number { format!("'{text}") } else { text.into() }
}

fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}
