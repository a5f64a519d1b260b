//! One deck as the page shows it: a list of pictures, each drawn when it is asked for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use smackshapes::{Deck, Drawing, Element, Error, Location, PrintOptions, Problem, Project, Rect, Side, Slot};

use super::switches::{PRINT_SWITCHES, print_key};

/// In the gallery, there on a fine screen, and enlarged. A card's are for poker size; others get as many pixels.
const CARD_DPI: [f32; 3] = [110.0, 200.0, 400.0];
const PAGE_DPI: [f32; 3] = [60.0, 110.0, 160.0];
/// A board may fill the whole width of the gallery.
const BOARD_BOOST: f32 = 1.5;
const POKER_AREA: f32 = 63.5 * 88.9;
const A4_AREA: f32 = 210.0 * 297.0;

#[derive(Clone, Copy)]
pub enum Detail {
    Small,
    Fine,
    Large,
}

pub struct Gallery {
    pub project: Project,
    pub deck: Deck,
    /// With every default filled in.
    pub options: PrintOptions,
    pub warnings: Vec<Problem>,
    pub pictures: Vec<GalleryPicture>,
}

pub struct GalleryPicture {
    pub name: String,
    side: Side,
    /// The rules take long to lay out, and are seldom in sight.
    drawing: OnceLock<Result<Drawing, Error>>,
    /// Changes whenever the picture does.
    pub stamp: String,
}

impl GalleryPicture {
    pub fn kind(&self) -> &'static str {
        match self.side {
            Side::Front(_) => "card",
            Side::Back(_) => "back",
            Side::Box => "box",
            _ => "rules",
        }
    }
}

/// The piece that a side is of.
fn piece(side: Side) -> Option<usize> {
    if let Side::Front(card) | Side::Back(card) = side { Some(card) } else { None }
}

fn stamp(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl Gallery {
    /// `revision` is a number that no other gallery has.
    pub fn new(project: &Project, deck: Deck, options: &PrintOptions, revision: u64) -> Result<Gallery, Error> {
        let options = project.resolve(options)?;
        let drawings = deck.draw_all(&options)?;
        let component_of = |side: Side| piece(side).map(|card| &deck.cards()[card].component);
        let backs: Vec<_> = drawings
            .all
            .iter()
            .map(Drawing::side)
            .filter(|side| matches!(side, Side::Back(_)))
            .map(component_of)
            .collect();
        let name = |card: usize, id: String| {
            deck.cards()[card].component.as_ref().map_or(id.clone(), |name| format!("{name}/{id}"))
        };
        let picture = |drawing: Drawing| GalleryPicture {
            name: match drawing.side() {
                Side::Front(card) => name(card, deck.cards()[card].id.clone()),
                side @ Side::Back(card) if backs.iter().filter(|of| **of == component_of(side)).nth(1).is_some() => {
                    name(card, format!("back of {}", deck.cards()[card].id))
                }
                Side::Back(card) => name(card, "back".into()),
                Side::Rulebook(page) => format!("rulebook/{}", page + 1),
                _ => "box".into(),
            },
            side: drawing.side(),
            stamp: stamp(drawing.fingerprint()),
            drawing: Ok(drawing).into(),
        };
        let mut pictures: Vec<GalleryPicture> = drawings.all.into_iter().map(picture).collect();
        // Each component's backs follow its own fronts.
        let component_place =
            |card: usize| deck.components().iter().position(|component| component.cards.contains(&card));
        pictures.sort_by_key(|picture| piece(picture.side).and_then(component_place).unwrap_or(usize::MAX));
        if project.is_game() && !pictures.iter().any(|picture| picture.kind() == "rules") {
            let rules = GalleryPicture {
                name: "rules".into(),
                side: Side::Rules,
                drawing: OnceLock::new(),
                stamp: stamp(revision),
            };
            pictures.insert(pictures.len() - 1, rules);
        }
        Ok(Gallery { project: project.clone(), deck, options, warnings: drawings.warnings, pictures })
    }

    /// A card may be called `back` or `rules`, and `kind` then tells them apart. An id that only one component has needs no `NAME/`.
    pub fn find(&self, name: &str, kind: Option<&str>) -> Option<&GalleryPicture> {
        let of_kind = || self.pictures.iter().filter(|picture| kind.is_none_or(|kind| kind == picture.kind()));
        let exact = of_kind().find(|picture| picture.name == name);
        let has_id =
            |picture: &&GalleryPicture| matches!(picture.side, Side::Front(card) if self.deck.cards()[card].id == name);
        let by_id = || of_kind().find(has_id).filter(|_| of_kind().filter(has_id).count() == 1);
        exact.or_else(by_id).or_else(|| of_kind().find(|picture| picture.name.to_lowercase() == name.to_lowercase()))
    }

    fn drawing<'a>(&self, picture: &'a GalleryPicture) -> Result<&'a Drawing, Error> {
        picture.drawing.get_or_init(|| self.deck.draw(picture.side, &self.options)).as_ref().map_err(Error::clone)
    }

    pub fn png(&self, picture: &GalleryPicture, detail: Detail) -> Result<Vec<u8>, Error> {
        let drawing = self.drawing(picture)?;
        let area: f32 = drawing.size().iter().product();
        // A board is shown as large as a page, and needs as many pixels.
        let is_page = picture.kind() == "rules" || area > A4_AREA / 2.0 && !self.project.component_names().is_empty();
        let (dpi, usual) = if is_page { (PAGE_DPI, A4_AREA) } else { (CARD_DPI, POKER_AREA) };
        let boost = if is_page && picture.kind() != "rules" { BOARD_BOOST } else { 1.0 };
        drawing.png(dpi[detail as usize] * boost * (usual / area).sqrt())
    }

    /// What the page knows of a picture before it is drawn.
    pub fn listing(&self, picture: &GalleryPicture) -> Value {
        let card = if let Side::Front(card) = picture.side { self.deck.cards().get(card) } else { None };
        let drawing = picture.drawing.get().and_then(|drawing| drawing.as_ref().ok());
        let size = drawing.map(Drawing::size);
        json!({
            "name": picture.name,
            "kind": picture.kind(),
            "component": piece(picture.side).and_then(|card| self.deck.cards()[card].component.as_ref()),
            "shaped": drawing.is_some_and(|drawing| drawing.cut().is_some()),
            "stamp": picture.stamp,
            "description": card.map_or("", |card| &card.description),
            "action": card.filter(|_| self.project.is_game()).map(|card| &card.description).filter(|text| !text.is_empty()),
            "width": size.map(|[width, _]| width),
            "height": size.map(|[_, height]| height),
        })
    }

    /// The same, with its guides, and with its pixels if a detail is given.
    pub fn drawn(&self, picture: &GalleryPicture, detail: Option<Detail>) -> Result<Value, Error> {
        let drawing = self.drawing(picture)?;
        let element = |Element { name, corners, location: Location { file, line, .. }, .. }| json!({"name": name, "corners": corners, "file": file, "line": line});
        let mut answer = self.listing(picture);
        answer["elements"] = drawing.elements().into_iter().map(element).collect();
        answer["cut"] = drawing.cut().into();
        answer["inset"] = drawing.safe_zone().left.into();
        answer["slots"] = drawing.slots().iter().enumerate().filter(|(_, slot)| slot.is_used).map(|(i, _)| i).collect();
        if let Some(detail) = detail {
            let png = self.png(picture, detail)?;
            answer["source"] = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)).into();
        }
        Ok(answer)
    }

    /// The whole deck, without pixels.
    pub fn outline(&self) -> Value {
        let (project, deck) = (&self.project, &self.deck);
        let has = |is_expansion: bool| deck.cards().iter().any(|card| card.is_expansion == is_expansion);
        let setting = |name: &str| (name.into(), self.options.get(print_key(name)).unwrap_or_default().into());
        let mut settings: Map<String, Value> = PRINT_SWITCHES.into_iter().map(setting).collect();
        settings.insert(
            "sets".into(),
            if !has(true) {
                "base"
            } else if has(false) {
                "both"
            } else {
                "expansion"
            }
            .into(),
        );
        let dealt: Vec<&str> = deck.components().iter().filter_map(|component| component.name.as_deref()).collect();
        settings.insert(
            "component".into(),
            if dealt.len() < project.component_names().len() { dealt.join(",") } else { String::new() }.into(),
        );
        // As text, because JavaScript's numbers cannot hold every seed.
        settings.insert("seed".into(), deck.seed().to_string().into());
        json!({
            "title": deck.title(),
            "tagline": deck.tagline(),
            "file": deck.file_stem(),
            "language": project.language(),
            "languages": project.languages(),
            "game": project.is_game(),
            "ruled": self.pictures.iter().any(|picture| picture.kind() == "rules"),
            "seeded": project.is_seeded(),
            "expandable": project.has_expansion(),
            "components": project.component_names(),
            "settings": settings,
            "pictures": self.pictures.iter().map(|picture| self.listing(picture)).collect::<Value>(),
            "guides": self.guides(),
        })
    }

    /// In millimeters. Only the game has slots and an action box.
    fn guides(&self) -> Value {
        let Ok(first) = self.drawing(&self.pictures[0]) else { return Value::Null };
        let ([width, height], slots) = (first.size(), first.slots());
        let rect =
            |Rect { left, top, width, height, .. }| json!({"x": left, "y": top, "width": width, "height": height});
        let slot = |Slot { center: [x, y], is_low, .. }: &Slot| json!({"x": x, "y": y, "low": is_low});
        json!({
            "trim": {"x": 0.0, "y": 0.0, "width": width, "height": height},
            "safe": rect(first.safe_zone()),
            "action": self.deck.action_box(&self.options).map(rect),
            "slots": slots.iter().map(slot).collect::<Value>(),
            "radius": slots.first().map_or(0.0, |slot| slot.radius),
        })
    }
}
