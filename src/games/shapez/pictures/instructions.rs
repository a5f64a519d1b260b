//! Draws the page that explains the puzzle cards. The engine runs its examples.

use super::card::level_mark;
use super::machines::PUZZLE_MACHINES;
use super::solution::step_row;
use super::style::PuzzleStyle;
use super::view::both_views;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Rect, Size};
use crate::games::shapez::engine::puzzles::{Level, RULES};
use crate::games::shapez::engine::step::{Machine, Step};
use crate::games::shapez::words::PuzzleWord;
use crate::print::column::{BODY, TextColumn, one_page};

const SAMPLE: &str = "RbRbP-Rb:CyCyCy--:Sr------";
const SAMPLE_RADIUS: Mm = Mm(10.0);
const SAMPLE_HEIGHT: Mm = Mm(27.0);
/// The indent of the list of levels, as a share of the room beside the title.
const LEVELS_INDENT: f32 = 0.1;
const EXAMPLE_SCALE: f32 = 1.3;
const AFTER_EXAMPLE: Mm = Mm(3.0);
/// The arguments for each machine of [`PUZZLE_MACHINES`].
const EXAMPLES: [(&str, &str); 6] = [
    ("CrCrRbRb", ""),
    ("Sy----Cg", ""),
    ("Rb----Rb", "CyCy----"),
    ("CrCrCrCr", "RbRbRbRb"),
    ("--CgCg--", ""),
    ("Rr--Rr--", "c"),
];

pub fn instructions(style: PuzzleStyle, edition: &RichText, paper: Size, margin: Mm) -> Scene {
    let words = style.words;
    let example = |column: &mut TextColumn, machine: Machine, (a, b): (&str, &str)| {
        if let Ok(step) = Step::read(RULES, machine, a, b) {
            let row = step_row(style, step);
            let room = column.take(row.size.height * EXAMPLE_SCALE + AFTER_EXAMPLE);
            column.scene.fit(row, room, EXAMPLE_SCALE);
        }
    };
    one_page(paper, margin, |width| {
        let mut page = TextColumn::new(style.fonts, width);
        let room = page.masthead(&words.get(PuzzleWord::PuzzleTitle), &words.get(PuzzleWord::PuzzleTagline));
        for (i, level) in [Level::Halves, Level::Overhangs, Level::PinsAndCrystals].into_iter().enumerate() {
            let corner = room.at(LEVELS_INDENT, i as f32 / 3.0);
            let size = Size::new(room.width() * (1.0 - LEVELS_INDENT), room.height() / 3.0);
            level_mark(&mut page.scene, style, level, Rect::new(corner, size));
        }

        let [mut left, mut right] = page.halves();
        left.heading(&words.get(PuzzleWord::PlayTitle));
        left.numbered(&words.lines(PuzzleWord::Play));
        right.heading(&words.get(PuzzleWord::PicturesTitle));
        right.text(&words.get(PuzzleWord::Pictures), BODY);
        let room = right.take(SAMPLE_HEIGHT);
        let sample = RULES.parse(SAMPLE).expect("`SAMPLE` is the code of a stable shape");
        right.scene.fit(both_views(sample, SAMPLE_RADIUS, style.ink_friendly), room, 1.0);
        page.pair([left.scene, right.scene]);

        page.heading(&words.get(PuzzleWord::MachinesTitle));
        for pair in [0, 2, 4] {
            let mut halves = page.halves();
            for (i, column) in (pair..).zip(&mut halves) {
                let (machine, _, help) = PUZZLE_MACHINES[i];
                column.text(&words.get(help), BODY);
                example(column, machine, EXAMPLES[i]);
            }
            page.pair(halves.map(|half| half.scene));
        }

        page.heading(&words.get(PuzzleWord::GravityTitle));
        let [mut left, mut right] = page.halves();
        left.text(&words.get(PuzzleWord::Gravity), BODY);
        example(&mut right, Machine::Cut, ("Rb------:CyCyCyCy", ""));
        page.pair([left.scene, right.scene]);
        page.small_print(&RichText::joined([words.get(PuzzleWord::PuzzleCredit), edition.clone()], " · "));
        page.scene
    })
}
