//! Adds and removes components, and sets the keys of `deck.toml`.

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::numbering::first_free_name;
use super::toml::{Fragment, TomlText};
use super::values::toml_value;
use crate::base::choice::Choice;
use crate::base::input::composed;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::deck::component::{COMPONENT_KEYS, ComponentKind};
use crate::deck::field::{field_name, words_joined};
use crate::deck::row::COMPONENT;
use crate::deck::table::write_csv;
use crate::layout::{LAYOUTS_FOLDER, layout_key};
use crate::print::Printable;
use crate::project::Deal;
use crate::project::starter::{COMPONENTS_HINT, RULEBOOK_HINT, RULES, RULES_FILE, Style, reference};
use crate::rulebook::RULEBOOK;

/// What the only component of a project is called, once there is a second.
const FIRST_COMPONENT: &str = "cards";
/// The places of these columns in `NewComponent::table`.
const TEXT_COLUMN: usize = 2;
const COPIES_COLUMN: usize = 3;
const SCHEMA_LINE: &str = "#:schema ../schemas/layout.json\n\n";
const PIECE_LAYOUT: &str = include_str!("layouts/piece.toml");
const CARD_LAYOUT: &str = include_str!("layouts/card.toml");
const BOARD_LAYOUT: &str = include_str!("layouts/board.toml");
const BACK_LAYOUT: &str = include_str!("layouts/back.toml");

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct NewComponent {
    pub name: String,
    /// The kind, the cut and the size are written as in `deck.toml`.
    pub kind: String,
    pub cut: String,
    pub size: String,
    /// The headers of a name, an icon, a text and a number of copies, and then the first rows, in the user's language.
    pub table: Vec<[String; 4]>,
}

/// A component has its own layouts, so that it can be designed apart from the others.
pub fn add_component(deal: &Deal, draft: &mut Draft, new: &NewComponent) -> Result<(), Problem> {
    let project = &deal.designed.project;
    let name = composed(new.name.trim());
    if project.game().is_some() {
        let message = message!("game-is-one-deck", "Smackshapes is one deck, and can have no other component");
        return Err(Problem::new(message, "start a game of your own"));
    }
    if project.component_named(&name).is_some() || !project.has_components() && name == FIRST_COMPONENT {
        let message = message!("bad-component-name", "a component cannot be called `{name}`", name);
        return Err(Problem::new(message, "use a name that no other has"));
    }
    let kind = ComponentKind::parse(&new.kind)
        .map_err(|hint| Problem::new(message!("unknown-kind", "unknown kind `{kind}`", kind = new.kind), hint))?;
    let stem = words_joined(&name, "-").replace(|c: char| !c.is_alphanumeric(), "-");
    let is_free = |stem: &str| {
        [stem.into(), format!("{stem}-back")]
            .iter()
            .all(|own: &String| deal.design().layout(&layout_key(own)).is_none())
    };
    let layout = first_free_name(std::slice::from_ref(&stem), 2, |number| format!("{stem}-{number}"), is_free);
    let header = new.table.first().ok_or_else(|| Problem::bug("a new table needs a header"))?;

    let mut keys =
        vec![("kind", toml_string(kind.name())), ("cut", toml_string(&new.cut)), ("size", toml_string(&new.size))];
    if kind != ComponentKind::Board {
        let path = write_table(draft, &layout, kind, &new.table);
        keys.extend([("cards", toml_string(&path)), ("copies", toml_string(&header[COPIES_COLUMN]))]);
    }
    let color = Style::default().color(project.components.len()).to_string();
    let back = write_layouts(draft, &layout, kind, header, &color);
    keys.extend([("front", toml_string(&layout)), ("back", back.map_or("false".into(), |name| toml_string(&name)))]);
    draft.edit_deck_file(|toml| {
        if !project.has_components() {
            *toml = TomlText::parse(&toml.text().replace(COMPONENTS_HINT, ""))?;
            // At the top, these keys would be the new component's defaults too.
            toml.add_first_table(&[COMPONENT, FIRST_COMPONENT])?;
            for key in toml.children(&[]).iter().filter(|key| COMPONENT_KEYS.contains(&key.as_str())) {
                toml.move_into(key, &[COMPONENT, FIRST_COMPONENT])?;
            }
        }
        toml.insert(&[COMPONENT, &name], &Fragment::of(&keys), None)
    })
}

/// Returns the new table's path. Only cards have room for a text.
fn write_table(draft: &mut Draft, name: &str, kind: ComponentKind, rows: &[[String; 4]]) -> String {
    let mut rows = Vec::from_iter(rows.iter().map(|row| row.to_vec()));
    if kind != ComponentKind::Card {
        for row in &mut rows {
            row.remove(TEXT_COLUMN);
        }
    }
    let csv = write_csv(rows);
    let path = draft.free_path("", &format!("{name}.csv"), csv.as_bytes());
    draft.write(&path, csv);
    path
}

/// Writes the front's layout under `name`, and a back's if this kind has one. Returns the name of the back's.
fn write_layouts(draft: &mut Draft, name: &str, kind: ComponentKind, header: &[String], color: &str) -> Option<String> {
    let mut write = |name: &str, template: &str| {
        let mut text = template.replace("COLOR", color);
        for (placeholder, column) in ["NAME", "ICON", "TEXT"].into_iter().zip(header) {
            text = text.replace(placeholder, &reference(&field_name(column)));
        }
        draft.write(&format!("{LAYOUTS_FOLDER}/{name}.toml"), format!("{SCHEMA_LINE}{text}"));
    };
    let (front, back) = match kind {
        ComponentKind::Board => (BOARD_LAYOUT, None),
        ComponentKind::Card => (CARD_LAYOUT, Some(BACK_LAYOUT.to_string())),
        _ => (PIECE_LAYOUT, Some(format!("extends = {}\n", toml_string(name)))),
    };
    write(name, front);
    let back_name = format!("{name}-back");
    write(&back_name, &back?);
    Some(back_name)
}

/// Removes a component from `deck.toml`. Its table and its layouts stay in the project.
pub fn remove_component(deal: &Deal, draft: &mut Draft, component: usize) -> Result<(), Problem> {
    let components = &deal.designed.project.components;
    let name = components.get(component).and_then(|own| own.name()).filter(|_| components.len() > 1);
    let name = name.ok_or_else(|| {
        Problem::new(message!("last-component", "a game needs one component at least"), "add another first")
    })?;
    draft.edit_deck_file(|toml| toml.remove(&[COMPONENT, name]))
}

/// Sets a key by its path in `deck.toml`. `null` removes it.
pub fn set_deck_key(draft: &mut Draft, path: &[&str], value: &Value) -> Result<(), Problem> {
    if path.is_empty() {
        return Err(Problem::bug("a key needs a name"));
    }
    draft.edit_deck_file(|toml| if value.is_null() { toml.remove(path) } else { toml.set(path, &toml_value(value)) })
}

/// Adds `[rulebook]`. An existing `rules.md` is kept, unless it is only the English skeleton of a new project.
pub fn add_rulebook(draft: &mut Draft, text: &str) -> Result<(), Problem> {
    if !draft.has(RULES_FILE) || draft.bytes(RULES_FILE)? == RULES.as_bytes() {
        draft.write(RULES_FILE, text.to_string());
    }
    draft.edit_deck_file(|toml| {
        // A new project has its style's keys for a rulebook as comments.
        if let Some((before, after)) = toml.text().split_once(RULEBOOK_HINT).filter(|_| !toml.has(&[RULEBOOK])) {
            let (keys, rest) = after.split_at(after.find("\n\n").unwrap_or(after.len()));
            *toml =
                TomlText::parse(&format!("{before}{}{rest}", format!("\n{keys}").replace("\n# ", "\n").trim_start()))?;
        }
        Ok(())
    })?;
    set_deck_key(draft, &[RULEBOOK, "text"], &RULES_FILE.into())
}
