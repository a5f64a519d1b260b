//! What all of Tabletop Simulator's objects have: a place, a size, and pictures with addresses.

use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use crate::base::problem::Problem;
use crate::draw::outline::Outline;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Size};
use crate::layout::JobSettings;
use crate::print::export::folder::{ComponentFolder, FileSink};
use crate::print::pictures::png::{self, Colors, PictureSpec};

/// The longest side, in pixels, that the simulator's makers recommend for a picture.
pub const MAX_PICTURE_SIDE: f32 = 4096.0;
/// A card at scale 1 is about this long in the simulator's units. It stands for a poker card, which sets the scale of
/// all pieces.
const CARD_DEPTH: f32 = 3.06;

/// The ASCII characters that are escaped in a URL. `%` is not one, so that an escaped address stays as it is.
const ESCAPED_IN_URLS: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'{').add(b'}');

/// Returns a piece's name and its text. Square brackets are replaced, since tooltips are BBCode.
pub fn tooltip(folder: &ComponentFolder, index: usize) -> [String; 2] {
    let (name, description) = folder.deck.tooltip(folder.drawn.cards[index]);
    [name, description].map(|text| text.replace('[', "(").replace(']', ")"))
}

/// Converts a length to the simulator's units.
pub fn units(length: Mm) -> f32 {
    length / POKER.height * CARD_DEPTH
}

/// Returns a JSON number with at most three decimals, and none if it is whole.
fn number(value: f32) -> Value {
    let rounded = (f64::from(value) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}

/// How an object lies, before it has its place on the table.
#[derive(Clone, Copy)]
pub struct Pose {
    pub scale: f32,
    /// The height above the table, in the simulator's units.
    pub height: f32,
    /// The rotation on the table, in degrees.
    pub turn: f32,
    pub is_face_down: bool,
}

impl Pose {
    pub const FACE_UP: Pose = Pose { scale: 1.0, height: 1.0, turn: 0.0, is_face_down: false };

    pub fn transform(self) -> Value {
        let scale = number(self.scale);
        // With a half turn, a picture reads upright from the player's seat.
        json!({
            "posX": 0, "posY": number(self.height), "posZ": 0,
            "rotX": 0, "rotY": number(180.0 + self.turn), "rotZ": if self.is_face_down { 180 } else { 0 },
            "scaleX": scale, "scaleY": 1, "scaleZ": scale,
        })
    }
}

/// Objects that lie on one spot of the table.
pub struct Pile {
    pub width: f32,
    pub depth: f32,
    pub objects: Vec<Value>,
}

impl Pile {
    pub fn new(size: Size, objects: Vec<Value>) -> Pile {
        Pile { width: units(size.width), depth: units(size.height), objects }
    }

    /// Returns the objects, moved to this spot of the table.
    pub fn at(mut self, x: f32, z: f32) -> Vec<Value> {
        for object in &mut self.objects {
            object["Transform"]["posX"] = number(x);
            object["Transform"]["posZ"] = number(z);
        }
        self.objects
    }
}

/// Writes pictures, and knows where the simulator will find them.
pub struct Uploads<'a> {
    pub renderer: Renderer,
    /// The address of the export's folder, which ends in a slash.
    pub base_url: &'a str,
    pub sink: FileSink<'a>,
}

impl Uploads<'_> {
    /// Writes a file, and returns its address. The simulator caches a file forever, so the name includes a checksum.
    pub fn file(&self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String, Problem> {
        let name = format!("{stem}-{:08x}.{extension}", zlib_rs::crc32::crc32(0, bytes));
        self.sink.file(&name, bytes)?;
        let address = format!("{}{name}", self.base_url);
        // The simulator reads what follows `file:` as a path.
        Ok(if address.starts_with("file:") {
            address
        } else {
            utf8_percent_encode(&address, ESCAPED_IN_URLS).to_string()
        })
    }

    /// Draws one side as sharply as the simulator allows, and returns its address.
    pub fn picture(&self, stem: &str, scene: Arc<Scene>, clip: Option<Outline>) -> Result<String, Problem> {
        let longer = scene.size.width.max(scene.size.height);
        let dpi = (MAX_PICTURE_SIDE / longer.0 * MM_PER_INCH).floor().min(JobSettings::DEFAULT_DPI as f32);
        let bytes = png::draw(&self.renderer, &PictureSpec { scene, bleed: Mm::ZERO, dpi, clip }, Colors::Rgb)?;
        self.file(stem, "png", &bytes)
    }
}
