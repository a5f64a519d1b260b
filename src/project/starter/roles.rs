//! Guesses what each column of a table is for.

use super::art_finder::ArtFinder;
use super::colors::{PALETTE, color_named};
use super::column::{ColumnProfile, fits_badge, is_count, length};
use super::headers::{self, *};
use super::icons::resource_icon;
use crate::deck::field::Field;
use crate::draw::art::icons::Pictogram;
use crate::draw::color::Rgb;

// These are in characters.
const LONGEST_NAME: usize = 45;
const SHORTEST_BODY: usize = 20;
const LONGEST_COST: usize = 30;
/// Of a label with its value, in half of a card's width.
const LONGEST_SHORT_LINE: usize = 22;
/// The labels of all statistics stand in one row.
const ROOM_FOR_LABELS: usize = 44;
const NARROWEST_LABEL: usize = 6;

/// A column that is called like a type may have more values than there are colors.
const MOST_NAMED_KINDS: usize = 40;
const MOST_RESOURCES: usize = 5;
const MOST_LINES: usize = 4;
const MOST_SHORT_LINES: usize = 6;
/// A name with so many words is a sentence.
const WORDS_IN_SENTENCE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Copies,
    Name,
    Picture,
    /// It names each card's icon.
    Icon,
    /// It names each row's front layout.
    Front,
    /// It names each row's back layout.
    Back,
    BackText,
    BackPicture,
    /// It gives the card its color, and is printed.
    Kind,
    /// It gives the card its color by naming one.
    Color,
    /// These four lie at the left edge, where a fanned hand shows them.
    Cost,
    LongCost,
    Points,
    Resource,
    /// A number at the foot.
    Stat,
    Body,
    Flavor,
    Line,
    /// Two of these stand side by side.
    ShortLine,
    Bookkeeping,
    Notes,
    /// The card has no room for it.
    LeftOff,
    Empty,
    Hidden,
    /// It has two columns' name, or formulas without their values.
    Unusable,
}

/// Each column, with its role once it has one.
pub struct Roles(pub Vec<(ColumnProfile, Option<Role>)>);

impl Roles {
    pub fn guess(columns: Vec<ColumnProfile>, finder: &ArtFinder) -> Roles {
        let fields: Vec<String> = columns.iter().map(|column| column.field.clone()).collect();
        let mut roles = Roles(columns.into_iter().map(|column| (column, None)).collect());
        roles.all(Role::Unusable, |column| fields.iter().filter(|field| **field == column.field).count() > 1);
        roles.all(Role::Empty, |column| column.filled().next().is_none());
        roles.all(Role::Unusable, |column| column.filled().all(|cell| cell.fault().is_some()));
        let has_times = |cell: &Field| is_count(cell) && cell.as_whole().is_none();
        let _ = roles.by_name(Role::Copies, COPIES, |column| column.nearly_all(is_count))
            || roles.first(Role::Copies, |column| {
                column.nearly_all(is_count)
                    && column.mostly(has_times)
                    && !column.has_word_of("multiplier bonus factor")
            });
        roles.all(Role::Hidden, |column| column.is_hidden);
        roles.guess_sides(finder);
        roles.set_aside();
        roles.guess_series();
        roles.guess_words();
        roles.guess_numbers();
        roles.guess_lines();
        roles
    }

    fn guess_sides(&mut self, finder: &ArtFinder) {
        let names_pictures = |column: &ColumnProfile| column.names_pictures(finder);
        let names_layouts = |column: &ColumnProfile| column.names_layouts(PALETTE.len());
        self.by_name(Role::Name, NAME, |_| true);
        let _ = [BACK, ANSWER].iter().any(|list| self.by_name(Role::BackPicture, list, names_pictures))
            || self.by_name(Role::Back, BACK, names_layouts)
            || [ANSWER, BACK].iter().any(|list| self.by_name(Role::BackText, list, |column| !column.holds_paths()));
        self.by_name(Role::Front, FRONT_LAYOUT, names_layouts);
        if self.get(Role::Name).is_none() {
            let _ = self.by_name(Role::Name, FRONT_TEXT, |column| !names_pictures(column))
                || self.first(Role::Name, |column| column.is_named(LANGUAGE));
        }
        if self.get(Role::BackText).is_none() {
            self.first(Role::BackText, |column| column.is_named(LANGUAGE));
        }
        let may_be_art = |column: &ColumnProfile| column.is_named(PICTURE) || !column.is_named(KIND);
        self.first(Role::Picture, |column| column.is_text() && may_be_art(column) && names_pictures(column));
        let is_emoji = |cell: &Field| emojis::get(&cell.to_string()).is_some();
        let is_pictogram = |cell: &Field| Pictogram::named(&cell.to_string()).is_some();
        let _ = self.by_name(Role::Icon, ICON, |column| column.is_text() && !column.holds_paths())
            || self.by_name(Role::Icon, PICTURE, |column| column.mostly(is_pictogram))
            || self.first(Role::Icon, |column| column.mostly(is_emoji) && !headers::is_usual(&column.header));
    }

    /// Keeps off the card what is only for its designer.
    fn set_aside(&mut self) {
        self.all(Role::Notes, |column| column.has_word_of(NOTES));
        self.all(Role::Bookkeeping, |column| {
            let is_row_number = column.header == "#" || column.is_named(MAYBE_COPIES) && column.is_running_number();
            // `Art` is a type in German, and elsewhere a note for the artist.
            let describes_art = column.has_word_of(PICTURE) && !(column.is_named(KIND) && column.repeats_values());
            let is_only_text = column.is_named(BODY) && !column.holds_paths();
            let is_edition = column.is_named(EDITION) && column.is_same_everywhere();
            let is_by_cells = column.holds_paths() || column.holds_calculations();
            !is_only_text
                && (column.has_word_of(BOOKKEEPING) || is_by_cells || is_row_number || describes_art || is_edition)
        });
    }

    /// Numbered columns of text are one list, such as a question's choices, and all of it is printed alike.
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
            column.label = mark.filter(|_| is_choice).map(String::from).unwrap_or_default();
            *role = Some(Role::Line);
        }
    }

    fn guess_words(&mut self) {
        self.first(Role::Flavor, |column| column.has_word_of(FLAVOR) && column.is_text());
        let is_hex = |cell: &Field| cell.to_string().starts_with('#') && Rgb::parse(&cell.to_string()).is_some();
        let is_color = |cell: &Field| color_named(&cell.to_string()).is_some();
        self.first(Role::Color, |column| {
            column.nearly_all(is_hex) || column.is_named(COLOR) && column.nearly_all(is_color)
        });
        let has_kind = self.by_name(Role::Kind, KIND, |column| column.has_few_values(MOST_NAMED_KINDS));
        let has_body = self.by_name(Role::Body, BODY, ColumnProfile::is_text);
        // A question with its choices has no name, and its first choice must not become one.
        let may_be_name = |column: &ColumnProfile, body: Option<usize>| {
            let is_varied = 2 * column.values().len() > column.filled().count();
            let is_short = column.nearly_all(|cell| length(cell) <= LONGEST_NAME);
            column.is_text() && is_short && is_varied && body.is_none_or(|body| column.position < body)
        };
        if self.get(Role::Name).is_none() {
            let body = self.get(Role::Body).map(|body| body.position);
            self.first(Role::Name, |column| may_be_name(column, body) && !column.has_word_of(COST));
        }
        if !has_kind && self.get(Role::Color).is_none() {
            self.first(Role::Kind, |column| {
                let kinds = column.values().len();
                let is_number = column.is_small_number() || column.has_word_of(COST);
                column.has_few_values(PALETTE.len()) && kinds > 1 && 2 * kinds <= column.filled().count() && !is_number
            });
        }
        if !has_body {
            self.guess_body();
        }
    }

    /// The body is the longest text. Where the only text is the name, and that is a sentence, it is the body.
    fn guess_body(&mut self) {
        let is_long = |column: &ColumnProfile| column.is_text() && column.longest() >= SHORTEST_BODY;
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
        let _ = self.by_name(Role::Cost, COST, is_short)
            || self.first(Role::Cost, |column| column.has_word_of(COST) && is_short(column) && !is_resource(column))
            || self.first(Role::LongCost, |column| {
                column.has_word_of(COST) && column.longest() <= LONGEST_COST && !is_resource(column)
            })
            || self.first(Role::Cost, |column| ["$", "€", "£"].contains(&column.header.as_str()) && is_short(column))
            || self.first(Role::Cost, |column| column.label.is_empty() && column.is_small_number());
        self.by_name(Role::Points, POINTS, ColumnProfile::is_small_number);
        for _ in 0..MOST_RESOURCES {
            self.first(Role::Resource, is_resource);
        }
        let mut room = ROOM_FOR_LABELS;
        for (column, role) in self.0.iter_mut().filter(|(column, role)| role.is_none() && column.is_small_number()) {
            if let Some(rest) = room.checked_sub(column.label.chars().count().max(NARROWEST_LABEL) + 1) {
                (room, *role) = (rest, Some(Role::Stat));
            }
        }
    }

    fn guess_lines(&mut self) {
        if self.0.iter().filter(|(_, role)| role.is_none()).count() > MOST_LINES {
            let is_short =
                |column: &ColumnProfile| column.label.chars().count() + column.longest() <= LONGEST_SHORT_LINE;
            for _ in 0..MOST_SHORT_LINES {
                self.first(Role::ShortLine, is_short);
            }
            for _ in 0..MOST_LINES {
                self.first(Role::Line, |column| !is_short(column));
            }
            self.all(Role::LeftOff, |_| true);
        }
        self.all(Role::Line, |_| true);
    }

    fn all(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) {
        for (_, free) in self.0.iter_mut().filter(|(column, role)| role.is_none() && test(column)) {
            *free = Some(role);
        }
    }

    /// Gives the role to the first free column that passes the test, and says whether one did.
    fn first(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) -> bool {
        let free = self.0.iter_mut().find(|(column, role)| role.is_none() && test(column));
        free.map(|(_, free)| *free = Some(role)).is_some()
    }

    /// As `first`, among the columns with one of these headers, the likeliest first.
    fn by_name(&mut self, role: Role, list: &str, test: impl Fn(&ColumnProfile) -> bool) -> bool {
        let keys: Vec<String> = self.columns().map(|column| headers::key(&column.header)).collect();
        let mut present = list.split_whitespace().filter(|known| keys.iter().any(|key| key == known));
        present.any(|known| self.first(role, |column| column.is_named(known) && test(column)))
    }

    pub fn columns(&self) -> impl Iterator<Item = &ColumnProfile> {
        self.0.iter().map(|(column, _)| column)
    }

    /// The columns with any of these roles, in the table's order.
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

    /// The column that gives each card its color.
    pub fn coloring(&self) -> Option<&ColumnProfile> {
        self.get(Role::Color).or(self.get(Role::Kind))
    }
}
