//! A rulebook's colors and fonts, which come from its game's pieces unless they are given.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::game::Game;
use super::settings::RulebookSettings;
use crate::base::problem::{Located, Place};
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::render::Renderer;
use crate::draw::scene::{Item, Scene, Text};
use crate::draw::text::{Align, Fonts, Hyphenation};
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::layout::{Assets, Job};

/// A piece is drawn with about this many pixels to find its colors.
const THUMBNAIL_PIXELS: f32 = 1500.0;
/// Colors that differ only in this many low bits of each channel count as one.
const IGNORED_BITS: u8 = 5;
/// A color whose channels differ by less than this, out of 255, counts as a gray.
const MIN_CHROMA: u8 = 24;
/// The accent is darkened to this brightness, so that it can be read on white, and white on it.
const MAX_ACCENT_BRIGHTNESS: f32 = 0.4;
/// How far the accent is mixed toward white for boxes.
const TINT_WHITENESS: f32 = 0.88;
/// How far the accent is mixed toward white for rules.
const RULE_WHITENESS: f32 = 0.55;
/// Before the accent is mixed with white, its strongest channel is raised to this.
const VIVID_CHANNEL: f32 = 190.0;

pub struct Theme {
    pub accent: Rgb,
    /// The color of boxes behind text. It is white if ink is to be saved.
    pub tint: Rgb,
    /// The color of thin lines, such as those between a table's rows.
    pub rule: Rgb,
    pub body_fonts: Arc<Fonts>,
    pub heading_fonts: Arc<Fonts>,
    pub has_bold_headings: bool,
    /// The alignment of running text.
    pub align: Align,
    pub hyphenation: Option<Hyphenation>,
}

impl Theme {
    pub fn of(game: &dyn Game, settings: &RulebookSettings, job: &Job) -> Theme {
        let assets = &*game.design().assets;
        let samples = game.samples();
        let accent =
            settings.color.or_else(|| main_color(&samples)).unwrap_or(ACCENT).no_brighter_than(MAX_ACCENT_BRIGHTNESS);
        let named_fonts = |name: &Option<Located<String>>| {
            let Located { value, place } = name.as_ref()?;
            assets.fonts_for(value).map_err(|problem| job.note(problem.at(place), None)).ok()
        };
        let body_fonts = named_fonts(&settings.font).unwrap_or_else(|| assets.fonts.clone());
        let (heading_fonts, has_bold_headings) = match named_fonts(&settings.heading_font) {
            Some(fonts) => (fonts, false),
            None => title_fonts(assets, &samples).unwrap_or_else(|| (body_fonts.clone(), true)),
        };
        let tint = vivid(accent).toward(Rgb::WHITE, if job.settings.ink_friendly { 1.0 } else { TINT_WHITENESS });
        let patterns =
            |place: &Place| game.design().hyphenation().map_err(|problem| job.note(problem.at(place), None)).ok();
        Theme {
            accent,
            tint,
            rule: vivid(accent).toward(Rgb::WHITE, RULE_WHITENESS),
            body_fonts,
            heading_fonts,
            has_bold_headings,
            align: if settings.is_justified { Align::Justify } else { Align::Start },
            hyphenation: settings.hyphenate.as_ref().and_then(patterns),
        }
    }
}

/// Returns a brighter color of the same hue. A dark color that is only mixed with white turns gray.
fn vivid(color: Rgb) -> Rgb {
    let strongest = color.0.into_iter().max().unwrap_or_default().max(1);
    let gain = (VIVID_CHANNEL / f32::from(strongest)).max(1.0);
    Rgb(color.0.map(|channel| (f32::from(channel) * gain).round() as u8))
}

/// Returns the color that covers most of the samples, where strong and dark colors count for more than pale ones.
/// Returns `None` if the samples are all gray.
fn main_color(samples: &[Arc<Scene>]) -> Option<Rgb> {
    let thumbnail = |scene: &Arc<Scene>| {
        let dpi = scene.size.density_within(THUMBNAIL_PIXELS) * MM_PER_INCH;
        Renderer::default().picture(scene, Mm::ZERO, dpi).ok()
    };
    let thumbnails: Vec<_> = samples.par_iter().filter_map(thumbnail).collect();
    // Each bin has its weight, and the weighted sum of each channel.
    let mut bins: BTreeMap<[u8; 3], (f32, [f32; 3])> = BTreeMap::new();
    for pixel in thumbnails.iter().flat_map(|thumbnail| thumbnail.pixels()) {
        let [red, green, blue] = [pixel.red(), pixel.green(), pixel.blue()];
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        if chroma >= MIN_CHROMA {
            let color = Rgb([red, green, blue]);
            let weight = f32::from(chroma) * (1.0 - color.brightness()).powi(2);
            let (total, sums) = bins.entry(color.0.map(|channel| channel >> IGNORED_BITS)).or_default();
            *total += weight;
            for (sum, channel) in sums.iter_mut().zip(color.0) {
                *sum += weight * f32::from(channel);
            }
        }
    }
    let (total, sums) = bins.into_values().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Rgb(sums.map(|sum| (sum / total).round() as u8)))
}

/// Returns the fonts of the largest word on the samples, and whether that word is bold.
fn title_fonts(assets: &Assets, samples: &[Arc<Scene>]) -> Option<(Arc<Fonts>, bool)> {
    let Text { run, .. } = samples.iter().filter_map(|scene| largest_word(&scene.items)).max_by(by_size)?;
    let is_bold = run.thickening > 0.0 || run.font.is_bold();
    Some((assets.fonts_for(&run.font.family).ok()?, is_bold))
}

fn by_size(a: &&Text, b: &&Text) -> std::cmp::Ordering {
    a.size.0.total_cmp(&b.size.0)
}

/// Returns the largest text that has several letters. A single letter or a number may be a symbol from a font that has
/// no other letters.
fn largest_word(items: &[Item]) -> Option<&Text> {
    const MIN_LETTERS: usize = 3;
    let is_word = |text: &Text| {
        text.run.glyphs.iter().filter(|glyph| glyph.text.starts_with(char::is_alphabetic)).count() >= MIN_LETTERS
    };
    let words = items.iter().filter_map(|item| match item {
        Item::Text(text) if is_word(text) => Some(text),
        Item::Scene(placed) => largest_word(&placed.scene.items),
        Item::Group(group) => largest_word(&group.items),
        _ => None,
    });
    words.max_by(by_size)
}
