//! The built-in game, for tests.

use crate::project::{ProjectFiles as Files, ProjectSource as Opened};

use super::templates::Game;

pub fn sample_game() -> Game {
    Opened::load(&Files::built_in()).unwrap().game().unwrap().clone()
}
