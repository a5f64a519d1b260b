//! Finds the colors of a deck that a press cannot print as the screen shows them.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::job::PrintJob;
use super::tuck_box::box_fronts;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::art::Art;
use crate::draw::color::{FULL_VISION, Rgb};
use crate::draw::pencil::Paint;
use crate::draw::press::Press;
use crate::draw::scene::{Item, Line, Pencil, Picture, Text};

/// In CIELAB. Two colors this far apart differ at a glance, also when they are not side by side.
const NOTICEABLE: f32 = 10.0;
/// A picture is judged at this size, and named if this share of it shifts.
const SAMPLE_PIXELS: [u32; 2] = [48, 48];
const NOTABLE_SHARE: f32 = 0.2;
/// Only the largest shifts are listed.
const MOST_NAMED: usize = 20;
const HINT: &str = "inks cannot be as bright as a screen; accept it, or choose a duller color";

#[derive(Default)]
struct Used {
    colors: BTreeSet<[u8; 3]>,
    pictures: IndexMap<String, Arc<Art>>,
}

impl Used {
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
                | Item::Fill { color, .. } => self.colors.extend([color.0]),
                Item::Gradient { gradient, .. } => {
                    self.colors.extend(gradient.stops.iter().filter(|stop| stop.opacity > 0.0).map(|stop| stop.color.0))
                }
                Item::Scene(placed) => self.add(&placed.scene.items),
                Item::Group(group) => self.add(&group.items),
            }
        }
    }
}

/// Grays are black ink alone, which is meant.
fn is_gray([r, g, b]: [u8; 3]) -> bool {
    r == g && g == b
}

/// `name_of` gives the deck's own name for a color, if it has one.
pub fn color_shifts(run: &PrintJob, press: &Press, name_of: &dyn Fn(Rgb) -> Option<String>) -> Vec<Problem> {
    let (mut used, cards) = (Used::default(), (0..run.deck.cards().len()).collect::<Vec<_>>());
    for scene in run.draw(&cards, true).iter().flat_map(|drawn| drawn.scenes()) {
        used.add(&scene.items);
    }
    for front in box_fronts(run) {
        used.add(&front.scene.items);
    }

    let of_color = |color: Rgb| {
        let (printed, distance) = Some(press.shift(color)).filter(|(_, distance)| *distance > NOTICEABLE)?;
        let name = name_of(color).map_or(color.to_string(), |name| format!("{name} ({color})"));
        Some((
            distance,
            message!(
                "color-shifts",
                "{color} will print as about {printed} in CMYK, a shift of {distance}",
                color = name,
                printed,
                distance = format!("{distance:.0}")
            ),
        ))
    };
    let of_picture = |art: &Arc<Art>| {
        let sample = art.scaled(SAMPLE_PIXELS).ok()?;
        let solid = sample.pixels().iter().filter(|pixel| pixel.is_opaque());
        let colors: Vec<[u8; 3]> = solid.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        let pairs = colors.iter().zip(press.proof(&colors)).filter(|(color, _)| !is_gray(**color));
        let shifts = pairs.map(|(&color, printed)| Rgb(color).distance(printed, &FULL_VISION));
        let shifts: Vec<f32> = shifts.filter(|&distance| distance > NOTICEABLE).collect();
        let (share, mean) =
            (shifts.len() as f32 / colors.len() as f32, shifts.iter().sum::<f32>() / shifts.len() as f32);
        let message = message!(
            "picture-shifts",
            "{percent}% of {picture} will shift in CMYK, by about {mean}",
            percent = format!("{:.0}", 100.0 * share),
            picture = art.name,
            mean = format!("{mean:.0}")
        );
        (share > NOTABLE_SHARE).then_some((mean, message))
    };
    let colors = used.colors.iter().copied().filter(|color| !is_gray(*color)).map(Rgb);
    let mut shifts: Vec<_> = colors.filter_map(of_color).chain(used.pictures.values().filter_map(of_picture)).collect();
    shifts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let more = (shifts.len() > MOST_NAMED)
        .then(|| message!("more-colors-shift", "{count} more will shift by less", count = shifts.len() - MOST_NAMED));
    let messages = shifts.into_iter().take(MOST_NAMED).map(|(_, message)| message).chain(more);
    messages.map(|message| Problem::warning(message, HINT)).collect()
}
