//! A print-and-play card generator for any deck, with the reaction game Smackshapes built in.
//!
//! The generator is a command-line tool. The library offers its stacking engine, [`shapez`].

// Without the command line, nothing calls the card engine yet.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod base;
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
