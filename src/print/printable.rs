//! What printing needs to know of a deck.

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

/// A piece, as lists and file names know it.
#[derive(Clone)]
pub struct Listing {
    pub id: String,
    /// Its component's place in the project.
    pub component: usize,
    pub copies: usize,
    /// Its main text, for those who cannot see it.
    pub description: String,
}

/// How much of a game a deal holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    WholeGame,
    /// All the pieces of some components.
    SomeComponents,
    SomePieces,
}

/// A game, or a deck. Its pieces are known by their place in it, and those of one component lie together.
pub trait Printable: Sync {
    fn design(&self) -> &Design;
    /// `deck` and `lookup`, as layouts see them.
    fn facts(&self) -> &Record;
    fn words(&self) -> &Words;
    /// Names the deal or the table, such as "seed 7".
    fn source_label(&self) -> RichText;
    fn cards(&self) -> &[Listing];
    /// For both sides, `trim` is the piece as its front shows it.
    fn front(&self, card: usize, trim: &Trim, job: &Job) -> Drawn;
    fn back(&self, card: usize, trim: &Trim, job: &Job) -> Drawn;
    /// A name for the card's back, and a number that cards with the same back share.
    fn back_identity(&self, card: usize) -> (String, u64);

    /// The rules page, whose examples are cards with this trim.
    fn rules(&self, _paper: Size, _margin: Mm, _trim: &Trim, _job: &Job) -> Option<Scene> {
        None
    }

    /// The rulebook, unless other components were asked for without it.
    fn rulebook(&self) -> Option<&Rulebook> {
        None
    }

    /// Whether the rulebook was asked for, and no piece.
    fn is_rulebook_alone(&self) -> bool {
        false
    }

    /// The project's rulebook, whether or not it was asked for.
    fn set_rulebook(&self, _format: PageFormat, _job: &Job) -> Option<SetRulebook> {
        None
    }

    /// The rulebook or the rules page, as text. It is empty if there is neither.
    fn rules_text(&self) -> Vec<TextBlock> {
        Vec::new()
    }

    /// The rules on sides of cards.
    fn rules_cards(&self, _trim: &Trim, _job: &Job) -> Option<Vec<Scene>> {
        None
    }

    /// What is wrong with it, short of an error, before anything is drawn.
    fn warnings(&self, _settings: &JobSettings) -> Vec<Problem> {
        Vec::new()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        find_card(&self.ids(), id)
    }

    /// Up to `count` of the cards `among`, to show the deck off.
    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        evenly_picked(among, count)
    }

    fn coverage(&self) -> Coverage {
        Coverage::WholeGame
    }

    /// Whether it relies on a default of an older format.
    fn keeps(&self, _old: OldDefault) -> bool {
        true
    }

    fn has_back(&self, card: usize) -> bool {
        self.component_of(card).has_back
    }

    /// A piece's name and its main text, as a player reads them.
    fn tooltip(&self, card: usize) -> (String, String) {
        (self.cards()[card].id.clone(), self.cards()[card].description.clone())
    }

    /// For each piece, what tells it from the others in the box.
    fn piece_names(&self) -> Vec<String> {
        self.ids().into_iter().map(String::from).collect()
    }

    fn components(&self) -> &[Component] {
        &self.design().components
    }

    fn component_of(&self, card: usize) -> &Component {
        &self.components()[self.cards()[card].component]
    }

    /// Parts some pieces, which are in the deck's order, into those of each component.
    fn by_component<'a>(&self, cards: &'a [usize]) -> Vec<&'a [usize]> {
        cards.chunk_by(|&a, &b| self.cards()[a].component == self.cards()[b].component).collect()
    }

    /// The name of a file or a component, with `?` for each letter that the fonts lack.
    fn printable_name(&self, name: &str) -> RichText {
        RichText::of(name.replace(&self.fonts().missing(name)[..], "?"))
    }

    fn ids(&self) -> Vec<&str> {
        self.cards().iter().map(|card| card.id.as_str()).collect()
    }

    fn fonts(&self) -> &Fonts {
        &self.design().assets.fonts
    }

    /// What a PDF says that it holds.
    fn file_title(&self) -> String {
        let source = RichText::listed([self.fact("version"), self.source_label()], " · ").to_string();
        if source.is_empty() { self.fact("title").to_string() } else { format!("{} ({source})", self.fact("title")) }
    }

    /// One of the texts that layouts see under `deck`, such as `title`.
    fn fact(&self, name: &str) -> RichText {
        deck_fact(self.facts(), name)
    }
}

/// Up to `count` cards, spread over all of them.
pub fn evenly_picked(among: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(among.len());
    (0..count).map(|i| among[(2 * i + 1) * among.len() / (2 * count)]).collect()
}
