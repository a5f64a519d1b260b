use super::*;
use crate::draw::color::Rgb;
use crate::draw::render::placement;
use crate::draw::scene::Item;
use crate::games::smackshapes::templates::Kit as Assets;

/// Cards that carry their number, on both sides, as the shade of an arrow that points up.
struct Numbered(Assets);

fn arrow(card: usize, size: Size) -> Scene {
    let mut scene = Scene::new(size);
    scene.fill([size.rect().at(0.5, 0.1), size.rect().at(0.8, 0.9), size.rect().at(0.2, 0.9)], Rgb([card as u8; 3]));
    scene
}

impl Printable for Numbered {
    fn fonts(&self) -> &Fonts {
        &self.0.fonts
    }
    fn words(&self) -> &Words {
        &self.0.game.words
    }
    fn title(&self) -> RichText {
        RichText::of("Numbered")
    }
    fn edition(&self) -> RichText {
        RichText::of("seed 1")
    }
    fn count(&self) -> usize {
        13
    }
    fn find(&self, id: &str) -> Result<usize, Problem> {
        Ok(id.parse().unwrap())
    }
    fn front(&self, card: usize, size: Size) -> Scene {
        arrow(card, size)
    }
    fn backs(&self, cards: &[usize], size: Size, _: Mm) -> Vec<Arc<Scene>> {
        cards.iter().map(|&card| Arc::new(arrow(card, size))).collect()
    }
    fn rules(&self, paper: Size, _: Mm) -> Scene {
        Scene::new(paper)
    }
    fn cover(&self) -> Cover {
        let blank = RichText::default;
        Cover { title: blank(), tagline: blank(), credit: blank(), faces: Vec::new(), ink_friendly: false }
    }
}

/// Each card's number, and where its arrow's tip is on the page.
fn tips(page: &Page) -> Vec<(u8, Point)> {
    let tip = |card: &Placed| {
        let Item::Fill { outline, color } = &card.scene.items[0] else { panic!("not an arrow") };
        let mut tip = tiny_skia::Point::from_xy(outline[0].x.0, outline[0].y.0);
        placement(card).map_point(&mut tip);
        (color.0[0], Point::mm(tip.x, tip.y))
    };
    page.cards.iter().map(tip).collect()
}

#[test]
fn each_back_lies_behind_its_own_front_and_points_the_same_way() {
    let deck = Numbered(Assets::sample());
    let offset = Point::mm(-2.0, 1.0);
    for (paper, flip, turns_like_a_book) in [
        (A4, Flip::Long, true),
        (A4, Flip::Short, false),
        (A4.sideways(), Flip::Long, false),
        (A4.sideways(), Flip::Short, true),
    ] {
        let setup = Setup { paper, flip, backs: Backs::Duplex, back_offset: offset, ..Settings::default().setup };
        let (pages, ..) = lay_out(&deck, &Settings { setup, copies: 2, has_box: true, ..Settings::default() }).unwrap();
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
