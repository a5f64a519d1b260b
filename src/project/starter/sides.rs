//! Writes a new project's layouts.

use std::collections::HashSet;

use super::colors::{pale, readable};
use super::face::{Density, plain_values};
use super::new_project::Starter;
use super::quoting::{escaped, filled, literal};
use super::roles::Role;
use super::sheets::CardTable;
use super::style::{Style, Values};
use crate::base::choice::Choice;
use crate::base::folder::stem_and_extension;
use crate::base::toml_text::toml_string;
use crate::deck::component::ComponentKind;
use crate::layout::{layout_key, named_color};

/// The box, and a token and a tile for the components that the designer may add.
pub fn write_other_pieces(project: &mut Starter, style: Style, emblem: &str) {
    project.write_layout("box", style.fill("box", &plain_values(style.color(0), emblem)));
    for (place, kind) in [(1, "token"), (2, "tile")] {
        let mut values = plain_values(style.color(place), emblem);
        // Without its last letter, `coins` finds the coin.
        values.extend([
            ("icon", format!("id ~ ', ' ~ id[:-1] ~ ', {emblem}'").into()),
            ("label", "id | replace('-', ' ') | title".into()),
        ]);
        write_small_piece(project, style, kind, kind, &values);
    }
}

fn write_small_piece(project: &mut Starter, style: Style, kind: &str, name: &str, values: &Values) {
    project.write_layout(name, style.fill(kind, values));
    let back = format!(
        "# The back is the same as the front, until an element here changes one of its.\nextends = {}\n",
        toml_string(name)
    );
    project.write_layout(&format!("{name}-back"), back);
}

/// Returns the keys of `deck.toml` that choose them. `place` is the table's among the components.
pub fn write_sides(
    project: &mut Starter,
    table: &CardTable,
    style: Style,
    place: usize,
    emblem: &str,
    density: Density,
) -> String {
    let mut values = table.values(style.color(place), emblem, density);
    let (front, back) =
        table.name.as_ref().map_or(("front".into(), "back".into()), |name| (name.clone(), format!("{name}-back")));
    if table.kind != ComponentKind::Card {
        // A token has little room, so its pictogram stands for its name if every one has a different one.
        let icons: HashSet<&String> = table.icons.values().collect();
        let is_clear = table.kind == ComponentKind::Token
            && table.roles.get(Role::Name).is_some_and(|names| names.values().len() == icons.len());
        values.extend(values.get("name").cloned().filter(|_| !is_clear).map(|name| ("label", name)));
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
            filled(&column.field)
        );
        for (place, value) in column.values().iter().enumerate() {
            let about = format!("# For rows whose {} is {}.", toml_string(&column.header), toml_string(value));
            let layout = if role == Role::Back {
                let color = named_color(value).map_or(style.color(place), readable);
                values.extend([
                    ("plain", color.to_string().into()),
                    ("plain_pale", pale(color).to_string().into()),
                    ("back_title", escaped(&literal(stem_and_extension(value).0)).into()),
                ]);
                format!("{about}\n{}", style.fill("back", &values))
            } else {
                format!("{about} An element here changes the one of its name.\nextends = \"{base}\"\n")
            };
            project.write_layout(&layout_key(&format!("{base}-{value}")).replace('_', "-"), layout);
        }
    }
    keys
}
