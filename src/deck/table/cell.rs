//! Parses a cell's text as a number, a flag, an error value or text.

use crate::base::input::composed;
use crate::base::message::message;
use crate::deck::field::Field;

/// Error values, as spreadsheets write them in English, German, Spanish, French, Dutch and Polish.
const ERROR_VALUES: &str = "#REF! #N/A #NAME? #VALUE! #DIV/0! #NUM! #NULL! #ERROR! #SPILL! #CALC! \
    #BEZUG! #NV #WERT! #ZAHL! #ÜBERLAUF! #KALK! \
    #¡REF! #N/D #¿NOMBRE? #¡VALOR! #¡DIV/0! #¡NUM! #¡NULO! #¡DESBORDAMIENTO! #VALOR! \
    #NOM? #VALEUR! #NOMBRE! #NUL! #PROPAGATION! \
    #VERW! #N/B #NAAM? #WAARDE! #DEEL/0! #DELING.DOOR.0! #GETAL! #LEEG! #OVERLOOP! \
    #ADR! #N/D! #NAZWA? #ARG! #DZIEL/0! #LICZBA! #ZERO! #ROZLANIE!";
/// LibreOffice writes its other errors as one of these words, a colon and three digits.
const ERROR_WORDS: [&str; 5] = ["Err", "Fehler", "Error", "Fout", "Błąd"];

const MAX_NUMBER_BYTES: usize = 30;

/// Parses a cell's text. `has_decimal_commas` says that `1,5` is a number.
pub fn parse_cell(text: &str, has_decimal_commas: bool) -> Field {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    // This removes the apostrophe that protects a text from being run as a formula.
    let text = text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text);
    match text {
        "TRUE" | "FALSE" => Field::Flag(text == "TRUE"),
        _ if is_error(text) => error_value(text),
        _ => match number(text, has_decimal_commas) {
            Some(value) => Field::Number { value, shown: text.into() },
            None => Field::text(composed(&text.replace("\r\n", "\n").replace('\r', "\n"))),
        },
    }
}

fn is_error(text: &str) -> bool {
    let is_numbered = |(word, code): (&str, &str)| {
        ERROR_WORDS.contains(&word.trim_end()) && code.len() == 3 && matches!(code.parse(), Ok(500..600))
    };
    text.starts_with('#') && ERROR_VALUES.split(' ').any(|error| error == text)
        || text.split_once(':').is_some_and(is_numbered)
}

fn number(text: &str, has_decimal_commas: bool) -> Option<f64> {
    if !text.contains(|c: char| c.is_ascii_digit()) || text.len() > MAX_NUMBER_BYTES {
        return None;
    }
    let digits = with_plain_minus(text);
    let is_decimal_comma = has_decimal_commas && !may_mark_thousands(&digits, ',');
    let digits = if is_decimal_comma { digits.replacen(',', ".", 1) } else { digits };
    // `1.` starts a list and `2e5` is a code, but `2.00E+05` is a spreadsheet's own way.
    let is_plain =
        !digits.ends_with('.') && (!digits.contains(['e', 'E']) || digits.contains("E+") || digits.contains("E-"));
    digits.parse().ok().filter(|value: &f64| is_plain && value.is_finite())
}

/// Parses a whole number, also as a spreadsheet may spell it: `3.0`, `3,00`, `+3`, `3.00E+00`.
pub fn whole_number(text: &str) -> Option<i64> {
    let before_zeros = |mark: char| {
        let (digits, zeros) = text.split_once(mark).filter(|_| !may_mark_thousands(text, mark))?;
        zeros.bytes().all(|byte| byte == b'0').then_some(digits)
    };
    let digits = with_plain_minus(['.', ','].into_iter().find_map(before_zeros).unwrap_or(text));
    let scientific = || digits.parse().ok().filter(|number: &f64| digits.contains(['e', 'E']) && number.fract() == 0.0);
    digits.parse().ok().or_else(|| scientific().map(|number| number as i64))
}

/// Whether exactly three characters follow the last `mark`. Such a number, like `1.000` or `1,500`, is a fraction in
/// one country and thousands in another.
pub fn may_mark_thousands(text: &str, mark: char) -> bool {
    text.rsplit_once(mark).is_some_and(|(_, digits)| digits.len() == 3)
}

fn with_plain_minus(text: &str) -> String {
    text.replace(['−', '–'], "-")
}

pub fn error_value(shown: &str) -> Field {
    let message = message!("cell-error", "this cell holds the error {error}", error = shown);
    Field::Broken { shown: shown.into(), message: message.into(), hint: "mend its formula in the spreadsheet" }
}

pub fn unsaved_formula() -> Field {
    let hint = "open the workbook in a spreadsheet program and save it, which works out its formulas";
    Field::Broken {
        shown: String::new(),
        message: message!("unsaved-formula", "this formula has no saved value").into(),
        hint,
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub fn escape_formula(text: &str) -> String {
    let is_negative_number = text.starts_with('-') && number(text, false).is_some();
    if looks_like_formula(text) && !is_negative_number { format!("'{text}") } else { text.into() }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_digits_after_a_mark_are_never_taken_for_decimals() {
        let whole = ["3", "+3", "3.0", "3,00", "3.00E+00", "−3", "3.000", "3,000", "3.5", "3.0,0"].map(whole_number);
        assert_eq!(whole, [Some(3), Some(3), Some(3), Some(3), Some(3), Some(-3), None, None, None, None]);
        assert_eq!(["1,5", "1,500", "1,5,5"].map(|text| parse_cell(text, true).as_number()), [Some(1.5), None, None]);
    }
}
