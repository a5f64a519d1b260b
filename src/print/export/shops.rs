//! The pieces that print shops make, and the pictures that they want.

use crate::base::choice::Choice;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::component::ComponentKind;
use crate::draw::cut::Cut;
use crate::draw::lengths::{BRIDGE, CARDS, JUMBO, MINI, SHOP_CARDS, SHORT_JUMBO, SQUARE, TAROT, TRADING, card_name};
use crate::draw::trim::Trim;
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Rect, Size};

/// A size this close to an offer's matches it, since shops cut in inches.
const CARD_TOLERANCE: Mm = Mm(0.3);
/// Cardboard is cut less exactly than cards.
const CARDBOARD_TOLERANCE: Mm = Mm(0.6);
const SHOP_DPI: f32 = 300.0;

pub struct Shop {
    pub name: &'static str,
    /// The bleed on each side, at 300 dpi.
    bleed_pixels: f32,
    offers: &'static [Offer],
}

/// Something that a shop makes.
struct Offer {
    stock: Stock,
    shape: OfferShape,
    size: Size,
    /// The width and the height of the picture to upload.
    pixels: [u16; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Stock {
    Card,
    /// For tokens and tiles alike.
    Cardboard,
    Board,
}

#[derive(Clone, Copy, PartialEq)]
enum OfferShape {
    Rectangle,
    Circle,
    /// A hexagon with a flat top.
    Hex,
}

/// How a component is drawn for a shop.
#[derive(Clone, Copy)]
pub struct Product {
    /// The size to draw the upright component at.
    pub size: Size,
    /// The size of the upright picture, including the bleed.
    pub picture: Size,
    /// Whether the shop takes the picture sideways.
    pub is_turned: bool,
    /// The bleed that fills the picture.
    pub bleed: Mm,
}

const fn card(size: Size, pixels: [u16; 2]) -> Offer {
    Offer { stock: Stock::Card, shape: OfferShape::Rectangle, size, pixels }
}

/// Returns an offer of a size in inches, whose picture is an eighth of an inch larger on each side.
const fn inches(stock: Stock, shape: OfferShape, width: f32, height: f32) -> Offer {
    let pixels = [((width + 0.25) * SHOP_DPI) as u16, ((height + 0.25) * SHOP_DPI) as u16];
    Offer { stock, shape, size: Size::mm(width * MM_PER_INCH, height * MM_PER_INCH), pixels }
}

const fn square(side: f32) -> Offer {
    inches(Stock::Cardboard, OfferShape::Rectangle, side, side)
}

const fn disc(stock: Stock, diameter: f32) -> Offer {
    inches(stock, OfferShape::Circle, diameter, diameter)
}

/// Returns an offer of a hexagon, measured in inches across its corners and across its flats.
const fn hex(stock: Stock, corners: f32, flats: f32, pixels: [u16; 2]) -> Offer {
    Offer { pixels, ..inches(stock, OfferShape::Hex, corners, flats) }
}

const fn board(width: f32, height: f32) -> Offer {
    inches(Stock::Board, OfferShape::Rectangle, width, height)
}

pub const THE_GAME_CRAFTER: Shop = Shop {
    name: "The Game Crafter",
    bleed_pixels: 37.5,
    offers: &[
        card(POKER, [825, 1125]),
        card(TRADING, [825, 1125]),
        card(BRIDGE, [750, 1125]),
        card(MINI, [600, 825]),
        card(TAROT, [900, 1500]),
        card(SQUARE, [1125, 1125]),
        card(JUMBO, [1125, 1725]),
        inches(Stock::Card, OfferShape::Rectangle, 2.5, 2.5),
        inches(Stock::Card, OfferShape::Rectangle, 1.75, 3.5),
        disc(Stock::Card, 3.5),
        hex(Stock::Card, 3.75, 3.25, [1200, 1050]),
        square(0.5),
        square(0.75),
        square(1.0),
        square(1.25),
        square(2.0),
        square(2.5),
        square(3.5),
        disc(Stock::Cardboard, 0.5),
        disc(Stock::Cardboard, 0.75),
        disc(Stock::Cardboard, 1.0),
        hex(Stock::Cardboard, 1.25, 1.08, [450, 450]),
        hex(Stock::Cardboard, 2.0, 1.75, [675, 600]),
        hex(Stock::Cardboard, 2.5, 2.2, [825, 750]),
        hex(Stock::Cardboard, 3.75, 3.25, [1200, 1050]),
        board(4.0, 4.0),
        board(5.0, 5.0),
        board(5.0, 10.0),
        board(8.0, 8.0),
        board(10.0, 10.0),
        board(9.0, 18.0),
        board(16.0, 16.0),
        board(18.0, 18.0),
        board(20.0, 20.0),
        board(27.0, 18.0),
    ],
};

pub const MAKE_PLAYING_CARDS: Shop = Shop {
    name: "MakePlayingCards",
    bleed_pixels: 36.0,
    offers: &[
        card(POKER, [822, 1122]),
        card(TRADING, [816, 1110]),
        card(BRIDGE, [747, 1122]),
        card(MINI, [597, 822]),
        card(TAROT, [897, 1497]),
        card(SQUARE, [1122, 1122]),
        card(SHORT_JUMBO, [1122, 1572]),
    ],
};

impl Offer {
    /// Returns the size as `deck.toml` would give it.
    fn written_size(&self) -> String {
        let rounded = |length: Mm| (length.0 * 100.0).round() / 100.0;
        match self.shape {
            OfferShape::Rectangle if [CARDS, SHOP_CARDS].concat().iter().any(|(_, size)| *size == self.size) => {
                card_name(self.size)
            }
            OfferShape::Rectangle => format!("{}x{}mm", rounded(self.size.width), rounded(self.size.height)),
            OfferShape::Circle | OfferShape::Hex => format!("{}mm", rounded(self.size.height)),
        }
    }

    fn is_near(&self, size: Size) -> bool {
        let tolerance = if self.stock == Stock::Card { CARD_TOLERANCE } else { CARDBOARD_TOLERANCE };
        match self.shape {
            // A shop's hexes are not quite regular, so the flats decide.
            OfferShape::Hex => {
                (self.size.height - size.height).0.abs() <= tolerance.0 && self.size.is_near(size, tolerance * 3.0)
            }
            _ => self.size.is_near(size, tolerance),
        }
    }
}

impl Shop {
    /// Returns how to draw such pieces for this shop. Fails if no known offer matches them.
    pub fn product_for(&self, kind: ComponentKind, trim: &Trim) -> Result<Product, Problem> {
        let stock = match kind {
            ComponentKind::Card => Stock::Card,
            ComponentKind::Token | ComponentKind::Tile => Stock::Cardboard,
            ComponentKind::Board => Stock::Board,
        };
        let shape = match trim.cut {
            Cut::Rectangle => Some(OfferShape::Rectangle),
            Cut::Circle => Some(OfferShape::Circle),
            Cut::Hex | Cut::HexPointy => Some(OfferShape::Hex),
            Cut::Triangle | Cut::Path(_) => None,
        };
        let candidates = || self.offers.iter().filter(|offer| offer.stock == stock && Some(offer.shape) == shape);
        let matching = |offer: &'static Offer| {
            if offer.is_near(trim.size) {
                Some((offer, false))
            } else if offer.is_near(trim.size.sideways()) {
                Some((offer, true))
            } else {
                None
            }
        };
        let (offer, is_turned) = candidates().find_map(matching).ok_or_else(|| {
            let known: Vec<String> = candidates().map(Offer::written_size).collect();
            let hint = match known.is_empty() {
                true => "it may still make them; `export png` draws them with any bleed".into(),
                false => format!("we know {}; for any other, `export png` draws them with any bleed", known.join(", ")),
            };
            unknown_size(self.name, kind, trim, hint)
        })?;
        let length = |pixels: f32| Mm(pixels / SHOP_DPI * MM_PER_INCH);
        let [width, height] = offer.pixels.map(f32::from);
        let inside = Size::new(length(width - 2.0 * self.bleed_pixels), length(height - 2.0 * self.bleed_pixels));
        let is_hex = offer.shape == OfferShape::Hex;
        let size = if is_hex || offer.size.is_near(inside, Rect::ROUNDING) { offer.size } else { inside };
        let picture = Size::new(length(width), length(height));
        let bleed = if is_hex {
            (picture.width - size.width).max(picture.height - size.height) / 2.0
        } else {
            length(self.bleed_pixels)
        };
        let upright = |size: Size| if is_turned { size.sideways() } else { size };
        Ok(Product { size: upright(size), picture: upright(picture), is_turned, bleed })
    }
}

/// Returns the error for a piece that matches no offer. A shop sells more than we list, so the error does not claim
/// that the size is not sold.
pub fn unknown_size(shop: &str, kind: ComponentKind, trim: &Trim, hint: String) -> Problem {
    let message = message!(
        "card-size-not-sold",
        "we know no such size at {shop}: a {kind} of {size}{cut}",
        shop,
        kind = kind.name(),
        size = trim.size,
        cut = if trim.is_rectangle() { String::new() } else { format!(", cut as a {}", trim.cut.name()) },
    );
    Problem::new(message, hint)
}
