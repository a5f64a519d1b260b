//! Holds a project's layouts with their fonts and pictures, and picks the layout for each side of a piece.

use std::sync::Arc;

use indexmap::IndexMap;

use super::assets::Assets;
use super::expression::{INK_FRIENDLY, Scope, Template};
use super::read::{Layout, RawLayout, layout_key};
use super::text_settings::TextSettings;
use crate::base::choice::Choice;
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::{suggest_or, typo_of};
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
/// The name of the layout for the front of the tuck box.
pub const BOX: &str = "box";
/// The name and the text of each built-in layout. A project's own layout of the same name replaces it.
const BUILT_IN_LAYOUTS: [(&str, &str); 2] =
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

/// Everything that decides how a project's pieces look.
pub struct Design {
    pub assets: Arc<Assets>,
    pub components: Arc<[Component]>,
    /// The layouts by their keys. A layout that could not be read is `None`.
    layouts: IndexMap<String, Option<Layout>>,
    /// The path of each layout that has a file in the project.
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    paths: IndexMap<String, String>,
    /// For each component, the `front` and `back` templates of `deck.toml`, which give the name of a layout.
    pub(super) layout_selectors: Vec<[Option<Located<Template>>; 2]>,
    /// The project has a layout named `back`.
    has_own_back: bool,
    pub(super) text_settings: TextSettings,
    /// Text that does not fit is an error. In format 1 it is only a warning.
    pub(super) is_strict: bool,
    /// The layouts' folder as messages show it.
    folder_name: String,
}

impl Design {
    /// Reads every layout in `folder`, which is the project's folder or a substitute for it.
    pub fn read(
        folder: &Folder,
        settings: &DeckSettings,
        components: Arc<[Component]>,
        assets: Arc<Assets>,
        report: &Report,
    ) -> Design {
        let mut raw_layouts: IndexMap<String, Option<RawLayout>> = IndexMap::new();
        let mut paths = IndexMap::new();
        for name in &folder.names_in(LAYOUTS_FOLDER) {
            if !stem_and_extension(name).1.eq_ignore_ascii_case("toml") {
                continue;
            }
            let path = format!("{LAYOUTS_FOLDER}/{name}");
            let layout = report.keep(folder.text(&path)).and_then(|source| RawLayout::read(&source, report));
            paths.insert(layout_key(name), folder.find(&path).unwrap_or(path.clone()));
            if raw_layouts.insert(layout_key(name), layout).is_some() {
                let message = message!(
                    "repeated-layout-name",
                    "{file} has the name of another layout",
                    file = folder.display(&path)
                );
                report.add(Problem::new(message, "rename or remove one"));
            }
        }
        let has_own_back = raw_layouts.contains_key(Face::Back.name());
        for (name, text) in BUILT_IN_LAYOUTS {
            let default = || RawLayout::read(&Source::new(format!("the built-in {name} layout"), text), report);
            raw_layouts.entry(name.into()).or_insert_with(default);
        }
        let compile = |(name, layout): (&String, &Option<RawLayout>)| {
            (name.clone(), layout.as_ref().and_then(|layout| Layout::new(layout, &raw_layouts, report)))
        };
        let selector = |key: &Option<Located<String>>| {
            let Located { value, place } = key.clone()?;
            let template = report.keep(Template::parse(&value).map_err(|problem| problem.at(&place)))?;
            Some(Located { value: template, place })
        };
        Design {
            assets,
            layouts: raw_layouts.iter().map(compile).collect(),
            paths,
            layout_selectors: components
                .iter()
                .map(|component| [&component.front, &component.back].map(selector))
                .collect(),
            components,
            has_own_back,
            text_settings: TextSettings::of(settings),
            is_strict: settings.format > 1,
            folder_name: folder.display(LAYOUTS_FOLDER),
        }
    }

    /// Returns a design with only the built-in back and box, for cards that are drawn without layouts.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn plain(assets: Arc<Assets>) -> Design {
        let settings = DeckSettings { format: 1, ..DeckSettings::default() };
        let components = [Component { has_markup: false, ..Component::plain() }].into();
        Design::read(&Folder::empty(), &settings, components, assets, &Report::default())
    }

    /// Returns the layout that is named after a component, or else after its kind, unless that kind is `card`. The
    /// layouts `back` and `box` never belong to one component.
    fn component_layout(&self, component: usize, side: Face) -> Option<&str> {
        let Component { name, kind, .. } = &self.components[component];
        let named_after = |name: &str| {
            let key = layout_key(&if side == Face::Back { format!("{name}-back") } else { name.into() });
            let (found, _) = self.layouts.get_key_value(&key)?;
            let is_shared = BUILT_IN_LAYOUTS.iter().any(|(shared, _)| shared == found);
            if is_shared { None } else { Some(found.as_str()) }
        };
        match named_after(&name.as_ref()?.value) {
            None if *kind != ComponentKind::Card => named_after(kind.name()),
            own => own,
        }
    }

    /// Returns whether a component's backs show its fronts. They do if it has no layout for its backs, and too little
    /// room for the built-in one.
    pub(super) fn repeats_front(&self, component: usize) -> bool {
        let Component { trim, back, .. } = &self.components[component];
        let has_layout = self.has_own_back || back.is_some() || self.component_layout(component, Face::Back).is_some();
        !has_layout && trim.inside().width().min(trim.inside().height()) < SMALLEST_TITLE_BOX
    }

    /// Returns the layout of a side for which `deck.toml` names none: the component's own, or else the shared one.
    fn default_layout(&self, component: usize, side: Face, scope: &Scope) -> Result<&str, Problem> {
        if let Some(own) = self.component_layout(component, side) {
            return Ok(own);
        }
        match (side, &self.components[component].name) {
            (Face::Back, _) if self.repeats_front(component) => self.layout_name(component, Face::Front, scope),
            (Face::Front, Some(name)) if !self.layouts.contains_key(side.name()) => {
                let message =
                    message!("component-without-layout", "the component `{name}` has no layout", name = name.value);
                let write = format!("write {}/{}.toml, or name a layout with `front`", self.folder_name, name.value);
                let known: Vec<&str> = self.layouts.keys().map(String::as_str).collect();
                let hint = match typo_of(&layout_key(&name.value), &known) {
                    Some(near) => format!("if `{near}` is meant for it, add: front = \"{near}\". If not, {write}"),
                    None => write,
                };
                Err(Problem::new(message, hint).at(&name.place))
            }
            _ => self.named_layout(side.name(), side),
        }
    }

    /// Returns the name of the layout for one side of a piece.
    pub fn layout_name(&self, component: usize, side: Face, scope: &Scope) -> Result<&str, Problem> {
        let selector = self.layout_selectors[component][side as usize].as_ref();
        let place = selector.map(|selector| &selector.place);
        let chosen = match selector {
            Some(selector) => Some(selector.value.evaluate(scope).map_err(|problem| problem.at(place))?),
            None => None,
        };
        let layout = match chosen.filter(|name| !name.is_blank()) {
            Some(name) => self.named_layout(&name.to_string(), side),
            None => self.default_layout(component, side, scope),
        };
        let origin = selector.and_then(|selector| scope.origin(selector.value.inputs(), |_| true));
        layout.map_err(|problem| blamed(problem, origin).at(place))
    }

    /// Returns the key of the layout that a user's `name` means, or an error with a hint.
    fn named_layout(&self, name: &str, side: Face) -> Result<&str, Problem> {
        self.layouts.get_key_value(&layout_key(name)).map(|(name, _)| name.as_str()).ok_or_else(|| {
            let key = layout_key(name);
            let hint = if name.contains('/') {
                format!(
                    "this key names a layout; for a picture, write in {}/{}.toml: background = \"{name}\"",
                    self.folder_name,
                    side.name()
                )
            } else if side == Face::Back && ["none", "no", "false"].contains(&key.as_str()) {
                "for no back, write: back = false".into()
            } else {
                let known: Vec<&str> = self.layouts.keys().map(String::as_str).collect();
                suggest_or(&key, &known, format!("write {}/{key}.toml", self.folder_name))
            };
            Problem::new(message!("unknown-layout", "there is no layout `{name}`", name), hint)
        })
    }

    /// Returns `None` for a layout that is unknown or could not be read.
    pub fn layout(&self, name: &str) -> Option<&Layout> {
        self.layouts.get(name)?.as_ref()
    }

    /// Returns a cell's text as a component's cards print it, without its markup.
    pub fn plain_text(&self, component: usize, text: &str) -> String {
        if self.components[component].has_markup {
            self.text_settings.marked_up(&RichText::of(text), &self.assets.pictures).to_string()
        } else {
            text.into()
        }
    }

    /// Returns whether an expression in any layout reads this name.
    pub fn reads(&self, name: &str) -> bool {
        self.layouts.values().flatten().flat_map(|layout| &layout.names).any(|read| read == name)
    }

    /// Returns whether any layout changes to save ink.
    pub fn uses_ink_friendly(&self) -> bool {
        self.reads(INK_FRIENDLY)
    }

    /// Returns whether any layout may print the version, or another fact of the deck.
    pub fn reads_deck(&self) -> bool {
        self.reads(DECK)
    }
}

/// Queries for the editor.
#[cfg(feature = "editor")]
impl Design {
    /// Returns the path of a layout's file. For a built-in layout, returns the path that its file would have, with the
    /// text to start that file from.
    pub fn layout_file(&self, name: &str) -> (String, Option<&'static str>) {
        match self.paths.get(name) {
            Some(path) => (path.clone(), None),
            None => (
                format!("{LAYOUTS_FOLDER}/{name}.toml"),
                BUILT_IN_LAYOUTS.iter().find(|(own, _)| *own == name).map(|(_, text)| *text),
            ),
        }
    }

    /// Returns the name and the path of each layout that has a file.
    pub fn layout_files(&self) -> &IndexMap<String, String> {
        &self.paths
    }
}

/// Returns the warning for a deck that is asked to save ink, but has no layout that does so.
pub fn ink_friendly_unused(outcome: &str) -> Problem {
    let hint = "let a layout choose, as in: fill = \"{{ 'white' if ink_friendly else 'navy' }}\"";
    let message = message!("ink-friendly-unused", "no layout of this deck uses `ink_friendly`, so {outcome}", outcome);
    Problem::warning(message, hint)
}
