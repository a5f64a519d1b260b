//! Checks for art that is missing, or that will not show its color.

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::palette::GamePalette;
use crate::base::folder::art_path;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::row::Origin;
use crate::draw::art::Pictures;
use crate::draw::pencil::TintMode;
use crate::games::smackshapes::dealer::GameCard;
use crate::games::smackshapes::templates::{GameDefinition, ShapeEntry, Symbol, Traits};

/// Opens every picture that the cards and the rules page may need.
pub fn check_art(game: &GameDefinition, table: &[GameCard], pictures: &Pictures, report: &Report) {
    let open = |path: &str, blame: &dyn Fn(Problem) -> Problem| {
        let art = report.keep(pictures.get(path, true).map_err(blame))?;
        for warning in &art.warnings {
            report.add(warning.clone());
        }
        Some(art)
    };
    let mut icons: Vec<(String, Origin)> = Symbol::all().map(|symbol| (symbol.path(), Origin::default())).collect();
    let own_icons = game.actions.iter().filter_map(|template| template.icon.as_ref());
    icons.extend(own_icons.map(|icon| (icon.value.clone(), Origin::line(&icon.place))));
    let actions = table.iter().filter_map(|card| card.action.as_ref());
    icons.extend(actions.filter_map(|action| Some((action.icon.clone()?, action.origin.clone()))));
    let check_icons = || {
        icons.par_iter().for_each(|(path, origin)| {
            open(path, &|problem| origin.blame(problem));
        });
    };

    let cards = [game.possible_cards(), table.iter().map(GameCard::traits).collect()].concat();
    let palette = GamePalette::of(game);
    let check_shape = |(index, shape): (usize, &ShapeEntry)| {
        let place = &shape.art.place;
        let colors_of_art = colors_by_art(game, &cards, index).map_err(|fault| fault.at(place));
        let Some(colors_of_art) = report.keep(colors_of_art) else { return };
        for (path, colors) in &colors_of_art {
            let Some(art) = open(path, &|problem| problem.at(place)) else { continue };
            // This caches the measures early. Every card will ask for them, and only one thread can work them out.
            art.measures();
            let misread = palette.misread(&art, shape.tint, colors.iter().copied());
            let names: Vec<&str> = misread.iter().map(|&color| game.colors[color].name.as_str()).collect();
            if !names.is_empty() {
                let message = message!(
                    "wrong-tint",
                    "{picture} would not look {colors} on its cards",
                    picture = art.name,
                    colors = names.join(" or ")
                );
                report.add(Problem::warning(message, tint_hint(shape.tint)).at(place));
            }
        }
    };
    rayon::join(|| game.shapes.par_iter().with_max_len(1).enumerate().for_each(check_shape), check_icons);
}

/// Returns the path of each picture of a shape, with the colors of the cards that show it.
fn colors_by_art(
    game: &GameDefinition,
    cards: &[Traits],
    shape: usize,
) -> Result<IndexMap<String, IndexSet<usize>>, Problem> {
    let mut colors: IndexMap<String, IndexSet<usize>> = IndexMap::new();
    for &card in cards.iter().filter(|card| card.shape == shape) {
        colors.entry(game.art(card)?).or_default().insert(card.color);
    }
    let art = &game.shapes[shape].art.value;
    if art.is_fixed() {
        let hint = "give this shape a line like: art = \"art/shapes/heart.png\"";
        art_path(&art.source).map_err(|problem| problem.with_hint(hint))?;
        colors.entry(art.source.clone()).or_default();
    }
    Ok(colors)
}

fn tint_hint(mode: TintMode) -> &'static str {
    match mode {
        TintMode::Multiply => {
            "only white takes a color; close any gap in its outline, give this shape a line: tint = \"recolor\", or pass it through `smackshapes sketch`"
        }
        TintMode::Recolor => "give the drawing one large area of a single shade, and thinner lines",
        TintMode::None => {
            "draw one for each color, as in: art = \"art/shapes/crab-{{ color }}.png\", or use: tint = \"recolor\""
        }
    }
}
