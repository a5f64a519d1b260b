//! Turns the game's cards into rows, and provides the lookups and facts that its layouts read.

use super::dealer::GameCard;
use super::list::ranking_names;
use super::templates::{Aspect, GameDefinition, Traits};
use super::words::GameWord;
use crate::base::dice::Dice;
use crate::deck::field::Field;
use crate::deck::lookup::Lookups;
use crate::deck::row::Row;

/// How far a shape leans, in degrees. Much more, and a square would read as a diamond.
const MIN_TURN: usize = 4;
const MAX_TURN: usize = 14;
/// Shapes shrink by this power of their number. At 0.5, every card would have as much color as any other.
const SHRINK_EXPONENT: f32 = 0.38;
/// `deck.samples` fills a pattern of this many tiles, which is what a poker card's back has.
const SAMPLE_COLUMNS: usize = 4;
const SAMPLE_ROWS: usize = 8;

pub fn card_row(game: &GameDefinition, card: &GameCard) -> Row {
    let action = card.action.as_ref();
    let art_of = |shape: usize| match game.art(Traits { shape, ..card.traits() }) {
        Ok(path) => Field::text(path),
        Err(fault) => Field::Broken {
            shown: String::new(),
            message: fault.into_message().into(),
            hint: "correct the shape's `art`",
        },
    };
    let fields = [
        ("id", Field::text(&card.id)),
        ("set", Field::text(card.set.name())),
        ("number", Field::whole(card.number as u64)),
        ("shape", Field::text(game.name(Aspect::Shape, card.shape))),
        ("color", Field::text(game.name(Aspect::Color, card.color))),
        ("ranking", Field::list(ranking_names(game, card).into_iter().map(Field::text))),
        ("slots", slot_fields(game, card)),
        ("sizes", sizes(game, card.number)),
        ("shape_art", art_of(card.shape)),
        ("art_of", Field::record(game.shapes.iter().enumerate().map(|(i, shape)| (shape.name.as_str(), art_of(i))))),
        ("action", action.map(|action| Field::Rich(action.text.clone())).unwrap_or_default()),
        ("action_icon", action.map(|action| Field::text(action.icon_path())).unwrap_or_default()),
        ("effect", action.map(|action| Field::text(action.effect.name())).unwrap_or_default()),
    ];
    Row {
        id: card.id.clone(),
        component: None,
        set: card.set,
        copies: 1,
        table_rows: Vec::new(),
        fields: fields.into_iter().map(|(name, field)| (name.into(), field)).collect(),
        origins: action.map(|action| ("action".into(), action.origin.clone())).into_iter().collect(),
    }
}

/// Returns the sizes that suit a number, so that a card with a higher number has more color and looks stronger.
fn sizes(game: &GameDefinition, number: usize) -> Field {
    let largest = game.shape_sizes.last().map_or(0.0, |size| size.0 / (number as f32).powf(SHRINK_EXPONENT));
    let suitable = game.shape_sizes.iter().enumerate().filter(|(i, size)| *i == 0 || size.0 <= largest);
    Field::list(suitable.map(|(_, size)| Field::number(size.0.into())))
}

/// Returns the position and turn of each shape on a card. Shapes lean left and right alternately.
fn slot_fields(game: &GameDefinition, card: &GameCard) -> Field {
    // These dice ignore the seed, so that a card from a table looks just as it did when it was dealt.
    let mut dice = Dice::new(card.number as u64, "turns", card.shape as u64);
    let first = dice.below(2);
    let place = |(i, &slot): (usize, &usize)| {
        let side = [1.0, -1.0][(first + i) % 2];
        let turn = (MIN_TURN + dice.below(MAX_TURN - MIN_TURN + 1)) as f64 * side;
        let slot = &game.slots[slot];
        Field::record([("x", Field::number(slot.x)), ("y", Field::number(slot.y)), ("turn", Field::number(turn))])
    };
    Field::list(card.slots.iter().enumerate().map(place))
}

/// Returns the lookup tables `shape` and `color`.
pub fn game_lookups(game: &GameDefinition) -> Lookups {
    let mut lookups = Lookups::default();
    for (i, shape) in game.shapes.iter().enumerate() {
        let entry = [
            ("art".into(), Field::text(game.default_art(i, 0))),
            ("word".into(), Field::text(&shape.word.plain.value)),
            ("tint".into(), Field::text(shape.tint.name())),
        ];
        lookups.add("shape", &shape.name, entry.into());
    }
    for (place, color) in (1..).zip(&game.colors) {
        let entry = [
            ("hex".into(), Field::text(color.tint.value.to_string())),
            ("word".into(), Field::text(&color.word.plain.value)),
            ("hatch".into(), Field::whole(place)),
        ];
        lookups.add("color", &color.name, entry.into());
    }
    lookups
}

fn sample_of(game: &GameDefinition, shape: usize, color: usize) -> Field {
    Field::record([
        ("shape", Field::text(&game.shapes[shape].name)),
        ("color", Field::text(&game.colors[color].name)),
        ("art", Field::text(game.default_art(shape, color))),
    ])
}

/// Returns the fields that layouts see under `deck`.
pub fn game_facts(game: &GameDefinition) -> Vec<(&'static str, Field)> {
    let word = |word: GameWord| Field::text(game.words.get(word).to_string());
    let names = |aspect: Aspect| {
        Field::list(game.values(aspect).into_iter().map(|value| Field::text(game.name(aspect, value))))
    };
    // Shapes and colors run on at different paces, so that neighbors differ in both.
    let sample = |tile: usize| {
        let (column, row) = (tile % SAMPLE_COLUMNS, tile / SAMPLE_COLUMNS);
        let shape = (column + 2 * row + row / 2).checked_rem(game.shapes.len())?;
        let color = (column + 2 * row + row / 2 * 2 + row / 4).checked_rem(game.colors.len())?;
        Some(sample_of(game, shape, color))
    };
    vec![
        ("title", word(GameWord::Title)),
        ("tagline", word(GameWord::Tagline)),
        ("credit", word(GameWord::Credit)),
        ("players", word(GameWord::Players)),
        ("shapes", names(Aspect::Shape)),
        ("colors", names(Aspect::Color)),
        ("sizes", Field::list(game.shape_sizes.iter().map(|size| Field::number(size.0.into())))),
        (
            "parade",
            Field::list(
                (0..game.shapes.len()).filter_map(|i| Some(sample_of(game, i, i.checked_rem(game.colors.len())?))),
            ),
        ),
        ("samples", Field::list((0..SAMPLE_COLUMNS * SAMPLE_ROWS).filter_map(sample))),
    ]
}
