//! The built-in game, for tests.

use super::templates::GameDefinition;
use crate::project::{ProjectFiles, ProjectSource};

pub fn sample_game() -> GameDefinition {
    let project = ProjectSource::load(&ProjectFiles::built_in()).unwrap();
    super::entry::templates_of(project.game().unwrap()).unwrap().clone()
}
