//! Reads the game's keys in `templates/deck.toml`: its shapes, colors and numbers.

use super::formula::CardFormula;
use super::noun::{Noun, read_label};
use crate::base::folder::art_path;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::toml_file::{Table, Value};
use crate::deck::field::Field;
use crate::deck::ids::id_stem;
use crate::draw::color::Rgb;
use crate::draw::pencil::TintMode;
use crate::games::smackshapes::bounds;
use crate::layout::tint_mode;

pub const GAME_KEYS: [&str; 4] = ["numbers", "shape", "color", "even"];

#[derive(Clone, Debug)]
pub struct ShapeEntry {
    pub name: String,
    pub word: Noun,
    /// The path of the shape's art, and the place to blame for it.
    pub art: Located<CardFormula>,
    pub tint: TintMode,
}

#[derive(Clone, Debug)]
pub struct ColorEntry {
    pub name: String,
    pub word: Noun,
    pub tint: Located<Rgb>,
}

/// Each set's numbers, smallest first.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    pub base: Vec<Located<usize>>,
    pub expansion: Vec<Located<usize>>,
}

pub struct DeckFile {
    pub shapes: Vec<ShapeEntry>,
    pub colors: Vec<ColorEntry>,
    pub numbers: Numbers,
}

impl DeckFile {
    /// Reads as much as it can. A list with a reported fault may be short or empty.
    pub fn read(top: &Table) -> DeckFile {
        DeckFile {
            shapes: shapes(top).unwrap_or_default(),
            colors: colors(top).unwrap_or_default(),
            numbers: numbers(top).unwrap_or_default(),
        }
    }
}

fn shapes(top: &Table) -> Option<Vec<ShapeEntry>> {
    let mut names = Vec::new();
    let list = top.require("shape", "[[shape]]")?.list_of("shapes", bounds::SHAPES)?;
    let shape = |value: &Value| {
        let table = value.table(&["name", "word", "forms", "art", "tint"])?;
        let art = table.get("art").map(|art| art.parsed(art_formula));
        let tint = table.get("tint").and_then(|tint| tint.parsed(|mode| tint_mode(&Field::text(mode))));
        let (name, word) = name_and_word(&table, "shape", &mut names)?;
        let default_art =
            Located { value: CardFormula::fixed(&format!("art/shapes/{}", name.value)), place: name.place };
        let tint = tint.map(|tint| tint.value).unwrap_or_default();
        Some(ShapeEntry { name: name.value, word, art: art.unwrap_or(Some(default_art))?, tint })
    };
    Some(list.iter().filter_map(shape).collect())
}

/// Parses a shape's `art`. A fixed path is checked here, and one that depends on the card is checked for each card.
fn art_formula(path: &str) -> Result<CardFormula, Problem> {
    let art = CardFormula::parse_path(path)?;
    if art.is_fixed() { Ok(CardFormula::fixed(&art_path(path)?)) } else { Ok(art) }
}

fn colors(top: &Table) -> Option<Vec<ColorEntry>> {
    let mut names = Vec::new();
    let list = top.require("color", "[[color]]")?.list_of("colors", bounds::COLORS)?;
    let color = |value: &Value| {
        let table = value.table(&["name", "word", "forms", "hex"])?;
        let named = name_and_word(&table, "color", &mut names);
        let hex = table.require("hex", "hex = \"#e5341b\"")?;
        let text = hex.text()?;
        let tint = Rgb::parse(&text).or_else(|| {
            let message = message!("bad-hex-color", "`{text}` is not a hex color", text);
            hex.fault(message, "write it like \"#e5341b\"")
        })?;
        let (name, word) = named?;
        Some(ColorEntry { name: name.value, word, tint: Located { value: tint, place: hex.place } })
    };
    Some(list.iter().filter_map(color).collect())
}

/// Reads the name and word of a shape or color. `taken` collects the folded names, to refuse a duplicate.
fn name_and_word(table: &Table, kind: &str, taken: &mut Vec<Located<String>>) -> Option<(Located<String>, Noun)> {
    let value = table.require("name", "name = \"heart\"")?;
    let name = read_label(&value);
    let word = Noun::read(table, name.clone());
    let name = name?;
    let key = folded(&id_stem(&name.value));
    if let Some(first) = taken.iter().find(|first| first.value == key) {
        let message = message!("repeated-name", "duplicate {kind} name `{name}`", kind, name = name.value);
        return value.fault(message, format!("line {} has it too; give each {kind} its own name", first.place.line()));
    }
    taken.push(Located { value: key, place: name.place.clone() });
    Some((name, word?))
}

fn numbers(top: &Table) -> Option<Numbers> {
    let table = top.require("numbers", "[numbers]")?.table(&["base", "expansion"])?;
    let base =
        table.require("base", "base = [1, 2, 3, 4, 6, 8]").map_or_else(Vec::new, |list| number_set(&list, 1, &[]));
    let expansion = table.get("expansion").map_or_else(Vec::new, |list| number_set(&list, 0, &base));
    Some(Numbers { base, expansion })
}

/// Reads one set's numbers and sorts them. None of them may be in `base`.
fn number_set(list: &Value, min_count: usize, base: &[Located<usize>]) -> Vec<Located<usize>> {
    let mut set: Vec<Located<usize>> = Vec::new();
    for value in list.list_of("numbers in a set", min_count..=*bounds::NUMBERS.end() as usize).unwrap_or_default() {
        let Some(number) = value.whole(bounds::NUMBERS).map(|number| number as usize) else { continue };
        let hint = "no two cards may share shape and number, so list each number once";
        if base.iter().any(|known| known.value == number) {
            value.fault::<()>(message!("number-in-both-sets", "the number {number} is in both sets", number), hint);
        } else if set.iter().any(|known| known.value == number) {
            value.fault::<()>(message!("repeated-number", "the number {number} is listed twice", number), hint);
        } else {
            set.push(Located { value: number, place: value.place });
        }
    }
    set.sort_by_key(|number| number.value);
    set
}
