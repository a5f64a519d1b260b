//! A project's layouts, with all that they draw from.

use std::sync::Arc;

use indexmap::IndexMap;

use super::assets::Assets;
use super::expression::{INK_FRIENDLY, Scope, Template};
use super::read::{Layout, RawLayout, layout_key};
use super::wording::Wording;
use crate::base::choice::Choice;
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::{slip_for, slip_or};
use crate::base::message::message;
use crate::base::problem::{Located, Problem, Source};
use crate::base::report::Report;
use crate::deck::component::{Component, ComponentKind};
use crate::deck::facts::DECK;
use crate::deck::row::blamed;
use crate::deck::settings::DeckSettings;
use crate::draw::text::RichText;
use crate::draw::units::Mm;

pub const LAYOUTS_FOLDER: &str = "templates/layouts";
/// A piece with less room than this for the built-in back's title has its front on both sides.
const SMALLEST_TITLE_BOX: Mm = Mm(20.0);
pub const BOX: &str = "box";
/// For a deck that has no layout of that name.
const DEFAULTS: [(&str, &str); 2] =
    [("back", include_str!("defaults/back.toml")), (BOX, include_str!("defaults/box.toml"))];

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Front,
    Back,
}

impl Face {
    pub fn name(self) -> &'static str {
        if self == Face::Front { "front" } else { "back" }
    }
}

pub struct Design {
    pub assets: Arc<Assets>,
    pub components: Arc<[Component]>,
    /// One that could not be read is `None`.
    layouts: IndexMap<String, Option<Layout>>,
    /// The path of each that the project has a file for.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    paths: IndexMap<String, String>,
    /// For each component, what names the layout of its fronts and of its backs.
    pub(super) choosers: Vec<[Option<Located<Template>>; 2]>,
    has_own_back: bool,
    pub(super) wording: Wording,
    /// In format 1, text that has to shrink far is only a warning.
    pub(super) is_strict: bool,
    /// For messages.
    folder_name: String,
}

impl Design {
    /// Reads every layout in `folder`, which is the project or else stands in for it.
    pub fn read(
        folder: &Folder,
        settings: &DeckSettings,
        components: Arc<[Component]>,
        assets: Arc<Assets>,
        report: &Report,
    ) -> Design {
        let mut written: IndexMap<String, Option<RawLayout>> = IndexMap::new();
        let mut paths = IndexMap::new();
        for name in folder
            .names_in(LAYOUTS_FOLDER)
            .iter()
            .filter(|name| stem_and_extension(name).1.eq_ignore_ascii_case("toml"))
        {
            let path = format!("{LAYOUTS_FOLDER}/{name}");
            let layout = report.keep(folder.text(&path)).and_then(|source| RawLayout::read(&source, report));
            paths.insert(layout_key(name), folder.find(&path).unwrap_or(path.clone()));
            if written.insert(layout_key(name), layout).is_some() {
                let message = message!(
                    "repeated-layout-name",
                    "{file} has the name of another layout",
                    file = folder.display(&path)
                );
                report.add(Problem::new(message, "rename or remove one"));
            }
        }
        let has_own_back = written.contains_key(Face::Back.name());
        for (name, text) in DEFAULTS {
            let default = || RawLayout::read(&Source::new(format!("the built-in {name} layout"), text), report);
            written.entry(name.into()).or_insert_with(default);
        }
        let compiled = |(name, layout): (&String, &Option<RawLayout>)| {
            (name.clone(), layout.as_ref().and_then(|layout| Layout::new(layout, &written, report)))
        };
        let chooser = |key: &Option<Located<String>>| {
            let Located { value, place } = key.clone()?;
            Some(Located { value: report.keep(Template::parse(&value).map_err(|problem| problem.at(&place)))?, place })
        };
        Design {
            assets,
            layouts: written.iter().map(compiled).collect(),
            paths,
            choosers: components.iter().map(|component| [&component.front, &component.back].map(chooser)).collect(),
            components,
            has_own_back,
            wording: Wording::of(settings),
            is_strict: settings.format > 1,
            folder_name: folder.display(LAYOUTS_FOLDER),
        }
    }

    /// Only the built-in back and box, for cards that are drawn some other way.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn plain(assets: Arc<Assets>) -> Design {
        let settings = DeckSettings { format: 1, ..DeckSettings::default() };
        let components = [Component { has_markup: false, ..Component::plain() }].into();
        Design::read(&Folder::empty(), &settings, components, assets, &Report::default())
    }

    /// The layout that is named for a component, or else for its kind. The back's and the box's are no component's own.
    fn own_layout(&self, component: usize, side: Face) -> Option<&str> {
        let Component { name, kind, .. } = &self.components[component];
        let named = |name: &str, side: Face| {
            let key = layout_key(&if side == Face::Back { format!("{name}-back") } else { name.into() });
            let own = self.layouts.get_key_value(&key).map(|(own, _)| own.as_str());
            own.filter(|own| DEFAULTS.iter().all(|(name, _)| name != own))
        };
        let own = named(&name.as_ref()?.value, side);
        own.or_else(|| named(kind.name(), side).filter(|_| *kind != ComponentKind::Card))
    }

    /// Whether a component has no layout for its backs, and too little room for the built-in one.
    pub(super) fn repeats_front(&self, component: usize) -> bool {
        let Component { trim, back, .. } = &self.components[component];
        let has_layout = self.has_own_back || back.is_some() || self.own_layout(component, Face::Back).is_some();
        !has_layout && trim.inside().width().min(trim.inside().height()) < SMALLEST_TITLE_BOX
    }

    /// The layout of a side that `deck.toml` does not choose: the component's own, or else the one that all share.
    fn usual_layout(&self, component: usize, side: Face, scope: &Scope) -> Result<&str, Problem> {
        if let Some(own) = self.own_layout(component, side) {
            return Ok(own);
        }
        match (side, &self.components[component].name) {
            (Face::Back, _) if self.repeats_front(component) => self.layout_name(component, Face::Front, scope),
            (Face::Front, Some(name)) if !self.layouts.contains_key(side.name()) => {
                let message =
                    message!("component-without-layout", "the component `{name}` has no layout", name = name.value);
                let write = format!("write {}/{}.toml, or name a layout with `front`", self.folder_name, name.value);
                let known: Vec<&str> = self.layouts.keys().map(String::as_str).collect();
                let hint = match slip_for(&layout_key(&name.value), &known) {
                    Some(near) => format!("if `{near}` is meant for it, add: front = \"{near}\". If not, {write}"),
                    None => write,
                };
                Err(Problem::new(message, hint).at(&name.place))
            }
            _ => self.named_layout(side.name(), side),
        }
    }

    /// The name of the layout for one side of a piece.
    pub fn layout_name(&self, component: usize, side: Face, scope: &Scope) -> Result<&str, Problem> {
        let chooser = self.choosers[component][side as usize].as_ref();
        let place = chooser.map(|chooser| &chooser.place);
        let chosen =
            chooser.map(|chooser| chooser.value.evaluate(scope)).transpose().map_err(|problem| problem.at(place))?;
        let layout = match chosen.filter(|name| !name.is_blank()) {
            Some(name) => self.named_layout(&name.to_string(), side),
            None => self.usual_layout(component, side, scope),
        };
        let origin = chooser.and_then(|chooser| scope.origin(chooser.value.inputs(), |_| true));
        layout.map_err(|problem| blamed(problem, origin).at(place))
    }

    fn named_layout(&self, name: &str, side: Face) -> Result<&str, Problem> {
        self.layouts.get_key_value(&layout_key(name)).map(|(name, _)| name.as_str()).ok_or_else(|| {
            let (key, known) = (layout_key(name), self.layouts.keys().map(String::as_str).collect::<Vec<_>>());
            let hint = match name.contains('/') {
                true => format!(
                    "this key names a layout; for a picture, write in {}/{}.toml: background = \"{name}\"",
                    self.folder_name,
                    side.name()
                ),
                false if side == Face::Back && ["none", "no", "false"].contains(&key.as_str()) => {
                    "for no back, write: back = false".into()
                }
                false => slip_or(&key, &known, format!("write {}/{key}.toml", self.folder_name)),
            };
            Problem::new(message!("unknown-layout", "there is no layout `{name}`", name), hint)
        })
    }

    pub fn layout(&self, name: &str) -> Option<&Layout> {
        self.layouts.get(name)?.as_ref()
    }

    /// A cell's text as a component's cards print it, without its markup.
    pub fn plain_text(&self, component: usize, text: &str) -> String {
        if self.components[component].has_markup {
            self.wording.marked_up(&RichText::of(text), &self.assets.pictures).to_string()
        } else {
            text.into()
        }
    }

    /// Whether any layout reads a name.
    pub fn reads(&self, name: &str) -> bool {
        self.layouts.values().flatten().flat_map(|layout| &layout.names).any(|read| read == name)
    }

    /// Whether any layout changes to save ink.
    pub fn knows_ink_friendly(&self) -> bool {
        self.reads(INK_FRIENDLY)
    }

    /// Whether any layout may print the version, or another fact of the deck.
    pub fn reads_deck(&self) -> bool {
        self.reads(DECK)
    }
}

/// What the editor asks.
#[cfg(feature = "page")]
impl Design {
    /// The path of a layout's file. A built-in one has none yet, and comes with the text to start one from.
    pub fn layout_file(&self, name: &str) -> (String, Option<&'static str>) {
        match self.paths.get(name) {
            Some(path) => (path.clone(), None),
            None => (
                format!("{LAYOUTS_FOLDER}/{name}.toml"),
                DEFAULTS.iter().find(|(own, _)| *own == name).map(|(_, text)| *text),
            ),
        }
    }

    /// The name and the path of each layout that has a file.
    pub fn layout_files(&self) -> &IndexMap<String, String> {
        &self.paths
    }
}

/// The warning for a deck that is asked to save ink, and cannot.
pub fn ink_friendly_unused(outcome: &str) -> Problem {
    let hint = "let a layout choose, as in: fill = \"{{ 'white' if ink_friendly else 'navy' }}\"";
    let message = message!("ink-friendly-unused", "no layout of this deck uses `ink_friendly`, so {outcome}", outcome);
    Problem::warning(message, hint)
}
