//! Finds the distinct Scenes of a PDF, so that a card that is printed many times is stored once.

use std::collections::HashMap;
use std::sync::Arc;

use crate::draw::scene::{Placed, Scene};
use crate::draw::units::Mm;

#[derive(Default)]
pub struct DistinctScenes<'a> {
    /// Each Scene with its bleed, in the order of first use.
    pub scenes: Vec<(&'a Scene, Mm)>,
    numbers: HashMap<*const Scene, usize>,
}

impl<'a> DistinctScenes<'a> {
    pub fn of(placed: impl Iterator<Item = (&'a Placed, Mm)>) -> DistinctScenes<'a> {
        let DistinctScenes { mut scenes, mut numbers } = DistinctScenes::default();
        for (placed, bleed) in placed {
            numbers.entry(Arc::as_ptr(&placed.scene)).or_insert_with(|| {
                scenes.push((&*placed.scene, bleed));
                scenes.len() - 1
            });
        }
        DistinctScenes { scenes, numbers }
    }

    /// Returns the index of a placed Scene in `scenes`.
    pub fn number(&self, placed: &Placed) -> usize {
        self.numbers[&Arc::as_ptr(&placed.scene)]
    }
}
