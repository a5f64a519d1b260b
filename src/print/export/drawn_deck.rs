//! A deck whose Scenes are ready to become files.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::draw::scene::{Placed, Scene};
use crate::layout::{Face, JobSettings};
use crate::print::printable::{DeckBacks, Printable};

pub struct DrawnDeck<'a> {
    pub deck: &'a dyn Printable,
    /// The chosen cards, in the deck's order. `faces` and `backs` follow this list.
    pub cards: &'a [usize],
    pub faces: Vec<Arc<Scene>>,
    pub backs: DeckBacks,
    pub settings: JobSettings,
}

/// Shops take a wide card turned on its end, and flip it sideways. Its back turns the other way, so
/// that both tops lie on one edge of the card.
pub fn upright(scene: &Arc<Scene>, side: Face) -> Arc<Scene> {
    if scene.size.width <= scene.size.height {
        return scene.clone();
    }
    let mut turned = Scene::new(scene.size.sideways());
    turned.place(Placed::new(scene.clone(), turned.size.rect().center()).turned(if side == Face::Back {
        -90.0
    } else {
        90.0
    }));
    Arc::new(turned)
}

/// Takes each finished file by its name, so that they need not all be in memory.
pub type FileSink<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Problem> + Sync);
