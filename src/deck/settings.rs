//! What `templates/deck.toml` says about the whole game.

use super::component::short_text;
use super::table::{Adoption, HIDDEN_ROWS, PLAIN_CELLS, TRUE_AS_TEXT, TableDefaults};
use crate::base::choice::Choice;
use crate::base::folder::art_path;
use crate::base::hints::excerpt;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::toml_file::{Table, Value, ValueKind};

/// The newest project format that this release reads.
pub const FORMAT: u32 = 3;
const DEFAULT_SEED: u64 = 1;
const DEFAULT_LANGUAGE: &str = "en";
const MAX_FONTS: usize = 16;

pub const FORMAT_1_KEYS: [&str; 3] = ["format", "seed", "fonts"];
/// The keys at the top of the file, beside those of a component.
pub const PROJECT_KEYS: [&str; 16] = [
    "format",
    "game",
    "title",
    "tagline",
    "credit",
    "version",
    "seed",
    "expansion",
    "fonts",
    "language",
    "keep",
    "component",
    "lookup",
    "replace",
    "rulebook",
    "print",
];

/// A default of format 2 that format 3 has changed. A project names those that it relies on in `keep`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OldDefault {
    Lossless,
    Upright,
    NoSheet,
    HiddenRows,
    PlainCells,
    TrueAsText,
    OwnIconColors,
    Tags,
    Brackets,
}

impl Choice for OldDefault {
    const ALL: &[(OldDefault, &str, &str)] = &[
        (OldDefault::Lossless, "lossless", "Photographs are stored without loss, unless `quality` says otherwise."),
        (OldDefault::Upright, "upright", "Cards are not turned on the paper, even if more would then fit."),
        (OldDefault::NoSheet, "no-sheet", "Rows have the field `sheet` only if they come from several tables."),
        (OldDefault::HiddenRows, HIDDEN_ROWS, "A workbook's hidden rows are cards too."),
        (OldDefault::PlainCells, PLAIN_CELLS, "A cell's own bold and italic are dropped."),
        (OldDefault::TrueAsText, TRUE_AS_TEXT, "Only TRUE and FALSE are true and false; `False` or `FALSCH` is text."),
        (OldDefault::OwnIconColors, "own-icon-colors", "A black icon stays black in text of another color."),
        (OldDefault::Tags, "tags", "<b>, <i> and <br> are printed as they are."),
        (OldDefault::Brackets, "brackets", "[wolf] is an icon only if art/icons has a picture of that name."),
    ];
}

#[derive(Clone)]
pub struct DeckSettings {
    pub format: u32,
    pub title: Option<Located<String>>,
    pub tagline: Option<Located<String>>,
    pub credit: Option<Located<String>>,
    pub version: Option<Located<String>>,
    pub seed: u64,
    /// Whether the expansion's cards are dealt by default.
    pub adds_expansion: bool,
    pub fonts: Vec<Located<String>>,
    /// The code of the language that the pieces' text is in, if anything says so.
    pub language: Option<String>,
    pub replacements: Vec<(String, String)>,
    /// The old defaults that `keep` lists.
    pub kept: Vec<OldDefault>,
}

impl Default for DeckSettings {
    fn default() -> DeckSettings {
        DeckSettings {
            format: FORMAT,
            title: None,
            tagline: None,
            credit: None,
            version: None,
            seed: DEFAULT_SEED,
            adds_expansion: false,
            fonts: Vec::new(),
            language: None,
            replacements: Vec::new(),
            kept: Vec::new(),
        }
    }
}

/// Reads the project's format. Returns `None` after reporting one that is missing, invalid or too new.
pub fn read_format(top: &Table) -> Option<u32> {
    let value = top.require("format", &format!("format = {FORMAT}"))?;
    let found = value.whole(1..=u32::MAX)?;
    if found > FORMAT {
        let message = message!(
            "newer-project-format",
            "this project has format {found}, and this smackshapes reads up to format {newest}",
            found,
            newest = FORMAT
        );
        return value.fault(message, "install a newer smackshapes");
    }
    Some(found)
}

impl DeckSettings {
    pub fn read(top: &Table, format: u32) -> DeckSettings {
        let text = |key: &str| top.get(key).and_then(|value| short_text(&value));
        let list = |key: &str, max_count: usize| {
            top.get(key).and_then(|value| value.one_or_more(key, max_count)).unwrap_or_default()
        };
        // `version = 1.10` is a number to TOML, and is meant as it is written.
        let version = |value: Value| match value.kind() {
            ValueKind::Number | ValueKind::Date => {
                Some(Located { value: value.place.text().into(), place: value.place })
            }
            _ => short_text(&value),
        };
        let old_default = |word: &str| {
            let unknown = message!("unknown-old-default", "there is no old default `{word}`", word = excerpt(word));
            OldDefault::parse(word).map_err(|hint| Problem::new(unknown, hint))
        };
        let kept = top
            .get("keep")
            .and_then(|value| if value.kind() == ValueKind::List { value.list() } else { Some(vec![value]) });
        DeckSettings {
            format,
            title: text("title"),
            tagline: text("tagline"),
            credit: text("credit"),
            version: top.get("version").and_then(version),
            seed: top.get("seed").and_then(|value| value.whole(0..=u64::MAX)).unwrap_or(DEFAULT_SEED),
            adds_expansion: top.get("expansion").and_then(|value| value.flag()).unwrap_or(false),
            fonts: list("fonts", MAX_FONTS).iter().filter_map(|value| value.parsed(art_path)).collect(),
            language: top.get("language").and_then(|value| value.parsed(language_code)).map(|code| code.value),
            replacements: top.get("replace").map(|value| replacements(&value)).unwrap_or_default(),
            kept: kept.iter().flatten().filter_map(|value| value.parsed(old_default)).map(|kept| kept.value).collect(),
        }
    }

    /// Returns the code of the language that the pieces' text is in, such as `de` or `pt-br`.
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or(DEFAULT_LANGUAGE)
    }

    /// Applies the language that was asked for. Only a built-in game's cards are translated, so a designer's own deck
    /// keeps the language that it states.
    pub fn printed_in(self, asked: Option<&String>, is_game: bool) -> DeckSettings {
        match asked {
            Some(asked) if is_game || self.language.is_none() => DeckSettings { language: Some(asked.clone()), ..self },
            _ => self,
        }
    }

    /// Whether an old default applies, because the project's format is older or `keep` lists it.
    pub fn keeps_old_default(&self, old: OldDefault) -> bool {
        self.format < 3 || self.kept.contains(&old)
    }

    pub fn table_defaults(&self) -> TableDefaults {
        let adoption = |old: OldDefault| match (self.kept.contains(&old), self.keeps_old_default(old)) {
            (true, _) => Adoption::Kept,
            (false, true) => Adoption::Old,
            (false, false) => Adoption::New,
        };
        TableDefaults {
            hidden_rows: adoption(OldDefault::HiddenRows),
            emphasis: adoption(OldDefault::PlainCells),
            truth_words: adoption(OldDefault::TrueAsText),
            has_old_decoder: self.format < 3,
        }
    }
}

fn language_code(written: &str) -> Result<String, Problem> {
    let code = written.trim().to_ascii_lowercase().replace('_', "-");
    let (language, region) = code.split_once('-').unwrap_or((&code, ""));
    let is_language = matches!(language.len(), 2 | 3) && language.chars().all(|c| c.is_ascii_alphabetic());
    if is_language && region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return Ok(code);
    }
    let message = message!("bad-language-code", "`{code}` is not a language's code", code = excerpt(written));
    Err(Problem::new(message, "write one like \"de\" for German, or \"pt-BR\" for Brazilian Portuguese"))
}

fn replacements(table: &Value) -> Vec<(String, String)> {
    let replacement = |(from, to): (Located<String>, Value)| {
        if from.value.is_empty() {
            let message = message!("empty-replacement", "there is nothing here to replace");
            return to.fault(message, "write it like: \"%n\" = \"\\n\"");
        }
        Some((from.value, to.exact_text()?))
    };
    let entries = table.table_with_any_keys().map(|table| table.entries()).unwrap_or_default();
    if entries.len() > limits::REPLACEMENTS {
        table.fault::<()>(
            message!("too-many-replacements", "the limit is {limit} replacements", limit = limits::REPLACEMENTS),
            "remove some",
        );
    }
    entries.into_iter().take(limits::REPLACEMENTS).filter_map(replacement).collect()
}
