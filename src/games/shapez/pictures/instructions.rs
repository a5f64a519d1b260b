//! The page that explains the puzzle cards. The engine draws its examples.

use super::PuzzleStyle;
use super::card::{level_mark, step_row};
use super::machines::SHOWN;
use super::view::both_views;
use crate::draw::paragraph::TextStyle;
use crate::draw::rich_text::RichText;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Rect, Size};
use crate::games::shapez::engine::puzzles::{Level, RULES};
use crate::games::shapez::engine::step::{Machine, Step};
use crate::games::shapez::words::PuzzleWord;
use crate::print::column::{BODY, Column, one_page};

const SAMPLE: &str = "RbRbP-Rb:CyCyCy--:Sr------";
/// The arguments for each machine of [`SHOWN`].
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
    let example = |column: &mut Column, machine: Machine, (a, b): (&str, &str)| {
        if let Ok(step) = Step::read(RULES, machine, a, b) {
            let row = step_row(style, step, None, &[], None);
            let room = column.take(row.size.height * 1.3 + Mm(3.0));
            column.scene.fit(row, room, 1.3);
        }
    };
    one_page(paper, margin, |width| {
        let mut page = Column::new(style.fonts, width);
        let room = page.masthead(&words.get(PuzzleWord::PuzzleTitle), &words.get(PuzzleWord::PuzzleTagline));
        for (i, level) in [Level::Halves, Level::Overhangs, Level::PinsAndCrystals].into_iter().enumerate() {
            level_mark(
                &mut page.scene,
                style,
                level,
                Rect::new(room.at(0.1, i as f32 / 3.0), Size::new(room.width() * 0.9, room.height() / 3.0)),
            );
        }

        let [mut left, mut right] = page.halves();
        left.heading(&words.get(PuzzleWord::PlayTitle));
        left.numbered(&words.lines(PuzzleWord::Play));
        right.heading(&words.get(PuzzleWord::PicturesTitle));
        right.text(&words.get(PuzzleWord::Pictures), TextStyle::new(BODY));
        let room = right.take(Mm(27.0));
        right.scene.fit(both_views(RULES.parse(SAMPLE).unwrap_or_default(), Mm(10.0), style.ink_friendly), room, 1.0);
        page.pair([left.scene, right.scene]);

        page.heading(&words.get(PuzzleWord::MachinesTitle));
        for pair in [0, 2, 4] {
            let mut halves = page.halves();
            for (i, column) in (pair..).zip(&mut halves) {
                let (machine, _, help) = SHOWN[i];
                column.text(&words.get(help), TextStyle::new(BODY));
                example(column, machine, EXAMPLES[i]);
            }
            page.pair(halves.map(|half| half.scene));
        }

        page.heading(&words.get(PuzzleWord::GravityTitle));
        let [mut left, mut right] = page.halves();
        left.text(&words.get(PuzzleWord::Gravity), TextStyle::new(BODY));
        example(&mut right, Machine::Cut, ("Rb------:CyCyCyCy", ""));
        page.pair([left.scene, right.scene]);
        page.small_print(&RichText::joined([words.get(PuzzleWord::PuzzleCredit), edition.clone()], " · "));
        page.scene
    })
}
