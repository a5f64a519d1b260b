//! A deck whose Scenes are ready to become files.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::draw::scene::Scene;
use crate::print::printable::{DeckBacks, Printable};

pub struct DrawnDeck<'a> {
    pub deck: &'a dyn Printable,
    /// The chosen cards, in the deck's order. `faces` and `backs` follow this list.
    pub cards: &'a [usize],
    pub faces: Vec<Arc<Scene>>,
    pub backs: DeckBacks,
}

/// Takes each finished file by its name, so that they need not all be in memory.
pub type FileSink<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Problem> + Sync);
