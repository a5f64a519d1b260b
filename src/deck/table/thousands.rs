//! Tells from a whole CSV table whether `1.000` is one or a thousand.

use super::sheet::Sheet;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

const GROUP_DIGITS: usize = 3;

/// Whether a text is a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = text.trim_start_matches(['+', '-']).split_once(mark) else { return false };
    (1..=GROUP_DIGITS).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == GROUP_DIGITS && is_digits(group))
}

/// Parses a number like `1.000`, `1,250` or `1.234,5`, where a comma marks the decimals.
fn with_decimal_comma(text: &str) -> Option<f64> {
    let (whole, decimals) = text.split_once(',').unwrap_or((text, "0"));
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = (is_grouped(whole, '.') || is_digits(whole.trim_start_matches(['+', '-']))) && is_digits(decimals);
    format!("{}.{decimals}", whole.replace('.', "")).parse().ok().filter(|value: &f64| is_number && value.is_finite())
}

/// Reads a point as a thousands mark if the table's other numbers have decimal commas. If those do not decide it, the
/// sheet gets a warning.
pub fn resolve_thousands(sheet: &mut Sheet) {
    let cells = || sheet.rows.iter().flat_map(|row| &row.cells);
    let has_decimals = |cell: &Field, mark: char| match cell {
        Field::Number { shown, .. } => shown.contains(mark) && !is_grouped(shown, mark),
        Field::Text(text) => {
            mark == ',' && text.contains(',') && text.contains('.') && with_decimal_comma(text).is_some()
        }
        _ => false,
    };
    let [has_commas, has_points] = [',', '.'].map(|mark| cells().any(|cell| has_decimals(cell, mark)));
    if has_commas && !has_points {
        for cell in sheet.rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Field::Number { shown, .. } | Field::Text(shown) = cell
                && let Some(value) = with_decimal_comma(shown)
            {
                *cell = Field::Number { value, shown: std::mem::take(shown) };
            }
        }
    } else if has_commas || !has_points && sheet.separator == Some(';') {
        sheet.warnings.extend(ambiguous_number(sheet));
    }
}

fn ambiguous_number(sheet: &Sheet) -> Option<Problem> {
    let is_ambiguous = |cell: &Field| matches!(cell, Field::Number { shown, .. } if is_grouped(shown, '.'));
    let (row, column) = sheet.rows.iter().find_map(|row| Some((row, row.cells.iter().position(is_ambiguous)?)))?;
    let message = message!(
        "ambiguous-number",
        "`{cell}` is ambiguous: it prints as typed, and counts as {value}",
        cell = row.cell(column),
        value = row.cell(column).as_number()?
    );
    let hint = "write thousands without a point and decimals with a comma, or save the table as .xlsx or .ods";
    Some(sheet.cell_origin(row, column, "").blame(Problem::warning(message, hint)))
}
