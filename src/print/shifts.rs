//! Finds the colors of a deck that a press cannot print as the screen shows them.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::job::PrintJob;
use super::tuck_box::box_fronts;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::draw::art::Art;
use crate::draw::color::{FULL_VISION, Rgb};
use crate::draw::pencil::Paint;
use crate::draw::press::Press;
use crate::draw::scene::{Item, Line, Pencil, Picture, Text};

/// Two colors this far apart in CIELAB differ at a glance, even when they are not side by side.
const NOTICEABLE_DISTANCE: f32 = 10.0;
/// A picture is scaled to this size before its colors are checked.
const SAMPLE_PIXELS: [u32; 2] = [48, 48];
/// A picture is reported if more than this share of its opaque pixels shifts.
const NOTABLE_SHARE: f32 = 0.2;
/// Only the largest shifts are listed.
const MAX_LISTED: usize = 20;
const HINT: &str = "inks cannot be as bright as a screen; accept it, or choose a duller color";

/// The flat colors and the untinted pictures that some Scenes use.
#[derive(Default)]
struct UsedColors {
    colors: BTreeSet<[u8; 3]>,
    pictures: IndexMap<String, Arc<Art>>,
}

impl UsedColors {
    fn add(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Picture(picture) if picture.paint == Paint::PLAIN => {
                    self.pictures.insert(picture.art.name.clone(), picture.art.clone());
                }
                Item::Picture(Picture { paint: Paint { color, .. }, .. })
                | Item::Pencil(Pencil { color, .. })
                | Item::Line(Line { color, .. })
                | Item::Text(Text { color, .. })
                | Item::Fill { color, .. } => {
                    self.colors.insert(color.0);
                }
                Item::Gradient { gradient, .. } => {
                    self.colors.extend(gradient.stops.iter().filter(|stop| stop.opacity > 0.0).map(|stop| stop.color.0))
                }
                Item::Scene(placed) => self.add(&placed.scene.items),
                Item::Group(group) => self.add(&group.items),
            }
        }
    }
}

/// Whether a color is gray. Grays are printed with black ink alone on purpose, so their shift is not reported.
fn is_gray([r, g, b]: [u8; 3]) -> bool {
    r == g && g == b
}

/// Returns warnings for the colors and pictures that shift most on this press. `name_of` gives the deck's own name for
/// a color, if it has one.
pub fn color_shifts(run: &PrintJob, press: &Press, name_of: &dyn Fn(Rgb) -> Option<String>) -> Vec<Problem> {
    let mut used = UsedColors::default();
    let cards = (0..run.deck.cards().len()).collect::<Vec<_>>();
    for scene in run.draw(&cards, true).iter().flat_map(|drawn| drawn.scenes()) {
        used.add(&scene.items);
    }
    for front in box_fronts(run) {
        used.add(&front.scene.items);
    }

    let colors = used.colors.iter().copied().filter(|color| !is_gray(*color)).map(Rgb);
    let mut shifts: Vec<_> = colors.filter_map(|color| color_shift(color, press, name_of)).collect();
    shifts.extend(used.pictures.values().filter_map(|art| picture_shift(art, press)));
    shifts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let unlisted = shifts.len().saturating_sub(MAX_LISTED);
    let mut messages: Vec<Message> = shifts.into_iter().take(MAX_LISTED).map(|(_, message)| message).collect();
    if unlisted > 0 {
        messages.push(message!("more-colors-shift", "{count} more will shift by less", count = unlisted));
    }
    messages.into_iter().map(|message| Problem::warning(message, HINT)).collect()
}

/// Returns how far a color shifts, with a message, or `None` if the shift is not noticeable.
fn color_shift(color: Rgb, press: &Press, name_of: &dyn Fn(Rgb) -> Option<String>) -> Option<(f32, Message)> {
    let (printed, distance) = Some(press.shift(color)).filter(|(_, distance)| *distance > NOTICEABLE_DISTANCE)?;
    let name = name_of(color).map_or(color.to_string(), |name| format!("{name} ({color})"));
    let message = message!(
        "color-shifts",
        "{color} will print as about {printed} in CMYK, a shift of {distance}",
        color = name,
        printed,
        distance = format!("{distance:.0}")
    );
    Some((distance, message))
}

/// Returns the mean of a picture's noticeable shifts, with a message, or `None` if few of its pixels shift.
fn picture_shift(art: &Art, press: &Press) -> Option<(f32, Message)> {
    let sample = art.scaled(SAMPLE_PIXELS).ok()?;
    let solid = sample.pixels().iter().filter(|pixel| pixel.is_opaque());
    let colors: Vec<[u8; 3]> = solid.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let pairs = colors.iter().zip(press.proof(&colors)).filter(|(color, _)| !is_gray(**color));
    let shifts = pairs.map(|(&color, printed)| Rgb(color).distance(printed, &FULL_VISION));
    let shifts: Vec<f32> = shifts.filter(|&distance| distance > NOTICEABLE_DISTANCE).collect();
    let share = shifts.len() as f32 / colors.len() as f32;
    let mean = shifts.iter().sum::<f32>() / shifts.len() as f32;
    let message = message!(
        "picture-shifts",
        "{percent}% of {picture} will shift in CMYK, by about {mean}",
        percent = format!("{:.0}", 100.0 * share),
        picture = art.name,
        mean = format!("{mean:.0}")
    );
    (share > NOTABLE_SHARE).then_some((mean, message))
}
