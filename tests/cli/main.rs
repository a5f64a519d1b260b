//! The real binary, from the outside, in scratch folders.

mod art;
mod browser;
mod decks;
mod encodings;
mod examples;
mod exports;
mod frozen;
mod game;
mod generate;
mod layers;
mod layouts;
mod pdf;
mod photos;
mod pictures;
mod preview;
mod printing;
mod projects;
mod running;
mod saving;
mod scratch;
mod shapez;
mod starters;
mod tables;
mod text;
mod workbooks;
