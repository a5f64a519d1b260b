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
use crate::draw::scene::{Item, Page};
use crate::print::printable::Printable;
use assets::AssetStore;
use widgets::{PieceSet, lay_table};

/// The site migrates a file of this version to its newest one.
const FILE_VERSION: u32 = 11;
const TABLE_FILE: &str = "0.json";
/// The site refuses a table of 20 MiB.
const LARGEST_TABLE_MB: u64 = 20;

pub fn virtual_tabletop_file(
    deck: &dyn Printable,
    folders: &[ComponentFolder],
    rules: Vec<Page>,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let (assets, mut sets) = (AssetStore::default(), Vec::new());
    for folder in folders {
        sets.push(PieceSet::new(folder, &assets)?);
        progress(folders.len());
    }
    let rule_text = rules.iter().map(|page| html_text(&page.scene.items)).collect::<Vec<_>>().join("<br><br>");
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
    if table.len() as u64 > LARGEST_TABLE_MB * limits::MB {
        let message = message!("vtt-too-large", "this game has more than VirtualTabletop.io can hold");
        return Err(Problem::new(message, "export fewer pieces").about(&["component", "where"]));
    }
    let assets = assets.into_files();
    let pictures = assets.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    let zip = pack([(TABLE_FILE, table.as_bytes())].into_iter().chain(pictures));
    sink.file(&format!("{}.vtt", deck_stem(deck)), &zip.map_err(|error| Problem::bug(error.to_string()))?)
}

/// The site shows these texts as HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A page's words, line by line. The pieces that it shows are cut out, and their words are left out.
fn html_text(items: &[Item]) -> String {
    let (mut html, mut baseline) = (String::new(), None);
    for item in items {
        let (text, line) = match item {
            Item::Text(text) => {
                (escaped(&text.run.glyphs.iter().map(|glyph| &*glyph.text).collect::<String>()), Some(text.origin.y))
            }
            Item::Scene(placed) => (html_text(&placed.scene.items), None),
            Item::Group(group) if group.clip.is_none() => (html_text(&group.items), None),
            _ => continue,
        };
        if !html.is_empty() && !text.is_empty() && (line.is_none() || line != baseline) {
            html += "<br>";
        }
        html += &text;
        baseline = line;
    }
    html
}
