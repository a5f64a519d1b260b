//! The cards that print shops sell, and the pictures that they want.

use crate::base::problem::Problem;
use crate::draw::lengths::{BRIDGE, MINI, TAROT};
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Rect, Size};

/// Sizes this close are the same card, since shops cut in inches.
const SAME_SIZE: Mm = Mm(0.3);
const SHOP_DPI: f32 = 300.0;

pub struct Shop {
    name: &'static str,
    /// On each side, at 300 dpi.
    bleed_pixels: f32,
    /// Each card's name, its size, and the pixels to upload.
    cards: &'static [(&'static str, Size, [u16; 2])],
}

const TRADING: Size = Size::mm(63.0, 88.0);
const SQUARE: Size = Size::mm(88.9, 88.9);

pub const THE_GAME_CRAFTER: Shop = Shop {
    name: "The Game Crafter",
    bleed_pixels: 37.5,
    cards: &[
        ("poker", POKER, [825, 1125]),
        ("63x88mm", TRADING, [825, 1125]),
        ("bridge", BRIDGE, [750, 1125]),
        ("mini", MINI, [600, 825]),
        ("tarot", TAROT, [900, 1500]),
        ("3.5x3.5in", SQUARE, [1125, 1125]),
        ("3.5x5.5in", Size::mm(88.9, 139.7), [1125, 1725]),
    ],
};

pub const MAKE_PLAYING_CARDS: Shop = Shop {
    name: "MakePlayingCards",
    bleed_pixels: 36.0,
    cards: &[
        ("poker", POKER, [822, 1122]),
        ("63x88mm", TRADING, [816, 1110]),
        ("bridge", BRIDGE, [747, 1122]),
        ("mini", MINI, [597, 822]),
        ("tarot", TAROT, [897, 1497]),
        ("3.5x3.5in", SQUARE, [1122, 1122]),
        ("3.5x5in", Size::mm(88.9, 127.0), [1122, 1572]),
    ],
};

impl Shop {
    /// The size to draw a card at, and its bleed, so that its picture has the shop's pixels.
    pub fn cut_for(&self, card: Size) -> Result<(Size, Mm), Problem> {
        let upright = if card.width > card.height { card.sideways() } else { card };
        let (_, size, pixels) =
            self.cards.iter().find(|(_, size, _)| size.is_near(upright, SAME_SIZE)).ok_or_else(|| {
                let sold: Vec<&str> = self.cards.iter().map(|(name, ..)| *name).collect();
                Problem::new(format!("{} sells no card of {card}", self.name), format!("it has {}", sold.join(", ")))
                    .about(&["card"])
            })?;
        let length = |pixels: f32| Mm(pixels / SHOP_DPI * MM_PER_INCH);
        let [width, height] = pixels.map(|pixels| length(f32::from(pixels) - 2.0 * self.bleed_pixels));
        let trim = Some(*size)
            .filter(|size| size.is_near(Size::new(width, height), Rect::ROUNDING))
            .unwrap_or(Size::new(width, height));
        Ok((if upright == card { trim } else { trim.sideways() }, length(self.bleed_pixels)))
    }
}
