//! Reads the cells of one row.

use std::ops::RangeInclusive;

use super::columns::GameColumn;
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::deck::row::Origin;
use crate::deck::table::{Sheet, SheetRow, whole_number};
use crate::games::smackshapes::bounds;
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

pub struct CardRowReader<'a> {
    pub game: &'a GameDefinition,
    pub sheet: &'a Sheet,
    pub row: &'a SheetRow,
    /// Where each [`GameColumn`] stands in the sheet.
    pub positions: &'a [Option<usize>],
    pub report: &'a Report,
}

impl CardRowReader<'_> {
    /// Returns a cell's value, which is blank if the table has no such column.
    pub fn value(&self, column: GameColumn) -> &Field {
        self.positions[column as usize].map_or(&Field::Blank, |position| self.row.cell(position))
    }

    pub fn origin(&self, column: GameColumn) -> Origin {
        match self.positions[column as usize] {
            Some(position) => self.sheet.cell_origin(self.row, position, column.name()),
            None => {
                let row = self.sheet.row_origin(self.row);
                Origin { name: format!("{}, column `{}`", row.name, column.name()), ..row }
            }
        }
    }

    /// Parses a cell. Returns `None` after reporting a fault.
    pub fn cell<T>(&self, column: GameColumn, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        let value = self.value(column);
        let parsed = match value.fault() {
            Some(problem) => Err(problem),
            None => parse(&value.to_string()),
        };
        self.report.keep(parsed.map_err(|problem| self.origin(column).blame(problem)))
    }

    /// Parses a cell that may be blank. Returns `Some(None)` if it is, and `None` after reporting a fault.
    pub fn optional<T>(&self, column: GameColumn, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<Option<T>> {
        if self.value(column).is_blank() { Some(None) } else { self.cell(column, parse).map(Some) }
    }
}

pub fn parse_whole(text: &str, range: RangeInclusive<i64>) -> Result<i64, Problem> {
    whole_number(text).filter(|number| range.contains(number)).ok_or_else(|| {
        let found = if text.is_empty() {
            message!("empty-cell", "this cell is empty")
        } else {
            message!("value-does-not-fit", "`{text}` does not fit here", text)
        };
        Problem::new(found, format!("write a whole number from {} to {}", range.start(), range.end()))
    })
}

/// Parses a number, or the name of a color or shape into its index.
pub fn parse_aspect_value(game: &GameDefinition, aspect: Aspect, text: &str) -> Result<usize, Problem> {
    if aspect == Aspect::Number {
        return parse_whole(text, bounds::NUMBERS).map(|number| number as usize);
    }
    let names: Vec<String> = game.values(aspect).into_iter().map(|value| game.name(aspect, value)).collect();
    names.iter().position(|name| folded(name) == folded(text)).ok_or_else(|| {
        let message = if text.is_empty() {
            message!("empty-cell", "this cell is empty")
        } else {
            message!("unknown-name", "unknown {kind} `{name}`", kind = aspect.name(), name = text)
        };
        Problem::new(message, suggest(text, &names.iter().map(String::as_str).collect::<Vec<_>>()))
    })
}
