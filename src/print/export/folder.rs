//! The files of one component in an export.

use std::io::{self, Write};
use std::sync::Arc;

use crate::base::problem::Problem;
use crate::draw::scene::{Placed, Scene};
use crate::layout::Face;
use crate::print::job::DrawnPieces;
use crate::print::printable::{Listing, Printable};

/// Receives an export's files one by one, so that they need not all be in memory.
pub trait FileStore: Sync {
    /// Lets `fill` write a file.
    fn stream(&self, name: &str, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem>;

    /// Whether an earlier export has left a file of this name.
    fn has(&self, _name: &str) -> bool {
        false
    }

    fn file(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.stream(name, &mut |out| out.write_all(bytes))
    }
}

pub type FileSink<'a> = &'a dyn FileStore;

/// A component whose Scenes are ready to become files.
pub struct ComponentFolder<'a> {
    pub deck: &'a dyn Printable,
    pub drawn: DrawnPieces,
    /// The folder's path, which ends in a slash, or is empty for a component without a name.
    pub path: String,
}

impl ComponentFolder<'_> {
    /// Returns the listing of the piece at this index among those that were drawn.
    pub fn listing(&self, index: usize) -> &Listing {
        &self.deck.cards()[self.drawn.cards[index]]
    }

    /// Returns the component's name, or else the game's title.
    pub fn title(&self) -> String {
        let name = self.deck.components()[self.drawn.component].name();
        name.map_or_else(|| self.deck.fact("title").to_string(), String::from)
    }
}

/// Rotates one side of a piece by a quarter turn. A back turns the other way than a front, so that both tops lie on one
/// edge when the piece is flipped sideways.
pub fn turned_sideways(scene: &Arc<Scene>, side: Face) -> Arc<Scene> {
    let mut turned = Scene::new(scene.size.sideways());
    let turn = if side == Face::Back { -90.0 } else { 90.0 };
    turned.place(Placed::new(scene.clone(), turned.size.rect().center()).turned(turn));
    Arc::new(turned)
}
