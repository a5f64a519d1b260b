//! The flags that say how cards go on paper, which every kind of deck shares.
//! None has a default of its own, because `[print]` in `deck.toml` may give one.

use clap::Args;

use super::parsers;
use super::press_flags::{CmykFlags, PressFlags};
use crate::api::Presets;
use crate::base::problem::Result;
use crate::draw::lengths::{self, WrittenSize};
use crate::draw::units::{Mm, Point, Size};
use crate::print::file_size::parse_file_size;
use crate::print::pdf::Quality;
use crate::print::settings;
use crate::print::settings::{PrintChoices, PrintSettings};
use crate::print::sheet::{Backs, Flip, Marks, Pack, PrintedSides};
use crate::project::Selection;

/// Combines a flag with its `--no-` form, and returns `None` if neither is given. clap keeps only the later of the
/// two.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

#[derive(Args)]
#[command(next_help_heading = "Paper")]
pub struct PaperFlags {
    /// a4, letter, legal, tabloid, a0 to a6, or a size like 200x300mm [default: a4]
    #[arg(long, value_name = "SIZE", value_parser = lengths::paper, allow_hyphen_values = true)]
    paper: Option<Size>,
    /// Turn the paper sideways
    #[arg(long, overrides_with = "no_landscape")]
    landscape: bool,
    #[arg(long, hide = true)]
    no_landscape: bool,
    /// The edge that the printer leaves blank [default: 4mm]
    #[arg(long, value_name = "LENGTH", value_parser = lengths::spacing, allow_hyphen_values = true)]
    margin: Option<Mm>,
    /// The edge that two-sided printing turns the sheet over [default: long]
    #[arg(long, value_name = "EDGE", value_parser = parsers::choice::<Flip>(), ignore_case = true)]
    flip: Option<Flip>,
    /// Move the backs right and down on their page, like -2mm,1mm; `calibrate` measures it
    #[arg(long, value_name = "X,Y", value_parser = lengths::offset, allow_hyphen_values = true)]
    back_offset: Option<Point>,
}

impl PaperFlags {
    pub fn choices(&self) -> PrintChoices {
        let PaperFlags { paper, margin, flip, back_offset, .. } = *self;
        PrintChoices {
            paper,
            landscape: switch(self.landscape, self.no_landscape),
            margin,
            flip,
            back_offset,
            ..PrintChoices::default()
        }
    }
}

/// How each card is drawn, on sheets and as a picture alike.
#[derive(Args)]
pub struct LookFlags {
    /// Hatch each color in its own pattern: less ink, and playable in black and white
    #[arg(long, overrides_with = "no_ink_friendly")]
    ink_friendly: bool,
    #[arg(long, hide = true)]
    no_ink_friendly: bool,
    /// Mark missing pictures, missing letters and overflowing text on the cards, and go on
    #[arg(long, overrides_with = "no_draft")]
    draft: bool,
    #[arg(long, hide = true)]
    no_draft: bool,
}

impl LookFlags {
    pub fn choices(&self) -> PrintChoices {
        let ink_friendly = switch(self.ink_friendly, self.no_ink_friendly);
        let draft = switch(self.draft, self.no_draft);
        PrintChoices { ink_friendly, draft, ..PrintChoices::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Printing")]
pub struct PrintFlags {
    /// The cards' size: poker, bridge, mini, tarot, or one like 59x86mm [default: their own]
    #[arg(long, value_name = "SIZE", value_parser = lengths::piece_size, allow_hyphen_values = true)]
    card: Option<WrittenSize>,
    /// Space between cards [default: 0; for a cutting machine, 1.25mm]
    #[arg(long, value_name = "LENGTH", value_parser = lengths::spacing, allow_hyphen_values = true)]
    gap: Option<Mm>,
    /// Extra art on all four sides of each card, to be cut off [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = lengths::bleed, allow_hyphen_values = true)]
    bleed: Option<Mm>,
    /// How cuts are marked [default: crop]
    #[arg(long, value_name = "KIND", value_parser = parsers::choice::<Marks>(), ignore_case = true)]
    marks: Option<Marks>,
    /// How discs and hexes lie on a sheet [default: nest]
    #[arg(long, value_name = "KIND", value_parser = parsers::choice::<Pack>(), ignore_case = true)]
    pack: Option<Pack>,
    /// Print one side alone, with its own marks [default: both]
    #[arg(long, value_name = "SIDE", value_parser = parsers::choice::<PrintedSides>(), ignore_case = true)]
    side: Option<PrintedSides>,
    /// How backs are printed [default: none; for puzzles, duplex]
    #[arg(long, value_name = "KIND", value_parser = parsers::choice::<Backs>(), ignore_case = true)]
    backs: Option<Backs>,
    /// Dots per inch, from 72 to 1200 [default: 300]
    #[arg(long, value_name = "N", value_parser = settings::dpi, allow_negative_numbers = true)]
    dpi: Option<u32>,
    #[command(flatten)]
    look: LookFlags,
    /// Draw cards as PDF objects, for a much smaller file
    #[arg(long, overrides_with = "no_compact", conflicts_with_all = ["cmyk", "profile", "ink_limit"])]
    compact: bool,
    /// Draw each card as one picture, whatever [print] in deck.toml says; each switch has such a --no- form
    #[arg(long)]
    no_compact: bool,
    /// How photographs are stored: as JPEG from 1 to 100, or `lossless` [default: 90; before project format 3, lossless]
    #[arg(long, value_name = "N|lossless", value_parser = Quality::parse, allow_negative_numbers = true)]
    quality: Option<Quality>,
    /// Lower the quality, and then the dpi, until the file fits this size, like 25MB
    #[arg(long, value_name = "SIZE", value_parser = parse_file_size)]
    max_size: Option<u64>,
    /// Print the deck this many times [default: 1]
    #[arg(long, value_name = "N", value_parser = settings::copies, allow_negative_numbers = true)]
    copies: Option<usize>,
    /// Print just these pieces; NAME/ID names the component too, and ID:2 means two copies
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the rulebook, or the rules page
    #[arg(long, overrides_with = "with_rules")]
    no_rules: bool,
    // `shapez` has a --rules of its own.
    #[arg(long, hide = true)]
    with_rules: bool,
    /// Add a tuck box for each size of card. The next two flags imply it
    #[arg(long = "box", overrides_with = "no_box")]
    tuck_box: bool,
    #[arg(long, hide = true)]
    no_box: bool,
    /// The thickness of one card in the box [default: 0.33mm, or in a sleeve 0.6mm]
    #[arg(long, value_name = "LENGTH", value_parser = lengths::card_thickness, allow_hyphen_values = true)]
    thickness: Option<Mm>,
    /// The outer size of the sleeves that the box is for, like 66x91mm
    #[arg(long, value_name = "SIZE", value_parser = lengths::sleeve, allow_hyphen_values = true)]
    sleeve: Option<Size>,
    #[command(flatten)]
    paper: PaperFlags,
    #[command(flatten)]
    cmyk: CmykFlags,
}

impl PrintFlags {
    pub fn choices(&self) -> PrintChoices {
        let PrintFlags {
            card,
            gap,
            bleed,
            marks,
            pack,
            side,
            backs,
            dpi,
            copies,
            thickness,
            sleeve,
            quality,
            max_size,
            ..
        } = *self;
        let implies_box = thickness.is_some() || sleeve.is_some();
        PrintChoices {
            card,
            gap,
            bleed,
            marks,
            pack,
            sides: side,
            quality,
            max_size,
            thickness,
            sleeve,
            backs,
            dpi,
            copies,
            compact: switch(self.compact, self.no_compact),
            has_rules: switch(self.with_rules, self.no_rules),
            has_box: switch(self.tuck_box, self.no_box).or(implies_box.then_some(true)),
            // A press gets a draft only if the flag asks for one.
            draft: self.look.choices().draft.or(self.cmyk.wanted().map(|_| false)),
            ..self.look.choices().or(&self.paper.choices())
        }
    }

    /// Returns the flags as presets, which override the project's own defaults.
    pub fn presets(&self, selection: Selection) -> Result<Presets> {
        let pdf_x = self.cmyk.wanted().map(PressFlags::pdf_x).transpose()?;
        Ok(Presets { selection, choices: self.choices(), only: self.only.clone(), pdf_x })
    }

    /// Resolves the flags over `defaults`, for a deck that is not a project.
    pub fn settings(&self, defaults: &PrintChoices) -> Result<PrintSettings> {
        let pdf_x = self.cmyk.wanted().map(PressFlags::pdf_x).transpose()?;
        Ok(PrintSettings { only: self.only.clone(), pdf_x, ..self.choices().or(defaults).settings() })
    }
}
