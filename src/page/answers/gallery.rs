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
        let backs = drawings.all.iter().filter(|drawing| matches!(drawing.side(), Side::Back(_))).count();
        let picture = |drawing: Drawing| GalleryPicture {
            name: match drawing.side() {
                Side::Front(card) => deck.cards()[card].id.clone(),
                Side::Back(card) if backs > 1 => format!("back of {}", deck.cards()[card].id),
                Side::Back(_) => "back".into(),
                _ => "box".into(),
            },
            side: drawing.side(),
            stamp: stamp(drawing.fingerprint()),
            drawing: Ok(drawing).into(),
        };
        let mut pictures: Vec<GalleryPicture> = drawings.all.into_iter().map(picture).collect();
        if project.is_game() {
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

    /// A card may be called `back` or `rules`, and `kind` then tells them apart.
    pub fn find(&self, name: &str, kind: Option<&str>) -> Option<&GalleryPicture> {
        let of_kind = || self.pictures.iter().filter(|picture| kind.is_none_or(|kind| kind == picture.kind()));
        let exact = of_kind().find(|picture| picture.name == name);
        exact.or_else(|| of_kind().find(|picture| picture.name.to_lowercase() == name.to_lowercase()))
    }

    fn drawing<'a>(&self, picture: &'a GalleryPicture) -> Result<&'a Drawing, Error> {
        picture.drawing.get_or_init(|| self.deck.draw(picture.side, &self.options)).as_ref().map_err(Error::clone)
    }

    pub fn png(&self, picture: &GalleryPicture, detail: Detail) -> Result<Vec<u8>, Error> {
        let drawing = self.drawing(picture)?;
        let (dpi, usual) = if picture.side == Side::Rules { (PAGE_DPI, A4_AREA) } else { (CARD_DPI, POKER_AREA) };
        drawing.png(dpi[detail as usize] * (usual / drawing.size().iter().product::<f32>()).sqrt())
    }

    /// What the page knows of a picture before it is drawn.
    pub fn listing(&self, picture: &GalleryPicture) -> Value {
        let card = if let Side::Front(card) = picture.side { self.deck.cards().get(card) } else { None };
        let size = picture.drawing.get().and_then(|drawing| drawing.as_ref().ok()).map(Drawing::size);
        json!({
            "name": picture.name,
            "kind": picture.kind(),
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
        let setting = |name: &str| (name.into(), self.options.get(print_key(name)).into());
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
        // As text, because JavaScript's numbers cannot hold every seed.
        settings.insert("seed".into(), deck.seed().to_string().into());
        json!({
            "title": deck.title(),
            "tagline": deck.tagline(),
            "file": deck.file_stem(),
            "language": project.language(),
            "languages": project.languages(),
            "game": project.is_game(),
            "seeded": project.is_seeded(),
            "expandable": project.has_expansion(),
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
