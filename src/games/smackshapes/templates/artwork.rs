//! `art/`: the shapes' sprites, the icons and the fonts.

use std::sync::Arc;

use rayon::prelude::*;

use super::Game;
use super::actions::Effect;
use crate::base::folder::{Folder, art_path};
use crate::base::limits;
use crate::base::problem::{Located, Place, Problem};
use crate::base::report::Report;
use crate::draw::art::Art;
use crate::draw::text::{Font, Fonts};

/// Windows and cameras write extensions in capitals.
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "svg", "PNG", "JPG", "JPEG", "SVG"];

/// A picture in `art/icons/`.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Effect(Effect),
    /// The effect `add` with a negative amount.
    Subtract,
    /// The dab of paint that shows a color.
    Swatch,
}

impl Symbol {
    fn all() -> Vec<Symbol> {
        Effect::ALL.map(Symbol::Effect).into_iter().chain([Symbol::Subtract, Symbol::Swatch]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Symbol::Effect(effect) => effect.name(),
            Symbol::Subtract => "subtract",
            Symbol::Swatch => "swatch",
        }
    }
}

pub struct Artwork {
    pub shapes: Vec<Arc<Art>>,
    symbols: Vec<Arc<Art>>,
}

impl Artwork {
    /// Decodes every picture once. `None` means that `report` has the reason.
    pub fn read(game: &Game, report: &Report) -> Option<Artwork> {
        let shapes = game
            .shapes
            .iter()
            .map(|shape| (format!("art/shapes/{}", shape.name), shape.art.value.clone(), Some(&shape.art.place)));
        let symbols = Symbol::all().into_iter().map(|symbol| (format!("art/icons/{}", symbol.name()), None, None));
        let wanted: Vec<_> = shapes.chain(symbols).collect();
        let read: Vec<_> = wanted
            .into_par_iter()
            .map(|(stem, path, place)| picture(&game.folder, &stem, path, place, report))
            .collect();
        let mut shapes: Vec<Arc<Art>> = read.into_iter().collect::<Option<_>>()?;
        let symbols = shapes.split_off(game.shapes.len());
        Some(Artwork { shapes, symbols })
    }

    pub fn symbol(&self, symbol: Symbol) -> &Arc<Art> {
        &self.symbols[Symbol::all().iter().position(|known| *known == symbol).unwrap_or_default()]
    }
}

fn picture(
    folder: &Folder,
    stem: &str,
    path: Option<String>,
    place: Option<&Place>,
    report: &Report,
) -> Option<Arc<Art>> {
    let note = |problem: Problem| report.add(place.map_or(problem.clone(), |place| problem.at(place)));
    let read = || {
        let path = path.map_or_else(|| find(folder, stem, &note), Ok)?;
        let (art, warnings) = Art::decode(&folder.display(&path), &folder.bytes(&path, limits::ART_FILE_MB)?)?;
        warnings.into_iter().for_each(note);
        Ok(Arc::new(art))
    };
    read().map_err(note).ok()
}

/// The picture that has this path without its extension.
fn find(folder: &Folder, stem: &str, note: &dyn Fn(Problem)) -> Result<String, Problem> {
    let stem = art_path(stem).map_err(|problem| {
        Problem::new(problem.message, "give this shape a line like: art = \"art/shapes/heart.png\"")
    })?;
    let mut found =
        EXTENSIONS.iter().map(|extension| format!("{stem}.{extension}")).filter_map(|path| folder.find(&path));
    let path = found.next().ok_or_else(|| {
        let message = format!("missing art: tried {}.png, .jpg, .jpeg and .svg", folder.display(&stem));
        Problem::new(
            message,
            format!("save a drawing there, or make one with `smackshapes sketch DRAWING.svg -o {stem}.png`"),
        )
    })?;
    if let Some(hidden) = found.find(|other| !other.eq_ignore_ascii_case(&path)) {
        let message = format!("{} is used, and {} is not", folder.display(&path), folder.display(&hidden));
        note(Problem::warning(message, "keep only the one you want in this folder"));
    }
    Ok(path)
}

/// The project's fonts. `None` means that `report` has the reason.
pub fn read_fonts(game: &Game, report: &Report) -> Option<Fonts> {
    let font = |path: &Located<String>| {
        let bytes = game.folder.bytes(&path.value, limits::ART_FILE_MB);
        let font = bytes
            .and_then(|bytes| Font::new(bytes).map_err(|problem| problem.within(game.folder.display(&path.value))));
        report.keep(font.map_err(|problem| problem.at(&path.place)))
    };
    let read: Vec<Option<Font>> = game.fonts.iter().map(font).collect();
    Fonts::new(read.into_iter().collect::<Option<_>>()?)
}

/// A project with its art and fonts: all it takes to draw.
pub struct Kit {
    pub game: Game,
    pub artwork: Artwork,
    pub fonts: Fonts,
}

#[cfg(test)]
impl Kit {
    /// The checkout's own.
    pub fn sample() -> Kit {
        let (game, report) = (Game::sample(), Report::default());
        Kit { artwork: Artwork::read(&game, &report).unwrap(), fonts: read_fonts(&game, &report).unwrap(), game }
    }
}
