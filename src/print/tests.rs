use super::printable::{Listing, Printable};
use super::printout::lay_out;
use super::settings::{PrintChoices, PrintSettings};
use super::sheet::{Backs, Flip, SheetSetup};
use super::words::PrintWord;
use crate::base::folder::Folder;
use crate::base::report::Report;
use crate::deck::field::Record;
use crate::deck::settings::DeckSettings;
use crate::deck::words::Words;
use crate::draw::color::Rgb;
use crate::draw::lengths::A4;
use crate::draw::scene::{Item, Page, Placed, Scene};
use crate::draw::text::RichText;
use crate::draw::transform::mapped;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Size};
use crate::layout::{Assets, Design, Drawn, Job};
use std::sync::Arc;

/// Cards that carry their number, on both sides, as the shade of an arrow that points up.
struct Numbered {
    design: Design,
    facts: Record,
    words: Words,
    cards: Vec<Listing>,
}

fn numbered() -> Numbered {
    let folder = Folder::built_in();
    let report = Report::default();
    let assets = Assets::read(&folder, &DeckSettings::default(), &report).unwrap();
    Numbered {
        design: Design::plain(Arc::new(assets)),
        facts: Record::new(),
        words: Words::read(None, PrintWord::KEYS, &report),
        cards: (0..13)
            .map(|card| Listing { id: card.to_string(), component: 0, copies: 1, description: String::new() })
            .collect(),
    }
}

fn arrow(card: usize, size: Size) -> Drawn {
    let mut scene = Scene::new(size);
    scene.fill([size.rect().at(0.5, 0.1), size.rect().at(0.8, 0.9), size.rect().at(0.2, 0.9)], Rgb([card as u8; 3]));
    scene.into()
}

impl Printable for Numbered {
    fn design(&self) -> &Design {
        &self.design
    }
    fn facts(&self) -> &Record {
        &self.facts
    }
    fn words(&self) -> &Words {
        &self.words
    }
    fn source_label(&self) -> RichText {
        RichText::of("seed 1")
    }
    fn cards(&self) -> &[Listing] {
        &self.cards
    }
    fn front(&self, card: usize, trim: &Trim, _: &Job) -> Drawn {
        arrow(card, trim.size)
    }
    fn back(&self, card: usize, trim: &Trim, _: &Job) -> Drawn {
        arrow(card, trim.size)
    }
    fn back_identity(&self, card: usize) -> (String, u64) {
        (String::new(), card as u64)
    }
    fn rules(&self, paper: Size, _: Mm, _: &Trim, _: &Job) -> Option<Scene> {
        Some(Scene::new(paper))
    }
}

/// Returns each card's number, and the position of its arrow's tip on the page.
fn tips(page: &Page) -> Vec<(u8, Point)> {
    let tip = |card: &Placed| {
        let Item::Fill { outline, color } = &card.scene.items[0] else { panic!("not an arrow") };
        (color.0[0], mapped(card.transform(), outline.flattened()[0][0]))
    };
    page.cards.iter().map(|card| tip(&card.placed)).collect()
}

#[test]
fn each_back_lies_behind_its_own_front_and_points_the_same_way() {
    let deck = numbered();
    let offset = Point::mm(-2.0, 1.0);
    for (paper, flip, turns_like_a_book) in [
        (A4, Flip::Long, true),
        (A4, Flip::Short, false),
        (A4.sideways(), Flip::Long, false),
        (A4.sideways(), Flip::Short, true),
    ] {
        let usual = PrintChoices::default().settings();
        let setup = SheetSetup { paper, flip, backs: Backs::Duplex, back_offset: offset, ..usual.setup };
        let (pages, ..) = lay_out(&deck, &PrintSettings { setup, copies: 2, has_box: true, ..usual }).unwrap();
        assert!(pages.len() % 2 == 0 && pages[0].cards.is_empty() && pages[1].cards.is_empty());
        let mut order = Vec::new();
        for sheet in pages.chunks(2) {
            assert_eq!(sheet[0].cards.len(), sheet[1].cards.len());
            for ((number, front), (back_number, back)) in tips(&sheet[0]).into_iter().zip(tips(&sheet[1])) {
                let back = back - offset;
                let through = if turns_like_a_book {
                    Point { x: paper.width - back.x, ..back }
                } else {
                    Point { y: paper.height - back.y, ..back }
                };
                assert!(number == back_number && (through - front).length() < Mm(0.01));
                order.push(number);
            }
        }
        assert_eq!(order, (0..13).chain(0..13).collect::<Vec<u8>>());
    }
}
