//! A column of a table, and what its cells look like.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::art_finder::ArtFinder;
use super::headers;
use crate::base::folder::stem_and_extension;
use crate::base::input::folded;
use crate::base::limits;
use crate::deck::field::Field;
use crate::deck::table::quantity_in;
use crate::draw::art::{has_picture_extension, has_unsupported_extension};
use crate::layout::layout_key;

/// The longest name of a card type, in characters.
const MAX_KIND_LENGTH: usize = 28;
/// The longest value that a badge holds, in characters.
const MAX_BADGE_LENGTH: usize = 4;
/// A column may have one cell that does not fit its role, and one more for every this many cells.
const CELLS_PER_OUTLIER: usize = 10;
const MAX_TYPED_DECIMALS: usize = 5;
/// Fewer cells than this show no pattern.
const MIN_CELLS_FOR_PATTERN: usize = 4;

pub struct ColumnProfile {
    /// The column's index in the sheet.
    pub position: usize,
    pub header: String,
    /// The header as a card prints it. It is empty if the table has no header row.
    pub label: String,
    pub field: String,
    /// There is one cell for each card.
    pub cells: Vec<Field>,
    pub is_hidden: bool,
}

pub fn length(cell: &Field) -> usize {
    cell.to_string().chars().count()
}

/// Returns whether a cell can be a number of copies.
pub fn is_count(cell: &Field) -> bool {
    quantity_in(cell).is_some_and(|count| count <= limits::CARDS_PER_RUN)
}

pub fn fits_badge(cell: &Field) -> bool {
    length(cell) <= MAX_BADGE_LENGTH
}

impl ColumnProfile {
    pub fn filled(&self) -> impl Iterator<Item = &Field> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    /// Returns the distinct values, ignoring letter case, in the order of the rows.
    pub fn values(&self) -> IndexSet<String> {
        let mut seen = IndexSet::new();
        self.filled().map(Field::to_string).filter(|value| seen.insert(folded(value))).collect()
    }

    pub fn longest(&self) -> usize {
        self.filled().map(length).max().unwrap_or(0)
    }

    pub fn total_length(&self) -> usize {
        self.filled().map(length).sum()
    }

    /// Returns whether at least half of the filled cells pass the test.
    pub fn mostly(&self, test: impl Fn(&Field) -> bool) -> bool {
        2 * self.filled().filter(|cell| test(cell)).count() >= self.filled().count()
    }

    /// Returns whether only a few outliers fail the test.
    pub fn nearly_all(&self, test: impl Fn(&Field) -> bool) -> bool {
        let outliers = self.filled().filter(|cell| !test(cell)).count();
        self.mostly(test) && outliers <= 1 + self.filled().count() / CELLS_PER_OUTLIER
    }

    /// Returns whether the whole header is in one of the lists of `headers`.
    pub fn is_named(&self, list: &str) -> bool {
        headers::is_among(&self.header, list)
    }

    /// Returns whether any word of the header is in the list.
    pub fn has_word_of(&self, list: &str) -> bool {
        headers::has_word_of(&self.header, list)
    }

    pub fn names_pictures(&self, finder: &ArtFinder) -> bool {
        self.mostly(|cell| finder.find(&cell.to_string()).is_some())
    }

    pub fn is_text(&self) -> bool {
        self.mostly(|cell| matches!(cell, Field::Text(_)))
    }

    pub fn is_flags(&self) -> bool {
        self.filled().all(|cell| cell.as_flag().is_some())
    }

    /// Returns whether the column holds short texts, with at most `max_values` distinct ones.
    pub fn has_few_values(&self, max_values: usize) -> bool {
        self.is_text() && self.nearly_all(|cell| length(cell) <= MAX_KIND_LENGTH) && self.values().len() <= max_values
    }

    pub fn repeats_values(&self) -> bool {
        self.values().len() < self.filled().count()
    }

    pub fn is_small_number(&self) -> bool {
        let has_digit = |cell: &Field| cell.to_string().contains(|letter: char| letter.is_ascii_digit());
        self.nearly_all(fits_badge) && self.mostly(has_digit)
    }

    /// Returns whether the column numbers the rows.
    pub fn is_running_number(&self) -> bool {
        let numbers: Option<Vec<i64>> = self.cells.iter().map(Field::as_whole).collect();
        let counts_up = |numbers: Vec<i64>| numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        self.cells.len() >= MIN_CELLS_FOR_PATTERN && numbers.is_some_and(counts_up)
    }

    pub fn is_same_everywhere(&self) -> bool {
        self.cells.len() >= MIN_CELLS_FOR_PATTERN && self.cells.iter().all(|cell| *cell == self.cells[0])
    }

    /// Returns whether the column holds numbers with more decimals than anyone would type for a card.
    pub fn holds_calculations(&self) -> bool {
        let decimals = |cell: &Field| cell.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        self.filled().all(|cell| cell.as_number().is_some())
            && self.filled().any(|cell| decimals(cell) > MAX_TYPED_DECIMALS)
    }

    /// Returns whether the column holds file names, paths or URLs.
    pub fn holds_paths(&self) -> bool {
        self.mostly(|cell| {
            let text = cell.to_string();
            let is_file = has_picture_extension(&text) || has_unsupported_extension(&text);
            let is_path = text.contains(['/', '\\']) && stem_and_extension(&text).1.starts_with(char::is_alphabetic);
            is_file || !text.contains(' ') && (is_path || text.contains("://"))
        })
    }

    /// Returns whether each value could name a layout, which takes a distinct file name for each.
    pub fn names_layouts(&self, max_values: usize) -> bool {
        let keys: BTreeSet<String> = self.values().iter().map(|value| layout_key(&format!("side-{value}"))).collect();
        self.has_few_values(max_values)
            && self.repeats_values()
            && keys.len() == self.values().len()
            && !keys.contains("side")
    }
}
