//! Draws the rules page's sections one below the other, on the sides of cards.

use super::rules::{RulesPage, STEPS};
use super::worked_round::WorkedRound;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, Size, safe_zone};
use crate::games::smackshapes::words::GameWord;
use crate::print::column::{BETWEEN_SECTIONS, BODY, TextColumn};

/// Sections are laid out this wide, and then scaled to the card.
const USUAL_WIDTH: Mm = Mm(82.0);
/// At the smallest scale, the text has 7 points.
const MIN_SCALE: f32 = 0.59;
const MAX_SCALE: f32 = 0.9;
/// A further margin, because pencil lines overshoot their boxes.
const INSIDE_SAFE_ZONE: Mm = Mm(1.2);
const TITLE: TextStyle = TextStyle::new(Mm(9.0)).bold();
const FOOT_HEIGHT: Mm = Mm(2.8);
const FOOT: TextStyle = TextStyle::new(Mm(2.4)).right().colored(Rgb::GRAY);

/// Returns one Scene for each side. `face` draws one of the deck's cards, for the examples.
pub fn rules_cards(rules: &RulesPage, face: &dyn Fn(usize) -> Scene, card: Size) -> Vec<Scene> {
    let fonts = &rules.sprites.assets.fonts;
    let inside = safe_zone(card).inset(INSIDE_SAFE_ZONE);
    let room = Rect { bottom: inside.bottom - FOOT_HEIGHT, ..inside };
    let scale = (room.width().min(room.height()) / USUAL_WIDTH).clamp(MIN_SCALE, MAX_SCALE);
    let mut sides: Vec<Scene> = Vec::new();
    for (gap, block) in blocks(rules, face, room.width() / scale) {
        match sides.last_mut().filter(|side| (side.size.height + gap + block.size.height) * scale <= room.height()) {
            Some(side) => {
                let top = side.size.height + gap;
                side.size.height = top + block.size.height;
                side.put(block, Point::new(Mm::ZERO, top));
            }
            None => sides.push(block),
        }
    }
    let count = sides.len();
    let finish = |(i, content): (usize, Scene)| {
        let mut side = Scene::new(card);
        let height = (content.size.height * scale).min(room.height());
        side.fit(content, Rect { bottom: room.top + height, ..room }, scale);
        label(&mut side, fonts, &RichText::of(format!("{}/{count}", i + 1)), Rect { top: room.bottom, ..inside }, FOOT);
        side
    };
    sides.into_iter().enumerate().map(finish).collect()
}

/// Returns the blocks that are never split between sides, each with the gap above it.
fn blocks(rules: &RulesPage, face: &dyn Fn(usize) -> Scene, width: Mm) -> Vec<(Mm, Scene)> {
    let mut blocks = Vec::new();
    let mut add = |gap: Mm, fill: &dyn Fn(&mut TextColumn)| {
        let mut column = rules.column(width);
        fill(&mut column);
        if !column.scene.items.is_empty() {
            blocks.push((gap, column.scene));
        }
    };
    let rounds = WorkedRound::all(rules.sprites.game, rules.deck, face);
    let (base, expansion): (Vec<_>, Vec<_>) = rounds.iter().partition(|round| round.is_of_base_game());
    add(Mm::ZERO, &|column| {
        column.text(&rules.title, TITLE);
        column.text(&rules.word(GameWord::Players), BODY);
    });
    for section in [RulesPage::setup, RulesPage::round, RulesPage::winner] {
        add(BETWEEN_SECTIONS, &|column| section(rules, column));
    }
    for round in &base {
        add(BETWEEN_SECTIONS, &|column| round.draw(column, rules.sprites));
    }
    add(BETWEEN_SECTIONS, &|column| rules.end(column));
    add(BETWEEN_SECTIONS, &|column| rules.questions(column));
    if rules.deck.has_expansion() {
        add(BETWEEN_SECTIONS, &|column| {
            rules.actions_head(column);
            // The steps are read as one list, so their heading never ends a side.
            for step in 0..STEPS.len() / 2 {
                rules.step(column, step);
            }
        });
        for step in STEPS.len() / 2..STEPS.len() {
            add(Mm::ZERO, &|column| rules.step(column, step));
        }
        for round in &expansion {
            add(BETWEEN_SECTIONS, &|column| round.draw(column, rules.sprites));
        }
    }
    add(Mm::ZERO, &|column| column.small_print(&rules.small_print));
    blocks
}
