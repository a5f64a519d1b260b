//! What a rulebook needs to know of its game.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::deck::field::Record;
use crate::draw::scene::Scene;
use crate::layout::Design;

/// The whole game, whichever of its pieces are printed.
pub trait Game: Sync {
    fn design(&self) -> &Design;
    /// Returns `deck`, `lookup` and `component`, as the rulebook's expressions see them.
    fn facts(&self) -> &Record;
    /// Draws the side of a piece that `piece:NAME` means, cut out and at its true size.
    fn piece(&self, name: &str) -> Result<Arc<Scene>, Problem>;
    /// Draws a few sides that show the game's colors and fonts.
    fn samples(&self) -> Vec<Arc<Scene>>;
    /// Draws a few pieces fanned out, for the title block.
    fn fanned_pieces(&self) -> Scene;
}
