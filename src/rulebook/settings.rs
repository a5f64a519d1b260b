//! Reads the table `[rulebook]` in `deck.toml`.

use std::ops::RangeInclusive;

use crate::base::folder::project_path;
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::base::toml_file::{Value, ValueKind};
use crate::deck::component::short_text;
use crate::draw::color::Rgb;
use crate::draw::lengths::paper;
use crate::draw::units::{Mm, POINTS_PER_MM, Size};
use crate::layout::named_color;

/// The rulebook's key in `deck.toml`, and its name among the components.
pub const RULEBOOK: &str = "rulebook";
const KEYS: [&str; 10] =
    ["text", "size", "columns", "booklet", "justify", "hyphenate", "color", "font", "heading-font", "font-size"];
const MAX_COLUMNS: u32 = 4;
const FONT_POINTS: RangeInclusive<f64> = 6.0..=24.0;

#[derive(Clone)]
pub struct RulebookSettings {
    /// The path of the Markdown file.
    pub text: Located<String>,
    pub size: Option<Located<Size>>,
    pub columns: Located<usize>,
    pub is_booklet: bool,
    pub is_justified: bool,
    /// The place of `hyphenate = true` in the file, or `None` without hyphenation.
    pub hyphenate: Option<Place>,
    /// The accent color. By default it is taken from the game's pieces.
    pub color: Option<Rgb>,
    /// The body's font. By default it is the deck's.
    pub font: Option<Located<String>>,
    /// By default, headings have the font of the largest word on the game's pieces.
    pub heading_font: Option<Located<String>>,
    /// By default, the body's size follows the width of a column.
    pub font_size: Option<Mm>,
}

impl RulebookSettings {
    pub fn read(value: &Value) -> Option<RulebookSettings> {
        if value.kind() == ValueKind::Text {
            let hint = format!("at the end of the file, write [rulebook], and below it: text = {}", value.place.text());
            return value.fault(message!("rulebook-is-table", "`rulebook` is a table"), hint);
        }
        let table = value.table(&KEYS)?;
        let size = |text: &str| {
            paper(text).map_err(|why| Problem::new(message!("bad-page-size", "this is not a page size"), why))
        };
        let color = |text: &str| {
            let message = message!("bad-rulebook-color", "`{text}` is not a solid color", text = excerpt(text));
            named_color(text).ok_or_else(|| Problem::new(message, "write a CSS name such as \"teal\", or hex"))
        };
        let columns =
            |value: Value| Some(Located { value: value.whole(1..=MAX_COLUMNS)? as usize, place: value.place });
        let columns = table.get("columns").and_then(columns);
        let switched_on = |key: &str| table.get(key).filter(|value| value.flag() == Some(true));
        Some(RulebookSettings {
            size: table.get("size").and_then(|value| value.parsed(size)),
            columns: columns.unwrap_or(Located { value: 1, place: value.place.clone() }),
            is_booklet: switched_on("booklet").is_some(),
            is_justified: switched_on("justify").is_some(),
            hyphenate: switched_on("hyphenate").map(|value| value.place),
            color: table.get("color").and_then(|value| value.parsed(color)).map(|color| color.value),
            font: table.get("font").and_then(|value| short_text(&value)),
            heading_font: table.get("heading-font").and_then(|value| short_text(&value)),
            font_size: table.get("font-size").and_then(|value| font_size(&value)),
            text: table.require("text", "text = \"rules.md\"")?.parsed(project_path)?,
        })
    }
}

fn font_size(value: &Value) -> Option<Mm> {
    let points = value.number()?;
    if !FONT_POINTS.contains(&points) {
        let (least, most) = FONT_POINTS.into_inner();
        let message = message!("bad-rulebook-font-size", "the limit is {least} to {most} points", least, most);
        return value.fault(message, "write it like: font-size = 10.5");
    }
    Some(Mm(points as f32 / POINTS_PER_MM))
}
