//! Finds the game's columns in a sheet.

use super::cards::read_cards;
use super::cells::{CardRowReader, parse_whole};
use super::columns::{FORMAT_1_COLUMNS, GameColumn, HEADER};
use crate::base::hints::typo_of;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::{Field, words_joined};
use crate::deck::table::{COPIES_FIELDS, Sheet, SheetRow, TableFile};
use crate::games::smackshapes::dealer::GameCard;
use crate::games::smackshapes::templates::GameDefinition;

const REQUIRED: [GameColumn; 2] = [GameColumn::Shape, GameColumn::Number];
/// Columns that choose a card's sides in other decks, and that the game ignores.
const SIDE_COLUMNS: [&str; 2] = ["front", "back"];
/// The header may stand below a title, but not further down than this.
const HEADER_ROWS: usize = 100;

pub struct GameTable {
    sheet: Sheet,
    /// The index of the header among the sheet's rows.
    header: usize,
    /// Where each [`GameColumn`] stands.
    positions: Vec<Option<usize>>,
}

/// Normalizes a header cell, for comparing it with the columns' names.
fn heading(cell: &Field) -> String {
    words_joined(&cell.to_string(), " ").replace("colour", "color")
}

fn is_header(row: &SheetRow) -> bool {
    REQUIRED.iter().all(|column| row.cells.iter().any(|cell| heading(cell) == column.name()))
}

fn find_header(sheet: &Sheet) -> Option<usize> {
    sheet.rows.iter().take(HEADER_ROWS).position(is_header)
}

impl GameTable {
    pub fn read(file: &TableFile) -> Result<GameTable, Problem> {
        let sheet = file.read(|sheet| find_header(sheet).is_some())?.sheet.ok_or_else(|| {
            let message = message!(
                "missing-header",
                "{file} has no header row with the columns `shape` and `number`",
                file = file.name()
            );
            let hint = "start from the game's own list of cards as CSV; for a deck of your own, `smackshapes init` makes a project from a table";
            Problem::new(message, hint).about(&["from"])
        })?;
        let header = find_header(&sheet).expect("the sheet was chosen for having a header");
        let headings: Vec<String> = sheet.rows[header].cells.iter().map(heading).collect();
        let mut positions: Vec<_> =
            HEADER.iter().map(|name| headings.iter().position(|heading| heading == name)).collect();
        let has_newer_format = |row: &SheetRow| {
            positions[GameColumn::Format as usize]
                .is_some_and(|at| parse_whole(&row.cell(at).to_string(), 2..=i64::MAX).is_ok())
        };
        if !sheet.rows[header..].iter().any(has_newer_format) {
            positions[FORMAT_1_COLUMNS..].fill(None);
        }
        Ok(GameTable { sheet, header, positions })
    }

    /// Reports columns that are repeated, misspelled, too new for the table's format, or only meaningful in another
    /// deck. Any other unknown column is the designer's own, and is ignored.
    fn check_header(&self, report: &Report) {
        let header = &self.sheet.rows[self.header];
        let headings: Vec<String> = header.cells.iter().map(heading).collect();
        let absent: Vec<&str> = HEADER
            .iter()
            .zip(&self.positions[..FORMAT_1_COLUMNS])
            .filter(|(_, position)| position.is_none())
            .map(|(name, _)| *name)
            .collect();
        for (position, (heading, cell)) in headings.iter().zip(&header.cells).enumerate() {
            let is_known = HEADER.contains(&heading.as_str());
            let is_unread = HEADER.iter().zip(&self.positions).any(|(name, at)| name == heading && at.is_none());
            let problem = if is_unread {
                let message = message!("ignored-column", "the column `{column}` is passed over", column = cell);
                Problem::warning(message, "to use it, write 2 in the column `format`")
            } else if is_known && !self.positions.contains(&Some(position)) {
                let message = message!("repeated-column", "there are two `{column}` columns", column = heading);
                Problem::new(message, "remove or rename one")
            } else if let Some(meant) = typo_of(heading, &absent)
                && !is_known
            {
                let message = message!("unknown-column", "unknown column `{column}`", column = cell);
                Problem::new(message, format!("did you mean `{meant}`? If not, give it a less similar name"))
            } else if COPIES_FIELDS.contains(&heading.as_str()) || SIDE_COLUMNS.contains(&heading.as_str()) {
                let hint = "the game has each card once, with one back; for a deck of your own, `smackshapes init` makes a project from a table";
                let message = message!("ignored-column", "the column `{column}` is passed over", column = cell);
                Problem::warning(message, hint).about(&["from"])
            } else {
                continue;
            };
            report.add(self.sheet.cell_origin(header, position, "").blame(problem));
        }
    }

    /// Returns the table's cards, with blank cells dealt from the seed. They are only complete if `report` gains no
    /// error.
    pub fn cards(&self, game: &GameDefinition, seed: u64, report: &Report) -> Vec<GameCard> {
        for warning in &self.sheet.warnings {
            report.add(warning.clone());
        }
        self.check_header(report);
        let sheet = &self.sheet;
        let header = &sheet.rows[self.header];
        let is_card = |row: &SheetRow| {
            !is_header(row) && self.positions.iter().flatten().any(|&position| !row.cell(position).is_blank())
        };
        let mut rows = Vec::new();
        for row in &sheet.rows[self.header + 1..] {
            if let Some(problem) = sheet.syntax_problem(row, header) {
                report.add(problem);
            } else if is_card(row) {
                rows.push(row);
            }
        }
        if let Some(note) = sheet.leave_out_hidden(&mut rows) {
            report.add(note);
        }
        let cards = read_cards(
            game,
            seed,
            rows.into_iter().map(|row| CardRowReader { game, sheet, row, positions: &self.positions, report }),
        );
        if cards.is_empty() && !report.has_errors() {
            report.add(sheet.row_origin(header).blame(Problem::new(
                message!("empty-game-table", "this table has no cards"),
                "add a row below the header",
            )));
        }
        cards
    }
}
