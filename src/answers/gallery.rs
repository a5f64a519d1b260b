//! One deck as the page shows it: a list of pictures, each drawn when it is asked for.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::api::{Deck, Drawing, Element, Error, PrintOptions, Problem, Project, Side};

/// The dpi for each `Detail`. A card's is for poker size, and a piece of another size gets as many pixels.
const CARD_DPI: [f32; 3] = [110.0, 200.0, 400.0];
const PAGE_DPI: [f32; 3] = [60.0, 110.0, 160.0];
/// A board may fill the whole width of the gallery.
const BOARD_BOOST: f32 = 1.5;
const POKER_AREA: f32 = 63.5 * 88.9;
const A4_AREA: f32 = 210.0 * 297.0;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Detail {
    /// In the gallery.
    Small,
    /// In the gallery, on a screen with fine pixels.
    Fine,
    /// Enlarged.
    Large,
}

impl Detail {
    /// The dpi for a page of this size.
    pub(super) fn page_dpi(self, [width, height]: [f32; 2]) -> f32 {
        PAGE_DPI[self as usize] * (A4_AREA / (width * height)).sqrt()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PictureKind {
    Card,
    Back,
    Box,
    Rules,
}

pub struct Gallery {
    pub deck: Arc<Deck>,
    options: PrintOptions,
    pub warnings: Vec<Problem>,
    pub pictures: Vec<GalleryPicture>,
}

pub struct GalleryPicture {
    pub name: String,
    pub side: Side,
    /// The game's rules page takes long to lay out, and is seldom in sight.
    drawing: OnceLock<Result<Drawing, Error>>,
    /// Changes whenever the picture does.
    pub stamp: u64,
}

/// What can be drawn over a picture. Lengths are millimeters.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PictureGuides {
    width: f32,
    height: f32,
    elements: Vec<ElementGuide>,
    /// An SVG path, or `None` for a plain rectangle.
    cut: Option<String>,
    /// How far inside the cut the safe zone lies.
    inset: f32,
    /// Those of the game's slots that have a shape.
    slots: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ElementGuide {
    name: String,
    corners: [[f32; 2]; 4],
    file: String,
    line: usize,
}

impl GalleryPicture {
    pub fn kind(&self) -> PictureKind {
        match self.side {
            Side::Front(_) => PictureKind::Card,
            Side::Back(_) => PictureKind::Back,
            Side::Box => PictureKind::Box,
            Side::Rules | Side::Rulebook(_) => PictureKind::Rules,
        }
    }

    /// The piece that it is a side of.
    pub fn piece(&self) -> Option<usize> {
        if let Side::Front(card) | Side::Back(card) = self.side { Some(card) } else { None }
    }

    /// `None` until it has been laid out.
    pub fn laid_out(&self) -> Option<&Drawing> {
        self.drawing.get()?.as_ref().ok()
    }
}

/// `all_sides` tells whether a component has one back, or several that need telling apart.
fn picture_name(deck: &Deck, side: Side, all_sides: &[Side]) -> String {
    let cards = deck.cards();
    let in_component = |card: usize, name: &str| match &cards[card].component {
        Some(component) => format!("{component}/{name}"),
        None => name.into(),
    };
    let has_several_backs = |card: usize| {
        let is_back_of_same_component =
            |side: &&Side| matches!(side, Side::Back(other) if cards[*other].component == cards[card].component);
        all_sides.iter().filter(is_back_of_same_component).nth(1).is_some()
    };
    match side {
        Side::Front(card) => in_component(card, &cards[card].id),
        Side::Back(card) if has_several_backs(card) => in_component(card, &format!("back of {}", cards[card].id)),
        Side::Back(card) => in_component(card, "back"),
        Side::Rulebook(page) => format!("rulebook/{}", page + 1),
        Side::Box => "box".into(),
        Side::Rules => "rules".into(),
    }
}

impl Gallery {
    /// `revision` is a number that no other gallery has.
    pub fn new(deck: Arc<Deck>, settings: &Settings, revision: u64) -> Result<Gallery, Error> {
        let (options, _) = settings.print_options(&deck);
        let drawings = deck.draw_all(&options)?;
        let sides = Vec::from_iter(drawings.all.iter().map(Drawing::side));
        let picture = |drawing: Drawing| GalleryPicture {
            name: picture_name(&deck, drawing.side(), &sides),
            side: drawing.side(),
            stamp: drawing.fingerprint(),
            drawing: Ok(drawing).into(),
        };
        let mut pictures: Vec<GalleryPicture> = drawings.all.into_iter().map(picture).collect();
        // Each component's backs follow its own fronts.
        let component_place =
            |card: usize| deck.components().iter().position(|component| component.cards.contains(&card));
        pictures.sort_by_key(|picture| picture.piece().and_then(component_place).unwrap_or(usize::MAX));
        if deck.smackshapes().is_some() && !pictures.iter().any(|picture| picture.kind() == PictureKind::Rules) {
            let rules =
                GalleryPicture { name: "rules".into(), side: Side::Rules, drawing: OnceLock::new(), stamp: revision };
            // The box stays last.
            pictures.insert(pictures.len() - 1, rules);
        }
        Ok(Gallery { deck, options, warnings: drawings.warnings, pictures })
    }

    pub fn project(&self) -> Project {
        Project(self.deck.setup.clone())
    }

    /// A card may be called `back` or `rules`, and `kind` then tells them apart. An id that only one component has needs no `NAME/`.
    pub fn find(&self, name: &str, kind: Option<PictureKind>) -> Option<&GalleryPicture> {
        let of_kind = || self.pictures.iter().filter(|picture| kind.is_none_or(|kind| kind == picture.kind()));
        let exact = of_kind().find(|picture| picture.name == name);
        let has_id =
            |picture: &&GalleryPicture| matches!(picture.side, Side::Front(card) if self.deck.cards()[card].id == name);
        let by_id = || of_kind().find(has_id).filter(|_| of_kind().filter(has_id).count() == 1);
        exact.or_else(by_id).or_else(|| of_kind().find(|picture| picture.name.to_lowercase() == name.to_lowercase()))
    }

    pub fn drawing<'a>(&self, picture: &'a GalleryPicture) -> Result<&'a Drawing, Error> {
        picture.drawing.get_or_init(|| self.deck.draw(picture.side, &self.options)).as_ref().map_err(Error::clone)
    }

    pub fn png(&self, picture: &GalleryPicture, detail: Detail) -> Result<Vec<u8>, Error> {
        let drawing = self.drawing(picture)?;
        let area: f32 = drawing.size().iter().product();
        let is_board = area > A4_AREA / 2.0 && self.deck.components().iter().any(|component| component.name.is_some());
        drawing.png(match picture.kind() {
            PictureKind::Rules => detail.page_dpi(drawing.size()),
            _ if is_board => detail.page_dpi(drawing.size()) * BOARD_BOOST,
            _ => CARD_DPI[detail as usize] * (POKER_AREA / area).sqrt(),
        })
    }

    pub fn guides(&self, picture: &GalleryPicture) -> Result<PictureGuides, Error> {
        let drawing = self.drawing(picture)?;
        let element = |Element { name, corners, location }| ElementGuide {
            name,
            corners,
            file: location.file,
            line: location.line,
        };
        let [width, height] = drawing.size();
        Ok(PictureGuides {
            width,
            height,
            elements: drawing.elements().into_iter().map(element).collect(),
            cut: drawing.cut(),
            inset: drawing.safe_zone().left,
            slots: drawing.slots.iter().enumerate().filter(|(_, slot)| slot.is_used).map(|(place, _)| place).collect(),
        })
    }
}
