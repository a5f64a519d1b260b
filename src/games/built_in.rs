//! What a built-in game adds to a project: a dealer in place of tables, checks of its own, and rules.

use std::any::Any;

use crate::base::folder::Folder;
use crate::base::problem::{Place, Problem};
use crate::base::report::Report;
use crate::base::toml_file::Table;
use crate::deck::field::{Field, Record};
use crate::deck::list::Lists;
use crate::deck::lookup::Lookups;
use crate::deck::row::{Row, Set};
use crate::deck::table::NamedTable;
use crate::deck::words::{WordKey, Words};
use crate::draw::art::Pictures;
use crate::draw::color::Rgb;
use crate::draw::press::Press;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Size};
use crate::layout::{Design, Job};
use crate::print::Printable;
use crate::rulebook::TextBlock;

/// What is known of a game before any project is read.
pub struct GameEntry {
    /// The value of `game` in `deck.toml`, and the name of its PDF.
    pub name: &'static str,
    pub title: &'static str,
    /// Its own keys at the top of `deck.toml`, and its own sections in a language's file.
    pub keys: &'static [&'static str],
    pub language_sections: &'static [&'static str],
    pub words: &'static [WordKey],
    /// The word that is its title, which no language translates.
    pub title_word: WordKey,
    /// An upper bound on the cards of one deal.
    pub most_cards: usize,
    /// Reads as much of the game as it can from a project and its `deck.toml`.
    pub read: fn(&Folder, &Table, Words, &Report) -> Box<dyn BuiltInGame>,
}

/// The outcome of a search for a fair deal.
pub struct FoundSeed {
    pub seed: u64,
    /// Says how it falls short, if no fair one was found.
    pub warning: Option<Problem>,
}

/// A game as one project has it.
pub trait BuiltInGame: Any + Send + Sync {
    fn entry(&self) -> &'static GameEntry;
    /// The places where the project has words of its own for the game's things.
    fn own_words(&self) -> Vec<&Place>;
    /// Takes a language's words, and returns the places of the texts that it lacks.
    fn translate(&mut self, language: &Table, words: &Words) -> Vec<Place>;
    /// Each place in the templates, with what to write there to get the same game in another language.
    fn edits_toward(&self, translated: &dyn BuiltInGame) -> Vec<(Place, String)>;
    /// Reads the tables that stand in for its dealer, once its words are settled.
    fn finish_reading(&mut self, tables: &[NamedTable], report: &Report);

    fn lookups(&self) -> Lookups;
    /// What its layouts see under `deck`.
    fn facts(&self) -> Vec<(&'static str, Field)>;
    fn has_table(&self) -> bool;
    fn has_expansion(&self) -> bool;
    /// Whether the project asks for its dealer's cards to be made even.
    fn is_even(&self) -> bool;

    /// `sets` is `None` for the base cards, or for every card of a table.
    fn deal(&self, seed: u64, sets: Option<&[Set]>, is_even: bool, report: &Report) -> Box<dyn GameDeal>;
    /// The first seed from `first` on that deals fairly.
    fn fair_seed(&self, first: u64, is_even: bool) -> FoundSeed;

    /// Opens every picture that it may need. `table` has the cards of its table, if it has one.
    fn check_art(&self, table: Option<&dyn GameDeal>, pictures: &Pictures, report: &Report);
    /// Tries its layouts on made-up cards, so that no seed can deal one that fails.
    fn check_design(
        &self,
        table: Option<&dyn GameDeal>,
        design: &Design,
        lookups: &Lookups,
        facts: &Record,
        report: &Report,
    );
}

/// The cards that such a game has dealt. Each is known by its place among them.
pub trait GameDeal: Any + Send + Sync {
    fn rows(&self) -> Vec<Row>;
    fn keep_only(&mut self, cards: &[usize]);
    fn lists(&self) -> Lists;
    /// What a player calls a card.
    fn name(&self, card: usize) -> String;
    /// A card's main text.
    fn description(&self, card: usize) -> String;
    /// Up to `count` of the cards `among`, to show the deck off.
    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize>;

    /// `face` draws a card of `printed` for an example.
    fn rules_page(
        &self,
        printed: &dyn Printable,
        face: &dyn Fn(usize) -> Scene,
        paper: Size,
        margin: Mm,
        job: &Job,
    ) -> Scene;
    fn rules_text(&self) -> Vec<TextBlock>;
    /// The rules on sides of cards of this size.
    fn rules_cards(&self, printed: &dyn Printable, face: &dyn Fn(usize) -> Scene, size: Size, job: &Job) -> Vec<Scene>;

    /// What would spoil the game, however well it prints.
    fn flaws(&self) -> Vec<Problem>;
    /// The colors that a press makes hard to tell apart.
    fn on_press(&self, press: &Press) -> Vec<Problem>;
    fn color_name(&self, color: Rgb) -> Option<String>;
}
