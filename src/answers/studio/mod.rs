//! The page's own engine. It holds a project's files, and answers the editor as well as the player.

mod canvas;
mod changing;
mod game;
mod output;
mod project_zip;
mod pruning;
mod question;
mod start;
mod state;

pub use question::Studio;
#[cfg(test)]
pub use question::{StudioAnswer, StudioQuestion};

#[cfg(test)]
mod tests;
