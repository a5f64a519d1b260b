//! Loads the deck that a command asks for, and checks as much as that command needs.

use std::path::PathBuf;

use crate::deck::{Card, Deck, Set, deal, table};
use crate::problem::{Problem, Report, Result, Source, nearest};
use crate::project::{Artwork, Folder, Kit, Project, Word, Wording, Written, read_fonts};
use crate::text::Fonts;
use crate::units::Size;
use crate::{check, input, limits};

#[derive(Clone)]
pub struct DeckRequest {
    pub folder: Folder,
    pub sets: Vec<Set>,
    /// `None` for the project's own.
    pub seed: Option<u64>,
    pub table: Option<PathBuf>,
}

/// A checked project, ready to draw, with its card table if there is one.
pub struct Studio {
    pub kit: Kit,
    table: Vec<Written<Card>>,
    pub warnings: Vec<Problem>,
}

impl DeckRequest {
    /// For commands that draw nothing, and so read no art.
    pub fn load(&self) -> Result<(Project, Deck)> {
        let project = Project::load(self.folder.clone())?;
        let report = Report::default();
        let table = self.read_table(&project, &report);
        report.finish()?;
        let deck = self.deal(&project, &table)?;
        Ok((project, deck))
    }

    /// Runs every check for cards of this size and dpi.
    pub fn studio(&self, card: Size, dpi: u32) -> Result<Studio> {
        let report = Report::default();
        let project = Project::read(self.folder.clone(), &report);
        // A table means nothing without the project's shapes, colors and slots.
        let table = if report.is_empty() { self.read_table(&project, &report) } else { Vec::new() };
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
        Ok(Studio { kit: Kit { project, artwork, fonts }, table, warnings })
    }

    pub fn deck(&self, studio: &Studio) -> Result<Deck> {
        self.deal(&studio.kit.project, &studio.table)
    }

    fn read_table(&self, project: &Project, report: &Report) -> Vec<Written<Card>> {
        let Some(path) = &self.table else { return Vec::new() };
        let Some(bytes) = report.keep(input::read(path, limits::TEXT_FILE_MB)) else { return Vec::new() };
        let source = Source::new(path.display().to_string(), input::decode(&bytes).text);
        table::read(project, self.seed.unwrap_or(project.seed), &source, report)
    }

    fn deal(&self, project: &Project, table: &[Written<Card>]) -> Result<Deck> {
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
    pub fn edition(&self, kit: &Kit, deck: &Deck) -> Wording {
        let seed = kit.project.words.fill(Word::Seed, &[("seed", Wording::of(deck.seed))]);
        let name =
            self.table.as_ref().and_then(|path| path.file_name()).map(|name| input::composed(&name.to_string_lossy()));
        let table = name.map(|name| Wording::of(name.replace(&kit.fonts.missing(&name)[..], "?")));
        Wording::joined([seed].into_iter().chain(table), " · ")
    }
}

/// The place of a card in `ids`, whatever the letter case.
pub fn find_card(ids: &[&str], wanted: &str) -> std::result::Result<usize, Problem> {
    let found = ids
        .iter()
        .position(|id| *id == wanted)
        .or_else(|| ids.iter().position(|id| input::folded(id) == input::folded(wanted)));
    found.ok_or_else(|| {
        let hint = nearest(wanted, ids.iter().copied()).map(|(id, _)| format!("did you mean `{id}`?"));
        Problem::new(format!("this deck has no card `{wanted}`"), hint.unwrap_or_default())
    })
}

/// The same for a dealt deck, which also knows the cards that a flag would add.
pub fn find_dealt(project: &Project, deck: &Deck, wanted: &str) -> std::result::Result<usize, Problem> {
    find_card(&deck.ids(), wanted).map_err(|mut problem| {
        if !deck.has_expansion() && find_card(&deal(project, deck.seed, &[Set::Expansion]).ids(), wanted).is_ok() {
            problem.hint = format!("it is an expansion card, so add --expansion; or {}", problem.hint);
        }
        problem
    })
}

/// The cards that `--only` names, in the deck's order; all `count` of them without it.
pub fn choose(
    count: usize,
    only: &[String],
    find: impl Fn(&str) -> std::result::Result<usize, Problem>,
) -> Result<Vec<usize>> {
    let report = Report::default();
    let named: Vec<usize> = only
        .iter()
        .map(|id| id.trim())
        .filter(|id| !id.is_empty())
        .filter_map(|id| report.keep(find(id).map_err(|problem| problem.within("--only"))))
        .collect();
    report.finish()?;
    if named.is_empty() && !only.is_empty() {
        return Err(Problem::new("--only names no card", "give ids, such as --only star-2,circle-8").into());
    }
    Ok((0..count).filter(|card| only.is_empty() || named.contains(card)).collect())
}

/// A project's words and fonts, for what is printed without its art.
pub fn lettering(folder: Folder) -> Result<(Project, Fonts)> {
    let report = Report::default();
    let project = Project::read(folder, &report);
    let fonts = read_fonts(&project, &report).inspect(|fonts| check::words(&project, fonts, &report));
    report.finish()?;
    Ok((project, fonts.ok_or_else(unreadable)?))
}

/// Stands in for a reason that a report should have given.
fn unreadable() -> Problem {
    Problem::new("the project's art or fonts cannot be read", "run `smackshapes check`")
}
