//! Adds and removes components, and sets the keys of `deck.toml`.

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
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
    /// These three are written as in `deck.toml`.
    pub kind: String,
    pub cut: String,
    pub size: String,
    /// The headers of a name, an icon, a text and a number of copies, and then the first rows, in the user's language.
    pub table: Vec<[String; 4]>,
}

/// A component has its own layouts, so that it can be designed apart from the others.
pub fn add_component(deal: &Deal, draft: &mut Draft, new: &NewComponent) -> Result<(), Problem> {
    let (project, name) = (&deal.designed.project, composed(new.name.trim()));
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
    let is_free = |stem: &String| {
        [stem.clone(), format!("{stem}-back")].iter().all(|own| deal.design().layout(&layout_key(own)).is_none())
    };
    let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let layout = stems.find(is_free).expect("there are more numbers than layouts");

    let mut keys =
        vec![("kind", toml_string(kind.name())), ("cut", toml_string(&new.cut)), ("size", toml_string(&new.size))];
    let header = new.table.first().ok_or_else(|| Problem::bug("a new table needs a header"))?;
    if kind != ComponentKind::Board {
        let columns: &[usize] = if kind == ComponentKind::Card { &[0, 1, 2, 3] } else { &[0, 1, 3] };
        let csv =
            write_csv(new.table.iter().map(|row| Vec::from_iter(columns.iter().map(|&column| row[column].clone()))));
        let path = draft.free_path("", &format!("{layout}.csv"), csv.as_bytes());
        draft.write(&path, csv);
        keys.extend([("cards", toml_string(&path)), ("copies", toml_string(&header[3]))]);
    }
    let color = Style::default().color(project.components.len()).to_string();
    let mut write_layout = |own: &str, template: &str| {
        let fields = ["NAME", "ICON", "TEXT"].into_iter().zip(header);
        let filled = fields.fold(template.replace("COLOR", &color), |text, (key, header)| {
            text.replace(key, &reference(&field_name(header)))
        });
        draft.write(&format!("{LAYOUTS_FOLDER}/{own}.toml"), format!("{SCHEMA_LINE}{filled}"));
    };
    let back = format!("{layout}-back");
    match kind {
        ComponentKind::Board => write_layout(&layout, BOARD_LAYOUT),
        ComponentKind::Card => {
            write_layout(&layout, CARD_LAYOUT);
            write_layout(&back, BACK_LAYOUT);
        }
        _ => {
            write_layout(&layout, PIECE_LAYOUT);
            write_layout(&back, &format!("extends = {}\n", toml_string(&layout)));
        }
    }
    keys.extend([
        ("front", toml_string(&layout)),
        ("back", if kind == ComponentKind::Board { "false".into() } else { toml_string(&back) }),
    ]);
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

/// Its table and its layouts stay in the project.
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

/// A text that the project has already is used, unless it is only the English skeleton of a new project.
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
