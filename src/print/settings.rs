//! The print settings. Flags and `[print]` in `deck.toml` both give choices, which are resolved to settings here.

use std::sync::Arc;

use super::changes::PieceList;
use super::cut_file::CutFormat;
use super::file_size::parse_file_size;
use super::pdf::{PdfX, Quality};
use super::sheet::machine::MACHINE_GAP;
use super::sheet::{Backs, Flip, Marks, Pack, PrintedSides, SheetSetup};
use crate::base::choice::Choice;
use crate::base::hints::{excerpt, suggest};
use crate::base::input::count;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::base::toml_file::{Value, ValueKind};
use crate::draw::lengths;
use crate::draw::lengths::{A4, WrittenSize};
use crate::draw::render::pixels;
use crate::draw::units::{Mm, Point, Size};
use crate::layout::JobSettings;

pub const DEFAULT_MARGIN: Mm = Mm(4.0);

/// Declares each choice once, as `field: Type = "key" by reader, or parser`. The reader takes the key's TOML value in
/// `[print]`, and the parser takes a text as its flag does.
macro_rules! choices {
    ($($field:ident: $kind:ty = $key:literal by $read:expr, or $parse:expr,)*) => {
        /// What was asked for. `None` leaves a setting to the next source, or to its default.
        #[derive(Clone, Default)]
        pub struct PrintChoices { $(pub $field: Option<$kind>,)* }

        impl PrintChoices {
            /// Reads the table `[print]`.
            pub fn read(print: &Value) -> PrintChoices {
                let Some(table) = print.table(&[$($key),*]) else { return PrintChoices::default() };
                PrintChoices { $($field: table.get($key).and_then(|value| $read(&value, $parse)),)* }
            }

            /// Sets a choice by its key, from a text as its flag takes it.
            pub fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
                let invalid = |why: String| {
                    let message =
                        message!("bad-setting", "`{value}` does not fit `{key}`", value = excerpt(text), key);
                    Problem::new(message, why)
                };
                match key {
                    $($key => {
                        // A bare number is tried again as millimeters. If that fails too, the first error is reported.
                        let result = $parse(text).or_else(|why| $parse(&format!("{text}mm")).map_err(|_| why));
                        self.$field = Some(result.map_err(invalid)?);
                    })*
                    _ => {
                        let message = message!("unknown-setting", "unknown setting `{key}`", key = excerpt(key));
                        return Err(Problem::new(message, suggest(key, &[$($key),*])));
                    }
                }
                Ok(())
            }

            /// Returns these choices, with each missing one taken from `others`.
            pub fn or(&self, others: &PrintChoices) -> PrintChoices {
                PrintChoices { $($field: self.$field.or(others.$field),)* }
            }
        }
    };
}

choices! {
    paper: Size = "paper" by parsed, or lengths::paper,
    landscape: bool = "landscape" by flag, or parse_bool,
    margin: Mm = "margin" by parsed, or lengths::spacing,
    flip: Flip = "flip" by parsed, or Flip::parse,
    back_offset: Point = "back-offset" by parsed, or lengths::offset,
    card: WrittenSize = "card" by parsed, or lengths::piece_size,
    gap: Mm = "gap" by parsed, or lengths::spacing,
    bleed: Mm = "bleed" by parsed, or lengths::bleed,
    marks: Marks = "marks" by parsed, or Marks::parse,
    pack: Pack = "pack" by parsed, or Pack::parse,
    backs: Backs = "backs" by parsed, or Backs::parse,
    sides: PrintedSides = "side" by parsed, or PrintedSides::parse,
    dpi: u32 = "dpi" by |value: &Value, _| value.whole(limits::DPI), or dpi,
    ink_friendly: bool = "ink-friendly" by flag, or parse_bool,
    compact: bool = "compact" by flag, or parse_bool,
    quality: Quality = "quality" by quality, or Quality::parse,
    max_size: u64 = "max-size" by parsed, or parse_file_size,
    draft: bool = "draft" by flag, or parse_bool,
    copies: usize = "copies" by read_copies, or copies,
    has_rules: bool = "rules" by flag, or parse_bool,
    has_box: bool = "box" by flag, or parse_bool,
    thickness: Mm = "thickness" by parsed, or lengths::card_thickness,
    sleeve: Size = "sleeve" by parsed, or lengths::sleeve,
}

type SettingParser<T> = fn(&str) -> Result<T, String>;

/// Reads a TOML value that is written as its flag takes it. A bare number means millimeters, as in layouts.
fn parsed<T>(value: &Value, parse: SettingParser<T>) -> Option<T> {
    let text = if value.kind() == ValueKind::Number { format!("{}mm", value.number()?) } else { value.text()? };
    value.keep(parse(&text).map_err(|why| {
        let message = message!("value-does-not-fit", "`{text}` does not fit here", text);
        Problem::new(message, why)
    }))
}

fn quality(value: &Value, parse: SettingParser<Quality>) -> Option<Quality> {
    if value.kind() == ValueKind::Number { value.whole(1..=100u8).map(Quality::Jpeg) } else { parsed(value, parse) }
}

fn read_copies(value: &Value, _: SettingParser<usize>) -> Option<usize> {
    value.whole(1..=limits::CARDS_PER_RUN as u32).map(|copies| copies as usize)
}

fn flag(value: &Value, _: SettingParser<bool>) -> Option<bool> {
    value.flag()
}

fn parse_bool(text: &str) -> Result<bool, String> {
    match text.trim() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("use true or false".into()),
    }
}

pub fn dpi(text: &str) -> Result<u32, String> {
    count(text, limits::DPI, "dpi")
}

pub fn copies(text: &str) -> Result<usize, String> {
    count(text, 1..=limits::CARDS_PER_RUN, "cards in one run")
}

/// The print choices, with their defaults filled in.
#[derive(Clone)]
pub struct PrintSettings {
    pub setup: SheetSetup,
    pub job: JobSettings,
    /// A size that overrides the cards' own.
    pub card: Option<WrittenSize>,
    pub compact: bool,
    /// The quality of photographs. With `None`, the default depends on the project's format.
    pub quality: Option<Quality>,
    /// The limit on the PDF's size, in bytes.
    pub max_size: Option<u64>,
    /// The press and the date for a file in CMYK. Such a file is never compact.
    pub pdf_x: Option<Arc<PdfX>>,
    /// How many times the whole selection is printed.
    pub copies: usize,
    /// The pieces to print, each as `ID` or `ID:COPIES`. An empty list means all pieces.
    pub only: Vec<String>,
    /// The pieces that are in the box already, and need no printing.
    pub since: Option<Arc<PieceList>>,
    pub cut_format: Option<CutFormat>,
    pub has_rules: bool,
    pub has_box: bool,
    /// The thickness of one card, which sets the depth of the box.
    pub thickness: Option<Mm>,
    /// The outer size of a card sleeve, if the box holds sleeved cards.
    pub sleeve: Option<Size>,
}

/// Refuses a picture of more than `limit` megapixels.
pub fn check_pixels(card: Size, job: &JobSettings, limit: u64) -> Result<()> {
    let dpi = job.dpi;
    let (width, height) = pixels(card.rect().inset(-job.bleed).size(), job.dpi as f32);
    if u64::from(width) * u64::from(height) <= limit * 1_000_000 {
        return Ok(());
    }
    let message = message!(
        "card-picture-too-large",
        "a {card} card at {dpi} dpi is {width} × {height} pixels, over the limit of {limit} megapixels",
        card,
        dpi,
        width,
        height,
        limit
    );
    Err(Error::Usage(Problem::new(message, "use a lower dpi or a smaller card").about(&["dpi", "card"])))
}

impl PrintSettings {
    pub fn is_cut_by_machine(&self) -> bool {
        self.setup.marks.is_for_machine() || self.cut_format.is_some()
    }

    /// Refuses a piece with too many pixels. A piece that is larger than the paper is drawn one sheet at a time, so it
    /// passes if one sheet does.
    pub fn check_pixels(&self, piece: Size) -> Result<()> {
        let paper = self.setup.paper;
        let is_larger = piece.width.0 * piece.height.0 > paper.width.0 * paper.height.0;
        let result = check_pixels(piece, &self.job, limits::MEGAPIXELS);
        if result.is_err() && is_larger && check_pixels(paper, &self.job, limits::MEGAPIXELS).is_ok() {
            return Ok(());
        }
        result
    }
}

impl PrintChoices {
    /// Returns only the choices that depend on the printer and not on the deck.
    #[cfg(feature = "cli")]
    pub fn printer_choices(&self) -> PrintChoices {
        let PrintChoices { paper, landscape, margin, flip, back_offset, .. } = *self;
        PrintChoices { paper, landscape, margin, flip, back_offset, ..PrintChoices::default() }
    }

    /// Resolves these choices, with the default for each that is missing.
    pub fn settings(&self) -> PrintSettings {
        self.settings_for(None)
    }

    /// Resolves these choices for sheets that come with cut files of this format.
    pub fn settings_for(&self, cut_format: Option<CutFormat>) -> PrintSettings {
        let marks = self.marks.unwrap_or(Marks::Crop);
        let is_cut_by_machine = marks.is_for_machine() || cut_format.is_some();
        let paper = self.paper.unwrap_or(A4);
        let sides = self.sides.unwrap_or(PrintedSides::Both);
        let job = JobSettings {
            bleed: self.bleed.unwrap_or_default(),
            dpi: self.dpi.unwrap_or(JobSettings::DEFAULT_DPI),
            ink_friendly: self.ink_friendly == Some(true),
            draft: self.draft == Some(true),
        };
        let backs = match self.backs {
            // One side alone has nothing to fold.
            Some(Backs::Fold) if sides != PrintedSides::Both => Backs::None,
            chosen => chosen.unwrap_or(Backs::None),
        };
        let setup = SheetSetup {
            paper: if self.landscape == Some(true) && paper.height > paper.width { paper.sideways() } else { paper },
            margin: self.margin.unwrap_or(DEFAULT_MARGIN),
            gap: self.gap.unwrap_or(if is_cut_by_machine { MACHINE_GAP } else { Mm::ZERO }),
            bleed: job.bleed,
            marks,
            pack: self.pack.unwrap_or(Pack::Nest),
            may_turn: false,
            backs,
            sides,
            flip: self.flip.unwrap_or(Flip::Long),
            back_offset: self.back_offset.unwrap_or_default(),
        };
        PrintSettings {
            setup,
            job,
            card: self.card,
            compact: self.compact == Some(true),
            quality: self.quality,
            max_size: self.max_size,
            pdf_x: None,
            copies: self.copies.unwrap_or(1),
            only: Vec::new(),
            since: None,
            cut_format,
            has_rules: self.has_rules != Some(false),
            has_box: self.has_box.unwrap_or(self.thickness.is_some() || self.sleeve.is_some()),
            thickness: self.thickness,
            sleeve: self.sleeve,
        }
    }
}
