//! For the commands that only Smackshapes has.

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::games::smackshapes::dealt::DealtGame;
use crate::project::DealtRows;

/// The game and its deal, for a command that makes no sense for other decks.
pub fn the_game<'a>(dealt: &'a DealtRows, command: &str) -> Result<&'a DealtGame, Problem> {
    dealt.game.as_deref().and_then(DealtGame::of).ok_or_else(|| {
        let message = message!(
            "command-needs-game",
            "`{command}` needs the game Smackshapes, and this project is a deck of its own",
            command
        );
        Problem::new(message, "run it in a project whose deck.toml has: game = \"smackshapes\"")
    })
}
