//! The real binary, from the outside, in scratch folders.

mod art;
mod browser;
mod exports;
mod frozen;
mod game;
mod generate;
mod layers;
mod pdf;
mod pictures;
mod preview;
mod printing;
mod projects;
mod running;
mod scratch;
mod shapez;
mod tables;
