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
use crate::draw::art::{has_picture_extension, has_unread_extension};
use crate::layout::layout_key;

/// In characters: the longest type, and the longest value that a badge holds.
const LONGEST_KIND: usize = 28;
const LONGEST_BADGE: usize = 4;
/// One cell may be odd, and one in so many more, without turning its column off.
const CELLS_PER_ODD_ONE: usize = 10;
const MOST_TYPED_DECIMALS: usize = 5;
/// Fewer cells than this show no pattern.
const FEWEST_FOR_PATTERN: usize = 4;

pub struct ColumnProfile {
    /// Counted from 0.
    pub position: usize,
    pub header: String,
    /// Its header as a card prints it. A table without a header has none.
    pub label: String,
    pub field: String,
    /// One for each card.
    pub cells: Vec<Field>,
    pub is_hidden: bool,
}

pub fn length(cell: &Field) -> usize {
    cell.to_string().chars().count()
}

pub fn is_count(cell: &Field) -> bool {
    quantity_in(cell).is_some_and(|count| count <= limits::CARDS_PER_RUN)
}

pub fn fits_badge(cell: &Field) -> bool {
    length(cell) <= LONGEST_BADGE
}

impl ColumnProfile {
    pub fn filled(&self) -> impl Iterator<Item = &Field> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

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

    /// Whether at least half of its filled cells pass the test.
    pub fn mostly(&self, test: impl Fn(&Field) -> bool) -> bool {
        2 * self.filled().filter(|cell| test(cell)).count() >= self.filled().count()
    }

    /// Whether only a few odd cells fail the test.
    pub fn nearly_all(&self, test: impl Fn(&Field) -> bool) -> bool {
        let odd = self.filled().filter(|cell| !test(cell)).count();
        self.mostly(test) && odd <= 1 + self.filled().count() / CELLS_PER_ODD_ONE
    }

    pub fn is_named(&self, list: &str) -> bool {
        headers::is_among(&self.header, list)
    }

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

    pub fn has_few_values(&self, most: usize) -> bool {
        self.is_text() && self.nearly_all(|cell| length(cell) <= LONGEST_KIND) && self.values().len() <= most
    }

    pub fn repeats_values(&self) -> bool {
        self.values().len() < self.filled().count()
    }

    pub fn is_small_number(&self) -> bool {
        let has_digit = |cell: &Field| cell.to_string().contains(|letter: char| letter.is_ascii_digit());
        self.nearly_all(fits_badge) && self.mostly(has_digit)
    }

    /// Whether it counts the rows.
    pub fn is_running_number(&self) -> bool {
        let numbers: Option<Vec<i64>> = self.cells.iter().map(Field::as_whole).collect();
        let counts_up = |numbers: Vec<i64>| numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        self.cells.len() >= FEWEST_FOR_PATTERN && numbers.is_some_and(counts_up)
    }

    pub fn is_same_everywhere(&self) -> bool {
        self.cells.len() >= FEWEST_FOR_PATTERN && self.cells.iter().all(|cell| *cell == self.cells[0])
    }

    /// Nobody types so many decimals for a card.
    pub fn holds_calculations(&self) -> bool {
        let decimals = |cell: &Field| cell.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        self.filled().all(|cell| cell.as_number().is_some())
            && self.filled().any(|cell| decimals(cell) > MOST_TYPED_DECIMALS)
    }

    pub fn holds_paths(&self) -> bool {
        self.mostly(|cell| {
            let text = cell.to_string();
            let is_file = has_picture_extension(&text) || has_unread_extension(&text);
            let is_path = text.contains(['/', '\\']) && stem_and_extension(&text).1.starts_with(char::is_alphabetic);
            is_file || !text.contains(' ') && (is_path || text.contains("://"))
        })
    }

    /// Each value must give a file's name of its own.
    pub fn names_layouts(&self, most: usize) -> bool {
        let keys: BTreeSet<String> = self.values().iter().map(|value| layout_key(&format!("side-{value}"))).collect();
        self.has_few_values(most)
            && self.repeats_values()
            && keys.len() == self.values().len()
            && !keys.contains("side")
    }
}
