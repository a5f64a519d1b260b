//! A project that keeps changing, and the last cards of it that were good.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use smackshapes::{Error, OpenOptions, Problem, Project};

use super::gallery::{Detail, Gallery};
use super::switches::Query;

/// Enough for a few open pages with settings of their own.
const KEPT_VIEWS: usize = 8;
/// A file of the wrong kind can have a fault on each of its lines.
const MOST_PROBLEMS: usize = 200;

type Opener = Box<dyn Fn(&OpenOptions) -> Result<Project, Error> + Send + Sync>;

pub enum Reply {
    Json(Value),
    Png(Vec<u8>),
    /// With the warnings that only a PDF has.
    Pdf(Vec<u8>, String),
    Missing(&'static str),
    Refused(String),
}

/// What some switches show.
#[derive(Clone, Default)]
pub struct View {
    pub gallery: Option<Arc<Gallery>>,
    /// Why there is no gallery, or why it is that of an earlier save.
    pub errors: Vec<Value>,
}

#[derive(Default)]
struct State {
    /// By language: as it is now, and as it last was when its cards could be laid out.
    current: HashMap<Option<String>, Result<Project, Error>>,
    good: HashMap<Option<String>, Project>,
    views: Vec<(Query, View)>,
    revisions: u64,
}

pub struct Session {
    open: Opener,
    state: Mutex<State>,
}

fn described(problems: &[Problem]) -> Vec<Value> {
    let one = |problem: &Problem| {
        let (file, line) = problem.location().map(|at| (at.file, at.line)).unzip();
        let summary = format!("{}\n{}", problem.message(), problem.hint());
        json!({"text": problem.to_string(), "summary": summary, "file": file, "line": line, "warning": problem.is_warning()})
    };
    let more =
        problems.len().checked_sub(MOST_PROBLEMS + 1).map(|more| json!({"text": format!("... and {} more", more + 1)}));
    problems.iter().take(MOST_PROBLEMS).map(one).chain(more).collect()
}

pub fn as_text(problems: &[Value]) -> String {
    problems.iter().filter_map(|problem| problem["text"].as_str()).collect::<Vec<_>>().join("\n\n")
}

impl View {
    pub fn warnings(&self) -> Vec<Value> {
        self.gallery.as_ref().map(|gallery| described(&gallery.warnings)).unwrap_or_default()
    }
}

impl Session {
    /// `first_revision` tells this session's pictures from those of any other. Nothing is opened yet.
    pub fn new(
        first_revision: u64,
        open: impl Fn(&OpenOptions) -> Result<Project, Error> + Send + Sync + 'static,
    ) -> Session {
        Session { open: Box::new(open), state: Mutex::new(State { revisions: first_revision, ..State::default() }) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// The files have changed. It returns what it knew, which takes a while to free.
    pub fn forget(&self) -> impl Sized + use<> {
        let mut state = self.state();
        (std::mem::take(&mut state.current), std::mem::take(&mut state.views))
    }

    fn project(&self, state: &mut State, language: &Option<String>) -> Result<Project, Error> {
        let options = language.iter().fold(OpenOptions::new().draft(true), OpenOptions::language);
        state.current.entry(language.clone()).or_insert_with(|| (self.open)(&options)).clone()
    }

    pub fn view(&self, query: &Query) -> View {
        let (switches, mut state) = (query.switches(), self.state());
        if let Some((_, view)) = state.views.iter().find(|(known, _)| *known == switches) {
            return view.clone();
        }
        let view = self.new_view(&mut state, &switches);
        state.views.insert(0, (switches, view.clone()));
        state.views.truncate(KEPT_VIEWS);
        view
    }

    fn new_view(&self, state: &mut State, switches: &Query) -> View {
        let deal = match switches.deal_options() {
            Ok(deal) => deal,
            Err(text) => return View { gallery: None, errors: vec![json!({"text": text})] },
        };
        // The page's language is the cards' too, if the project has a file for it.
        let plain = self.project(state, &None);
        let languages = plain.as_ref().ok().or(state.good.values().next()).map(Project::languages).unwrap_or_default();
        let language = languages.into_iter().find(|known| Some(known.as_str()) == switches.get("lang"));
        state.revisions = state.revisions.wrapping_add(1);
        let revision = state.revisions;
        let show = |project: &Project| {
            Gallery::new(project, project.deal(&deal)?, &switches.print_options(), revision).map(Arc::new)
        };
        match self.project(state, &language).and_then(|project| show(&project)) {
            Ok(gallery) => {
                state.good.insert(language, gallery.project.clone());
                View { gallery: Some(gallery), errors: Vec::new() }
            }
            Err(error) => View {
                gallery: state.good.get(&language).and_then(|good| show(good).ok()),
                errors: described(error.problems()),
            },
        }
    }

    /// `progress` is told how much of a PDF is done.
    pub fn answer(&self, question: &str, query: &Query, progress: impl Fn(f32) + Sync) -> Reply {
        let view = self.view(query);
        if question == "outline" {
            let deck = view.gallery.as_ref().map(|gallery| gallery.outline());
            return Reply::Json(json!({"errors": view.errors, "warnings": view.warnings(), "deck": deck}));
        }
        let Some(gallery) = &view.gallery else { return Reply::Refused(as_text(&view.errors)) };
        answer(gallery, question, query, progress).unwrap_or_else(|error| Reply::Refused(error.to_string()))
    }
}

fn answer(gallery: &Gallery, question: &str, query: &Query, progress: impl Fn(f32) + Sync) -> Result<Reply, Error> {
    let picture = gallery.find(query.get("name").unwrap_or_default(), query.get("kind"));
    Ok(match (question, picture) {
        ("picture", Some(picture)) => Reply::Png(gallery.png(picture, Detail::Large)?),
        ("drawing", Some(picture)) => {
            let details = [("small", Detail::Small), ("fine", Detail::Fine), ("large", Detail::Large)];
            let detail = details.into_iter().find(|(name, _)| query.get("detail") == Some(name));
            Reply::Json(gallery.drawn(picture, detail.map(|(_, detail)| detail))?)
        }
        ("picture" | "drawing", None) => Reply::Missing("There is no such card."),
        ("smackshapes.pdf", _) => {
            let pdf = gallery.deck.pdf_with_progress(&gallery.options, progress)?;
            let is_same = |a: &Problem, b: &Problem| a.code() == b.code() && a.arguments().eq(b.arguments());
            let is_new = |problem: &Problem| !gallery.warnings.iter().any(|known| is_same(known, problem));
            Reply::Pdf(pdf.bytes, as_text(&described(&pdf.warnings.into_iter().filter(is_new).collect::<Vec<_>>())))
        }
        ("seed", _) => {
            let fair = gallery.project.fair_seed(query.get("first").and_then(|first| first.parse().ok()).unwrap_or(0));
            Reply::Json(json!({"seed": fair.seed.to_string(), "warning": as_text(&described(&fair.warnings))}))
        }
        ("round", _) => {
            let round: Vec<usize> =
                query.get("cards").unwrap_or_default().split(',').filter_map(|card| card.parse().ok()).collect();
            let verdict = gallery.deck.judge(&round)?;
            Reply::Json(json!({"winner": verdict.winner, "reasons": verdict.reasons}))
        }
        _ => Reply::Missing("There is no such page."),
    })
}
