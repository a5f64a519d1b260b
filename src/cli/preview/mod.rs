//! A page on this computer that shows the deck, and follows the project's files.

mod routes;
mod server;
mod state;
mod whole_deck;

pub use server::Server;
pub use state::Preview;
