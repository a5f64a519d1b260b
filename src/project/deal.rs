//! One deal of a project, as something to print.

use std::sync::Arc;

use super::designed::{DesignedProject, check_names};
use super::piece_names::piece_names;
use super::rows::{DealtRows, Selection};
use super::whole_game::WholeGame;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::field::Record;
use crate::deck::ids::NAME_FIELDS;
use crate::deck::settings::OldDefault;
use crate::deck::words::Words;
use crate::draw::lengths::WrittenSize;
use crate::draw::press::Press;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};
use crate::games::GameDeal;
use crate::layout::{Design, Drawn, Face, Job, JobSettings, ink_friendly_unused};
use crate::print::settings::PrintSettings;
use crate::print::words::PrintWord;
use crate::print::{Coverage, Listing, PrintJob, Printable, box_fronts, color_shifts, evenly_picked, rulebook_pages};
use crate::rulebook::{PageFormat, Rulebook, SetRulebook, TextBlock};

/// How far a check goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    /// Every side is laid out.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Layouts,
    /// Every picture is decoded too, and unclosed markup is reported.
    Pixels,
}

pub struct Deal {
    pub designed: Arc<DesignedProject>,
    pub dealt: Arc<DealtRows>,
    pub selection: Selection,
    listings: Vec<Listing>,
}

impl Deal {
    pub fn new(designed: &Arc<DesignedProject>, selection: &Selection) -> Result<Deal> {
        let dealt = match designed.checked_rows(selection) {
            Some(dealt) => dealt,
            None => {
                let dealt = designed.project.deal(selection)?;
                let report = Report::default();
                // Another seed may call for other layouts.
                check_names(&designed.design, &dealt, &report);
                report.finish()?;
                Arc::new(dealt)
            }
        };
        let game = dealt.game.as_deref();
        let listing = |component: usize, card: usize| Listing {
            id: dealt.rows[card].id.clone(),
            component,
            copies: dealt.rows[card].copies,
            description: game.map_or_else(|| dealt.rows[card].longest_text(), |game| game.description(card)),
        };
        let mut listings = Vec::with_capacity(dealt.rows.len());
        for (index, component) in dealt.components.iter().enumerate() {
            listings.extend(component.rows.clone().map(|card| listing(index, card)));
        }
        Ok(Deal { designed: designed.clone(), dealt, selection: selection.clone(), listings })
    }

    /// Returns the built-in game's view of this deal, or `None` for a deck of the designer's own.
    pub fn game(&self) -> Option<&dyn GameDeal> {
        self.dealt.game.as_deref()
    }

    /// Runs `work` on the whole game, since a rulebook speaks of every piece, whichever of them are dealt.
    fn with_whole_game<T>(&self, job: &Job, work: impl FnOnce(&WholeGame) -> T) -> T {
        if self.selection.components.is_empty() && self.selection.condition.is_none() {
            return work(&WholeGame::new(&self.designed, &self.dealt, job));
        }
        let whole = self.designed.project.deal_with_report(&self.selection.of_whole_game(), &Report::default());
        work(&WholeGame::new(&self.designed, &whole, job))
    }

    /// Lays out both sides of every piece, and the boxes. The returned job holds their problems.
    pub fn lay_out(&self, settings: JobSettings, card: Option<WrittenSize>) -> Job {
        self.lay_out_in(PrintJob::new(self, settings, card))
    }

    fn lay_out_in(&self, run: PrintJob) -> Job {
        run.draw(&Vec::from_iter(0..self.listings.len()), true);
        box_fronts(&run);
        run.job
    }

    /// Lays out all that would be printed. Returns the warnings, unless there is an error.
    pub fn check(&self, settings: &PrintSettings, thoroughness: Thoroughness) -> Result<Vec<Problem>> {
        let mut run = PrintJob::new(self, settings.job, settings.card);
        run.job.is_check = thoroughness == Thoroughness::Pixels;
        let job = self.lay_out_in(run);
        let mut problems = self.warnings(&settings.job);
        rulebook_pages(self, &settings.setup, &job);
        if thoroughness == Thoroughness::Pixels {
            problems.extend(self.design().assets.pictures.decoding_problems());
        }
        job.finish(&problems)
    }

    /// Returns warnings about the colors that a press will change, and those that it makes hard to tell apart.
    pub fn press_color_warnings(
        &self,
        settings: JobSettings,
        card: Option<WrittenSize>,
        press: &Press,
    ) -> Vec<Problem> {
        let shifts = color_shifts(&PrintJob::new(self, settings, card), press, &|color| self.game()?.color_name(color));
        shifts.into_iter().chain(self.game().into_iter().flat_map(|game| game.press_warnings(press))).collect()
    }
}

impl Printable for Deal {
    fn design(&self) -> &Design {
        &self.designed.design
    }

    fn facts(&self) -> &Record {
        &self.dealt.facts
    }

    fn words(&self) -> &Words {
        &self.designed.project.words
    }

    /// Returns what it takes to print these cards again: the seed, and the names of the tables.
    fn source_label(&self) -> RichText {
        let project = &self.designed.project;
        let word = if self.dealt.is_even { PrintWord::EvenSeed } else { PrintWord::Seed };
        let seed = project.is_seeded().then(|| self.words().fill(word, &[("seed", RichText::of(self.dealt.seed))]));
        // A sheet names its components, which say more than their tables would.
        let names = if project.has_components() { &[][..] } else { &project.row_sources[0].table_names };
        // A single table is named with its sheet. Of several tables, only the files are named.
        let mut files: Vec<&str> = match names {
            [only] => vec![only.as_str()],
            _ => names.iter().map(|name| name.split_once('#').map_or(name.as_str(), |(file, _)| file)).collect(),
        };
        files.dedup();
        let tables = files.into_iter().map(|name| self.printable_name(name));
        RichText::joined(seed.into_iter().chain(tables), " · ")
    }

    fn cards(&self) -> &[Listing] {
        &self.listings
    }

    fn front(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        self.design().draw(Face::Front, self.dealt.piece(card), trim, job)
    }

    fn back(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        self.design().draw(Face::Back, self.dealt.piece(card), trim, job)
    }

    fn back_identity(&self, card: usize) -> (String, u64) {
        self.design().back_identity(self.dealt.piece(card))
    }

    fn rules(&self, paper: Size, margin: Mm, trim: &Trim, job: &Job) -> Option<Scene> {
        if self.designed.rulebook.is_some() {
            return None;
        }
        let game = self.game()?;
        Some(game.rules_page(self, &|card| self.front(card, trim, job).scene, paper, margin, job))
    }

    fn rulebook(&self) -> Option<&Rulebook> {
        self.designed.rulebook.as_ref().filter(|_| self.selection.has_rulebook())
    }

    fn is_rulebook_alone(&self) -> bool {
        self.selection.is_rulebook_alone()
    }

    fn typeset_rulebook(&self, format: PageFormat, job: &Job) -> Option<SetRulebook> {
        let rulebook = self.designed.rulebook.as_ref()?;
        Some(self.with_whole_game(job, |game| rulebook.typeset(game, format, job)))
    }

    fn rules_text(&self) -> Vec<TextBlock> {
        match &self.designed.rulebook {
            Some(rulebook) => self.with_whole_game(&Job::new(JobSettings::default()), |game| rulebook.text(game)),
            None => self.game().map(GameDeal::rules_text).unwrap_or_default(),
        }
    }

    fn rules_cards(&self, trim: &Trim, job: &Job) -> Option<Vec<Scene>> {
        if let Some(set) = self.typeset_rulebook(PageFormat::Cards(trim.size), job) {
            return Some(set.pages.into_iter().map(|page| page.scene).collect());
        }
        Some(self.game()?.rules_cards(self, &|card| self.front(card, trim, job).scene, trim.size, job))
    }

    fn coverage(&self) -> Coverage {
        self.selection.coverage()
    }

    fn piece_names(&self) -> Vec<String> {
        piece_names(&self.dealt, self.design())
    }

    fn keeps_old_default(&self, old: OldDefault) -> bool {
        self.designed.project.settings.keeps_old_default(old)
    }

    fn tooltip(&self, card: usize) -> (String, String) {
        let row = &self.dealt.rows[card];
        let component = self.listings[card].component;
        let name = NAME_FIELDS.iter().map(|field| row.get(field)).find(|name| !name.is_blank());
        let name = name.map_or(row.id.clone(), ToString::to_string);
        let description = &self.listings[card].description;
        let text = if *description == name { "" } else { description };
        [name.as_str(), text].map(|text| self.design().plain_text(component, text)).into()
    }

    fn warnings(&self, settings: &JobSettings) -> Vec<Problem> {
        let mut warnings: Vec<Problem> = self.designed.warnings.iter().chain(&self.dealt.warnings).cloned().collect();
        if settings.ink_friendly && !self.design().uses_ink_friendly() {
            warnings.push(ink_friendly_unused("its cards take as much ink as before"));
        }
        warnings
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        self.designed.project.find(&self.dealt, id)
    }

    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        self.game().map_or_else(|| evenly_picked(among, count), |game| game.showcase(among, count))
    }
}
