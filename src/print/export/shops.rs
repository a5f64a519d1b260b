//! The cards that print shops sell, and the pictures that they want.

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::lengths::{BRIDGE, JUMBO, MINI, SHORT_JUMBO, SQUARE, TAROT, TRADING, card_name};
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Rect, Size};

/// Sizes this close are the same card, since shops cut in inches.
const SAME_SIZE: Mm = Mm(0.3);
const SHOP_DPI: f32 = 300.0;

pub struct Shop {
    name: &'static str,
    /// On each side, at 300 dpi.
    bleed_pixels: f32,
    /// Each card's size, and the pixels to upload.
    cards: &'static [(Size, [u16; 2])],
}

pub const THE_GAME_CRAFTER: Shop = Shop {
    name: "The Game Crafter",
    bleed_pixels: 37.5,
    cards: &[
        (POKER, [825, 1125]),
        (TRADING, [825, 1125]),
        (BRIDGE, [750, 1125]),
        (MINI, [600, 825]),
        (TAROT, [900, 1500]),
        (SQUARE, [1125, 1125]),
        (JUMBO, [1125, 1725]),
    ],
};

pub const MAKE_PLAYING_CARDS: Shop = Shop {
    name: "MakePlayingCards",
    bleed_pixels: 36.0,
    cards: &[
        (POKER, [822, 1122]),
        (TRADING, [816, 1110]),
        (BRIDGE, [747, 1122]),
        (MINI, [597, 822]),
        (TAROT, [897, 1497]),
        (SQUARE, [1122, 1122]),
        (SHORT_JUMBO, [1122, 1572]),
    ],
};

impl Shop {
    /// The size to draw a card at, and its bleed, so that its picture has the shop's pixels.
    pub fn cut_for(&self, card: Size) -> Result<(Size, Mm), Problem> {
        let upright = if card.width > card.height { card.sideways() } else { card };
        let (size, pixels) = self.cards.iter().find(|(size, _)| size.is_near(upright, SAME_SIZE)).ok_or_else(|| {
            let sold: Vec<String> = self.cards.iter().map(|(size, _)| card_name(*size)).collect();
            let message = message!("card-size-not-sold", "{shop} sells no card of {card}", shop = self.name, card);
            Problem::new(message, format!("it has {}", sold.join(", "))).about(&["card"])
        })?;
        let length = |pixels: f32| Mm(pixels / SHOP_DPI * MM_PER_INCH);
        let [width, height] = pixels.map(|pixels| length(f32::from(pixels) - 2.0 * self.bleed_pixels));
        let trim = Some(*size)
            .filter(|size| size.is_near(Size::new(width, height), Rect::ROUNDING))
            .unwrap_or(Size::new(width, height));
        Ok((if upright == card { trim } else { trim.sideways() }, length(self.bleed_pixels)))
    }
}
