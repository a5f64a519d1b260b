//! Writes a new project's layouts.

use std::collections::HashSet;

use super::colors::{pale, readable};
use super::face::{Density, plain_values};
use super::new_project::Starter;
use super::quoting::{escaped, literal, placeholder};
use super::roles::Role;
use super::sheets::CardTable;
use super::style::{Style, Values};
use crate::base::choice::Choice;
use crate::base::folder::stem_and_extension;
use crate::base::toml_text::toml_string;
use crate::deck::component::ComponentKind;
use crate::layout::{layout_key, named_color};

/// Writes the layouts of the box, and of a token and a tile for components that the designer may add.
pub fn write_other_pieces(project: &mut Starter, style: Style, emblem: &str) {
    project.write_layout("box", style.fill("box", &plain_values(style.color(0), emblem)));
    for (index, kind) in [(1, "token"), (2, "tile")] {
        let mut values = plain_values(style.color(index), emblem);
        // Without its last letter, `coins` finds the coin.
        values.extend([
            ("icon", format!("id ~ ', ' ~ id[:-1] ~ ', {emblem}'").into()),
            ("label", "id | replace('-', ' ') | title".into()),
        ]);
        write_small_piece(project, style, kind, kind, &values);
    }
}

/// Writes the front of a token or a tile, and a back that extends it.
fn write_small_piece(project: &mut Starter, style: Style, kind: &str, name: &str, values: &Values) {
    project.write_layout(name, style.fill(kind, values));
    let back = format!(
        "# The back is the same as the front, until an element here changes one of its.\nextends = {}\n",
        toml_string(name)
    );
    project.write_layout(&format!("{name}-back"), back);
}

/// Writes the layouts of a table's fronts and backs, and returns the keys of `deck.toml` that choose among them.
/// `index` is the table's position among the components.
pub fn write_sides(
    project: &mut Starter,
    table: &CardTable,
    style: Style,
    index: usize,
    emblem: &str,
    density: Density,
) -> String {
    let mut values = table.values(style.color(index), emblem, density);
    let (front, back) = match &table.name {
        Some(name) => (name.clone(), format!("{name}-back")),
        None => ("front".into(), "back".into()),
    };
    if table.kind != ComponentKind::Card {
        // A token has little room, so its pictogram stands for its name if no two names share a pictogram.
        let icons: HashSet<&String> = table.icons.values().collect();
        let icons_are_distinct = table.kind == ComponentKind::Token
            && table.roles.get(Role::Name).is_some_and(|names| names.values().len() == icons.len());
        if !icons_are_distinct && let Some(name) = values.get("name").cloned() {
            values.insert("label", name);
        }
        write_small_piece(project, style, table.kind.name(), &front, &values);
        return String::new();
    }
    let own_title = table.name.as_ref().map(|_| escaped(&literal(&table.sheet.title)));
    values.insert("back_title", own_title.unwrap_or("{{ deck.title }}".into()).into());
    project.write_layout(&front, style.fill("front", &values));
    project.write_layout(&back, style.fill("back", &values));

    let mut keys = String::new();
    for (role, side, base) in [(Role::Front, "front", &front), (Role::Back, "back", &back)] {
        let Some(column) = table.roles.get(role) else { continue };
        keys += &format!(
            "# Each row names its layout in templates/layouts.\n{side} = \"{base}-{}\"\n",
            placeholder(&column.field)
        );
        for (index, value) in column.values().iter().enumerate() {
            let comment = format!("# For rows whose {} is {}.", toml_string(&column.header), toml_string(value));
            let layout = if role == Role::Back {
                let color = named_color(value).map_or(style.color(index), readable);
                values.extend([
                    ("plain", color.to_string().into()),
                    ("plain_pale", pale(color).to_string().into()),
                    ("back_title", escaped(&literal(stem_and_extension(value).0)).into()),
                ]);
                format!("{comment}\n{}", style.fill("back", &values))
            } else {
                format!("{comment} An element here changes the one of its name.\nextends = \"{base}\"\n")
            };
            project.write_layout(&layout_key(&format!("{base}-{value}")).replace('_', "-"), layout);
        }
    }
    keys
}
