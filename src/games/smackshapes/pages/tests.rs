use tiny_skia::Pixmap;

use super::scatter;
use super::*;
use crate::draw::render::Renderer;
use crate::draw::scene::{Item, Scene};
use crate::draw::units::{Mm, POKER, SAFE_INSET, Size};
use crate::games::smackshapes::dealer::{Set, deal};
use crate::games::smackshapes::templates::Kit;

const DPI: f32 = 127.0;
const PIXELS_PER_MM: f32 = 5.0;

fn inked(picture: &Pixmap) -> impl Iterator<Item = usize> {
    picture
        .pixels()
        .iter()
        .enumerate()
        .filter(|(_, pixel)| pixel.red().min(pixel.green()).min(pixel.blue()) < 225)
        .map(|(i, _)| i)
}

#[test]
fn shapes_touch_nothing_and_all_ink_is_in_the_safe_zone() {
    let (kit, renderer) = (Kit::sample(), Renderer::default());
    let sizes = [
        POKER,
        POKER,
        POKER,
        Size::mm(44.45, 63.5),
        Size::mm(69.85, 120.65),
        Size::mm(57.15, 88.9),
        Size::mm(70.0, 70.0),
        Size::mm(86.0, 59.0),
    ];
    for (seed, size) in sizes.into_iter().enumerate() {
        for card in deal(&kit.game, seed as u64, &[Set::Base, Set::Expansion]).cards {
            let is_shape = |item: &Item| matches!(item, Item::Sprite(sprite) if card.slots.iter().any(|&slot| kit.game.slots[slot].center(size) == sprite.center));
            let (shapes, rest): (Vec<Item>, Vec<Item>) =
                face(Style { kit: &kit, ink_friendly: false }, &card, size).items.into_iter().partition(is_shape);
            assert_eq!(shapes.len(), card.number);
            for shape in &shapes {
                let Item::Sprite(sprite) = shape else { unreachable!() };
                assert!(sprite.turn != 0.0 && sprite.turn.abs() <= 15.0, "{} turns {}", card.id, sprite.turn);
                assert!(size != POKER || (12.0..=26.5).contains(&sprite.size.0), "{} is {}", card.id, sprite.size);
            }
            let mut is_taken = std::collections::HashSet::new();
            for items in shapes.into_iter().map(|shape| vec![shape]).chain([rest]) {
                let picture = renderer.picture(&Scene { size, items }, Mm::ZERO, DPI);
                for pixel in inked(&picture) {
                    assert!(is_taken.insert(pixel), "{} overlaps at {size}", card.id);
                    let (x, y) =
                        ((pixel as u32 % picture.width()) as f32 + 0.5, (pixel as u32 / picture.width()) as f32 + 0.5);
                    let to_edge = x.min(y).min(picture.width() as f32 - x).min(picture.height() as f32 - y);
                    assert!(
                        to_edge + 0.5 >= SAFE_INSET.0 * PIXELS_PER_MM,
                        "{} leaves the safe zone at {size}",
                        card.id
                    );
                }
            }
        }
    }
}

#[test]
fn shapes_keep_their_share_of_the_smallest_card() {
    let (kit, size) = (Kit::sample(), Size::mm(25.0, 25.0));
    for card in deal(&kit.game, 1, &[Set::Base, Set::Expansion]).cards {
        let shapes = scatter::scatter(Style { kit: &kit, ink_friendly: false }, &card, &CardLayout::new(size));
        assert!(shapes[0].size > Mm(2.5), "{} is {}", card.id, shapes[0].size);
    }
}

#[test]
fn the_back_repeats_across_its_edges() {
    let kit = Kit::sample();
    let picture =
        Renderer::default().picture(&back(Style { kit: &kit, ink_friendly: false }, POKER, Mm(2.54)), Mm(2.54), 100.0);
    // The bleed past one edge is what lies inside the opposite one, where a neighbor would be.
    let pairs = (0..20).flat_map(|edge| {
        (0..100).flat_map(move |along| [((edge, along), (edge + 250, along)), ((along, edge), (along, edge + 350))])
    });
    let (mut inked, mut different) = (0, 0);
    for (here, there) in pairs {
        let [here, there] = [here, there].map(|(x, y)| picture.pixel(x, y).unwrap().green());
        (inked, different) = (inked + u32::from(here < 240), different + u32::from(here.abs_diff(there) > 8));
    }
    assert!(inked > 600 && different == 0, "{inked} inked, {different} different");
}
