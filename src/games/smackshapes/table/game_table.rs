//! Finds the game's columns in a sheet.

use super::cards::read_cards;
use super::cells::{RowReader, whole};
use super::columns::{FORMAT_1_COLUMNS, GameColumn, HEADER};
use crate::base::hints::slip_for;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::{Field, words_joined};
use crate::deck::table::{COPIES_FIELDS, Sheet, SheetRow, TableFile};
use crate::games::smackshapes::dealer::GameCard;
use crate::games::smackshapes::templates::Game;

const REQUIRED: [GameColumn; 2] = [GameColumn::Shape, GameColumn::Number];
const SIDE_COLUMNS: [&str; 2] = ["front", "back"];
/// The header may stand below a title, but not further down than this.
const HEADER_ROWS: usize = 100;

pub struct GameTable {
    sheet: Sheet,
    /// Its place among the sheet's rows.
    header: usize,
    /// Where each [`GameColumn`] stands.
    positions: Vec<Option<usize>>,
}

fn heading(cell: &Field) -> String {
    words_joined(&cell.to_string(), " ").replace("colour", "color")
}

fn is_header(row: &SheetRow) -> bool {
    REQUIRED.iter().all(|column| row.cells.iter().any(|cell| heading(cell) == column.name()))
}

fn header_of(sheet: &Sheet) -> Option<usize> {
    sheet.rows.iter().take(HEADER_ROWS).position(is_header)
}

impl GameTable {
    pub fn read(file: &TableFile) -> Result<GameTable, Problem> {
        let sheet = file.read(|sheet| header_of(sheet).is_some())?.sheet.ok_or_else(|| {
            let message = message!(
                "missing-header",
                "{file} has no header row with the columns `shape` and `number`",
                file = file.name()
            );
            let hint = "start from the game's own list of cards as CSV; for a deck of your own, `smackshapes init` makes a project from a table";
            Problem::new(message, hint).about(&["from"])
        })?;
        let header = header_of(&sheet).unwrap_or_default();
        let headings: Vec<String> = sheet.rows[header].cells.iter().map(heading).collect();
        let mut positions: Vec<_> =
            HEADER.iter().map(|name| headings.iter().position(|heading| heading == name)).collect();
        let is_newer = |row: &SheetRow| {
            positions[GameColumn::Format as usize]
                .is_some_and(|at| whole(&row.cell(at).to_string(), 2..=i64::MAX).is_ok())
        };
        if !sheet.rows[header..].iter().any(is_newer) {
            positions[FORMAT_1_COLUMNS..].fill(None);
        }
        Ok(GameTable { sheet, header, positions })
    }

    /// Other columns are the designer's own, and are passed over. Some would mean something in another deck.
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
            } else if let Some(meant) = slip_for(heading, &absent).filter(|_| !is_known) {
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

    /// Its cards, with blank cells dealt from the seed. They are only whole if `report` gains no error.
    pub fn cards(&self, game: &Game, seed: u64, report: &Report) -> Vec<GameCard> {
        self.sheet.warnings.iter().for_each(|warning| report.add(warning.clone()));
        self.check_header(report);
        let (sheet, header) = (&self.sheet, &self.sheet.rows[self.header]);
        let is_sound = |row: &&SheetRow| sheet.damage(row, header).map(|problem| report.add(problem)).is_none();
        let is_card = |row: &&SheetRow| {
            !is_header(row) && self.positions.iter().flatten().any(|&position| !row.cell(position).is_blank())
        };
        let mut rows = sheet.rows[self.header + 1..].iter().filter(is_sound).filter(is_card).collect();
        if let Some(note) = sheet.leave_out_hidden(&mut rows) {
            report.add(note);
        }
        let cards = read_cards(
            game,
            seed,
            rows.into_iter().map(|row| RowReader { game, sheet, row, positions: &self.positions, report }),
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
