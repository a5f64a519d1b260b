//! The designs that a new project can start in.
//!
//! Each style is a file of MiniJinja templates in `styles/`, one for each layout. There, `{{ }}` is filled in at once, and
//! `« »` becomes the `{{ }}` that the layout works out for each card.

use std::collections::BTreeMap;

use minijinja::{Environment, Value};

use super::colors::{BRIGHT_PALETTE, PALETTE};
use super::new_project::{Contents, Starter};
use crate::base::choice::Choice;
use crate::base::folder::Folder;
use crate::base::limits;
use crate::draw::color::Rgb;

/// The texts of every front's panel, and its numbers. The title comes after them, so that it lies on top if it is moved.
const SHARED_FRONT: &str = include_str!("styles/shared.jinja");
const PENCIL_FONT: &str = "PatrickHand";

pub type Values = BTreeMap<&'static str, Value>;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    #[default]
    Classic,
    Pencil,
    Ink,
    Bold,
}

impl Choice for Style {
    const ALL: &[(Style, &str, &str)] = &[
        (Style::Classic, "classic", "A game card with an art window"),
        (Style::Pencil, "pencil", "The drawn look of Smackshapes"),
        (Style::Ink, "ink-saver", "Thin lines on white paper"),
        (Style::Bold, "bold", "Loud colors and large words, for party games and flash cards"),
    ];
}

macro_rules! font {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("styles/", $name, "-Regular.ttf")),
            include_str!(concat!("styles/", $name, "-OFL.txt")),
        )
    };
}

impl Style {
    fn templates(self) -> &'static str {
        match self {
            Style::Classic => include_str!("styles/classic.jinja"),
            Style::Pencil => include_str!("styles/pencil.jinja"),
            Style::Ink => include_str!("styles/ink-saver.jinja"),
            Style::Bold => include_str!("styles/bold.jinja"),
        }
    }

    /// Renders one part of the style, such as the layout `front`, or `fonts` for lines of `deck.toml`.
    pub fn fill(self, part: &str, values: &Values) -> String {
        let section = |part: &str| {
            let found =
                self.templates().split("\n=== ").find_map(|section| section.strip_prefix(part)?.strip_prefix('\n'));
            found.expect("each style has each part")
        };
        let template = if part == "front" {
            [section(part), SHARED_FRONT, section("title")].concat()
        } else {
            section(part).into()
        };
        // A line that holds only a statement leaves no blank line behind.
        let line =
            |line: &str| if line.starts_with("{%") && line.ends_with("%}") { line.into() } else { format!("{line}\n") };
        let template =
            template.lines().map(line).collect::<String>().replace('«', "{{ '{{' }} ").replace('»', " {{ '}}' }}");
        let text = Environment::new().render_str(&template, Value::from(values.clone()));
        format!("{}\n", text.expect("the built-in templates are sound").trim())
    }

    /// Returns a color of the style's palette, which repeats.
    pub fn color(self, index: usize) -> Rgb {
        let palette = if self == Style::Bold { BRIGHT_PALETTE } else { PALETTE };
        Rgb::parse(palette[index % palette.len()]).expect("the palette is in hex")
    }

    /// Puts the style's font, with its license, into the project.
    pub fn add_font(self, project: &mut Starter) {
        let (name, bytes, license): (&str, &'static [u8], &str) = match self {
            Style::Classic => font!("BreeSerif"),
            Style::Bold => font!("TitanOne"),
            Style::Ink => return,
            Style::Pencil => {
                for path in ["Regular.ttf", "OFL.txt"].map(|end| format!("art/fonts/{PENCIL_FONT}-{end}")) {
                    let bytes = Folder::built_in().bytes(&path, limits::ART_FILE_MB).expect("the game has this font");
                    project.put(path, Contents::Binary(bytes));
                }
                return;
            }
        };
        project.put(format!("art/fonts/{name}-Regular.ttf"), Contents::Binary(bytes.into()));
        project.write(&format!("art/fonts/{name}-OFL.txt"), license.into());
    }
}
