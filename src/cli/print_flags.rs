//! The flags that say how cards go on paper, the same for every kind of deck.

use std::path::Path;

use clap::Args;

use super::{lengths, progress, save, terminal};
use crate::base::hints::counted;
use crate::base::limits;
use crate::base::problem::{Error, Problem, Result};
use crate::draw::render::pixels;
use crate::draw::units::{Mm, Point, Size};
use crate::print::sheet::{Backs, Flip, Marks, Setup};
use crate::print::{DEFAULT_DPI, Printable, Settings, print};

#[derive(Args)]
#[command(next_help_heading = "Paper")]
pub struct PaperFlags {
    /// a4, letter, a3, legal, or a size like 200x300mm
    #[arg(long, default_value = "a4", value_name = "SIZE", value_parser = lengths::paper, allow_hyphen_values = true)]
    paper: Size,
    /// Turn the paper sideways
    #[arg(long)]
    landscape: bool,
    /// The edge that the printer leaves blank
    #[arg(long, default_value = "4mm", value_name = "LENGTH", value_parser = lengths::spacing, allow_hyphen_values = true)]
    pub margin: Mm,
    /// The edge that two-sided printing turns the sheet over
    #[arg(long, default_value = "long", value_name = "EDGE", ignore_case = true)]
    pub flip: Flip,
    /// Move the backs right and down on their page, like -2mm,1mm; `calibrate` measures it
    #[arg(long, default_value = "0,0", value_name = "X,Y", value_parser = lengths::offset, allow_hyphen_values = true, hide_default_value = true)]
    pub back_offset: Point,
}

impl PaperFlags {
    pub fn size(&self) -> Size {
        if self.landscape && self.paper.height > self.paper.width { self.paper.sideways() } else { self.paper }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Printing")]
pub struct PrintFlags {
    /// poker, bridge, mini, tarot, or a size like 59x86mm
    #[arg(long, default_value = "poker", value_name = "SIZE", value_parser = lengths::card, allow_hyphen_values = true)]
    card: Size,
    /// Space between cards
    #[arg(long, default_value = "0", value_name = "LENGTH", value_parser = lengths::spacing, allow_hyphen_values = true)]
    gap: Mm,
    /// Extra art on all four sides of each card, to be cut off
    #[arg(long, default_value = "0", value_name = "LENGTH", value_parser = lengths::bleed, allow_hyphen_values = true)]
    bleed: Mm,
    /// How cuts are marked
    #[arg(long, default_value = "crop", value_name = "KIND", ignore_case = true)]
    marks: Marks,
    /// How backs are printed [default: none; for puzzles, duplex]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    backs: Option<Backs>,
    /// Dots per inch, from 72 to 1200
    #[arg(long, default_value_t = DEFAULT_DPI, value_name = "N", value_parser = |text: &str| lengths::count(text, limits::DPI, "dpi"), allow_negative_numbers = true)]
    dpi: u32,
    /// Hatch each color in its own pattern: less ink, and playable in black and white
    #[arg(long)]
    ink_friendly: bool,
    /// Draw cards as PDF objects, for a much smaller file
    #[arg(long)]
    compact: bool,
    /// Print the deck this many times
    #[arg(long, default_value = "1", value_name = "N", value_parser = |text: &str| lengths::count(text, 1..=limits::CARDS_PER_RUN, "cards in one run"), allow_negative_numbers = true)]
    copies: usize,
    /// Print just these cards
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the rules page
    #[arg(long)]
    no_rules: bool,
    /// Add a tuck box that fits the cards
    #[arg(long = "box")]
    tuck_box: bool,
    #[command(flatten)]
    paper: PaperFlags,
}

impl PrintFlags {
    pub fn settings(&self, default_backs: Backs) -> Result<Settings> {
        let (width, height) = pixels(self.card.rect().inset(-self.bleed).size(), self.dpi as f32);
        if limits::too_many_pixels(width, height) {
            let message = format!(
                "a {} card at {} dpi is {width} × {height} pixels, over the limit of {} megapixels",
                self.card,
                self.dpi,
                limits::MEGAPIXELS
            );
            return Err(Error::Usage(Problem::new(message, "use a lower --dpi or a smaller --card")));
        }
        let setup = Setup {
            paper: self.paper.size(),
            card: self.card,
            margin: self.paper.margin,
            gap: self.gap,
            bleed: self.bleed,
            marks: self.marks,
            backs: self.backs.unwrap_or(default_backs),
            flip: self.paper.flip,
            back_offset: self.paper.back_offset,
        };
        Ok(Settings {
            setup,
            dpi: self.dpi,
            ink_friendly: self.ink_friendly,
            compact: self.compact,
            copies: self.copies,
            only: self.only.clone(),
            has_rules: !self.no_rules,
            has_box: self.tuck_box,
        })
    }
}

pub fn duplex_advice(flip: Flip) -> String {
    format!("print on both sides, flip on the {} edge", flip.name())
}

/// Writes the PDF, and ends with the line that sums it up.
pub fn print_to(path: &Path, deck: &dyn Printable, settings: &Settings, seed: u64) -> Result<()> {
    let printout = print(deck, settings, &progress::reporter("drawing cards"))?;
    terminal::show(&printout.notes);
    save::file(path, "pdf", &printout.pdf)?;
    let (cards, pages, size) =
        (counted(printout.cards, "card"), counted(printout.pages, "page"), terminal::file_size(printout.pdf.len()));
    let duplex = (settings.setup.backs == Backs::Duplex).then(|| format!("; {}", duplex_advice(settings.setup.flip)));
    terminal::written(path, format!("{cards}, {pages}, {size}, seed {seed}{}", duplex.unwrap_or_default()))
}
