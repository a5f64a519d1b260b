//! Warns where a guess about a table's header or its last row may be wrong.

use super::extra_rows::holds_only_sums;
use super::header::CardGrid;
use super::sheet::{Sheet, SheetRow};
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, field_name};
use crate::draw::art::has_picture_extension;

/// Words that are usual in a header, in each of our languages.
const HEADER_WORDS: &str = "id name names title card cards text word words term question questions prompt prompts \
    answer type cost copies quantity qty count value number label description effect rules image picture art front back \
    titel karte karten wort begriff frage antwort typ kosten anzahl bild \
    nombre título carta texto palabra pregunta tipo coste cantidad \
    nom titre carte texte mot coût quantité \
    naam kaart tekst woord vraag aantal \
    nazwa tytuł karta słowo pytanie koszt ilość";
/// A usual header has no more words than this, and a sentence has more.
const MAX_HEADER_WORDS: usize = 2;
/// A card may have `X` where the others have a number.
const MAX_SYMBOL_BYTES: usize = 2;

/// Returns warnings about a guessed header or a last row that looks wrong. `quantity` is the column that holds the
/// number of copies.
pub fn structure_warnings(sheet: &Sheet, table: &CardGrid, quantity: Option<usize>) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let is_header_guessed = sheet.header.is_none();
    if is_header_guessed {
        warnings.extend(header_taken_as_card(sheet, table).or_else(|| card_taken_as_header(sheet, table)));
    }
    warnings.extend(sums_taken_as_card(sheet, table, quantity));
    warnings
}

/// Counts the cells of a row that read like usual column headers.
fn count_usual_headers(row: &SheetRow) -> usize {
    let is_usual = |cell: &&Field| {
        let name = field_name(&cell.to_string());
        let is_known = |word: &str| HEADER_WORDS.split(' ').any(|known| known == word);
        name.split('_').count() <= MAX_HEADER_WORDS && name.split('_').any(is_known)
    };
    row.cells.iter().filter(|cell| matches!(cell, Field::Text(_))).filter(is_usual).count()
}

fn first_cell(row: &SheetRow) -> String {
    row.filled().next().map(|column| excerpt(&row.cell(column).to_string())).unwrap_or_default()
}

fn has_numbers(cards: &[&SheetRow], column: usize) -> bool {
    !cards.is_empty() && cards.iter().all(|card| card.cell(column).as_number().is_some())
}

/// Warns if the first card looks like the real header, which happens when a title is mistaken for the header.
fn header_taken_as_card(sheet: &Sheet, table: &CardGrid) -> Option<Problem> {
    let (first, others) = table.cards.split_first().filter(|(_, others)| !others.is_empty())?;
    let is_words = table.columns.iter().all(|column| matches!(first.cell(column.position), Field::Text(_)));
    let heads_numbers =
        |column: usize| first.cell(column).to_string().len() > MAX_SYMBOL_BYTES && has_numbers(others, column);
    let header_score = count_usual_headers(table.header);
    let first_score = count_usual_headers(first);
    let has_better_words = first_score > header_score && count_usual_headers(others[0]) < first_score;
    let is_header = is_words && (has_better_words || header_score == 0 && first.filled().any(heads_numbers));
    is_header.then(|| {
        let message = message!(
            "header-as-card",
            "this row looks like the header, and is taken as a card `{card}`",
            card = first_cell(first)
        );
        let hint = format!(
            "if it is the header, write in deck.toml: header = {}; if it is a card: header = {}",
            first.number, table.header.number
        );
        sheet.row_origin(first).blame(Problem::warning(message, hint))
    })
}

/// Warns if the header looks like a card, which happens when the table has no header.
fn card_taken_as_header(sheet: &Sheet, table: &CardGrid) -> Option<Problem> {
    let header = table.header;
    let is_like_a_card = |column: usize| match header.cell(column) {
        cell @ Field::Text(text) => {
            let is_sentence = text.ends_with(['.', '!']) && text.split(' ').count() > MAX_HEADER_WORDS;
            // A header such as `color` does not start as `Crimson` or `#dc143c` does.
            let case = |text: &str| [char::is_uppercase, char::is_lowercase].map(|is_case| text.starts_with(is_case));
            let is_in_list = table.columns.len() == 1
                && matches!(table.cards[0].cell(column), Field::Text(first) if case(first) == case(text));
            is_sentence
                || is_in_list
                || has_picture_extension(text)
                || table.cards.iter().any(|card| card.cell(column) == cell)
        }
        _ => has_numbers(&table.cards, column),
    };
    (!table.cards.is_empty() && count_usual_headers(header) == 0 && header.filled().any(is_like_a_card)).then(|| {
        let message =
            message!("card-as-header", "`{card}` may be a card, and is taken as the header", card = first_cell(header));
        let hint = format!(
            "if it is a card, name the columns in deck.toml, as in: columns = [\"name\"]; if it is the header: header = {}",
            header.number
        );
        sheet.row_origin(header).blame(Problem::warning(message, hint))
    })
}

/// Warns if the last card looks like a row of totals without a label.
fn sums_taken_as_card(sheet: &Sheet, table: &CardGrid, quantity: Option<usize>) -> Option<Problem> {
    let (last, others) = table.cards.split_last()?;
    (table.totals.is_none() && holds_only_sums(last, others, quantity)).then(|| {
        let message = message!("sums-as-card", "this row holds only the sums of those above, and is taken as a card");
        let hint = "to pass over it, write Total in it; if it is a card, move it up";
        sheet.row_origin(last).blame(Problem::warning(message, hint))
    })
}
