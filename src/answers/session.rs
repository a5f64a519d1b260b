//! A project that keeps changing, what has been made of it, and the last cards of it that were good.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::gallery::Gallery;
use super::settings::Settings;
use super::sheets::Sheets;
use crate::api::{Deck, Error, OpenOptions, Presets, PrintOptions, Project};
use crate::base::lock::lock;
use crate::draw::render::Renderer;
use crate::project::ProjectFiles;

/// Enough for a few open pages with settings of their own.
const KEPT: usize = 8;

/// The words that a project is opened with.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Language {
    /// Those that the preview was started with.
    Preset,
    Original,
    Translation(String),
}

/// The last few things that were made, each by the settings that it follows from.
struct Recent<T>(Vec<(Settings, T)>);

impl<T> Default for Recent<T> {
    fn default() -> Recent<T> {
        Recent(Vec::new())
    }
}

impl<T: Clone> Recent<T> {
    fn get(&self, settings: &Settings) -> Option<T> {
        self.0.iter().find(|(known, _)| known == settings).map(|(_, made)| made.clone())
    }

    fn keep(&mut self, settings: Settings, made: T) -> T {
        self.0.insert(0, (settings, made.clone()));
        self.0.truncate(KEPT);
        made
    }
}

/// What some settings show.
#[derive(Clone)]
pub struct View {
    pub gallery: Option<Arc<Gallery>>,
    /// Why there is no gallery, or why it is that of an earlier save.
    pub error: Option<Error>,
}

/// All that follows from the files as they are now.
#[derive(Default)]
struct Made {
    /// The project as it was before some of its layouts changed. Its tables and its art are still good.
    before_layouts: Option<Project>,
    projects: HashMap<Language, Result<Project, Error>>,
    decks: Recent<Result<Arc<Deck>, Error>>,
    views: Recent<View>,
    sheets: Recent<Result<Arc<Sheets>, Error>>,
}

impl Made {
    fn last_project(&self) -> Option<Project> {
        self.projects.get(&Language::Preset).and_then(|project| project.clone().ok()).or(self.before_layouts.clone())
    }
}

#[derive(Default)]
struct State {
    made: Made,
    /// Each as it last was when its cards could be laid out.
    good: HashMap<Language, Project>,
    revisions: u64,
}

pub struct Session {
    files: ProjectFiles,
    presets: Presets,
    state: Mutex<State>,
    /// It keeps scaled pictures from one version of the project to the next.
    pub(super) renderer: Renderer,
}

impl Session {
    /// `first_revision` tells this session's pictures from those of any other. Nothing is opened yet.
    pub fn new(files: ProjectFiles, presets: Presets, first_revision: u64) -> Session {
        let state = Mutex::new(State { revisions: first_revision, ..State::default() });
        Session { files, presets, state, renderer: Renderer::default() }
    }

    /// The files have changed. It returns what it knew, which takes a while to free.
    pub fn forget(&self) -> impl Sized + use<> {
        std::mem::take(&mut lock(&self.state).made)
    }

    /// Nothing but the text of some layouts has changed.
    pub(super) fn forget_layouts(&self) {
        let made = &mut lock(&self.state).made;
        *made = Made { before_layouts: made.last_project(), ..Made::default() };
    }

    fn open(&self, language: &Language, before_layouts: Option<&Project>) -> Result<Project, Error> {
        if let Some(project) = before_layouts.filter(|_| *language == Language::Preset) {
            return project.with_new_layouts(&self.files);
        }
        let language = match language {
            Language::Preset => self.files.language.clone(),
            Language::Original => None,
            Language::Translation(code) => Some(code.clone()),
        };
        let files = ProjectFiles { language, ..self.files.clone() };
        Project::with_presets(files, &OpenOptions::new().draft(true), self.presets.clone())
    }

    fn project(&self, state: &mut State, language: &Language) -> Result<Project, Error> {
        let Made { projects, before_layouts, .. } = &mut state.made;
        projects.entry(language.clone()).or_insert_with(|| self.open(language, before_layouts.as_ref())).clone()
    }

    /// The page's language is the cards' too, if the project has a file for it, or if the game's own file fits it.
    fn language(&self, state: &mut State, settings: &Settings) -> Language {
        let Some(code) = settings.get("lang") else { return Language::Preset };
        let original = self.project(state, &Language::Original);
        let (known, wanted) =
            (original.ok().or(state.good.values().next().cloned()), Language::Translation(code.into()));
        let is_offered = known.is_some_and(|known| {
            let mut is_built_in =
                || known.is_game() && (state.good.contains_key(&wanted) || self.project(state, &wanted).is_ok());
            known.languages().iter().any(|own| own == code) || is_built_in()
        });
        if is_offered { wanted } else { Language::Original }
    }

    fn deck_in(&self, state: &mut State, settings: &Settings) -> Result<Arc<Deck>, Error> {
        let settings = settings.of_deal();
        state.made.decks.get(&settings).unwrap_or_else(|| {
            let language = self.language(state, &settings);
            let deck = self.project(state, &language).and_then(|project| deal(&project, &settings));
            state.made.decks.keep(settings, deck)
        })
    }

    /// The pieces as the files are now. None of them is laid out for this.
    pub(super) fn deck(&self, settings: &Settings) -> Result<Arc<Deck>, Error> {
        self.deck_in(&mut lock(&self.state), settings)
    }

    /// The same, from files that are about to change again, so that nothing is kept.
    pub(super) fn trial_deck(&self, settings: &Settings, is_of_layouts: bool) -> Result<Arc<Deck>, Error> {
        let before_layouts = lock(&self.state).made.last_project().filter(|_| is_of_layouts);
        deal(&self.open(&Language::Preset, before_layouts.as_ref())?, settings)
    }

    pub fn view(&self, settings: &Settings) -> View {
        let (settings, state) = (settings.of_pictures(), &mut *lock(&self.state));
        if let Some(view) = state.made.views.get(&settings) {
            return view;
        }
        state.revisions = state.revisions.wrapping_add(1);
        let (language, revision) = (self.language(state, &settings), state.revisions);
        let show = |deck: Arc<Deck>| Gallery::new(deck, &settings, revision).map(Arc::new);
        let view = match self.deck_in(state, &settings).and_then(show) {
            Ok(gallery) => {
                state.good.insert(language, gallery.project());
                View { gallery: Some(gallery), error: None }
            }
            Err(error) => {
                let last_good = state.good.get(&language).and_then(|good| deal(good, &settings).and_then(show).ok());
                View { gallery: last_good, error: Some(error) }
            }
        };
        state.made.views.keep(settings, view)
    }

    /// The gallery that is on show, which may be that of an earlier save.
    pub fn gallery(&self, settings: &Settings) -> Result<Arc<Gallery>, Error> {
        let View { gallery, error } = self.view(settings);
        gallery.ok_or_else(|| error.expect("a view without a gallery says why"))
    }

    pub(super) fn sheets(&self, settings: &Settings) -> Result<Arc<Sheets>, Error> {
        if let Some(sheets) = lock(&self.state).made.sheets.get(settings) {
            return sheets;
        }
        let state = &mut *lock(&self.state);
        let lay_out = |deck: Arc<Deck>| Sheets::new(&deck, &strict_options(&deck, settings)?).map(Arc::new);
        let sheets = self.deck_in(state, settings).and_then(lay_out);
        state.made.sheets.keep(settings.clone(), sheets)
    }
}

fn deal(project: &Project, settings: &Settings) -> Result<Arc<Deck>, Error> {
    project.deal(&settings.deal_options(project)).map(Arc::new)
}

/// The options for something to print, for which every setting must be right.
pub fn strict_options(deck: &Deck, settings: &Settings) -> Result<PrintOptions, Error> {
    match settings.print_options(deck) {
        (options, problems) if problems.is_empty() => Ok(options),
        (_, problems) => Err(Error::of(crate::base::problem::Error::Input(problems))),
    }
}
