//! The options for opening, dealing and printing. An option that is not set is left to the project, and then to
//! the built-in default.

use super::cmyk::Cmyk;
use super::earlier_print::EarlierPrint;
use crate::base::choice::Choice;
use crate::print::cut_file::CutFormat;
use crate::print::sheet::{Backs, Flip, Marks, Pack, PrintedSides};

/// How a project is opened.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions {
    pub(super) language: Option<String>,
    pub(super) draft: Option<bool>,
}

impl OpenOptions {
    /// Returns options with nothing set.
    pub fn new() -> OpenOptions {
        OpenOptions::default()
    }

    /// Sets the language to print in, such as `de`.
    pub fn language(self, code: impl Into<String>) -> OpenOptions {
        OpenOptions { language: Some(code.into()), ..self }
    }

    /// In a draft, a missing picture, a missing letter or an overflow is marked on its card, and is only a warning.
    pub fn draft(self, is_draft: bool) -> OpenOptions {
        OpenOptions { draft: Some(is_draft), ..self }
    }
}

/// Which of a project's cards are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sets {
    /// The base cards alone.
    Base,
    /// The expansion's cards alone.
    Expansion,
    /// The base cards and the expansion's cards.
    Both,
}

/// How a deck is dealt. The default is the project's own seed, the base cards, and every row of a table.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DealOptions {
    pub(super) seed: Option<u64>,
    pub(super) sets: Option<Sets>,
    pub(super) components: Option<Vec<String>>,
    pub(super) condition: Option<String>,
    pub(super) is_even: Option<bool>,
}

impl DealOptions {
    /// Returns options with nothing set.
    pub fn new() -> DealOptions {
        DealOptions::default()
    }

    /// Sets the seed. The same project and seed always deal the same deck.
    pub fn seed(self, seed: u64) -> DealOptions {
        DealOptions { seed: Some(seed), ..self }
    }

    /// Sets which cards to deal.
    pub fn sets(self, sets: Sets) -> DealOptions {
        DealOptions { sets: Some(sets), ..self }
    }

    /// Deals just the components with these names.
    pub fn components(self, names: impl IntoIterator<Item = impl Into<String>>) -> DealOptions {
        DealOptions { components: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Deals just the pieces of which this expression is true, such as `cost > 2`. This is the flag `--where`.
    pub fn filter(self, expression: impl Into<String>) -> DealOptions {
        DealOptions { condition: Some(expression.into()), ..self }
    }

    /// For Smackshapes, puts other rankings on the expansion's cards, so that shapes and colors win evenly.
    pub fn even(self, is_even: bool) -> DealOptions {
        DealOptions { is_even: Some(is_even), ..self }
    }
}

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    A4,
    /// 8.5 × 11 in.
    Letter,
    /// 297 × 420 mm.
    A3,
    /// 8.5 × 14 in.
    Legal,
    /// Any width and height.
    Custom(f32, f32),
}

/// How cards are drawn and put on paper. These are the print flags of `smackshapes generate`, with the
/// same defaults and limits. A value that is out of bounds is an error where the options are used.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PrintOptions {
    /// Each option that has been set, as its key in `[print]` and its value as text.
    pub(super) texts: Vec<(String, String)>,
    pub(super) only: Option<Vec<String>>,
    pub(super) cmyk: Option<Cmyk>,
    pub(super) since: Option<EarlierPrint>,
    pub(super) cut_format: Option<CutFormat>,
}

impl PrintOptions {
    /// Returns options with nothing set.
    pub fn new() -> PrintOptions {
        PrintOptions::default()
    }

    /// Sets any option by its key in the `[print]` table of `deck.toml`, from text as a person would type it.
    ///
    /// ```
    /// let options = smackshapes::PrintOptions::new().set("margin", "0.25in").set("card", "bridge");
    /// ```
    pub fn set(mut self, key: &str, text: impl ToString) -> PrintOptions {
        self.texts.retain(|(known, _)| known != key);
        self.texts.push((key.into(), text.to_string()));
        self
    }

    /// Returns the text of an option that has been set.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.texts.iter().find(|(known, _)| known == key).map(|(_, text)| text.as_str())
    }

    /// Prints just the pieces with these ids. `NAME/ID` tells apart two in different components, and `ID:2` is two copies.
    pub fn only(self, ids: impl IntoIterator<Item = impl Into<String>>) -> PrintOptions {
        PrintOptions { only: Some(ids.into_iter().map(Into::into).collect()), ..self }
    }

    /// Prints just the pieces that an earlier PDF lacks, without rules or a box, and with a note of those to take out.
    /// That is an error if there are none, which [`Deck::changes`](crate::Deck::changes) tells beforehand.
    pub fn since(self, earlier: &EarlierPrint) -> PrintOptions {
        PrintOptions { since: Some(earlier.clone()), ..self }
    }

    /// Makes [`Pdf::cut_files`](crate::Pdf::cut_files) too. Pieces then lie 1.25 mm apart, unless a gap is set.
    pub fn cut_files(self, format: CutFormat) -> PrintOptions {
        PrintOptions { cut_format: Some(format), ..self }
    }

    /// Sets the paper's size.
    pub fn paper(self, paper: Paper) -> PrintOptions {
        match paper {
            Paper::A4 => self.set("paper", "a4"),
            Paper::Letter => self.set("paper", "letter"),
            Paper::A3 => self.set("paper", "a3"),
            Paper::Legal => self.set("paper", "legal"),
            Paper::Custom(width, height) => self.set("paper", format!("{width}x{height}mm")),
        }
    }

    /// Turns the paper sideways.
    pub fn landscape(self, is_sideways: bool) -> PrintOptions {
        self.set("landscape", is_sideways)
    }

    /// Sets the edge that gets no ink.
    pub fn margin(self, length: f32) -> PrintOptions {
        self.set("margin", format!("{length}mm"))
    }

    /// Sets the cards' size, in place of the deck's own.
    pub fn card(self, width: f32, height: f32) -> PrintOptions {
        self.set("card", format!("{width}x{height}mm"))
    }

    /// Sets the space between cards.
    pub fn gap(self, length: f32) -> PrintOptions {
        self.set("gap", format!("{length}mm"))
    }

    /// Sets the bleed: extra art on each side of a card, to be cut off.
    pub fn bleed(self, length: f32) -> PrintOptions {
        self.set("bleed", format!("{length}mm"))
    }

    /// Sets how cuts are marked.
    pub fn marks(self, marks: Marks) -> PrintOptions {
        self.set("marks", marks.name())
    }

    /// Sets how discs and hexes lie on a sheet.
    pub fn pack(self, pack: Pack) -> PrintOptions {
        self.set("pack", pack.name())
    }

    /// Sets which sides of the pieces are printed.
    pub fn side(self, sides: PrintedSides) -> PrintOptions {
        self.set("side", sides.name())
    }

    /// Sets how backs are printed.
    pub fn backs(self, backs: Backs) -> PrintOptions {
        self.set("backs", backs.name())
    }

    /// Sets the edge that duplex sheets are turned over.
    pub fn flip(self, flip: Flip) -> PrintOptions {
        self.set("flip", flip.name())
    }

    /// Moves duplex backs on their page.
    pub fn back_offset(self, right: f32, down: f32) -> PrintOptions {
        self.set("back-offset", format!("{right}mm,{down}mm"))
    }

    /// Sets the dots per inch of a PDF's pictures.
    pub fn dpi(self, dpi: u32) -> PrintOptions {
        self.set("dpi", dpi)
    }

    /// Asks the layouts for less ink. The game's colors are hatched.
    pub fn ink_friendly(self, is_ink_friendly: bool) -> PrintOptions {
        self.set("ink-friendly", is_ink_friendly)
    }

    /// Draws cards as PDF objects, for a much smaller file.
    pub fn compact(self, is_compact: bool) -> PrintOptions {
        self.set("compact", is_compact)
    }

    /// Stores photographs as JPEG at this quality, from 1 to 100. `set("quality", "lossless")` stores them without loss.
    pub fn quality(self, quality: u8) -> PrintOptions {
        self.set("quality", quality)
    }

    /// Lowers the quality, and then the dpi, until the PDF has at most this many bytes. A warning says what was chosen.
    pub fn max_size(self, bytes: u64) -> PrintOptions {
        self.set("max-size", format!("{}KB", bytes as f64 / 1000.0))
    }

    /// Prints the deck this many times.
    pub fn copies(self, copies: usize) -> PrintOptions {
        self.set("copies", copies)
    }

    /// Sets whether the game's rules page is printed.
    pub fn rules(self, has_rules: bool) -> PrintOptions {
        self.set("rules", has_rules)
    }

    /// Sets whether a tuck box is printed.
    pub fn tuck_box(self, has_box: bool) -> PrintOptions {
        self.set("box", has_box)
    }

    /// Sets the thickness of one card in the box. It implies a box, unless that is switched off.
    pub fn thickness(self, length: f32) -> PrintOptions {
        self.set("thickness", format!("{length}mm"))
    }

    /// Sets the outer size of the sleeves that the box is for. It implies a box, unless that is switched off.
    pub fn sleeve(self, width: f32, height: f32) -> PrintOptions {
        self.set("sleeve", format!("{width}x{height}mm"))
    }

    /// Prints for a press.
    pub fn cmyk(self, press: Cmyk) -> PrintOptions {
        PrintOptions { cmyk: Some(press), ..self }
    }
}
