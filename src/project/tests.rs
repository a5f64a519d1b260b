//! Tests the built-in game as its layouts draw it.

use std::sync::Arc;

use tiny_skia::Pixmap;

use super::deal::Deal;
use super::designed::DesignedProject;
use super::rows::Selection;
use super::source::ProjectFiles;
use crate::deck::row::Set;
use crate::draw::lengths::{BRIDGE, MINI, TAROT};
use crate::draw::render::Renderer;
use crate::draw::scene::{Group, Item, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, POKER, SAFE_INSET, Size};
use crate::games::smackshapes::dealt::DealtGame;
use crate::layout::{Job, JobSettings};
use crate::print::Printable;

const DPI: f32 = 127.0;
const PIXELS_PER_MM: f32 = 5.0;

fn built_in() -> Arc<DesignedProject> {
    DesignedProject::load(&ProjectFiles::built_in(), None).unwrap()
}

fn every_card(designed: &Arc<DesignedProject>, seed: usize) -> Deal {
    Deal::new(designed, &Selection::of_sets(Some(seed as u64), &Set::ALL)).unwrap()
}

fn inked_indices(picture: &Pixmap) -> impl Iterator<Item = usize> {
    picture
        .pixels()
        .iter()
        .enumerate()
        .filter(|(_, pixel)| pixel.red().min(pixel.green()).min(pixel.blue()) < 225)
        .map(|(i, _)| i)
}

/// Returns the size and the turn of a tinted shape, which is the only item on a face that is turned.
fn as_shape(item: &Item) -> Option<(Mm, f32)> {
    let Item::Group(Group { items, transform, .. }) = item else { return None };
    let [Item::Picture(picture)] = &items[..] else { return None };
    Some((picture.longer_side(), transform.ky.asin().to_degrees()))
}

#[test]
fn shapes_touch_nothing_and_all_ink_is_in_the_safe_zone() {
    let designed = built_in();
    let renderer = Renderer::default();
    let sizes = [POKER, POKER, POKER, MINI, TAROT, BRIDGE, Size::mm(70.0, 70.0), Size::mm(86.0, 59.0)];
    for (seed, size) in sizes.into_iter().enumerate() {
        let deal = every_card(&designed, seed);
        let job = Job::new(JobSettings::default());
        for (index, card) in DealtGame::of(deal.game().unwrap()).unwrap().deck.cards.iter().enumerate() {
            let (shapes, rest): (Vec<Item>, Vec<Item>) = deal
                .front(index, &Trim::rectangle(size), &job)
                .scene
                .items
                .into_iter()
                .partition(|item| as_shape(item).is_some());
            assert_eq!(shapes.len(), card.number);
            for (side, turn) in shapes.iter().filter_map(as_shape) {
                assert!(turn != 0.0 && turn.abs() <= 15.0, "{} turns {turn}", card.id);
                assert!(size != POKER || (12.0..=26.5).contains(&side.0), "{} is {side}", card.id);
            }
            let mut inked_pixels = std::collections::HashSet::new();
            for items in shapes.into_iter().map(|shape| vec![shape]).chain([rest]) {
                let picture = renderer.picture(&Scene { size, items }, Mm::ZERO, DPI).unwrap();
                for pixel in inked_indices(&picture) {
                    assert!(inked_pixels.insert(pixel), "{} overlaps at {size}", card.id);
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
    let designed = built_in();
    let job = Job::new(JobSettings::default());
    let deal = every_card(&designed, 1);
    for (index, card) in deal.cards().iter().enumerate() {
        let (side, _) = deal
            .front(index, &Trim::rectangle(Size::mm(25.0, 25.0)), &job)
            .scene
            .items
            .iter()
            .find_map(as_shape)
            .unwrap();
        assert!(side > Mm(2.5), "{} is {side}", card.id);
    }
}

#[test]
fn the_back_repeats_across_its_edges() {
    let designed = built_in();
    let bleed = Mm(2.54);
    let back = every_card(&designed, 1)
        .back(0, &Trim::rectangle(POKER), &Job::new(JobSettings { bleed, ..JobSettings::default() }))
        .scene;
    let picture = Renderer::default().picture(&back, bleed, 100.0).unwrap();
    // The bleed past one edge is what lies inside the opposite one, where a neighbor would be.
    let pairs = (0..20).flat_map(|edge| {
        (0..100).flat_map(move |along| [((edge, along), (edge + 250, along)), ((along, edge), (along, edge + 350))])
    });
    let (mut inked, mut different) = (0, 0);
    for (here, there) in pairs {
        let [here, there] = [here, there].map(|(x, y)| picture.pixel(x, y).unwrap().green());
        inked += u32::from(here < 240);
        different += u32::from(here.abs_diff(there) > 8);
    }
    assert!(inked > 600 && different == 0, "{inked} inked, {different} different");
}
