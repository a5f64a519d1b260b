//! What `templates/deck.toml` says about any deck.

use encoding_rs::Encoding;

use super::table::parse_encoding;
use crate::base::folder::{art_path, project_path};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::toml_file::{Table, Value};
use crate::draw::lengths::card_size;
use crate::draw::units::{POKER, Size};

/// The newest project format that this release reads.
pub const FORMAT: u32 = 2;
const DEFAULT_SEED: u64 = 1;
const MOST_FONTS: usize = 16;
const MOST_TABLES: usize = 100;

pub const FORMAT_1_KEYS: [&str; 3] = ["format", "seed", "fonts"];
pub const FORMAT_2_KEYS: [&str; 18] = [
    "format", "game", "title", "tagline", "credit", "size", "seed", "fonts", "cards", "encoding", "copies", "front",
    "back", "markup", "lookup", "replace", "print", "deal",
];

#[derive(Clone)]
pub struct DeckSettings {
    pub format: u32,
    pub title: Option<Located<String>>,
    pub tagline: Option<Located<String>>,
    pub credit: Option<Located<String>>,
    pub size: Size,
    pub seed: u64,
    pub fonts: Vec<Located<String>>,
    /// Each table's path, with `#` and a sheet's name where it has one.
    pub tables: Vec<Located<String>>,
    pub encoding: Option<&'static Encoding>,
    /// The column that repeats a row, or blank for none.
    pub copies: Option<Located<String>>,
    pub front: Option<Located<String>>,
    pub back: Option<Located<String>>,
    pub has_markup: bool,
    pub replacements: Vec<(String, String)>,
}

impl Default for DeckSettings {
    fn default() -> DeckSettings {
        DeckSettings {
            format: FORMAT,
            title: None,
            tagline: None,
            credit: None,
            size: POKER,
            seed: DEFAULT_SEED,
            fonts: Vec::new(),
            tables: Vec::new(),
            encoding: None,
            copies: None,
            front: None,
            back: None,
            has_markup: true,
            replacements: Vec::new(),
        }
    }
}

/// The project's format. `None` means that it is missing or too new, which has been noted.
pub fn read_format(top: &Table) -> Option<u32> {
    let value = top.need("format", &format!("format = {FORMAT}"))?;
    Some(value.whole(1..=u32::MAX)?).filter(|&format| format <= FORMAT).or_else(|| {
        let found = value.whole(1..=u32::MAX)?;
        let message = message!(
            "newer-project-format",
            "this project has format {found}, and this smackshapes reads up to format {newest}",
            found,
            newest = FORMAT
        );
        value.fault(message, "install a newer smackshapes")
    })
}

impl DeckSettings {
    pub fn read(top: &Table, format: u32) -> DeckSettings {
        let default = DeckSettings::default();
        let short = |text: &str| match text.chars().count() {
            0..=limits::PHRASE_CHARACTERS => Ok(text.to_string()),
            _ => {
                let message = message!(
                    "too-many-characters",
                    "the limit is {limit} characters",
                    limit = limits::PHRASE_CHARACTERS
                );
                Err(Problem::new(message, "shorten it"))
            }
        };
        let text = |key: &str| top.get(key).and_then(|value| value.parsed(short));
        let paths = |key: &str, most: usize, check: fn(&str) -> Result<String, Problem>| {
            let values = top.get(key).and_then(|value| value.one_or_more(key, most)).unwrap_or_default();
            let path = |value: Value| Some(Located { value: value.keep(check(&value.text()?))?, place: value.place });
            values.into_iter().filter_map(path).collect()
        };
        let size = |value: Value| {
            value.keep(card_size(&value.text()?).map_err(|why| {
                let message = message!("bad-card-size", "this is not a card size");
                Problem::new(message, why)
            }))
        };
        let encoding = |value: Value| {
            value.keep(parse_encoding(&value.text()?).map_err(|why| {
                let message = message!("unknown-encoding", "this is not an encoding");
                Problem::new(message, why)
            }))
        };
        DeckSettings {
            format,
            title: text("title"),
            tagline: text("tagline"),
            credit: text("credit"),
            size: top.get("size").and_then(size).unwrap_or(default.size),
            seed: top.get("seed").and_then(|value| value.whole(0..=u64::MAX)).unwrap_or(default.seed),
            fonts: paths("fonts", MOST_FONTS, art_path),
            tables: paths("cards", MOST_TABLES, project_path),
            encoding: top.get("encoding").and_then(encoding),
            copies: text("copies"),
            front: text("front"),
            back: text("back"),
            has_markup: top.get("markup").and_then(|value| value.flag()).unwrap_or(format > 1),
            replacements: top.get("replace").map(|value| replacements(&value)).unwrap_or_default(),
        }
    }
}

fn replacements(table: &Value) -> Vec<(String, String)> {
    let replacement = |(from, to): (Located<String>, Value)| match from.value.is_empty() {
        true => {
            let message = message!("empty-replacement", "there is nothing here to replace");
            to.fault(message, "write it like: \"%n\" = \"\\n\"")
        }
        false => Some((from.value, to.exact_text()?)),
    };
    let entries = table.open_table().map(|table| table.entries()).unwrap_or_default();
    if entries.len() > limits::REPLACEMENTS {
        table.fault::<()>(
            message!("too-many-replacements", "the limit is {limit} replacements", limit = limits::REPLACEMENTS),
            "remove some",
        );
    }
    entries.into_iter().take(limits::REPLACEMENTS).filter_map(replacement).collect()
}
