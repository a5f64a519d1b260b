//! Recognizes rows that are not cards: formulas and checkboxes that were filled down below the cards, and totals.

use super::sheet::SheetRow;
use crate::deck::field::{Field, field_name, truth_word};

/// The labels of a row of totals, in English, German, Spanish, French, Dutch and Polish.
const TOTAL_LABELS: &str = "total totals sum total_cards grand_total subtotal sum_total \
    summe gesamt gesamtsumme gesamtergebnis gesamtzahl insgesamt ergebnis \
    suma totales total_general suma_total \
    somme totaux total_général \
    totaal som eindtotaal \
    razem łącznie ogółem suma_końcowa";
/// This many lines of notes may follow the totals.
const MAX_NOTE_ROWS: usize = 5;
/// A sum may be shown without its decimals.
const ROUNDING_TOLERANCE: f64 = 0.51;
const MAX_SUMMED_COLUMNS: usize = 100;

/// Whether a row has only what an empty checkbox shows, or a formula with nothing to work on.
pub fn is_filler(row: &SheetRow) -> bool {
    row.cells.iter().all(|cell| match cell {
        Field::Text(text) => truth_word(text) == Some(false),
        Field::Number { value, .. } => *value == 0.0,
        Field::Blank | Field::Broken { .. } => true,
        other => other.as_flag() == Some(false),
    })
}

/// Removes the filler rows. A card may be a bare 0 too, so they are removed only if they all lack a column that most
/// other rows fill.
pub fn remove_filled_down(cards: &mut Vec<&SheetRow>) {
    let (filler, others): (Vec<&SheetRow>, Vec<&SheetRow>) = cards.iter().partition(|row| is_filler(row));
    let is_value = |cell: &Field| cell.as_number().is_some() || cell.fault().is_some();
    let is_lone_value = matches!(filler[..], [only] if only.cells.iter().any(is_value));
    let (filler_uses, other_uses) = (column_uses(&filler), column_uses(&others));
    let is_lacking = |(column, uses): (usize, &usize)| {
        uses * 2 > others.len() && filler_uses.get(column).is_none_or(|uses| *uses == 0)
    };
    if !is_lone_value && other_uses.iter().enumerate().any(is_lacking) {
        *cards = others;
    }
}

/// Counts how many of the rows fill each column.
fn column_uses(rows: &[&SheetRow]) -> Vec<usize> {
    let mut uses = vec![0; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for column in rows.iter().flat_map(|row| row.filled()) {
        uses[column] += 1;
    }
    uses
}

/// Removes a row of totals from the end of the cards, with any notes under it, and returns that row.
pub fn take_totals<'a>(cards: &mut Vec<&'a SheetRow>) -> Option<&'a SheetRow> {
    let is_note =
        |row: &SheetRow| matches!(words_and_numbers(row), (words, numbers) if words.len() == 1 && numbers.is_empty());
    let notes = cards.iter().rev().take(MAX_NOTE_ROWS).take_while(|row| is_note(row)).count();
    let index = cards.len().checked_sub(notes + 1)?;
    let totals = cards[index];
    if !is_totals(totals, &cards[..index]) {
        return None;
    }
    cards.truncate(index);
    Some(totals)
}

/// Returns the columns in which a row has text, and its other filled ones.
fn words_and_numbers(row: &SheetRow) -> (Vec<usize>, Vec<usize>) {
    row.filled().partition(|&column| matches!(row.cell(column), Field::Text(_)))
}

/// Returns a column's plain sum, and its sum with each blank as 1, which is what a blank quantity means.
fn sums(cards: &[&SheetRow], column: usize) -> [f64; 2] {
    let cells = || cards.iter().map(|card| card.cell(column));
    let sum: f64 = cells().filter_map(Field::as_number).sum();
    [sum, sum + cells().filter(|cell| cell.is_blank()).count() as f64]
}

/// Whether a row is labeled as totals. A card may be called Sum too, so one of the row's numbers must also add up, or
/// be a formula without a value.
fn is_totals(row: &SheetRow, cards: &[&SheetRow]) -> bool {
    let (words, numbers) = words_and_numbers(row);
    // Under a filter, a subtotal counts only the visible rows.
    let visible: Vec<&SheetRow> = cards.iter().copied().filter(|card| !card.is_hidden).collect();
    let adds_up = |&column: &usize| {
        let mut sums =
            [cards, &visible].into_iter().flat_map(|rows| sums(rows, column).into_iter().chain([rows.len() as f64]));
        row.cell(column).as_number().is_none_or(|total| sums.any(|sum| (sum - total).abs() < ROUNDING_TOLERANCE))
    };
    let is_label = |column: usize| {
        let label = field_name(&row.cell(column).to_string());
        TOTAL_LABELS.split(' ').any(|word| word == label)
    };
    matches!(words[..], [word] if is_label(word)) && numbers.iter().take(MAX_SUMMED_COLUMNS).any(adds_up)
}

/// Whether a last row that is not labeled as totals holds only sums. `quantity` is the column that holds the number
/// of copies.
pub fn holds_only_sums(row: &SheetRow, cards: &[&SheetRow], quantity: Option<usize>) -> bool {
    let (words, numbers) = words_and_numbers(row);
    if cards.len() < 2 || words.len() > 1 || numbers.is_empty() || numbers.len() > MAX_SUMMED_COLUMNS {
        return false;
    }
    let uses = column_uses(cards);
    let has_gap = (0..uses.len()).any(|column| uses[column] == cards.len() && row.cell(column).is_blank());
    let is_sum = |&column: &usize| {
        let Some(total) = row.cell(column).as_number() else { return false };
        let largest = cards.iter().filter_map(|card| card.cell(column).as_number()).fold(0.0, f64::max);
        let sums = sums(cards, column);
        let sums = if quantity == Some(column) { &sums[..] } else { &sums[..1] };
        // A few small values, such as 1, 2 and 3, add up by chance.
        let stands_out = total > largest + 1.0 && (cards.len() > 2 || quantity == Some(column));
        sums.iter().any(|sum| (sum - total).abs() < ROUNDING_TOLERANCE) && total > largest && (has_gap || stands_out)
    };
    numbers.iter().all(is_sum)
}
