//! One deal of a project, as something to print.

use std::sync::Arc;

use rayon::prelude::*;

use super::designed::DesignedProject;
use super::rows::{DealtRows, Selection};
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::field::Record;
use crate::deck::row::Row;
use crate::deck::words::Words;
use crate::draw::press::Press;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Size};
use crate::games::GameDeal;
use crate::layout::{Design, Drawn, Face, Job, JobSettings, ink_friendly_unused};
use crate::print::words::PrintWord;
use crate::print::{Listing, Printable, backs, box_front, color_shifts, evenly_picked};

#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    Layouts,
    /// Every picture is decoded too.
    Pixels,
}

pub struct Deal {
    pub designed: Arc<DesignedProject>,
    pub dealt: DealtRows,
    listings: Vec<Listing>,
}

impl Deal {
    pub fn new(designed: &Arc<DesignedProject>, selection: &Selection) -> Result<Deal> {
        let (dealt, report) = (designed.project.deal(selection)?, Report::default());
        // Another seed may call for other layouts.
        designed.design.check_names(&dealt.rows, &dealt.facts, &report);
        report.finish()?;
        let game = dealt.game.as_deref();
        let listing = |(card, row): (usize, &Row)| Listing {
            id: row.id.clone(),
            copies: row.copies,
            description: game.map_or_else(|| row.longest_text(), |game| game.description(card)),
        };
        let listings = dealt.rows.iter().enumerate().map(listing).collect();
        Ok(Deal { designed: designed.clone(), dealt, listings })
    }

    /// `None` for a deck of its own.
    pub fn game(&self) -> Option<&dyn GameDeal> {
        self.dealt.game.as_deref()
    }

    /// Lays out both sides of every card and the box, for what `job` notes of them.
    pub fn lay_out(&self, job: &Job) {
        let cards: Vec<usize> = (0..self.listings.len()).collect();
        cards.par_iter().for_each(|&card| drop(self.front(card, job)));
        backs(self, &cards, job);
        box_front(self, job);
    }

    pub fn check(&self, settings: JobSettings, thoroughness: Thoroughness) -> Result<Vec<Problem>> {
        let (job, mut known) = (Job::new(settings), self.warnings(&settings));
        self.lay_out(&job);
        if thoroughness == Thoroughness::Pixels {
            known.extend(self.design().assets.pictures.damaged());
        }
        job.finish(&known)
    }

    /// The colors that a press will change, and those that it makes hard to tell apart.
    pub fn on_press(&self, settings: JobSettings, press: &Press) -> Vec<Problem> {
        let shifts = color_shifts(self, settings, press, &|color| self.game()?.color_name(color));
        shifts.into_iter().chain(self.game().into_iter().flat_map(|game| game.on_press(press))).collect()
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

    /// What it takes to print these cards again: the seed, and the tables.
    fn source_label(&self) -> RichText {
        let project = &self.designed.project;
        let seed =
            project.is_seeded().then(|| self.words().fill(PrintWord::Seed, &[("seed", RichText::of(self.dealt.seed))]));
        let mut files: Vec<&str> = project
            .table_names
            .iter()
            .map(|name| name.split('#').next().filter(|_| project.table_names.len() > 1).unwrap_or(name))
            .collect();
        files.dedup();
        let tables = files.into_iter().map(|name| RichText::of(name.replace(&self.fonts().missing(name)[..], "?")));
        RichText::joined(seed.into_iter().chain(tables), " · ")
    }

    fn cards(&self) -> &[Listing] {
        &self.listings
    }

    fn front(&self, card: usize, job: &Job) -> Drawn {
        self.design().draw(Face::Front, (&self.dealt.rows[card], card), self.facts(), job)
    }

    fn back(&self, card: usize, job: &Job) -> Drawn {
        self.design().draw(Face::Back, (&self.dealt.rows[card], card), self.facts(), job)
    }

    fn back_identity(&self, card: usize) -> (String, u64) {
        self.design().back_identity((&self.dealt.rows[card], card), self.facts())
    }

    fn rules(&self, paper: Size, margin: Mm, job: &Job) -> Option<Scene> {
        Some(self.game()?.rules_page(self, &|card| self.front(card, job).scene, paper, margin, job))
    }

    fn rules_cards(&self, job: &Job) -> Option<Vec<Scene>> {
        Some(self.game()?.rules_cards(self, &|card| self.front(card, job).scene, job.settings.card, job))
    }

    fn warnings(&self, settings: &JobSettings) -> Vec<Problem> {
        let unchanged = ink_friendly_unused("its cards take as much ink as before");
        let unchanged = (settings.ink_friendly && !self.design().knows_ink_friendly()).then_some(unchanged);
        self.designed.warnings.iter().cloned().chain(unchanged).collect()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        self.designed.project.find(&self.dealt, id)
    }

    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        self.game().map_or_else(|| evenly_picked(among, count), |game| game.showcase(among, count))
    }
}
