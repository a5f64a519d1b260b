//! Writes a new project's backs, and the further fronts that its rows name.

use super::colors::{LIGHT, PALETTE, PLAIN_COLOR};
use super::new_project::Starter;
use super::quoting::{filled, literal, picture_path};
use super::roles::{Role, Roles};
use crate::base::folder::stem_and_extension;
use crate::base::toml_text::toml_string;
use crate::layout::{layout_key, named_color};

/// Returns the keys of `deck.toml` that choose them.
pub fn sides(project: &mut Starter, roles: &Roles) -> String {
    let text = roles.get(Role::BackText).map_or(toml_string("{{ deck.title }}"), |column| filled("", &column.field));
    let picture = roles.get(Role::BackPicture).map(|column| picture_path(&column.field, &column.folders_elsewhere));
    project.write_layout("back", back_layout(&text, picture));
    let mut keys = String::new();
    for (role, side) in [(Role::Front, "front"), (Role::Back, "back")] {
        let Some(column) = roles.get(role) else { continue };
        keys += &format!(
            "# Each row names its layout in templates/layouts.\n{side} = {}\n",
            filled(&format!("{side}-"), &column.field)
        );
        for (value, color) in column.values().iter().zip(PALETTE) {
            let mut layout = format!(
                "# For rows whose {} is {}. An element here changes the one of its name.\nextends = \"{side}\"\n",
                toml_string(&column.header),
                toml_string(value)
            );
            if role == Role::Back {
                let own = named_color(value).filter(|own| own.brightness() <= LIGHT);
                let color = own.map_or(color.into(), |own| own.to_string());
                layout += &format!(
                    "background = \"{{{{ 'white' if ink_friendly else '{color}' }}}}\"\n\n[title]\ntext = {}\n",
                    toml_string(&literal(stem_and_extension(value).0))
                );
            }
            project.write_layout(&layout_key(&format!("{side}-{value}")).replace('_', "-"), layout);
        }
    }
    keys
}

/// `text` and `picture` are TOML strings.
fn back_layout(text: &str, picture: Option<String>) -> String {
    let picture = picture.map(|image| format!("\n[picture]\nimage = {image}\nfit = \"cover\"\n")).unwrap_or_default();
    format!(
        "# The back of a card. `smackshapes generate` prints it when it is asked for backs.\n\
         background = \"{{{{ 'white' if ink_friendly else '{PLAIN_COLOR}' }}}}\"\n\n\
         [title]\ntext = {text}\nbox = {{ from = \"safe\", left = 4, right = 4, top = 4, bottom = 4 }}\n\
         font-size = 20\nbold = true\ncolor = \"{{{{ 'black' if ink_friendly else 'white' }}}}\"\nalign = \"center\"\nvalign = \"middle\"\n{picture}"
    )
}
