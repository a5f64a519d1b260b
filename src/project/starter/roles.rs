//! Guesses what each column of a table is for.

use indexmap::IndexSet;

use std::collections::BTreeSet;

use super::art_finder::ArtFinder;
use crate::base::input::folded;
use crate::base::limits;
use crate::deck::field::Field;
use crate::deck::ids::NAME_FIELDS;
use crate::deck::table::COPIES_FIELDS;
use crate::draw::color::Rgb;
use crate::layout::layout_key;

const KIND_FIELDS: [&str; 12] = [
    "type",
    "card_type",
    "kind",
    "class",
    "category",
    "suit",
    "faction",
    "color",
    "colour",
    "element",
    "deck",
    "sheet",
];
const BODY_FIELDS: [&str; 9] =
    ["rules", "rules_text", "text", "card_text", "effect", "ability", "description", "question", "prompt"];
const COST_FIELDS: [&str; 5] = ["cost", "mana", "mana_cost", "price", "energy"];
const FRONT_FIELDS: [&str; 6] = ["front", "front_template", "front_layout", "template_front", "template", "layout"];
const BACK_FIELDS: [&str; 8] =
    ["back", "back_template", "back_layout", "template_back", "card_back", "back_text", "back_image", "answer"];
const NOTE_FIELDS: [&str; 6] = ["notes", "note", "comments", "comment", "todo", "designer_notes"];
const QUANTITY_FIELDS: [&str; 12] =
    ["num", "number", "amount", "amt", "n", "no", "nr", "x", "#", "cards", "in_deck", "frequency"];

/// In characters: the longest name, type and badge, and the shortest text that counts as a body.
const LONGEST_NAME: usize = 45;
const LONGEST_KIND: usize = 28;
const LONGEST_BADGE: usize = 4;
const LONGEST_BADGE_LABEL: usize = 16;
const SHORTEST_BODY: usize = 20;
pub const MOST_KINDS: usize = 12;
const MOST_BADGES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Id,
    Copies,
    Name,
    Picture,
    /// It names each row's front layout.
    Front,
    /// It names each row's back layout.
    Back,
    BackText,
    BackPicture,
    /// It gives the card its color, and is printed.
    Kind,
    /// It gives the card its color by naming one in hex.
    Color,
    /// The badge beside the title.
    Cost,
    Badge,
    Body,
    Flavor,
    Line,
    Notes,
    Empty,
    Hidden,
    /// It has two columns' name, or formulas without their values.
    Unusable,
}

/// A column, with all its cells that are not blank.
pub struct ColumnProfile {
    pub header: String,
    pub field: String,
    pub cells: Vec<Field>,
    pub is_hidden: bool,
    pub role: Option<Role>,
    /// The folders outside the project that its pictures' paths start with.
    pub folders_elsewhere: Vec<String>,
}

impl ColumnProfile {
    pub fn values(&self) -> IndexSet<String> {
        let mut seen = IndexSet::new();
        self.cells.iter().map(Field::to_string).filter(|value| seen.insert(folded(value))).collect()
    }

    pub fn longest(&self) -> usize {
        self.cells.iter().map(|cell| cell.to_string().chars().count()).max().unwrap_or(0)
    }

    fn total_length(&self) -> usize {
        self.cells.iter().map(|cell| cell.to_string().chars().count()).sum()
    }

    /// Whether at least half of its cells pass the test.
    fn mostly(&self, test: impl Fn(&Field) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| test(cell)).count() >= self.cells.len()
    }

    pub fn names_pictures(&self, finder: &ArtFinder) -> bool {
        self.mostly(|cell| finder.find(&cell.to_string()).is_some())
    }

    fn is_text(&self) -> bool {
        self.mostly(|cell| matches!(cell, Field::Text(_)))
    }

    fn is_among(&self, fields: &[&str]) -> bool {
        fields.contains(&self.field.as_str())
    }

    fn has_few_values(&self) -> bool {
        self.is_text() && self.longest() <= LONGEST_KIND && self.values().len() <= MOST_KINDS
    }

    fn repeats_values(&self) -> bool {
        self.has_few_values() && self.values().len() < self.cells.len()
    }

    fn is_small_number(&self) -> bool {
        self.longest() <= LONGEST_BADGE
            && self.header.chars().count() <= LONGEST_BADGE_LABEL
            && self.mostly(|cell| cell.as_number().is_some())
    }

    /// Each value must give a file's name of its own.
    fn names_layouts(&self) -> bool {
        let keys: BTreeSet<String> = self.values().iter().map(|value| layout_key(&format!("side-{value}"))).collect();
        self.repeats_values() && keys.len() == self.values().len() && !keys.contains("side")
    }

    pub fn holds_counts(&self) -> bool {
        self.cells
            .iter()
            .all(|cell| cell.as_whole().is_some_and(|count| (0..=limits::CARDS_PER_RUN as i64).contains(&count)))
    }

    pub fn may_be_quantity(&self) -> bool {
        let sounds_like = self.is_among(&QUANTITY_FIELDS)
            || self.field.split('_').any(|word| COPIES_FIELDS.contains(&word) || word == "num");
        sounds_like
            && self.role != Some(Role::Copies)
            && !self.cells.is_empty()
            && self.mostly(|cell| cell.as_whole().is_some())
    }
}

pub struct Roles(pub Vec<ColumnProfile>);

impl Roles {
    pub fn guess(columns: Vec<ColumnProfile>, finder: &ArtFinder) -> Roles {
        let mut roles = Roles(columns);
        let names_pictures = |column: &ColumnProfile| column.names_pictures(finder);
        roles.all(Role::Empty, |column| column.cells.is_empty());
        roles.all(Role::Unusable, |column| column.cells.iter().all(|cell| cell.fault().is_some()));
        roles.by_name(Role::Id, &["id"], |column| !column.is_hidden);
        roles.by_name(Role::Copies, &COPIES_FIELDS, ColumnProfile::holds_counts);
        roles.all(Role::Hidden, |column| column.is_hidden);
        roles.by_name(Role::Name, &NAME_FIELDS, |_| true);
        let _ = roles.by_name(Role::BackPicture, &BACK_FIELDS, names_pictures)
            || roles.by_name(Role::Back, &BACK_FIELDS[..5], ColumnProfile::names_layouts)
            || roles.by_name(Role::BackText, &BACK_FIELDS, ColumnProfile::is_text);
        roles.by_name(Role::Front, &FRONT_FIELDS, ColumnProfile::names_layouts);
        roles.first(Role::Picture, |column| {
            column.is_text() && !column.is_among(&KIND_FIELDS) && names_pictures(column)
        });
        roles.all(Role::Notes, |column| column.is_among(&NOTE_FIELDS));
        roles.first(Role::Flavor, |column| column.field.starts_with("flavo") && column.is_text());
        let is_hex = |cell: &Field| cell.to_string().starts_with('#') && Rgb::parse(&cell.to_string()).is_some();
        roles.first(Role::Color, |column| column.cells.iter().all(is_hex));
        let has_kind = roles.by_name(Role::Kind, &KIND_FIELDS, ColumnProfile::has_few_values);
        let has_body = roles.by_name(Role::Body, &BODY_FIELDS, ColumnProfile::is_text);
        if roles.get(Role::Name).is_none() {
            roles.first(Role::Name, |column| {
                column.is_text() && column.longest() <= LONGEST_NAME && 2 * column.values().len() > column.cells.len()
            });
        }
        if !has_kind && roles.get(Role::Color).is_none() {
            roles.first(Role::Kind, |column| {
                column.repeats_values() && column.values().len() > 1 && 2 * column.values().len() <= column.cells.len()
            });
        }
        let texts = roles
            .0
            .iter_mut()
            .filter(|column| column.role.is_none() && column.is_text() && column.longest() >= SHORTEST_BODY);
        if let Some(longest) = texts.filter(|_| !has_body).max_by_key(|column| column.total_length()) {
            longest.role = Some(Role::Body);
        }
        roles.by_name(Role::Cost, &COST_FIELDS, ColumnProfile::is_small_number);
        for _ in 0..MOST_BADGES {
            roles.first(Role::Badge, ColumnProfile::is_small_number);
        }
        roles.all(Role::Line, |_| true);
        roles
    }

    fn all(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) {
        while self.first(role, &test) {}
    }

    /// Gives the role to the first free column that passes the test, and says whether one did.
    fn first(&mut self, role: Role, test: impl Fn(&ColumnProfile) -> bool) -> bool {
        self.0
            .iter_mut()
            .find(|column| column.role.is_none() && test(column))
            .map(|column| column.role = Some(role))
            .is_some()
    }

    fn by_name(&mut self, role: Role, fields: &[&str], test: impl Fn(&ColumnProfile) -> bool) -> bool {
        fields.iter().any(|field| self.first(role, |column| column.field == *field && test(column)))
    }

    pub fn with(&self, role: Role) -> Vec<&ColumnProfile> {
        self.0.iter().filter(|column| column.role == Some(role)).collect()
    }

    pub fn get(&self, role: Role) -> Option<&ColumnProfile> {
        self.with(role).first().copied()
    }
}
