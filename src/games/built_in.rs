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

/// The facts about a built-in game that are known before any project is read.
pub struct GameEntry {
    /// The value of `game` in `deck.toml`, and the name of its PDF.
    pub name: &'static str,
    pub title: &'static str,
    /// The game's keys at the top of `deck.toml`.
    pub keys: &'static [&'static str],
    /// The game's sections in a language file.
    pub language_sections: &'static [&'static str],
    /// The game's keys in `templates/words.toml`.
    pub words: &'static [WordKey],
    /// The word that holds the game's title, which no language translates.
    pub title_word: WordKey,
    /// An upper bound on the cards of one deal.
    pub max_cards: usize,
    /// Reads as much of the game as it can from a project and its `deck.toml`.
    pub read: fn(&Folder, &Table, Words, &Report) -> Box<dyn BuiltInGame>,
}

/// The outcome of a search for a fair deal.
pub struct FoundSeed {
    pub seed: u64,
    /// Says how the seed falls short, if no fair seed was found.
    pub warning: Option<Problem>,
}

/// A built-in game, as one project's templates define it.
pub trait BuiltInGame: Any + Send + Sync {
    /// Returns the facts about the game that no project changes.
    fn entry(&self) -> &'static GameEntry;
    /// Returns the places where the project gives a thing of the game, such as a shape, a word other than its name.
    fn custom_word_places(&self) -> Vec<&Place>;
    /// Applies a language file, and returns the places of the texts that the file does not translate.
    fn translate(&mut self, language: &Table, words: &Words) -> Vec<Place>;
    /// Returns the edits that turn the templates into those of `translated`, each as a place and its new text.
    fn translation_edits(&self, translated: &dyn BuiltInGame) -> Vec<(Place, String)>;
    /// Checks the translated templates, and reads the card table that replaces the dealer, if there is one.
    fn finish_reading(&mut self, tables: &[NamedTable], report: &Report);

    /// Returns the lookup tables that the game adds to its rows.
    fn lookups(&self) -> Lookups;
    /// Returns the fields that layouts see under `deck`.
    fn facts(&self) -> Vec<(&'static str, Field)>;
    /// Whether the cards come from a card table instead of the dealer.
    fn has_table(&self) -> bool;
    fn has_expansion(&self) -> bool;
    /// Whether the project asks for an even deck, in which all shapes and colors win about equally often.
    fn is_even(&self) -> bool;

    /// Deals the cards of `sets`. `None` asks for the base cards, or for every card of a table.
    fn deal(&self, seed: u64, sets: Option<&[Set]>, is_even: bool, report: &Report) -> Box<dyn GameDeal>;
    /// Searches for the first seed from `first` on that deals fairly.
    fn fair_seed(&self, first: u64, is_even: bool) -> FoundSeed;

    /// Opens every picture that the game may need. `table` has the cards of the card table, if there is one.
    fn check_art(&self, table: Option<&dyn GameDeal>, pictures: &Pictures, report: &Report);
    /// Tries the layouts on made-up cards, so that no seed can deal a card that fails.
    fn check_design(
        &self,
        table: Option<&dyn GameDeal>,
        design: &Design,
        lookups: &Lookups,
        facts: &Record,
        report: &Report,
    );
}

/// The cards that a built-in game has dealt. A card is identified by its index among them.
pub trait GameDeal: Any + Send + Sync {
    /// Returns one row for each card, for the layouts.
    fn rows(&self) -> Vec<Row>;
    /// Keeps only the cards at these indexes, in the given order.
    fn keep_only(&mut self, cards: &[usize]);
    /// Returns the card list as a grid, as JSON and as CSV.
    fn lists(&self) -> Lists;
    /// Returns what a player calls a card.
    fn name(&self, card: usize) -> String;
    /// Returns a card's main text.
    fn description(&self, card: usize) -> String;
    /// Picks up to `count` of the cards `among`, to show the deck off.
    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize>;

    /// Draws the rules page. `face` draws a card of `printed`, for the examples.
    fn rules_page(
        &self,
        printed: &dyn Printable,
        face: &dyn Fn(usize) -> Scene,
        paper: Size,
        margin: Mm,
        job: &Job,
    ) -> Scene;
    /// Returns the rules as text, for a screen.
    fn rules_text(&self) -> Vec<TextBlock>;
    /// Draws the rules on cards of this size, with one Scene for each side.
    fn rules_cards(&self, printed: &dyn Printable, face: &dyn Fn(usize) -> Scene, size: Size, job: &Job) -> Vec<Scene>;

    /// Returns warnings about what would spoil the game, however well it prints.
    fn flaws(&self) -> Vec<Problem>;
    /// Returns warnings about colors that this press makes hard to tell apart.
    fn press_warnings(&self, press: &Press) -> Vec<Problem>;
    /// Returns the game's name for a color, or `None` if the game has no such color.
    fn color_name(&self, color: Rgb) -> Option<String>;
}
