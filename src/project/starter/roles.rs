//! Guesses what each column of a table is for.

use super::art_finder::ArtFinder;
use super::colors::{PALETTE, color_named};
use super::column::{ColumnProfile, fits_badge, is_count, length};
use super::headers::{self, *};
use super::icons::resource_icon;
use crate::deck::field::Field;
use crate::draw::art::icons::Pictogram;
use crate::draw::color::Rgb;

// These lengths are in characters.
const MAX_NAME_LENGTH: usize = 45;
const MIN_BODY_LENGTH: usize = 20;
const MAX_COST_LENGTH: usize = 30;
/// The longest label with its value that fits in half of a card's width.
const MAX_SHORT_LINE_LENGTH: usize = 22;
/// The labels of all statistics stand in one row.
const ROOM_FOR_LABELS: usize = 44;
const MIN_LABEL_WIDTH: usize = 6;

/// A column that is called like a type may have more values than there are colors.
const MAX_NAMED_KINDS: usize = 40;
const MAX_RESOURCES: usize = 5;
const MAX_LINES: usize = 4;
const MAX_SHORT_LINES: usize = 6;
/// A name with at least this many words is a sentence.
const WORDS_IN_SENTENCE: usize = 5;

/// What a column is used for on the card.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Copies,
    Name,
    Picture,
    /// The column names each card's icon.
    Icon,
    /// The column names each row's front layout.
    Front,
    /// The column names each row's back layout.
    Back,
    BackText,
    BackPicture,
    /// The card's type, which is printed and gives the card its color.
    Kind,
    /// The column names the card's color.
    Color,
    /// This and the next three roles are badges at the left edge, where a fanned hand shows them.
    Cost,
    LongCost,
    Points,
    Resource,
    /// A number at the foot of the card.
    Stat,
    Body,
    Flavor,
    /// A line of text after its column's label.
    Line,
    /// A labeled line that takes half of the width, so that two stand side by side.
    ShortLine,
    Bookkeeping,
    Notes,
    /// The card has no room for the column.
    LeftOff,
    Empty,
    Hidden,
    /// The column shares its name with another, or holds formulas without their values.
    Unusable,
}

/// Each column, with its role once it has one.
pub struct Roles(pub Vec<(ColumnProfile, Option<Role>)>);

impl Roles {
    /// Gives every column a role. A column keeps the first role that it gets, so the order of the steps matters.
    pub fn guess(columns: Vec<ColumnProfile>, finder: &ArtFinder) -> Roles {
        let fields: Vec<String> = columns.iter().map(|column| column.field.clone()).collect();
        let mut roles = Roles(columns.into_iter().map(|column| (column, None)).collect());
        roles.assign_all(Role::Unusable, |column| fields.iter().filter(|field| **field == column.field).count() > 1);
        roles.assign_all(Role::Empty, |column| column.filled().next().is_none());
        roles.assign_all(Role::Unusable, |column| column.filled().all(|cell| cell.fault().is_some()));
        roles.guess_copies();
        roles.assign_all(Role::Hidden, |column| column.is_hidden);
        roles.assign_by_header(Role::Name, NAME, |_| true);
        roles.guess_sides(finder);
        roles.guess_picture(finder);
        roles.guess_icon();
        roles.guess_unprinted();
        roles.guess_series();
        roles.guess_words();
        roles.guess_numbers();
        roles.guess_lines();
        roles
    }

    fn guess_copies(&mut self) {
        if self.assign_by_header(Role::Copies, COPIES, |column| column.nearly_all(is_count)) {
            return;
        }
        // Without a known header, the copies are recognized by cells such as `2x`.
        let has_times_sign = |cell: &Field| is_count(cell) && cell.as_whole().is_none();
        self.assign_first(Role::Copies, |column| {
            column.nearly_all(is_count)
                && column.mostly(has_times_sign)
                && !column.has_word_of("multiplier bonus factor")
        });
    }

    /// Guesses the columns that choose a side's layout, and those that hold the two sides of a flash card.
    fn guess_sides(&mut self, finder: &ArtFinder) {
        self.guess_back(finder);
        self.assign_by_header(Role::Front, FRONT_LAYOUT, |column| column.names_layouts(PALETTE.len()));
        if self.get(Role::Name).is_none() {
            self.assign_by_header(Role::Name, FRONT_TEXT, |column| !column.names_pictures(finder));
        }
        // Of two columns that are named for languages, the first is the front and the second is the back.
        for role in [Role::Name, Role::BackText] {
            if self.get(role).is_none() {
                self.assign_first(role, |column| column.is_named(LANGUAGE));
            }
        }
    }

    /// Guesses at most one column for the back: a picture, or else a layout, or else a text.
    fn guess_back(&mut self, finder: &ArtFinder) {
        for list in [BACK, ANSWER] {
            if self.assign_by_header(Role::BackPicture, list, |column| column.names_pictures(finder)) {
                return;
            }
        }
        if self.assign_by_header(Role::Back, BACK, |column| column.names_layouts(PALETTE.len())) {
            return;
        }
        for list in [ANSWER, BACK] {
            if self.assign_by_header(Role::BackText, list, |column| !column.holds_paths()) {
                return;
            }
        }
    }

    fn guess_picture(&mut self, finder: &ArtFinder) {
        let may_be_art = |column: &ColumnProfile| column.is_named(PICTURE) || !column.is_named(KIND);
        self.assign_first(Role::Picture, |column| {
            column.is_text() && may_be_art(column) && column.names_pictures(finder)
        });
    }

    fn guess_icon(&mut self) {
        let is_emoji = |cell: &Field| emojis::get(&cell.to_string()).is_some();
        let is_pictogram = |cell: &Field| Pictogram::named(&cell.to_string()).is_some();
        let is_found = self.assign_by_header(Role::Icon, ICON, |column| column.is_text() && !column.holds_paths())
            || self.assign_by_header(Role::Icon, PICTURE, |column| column.mostly(is_pictogram));
        if !is_found {
            self.assign_first(Role::Icon, |column| column.mostly(is_emoji) && !headers::is_usual(&column.header));
        }
    }

    /// Keeps the columns that are only for the designer off the card.
    fn guess_unprinted(&mut self) {
        self.assign_all(Role::Notes, |column| column.has_word_of(NOTES));
        self.assign_all(Role::Bookkeeping, |column| {
            let is_row_number = column.header == "#" || column.is_named(MAYBE_COPIES) && column.is_running_number();
            // `Art` is a type in German, and elsewhere a note for the artist.
            let describes_art = column.has_word_of(PICTURE) && !(column.is_named(KIND) && column.repeats_values());
            let is_body_text = column.is_named(BODY) && !column.holds_paths();
            let is_edition = column.is_named(EDITION) && column.is_same_everywhere();
            let has_technical_cells = column.holds_paths() || column.holds_calculations();
            !is_body_text
                && (column.has_word_of(BOOKKEEPING)
                    || has_technical_cells
                    || is_row_number
                    || describes_art
                    || is_edition)
        });
    }

    /// Prints numbered columns as one list of lines, such as a question's choices.
    fn guess_series(&mut self) {
        let stem_of = |(column, role): &(ColumnProfile, Option<Role>)| {
            headers::numbering(&column.header)
                .filter(|_| role.is_none() && !column.label.is_empty())
                .map(|(stem, _)| stem)
        };
        let stems: Vec<Option<String>> = self.0.iter().map(stem_of).collect();
        let is_series = |stem: &String| {
            let members = || self.0.iter().zip(&stems).filter(|(_, other)| other.as_ref() == Some(stem));
            let is_words = members().any(|((column, _), _)| !column.is_small_number());
            members().count() > 1 && (is_words || headers::is_among(stem, CHOICE))
        };
        let Some(series) = stems.iter().flatten().find(|stem| is_series(stem)).cloned() else { return };
        for ((column, role), _) in self.0.iter_mut().zip(&stems).filter(|(_, stem)| stem.as_ref() == Some(&series)) {
            let mark = headers::numbering(&column.header).map(|(_, mark)| mark.to_ascii_uppercase());
            let is_choice = series.is_empty() || headers::is_among(&series, CHOICE);
            column.label = match mark {
                Some(mark) if is_choice => mark.into(),
                _ => String::new(),
            };
            *role = Some(Role::Line);
        }
    }

    fn guess_words(&mut self) {
        self.assign_first(Role::Flavor, |column| column.has_word_of(FLAVOR) && column.is_text());
        let is_hex = |cell: &Field| cell.to_string().starts_with('#') && Rgb::parse(&cell.to_string()).is_some();
        let is_color = |cell: &Field| color_named(&cell.to_string()).is_some();
        self.assign_first(Role::Color, |column| {
            column.nearly_all(is_hex) || column.is_named(COLOR) && column.nearly_all(is_color)
        });
        let has_kind = self.assign_by_header(Role::Kind, KIND, |column| column.has_few_values(MAX_NAMED_KINDS));
        let has_body = self.assign_by_header(Role::Body, BODY, ColumnProfile::is_text);
        // A question with its choices has no name, and its first choice must not become one.
        let may_be_name = |column: &ColumnProfile, body: Option<usize>| {
            let is_varied = 2 * column.values().len() > column.filled().count();
            let is_short = column.nearly_all(|cell| length(cell) <= MAX_NAME_LENGTH);
            column.is_text() && is_short && is_varied && body.is_none_or(|body| column.position < body)
        };
        if self.get(Role::Name).is_none() {
            let body = self.get(Role::Body).map(|body| body.position);
            self.assign_first(Role::Name, |column| may_be_name(column, body) && !column.has_word_of(COST));
        }
        if !has_kind && self.get(Role::Color).is_none() {
            self.assign_first(Role::Kind, |column| {
                let kinds = column.values().len();
                let is_number = column.is_small_number() || column.has_word_of(COST);
                column.has_few_values(PALETTE.len()) && kinds > 1 && 2 * kinds <= column.filled().count() && !is_number
            });
        }
        if !has_body {
            self.guess_body();
        }
    }

    /// Takes the longest text as the body. If the only text is the name, and that is a sentence, it becomes the body.
    fn guess_body(&mut self) {
        let is_long = |column: &ColumnProfile| column.is_text() && column.longest() >= MIN_BODY_LENGTH;
        let texts =
            self.0.iter_mut().filter(|(column, role)| role.is_none() && is_long(column) && !column.has_word_of(COST));
        if let Some((_, role)) = texts.rev().max_by_key(|(column, _)| column.total_length()) {
            *role = Some(Role::Body);
            return;
        }
        let is_sentence = |cell: &Field| {
            let text = cell.to_string();
            text.split(' ').count() >= WORDS_IN_SENTENCE || text.ends_with(['.', '?', '!'])
        };
        let name = self.0.iter_mut().find(|(column, role)| *role == Some(Role::Name) && column.mostly(is_sentence));
        if let Some((_, role)) = name {
            *role = Some(Role::Body);
        }
    }

    fn guess_numbers(&mut self) {
        let is_resource = |column: &ColumnProfile| column.is_small_number() && resource_icon(&column.header).is_some();
        let is_short = |column: &ColumnProfile| column.nearly_all(fits_badge);
        // The first rule that finds a cost wins.
        let has_cost = self.assign_by_header(Role::Cost, COST, is_short)
            || self.assign_first(Role::Cost, |column| {
                column.has_word_of(COST) && is_short(column) && !is_resource(column)
            })
            || self.assign_first(Role::LongCost, |column| {
                column.has_word_of(COST) && column.longest() <= MAX_COST_LENGTH && !is_resource(column)
            })
            || self.assign_first(Role::Cost, |column| {
                ["$", "€", "£"].contains(&column.header.as_str()) && is_short(column)
            });
        if !has_cost {
            self.assign_first(Role::Cost, |column| column.label.is_empty() && column.is_small_number());
        }
        self.assign_by_header(Role::Points, POINTS, ColumnProfile::is_small_number);
        for _ in 0..MAX_RESOURCES {
            self.assign_first(Role::Resource, is_resource);
        }
        let mut room = ROOM_FOR_LABELS;
        for (column, role) in self.0.iter_mut().filter(|(column, role)| role.is_none() && column.is_small_number()) {
            if let Some(rest) = room.checked_sub(column.label.chars().count().max(MIN_LABEL_WIDTH) + 1) {
                room = rest;
                *role = Some(Role::Stat);
            }
        }
    }

    /// Prints the remaining columns as labeled lines, as far as there is room.
    fn guess_lines(&mut self) {
        if self.0.iter().filter(|(_, role)| role.is_none()).count() > MAX_LINES {
            let is_short =
                |column: &ColumnProfile| column.label.chars().count() + column.longest() <= MAX_SHORT_LINE_LENGTH;
            for _ in 0..MAX_SHORT_LINES {
                self.assign_first(Role::ShortLine, is_short);
            }
            for _ in 0..MAX_LINES {
                self.assign_first(Role::Line, |column| !is_short(column));
            }
            self.assign_all(Role::LeftOff, |_| true);
        }
        self.assign_all(Role::Line, |_| true);
    }

    /// Gives the role to every column that has none yet and passes the test.
    fn assign_all(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) {
        for (_, free) in self.0.iter_mut().filter(|(column, role)| role.is_none() && test(column)) {
            *free = Some(role);
        }
    }

    /// Gives the role to the first column that has none yet and passes the test. Returns whether there was one.
    fn assign_first(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) -> bool {
        let Some((_, free)) = self.0.iter_mut().find(|(column, role)| role.is_none() && test(column)) else {
            return false;
        };
        *free = Some(role);
        true
    }

    /// Works like `assign_first`, but tries only the columns whose headers are in `list`, in that list's order.
    fn assign_by_header(&mut self, role: Role, list: &str, test: impl Fn(&ColumnProfile) -> bool) -> bool {
        let keys: Vec<String> = self.columns().map(|column| headers::key(&column.header)).collect();
        let mut present = list.split_whitespace().filter(|known| keys.iter().any(|key| key == known));
        present.any(|known| self.assign_first(role, |column| column.is_named(known) && test(column)))
    }

    pub fn columns(&self) -> impl Iterator<Item = &ColumnProfile> {
        self.0.iter().map(|(column, _)| column)
    }

    /// Returns the columns with any of these roles, in the table's order.
    pub fn with(&self, roles: &[Role]) -> Vec<&ColumnProfile> {
        self.0
            .iter()
            .filter(|(_, role)| role.is_some_and(|role| roles.contains(&role)))
            .map(|(column, _)| column)
            .collect()
    }

    pub fn get(&self, role: Role) -> Option<&ColumnProfile> {
        self.with(&[role]).first().copied()
    }

    /// Returns the column that gives each card its color.
    pub fn coloring(&self) -> Option<&ColumnProfile> {
        self.get(Role::Color).or(self.get(Role::Kind))
    }
}
