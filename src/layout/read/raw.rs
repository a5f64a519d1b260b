//! Reads a layout file as it is written, before `extends` and `like` are resolved.

use std::sync::Arc;

use indexmap::IndexMap;

use super::keys::Keys;
use crate::base::hints::suggest;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem, Source};
use crate::base::report::Report;
use crate::base::toml_file::{Table, Value, ValueKind};
use crate::base::{limits, toml_file};
use crate::deck::field::Field;

const LAYOUT_KEYS: [&str; 3] = ["background", "extends", "size"];
/// The keys that are not plain values with `{{ }}` in them.
const SPECIAL_KEYS: [&str; 8] = ["between", "box", "when", "each", "as", "like", "text", "image"];
/// Words from CSS and from other card tools, with the key that does their job here.
const KEY_SYNONYMS: [(&str, &str); 20] = [
    ("background", "fill"),
    ("background-color", "fill"),
    ("border", "stroke"),
    ("border-radius", "radius"),
    ("rotate", "turn"),
    ("rotation", "turn"),
    ("angle", "turn"),
    ("size", "font-size"),
    ("if", "when"),
    ("for", "each"),
    ("src", "image"),
    ("picture", "image"),
    ("text-align", "align"),
    ("extends", "like"),
    ("box-shadow", "shadow"),
    ("text-shadow", "shadow"),
    ("stroke-dasharray", "dash"),
    ("mirror", "flip"),
    ("overflow", "clip"),
    ("hyphens", "hyphenate"),
];

/// An element whose values are not parsed yet.
#[derive(Clone)]
pub struct RawElement {
    pub place: Place,
    /// The keys of the element's box are among these, named `box.left` and so on.
    pub keys: IndexMap<String, Located<Field>>,
    /// The element has a `box`, even an empty one, which replaces any box that it inherits.
    pub has_box: bool,
    pub children: IndexMap<String, RawElement>,
}

/// The layout's own keys, with its elements as children.
#[derive(Clone)]
pub struct RawLayout(pub RawElement);

impl RawLayout {
    pub fn read(source: &Arc<Source>, report: &Report) -> Option<RawLayout> {
        // A failed save can leave an empty file, which would print a whole deck of blank cards.
        if source.text.trim().is_empty() {
            let hint = "add an element to it; for a card that is meant to be blank, write a line like: # blank";
            let message = message!("empty-layout", "{file} is empty, so it draws nothing", file = source.name);
            report.add(Problem::warning(message, hint));
        }
        toml_file::read_with_any_keys(source, report, |top| RawLayout(RawElement::read(&top, 0)))
    }
}

fn box_keys() -> Vec<&'static str> {
    Keys::NAMES.iter().filter_map(|name| name.strip_prefix("box.")).collect()
}

fn element_keys() -> Vec<&'static str> {
    Keys::NAMES.iter().copied().filter(|name| !name.starts_with("box.")).chain(SPECIAL_KEYS).collect()
}

impl RawElement {
    /// Reads a table and the tables in it. `depth` is 0 for the layout itself, and 1 for its elements.
    fn read(table: &Table, depth: usize) -> RawElement {
        let mut element =
            RawElement { place: table.place.clone(), keys: IndexMap::new(), has_box: false, children: IndexMap::new() };
        let known = if depth == 0 { LAYOUT_KEYS.to_vec() } else { element_keys() };
        for (key, value) in table.entries() {
            let name = key.value.as_str();
            if name == "box" && depth > 0 {
                element.has_box = true;
                for (side, value) in value.table(&box_keys()).iter().flat_map(Table::entries) {
                    element.add_key(format!("box.{}", side.value), &value);
                }
            } else if value.kind() == ValueKind::Table {
                element.add_child(key, &value, depth + 1);
            } else if known.contains(&name) {
                element.add_key(key.value, &value);
            } else {
                let message = message!("unknown-key", "unknown key `{key}`", key = name);
                table.report().add(Problem::new(message, unknown_key_hint(name, &value, depth)).at(&key.place));
            }
        }
        element
    }

    fn add_key(&mut self, name: String, value: &Value) {
        if let Some(field) = Field::from_toml(value) {
            self.keys.insert(name, Located { value: field, place: value.place.clone() });
        }
    }

    fn add_child(&mut self, name: Located<String>, value: &Value, depth: usize) {
        let Some(table) = value.table_with_any_keys() else { return };
        let has_only_box_keys = || table.entries().iter().all(|(key, _)| box_keys().contains(&key.value.as_str()));
        if depth > limits::NESTING {
            value.fault::<()>(
                message!(
                    "nesting-too-deep",
                    "the limit is {limit} elements inside one another",
                    limit = limits::NESTING
                ),
                "move this one further out",
            );
        } else if depth > 1 && !table.entries().is_empty() && has_only_box_keys() {
            let hint = "did you mean `box`? Every other table inside an element is a child element";
            let message = message!("not-a-box", "`{name}` is not a box", name = name.value);
            table.report().add(Problem::new(message, hint).at(&name.place));
        } else {
            self.children.insert(name.value, RawElement { place: name.place, ..RawElement::read(&table, depth) });
        }
    }
}

/// Returns the hint for an unknown key.
fn unknown_key_hint(name: &str, value: &Value, depth: usize) -> String {
    let keys = element_keys();
    let is_list_of_tables = value.kind() == ValueKind::List
        && value.list().is_some_and(|list| list.iter().any(|item| item.kind() == ValueKind::Table));
    if is_list_of_tables {
        format!("give each element a name of its own, in single brackets: [{name}]")
    } else if depth == 0 && keys.contains(&name) {
        "this key belongs to an element; put a line like [title] above it".into()
    } else if depth == 0 {
        suggest(name, &LAYOUT_KEYS)
    } else if box_keys().contains(&name) || ["x", "y"].contains(&name) {
        "it belongs in the box, like: box = { left = 4, top = 4, width = 20, height = 9 }".into()
    } else if let Some((_, meant)) = KEY_SYNONYMS.iter().find(|(other, _)| *other == name) {
        let above = if LAYOUT_KEYS.contains(&name) {
            format!(" The layout's own `{name}` goes above the first element")
        } else {
            String::new()
        };
        format!("did you mean `{meant}`?{above}")
    } else {
        suggest(name, &keys)
    }
}

/// Returns every key that a layout can have, for the test that compares them with the manual.
#[cfg(test)]
pub fn all_keys() -> Vec<&'static str> {
    [LAYOUT_KEYS.to_vec(), element_keys(), box_keys()].concat()
}
