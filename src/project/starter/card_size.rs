//! Infers a finished picture's card size and bleed from its pixels, or from the size that it states.

use crate::draw::art::{Art, StatedSize};
use crate::draw::lengths::{CARDS, PIECE_LIMITS, SHOP_CARDS};
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Size};

/// Shops ask for 300 dpi, and designers often work at these too. Inkscape exports at 96.
const USUAL_DPI: [f32; 9] = [300.0, 600.0, 150.0, 200.0, 400.0, 450.0, 800.0, 1200.0, 96.0];
/// The bleeds of The Game Crafter and most shops, of MakePlayingCards, and of metric shops.
const USUAL_BLEEDS: [Mm; 3] = [Mm(3.175), Mm(3.048), Mm(3.0)];
/// Programs round a size to whole pixels in different ways.
const PIXEL_TOLERANCE: f32 = 2.1;
/// Shops round their templates at this dpi, so at a higher one the difference is more pixels.
const TEMPLATE_DPI: f32 = 300.0;
/// A picture this near to a card's proportions is that card, and loses a sliver to fit it.
pub const ASPECT_TOLERANCE: f32 = 0.025;
const SQUARE_SIDE: Mm = Mm(70.0);
const MIN_CARD_WIDTH: Mm = Mm(25.0);

/// The size of a picture's card, held upright, and the bleed around it.
#[derive(Clone, Copy, PartialEq)]
pub struct PictureSize {
    pub size: Size,
    pub bleed: Mm,
}

/// Returns the shorter side divided by the longer side.
pub fn aspect_ratio(size: Size) -> f32 {
    size.width.min(size.height) / size.width.max(size.height)
}

impl PictureSize {
    /// Returns the card that a picture fits exactly, or else a named card of its proportions, or else a custom size.
    pub fn of(art: &Art) -> PictureSize {
        let exact = match art.svg().map(|svg| svg.stated_size()) {
            Some(StatedSize::Measured(size)) => PictureSize::usual(size).or_else(|| PictureSize::as_stated(size)),
            Some(StatedSize::Points(size)) => PictureSize::usual(size),
            Some(StatedSize::Pixels(pixels)) => PictureSize::with_pixels(pixels, &USUAL_DPI),
            None => {
                art.resolution().and_then(|pixels| PictureSize::with_pixels(pixels.map(|side| side as f32), &USUAL_DPI))
            }
        };
        if let Some(exact) = exact {
            return exact;
        }
        let ratio = aspect_ratio(art.proportions());
        let deviation = |size: &Size| (aspect_ratio(*size) / ratio - 1.0).abs();
        let named = CARDS
            .iter()
            .map(|(_, size)| *size)
            .filter(|size| deviation(size) < ASPECT_TOLERANCE / 2.0)
            .min_by(|a, b| deviation(a).total_cmp(&deviation(b)));
        let height = if ratio > 1.0 - ASPECT_TOLERANCE { SQUARE_SIDE } else { POKER.height };
        let custom = Size::new(Mm((height.0 * ratio * 10.0).round() / 10.0).max(MIN_CARD_WIDTH), height);
        PictureSize { size: named.unwrap_or(custom), bleed: Mm::ZERO }
    }

    /// Returns the standard card that has this size, with or without a bleed.
    fn usual(size: Size) -> Option<PictureSize> {
        let pixels = size * (TEMPLATE_DPI / MM_PER_INCH);
        PictureSize::with_pixels([pixels.width.0, pixels.height.0], &[TEMPLATE_DPI])
    }

    /// Returns a stated size as a card without bleed, if it is within the limits for a piece.
    fn as_stated(size: Size) -> Option<PictureSize> {
        let [a, b] = [size.width, size.height].map(|side| (side.0 * 100.0).round() / 100.0);
        let size = Size::mm(a.min(b), a.max(b));
        (PIECE_LIMITS.contains(&a) && PIECE_LIMITS.contains(&b)).then_some(PictureSize { size, bleed: Mm::ZERO })
    }

    /// Returns the standard card that has just these pixels at one of the resolutions. Proportions alone would mislead,
    /// since a photograph has those of a bridge card with its bleed.
    fn with_pixels([a, b]: [f32; 2], resolutions: &[f32]) -> Option<PictureSize> {
        let pixels = [a.min(b), a.max(b)];
        let cuts = [Mm::ZERO]
            .into_iter()
            .chain(USUAL_BLEEDS)
            .flat_map(|bleed| CARDS.into_iter().chain(SHOP_CARDS).map(move |(_, size)| PictureSize { size, bleed }));
        let deviation = |cut: &PictureSize, dpi: f32| {
            let whole = cut.size.rect().inset(-cut.bleed).size() * (dpi / MM_PER_INCH);
            (whole.width.0 - pixels[0]).abs().max((whole.height.0 - pixels[1]).abs())
        };
        resolutions.iter().find_map(|&dpi| {
            let tolerance = PIXEL_TOLERANCE * (dpi / TEMPLATE_DPI).max(1.0);
            cuts.clone()
                .filter(|cut| deviation(cut, dpi) < tolerance)
                .min_by(|a, b| deviation(a, dpi).total_cmp(&deviation(b, dpi)))
        })
    }
}
