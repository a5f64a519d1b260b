//! A deck's layouts, with all that they draw from.

use std::cell::Cell;
use std::sync::Arc;

use indexmap::IndexMap;
use tiny_skia::Transform;

use super::arrange::Spot;
use super::assets::Assets;
use super::evaluate::Evaluator;
use super::expression::{Input, Scope, Template};
use super::job::{Job, JobSettings};
use super::placer::Placer;
use super::read::{Layout, RawLayout, layout_key};
use super::replace::Replacements;
use super::surface::{Drawn, Inherited, Surface};
use crate::base::files::Memory;
use crate::base::fingerprint::fingerprint;
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::slip_or;
use crate::base::limits;
use crate::base::problem::{Located, Problem, Source};
use crate::base::report::Report;
use crate::deck::field::{Field, Record};
use crate::deck::row::{Row, blamed};
use crate::deck::settings::DeckSettings;
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Size};

pub const LAYOUTS_FOLDER: &str = "templates/layouts";
/// A shop's poker card may be this far from ours, and is still the deck's own size.
const SAME_CARD: Mm = Mm(1.0);
pub(super) const BOX: &str = "box";
/// For a deck that has no layout of that name.
const DEFAULTS: [(&str, &str); 2] =
    [("back", include_str!("defaults/back.toml")), (BOX, include_str!("defaults/box.toml"))];

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Front,
    Back,
}

impl Side {
    pub fn name(self) -> &'static str {
        if self == Side::Front { "front" } else { "back" }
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
    replacements: Replacements,
    has_markup: bool,
    /// In format 1, text that has to shrink far is only a warning.
    is_strict: bool,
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
                report.add(Problem::new(
                    format!("{} has the name of another layout", folder.display(&path)),
                    "rename or remove one",
                ));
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
        Design::read(&Folder::new(Arc::new(Memory::default())), &settings, assets, &Report::default())
    }

    /// The name of the layout for one side of a card.
    pub fn layout_name(&self, side: Side, scope: &Scope) -> Result<&str, Problem> {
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
            let problem = Problem::new(format!("there is no layout `{name}`"), hint);
            blamed(problem, chooser.and_then(|chooser| scope.origin(chooser.value.inputs(), |_| true))).at(place)
        })
    }

    pub(super) fn layout(&self, name: &str) -> Option<&Layout> {
        self.layouts.get(name)?.as_ref()
    }

    /// Whether any layout changes to save ink.
    pub fn knows_ink_friendly(&self) -> bool {
        self.layouts.values().flatten().flat_map(|layout| &layout.names).any(|name| name == "ink_friendly")
    }

    /// The name of a card's back, and what tells it from other backs of that name.
    pub fn back_identity(&self, row: (&Row, usize), facts: &Record) -> (String, u64) {
        let scope = Scope { row: Some(row), facts, loop_names: Vec::new() };
        let name = self.layout_name(Side::Back, &scope).unwrap_or_default();
        let inputs = self.layout(name).map(Layout::uses).unwrap_or_default();
        let values = inputs
            .iter()
            .filter(|(input, _)| !matches!(input, Input::BuiltIn(_)))
            .map(|(input, _)| format!("{:?}", scope.get(input)));
        (name.into(), fingerprint(values.collect::<Vec<_>>()))
    }

    fn surface<'a>(&'a self, layout: &Layout, job: &'a Job) -> Surface<'a> {
        let JobSettings { card, bleed, .. } = job.settings;
        let is_own_size = card.is_near(self.size, SAME_CARD);
        Surface {
            job,
            assets: &self.assets,
            row: None,
            size: card,
            bleed,
            scale: layout.size.unwrap_or(self.size).scale_to_fit(card),
            is_own_size,
            is_strict: self.is_strict && is_own_size,
            faces: None,
            elements: Cell::new(0),
            characters: Cell::new(0),
        }
    }

    /// `facts` are `deck` and `lookup`.
    pub fn draw(&self, side: Side, row: (&Row, usize), facts: &Record, job: &Job) -> Drawn {
        self.draw_with(side, row, facts, job, self.is_strict)
    }

    /// The same, where `is_strict` says whether text below its floor is an error.
    pub fn draw_with(&self, side: Side, row: (&Row, usize), facts: &Record, job: &Job, is_strict: bool) -> Drawn {
        let name = self.layout_name(side, &Scope { row: Some(row), facts, loop_names: Vec::new() });
        let Some((name, layout)) = name.ok().and_then(|name| Some((name, self.layout(name)?))) else {
            return Scene::new(job.settings.card).into();
        };
        let surface = self.surface(layout, job);
        // All backs that read nothing of their rows are one back, so chance must not read the row either.
        let row = Some(row).filter(|_| {
            side == Side::Front
                || layout
                    .uses()
                    .iter()
                    .any(|(input, _)| !matches!(input, Input::BuiltIn(_)) && input.name() != "ink_friendly")
        });
        if let Some((row, position)) = row.filter(|(row, _)| side == Side::Front && is_unused(row, layout)) {
            let message = format!("every field that the layout `{name}` reads is blank");
            job.note(
                Problem::warning(message, "fill them in, or choose another layout with `front` in deck.toml"),
                Some((row, position)),
            );
        }
        self.draw_on(&Surface { row, is_strict: is_strict && surface.is_own_size, ..surface }, layout, facts)
    }

    /// The front of the box. `faces` gives up to so many cards to show on it.
    pub fn draw_box(&self, panel: Size, faces: &dyn Fn(usize) -> Vec<Arc<Scene>>, facts: &Record, job: &Job) -> Drawn {
        let Some(layout) = self.layout(BOX) else { return Scene::new(panel).into() };
        self.draw_on(
            &Surface { size: panel, bleed: Mm::ZERO, faces: Some(faces), ..self.surface(layout, job) },
            layout,
            facts,
        )
    }

    fn draw_on(&self, surface: &Surface, layout: &Layout, facts: &Record) -> Drawn {
        if surface.job.is_full() {
            return Scene::new(surface.size).into();
        }
        let mut facts = facts.clone();
        facts.insert("ink_friendly".into(), Field::Flag(surface.job.settings.ink_friendly));
        let scope = Scope { row: surface.row, facts: &facts, loop_names: Vec::new() };
        let evaluator = Evaluator { surface, replacements: &self.replacements, has_markup: self.has_markup };
        let nodes = [evaluator.background(layout, &scope), evaluator.node(&layout.root, &scope)];
        let (mut scene, mut placer) = (Scene::new(surface.size), Placer { surface, guides: Vec::new() });
        if !surface.is_full() {
            surface.elements.set(0);
            surface.characters.set(0);
            let (card, inherited) =
                (surface.size.rect(), Inherited { to_card: Transform::identity(), is_repeated: false, is_tile: false });
            scene.items =
                nodes.iter().flatten().flat_map(|node| placer.draw(Spot::new(node, card), card, inherited)).collect();
        }
        surface.job.count(surface.elements.get(), surface.characters.get().min(limits::CARD_CHARACTERS));
        let background =
            nodes[0].as_ref().and_then(|node| node.values.fill).map(|fill| Rgb::WHITE.toward(fill.rgb, fill.opacity));
        Drawn { scene, guides: placer.guides, background }
    }
}

/// Whether the layout reads fields, and finds them all blank in this row.
fn is_unused(row: &Row, layout: &Layout) -> bool {
    let mut read = layout.names.iter().filter_map(|name| row.fields.get(name)).peekable();
    read.peek().is_some() && read.all(|field| *field == Field::Blank)
}

/// The warning for a deck that is asked to save ink, and cannot.
pub fn ink_friendly_unused(outcome: &str) -> Problem {
    let hint = "let a layout choose, as in: fill = \"{{ 'white' if ink_friendly else 'navy' }}\"";
    Problem::warning(format!("no layout of this deck uses `ink_friendly`, so {outcome}"), hint)
}
