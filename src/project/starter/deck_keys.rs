//! The keys of a new `deck.toml` that follow from its tables' values.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::colors::{ICON_COLORS, PALETTE, color_named, ink, pale, readable};
use super::column::ColumnProfile;
use super::icons::{EMBLEMS, icon_for, resource_word};
use super::new_project::Starter;
use super::roles::Role;
use super::sheets::CardTable;
use super::style::Style;
use crate::base::hints::listed;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::toml_text::{toml_key, toml_string};
use crate::deck::field::Field;
use crate::deck::lookup::ANY_OTHER;
use crate::draw::art::icons::{ICONS_FOLDER, Pictogram, Vocabulary, plain_words};
use crate::draw::color::Rgb;

/// What tables write for a line break, where they cannot hold a real one.
const LINE_BREAKS: [&str; 2] = ["%n", "\\n"];
/// The rest of the lookups' limit is left to types and to the designer.
const MAX_NAMED_ICONS: usize = limits::LOOKUP_ENTRIES / 2;
/// The palette index of the color for a type that has no entry.
const OTHER_COLOR: usize = 6;

/// One lookup's entries by their values in lowercase, each with its value and its keys.
type Entries = IndexMap<String, (String, IndexMap<&'static str, String>)>;

/// Lookups are shared by all components, so tables with the same header add to one.
#[derive(Default)]
struct StarterLookups(IndexMap<String, Entries>);

impl StarterLookups {
    fn entries(&mut self, column: &ColumnProfile) -> &mut Entries {
        self.0.entry(column.field.clone()).or_default()
    }

    /// Sets a key of a value's entry, unless an earlier table has set it.
    fn add(&mut self, column: &ColumnProfile, value: &str, key: &'static str, given: String) {
        let (_, keys) = self.entries(column).entry(folded(value)).or_insert_with(|| (value.into(), IndexMap::new()));
        keys.entry(key).or_insert(given);
    }

    fn add_color(&mut self, column: &ColumnProfile, value: &str, color: Rgb, style: Style) {
        self.add(column, value, "color", if style == Style::Bold { color } else { readable(color) }.to_string());
        match style {
            Style::Pencil => self.add(column, value, "pale", pale(color).to_string()),
            Style::Bold => self.add(column, value, "ink", ink(color).to_string()),
            Style::Classic | Style::Ink => {}
        }
    }
}

/// Gives each value of a column a color. `used` holds the palette indices that other types have taken.
fn add_colors(
    lookups: &mut StarterLookups,
    table: &CardTable,
    column: &ColumnProfile,
    style: Style,
    used: &mut Vec<usize>,
) {
    let names_colors = column.nearly_all(|cell| color_named(&cell.to_string()).is_some());
    let suggested_index = |value: &String| {
        let icon = icon_for(value, table.vocabulary)?;
        ICON_COLORS.iter().find(|(known, _)| *known == icon).map(|(_, index)| *index)
    };
    let values = column.values();
    let suggested: Vec<usize> = values.iter().filter_map(suggested_index).collect();
    for value in values.iter().take(MAX_NAMED_ICONS / 2) {
        if lookups.entries(column).get(&folded(value)).is_some_and(|(_, keys)| keys.contains_key("color")) {
            continue;
        }
        let free = (0..PALETTE.len()).find(|index| !used.contains(index) && !suggested.contains(index));
        let index = suggested_index(value).filter(|index| !used.contains(index)).or(free).unwrap_or(used.len());
        used.push(index);
        let named = if names_colors { color_named(value) } else { None };
        lookups.add_color(column, value, named.unwrap_or(style.color(index)), style);
    }
    lookups.add_color(column, ANY_OTHER, style.color(OTHER_COLOR), style);
}

/// Gives pictograms to a table's types, icon names and card names. `room` is how many more names may get an entry.
fn add_icons(lookups: &mut StarterLookups, table: &CardTable, room: &mut usize) {
    if let Some(kind) = table.roles.get(Role::Kind) {
        for (value, emblem) in kind.values().iter().zip(EMBLEMS.iter().cycle()) {
            lookups.add(kind, value, "icon", icon_for(value, table.vocabulary).unwrap_or(emblem.to_string()));
        }
        lookups.add(kind, ANY_OTHER, "icon", String::new());
    }
    if let Some(column) = table.roles.get(Role::Icon) {
        for value in column.values().iter().filter(|value| Pictogram::named(value).is_none()).take(*room) {
            *room -= 1;
            // The name comes first, for a pack or a picture that is added later.
            let fitting = icon_for(value, table.vocabulary).unwrap_or(EMBLEMS[0].into());
            lookups.add(column, value, "icon", format!("{value}, {fitting}"));
        }
        lookups.add(column, ANY_OTHER, "icon", String::new());
    }
    if let Some(names) = table.roles.get(Role::Name) {
        let art: Vec<&ColumnProfile> = table.picture().into_iter().chain(table.roles.get(Role::Icon)).collect();
        let cards_without_art =
            (0..table.rows.len()).filter(|&card| art.iter().all(|column| column.cells[card].is_blank()));
        for (name, icon) in
            cards_without_art.filter_map(|card| table.icons.get_key_value(&names.cells[card].to_string())).take(*room)
        {
            *room -= 1;
            lookups.add(names, name, "icon", icon.clone());
        }
        lookups.add(names, ANY_OTHER, "icon", String::new());
    }
}

/// Returns the `[lookup]` tables of `deck.toml`, or an empty text if there are none.
pub fn lookups(tables: &[CardTable], style: Style) -> String {
    let mut lookups = StarterLookups::default();
    let mut used_colors = Vec::new();
    let mut room = MAX_NAMED_ICONS;
    for table in tables {
        if let Some(column) = table.roles.coloring() {
            add_colors(&mut lookups, table, column, style, &mut used_colors);
        }
        add_icons(&mut lookups, table, &mut room);
    }
    let mut text = String::new();
    for (field, mut entries) in lookups.0 {
        entries.sort_by_key(|value, _| value == ANY_OTHER);
        text += &format!("\n[lookup.{}]\n", toml_key(&field));
        for (value, keys) in entries.values() {
            let keys: Vec<String> = keys.iter().map(|(key, given)| format!("{key} = {}", toml_string(given))).collect();
            text += &format!("{} = {{ {} }}\n", toml_key(value), keys.join(", "));
        }
    }
    let comment = "\n# The color and the picture for each value of a column. \"*\" is any other value.\n\
        # `smackshapes icons WORD` finds more pictograms, and art/icons/NAME.png takes the place of one.";
    if text.is_empty() { text } else { format!("{comment}{text}") }
}

/// Finds each word that stands alone between brackets, and returns it with and without them.
fn bracketed(text: &str, [open, close]: [char; 2]) -> impl Iterator<Item = (String, &str)> {
    let is_word =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '-');
    let words = text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0)).filter(is_word);
    words.map(move |word| (format!("{open}{word}{close}"), word))
}

/// Adds a text's own marks for line breaks and icons. `unknown` gains the names in brackets that no pictogram fits.
fn add_marks(pairs: &mut BTreeMap<String, String>, unknown: &mut BTreeSet<String>, text: &str, vocabulary: Vocabulary) {
    pairs.extend(LINE_BREAKS.into_iter().filter(|mark| text.contains(mark)).map(|mark| (mark.into(), "\n".into())));
    for (written, word) in bracketed(text, ['[', ']']).chain(bracketed(text, ['{', '}'])) {
        let icon =
            if Pictogram::named(word).is_some() { Some(word) } else { vocabulary.word(&plain_words(word).join("-")) };
        match icon.map(|icon| format!("[{icon}]")) {
            Some(markup) if markup != written => {
                pairs.insert(written, markup);
            }
            None if written.starts_with('[') => {
                unknown.insert(word.into());
            }
            _ => {}
        }
    }
}

/// Adds a replacement for each counted resource, such as `2 wood`. It includes the number, so that a name such as Wood
/// Elf stays as it is.
fn add_counted_resources(pairs: &mut BTreeMap<String, String>, text: &str) {
    for pair in text.split([' ', '\n']).collect::<Vec<_>>().windows(2) {
        let count = pair[0].trim_start_matches(|c: char| !c.is_ascii_digit());
        let word = pair[1].trim_end_matches(|c: char| !c.is_alphabetic());
        if let (Ok(_), [plain]) = (count.parse::<u32>(), &plain_words(word)[..])
            && word.starts_with(char::is_alphabetic)
            && let Some(icon) = resource_word(plain)
        {
            pairs.insert(format!("{count} {word}"), format!("{count}\u{a0}[{icon}]\u{a0}{word}"));
        }
    }
}

/// Returns the `[replace]` table of `deck.toml`: for the tables' own line breaks and symbols, and for the resources
/// that their texts count.
pub fn replacements(project: &mut Starter, tables: &[CardTable]) -> String {
    let mut pairs = BTreeMap::new();
    let mut unknown = BTreeSet::new();
    for table in tables {
        let texts =
            |roles: &[Role]| table.roles.with(roles).into_iter().flat_map(ColumnProfile::filled).map(Field::to_string);
        for text in
            texts(&[Role::Name, Role::Body, Role::Flavor, Role::Line, Role::ShortLine, Role::LongCost, Role::BackText])
        {
            add_marks(&mut pairs, &mut unknown, &text, table.vocabulary);
        }
        for text in texts(&[Role::Body, Role::Line, Role::LongCost]) {
            add_counted_resources(&mut pairs, &text);
        }
    }
    if !unknown.is_empty() {
        let names = listed(unknown);
        project.note(format!("Icons: for {names} to be pictures, save files of these names in {ICONS_FOLDER}."));
    }
    if pairs.is_empty() {
        return String::new();
    }
    project
        .note(format!("Printed with an icon or as a line break: {}.", listed(pairs.keys().take(limits::REPLACEMENTS))));
    let line = |(from, to): (&String, &String)| format!("{} = {}\n", toml_string(from), toml_string(to));
    let lines: String = pairs.iter().take(limits::REPLACEMENTS).map(line).collect();
    format!("\n# In printed text. \"[fire]\" is the icon of that name.\n[replace]\n{lines}")
}
