//! The rules of play, and what follows from them. Nothing here draws.

pub mod balance;
pub mod even;
pub mod examples;
pub mod fair;
pub mod flaws;
mod reasons;
mod referee;
pub mod search;

pub use reasons::{brief_reasons, card_name, reasons};
pub use referee::Referee;

#[cfg(test)]
mod tests;
