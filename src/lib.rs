//! A print-and-play card generator for the reaction game Smackshapes.
//!
//! The generator is a command-line tool. The library offers its stacking engine, [`shapez`].

mod base;
mod cli;
mod deck;
mod draw;
mod games;
mod layout;
mod print;
mod project;

#[doc(inline)]
pub use games::shapez::engine as shapez;

// For `main.rs` alone; not part of the API.
#[doc(hidden)]
pub use cli::run;
