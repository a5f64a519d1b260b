//! A deck without its pixels: what it has, what will print, and the settings that are in force.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::gallery::{Gallery, GalleryPicture, PictureKind};
use super::problems::{ProblemView, error_views, views};
use super::session::Session;
use super::settings::{PRINT_SETTINGS, Settings, limits_of, print_key};
use crate::api::{Deck, Drawing, Error, Problem, Rect, Side};
use crate::games::smackshapes::check::Trial;
use crate::games::smackshapes::dealt::SlotGuide;
use crate::games::smackshapes::templates::Aspect;
use crate::print::settings::PrintSettings;
use crate::print::sheet::PrintedSides;
use crate::print::{CopyCounts, Printable};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    errors: Vec<ProblemView>,
    warnings: Vec<ProblemView>,
    /// If the project has errors, this is its last version that had none.
    deck: Option<DeckView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DeckView {
    pub title: String,
    tagline: String,
    file_stem: String,
    /// The translation that is on show.
    language: Option<String>,
    /// All translations that the project has.
    languages: Vec<String>,
    is_game: bool,
    pub is_seeded: bool,
    has_expansion: bool,
    components: Vec<String>,
    /// The project's own seed. Like any seed it is a text, because JavaScript's numbers cannot hold every one.
    own_seed: String,
    /// Each setting as it is in force.
    pub settings: BTreeMap<String, String>,
    limits: BTreeMap<String, [f32; 2]>,
    pub pictures: Vec<PictureListing>,
    pub guides: Option<DeckGuides>,
}

/// What the page knows of a picture before it is drawn.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PictureListing {
    /// What the engine knows it by.
    pub name: String,
    pub kind: PictureKind,
    /// What a player calls its piece.
    label: String,
    pub component: Option<String>,
    /// Its piece's place in the deck.
    piece: Option<usize>,
    /// How often it will be printed.
    copies: usize,
    /// How often the game has it.
    in_game: usize,
    pub is_shaped: bool,
    stamp: String,
    pub description: String,
    /// Only a card of the built-in game has these. They are in the cards' language.
    traits: Option<CardTraits>,
    size: Option<[f32; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CardTraits {
    color: String,
    ranking: Vec<String>,
    is_expansion: bool,
}

/// In millimeters. Only the game has slots and an action box.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DeckGuides {
    trim: GuideRect,
    safe: GuideRect,
    action: Option<GuideRect>,
    slots: Vec<SlotPlace>,
    radius: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GuideRect {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SlotPlace {
    x: f32,
    y: f32,
    low: bool,
}

impl From<Rect> for GuideRect {
    fn from(Rect { left, top, width, height }: Rect) -> GuideRect {
        GuideRect { x: left, y: top, width, height }
    }
}

pub fn overview(session: &Session, settings: &Settings) -> Result<Overview, Error> {
    let view = session.view(settings);
    let mut errors = error_views(view.error.as_ref());
    let Some(gallery) = view.gallery else { return Ok(Overview { errors, warnings: Vec::new(), deck: None }) };
    let (deck, problems) = DeckView::new(&gallery, settings)?;
    errors.extend(views(&problems));
    Ok(Overview { errors, warnings: views(&gallery.warnings), deck: Some(deck) })
}

impl DeckView {
    /// Also returns the problems of bad settings. The view shows those settings at their defaults.
    pub fn new(gallery: &Gallery, settings: &Settings) -> Result<(DeckView, Vec<Problem>), Error> {
        let project = gallery.project();
        let deck = &*gallery.deck;
        let (options, mut problems) = settings.print_options(deck);
        let print = deck.setup.settings(&options)?;
        let resolved = project.resolve(&options)?;
        let own_seed = deck.setup.presets.selection.seed.unwrap_or(deck.setup.designed.project.settings.seed);
        let copies = CopyCounts::chosen(&deck.deal, &print.only).unwrap_or_else(|error| {
            problems.extend(error.problems().iter().map(|problem| problem.clone().about(&["only"])));
            CopyCounts::of_deck(&deck.deal)
        });
        let in_force = PRINT_SETTINGS.map(|name| (name, resolved.get(print_key(name)).unwrap_or_default().into()));
        let in_force = in_force.into_iter().chain(deal_settings(deck, project.component_names().len()));
        let view = DeckView {
            title: deck.title(),
            tagline: deck.tagline(),
            file_stem: deck.file_stem(),
            language: project.language().map(String::from),
            languages: project.languages(),
            is_game: project.is_game(),
            is_seeded: project.is_seeded(),
            has_expansion: project.has_expansion(),
            components: project.component_names().into_iter().map(String::from).collect(),
            own_seed: own_seed.to_string(),
            settings: in_force.map(|(name, value)| (name.into(), value)).collect(),
            limits: PRINT_SETTINGS.iter().filter_map(|name| Some((name.to_string(), limits_of(name)?))).collect(),
            pictures: listings(gallery, &copies, &print),
            guides: gallery.drawing(&gallery.pictures[0]).ok().map(|first| deck_guides(deck, first, &print)),
        };
        Ok((view, Problem::all(problems)))
    }
}

fn deal_settings(deck: &Deck, all_components: usize) -> [(&'static str, String); 4] {
    let has = |is_expansion: bool| deck.cards().iter().any(|card| card.is_expansion == is_expansion);
    let sets = match (has(false), has(true)) {
        (true, true) => "both",
        (false, true) => "expansion",
        _ => "base",
    };
    let dealt: Vec<&str> = deck.components().iter().filter_map(|component| component.name.as_deref()).collect();
    let components = if dealt.len() < all_components { dealt.join(",") } else { String::new() };
    [
        ("sets", sets.into()),
        ("component", components),
        ("seed", deck.seed().to_string()),
        ("even", deck.is_even().to_string()),
    ]
}

fn listings(gallery: &Gallery, copies: &CopyCounts, print: &PrintSettings) -> Vec<PictureListing> {
    let deck = &gallery.deck;
    let deal = &deck.deal;
    let labels = deal.piece_names();
    let cards = deck.cards();
    let back_of = |card: usize| (&cards[card].component, deal.back_identity(card));
    let with_backs = copies.pieces().into_iter().filter(|&card| print.setup.prints_backs() && deal.has_back(card));
    let printed_backs: HashSet<_> = with_backs.map(back_of).collect();
    let has_fronts = print.setup.sides != PrintedSides::Backs;
    let listing = |picture: &GalleryPicture| {
        let front = picture.piece().filter(|_| picture.kind() == PictureKind::Card);
        PictureListing {
            name: picture.name.clone(),
            kind: picture.kind(),
            label: front.map(|card| labels[card].trim().to_string()).unwrap_or_default(),
            component: picture.piece().and_then(|card| cards[card].component.clone()),
            piece: picture.piece(),
            copies: match picture.side {
                Side::Front(card) => usize::from(has_fronts) * copies.0[card].saturating_mul(print.copies),
                Side::Back(card) => printed_backs.contains(&back_of(card)).into(),
                Side::Box => (has_fronts && print.has_box).into(),
                Side::Rules | Side::Rulebook(_) => (has_fronts && print.has_rules || deal.is_rulebook_alone()).into(),
            },
            in_game: front.map_or(0, |card| cards[card].copies),
            is_shaped: picture.laid_out().is_some_and(|drawing| drawing.cut().is_some()),
            stamp: format!("{:x}", picture.stamp),
            description: front.map(|card| cards[card].description.clone()).unwrap_or_default(),
            traits: front.and_then(|card| traits(deck, card)),
            size: picture.laid_out().map(Drawing::size),
        }
    };
    gallery.pictures.iter().map(listing).collect()
}

fn traits(deck: &Deck, place: usize) -> Option<CardTraits> {
    let dealt = deck.smackshapes()?;
    let card = &dealt.deck.cards[place];
    let word = |named| dealt.game.inflected(named, Some("word")).to_string();
    Some(CardTraits {
        color: word((Aspect::Color, card.color)),
        ranking: card.ranking.iter().map(|&shape| word((Aspect::Shape, shape))).collect(),
        is_expansion: deck.cards()[place].is_expansion,
    })
}

fn deck_guides(deck: &Deck, first: &Drawing, print: &PrintSettings) -> DeckGuides {
    let [width, height] = first.size();
    let deal = &deck.deal;
    let action = deck.smackshapes().and_then(|dealt| {
        let trial = Trial {
            game: &dealt.game,
            design: deal.design(),
            lookups: &deal.designed.project.lookups,
            facts: deal.facts(),
        };
        trial.action_box(deck.job(print).trims[0].size)
    });
    let place = |slot: &SlotGuide| SlotPlace { x: slot.center.x.0, y: slot.center.y.0, low: slot.is_low };
    DeckGuides {
        trim: GuideRect { x: 0.0, y: 0.0, width, height },
        safe: first.safe_zone().into(),
        action: action.map(|rect| Rect::of(rect).into()),
        slots: first.slots.iter().map(place).collect(),
        radius: first.slots.first().map_or(0.0, |slot| slot.radius.0),
    }
}
