//! The page that explains the puzzle cards. The engine draws its examples.

use super::Look;
use super::card::{level_mark, step_row};
use super::machines::SHOWN;
use super::view::both_views;
use crate::design::column::{BODY, Column, one_page};
use crate::design::paragraph::Lettering;
use crate::project::{Word, Wording};
use crate::scene::Scene;
use crate::shapez::puzzles::{Level, RULES};
use crate::shapez::step::{Machine, Step};
use crate::units::{Mm, Rect, Size};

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

pub fn instructions(look: Look, edition: &Wording, paper: Size, margin: Mm) -> Scene {
    let words = look.words;
    let example = |column: &mut Column, machine: Machine, (a, b): (&str, &str)| {
        if let Ok(step) = Step::read(RULES, machine, a, b) {
            let row = step_row(look, step, None, &[], None);
            let room = column.take(row.size.height * 1.3 + Mm(3.0));
            column.scene.fit(row, room, 1.3);
        }
    };
    one_page(paper, margin, |width| {
        let mut page = Column::new(look.fonts, width);
        let room = page.masthead(&words.get(Word::PuzzleTitle), &words.get(Word::PuzzleTagline));
        for (i, level) in [Level::Halves, Level::Overhangs, Level::PinsAndCrystals].into_iter().enumerate() {
            level_mark(
                &mut page.scene,
                look,
                level,
                Rect::new(room.at(0.1, i as f32 / 3.0), Size::new(room.width() * 0.9, room.height() / 3.0)),
            );
        }

        let [mut left, mut right] = page.halves();
        left.heading(&words.get(Word::PlayTitle));
        left.numbered(&words.lines(Word::Play));
        right.heading(&words.get(Word::PicturesTitle));
        right.text(&words.get(Word::Pictures), Lettering::new(BODY));
        let room = right.take(Mm(27.0));
        right.scene.fit(both_views(RULES.parse(SAMPLE).unwrap_or_default(), Mm(10.0), look.ink_friendly), room, 1.0);
        page.pair([left.scene, right.scene]);

        page.heading(&words.get(Word::MachinesTitle));
        for pair in [0, 2, 4] {
            let mut halves = page.halves();
            for (i, column) in (pair..).zip(&mut halves) {
                let (machine, _, help) = SHOWN[i];
                column.text(&words.get(help), Lettering::new(BODY));
                example(column, machine, EXAMPLES[i]);
            }
            page.pair(halves.map(|half| half.scene));
        }

        page.heading(&words.get(Word::GravityTitle));
        let [mut left, mut right] = page.halves();
        left.text(&words.get(Word::Gravity), Lettering::new(BODY));
        example(&mut right, Machine::Cut, ("Rb------:CyCyCyCy", ""));
        page.pair([left.scene, right.scene]);
        page.small_print(&Wording::joined([words.get(Word::PuzzleCredit), edition.clone()], " · "));
        page.scene
    })
}
