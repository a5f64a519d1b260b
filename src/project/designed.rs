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
    groundwork: Option<Groundwork>,
}

/// What a project of its own has before its layouts are read. It is kept, so that it is not worked out twice.
#[derive(Clone)]
struct Groundwork {
    /// Every row of every component, from the project's own seed.
    rows: Arc<DealtRows>,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    problems: Vec<Problem>,
}

impl DesignedProject {
    /// Runs every check that needs no card to be drawn. `draft` is `None` to leave that to the project.
    pub fn load(files: &ProjectFiles, draft: Option<bool>) -> Result<Arc<DesignedProject>> {
        let report = Report::default();
        let project = ProjectSource::read(files, &report).map(Arc::new);
        let (design, groundwork) = project.as_ref().and_then(|project| project.design(&report)).unzip();
        DesignedProject::finish(project, design, groundwork.flatten(), files, draft, report)
    }

    fn finish(
        project: Option<Arc<ProjectSource>>,
        design: Option<Design>,
        groundwork: Option<Groundwork>,
        files: &ProjectFiles,
        draft: Option<bool>,
        report: Report,
    ) -> Result<Arc<DesignedProject>> {
        let rulebook = project.as_ref().and_then(|project| {
            Rulebook::read(&project.folder, project.rulebook.as_ref()?, files.language.as_deref(), &report)
        });
        if draft.or(project.as_ref().and_then(|project| project.print.draft)) == Some(true) {
            report.forgive();
        }
        let warnings = report.finish()?;
        let (project, design) = project.zip(design).ok_or_else(unreported)?;
        Ok(Arc::new(DesignedProject { project, design, rulebook, warnings, groundwork }))
    }

    /// What `load` would give now, if nothing but the text of some layouts has changed. Only those are read again.
    #[cfg(feature = "page")]
    pub fn with_new_layouts(&self, files: &ProjectFiles, draft: Option<bool>) -> Result<Arc<DesignedProject>> {
        let Some(groundwork) = &self.groundwork else { return DesignedProject::load(files, draft) };
        let (project, report) = (&self.project, Report::default());
        for problem in &groundwork.problems {
            report.add(problem.clone());
        }
        let design = Design::read(
            &project.folder,
            &project.settings,
            project.components.clone(),
            self.design.assets.clone(),
            &report,
        );
        check_names(&design, &groundwork.rows, &report);
        DesignedProject::finish(Some(project.clone()), Some(design), Some(groundwork.clone()), files, draft, report)
    }

    /// The rows that were dealt to check the layouts, if they are just those that a selection asks for.
    pub(super) fn checked_rows(&self, selection: &Selection) -> Option<Arc<DealtRows>> {
        let dealt = &self.groundwork.as_ref()?.rows;
        let sets = self.project.sets(selection).unwrap_or(&[Set::Base]);
        let is_plain =
            selection.components.is_empty() && selection.condition.is_none() && selection.is_even != Some(true);
        let has_all = !dealt.rows.is_empty() && dealt.rows.iter().all(|row| sets.contains(&row.set));
        (is_plain && has_all && selection.seed.is_none_or(|seed| seed == dealt.seed)).then(|| dealt.clone())
    }
}

impl ProjectSource {
    fn design(&self, report: &Report) -> Option<(Design, Option<Groundwork>)> {
        let is_whole = !report.has_errors();
        let assets = Arc::new(Assets::read(&self.folder, &self.settings, report)?);
        check_words(&assets.fonts, &self.words, PrintWord::KEYS, report);
        for text in [&self.settings.title, &self.settings.tagline, &self.settings.credit, &self.settings.version]
            .into_iter()
            .flatten()
        {
            check_letters(&assets.fonts, &text.value, &text.place, report);
        }
        let layouts = if self.settings.format == 1 { &Folder::built_in() } else { &self.folder };
        // Rows mean nothing without the templates that they come from. The game's dealt cards
        // are all like its trial card, so they are not dealt just to be checked.
        let is_dealer = self.game().is_some_and(|game| !game.has_table());
        let all = Selection::of_sets(None, &Set::ALL);
        let problems = report.problems();
        let dealt = (is_whole && !is_dealer).then(|| Arc::new(self.deal_with_report(&all, report)));
        let is_reusable =
            self.game().is_none() && self.settings.format > 1 && report.problems().len() == problems.len();
        let table = dealt.as_ref().and_then(|dealt| dealt.game.as_deref());
        let art = || self.game().inspect(|game| game.check_art(table, &assets.pictures, report));
        let (design, _) =
            rayon::join(|| Design::read(layouts, &self.settings, self.components.clone(), assets.clone(), report), art);
        if self.settings.format == 1 && !self.folder.names_in(LAYOUTS_FOLDER).is_empty() {
            let message = message!(
                "layouts-unused",
                "{folder} is not used, because this project has format 1",
                folder = self.folder.display(LAYOUTS_FOLDER)
            );
            report.add(Problem::warning(message, "`smackshapes init` can upgrade it").about(&["upgrade"]));
        }
        let facts = self.facts(self.settings.seed, 0);
        if let Some(dealt) = &dealt {
            check_names(&design, dealt, report);
        }
        if let Some(game) = self.game() {
            game.check_design(table, &design, &self.lookups, &facts, report);
        }
        Some((design, dealt.filter(|_| is_reusable).map(|rows| Groundwork { rows, problems })))
    }

    /// Its fonts, for printing these words and no cards.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn assets_for(&self, keys: &[WordKey]) -> Result<Arc<Assets>> {
        let report = Report::default();
        let assets = Assets::read(&self.folder, &self.settings, &report);
        assets.iter().for_each(|assets| check_words(&assets.fonts, &self.words, keys, &report));
        report.finish()?;
        Ok(Arc::new(assets.ok_or_else(unreported)?))
    }
}

/// Notes the names that layouts use and that no row of a deal has.
pub(super) fn check_names(design: &Design, dealt: &DealtRows, report: &Report) {
    for (index, component) in dealt.components.iter().enumerate().filter(|(_, component)| !component.rows.is_empty()) {
        design.check_names(index, &dealt.rows[component.rows.clone()], &component.facts, report);
    }
}
