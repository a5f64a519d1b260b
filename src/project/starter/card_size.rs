//! Tells a finished picture's card and bleed from its pixels.

use crate::draw::art::Art;
use crate::draw::lengths::{CARDS, SHOP_CARDS};
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Size};

/// Shops ask for 300 dpi, and designers often work at these too.
const USUAL_DPI: [f32; 8] = [300.0, 600.0, 150.0, 200.0, 400.0, 450.0, 800.0, 1200.0];
/// The Game Crafter's and most shops', MakePlayingCards', and that of metric shops.
const USUAL_BLEEDS: [Mm; 3] = [Mm(3.175), Mm(3.048), Mm(3.0)];
/// Programs round a size to whole pixels in different ways.
const PIXEL_SLACK: f32 = 2.1;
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
        let exact = art.resolution().and_then(|[a, b]| PictureSize::with_pixels([a.min(b) as f32, a.max(b) as f32]));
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

    /// The usual card that has just these pixels. Proportions alone would mislead: a
    /// photograph has those of a bridge card with its bleed.
    fn with_pixels(pixels: [f32; 2]) -> Option<PictureSize> {
        let cuts = [Mm::ZERO]
            .into_iter()
            .chain(USUAL_BLEEDS)
            .flat_map(|bleed| CARDS.into_iter().chain(SHOP_CARDS).map(move |(_, size)| PictureSize { size, bleed }));
        let off = |cut: &PictureSize, dpi: f32| {
            let whole = cut.size.rect().inset(-cut.bleed).size() * (dpi / MM_PER_INCH);
            (whole.width.0 - pixels[0]).abs().max((whole.height.0 - pixels[1]).abs())
        };
        USUAL_DPI.into_iter().find_map(|dpi| {
            cuts.clone().filter(|cut| off(cut, dpi) < PIXEL_SLACK).min_by(|a, b| off(a, dpi).total_cmp(&off(b, dpi)))
        })
    }
}
