//! The rules of play, and what follows from them. Nothing here draws.

pub mod balance;
pub mod examples;
mod reasons;
mod referee;
pub mod search;

pub use reasons::reasons;
pub use referee::Referee;

#[cfg(test)]
mod tests;
