//! A project that has been read and checked.

use std::fmt;
use std::sync::Arc;

use super::deck::Deck;
use super::files::Files;
use super::options::{DealOptions, OpenOptions, PrintOptions, Sets};
use super::problem::{Error, Problem};
use super::setup::{Presets, Setup};
use crate::deck::row::Set;
use crate::disk::{Disk, Path};
use crate::draw::lengths::{A4, card_name, paper_name};
use crate::print::settings::PrintChoices;
#[cfg(feature = "page")]
use crate::project::ChangeScope;
use crate::project::{Deal, DesignedProject, ProjectFiles, Selection};

/// A deck's templates, tables and art. It is cheap to clone.
#[derive(Clone)]
pub struct Project(pub(crate) Arc<Setup>);

/// The outcome of a search for a fair deal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FairSeed {
    /// The seed that was found.
    pub seed: u64,
    /// How it falls short, if it is only the best of those tried.
    pub warnings: Vec<Problem>,
}

impl Project {
    /// Opens the built-in game, Smackshapes.
    pub fn built_in(options: &OpenOptions) -> Result<Project, Error> {
        Project::with_presets(ProjectFiles::built_in(), options, Presets::default())
    }

    /// Opens the folder that holds `templates/` and `art/`. Pictures are read when they are drawn, so
    /// open it again after a change.
    ///
    /// ```
    /// use smackshapes::{DealOptions, OpenOptions, Project};
    ///
    /// let project = Project::open("examples/playing-cards", &OpenOptions::new())?;
    /// assert!(project.deal(&DealOptions::new())?.cards().iter().any(|card| card.id == "hearts-7"));
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn open(folder: impl AsRef<Path>, options: &OpenOptions) -> Result<Project, Error> {
        Project::with_presets(ProjectFiles::new(Arc::new(Disk(folder.as_ref().into()))), options, Presets::default())
    }

    /// Opens a project from files in memory.
    ///
    /// ```
    /// use smackshapes::{Files, OpenOptions, Project};
    ///
    /// let mut files = Files::game(None)?;
    /// files.insert("templates/slots.toml", "\nsizes = oops")?;
    /// let error = Project::from_files(&files, &OpenOptions::new()).unwrap_err();
    /// let location = error.problems()[0].location().unwrap();
    /// assert_eq!((location.file.as_str(), location.line), ("templates/slots.toml", 2));
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn from_files(files: &Files, options: &OpenOptions) -> Result<Project, Error> {
        Project::with_presets(ProjectFiles::new(files.shared()), options, Presets::default())
    }

    pub(crate) fn with_presets(files: ProjectFiles, options: &OpenOptions, presets: Presets) -> Result<Project, Error> {
        let language = options.language.clone().or(files.language.clone());
        let choices = PrintChoices { draft: options.draft.or(presets.choices.draft), ..presets.choices };
        let designed = DesignedProject::load(&ProjectFiles { language: language.clone(), ..files }, choices.draft);
        let designed = designed.map_err(Error::of)?;
        let presets = Presets { choices, ..presets };
        Ok(Project(Arc::new(Setup { designed, presets, language, renderer: Default::default() })))
    }

    /// Opens this project again after a change, and reuses what that change cannot affect.
    #[cfg(feature = "page")]
    pub(crate) fn reopen(&self, scope: ChangeScope, files: &ProjectFiles) -> Result<Project, Error> {
        let Setup { designed, presets, language, .. } = &*self.0;
        let designed = designed.reload(scope, files, presets.choices.draft).map_err(Error::of)?;
        Ok(Project(Arc::new(Setup {
            designed,
            presets: presets.clone(),
            language: language.clone(),
            renderer: Default::default(),
        })))
    }

    /// Deals its cards, or reads them from its tables.
    pub fn deal(&self, options: &DealOptions) -> Result<Deck, Error> {
        let sets = options.sets.map(|sets| match sets {
            Sets::Base => vec![Set::Base],
            Sets::Expansion => vec![Set::Expansion],
            Sets::Both => Set::ALL.into(),
        });
        let preset = self.0.presets.selection.clone();
        let selection = Selection {
            seed: options.seed.or(preset.seed),
            sets: sets.or(preset.sets),
            components: options.components.clone().unwrap_or(preset.components),
            condition: options.condition.clone().or(preset.condition),
            is_even: options.is_even.or(preset.is_even),
        };
        Ok(Deck::new(self.0.clone(), Deal::new(&self.0.designed, &selection).map_err(Error::of)?))
    }

    /// Whether its cards are those of Smackshapes, which have rules and a referee.
    pub fn is_game(&self) -> bool {
        self.0.designed.project.game().is_some()
    }

    /// Whether another seed may give other cards.
    pub fn is_seeded(&self) -> bool {
        self.0.designed.project.is_seeded()
    }

    /// Whether any of its cards may be in an expansion.
    pub fn has_expansion(&self) -> bool {
        self.0.designed.project.has_expansion()
    }

    /// The names of its components, in the order written. A project without `[component]` has none.
    pub fn component_names(&self) -> Vec<&str> {
        self.0.designed.project.components.iter().filter_map(|component| component.name()).collect()
    }

    /// The language that it was opened in, if one was asked for.
    pub fn language(&self) -> Option<&str> {
        self.0.language.as_deref()
    }

    /// The codes of the languages that it has translations for.
    pub fn languages(&self) -> Vec<String> {
        self.0.designed.project.languages()
    }

    /// The first seed from `first` on that deals the game fairly, or else the best one and a
    /// warning. For any other deck it is `first`.
    pub fn fair_seed(&self, first: u64) -> FairSeed {
        self.seed_for(first, self.0.presets.selection.is_even)
    }

    /// Like [`Project::fair_seed`], for a deck that is dealt with [`DealOptions::even`].
    pub fn even_seed(&self, first: u64) -> FairSeed {
        self.seed_for(first, Some(true))
    }

    /// Whether [`DealOptions::even`] applies to it, as it does to the game without a table of cards.
    pub fn can_be_even(&self) -> bool {
        self.0.designed.project.is_even(Some(true))
    }

    fn seed_for(&self, first: u64, is_even: Option<bool>) -> FairSeed {
        let fair = self.0.designed.project.fair_seed(first, is_even);
        FairSeed { seed: fair.seed, warnings: Problem::all(fair.warning) }
    }

    /// Returns these options with this project's defaults filled in. Options that have no single
    /// default stay unset: `quality`, `max-size`, `thickness`, `sleeve`, and `card` in a project with `[component]`.
    pub fn resolve(&self, options: &PrintOptions) -> Result<PrintOptions, Error> {
        let choices = self.0.choices(options)?;
        let settings = self.0.settings(options)?;
        let setup = settings.setup;
        let project = &self.0.designed.project;
        let card = settings.card.or((!project.has_components()).then(|| project.components[0].written_size));
        let optional = [
            ("card", card.map(|card| card.to_string())),
            ("thickness", settings.thickness.map(|thickness| format!("{}mm", thickness.0))),
            ("quality", settings.quality.map(|quality| quality.to_string())),
            ("max-size", settings.max_size.map(|bytes| format!("{}KB", bytes as f64 / 1000.0))),
            ("sleeve", settings.sleeve.map(card_name)),
        ];
        let texts = optional.into_iter().filter_map(|(key, text)| Some((key.into(), text?))).collect();
        Ok(PrintOptions { texts, ..options.clone() }
            .set("paper", paper_name(choices.paper.unwrap_or(A4)))
            .marks(setup.marks)
            .landscape(choices.landscape == Some(true))
            .margin(setup.margin.0)
            .gap(setup.gap.0)
            .bleed(setup.bleed.0)
            .pack(setup.pack)
            .side(setup.sides)
            .backs(setup.backs)
            .flip(setup.flip)
            .back_offset(setup.back_offset.x.0, setup.back_offset.y.0)
            .dpi(settings.job.dpi)
            .ink_friendly(settings.job.ink_friendly)
            .set("draft", settings.job.draft)
            .compact(settings.compact)
            .copies(settings.copies)
            .rules(settings.has_rules)
            .tuck_box(settings.has_box)
            .only(settings.only))
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Project").field(&self.0.designed.project.title()).finish()
    }
}
