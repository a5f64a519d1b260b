//! Art that is missing, and art and colors that will print, but not well.

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::palette::Palette;
use crate::base::folder::art_path;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::row::Origin;
use crate::draw::art::Pictures;
use crate::draw::color::{COLOR_BLINDNESS, FULL_VISION, Rgb, Vision};
use crate::draw::pencil::TintMode;
use crate::draw::press::Press;
use crate::games::smackshapes::dealer::Card;
use crate::games::smackshapes::templates::{Game, ShapeEntry, Symbol, Traits};

/// The closest two colors of the Okabe-Ito palette, which was made to be told apart, are 16 apart.
const DISTINCT: f32 = 15.0;

pub fn colors(game: &Game, report: &Report) {
    confusions(game, &COLOR_BLINDNESS.each_ref(), &|color| color, "")
        .into_iter()
        .for_each(|problem| report.add(problem));
}

/// The pairs of colors that only a press makes hard to tell apart.
pub fn printed_colors(game: &Game, press: &Press) -> Vec<Problem> {
    let visions: Vec<&Vision> = COLOR_BLINDNESS.iter().chain([&FULL_VISION]).collect();
    let on_screen = confusions(game, &visions, &|color| color, " in CMYK");
    let mut in_print = confusions(game, &visions, &|color| press.shift(color).0, " in CMYK");
    in_print.retain(|problem| on_screen.iter().all(|known| known.message != problem.message));
    in_print
}

fn confusions(game: &Game, visions: &[&Vision], seen: &dyn Fn(Rgb) -> Rgb, medium: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (i, color) in game.colors.iter().enumerate() {
        for other in &game.colors[..i] {
            let (a, b) = (seen(color.tint.value), seen(other.tint.value));
            let confusing = visions.iter().filter(|vision| a.distance(b, vision) < DISTINCT);
            let names = confusing.map(|vision| vision.name).collect::<Vec<_>>().join(", ");
            if !names.is_empty() {
                let message =
                    format!("color-blind players cannot tell {} from {}{medium} ({names})", color.name, other.name);
                let hint = "make one much lighter than the other, or print ink-friendly";
                problems.push(Problem::warning(message, hint).about(&["ink-friendly"]).at(&color.tint.place));
            }
        }
    }
    problems
}

/// Opens every picture that the cards and the rules page may need.
pub fn art(game: &Game, table: &[Card], pictures: &Pictures, report: &Report) {
    let open = |path: &str, blame: &dyn Fn(Problem) -> Problem| {
        let art = report.keep(pictures.get(path, true).map_err(blame))?;
        art.warnings.iter().for_each(|warning| report.add(warning.clone()));
        Some(art)
    };
    let mut icons: Vec<(String, Origin)> = Symbol::all().map(|symbol| (symbol.path(), Origin::default())).collect();
    let own_icons = game.actions.iter().filter_map(|template| template.icon.as_ref());
    icons.extend(own_icons.map(|icon| (icon.value.clone(), Origin::line(&icon.place))));
    let actions = table.iter().filter_map(|card| card.action.as_ref());
    icons.extend(actions.filter_map(|action| Some((action.icon.clone()?, action.origin.clone()))));
    let icons = || icons.par_iter().for_each(|(path, origin)| drop(open(path, &|problem| origin.blame(problem))));

    let (cards, palette) =
        ([game.possible_cards(), table.iter().map(Card::traits).collect()].concat(), Palette::of(game));
    let shape = |(index, shape): (usize, &ShapeEntry)| {
        let place = &shape.art.place;
        for (path, colors) in
            report.keep(colors_by_art(game, &cards, index).map_err(|fault| fault.at(place))).iter().flatten()
        {
            let Some(art) = open(path, &|problem| problem.at(place)) else { continue };
            // Every card will ask for these, and only one thread can work them out.
            art.measures();
            let misread = palette.misread(&art, shape.tint, colors.iter().copied());
            let names: Vec<&str> = misread.iter().map(|&color| game.colors[color].name.as_str()).collect();
            if !names.is_empty() {
                let message = format!("{} would not look {} on its cards", art.name, names.join(" or "));
                report.add(Problem::warning(message, tint_hint(shape.tint)).at(place));
            }
        }
    };
    rayon::join(|| game.shapes.par_iter().with_max_len(1).enumerate().for_each(shape), icons);
}

/// Each picture of a shape, with the colors of the cards that show it.
fn colors_by_art(game: &Game, cards: &[Traits], shape: usize) -> Result<IndexMap<String, IndexSet<usize>>, Problem> {
    let mut colors: IndexMap<String, IndexSet<usize>> = IndexMap::new();
    for &card in cards.iter().filter(|card| card.shape == shape) {
        colors.entry(game.art(card)?).or_default().insert(card.color);
    }
    let art = &game.shapes[shape].art.value;
    if art.is_fixed() {
        let hint = "give this shape a line like: art = \"art/shapes/heart.png\"";
        art_path(&art.source).map_err(|problem| Problem::new(problem.message, hint))?;
        colors.entry(art.source.clone()).or_default();
    }
    Ok(colors)
}

fn tint_hint(mode: TintMode) -> &'static str {
    match mode {
        TintMode::Multiply => {
            "only white takes a color; give this shape a line: tint = \"recolor\", or pass it through `smackshapes sketch`"
        }
        TintMode::Recolor => "give the drawing one large area of a single shade, and thinner lines",
        TintMode::None => {
            "draw one for each color, as in: art = \"art/shapes/crab-{{ color }}.png\", or use: tint = \"recolor\""
        }
    }
}
