//! Tells a finished picture's card and bleed from its pixels, or from the size that it states.

use crate::draw::art::{Art, StatedSize};
use crate::draw::lengths::{CARDS, PIECE_LIMITS, SHOP_CARDS};
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Size};

/// Shops ask for 300 dpi, and designers often work at these too. Inkscape exports at 96.
const USUAL_DPI: [f32; 9] = [300.0, 600.0, 150.0, 200.0, 400.0, 450.0, 800.0, 1200.0, 96.0];
/// The Game Crafter's and most shops', MakePlayingCards', and that of metric shops.
const USUAL_BLEEDS: [Mm; 3] = [Mm(3.175), Mm(3.048), Mm(3.0)];
/// Programs round a size to whole pixels in different ways.
const PIXEL_SLACK: f32 = 2.1;
/// Shops round their templates at this dpi, so at a higher one the difference is more pixels.
const TEMPLATE_DPI: f32 = 300.0;
/// A picture this near to a card's proportions is that card, and loses a sliver to fit it.
pub const NEAR_PROPORTIONS: f32 = 0.025;
const SQUARE_SIDE: Mm = Mm(70.0);
const NARROWEST_CARD: Mm = Mm(25.0);

/// An upright card.
#[derive(Clone, Copy, PartialEq)]
pub struct PictureSize {
    pub size: Size,
    pub bleed: Mm,
}

/// The shorter side over the longer.
pub fn slimness(size: Size) -> f32 {
    size.width.min(size.height) / size.width.max(size.height)
}

impl PictureSize {
    pub fn of(art: &Art) -> PictureSize {
        let exact = match art.svg().map(|svg| svg.stated_size()) {
            Some(StatedSize::Measured(size)) => PictureSize::usual(size).or_else(|| PictureSize::as_stated(size)),
            Some(StatedSize::Points(size)) => PictureSize::usual(size),
            Some(StatedSize::Pixels(pixels)) => PictureSize::with_pixels(pixels, &USUAL_DPI),
            None => {
                art.resolution().and_then(|pixels| PictureSize::with_pixels(pixels.map(|side| side as f32), &USUAL_DPI))
            }
        };
        let slim = slimness(art.proportions());
        let off = |size: &Size| (slimness(*size) / slim - 1.0).abs();
        let named = CARDS
            .iter()
            .map(|(_, size)| *size)
            .filter(|size| off(size) < NEAR_PROPORTIONS / 2.0)
            .min_by(|a, b| off(a).total_cmp(&off(b)));
        let height = if slim > 1.0 - NEAR_PROPORTIONS { SQUARE_SIDE } else { POKER.height };
        let own = Size::new(Mm((height.0 * slim * 10.0).round() / 10.0).max(NARROWEST_CARD), height);
        exact.unwrap_or(PictureSize { size: named.unwrap_or(own), bleed: Mm::ZERO })
    }

    /// The usual card that has this size, with a bleed or without.
    fn usual(size: Size) -> Option<PictureSize> {
        let pixels = size * (TEMPLATE_DPI / MM_PER_INCH);
        PictureSize::with_pixels([pixels.width.0, pixels.height.0], &[TEMPLATE_DPI])
    }

    fn as_stated(size: Size) -> Option<PictureSize> {
        let [a, b] = [size.width, size.height].map(|side| (side.0 * 100.0).round() / 100.0);
        let size = Size::mm(a.min(b), a.max(b));
        (PIECE_LIMITS.contains(&a) && PIECE_LIMITS.contains(&b)).then_some(PictureSize { size, bleed: Mm::ZERO })
    }

    /// The usual card that has just these pixels. Proportions alone would mislead: a
    /// photograph has those of a bridge card with its bleed.
    fn with_pixels([a, b]: [f32; 2], resolutions: &[f32]) -> Option<PictureSize> {
        let pixels = [a.min(b), a.max(b)];
        let cuts = [Mm::ZERO]
            .into_iter()
            .chain(USUAL_BLEEDS)
            .flat_map(|bleed| CARDS.into_iter().chain(SHOP_CARDS).map(move |(_, size)| PictureSize { size, bleed }));
        let off = |cut: &PictureSize, dpi: f32| {
            let whole = cut.size.rect().inset(-cut.bleed).size() * (dpi / MM_PER_INCH);
            (whole.width.0 - pixels[0]).abs().max((whole.height.0 - pixels[1]).abs())
        };
        resolutions.iter().find_map(|&dpi| {
            let slack = PIXEL_SLACK * (dpi / TEMPLATE_DPI).max(1.0);
            cuts.clone().filter(|cut| off(cut, dpi) < slack).min_by(|a, b| off(a, dpi).total_cmp(&off(b, dpi)))
        })
    }
}
