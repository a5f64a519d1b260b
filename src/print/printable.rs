//! The trait through which printing reads a deck.

use crate::base::problem::Problem;
use crate::deck::component::Component;
use crate::deck::facts::deck_fact;
use crate::deck::field::Record;
use crate::deck::ids::find_card;
use crate::deck::settings::OldDefault;
use crate::deck::words::Words;
use crate::draw::scene::Scene;
use crate::draw::text::{Fonts, RichText};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};
use crate::layout::{Design, Drawn, Job, JobSettings};
use crate::rulebook::{PageFormat, Rulebook, SetRulebook, TextBlock};

/// The facts about a piece that lists and file names need.
#[derive(Clone)]
pub struct Listing {
    pub id: String,
    /// The index of the piece's component in the project.
    pub component: usize,
    pub copies: usize,
    /// The piece's main text, for people who cannot see its picture.
    pub description: String,
}

/// How much of a game a deal holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    WholeGame,
    /// All the pieces of some components.
    SomeComponents,
    /// A selection of single pieces.
    SomePieces,
}

/// A game or a deck that can be printed. A piece is identified by its index in `cards`, where the pieces of one
/// component are adjacent.
pub trait Printable: Sync {
    fn design(&self) -> &Design;
    /// Returns the variables `deck` and `lookup`, as layouts see them.
    fn facts(&self) -> &Record;
    fn words(&self) -> &Words;
    /// Names the deal or the table, such as "seed 7".
    fn source_label(&self) -> RichText;
    fn cards(&self) -> &[Listing];
    /// Lays out a piece's front.
    fn front(&self, card: usize, trim: &Trim, job: &Job) -> Drawn;
    /// Lays out a piece's back. `trim` is the piece as seen from the front, as it is for `front`.
    fn back(&self, card: usize, trim: &Trim, job: &Job) -> Drawn;
    /// Returns a name for the card's back, and a number that cards with the same back share.
    fn back_identity(&self, card: usize) -> (String, u64);

    /// Lays out the rules page, if the game has one. Its example cards have this trim.
    fn rules(&self, _paper: Size, _margin: Mm, _trim: &Trim, _job: &Job) -> Option<Scene> {
        None
    }

    /// Returns the rulebook. Returns `None` if there is none, or if only other components were asked for.
    fn rulebook(&self) -> Option<&Rulebook> {
        None
    }

    /// Whether the rulebook was asked for, and no piece.
    fn is_rulebook_alone(&self) -> bool {
        false
    }

    /// Typesets the project's rulebook, whether or not it was asked for.
    fn typeset_rulebook(&self, _format: PageFormat, _job: &Job) -> Option<SetRulebook> {
        None
    }

    /// Returns the text of the rulebook or the rules page, which is empty if there is neither.
    fn rules_text(&self) -> Vec<TextBlock> {
        Vec::new()
    }

    /// Lays out the rules on cards, with one Scene for each side.
    fn rules_cards(&self, _trim: &Trim, _job: &Job) -> Option<Vec<Scene>> {
        None
    }

    /// Returns the warnings that are known before anything is drawn.
    fn warnings(&self, _settings: &JobSettings) -> Vec<Problem> {
        Vec::new()
    }

    /// Returns the index of the piece with this id.
    fn find(&self, id: &str) -> Result<usize, Problem> {
        find_card(&self.ids(), id)
    }

    /// Picks up to `count` cards from `among`, to show the deck off.
    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        evenly_picked(among, count)
    }

    fn coverage(&self) -> Coverage {
        Coverage::WholeGame
    }

    /// Whether the project relies on a default of an older format.
    fn keeps_old_default(&self, _old: OldDefault) -> bool {
        true
    }

    fn has_back(&self, card: usize) -> bool {
        self.component_of(card).has_back
    }

    /// Returns a piece's name and its main text, as a player reads them.
    fn tooltip(&self, card: usize) -> (String, String) {
        (self.cards()[card].id.clone(), self.cards()[card].description.clone())
    }

    /// Returns a name for each piece, by which a player can find it in the box.
    fn piece_names(&self) -> Vec<String> {
        self.ids().into_iter().map(String::from).collect()
    }

    fn components(&self) -> &[Component] {
        &self.design().components
    }

    fn component_of(&self, card: usize) -> &Component {
        &self.components()[self.cards()[card].component]
    }

    /// Groups pieces by component. `cards` must be in the deck's order.
    fn by_component<'a>(&self, cards: &'a [usize]) -> Vec<&'a [usize]> {
        cards.chunk_by(|&a, &b| self.cards()[a].component == self.cards()[b].component).collect()
    }

    /// Returns the name of a file or a component, with `?` for each letter that the fonts lack.
    fn printable_name(&self, name: &str) -> RichText {
        RichText::of(name.replace(&self.fonts().missing(name)[..], "?"))
    }

    fn ids(&self) -> Vec<&str> {
        self.cards().iter().map(|card| card.id.as_str()).collect()
    }

    fn fonts(&self) -> &Fonts {
        &self.design().assets.fonts
    }

    /// Returns the title for a PDF's metadata.
    fn file_title(&self) -> String {
        let source = RichText::listed([self.fact("version"), self.source_label()], " · ").to_string();
        if source.is_empty() { self.fact("title").to_string() } else { format!("{} ({source})", self.fact("title")) }
    }

    /// Returns one of the texts that layouts see under `deck`, such as `title`.
    fn fact(&self, name: &str) -> RichText {
        deck_fact(self.facts(), name)
    }
}

/// Picks up to `count` cards at even intervals from `among`.
pub fn evenly_picked(among: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(among.len());
    (0..count).map(|i| among[(2 * i + 1) * among.len() / (2 * count)]).collect()
}
