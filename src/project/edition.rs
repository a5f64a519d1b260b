//! One deal of a project, as something to print.

use std::sync::Arc;

use rayon::prelude::*;

use super::dealt::{Dealt, Selection};
use super::designed::DesignedProject;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::field::{Field, Record};
use crate::deck::row::Row;
use crate::deck::words::Words;
use crate::draw::press::Press;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Size};
use crate::games::smackshapes::check::printed_colors;
use crate::games::smackshapes::dealer::Deck;
use crate::games::smackshapes::pages::{RulesPage, Sprites, rules_cards, varied};
use crate::games::smackshapes::play::flaws::flaws;
use crate::games::smackshapes::templates::Game;
use crate::layout::{Design, Drawn, Job, JobSettings, Side, ink_friendly_unused};
use crate::print::words::PrintWord;
use crate::print::{Listing, Printable, backs, box_front, color_shifts, evenly_picked};

#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    Layouts,
    /// Every picture is decoded too.
    Pixels,
}

pub struct Edition {
    pub designed: Arc<DesignedProject>,
    pub dealt: Dealt,
    listings: Vec<Listing>,
}

impl Edition {
    pub fn new(designed: &Arc<DesignedProject>, selection: &Selection) -> Result<Edition> {
        let (dealt, report) = (designed.project.deal(selection)?, Report::default());
        // Another seed may call for other layouts.
        designed.design.check_names(&dealt.rows, &dealt.facts, &report);
        report.finish()?;
        let description = |row: &Row| match dealt.game_deck {
            Some(_) => row.get("action").to_string(),
            None => row
                .fields
                .iter()
                .filter(|(name, field)| *name != "id" && matches!(field, Field::Text(_)))
                .map(|(_, text)| text.to_string())
                .max_by_key(String::len)
                .unwrap_or_default(),
        };
        let listings = dealt
            .rows
            .iter()
            .map(|row| Listing { id: row.id.clone(), copies: row.copies, description: description(row) })
            .collect();
        Ok(Edition { designed: designed.clone(), dealt, listings })
    }

    pub fn game(&self) -> Option<(&Game, &Deck)> {
        self.designed.project.game_in(&self.dealt)
    }

    pub fn sprites(&self, ink_friendly: bool) -> Option<Sprites<'_>> {
        Some(Sprites { game: self.designed.project.game()?, assets: &self.designed.design.assets, ink_friendly })
    }

    /// Lays out both sides of every card and the box.
    pub fn check(&self, settings: JobSettings, thoroughness: Thoroughness) -> Result<Vec<Problem>> {
        let (job, mut known) = (Job::new(settings), self.warnings(&settings));
        let cards: Vec<usize> = (0..self.listings.len()).collect();
        cards.par_iter().for_each(|&card| drop(self.front(card, &job)));
        backs(self, &cards, &job);
        box_front(self, &job);
        if thoroughness == Thoroughness::Pixels {
            known.extend(self.design().assets.pictures.damaged());
        }
        job.finish(&known)
    }

    fn rules_page(&self, job: &Job) -> Option<RulesPage<'_>> {
        Some(RulesPage {
            sprites: self.sprites(job.settings.ink_friendly)?,
            deck: self.dealt.game_deck.as_ref()?,
            title: self.fact("title"),
            tagline: self.fact("tagline"),
            small_print: RichText::joined([self.fact("credit"), self.edition()], " · "),
        })
    }

    /// The colors that a press will change, and those that it makes hard to tell apart.
    pub fn on_press(&self, settings: JobSettings, press: &Press) -> Vec<Problem> {
        let game = self.designed.project.game();
        let name_of = |color| Some(game?.colors.iter().find(|known| known.tint.value == color)?.name.clone());
        let confusions = game.map(|game| printed_colors(game, press)).unwrap_or_default();
        [color_shifts(self, settings, press, &name_of), confusions].concat()
    }

    /// What would spoil the game, however well it prints.
    pub fn flaws(&self) -> Vec<Problem> {
        self.game().map(|(game, deck)| flaws(game, deck)).unwrap_or_default()
    }
}

impl Printable for Edition {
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
    fn edition(&self) -> RichText {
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
        self.design().draw(Side::Front, (&self.dealt.rows[card], card), self.facts(), job)
    }

    fn back(&self, card: usize, job: &Job) -> Drawn {
        self.design().draw(Side::Back, (&self.dealt.rows[card], card), self.facts(), job)
    }

    fn back_identity(&self, card: usize) -> (String, u64) {
        self.design().back_identity((&self.dealt.rows[card], card), self.facts())
    }

    fn rules(&self, paper: Size, margin: Mm, job: &Job) -> Option<Scene> {
        Some(self.rules_page(job)?.draw(&|card| self.front(card, job).scene, paper, margin))
    }

    fn rules_cards(&self, job: &Job) -> Option<Vec<Scene>> {
        Some(rules_cards(&self.rules_page(job)?, &|card| self.front(card, job).scene, job.settings.card))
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
        self.dealt.game_deck.as_ref().map_or_else(|| evenly_picked(among, count), |deck| varied(deck, among, count))
    }
}
