//! The keys of a new `deck.toml` that follow from a table's values.

use std::collections::BTreeSet;

use super::colors::{LIGHT, PALETTE, PLAIN_COLOR};
use super::new_project::Starter;
use super::roles::{Role, Roles};
use crate::base::folder::Folder;
use crate::base::hints::listed;
use crate::base::limits;
use crate::base::report::Report;
use crate::base::toml_text::{toml_key, toml_string};
use crate::deck::field::Field;
use crate::deck::lookup::ANY_OTHER;
use crate::deck::settings::DeckSettings;
use crate::draw::color::Rgb;
use crate::layout::{Assets, named_color};

/// What tables write for a line break, where they cannot hold a real one.
const LINE_BREAKS: [&str; 4] = ["%n", "\\n", "<br>", "<br/>"];
/// The longest emoji, a family with skin tones, has about this many characters.
const LONGEST_EMOJI: usize = 12;

pub fn lookup(roles: &Roles) -> String {
    let Some(column) = roles.get(Role::Color).or(roles.get(Role::Kind)) else { return String::new() };
    let values = column.values();
    let own: Option<Vec<Rgb>> = values.iter().map(|value| named_color(value)).collect();
    let mut text = format!(
        "\n# The color for each value of a column, and that of text on it. \"*\" is any other value.\n[lookup.{}]\n",
        toml_key(&column.field)
    );
    for (i, value) in values.iter().enumerate().filter(|(_, value)| *value != ANY_OTHER) {
        let color = own.as_ref().map_or(PALETTE[i % PALETTE.len()].into(), |own| own[i].to_string());
        let ink = if own.as_ref().is_some_and(|own| own[i].brightness() > LIGHT) { "black" } else { "white" };
        text += &format!("{} = {{ color = \"{color}\", ink = \"{ink}\" }}\n", toml_key(value));
    }
    text + &format!("\"*\" = {{ color = \"{PLAIN_COLOR}\", ink = \"white\" }}\n")
}

/// A table's own line breaks, and words for the emoji that the built-in font lacks.
pub fn replacements(project: &mut Starter, roles: &Roles) -> String {
    let texts: Vec<String> = roles
        .0
        .iter()
        .filter(|column| ![Role::Notes, Role::Hidden, Role::Picture].map(Some).contains(&column.role))
        .flat_map(|column| &column.cells)
        .map(Field::to_string)
        .collect();
    let breaks: Vec<&str> =
        LINE_BREAKS.into_iter().filter(|mark| texts.iter().any(|text| text.contains(mark))).collect();
    let fonts = Assets::read(&Folder::empty(), &DeckSettings::default(), &Report::default()).map(|assets| assets.fonts);
    let is_missing = |emoji: &str| fonts.as_ref().is_some_and(|fonts| !fonts.missing(emoji).is_empty());
    let emoji: BTreeSet<(&str, &str)> =
        texts.iter().flat_map(|text| emoji_in(text)).filter(|(emoji, _)| is_missing(emoji)).collect();
    if !breaks.is_empty() {
        project.note(format!("Line breaks: {}.", listed(&breaks)));
    }
    if !emoji.is_empty() {
        project.note(format!(
            "Emoji are printed as words: {}. Their lines under [replace] in deck.toml can make them icons. \
             To print them as they are, remove those lines, and list an emoji font in `fonts`.",
            listed(emoji.iter().map(|(emoji, _)| emoji))
        ));
    }
    let pairs = breaks
        .into_iter()
        .map(|mark| (mark, "\n".into()))
        .chain(emoji.into_iter().map(|(emoji, name)| (emoji, format!("({name})"))));
    let lines: String = pairs
        .take(limits::REPLACEMENTS)
        .map(|(from, to): (&str, String)| format!("{} = {}\n", toml_string(from), toml_string(&to)))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n# In printed text. \"[fire]\" would be the icon art/icons/fire.png.\n[replace]\n{lines}")
    }
}

/// Each emoji as it is written, with its name.
fn emoji_in(mut text: &str) -> Vec<(&str, &'static str)> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let ends =
            text.char_indices().map(|(at, c)| at + c.len_utf8()).take(if first.is_ascii() { 0 } else { LONGEST_EMOJI });
        let longest = ends.filter_map(|end| Some((&text[..end], emojis::get(&text[..end])?.name()))).last();
        text = &text[longest.map_or(first.len_utf8(), |(emoji, _)| emoji.len())..];
        found.extend(longest);
    }
    found
}
