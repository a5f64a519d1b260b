//! A deck's layouts, with all that they draw from.

use std::sync::Arc;

use indexmap::IndexMap;

use super::assets::Assets;
use super::expression::{INK_FRIENDLY, Scope, Template};
use super::read::{Layout, RawLayout, layout_key};
use super::replace::Replacements;
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::slip_or;
use crate::base::message::message;
use crate::base::problem::{Located, Problem, Source};
use crate::base::report::Report;
use crate::deck::row::blamed;
use crate::deck::settings::DeckSettings;
use crate::draw::units::Size;

pub const LAYOUTS_FOLDER: &str = "templates/layouts";
pub(super) const BOX: &str = "box";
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
    /// The size that the deck was designed for.
    pub size: Size,
    /// One that could not be read is `None`.
    layouts: IndexMap<String, Option<Layout>>,
    /// What names each side's layout.
    pub(super) choosers: [Option<Located<Template>>; 2],
    pub(super) replacements: Replacements,
    pub(super) has_markup: bool,
    /// In format 1, text that has to shrink far is only a warning.
    pub(super) is_strict: bool,
    /// For messages.
    folder_name: String,
}

impl Design {
    /// Reads every layout in `folder`, which is the project or else stands in for it.
    pub fn read(folder: &Folder, settings: &DeckSettings, assets: Arc<Assets>, report: &Report) -> Design {
        let mut written: IndexMap<String, Option<RawLayout>> = IndexMap::new();
        for name in folder
            .names_in(LAYOUTS_FOLDER)
            .iter()
            .filter(|name| stem_and_extension(name).1.eq_ignore_ascii_case("toml"))
        {
            let path = format!("{LAYOUTS_FOLDER}/{name}");
            let layout = report.keep(folder.text(&path)).and_then(|source| RawLayout::read(&source, report));
            if written.insert(layout_key(name), layout).is_some() {
                let message = message!(
                    "repeated-layout-name",
                    "{file} has the name of another layout",
                    file = folder.display(&path)
                );
                report.add(Problem::new(message, "rename or remove one"));
            }
        }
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
            size: settings.size,
            layouts: written.iter().map(compiled).collect(),
            choosers: [&settings.front, &settings.back].map(chooser),
            replacements: Replacements::new(settings.replacements.clone()),
            has_markup: settings.has_markup,
            is_strict: settings.format > 1,
            folder_name: folder.display(LAYOUTS_FOLDER),
        }
    }

    /// Only the built-in back and box, for cards that are drawn some other way.
    pub fn plain(assets: Arc<Assets>) -> Design {
        let settings = DeckSettings { format: 1, has_markup: false, ..DeckSettings::default() };
        Design::read(&Folder::empty(), &settings, assets, &Report::default())
    }

    /// The name of the layout for one side of a card.
    pub fn layout_name(&self, side: Face, scope: &Scope) -> Result<&str, Problem> {
        let chooser = self.choosers[side as usize].as_ref();
        let place = chooser.map(|chooser| &chooser.place);
        let chosen =
            chooser.map(|chooser| chooser.value.evaluate(scope)).transpose().map_err(|problem| problem.at(place))?;
        let name = chosen.filter(|name| !name.is_blank()).map_or(side.name().into(), |name| name.to_string());
        self.layouts.get_key_value(&layout_key(&name)).map(|(name, _)| name.as_str()).ok_or_else(|| {
            let (key, known) = (layout_key(&name), self.layouts.keys().map(String::as_str).collect::<Vec<_>>());
            let hint = match name.contains('/') {
                true => format!(
                    "this key names a layout; for a picture, write in {}/{}.toml: background = \"{name}\"",
                    self.folder_name,
                    side.name()
                ),
                false => slip_or(&key, &known, format!("write {}/{key}.toml", self.folder_name)),
            };
            let problem = Problem::new(message!("unknown-layout", "there is no layout `{name}`", name), hint);
            blamed(problem, chooser.and_then(|chooser| scope.origin(chooser.value.inputs(), |_| true))).at(place)
        })
    }

    pub(super) fn layout(&self, name: &str) -> Option<&Layout> {
        self.layouts.get(name)?.as_ref()
    }

    /// Whether any layout changes to save ink.
    pub fn knows_ink_friendly(&self) -> bool {
        self.layouts.values().flatten().flat_map(|layout| &layout.names).any(|name| name == INK_FRIENDLY)
    }
}

/// The warning for a deck that is asked to save ink, and cannot.
pub fn ink_friendly_unused(outcome: &str) -> Problem {
    let hint = "let a layout choose, as in: fill = \"{{ 'white' if ink_friendly else 'navy' }}\"";
    let message = message!("ink-friendly-unused", "no layout of this deck uses `ink_friendly`, so {outcome}", outcome);
    Problem::warning(message, hint)
}
