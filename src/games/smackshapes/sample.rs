//! The built-in game, for tests.

use super::templates::Game;
use crate::project::{ProjectFiles, ProjectSource};

pub fn sample_game() -> Game {
    let project = ProjectSource::load(&ProjectFiles::built_in()).unwrap();
    super::entry::templates_of(project.game().unwrap()).unwrap().clone()
}
