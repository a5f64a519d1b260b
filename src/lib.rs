//! A print-and-play card generator for the reaction game Smackshapes.
//!
//! The generator is a command-line tool. The library offers its stacking engine, [`shapez`].

mod art;
mod check;
mod cli;
mod color;
mod deck;
mod design;
mod dice;
mod export;
mod game;
mod input;
mod limits;
mod memo;
mod pencil;
mod preview;
mod print;
mod problem;
mod progress;
mod project;
mod render;
mod request;
mod scene;
pub mod shapez;
mod sheet;
mod text;
mod units;
mod watch;

// For `main.rs` alone; not part of the API.
#[doc(hidden)]
pub use cli::run;
