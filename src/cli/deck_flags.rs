//! The flags that choose a deck, the same wherever one is used.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;

use super::terminal;
use crate::deck::Set;
use crate::problem::{Problem, Result};
use crate::project::{BuiltIn, Folder};
use crate::request::DeckRequest;

#[derive(Args)]
pub struct ProjectFlag {
    /// The folder with templates/ and art/ [default: this folder if it has them, else the built-in game]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    project: Option<PathBuf>,
}

impl ProjectFlag {
    pub fn folder(&self, built_in: BuiltIn) -> Result<Folder> {
        let folder = Folder::choose(self.project.as_deref(), built_in)?;
        if let Some(root) = folder.project_above() {
            let hint = format!("to use that project, run this in {} or name it with --project", root.display());
            terminal::show(&[Problem::warning(
                "this folder is inside a project but is not one, so the built-in game is used",
                hint,
            )]);
        }
        Ok(folder)
    }
}

#[derive(Clone, Copy)]
pub enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    pub fn parse(text: &str) -> std::result::Result<Seed, String> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("random") => Ok(Seed::Random),
            digits => digits
                .parse()
                .map(Seed::Fixed)
                .map_err(|_| format!("use `random`, or a whole number from 0 to {}", u64::MAX)),
        }
    }

    /// A random seed is printed, and is short enough to copy from a sheet.
    pub fn resolve(self) -> u64 {
        match self {
            Seed::Fixed(seed) => seed,
            Seed::Random => {
                let seed = RandomState::new().hash_one(0) % 1_000_000_000;
                terminal::message(format!("random seed: {seed}"));
                seed
            }
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Deck")]
pub struct DeckFlags {
    /// Add the expansion's cards, which have actions
    #[arg(long)]
    expansion: bool,
    /// Only the expansion's cards
    #[arg(long, conflicts_with = "expansion")]
    only_expansion: bool,
    /// The same seed always deals the same deck [default: the one in templates/deck.toml]
    #[arg(long, value_name = "N|random", value_parser = Seed::parse)]
    seed: Option<Seed>,
    #[command(flatten)]
    project: ProjectFlag,
    /// Take the cards from a table, as `cards --format csv` writes it
    #[arg(long, value_name = "FILE.csv")]
    cards: Option<PathBuf>,
}

impl DeckFlags {
    pub fn request(&self, built_in: BuiltIn) -> Result<DeckRequest> {
        let sets = match (self.only_expansion, self.expansion || self.cards.is_some()) {
            (true, _) => vec![Set::Expansion],
            (false, true) => vec![Set::Base, Set::Expansion],
            (false, false) => vec![Set::Base],
        };
        Ok(DeckRequest {
            folder: self.project.folder(built_in)?,
            sets,
            seed: self.seed.map(Seed::resolve),
            table: self.cards.clone(),
        })
    }
}
