//! A project that keeps changing. It caches decks, galleries and sheets, and remembers the last version that worked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::gallery::Gallery;
use super::settings::Settings;
use super::sheets::Sheets;
use crate::api::{Deck, Error, OpenOptions, Presets, PrintOptions, Project};
use crate::base::lock::lock;
use crate::base::problem as engine;
use crate::draw::render::Renderer;
use crate::project::{ChangeScope, ProjectFiles};

/// Each cache has room for a few open pages with settings of their own.
const CACHE_ENTRIES: usize = 8;

/// The language that a project is opened in.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Language {
    /// The language that the preview was started with.
    Preset,
    Original,
    Translation(String),
}

/// A cache of the last few values, by the settings that they depend on.
struct Recent<T>(Vec<(Settings, T)>);

impl<T> Default for Recent<T> {
    fn default() -> Recent<T> {
        Recent(Vec::new())
    }
}

impl<T: Clone> Recent<T> {
    fn get(&self, settings: &Settings) -> Option<T> {
        self.0.iter().find(|(known, _)| known == settings).map(|(_, value)| value.clone())
    }

    fn insert(&mut self, settings: Settings, value: T) -> T {
        self.0.insert(0, (settings, value.clone()));
        self.0.truncate(CACHE_ENTRIES);
        value
    }
}

/// The gallery for some settings.
#[derive(Clone)]
pub struct GalleryView {
    pub gallery: Option<Arc<Gallery>>,
    /// Why there is no gallery, or why it is that of an earlier save.
    pub error: Option<Error>,
}

/// A version of the project from before some changes. What those cannot affect is reused.
#[derive(Clone)]
struct EarlierProject {
    project: Project,
    changed: ChangeScope,
}

/// All that was worked out from the files as they are now.
#[derive(Default)]
struct Cache {
    earlier: Option<EarlierProject>,
    projects: HashMap<Language, Result<Project, Error>>,
    decks: Recent<Result<Arc<Deck>, Error>>,
    views: Recent<GalleryView>,
    sheets: Recent<Result<Arc<Sheets>, Error>>,
}

impl Cache {
    /// The last version that could be opened, with all that has changed since, including one more change.
    fn before(&self, change: ChangeScope) -> Option<EarlierProject> {
        if change == ChangeScope::Anything {
            return None;
        }
        if let Some(Ok(project)) = self.projects.get(&Language::Preset) {
            return Some(EarlierProject { project: project.clone(), changed: change });
        }
        let EarlierProject { project, changed } = self.earlier.clone()?;
        Some(EarlierProject { project, changed: changed.max(change) })
    }
}

#[derive(Default)]
struct State {
    cache: Cache,
    /// For each language, the last version of the project whose cards could be laid out.
    last_good: HashMap<Language, Project>,
    revisions: u64,
}

pub struct Session {
    files: ProjectFiles,
    presets: Presets,
    state: Mutex<State>,
    /// The renderer keeps scaled pictures from one version of the project to the next.
    pub(super) renderer: Renderer,
}

impl Session {
    /// `first_revision` tells this session's pictures from those of any other. Nothing is opened yet.
    pub fn new(files: ProjectFiles, presets: Presets, first_revision: u64) -> Session {
        let state = Mutex::new(State { revisions: first_revision, ..State::default() });
        Session { files, presets, state, renderer: Renderer::for_redrawing() }
    }

    /// Empties the cache after the files have changed. Freeing it takes a while, so the caller chooses when to drop it.
    pub fn forget(&self) -> impl Sized + use<> {
        std::mem::take(&mut lock(&self.state).cache)
    }

    /// Like `forget`, but keeps what a change of this scope cannot affect.
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub(super) fn forget_within(&self, change: ChangeScope) {
        let cache = &mut lock(&self.state).cache;
        *cache = Cache { earlier: cache.before(change), ..Cache::default() };
    }

    fn open(&self, language: &Language, earlier: Option<&EarlierProject>) -> Result<Project, Error> {
        if let (Language::Preset, Some(EarlierProject { project, changed })) = (language, earlier) {
            return project.reopen(*changed, &self.files);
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
        let Cache { projects, earlier, .. } = &mut state.cache;
        projects.entry(language.clone()).or_insert_with(|| self.open(language, earlier.as_ref())).clone()
    }

    /// The page's language is the cards' too, if the project has a file for it, or if the game's own file fits it.
    fn language(&self, state: &mut State, settings: &Settings) -> Language {
        let Some(code) = settings.get("lang") else { return Language::Preset };
        let wanted = Language::Translation(code.into());
        let original = self.project(state, &Language::Original).ok();
        let Some(project) = original.or(state.last_good.values().next().cloned()) else { return Language::Original };
        let has_own_file = project.languages().iter().any(|own| own == code);
        if has_own_file {
            return wanted;
        }
        let built_in_file_fits =
            project.is_game() && (state.last_good.contains_key(&wanted) || self.project(state, &wanted).is_ok());
        if built_in_file_fits { wanted } else { Language::Original }
    }

    fn deck_in(&self, state: &mut State, settings: &Settings) -> Result<Arc<Deck>, Error> {
        let settings = settings.of_deal();
        state.cache.decks.get(&settings).unwrap_or_else(|| {
            let language = self.language(state, &settings);
            let deck = self.project(state, &language).and_then(|project| deal(&project, &settings));
            state.cache.decks.insert(settings, deck)
        })
    }

    /// The pieces as the files are now. None of them is laid out for this.
    pub(super) fn deck(&self, settings: &Settings) -> Result<Arc<Deck>, Error> {
        self.deck_in(&mut lock(&self.state), settings)
    }

    /// Like `deck`, after a change that is about to be taken back. Nothing is cached.
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub(super) fn trial_deck(&self, settings: &Settings, change: ChangeScope) -> Result<Arc<Deck>, Error> {
        let earlier = lock(&self.state).cache.before(change);
        deal(&self.open(&Language::Preset, earlier.as_ref())?, settings)
    }

    pub fn view(&self, settings: &Settings) -> GalleryView {
        let settings = settings.of_pictures();
        let state = &mut *lock(&self.state);
        if let Some(view) = state.cache.views.get(&settings) {
            return view;
        }
        state.revisions = state.revisions.wrapping_add(1);
        let revision = state.revisions;
        let language = self.language(state, &settings);
        let show = |deck: Arc<Deck>| Gallery::new(deck, &settings, revision).map(Arc::new);
        let view = match self.deck_in(state, &settings).and_then(show) {
            Ok(gallery) => {
                state.last_good.insert(language, gallery.project());
                GalleryView { gallery: Some(gallery), error: None }
            }
            Err(error) => {
                let last_good =
                    state.last_good.get(&language).and_then(|project| deal(project, &settings).and_then(show).ok());
                GalleryView { gallery: last_good, error: Some(error) }
            }
        };
        state.cache.views.insert(settings, view)
    }

    /// The gallery that is on show, which may be that of an earlier save.
    pub fn gallery(&self, settings: &Settings) -> Result<Arc<Gallery>, Error> {
        let GalleryView { gallery, error } = self.view(settings);
        gallery.ok_or_else(|| error.expect("a view without a gallery says why"))
    }

    pub(super) fn sheets(&self, settings: &Settings) -> Result<Arc<Sheets>, Error> {
        let state = &mut *lock(&self.state);
        if let Some(sheets) = state.cache.sheets.get(settings) {
            return sheets;
        }
        let lay_out = |deck: Arc<Deck>| Sheets::new(&deck, &strict_options(&deck, settings)?).map(Arc::new);
        let sheets = self.deck_in(state, settings).and_then(lay_out);
        state.cache.sheets.insert(settings.clone(), sheets)
    }
}

fn deal(project: &Project, settings: &Settings) -> Result<Arc<Deck>, Error> {
    project.deal(&settings.deal_options(project)).map(Arc::new)
}

/// The options for something to print, for which every setting must be right.
pub fn strict_options(deck: &Deck, settings: &Settings) -> Result<PrintOptions, Error> {
    match settings.print_options(deck) {
        (options, problems) if problems.is_empty() => Ok(options),
        (_, problems) => Err(Error::of(engine::Error::Input(problems))),
    }
}
