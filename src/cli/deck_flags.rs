//! The flags that choose a deck, which all commands that use one share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use encoding_rs::Encoding;

use super::caching_disk::CachingDisk;
use super::print_flags::switch;
use super::terminal;
use super::watch::Watch;
use crate::api::{DealOptions, Deck, OpenOptions, Presets, Project};
use crate::base::files::Files;
use crate::base::folder::DECK_FILE;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::deck::row::Set;
use crate::deck::table::parse_encoding;
use crate::disk;
use crate::disk::Disk;
use crate::games::FoundSeed;
use crate::project::{DealtRows, ProjectFiles, ProjectSource, Selection};

/// Random seeds are below this, so that they are short enough to copy from a sheet.
const RANDOM_SEED_LIMIT: u64 = 999_000_000;

/// Turns a folder on disk into the source of a project's files, with or without a cache.
type WrapDisk = fn(Disk) -> Arc<dyn Files>;

#[derive(Args)]
pub struct ProjectFlag {
    /// The folder with templates/ and art/ [default: this folder if it has them, else the built-in game]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    project: Option<PathBuf>,
    /// The language to print in: de, en, es, fr, nl, pl, or one in the project's templates/languages/
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
}

impl ProjectFlag {
    /// Returns the named folder, else the current one if it is a project. `None` means the built-in game.
    pub fn root(&self) -> Option<PathBuf> {
        self.project.clone().or_else(|| disk::is_project(Path::new("")).then(PathBuf::new))
    }

    pub fn name(&self) -> String {
        match self.root() {
            Some(root) if root.as_os_str().is_empty() => "this folder".into(),
            Some(root) => root.display().to_string(),
            None => "the built-in game".into(),
        }
    }

    pub fn files(&self) -> Result<ProjectFiles> {
        self.files_through(|disk| Arc::new(disk))
    }

    fn files_through(&self, wrap: WrapDisk) -> Result<ProjectFiles> {
        Ok(ProjectFiles { language: self.lang.clone(), ..self.untranslated(wrap)? })
    }

    fn untranslated(&self, wrap: WrapDisk) -> Result<ProjectFiles> {
        let Some(root) = self.root() else {
            warn_of_project_above();
            return Ok(ProjectFiles::built_in());
        };
        if !root.join("templates").is_dir() && !disk::is_project(&root) {
            let hint = "name the folder that holds templates/ and art/, or make one with `smackshapes init DIR`";
            let message = message!(
                "not-a-project",
                "{folder} is not a project: it has no {file}",
                folder = root.display(),
                file = DECK_FILE
            );
            return Err(Problem::new(message, hint).into());
        }
        Ok(ProjectFiles::new(wrap(Disk(root))))
    }
}

/// Warns if the current folder is inside a project, since the user probably meant that project.
fn warn_of_project_above() {
    let here = std::env::current_dir().unwrap_or_default();
    if let Some(root) = here.ancestors().find(|folder| disk::is_project(folder)) {
        let hint = format!("to use that project, run this in {} or name it with --project", root.display());
        let message = message!(
            "folder-inside-project",
            "this folder is inside a project but is not one, so the built-in game is used"
        );
        terminal::show(&[Problem::warning(message, hint)]);
    }
}

#[derive(Clone, Copy)]
pub enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    pub fn parse(text: &str) -> Result<Seed, String> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("random") => Ok(Seed::Random),
            digits => digits
                .parse()
                .map(Seed::Fixed)
                .map_err(|_| format!("use `random`, or a whole number from 0 to {}", u64::MAX)),
        }
    }

    /// Returns the seed, and prints it if it is random. `search` may find a fairer seed, starting from the random
    /// one.
    pub fn resolve(self, search: impl FnOnce(u64) -> Option<FoundSeed>) -> u64 {
        match self {
            Seed::Fixed(seed) => seed,
            Seed::Random => {
                let first = random_seed();
                let fair = search(first).unwrap_or(FoundSeed { seed: first, warning: None });
                terminal::message(format!("random seed: {}", fair.seed));
                terminal::show(fair.warning.as_slice());
                fair.seed
            }
        }
    }
}

/// Returns a seed that differs on each call, from the random keys of the standard library's hasher.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % RANDOM_SEED_LIMIT
}

#[derive(Args)]
#[command(next_help_heading = "Deck")]
pub struct DeckFlags {
    /// Add the expansion's cards
    #[arg(long, overrides_with = "no_expansion")]
    expansion: bool,
    #[arg(long, hide = true)]
    no_expansion: bool,
    /// Only the expansion's cards
    #[arg(long, conflicts_with_all = ["expansion", "no_expansion"])]
    only_expansion: bool,
    /// The same seed always deals the same deck; `random` finds a fair one [default: the one in templates/deck.toml]
    #[arg(long, value_name = "N|random", value_parser = Seed::parse)]
    seed: Option<Seed>,
    /// Only these components of the game
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    component: Vec<String>,
    /// Only the pieces of which this is true, like "cost > 2"
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// For Smackshapes: other rankings on the expansion's cards, so that shapes and colors win evenly
    #[arg(long, overrides_with = "no_even")]
    even: bool,
    #[arg(long, hide = true)]
    no_even: bool,
    #[command(flatten)]
    pub project: ProjectFlag,
    /// Take the cards from a table: CSV, xlsx, xls or ods, with #SHEET to name a sheet
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// The encoding of a table that is not Unicode, such as windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

impl DeckFlags {
    /// Returns the project's files, and the selection that the flags make.
    pub fn open(&self) -> Result<(ProjectFiles, Selection)> {
        self.apply_to(self.project.files()?)
    }

    /// Opens the project with a cache of unchanged files, for a command that reads it again after every save.
    pub fn open_cached(&self) -> Result<(ProjectFiles, Selection)> {
        self.apply_to(self.project.files_through(|disk| Arc::new(CachingDisk::new(disk)))?)
    }

    fn apply_to(&self, project: ProjectFiles) -> Result<(ProjectFiles, Selection)> {
        let table = self.cards.as_deref().map(disk::locate);
        let files = ProjectFiles { table, table_for: self.component.clone(), encoding: self.encoding, ..project };
        let sets = match (self.only_expansion, self.expansion) {
            (true, _) => Some(vec![Set::Expansion]),
            (false, true) => Some(Set::ALL.into()),
            (false, false) => self.no_expansion.then(|| vec![Set::Base]),
        };
        let is_even = switch(self.even, self.no_even);
        // Errors are ignored here, since the command reports them when it opens the project itself.
        let search = |first: u64| Some(ProjectSource::load(&files).ok()?.fair_seed(first, is_even));
        let seed = self.seed.map(|seed| seed.resolve(search));
        Ok((
            files,
            Selection { seed, sets, components: self.component.clone(), condition: self.condition.clone(), is_even },
        ))
    }

    /// Starts watching the deck's files. Returns `None` for the built-in game without a table.
    pub fn watch(&self) -> Option<Watch> {
        (self.project.root().is_some() || self.cards.is_some()).then(|| Watch::new(self.project.root()))
    }
}

/// Deals the rows and shows their warnings, for a command that draws no cards.
pub fn deal(files: &ProjectFiles, selection: &Selection) -> Result<(ProjectSource, DealtRows)> {
    let project = ProjectSource::load(files)?;
    let dealt = project.deal(selection)?;
    terminal::show(&dealt.warnings);
    Ok((project, dealt))
}

/// Deals the pieces with their layouts and art, for a command that draws them.
pub fn open_deck(files: &ProjectFiles, presets: Presets) -> Result<Deck> {
    Ok(Project::with_presets(files.clone(), &OpenOptions::new(), presets)?.deal(&DealOptions::new())?)
}
