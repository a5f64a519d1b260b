//! The check for commands that work only with Smackshapes.

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::games::smackshapes::dealt::DealtGame;
use crate::project::DealtRows;

/// Returns the dealt game, or an error that names `command` if the project is another deck.
pub fn require_game<'a>(dealt: &'a DealtRows, command: &str) -> Result<&'a DealtGame, Problem> {
    dealt.game.as_deref().and_then(DealtGame::of).ok_or_else(|| {
        let message = message!(
            "command-needs-game",
            "`{command}` needs the game Smackshapes, and this project is a deck of its own",
            command
        );
        Problem::new(message, "run it in a project whose deck.toml has: game = \"smackshapes\"")
    })
}
