//! Parses and formats lengths, sizes and offsets as people write them.

use std::ops::RangeInclusive;

use super::units::{MM_PER_INCH, Mm, POINTS_PER_MM, POKER, Point, Size};
use crate::base::hints::typo_of;

pub const A4: Size = Size::mm(210.0, 297.0);
pub const LETTER: Size = Size::mm(215.9, 279.4);

pub const BRIDGE: Size = Size::mm(57.15, 88.9);
pub const MINI: Size = Size::mm(44.45, 63.5);
pub const TAROT: Size = Size::mm(69.85, 120.65);

/// The range of a piece's sides in millimeters, from a chit to a board.
pub const PIECE_LIMITS: RangeInclusive<f32> = 8.0..=1200.0;
pub const SPACING_LIMITS: RangeInclusive<f32> = 0.0..=200.0;
pub const BLEED_LIMITS: RangeInclusive<f32> = 0.0..=MM_PER_INCH;
pub const OFFSET_LIMITS: RangeInclusive<f32> = -20.0..=20.0;
pub const THICKNESS_LIMITS: RangeInclusive<f32> = 0.05..=5.0;
const PAPER_LIMITS: RangeInclusive<f32> = 30.0..=1200.0;
/// Each unit, with its length in millimeters.
const UNITS: [(&str, f32); 4] = [("mm", 1.0), ("cm", 10.0), ("in", MM_PER_INCH), ("pt", 1.0 / POINTS_PER_MM)];
const PAPERS: [(&str, Size); 10] = [
    ("a4", A4),
    ("letter", LETTER),
    ("a3", Size::mm(297.0, 420.0)),
    ("legal", Size::mm(215.9, 355.6)),
    ("tabloid", Size::mm(279.4, 431.8)),
    ("a0", Size::mm(841.0, 1189.0)),
    ("a1", Size::mm(594.0, 841.0)),
    ("a2", Size::mm(420.0, 594.0)),
    ("a5", Size::mm(148.0, 210.0)),
    ("a6", Size::mm(105.0, 148.0)),
];
pub const TRADING: Size = Size::mm(63.0, 88.0);
pub const SQUARE: Size = Size::mm(88.9, 88.9);
pub const JUMBO: Size = Size::mm(88.9, 139.7);
pub const SHORT_JUMBO: Size = Size::mm(88.9, 127.0);
/// Other cards that shops make, as their catalogs give them.
pub const SHOP_CARDS: [(&str, Size); 4] =
    [("63x88mm", TRADING), ("3.5x3.5in", SQUARE), ("3.5x5.5in", JUMBO), ("3.5x5in", SHORT_JUMBO)];
pub const CARDS: [(&str, Size); 4] = [("poker", POKER), ("bridge", BRIDGE), ("mini", MINI), ("tarot", TAROT)];

/// Splits a length into its number and, if it has a unit, that unit's length in millimeters.
pub fn split_unit(text: &str) -> (&str, Option<f32>) {
    let text = text.trim();
    UNITS.iter().find_map(|(name, mm)| Some((text.strip_suffix(name)?.trim(), Some(*mm)))).unwrap_or((text, None))
}

/// Parses a length such as `3mm`. `default_unit` is the unit, in millimeters, of a number that has none.
pub fn length(text: &str, default_unit: Option<f32>, limit: RangeInclusive<f32>) -> Result<Mm, String> {
    let text = text.to_lowercase().replace('−', "-");
    let (digits, unit) = split_unit(&text);
    let number: f32 = digits
        .parse()
        .map_err(|_| format!("`{text}` is not a length; write one like 3mm or 0.125in, with a point for decimals"))?;
    if !number.is_finite() {
        return Err("a length must be a finite number".into());
    }
    // Zero needs no unit.
    let unit = unit
        .or(default_unit)
        .or((number == 0.0).then_some(1.0))
        .ok_or_else(|| format!("a length needs a unit: mm, cm, in or pt, as in {digits}mm"))?;
    match number * unit {
        mm if limit.contains(&mm) => Ok(Mm(mm)),
        mm if mm < 0.0 && *limit.start() >= 0.0 => {
            Err(format!("this length cannot be negative; the limit is {} to {} mm", limit.start(), limit.end()))
        }
        _ => Err(format!("the limit is {} to {} mm", limit.start(), limit.end())),
    }
}

/// Parses one of the `named` sizes, or a size such as `59x86mm`.
fn size(text: &str, named: &[(&str, Size)], limit: RangeInclusive<f32>) -> Result<Size, String> {
    let text = text.trim().to_lowercase();
    if let Some((_, size)) = named.iter().find(|(name, _)| *name == text) {
        return Ok(*size);
    }
    let names: Vec<&str> = named.iter().map(|(name, _)| *name).collect();
    let (width, height) = text.split_once(['x', '×']).ok_or_else(|| {
        let guess = typo_of(&text, &names).map(|name| format!("did you mean `{name}`? ")).unwrap_or_default();
        format!("{guess}Use {}, or a size like 59x86mm", names.join(", "))
    })?;
    let shared_unit = split_unit(height).1;
    let height = length(height, None, limit.clone())?;
    Ok(Size::new(length(width, shared_unit, limit)?, height))
}

pub fn paper(text: &str) -> Result<Size, String> {
    size(text, &PAPERS, PAPER_LIMITS)
}

/// A piece's size as a designer gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WrittenSize {
    /// The piece's width and height.
    Box(Size),
    /// One length, whose meaning depends on the cut.
    Length(Mm),
}

impl std::fmt::Display for WrittenSize {
    /// Writes the size so that [`piece_size`] can read it back.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            WrittenSize::Box(size) => f.write_str(&card_name(*size)),
            WrittenSize::Length(length) => write!(f, "{}mm", length.0),
        }
    }
}

/// Parses a piece's size: a name, a width and a height, or a single length.
pub fn piece_size(text: &str) -> Result<WrittenSize, String> {
    let is_one_length = !text.contains(['x', 'X', '×']) && text.trim_start().starts_with(|c: char| !c.is_alphabetic());
    match is_one_length {
        true => length(text, None, PIECE_LIMITS).map(WrittenSize::Length),
        false => size(text, &[&CARDS[..], &PAPERS].concat(), PIECE_LIMITS).map(WrittenSize::Box),
    }
}

pub fn sleeve(text: &str) -> Result<Size, String> {
    size(text, &CARDS, PIECE_LIMITS)
}

pub fn card_thickness(text: &str) -> Result<Mm, String> {
    length(text, None, THICKNESS_LIMITS)
}

pub fn corner_radius(text: &str) -> Result<Mm, String> {
    length(text, None, 0.0..=PIECE_LIMITS.end() / 2.0)
}

/// Formats a size so that it can be parsed again, by its name if it has one.
fn format_size(size: Size, named: &[(&str, Size)]) -> String {
    let named = named.iter().find(|(_, known)| *known == size);
    named.map_or_else(|| format!("{}x{}mm", size.width.0, size.height.0), |(name, _)| name.to_string())
}

pub fn paper_name(size: Size) -> String {
    format_size(size, &PAPERS)
}

pub fn card_name(size: Size) -> String {
    format_size(size, &[CARDS, SHOP_CARDS].concat())
}

pub fn spacing(text: &str) -> Result<Mm, String> {
    length(text, None, SPACING_LIMITS)
}

pub fn bleed(text: &str) -> Result<Mm, String> {
    length(text, None, BLEED_LIMITS)
}

pub fn offset(text: &str) -> Result<Point, String> {
    let (x, y) = text.split_once(',').ok_or("give two lengths, right and down, like -2mm,1mm")?;
    Ok(Point::new(length(x, None, OFFSET_LIMITS)?, length(y, None, OFFSET_LIMITS)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn units_and_spellings_agree() {
        assert_eq!(spacing("0.125in"), Ok(Mm(3.175)));
        assert_eq!(spacing(" 3 MM"), Ok(Mm(3.0)));
        assert_eq!(spacing("0"), Ok(Mm::ZERO));
        assert_eq!(piece_size("5.9cm × 86mm"), piece_size("59x86mm"));
        assert_eq!(piece_size("1.9 CM"), Ok(WrittenSize::Length(Mm(19.0))));
        assert_eq!(paper("A4"), paper("210X297mm"));
        assert_eq!(offset("-2mm,1mm"), Ok(Point::mm(-2.0, 1.0)));
    }

    #[test]
    fn a_size_reads_back_from_its_name_as_paper_and_as_a_card() {
        for (_, size) in [&PAPERS[..], &CARDS, &SHOP_CARDS].concat() {
            assert!(paper(&paper_name(size)).unwrap().is_near(size, Mm(0.001)));
            assert!(
                matches!(piece_size(&card_name(size)), Ok(WrittenSize::Box(read)) if read.is_near(size, Mm(0.001)))
            );
        }
    }

    #[test]
    fn each_kind_of_nonsense_is_named() {
        for (text, cause) in [
            ("3", "unit"),
            ("-1mm", "negative"),
            ("nanmm", "finite"),
            ("1e99mm", "finite"),
            ("9000mm", "limit"),
            ("1,5mm", "point"),
        ] {
            assert!(spacing(text).unwrap_err().contains(cause), "{text}");
        }
        assert!(paper("leter").unwrap_err().contains("`letter`"));
    }

    #[test]
    fn whatever_is_accepted_is_within_its_limits() {
        let pieces = ["1", "59", "0", ".", "-", "e", "9", "x", "×", ",", "mm", "in", "inf", "nan", " ", "İ"];
        let (mut dice, mut accepted) = (Dice::new(2, "test", 0), 0);
        for _ in 0..100_000 {
            let text: String = (0..dice.below(7)).map(|_| *dice.pick(&pieces)).collect();
            if let Ok(mm) = spacing(&text) {
                accepted += 1;
                assert!((0.0..=200.0).contains(&mm.0), "{text}");
            }
            let shortest = piece_size(&text).ok().map(|size| match size {
                WrittenSize::Box(size) => size.width.min(size.height),
                WrittenSize::Length(length) => length,
            });
            assert!(shortest.is_none_or(|shortest| shortest >= Mm(8.0)), "{text}");
            assert!(offset(&text).ok().is_none_or(|offset| offset.length() < Mm(29.0)), "{text}");
        }
        assert!(accepted > 500);
    }
}
