//! A component of a game, as `deck.toml` describes it: pieces of one size and cut, with their rows and layouts.

use encoding_rs::Encoding;

use super::table::{Header, parse_encoding};
use crate::base::choice::Choice;
use crate::base::folder::project_path;
use crate::base::hints::{excerpt, typo_of};
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::toml_file::{Table, Value, ValueKind};
use crate::draw::cut::Cut;
use crate::draw::lengths::{WrittenSize, corner_radius, piece_size};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, POKER};

/// The keys of a `[component.NAME]` table. They also work at the top of the file.
pub const COMPONENT_KEYS: [&str; 13] = [
    "cards", "deal", "copies", "size", "front", "back", "markup", "encoding", "kind", "cut", "corner", "header",
    "columns",
];
/// The keys that give a component its rows. Components do not inherit these from the top of the file.
const ROW_KEYS: [&str; 2] = ["cards", "deal"];
/// The name that selects the rulebook, which no component may have.
const RESERVED_NAME: &str = "rulebook";
const MAX_TABLES: usize = 100;
const MAX_COLUMNS: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 40;
/// A box for smaller cards could not be folded.
const MIN_BOXED_SIDE: Mm = Mm(25.0);

/// What a print shop or a virtual tabletop makes of a component's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ComponentKind {
    /// Cards, which are shuffled into a deck and go into the box.
    #[default]
    Card,
    /// Small pieces, which are kept in a bag.
    Token,
    /// Thick pieces, which are laid on the table.
    Tile,
    /// A large piece, which stays where it is.
    Board,
}

impl Choice for ComponentKind {
    const ALL: &[(ComponentKind, &str, &str)] = &[
        (ComponentKind::Card, "card", "Shuffled into a deck"),
        (ComponentKind::Token, "token", "Kept in a bag"),
        (ComponentKind::Tile, "tile", "Laid on the table"),
        (ComponentKind::Board, "board", "Stays where it is"),
    ];
}

#[derive(Clone)]
pub enum Copies {
    /// The name of the column that gives each row's number of copies. An empty name means that no column does.
    Column(Located<String>),
    /// Every piece is printed this many times.
    Each(usize),
}

#[derive(Clone)]
pub struct Component {
    /// `None` for the only component of a project without `[component]`.
    pub name: Option<Located<String>>,
    pub kind: ComponentKind,
    pub written_size: WrittenSize,
    pub trim: Trim,
    /// Each table's path, with `#` and a sheet's name where it has one.
    pub tables: Vec<Located<String>>,
    pub encoding: Option<&'static Encoding>,
    pub header: Header,
    pub copies: Option<Copies>,
    /// The settings `front` and `back`, which choose each side's layout.
    pub front: Option<Located<String>>,
    pub back: Option<Located<String>>,
    pub has_back: bool,
    pub has_markup: bool,
}

/// The component keys that one table sets. A key that is `None` is inherited from the top of the file, or has its
/// default.
#[derive(Default)]
struct WrittenKeys {
    kind: Option<ComponentKind>,
    size: Option<WrittenSize>,
    cut: Option<Cut>,
    corner: Option<Mm>,
    encoding: Option<&'static Encoding>,
    header: Option<usize>,
    columns: Option<Vec<String>>,
    copies: Option<Copies>,
    front: Option<Located<String>>,
    /// `Some(None)` is `back = false`.
    back: Option<Option<Located<String>>>,
    markup: Option<bool>,
}

/// Reads a text, and reports one that is longer than a phrase may be.
pub fn short_text(value: &Value) -> Option<Located<String>> {
    let limit = limits::PHRASE_CHARACTERS;
    value.parsed(|text| {
        if text.chars().count() > limit {
            let message = message!("too-many-characters", "the limit is {limit} characters", limit);
            return Err(Problem::new(message, "shorten it"));
        }
        Ok(text.to_string())
    })
}

/// Reads a length or a size as text. A bare number is millimeters, as in layouts.
fn length_text(value: &Value) -> Option<String> {
    if value.kind() == ValueKind::Number { Some(format!("{}mm", value.number()?)) } else { value.text() }
}

impl WrittenKeys {
    fn read(table: &Table) -> WrittenKeys {
        let kind = |value: Value| {
            let word = value.text()?;
            let unknown = message!("unknown-kind", "unknown kind `{kind}`", kind = excerpt(&word));
            value.keep(ComponentKind::parse(&word).map_err(|hint| Problem::new(unknown, hint)))
        };
        let size = |value: Value| {
            let bad = message!("bad-card-size", "this is not a card size");
            value.keep(piece_size(&length_text(&value)?).map_err(|why| Problem::new(bad, why)))
        };
        let corner = |value: Value| {
            let bad = message!("bad-corner", "this is not a corner's radius");
            value.keep(corner_radius(&length_text(&value)?).map_err(|why| Problem::new(bad, why)))
        };
        let encoding = |value: Value| {
            let bad = message!("unknown-encoding", "this is not an encoding");
            value.keep(parse_encoding(&value.text()?).map_err(|why| Problem::new(bad, why)))
        };
        let copies = |value: Value| match value.kind() {
            ValueKind::Number => value.whole(0..=limits::CARDS_PER_RUN as u32).map(|each| Copies::Each(each as usize)),
            _ => short_text(&value).map(Copies::Column),
        };
        let back = |value: Value| match value.kind() {
            ValueKind::Flag if value.flag()? => value.fault(
                message!("back-is-true", "`back` names a layout, or is false"),
                "remove this line for the usual back, or write the name of a layout",
            ),
            ValueKind::Flag => Some(None),
            _ => short_text(&value).map(Some),
        };
        let columns = |value: Value| value.one_or_more("columns", MAX_COLUMNS)?.iter().map(Value::text).collect();
        WrittenKeys {
            kind: table.get("kind").and_then(kind),
            size: table.get("size").and_then(size),
            cut: table.get("cut").and_then(|value| value.parsed(Cut::parse)).map(|cut| cut.value),
            corner: table.get("corner").and_then(corner),
            encoding: table.get("encoding").and_then(encoding),
            header: table
                .get("header")
                .and_then(|value| value.whole(1..=limits::CARDS_PER_RUN as u32))
                .map(|row| row as usize),
            columns: table.get("columns").and_then(columns),
            copies: table.get("copies").and_then(copies),
            front: table.get("front").and_then(|value| short_text(&value)),
            back: table.get("back").and_then(back),
            markup: table.get("markup").and_then(|value| value.flag()),
        }
    }

    /// Builds a component from these keys, and takes the missing ones from `defaults`.
    fn into_component(self, defaults: &WrittenKeys) -> Component {
        let cut = self.cut.or(defaults.cut.clone()).unwrap_or_default();
        // A disc or a hex in a poker card's box would be stretched.
        let default_size =
            if matches!(cut, Cut::Rectangle) { WrittenSize::Box(POKER) } else { WrittenSize::Length(POKER.width) };
        let written_size = self.size.or(defaults.size).unwrap_or(default_size);
        let back = self.back.or(defaults.back.clone());
        Component {
            name: None,
            kind: self.kind.or(defaults.kind).unwrap_or_default(),
            written_size,
            trim: Trim::new(cut.bounds(written_size), cut, self.corner.or(defaults.corner).unwrap_or_default()),
            tables: Vec::new(),
            encoding: self.encoding.or(defaults.encoding),
            header: Header { row: self.header.or(defaults.header), names: self.columns.or(defaults.columns.clone()) },
            copies: self.copies.or(defaults.copies.clone()),
            front: self.front.or(defaults.front.clone()),
            has_back: !matches!(back, Some(None)),
            back: back.flatten(),
            has_markup: self.markup.or(defaults.markup).unwrap_or(true),
        }
    }
}

impl Component {
    /// Returns a deck of poker cards, without rows.
    pub fn plain() -> Component {
        WrittenKeys::default().into_component(&WrittenKeys::default())
    }

    /// Reads every component of a project, in the order written, each with its `[[deal]]`.
    pub fn read_all<'a>(top: &Table<'a>, format: u32) -> Vec<(Component, Option<Value<'a>>)> {
        let mut defaults = WrittenKeys::read(top);
        // Markup is on by default from format 2 on.
        defaults.markup = defaults.markup.or(Some(format > 1));
        let Some(written) = top.get("component") else {
            let only = Component { tables: table_paths(top), ..WrittenKeys::default().into_component(&defaults) };
            return vec![(only, top.get("deal"))];
        };
        for (key, _) in top.entries().into_iter().filter(|(key, _)| ROW_KEYS.contains(&key.value.as_str())) {
            let message = message!("rows-outside-component", "`{key}` belongs to no component", key = key.value);
            let hint = "move it under a [component.NAME]; a component's deal is headed [[component.NAME.deal]]";
            top.report().add(Problem::new(message, hint).at(&key.place));
        }
        let mut components: Vec<(Component, Option<Value>)> = Vec::new();
        for (name, value) in named_tables(&written) {
            let names = components.iter().filter_map(|(component, _)| component.name());
            top.report().keep(validate_name(&name.value, names).map_err(|problem| problem.at(&name.place)));
            let Some(table) = value.table(&COMPONENT_KEYS) else { continue };
            if let Some(warning) = misspelled_deal(&name, &value, &components) {
                top.report().add(warning);
            }
            let component = WrittenKeys::read(&table).into_component(&defaults);
            if let Some(corner) = table.get("corner")
                && !component.trim.is_rectangle()
            {
                let message = message!("corner-unused", "only a rectangle has corners to round");
                top.report().add(Problem::warning(message, "remove `corner`, or `cut`").at(&corner.place));
            }
            let component = Component { name: Some(name), tables: table_paths(&table), ..component };
            components.push((component, table.get("deal")));
        }
        components
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.value.as_str())
    }

    /// Whether the component gets a tuck box when its pieces have this trim.
    pub fn is_boxed(&self, trim: &Trim) -> bool {
        self.is_cards() && trim.size.width.min(trim.size.height) >= MIN_BOXED_SIDE
    }

    pub fn is_cards(&self) -> bool {
        self.kind == ComponentKind::Card
    }
}

/// Returns the name and the table of each `[component.NAME]`, up to the limit. Other entries are reported.
fn named_tables<'a>(written: &Value<'a>) -> Vec<(Located<String>, Value<'a>)> {
    let table = if written.kind() == ValueKind::Table { written.table_with_any_keys() } else { None };
    let mut entries = table.map(|table| table.entries()).unwrap_or_default();
    let lacks_name = |(_, value): &(_, Value)| value.kind() != ValueKind::Table;
    if entries.is_empty() || entries.iter().any(lacks_name) {
        let hint = "head each one with its name in single brackets, as in [component.coins]";
        written.fault::<()>(message!("component-without-name", "a component needs a name"), hint);
        entries.retain(|entry| !lacks_name(entry));
    }
    if let Some((name, _)) = entries.get(limits::COMPONENTS) {
        let message = message!("too-many-components", "the limit is {limit} components", limit = limits::COMPONENTS);
        written.report().add(Problem::new(message, "give pieces of one size to one component").at(&name.place));
    }
    entries.truncate(limits::COMPONENTS);
    entries
}

/// Warns of a typo such as `[[component.coin.deal]]` under `[component.coins]`, which starts a second component.
fn misspelled_deal(name: &Located<String>, table: &Value, earlier: &[(Component, Option<Value>)]) -> Option<Problem> {
    let has_own_header = table.place.text().starts_with(['[', '{']);
    if has_own_header {
        return None;
    }
    let without_rows = earlier.iter().filter(|(component, deal)| component.tables.is_empty() && deal.is_none());
    let meant = typo_of(&name.value, &without_rows.filter_map(|(component, _)| component.name()).collect::<Vec<_>>())?;
    let message = message!("stray-component", "this line starts another component, `{name}`", name = name.value);
    let hint = format!("did you mean `{meant}`? If not, add a line above it: [component.{}]", name.value);
    Some(Problem::warning(message, hint).at(&name.place))
}

/// Checks a component's name, which must be usable in a comma-separated list, in `NAME/ID` and as a folder's name.
fn validate_name<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    let is_plain = name.trim() == name && !name.contains(|c: char| c.is_control() || ",/\\".contains(c));
    let hint = if name.is_empty() || !is_plain || name.chars().count() > MAX_NAME_CHARACTERS {
        format!("use up to {MAX_NAME_CHARACTERS} letters, digits and hyphens, as in [component.gold-coins]")
    } else if folded(name) == RESERVED_NAME {
        "that name is kept for the game's rules; choose another".into()
    } else if let Some(other) = others.find(|other| folded(other) == folded(name)) {
        format!("it differs from `{other}` only in its letter case; choose another")
    } else {
        return Ok(());
    };
    Err(Problem::new(
        message!("bad-component-name", "a component cannot be called `{name}`", name = excerpt(name)),
        hint,
    ))
}

fn table_paths(table: &Table) -> Vec<Located<String>> {
    let values = table.get("cards").and_then(|value| value.one_or_more("cards", MAX_TABLES)).unwrap_or_default();
    values.iter().filter_map(|value| value.parsed(project_path)).collect()
}
