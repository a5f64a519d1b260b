//! VirtualTabletop.io: one zip, with the pictures and a table that is laid out ready to play.

mod arrange;
mod assets;
mod widgets;

use serde_json::json;

use super::folder::{ComponentFolder, FileSink};
use super::names::deck_stem;
use crate::base::archive::pack;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::scene::Page;
use crate::print::printable::Printable;
use crate::rulebook::{TextBlock, TextSpan};
use assets::AssetStore;
use widgets::{PieceSet, lay_table};

/// The site migrates a file of this version to its newest one.
const FILE_VERSION: u32 = 11;
const TABLE_FILE: &str = "0.json";
/// The site refuses a table of 20 MiB.
const MAX_TABLE_MB: u64 = 20;

/// Writes the `.vtt` file. `rules` has the pages of the rules, and may be empty.
pub fn virtual_tabletop_file(
    deck: &dyn Printable,
    folders: &[ComponentFolder],
    rules: Vec<Page>,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let assets = AssetStore::default();
    let mut sets = Vec::new();
    for folder in folders {
        sets.push(PieceSet::new(folder, &assets)?);
        progress(folders.len());
    }
    let rule_text = if rules.is_empty() { String::new() } else { html(&deck.rules_text()) };
    let cover = sets.first().map(PieceSet::cover);
    let mut table = lay_table(deck, &sets, widgets::Rules::new(rules, &assets)?);
    let info = json!({
        "name": deck.fact("title").to_string(),
        "description": deck.fact("tagline").to_string(),
        "attribution": escaped(&deck.fact("credit").to_string()),
        "image": cover.unwrap_or_default(),
        "ruleText": rule_text,
    });
    table.insert("_meta".into(), json!({"version": FILE_VERSION, "info": info}));
    let table = serde_json::Value::Object(table).to_string();
    if table.len() as u64 > MAX_TABLE_MB * limits::MB {
        let message = message!("vtt-too-large", "this game has more than VirtualTabletop.io can hold");
        return Err(Problem::new(message, "export fewer pieces").about(&["component", "where"]));
    }
    let assets = assets.into_files();
    let pictures = assets.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    let zip = pack([(TABLE_FILE, table.as_bytes())].into_iter().chain(pictures));
    sink.file(&format!("{}.vtt", deck_stem(deck)), &zip.map_err(|error| Problem::bug(error.to_string()))?)
}

/// Escapes a text that the site shows as HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn tagged(tag: &str, inside: String) -> String {
    format!("<{tag}>{inside}</{tag}>")
}

fn line_html(spans: &[TextSpan]) -> String {
    let span = |span: &TextSpan| {
        let mut html = escaped(&span.text);
        if span.is_bold {
            html = tagged("b", html);
        }
        if span.is_italic {
            html = tagged("i", html);
        }
        html
    };
    spans.iter().map(span).collect()
}

fn html(blocks: &[TextBlock]) -> String {
    let row =
        |cells: &Vec<Vec<TextSpan>>| tagged("tr", cells.iter().map(|cell| tagged("td", line_html(cell))).collect());
    let block = |block: &TextBlock| match block {
        TextBlock::Heading { level, spans } => tagged(&format!("h{level}"), line_html(spans)),
        TextBlock::Paragraph { spans } => tagged("p", line_html(spans)),
        TextBlock::List { first, items } => tagged(
            if first.is_some() { "ol" } else { "ul" },
            items.iter().map(|item| tagged("li", html(item))).collect(),
        ),
        TextBlock::Quote { blocks } => tagged("blockquote", html(blocks)),
        TextBlock::Table { rows } => tagged("table", rows.iter().map(row).collect()),
    };
    blocks.iter().map(block).collect()
}
