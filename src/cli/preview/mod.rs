//! A page on this computer that shows the deck, and follows the project's files.

mod gallery;
mod server;
mod state;

pub use server::Server;
pub use state::Preview;
