//! A project with its layouts, fonts and art, checked and ready to draw.

use std::sync::Arc;

use super::rows::{DealtRows, Selection};
use super::source::{ProjectFiles, ProjectSource, unreported};
use crate::base::folder::Folder;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::row::Set;
use crate::deck::words::WordKey;
use crate::layout::{Assets, Design, LAYOUTS_FOLDER, check_letters, check_words};
use crate::print::words::PrintWord;
use crate::rulebook::Rulebook;

pub struct DesignedProject {
    pub project: Arc<ProjectSource>,
    pub design: Design,
    pub rulebook: Option<Rulebook>,
    pub warnings: Vec<Problem>,
    /// The warnings from reading the fonts. They are reported again when the fonts are reused.
    font_warnings: Vec<Problem>,
    checked_rows: Option<CheckedRows>,
}

/// The rows that were dealt to check the layouts. They are kept, so that they are not dealt twice.
#[derive(Clone)]
struct CheckedRows {
    /// Every row of every component, from the project's own seed.
    rows: Arc<DealtRows>,
    /// All that was reported before the layouts were read.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    problems: Vec<Problem>,
}

/// A project's layouts and art, before the rulebook is read.
struct Artwork {
    design: Design,
    font_warnings: Vec<Problem>,
    checked_rows: Option<CheckedRows>,
}

/// How much of a project a change can affect, from the least to the most.
#[cfg(feature = "page")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "editor"), expect(dead_code))]
pub enum ChangeScope {
    /// Only the text of some layouts has changed.
    Layouts,
    /// Only templates, CSV tables or the rulebook have changed, and no file was added or removed.
    Texts,
    Anything,
}

impl DesignedProject {
    /// Runs every check that needs no card to be drawn. `draft` is `None` to leave that to the project.
    pub fn load(files: &ProjectFiles, draft: Option<bool>) -> Result<Arc<DesignedProject>> {
        DesignedProject::load_with_art_of(None, files, draft)
    }

    /// `earlier` is a version of this project with the same pictures and font files, which are then not opened again.
    fn load_with_art_of(
        earlier: Option<&DesignedProject>,
        files: &ProjectFiles,
        draft: Option<bool>,
    ) -> Result<Arc<DesignedProject>> {
        let report = Report::default();
        let project = ProjectSource::read(files, &report).map(Arc::new);
        let artwork = project.as_ref().and_then(|project| project.read_artwork(earlier, &report));
        DesignedProject::finish(project, artwork, files, draft, report)
    }

    /// Reads the rulebook, and fails if the report has an error.
    fn finish(
        project: Option<Arc<ProjectSource>>,
        artwork: Option<Artwork>,
        files: &ProjectFiles,
        draft: Option<bool>,
        report: Report,
    ) -> Result<Arc<DesignedProject>> {
        let rulebook = project.as_ref().and_then(|project| {
            Rulebook::read(&project.folder, project.rulebook.as_ref()?, files.language.as_deref(), &report)
        });
        let projects_draft = project.as_ref().and_then(|project| project.print.draft);
        if draft.or(projects_draft) == Some(true) {
            report.downgrade_for_draft();
        }
        let warnings = report.finish()?;
        let (Some(project), Some(Artwork { design, font_warnings, checked_rows })) = (project, artwork) else {
            return Err(unreported().into());
        };
        Ok(Arc::new(DesignedProject { project, design, rulebook, warnings, font_warnings, checked_rows }))
    }

    /// Returns what `load` would give after a change. It reads only what that change can affect.
    #[cfg(feature = "page")]
    pub fn reload(
        &self,
        scope: ChangeScope,
        files: &ProjectFiles,
        draft: Option<bool>,
    ) -> Result<Arc<DesignedProject>> {
        match (scope, &self.checked_rows) {
            (ChangeScope::Layouts, Some(checked_rows)) => self.reload_layouts(checked_rows, files, draft),
            (ChangeScope::Layouts | ChangeScope::Texts, _) => {
                DesignedProject::load_with_art_of(Some(self), files, draft)
            }
            (ChangeScope::Anything, _) => DesignedProject::load(files, draft),
        }
    }

    #[cfg(feature = "page")]
    fn reload_layouts(
        &self,
        checked_rows: &CheckedRows,
        files: &ProjectFiles,
        draft: Option<bool>,
    ) -> Result<Arc<DesignedProject>> {
        let report = Report::default();
        for problem in &checked_rows.problems {
            report.add(problem.clone());
        }
        let ProjectSource { folder, settings, components, .. } = &*self.project;
        let design = Design::read(folder, settings, components.clone(), self.design.assets.clone(), &report);
        check_names(&design, &checked_rows.rows, &report);
        let artwork =
            Artwork { design, font_warnings: self.font_warnings.clone(), checked_rows: Some(checked_rows.clone()) };
        DesignedProject::finish(Some(self.project.clone()), Some(artwork), files, draft, report)
    }

    /// The rows that were dealt to check the layouts, if they are just those that a selection asks for.
    pub(super) fn checked_rows(&self, selection: &Selection) -> Option<Arc<DealtRows>> {
        let dealt = &self.checked_rows.as_ref()?.rows;
        let sets = self.project.sets(selection).unwrap_or(&[Set::Base]);
        let is_unfiltered =
            selection.components.is_empty() && selection.condition.is_none() && selection.is_even != Some(true);
        let wants_every_row = !dealt.rows.is_empty() && dealt.rows.iter().all(|row| sets.contains(&row.set));
        let has_same_seed = selection.seed.is_none_or(|seed| seed == dealt.seed);
        (is_unfiltered && wants_every_row && has_same_seed).then(|| dealt.clone())
    }
}

impl ProjectSource {
    /// Reads the art and the layouts, and checks them against the rows. `None` means that `report` has the reason.
    fn read_artwork(&self, earlier: Option<&DesignedProject>, report: &Report) -> Option<Artwork> {
        let is_source_sound = !report.has_errors();
        let (assets, font_warnings) = self.read_assets(earlier, report)?;
        self.check_fonts_cover_words(&assets, report);
        let problems = report.problems();

        // Rows mean nothing without the templates that they come from. The game's dealt cards
        // are all like its trial card, so they are not dealt just to be checked.
        let is_dealt_by_game = self.game().is_some_and(|game| !game.has_table());
        let dealt = if is_source_sound && !is_dealt_by_game {
            Some(Arc::new(self.deal_with_report(&Selection::of_sets(None, &Set::ALL), report)))
        } else {
            None
        };
        let dealt_silently = report.problems().len() == problems.len();
        let game_table = dealt.as_ref().and_then(|dealt| dealt.game.as_deref());

        let layouts = if self.settings.format == 1 { &Folder::built_in() } else { &self.folder };
        let (design, ()) = rayon::join(
            || Design::read(layouts, &self.settings, self.components.clone(), assets.clone(), report),
            || {
                if let Some(game) = self.game() {
                    game.check_art(game_table, &assets.pictures, report);
                }
            },
        );
        self.warn_of_unused_layouts(report);
        if let Some(dealt) = &dealt {
            check_names(&design, dealt, report);
        }
        if let Some(game) = self.game() {
            game.check_design(game_table, &design, &self.lookups, &self.facts(self.settings.seed, 0), report);
        }

        let are_rows_reusable = self.game().is_none() && self.settings.format > 1 && dealt_silently;
        let checked_rows = dealt.filter(|_| are_rows_reusable).map(|rows| CheckedRows { rows, problems });
        Some(Artwork { design, font_warnings, checked_rows })
    }

    /// Returns the fonts and pictures, with the fonts' warnings. Those of `earlier` are reused if it lists the same fonts.
    fn read_assets(&self, earlier: Option<&DesignedProject>, report: &Report) -> Option<(Arc<Assets>, Vec<Problem>)> {
        let (assets, problems) = match earlier.filter(|earlier| earlier.project.has_fonts_of(self)) {
            Some(earlier) => (Some(earlier.design.assets.clone()), earlier.font_warnings.clone()),
            None => {
                let font_report = Report::default();
                (Assets::read(&self.folder, &self.settings, &font_report).map(Arc::new), font_report.problems())
            }
        };
        for problem in &problems {
            report.add(problem.clone());
        }
        Some((assets?, problems))
    }

    /// The format counts too, since it decides whether the built-in font is added.
    fn has_fonts_of(&self, other: &ProjectSource) -> bool {
        let own_paths = self.settings.fonts.iter().map(|path| &path.value);
        let other_paths = other.settings.fonts.iter().map(|path| &path.value);
        self.settings.format == other.settings.format && own_paths.eq(other_paths)
    }

    fn check_fonts_cover_words(&self, assets: &Assets, report: &Report) {
        check_words(&assets.fonts, &self.words, PrintWord::KEYS, report);
        let settings = &self.settings;
        for text in [&settings.title, &settings.tagline, &settings.credit, &settings.version].into_iter().flatten() {
            check_letters(&assets.fonts, &text.value, &text.place, report);
        }
    }

    fn warn_of_unused_layouts(&self, report: &Report) {
        if self.settings.format == 1 && !self.folder.names_in(LAYOUTS_FOLDER).is_empty() {
            let message = message!(
                "layouts-unused",
                "{folder} is not used, because this project has format 1",
                folder = self.folder.display(LAYOUTS_FOLDER)
            );
            report.add(Problem::warning(message, "`smackshapes init` can upgrade it").about(&["upgrade"]));
        }
    }

    /// Reads the fonts for a page that has these words and no cards, such as the printer's test sheet.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn assets_for(&self, keys: &[WordKey]) -> Result<Arc<Assets>> {
        let report = Report::default();
        let assets = Assets::read(&self.folder, &self.settings, &report);
        if let Some(assets) = &assets {
            check_words(&assets.fonts, &self.words, keys, &report);
        }
        report.finish()?;
        Ok(Arc::new(assets.ok_or_else(unreported)?))
    }
}

/// Reports each field that a layout uses and that no row of a deal has.
pub(super) fn check_names(design: &Design, dealt: &DealtRows, report: &Report) {
    for (index, component) in dealt.components.iter().enumerate().filter(|(_, component)| !component.rows.is_empty()) {
        design.check_names(index, &dealt.rows[component.rows.clone()], &component.facts, report);
    }
}
