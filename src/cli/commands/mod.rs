//! One file for each command.

pub mod analyze;
pub mod calibrate;
pub mod cards;
pub mod check;
pub mod export;
pub mod generate;
pub mod icons;
pub mod init;
pub mod judge;
pub mod manual;
pub mod preview;
mod require_game;
pub mod shapez;
pub mod sketch;
