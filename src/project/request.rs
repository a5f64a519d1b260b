//! Loads the deck that a command asks for, and checks as much as that command needs.

use std::sync::Arc;

use crate::base::files::Files;
use crate::base::folder::Folder;
use crate::base::problem::{Located, Problem, Result, Source};
use crate::base::report::Report;
use crate::base::{input, limits};
use crate::deck::ids::find_card;
use crate::deck::words::Words;
use crate::draw::rich_text::RichText;
use crate::draw::text::Fonts;
use crate::draw::units::Size;
use crate::games::shapez::words::PuzzleWord;
use crate::games::smackshapes::dealer::{Card, Deck, Set, deal};
use crate::games::smackshapes::templates::{Artwork, Game, Kit, read_fonts};
use crate::games::smackshapes::words::GameWord;
use crate::games::smackshapes::{check, table};
use crate::print::words::PrintWord;

#[derive(Clone)]
pub struct DeckRequest {
    pub files: Arc<dyn Files>,
    pub sets: Vec<Set>,
    /// `None` for the project's own.
    pub seed: Option<u64>,
    pub table: Option<(Arc<dyn Files>, String)>,
}

/// A checked project, ready to draw, with its card table if there is one.
pub struct Studio {
    pub kit: Kit,
    table: Vec<Located<Card>>,
    pub warnings: Vec<Problem>,
}

pub fn read_game(folder: Folder, report: &Report) -> Game {
    let words = Words::read(Some(&folder), &[GameWord::KEYS, PrintWord::KEYS, PuzzleWord::KEYS].concat(), report);
    Game::read(folder, words, report)
}

impl DeckRequest {
    fn folder(&self) -> Folder {
        Folder::new(self.files.clone())
    }

    /// For commands that draw nothing, and so read no art.
    pub fn load(&self) -> Result<(Game, Deck)> {
        let report = Report::default();
        let project = read_game(self.folder(), &report);
        let table = if report.has_errors() { Vec::new() } else { self.read_table(&project, &report) };
        report.finish()?;
        let deck = self.deal(&project, &table)?;
        Ok((project, deck))
    }

    /// Runs every check for cards of this size and dpi.
    pub fn studio(&self, card: Size, dpi: u32) -> Result<Studio> {
        let report = Report::default();
        let project = read_game(self.folder(), &report);
        // A table means nothing without the project's shapes, colors and slots.
        let table = if !report.has_errors() { self.read_table(&project, &report) } else { Vec::new() };
        let artwork =
            || Artwork::read(&project, &report).inspect(|artwork| check::art(&project, artwork, card, dpi, &report));
        let fonts = || {
            read_fonts(&project, &report).inspect(|fonts| {
                check::words(&project, fonts, &report);
                check::actions(&project, fonts, &report);
                check::table_text(&table, fonts, &report);
            })
        };
        let (artwork, fonts) = rayon::join(artwork, fonts);
        check::slots(&project, &report);
        check::colors(&project, &report);
        let warnings = report.finish()?;
        let (artwork, fonts) = artwork.zip(fonts).ok_or_else(unreadable)?;
        Ok(Studio { kit: Kit { game: project, artwork, fonts }, table, warnings })
    }

    pub fn deck(&self, studio: &Studio) -> Result<Deck> {
        self.deal(&studio.kit.game, &studio.table)
    }

    fn read_table(&self, project: &Game, report: &Report) -> Vec<Located<Card>> {
        let Some((files, path)) = &self.table else { return Vec::new() };
        let Some(bytes) = report.keep(files.read(path, limits::TEXT_FILE_MB)) else { return Vec::new() };
        let source = Source::new(files.display(path), input::decode(&bytes).text);
        table::read(project, self.seed.unwrap_or(project.seed), &source, report)
    }

    fn deal(&self, project: &Game, table: &[Located<Card>]) -> Result<Deck> {
        let seed = self.seed.unwrap_or(project.seed);
        let deck = match self.table {
            Some(_) => Deck {
                seed,
                cards: table
                    .iter()
                    .map(|card| &card.value)
                    .filter(|card| self.sets.contains(&card.set))
                    .cloned()
                    .collect(),
            },
            None => deal(project, seed, &self.sets),
        };
        if deck.cards.is_empty() {
            return Err(
                Problem::new("this deck has no expansion cards", "leave out --only-expansion, or add some").into()
            );
        }
        Ok(deck)
    }

    /// What it takes to print these cards again: the seed, and the table if there is one.
    pub fn edition(&self, kit: &Kit, deck: &Deck) -> RichText {
        let seed = kit.game.words.fill(PrintWord::Seed, &[("seed", RichText::of(deck.seed))]);
        let name = self.table.as_ref().map(|(_, name)| input::composed(name));
        let table = name.map(|name| RichText::of(name.replace(&kit.fonts.missing(&name)[..], "?")));
        RichText::joined([seed].into_iter().chain(table), " · ")
    }
}

/// The same for a dealt deck, which also knows the cards that a flag would add.
pub fn find_dealt(project: &Game, deck: &Deck, wanted: &str) -> Result<usize, Problem> {
    find_card(&deck.ids(), wanted).map_err(|mut problem| {
        if !deck.has_expansion() && find_card(&deal(project, deck.seed, &[Set::Expansion]).ids(), wanted).is_ok() {
            problem.hint = format!("it is an expansion card, so add --expansion; or {}", problem.hint);
        }
        problem
    })
}

/// A project's words and fonts, for what is printed without its art.
pub fn lettering(folder: Folder) -> Result<(Game, Fonts)> {
    let report = Report::default();
    let project = read_game(folder, &report);
    let fonts = read_fonts(&project, &report).inspect(|fonts| check::words(&project, fonts, &report));
    report.finish()?;
    Ok((project, fonts.ok_or_else(unreadable)?))
}

/// Stands in for a reason that a report should have given.
fn unreadable() -> Problem {
    Problem::new("the project's art or fonts cannot be read", "run `smackshapes check`")
}
