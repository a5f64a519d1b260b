//! Parses and prints short codes. A code has the layers from the bottom up, joined by `:`, and a layer has four cells
//! of two letters each.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use super::cell::{CRYSTAL, FILLED};
use super::pile::CellPile;
use super::rules::Rules;
use super::shape::{COLORS, Color, FORMS, MAX_LAYERS, Part, Shape};

const FORM_LETTERS: &[u8; 6] = b"CRSWXY";
const COLOR_LETTERS: &[u8; 10] = b"urgbcmywpk";
/// The length of a layer in a code.
const LAYER_LETTERS: usize = 8;
/// The length of a layer with the colon after it.
const LAYER_PITCH: usize = LAYER_LETTERS + 1;
const LONGEST_CODE: usize = MAX_LAYERS * LAYER_PITCH;
/// The solids that only the game's hex mode has.
const HEX_LETTERS: [char; 3] = ['H', 'F', 'G'];
/// The length of a layer in hex mode, which has six cells.
const HEX_LAYER: usize = 12;

/// Each cell's two letters. This table and `CELLS` save a branch on every letter, which speeds up `shapez batch`.
static SPELLINGS: LazyLock<[[u8; 2]; 256]> = LazyLock::new(|| {
    let mut table = [*b"--"; 256];
    table[usize::from(Part::Pin.cell())] = *b"P-";
    for (color, &letter) in COLORS.into_iter().zip(COLOR_LETTERS) {
        table[usize::from(Part::Crystal(color).cell())] = [b'c', letter];
        for (form, &kind) in FORMS.into_iter().zip(FORM_LETTERS) {
            table[usize::from(Part::Solid(form, color).cell())] = [kind, letter];
        }
    }
    table
});

/// The cell for each pair of letters, under shapez 1 and under Shapez 2.
static CELLS: LazyLock<[Vec<Option<u8>>; 2]> = LazyLock::new(|| {
    [Rules::SHAPEZ1, Rules::SHAPEZ2].map(|rules| {
        let mut table = vec![None; 1 << u16::BITS];
        for &pair in SPELLINGS.iter() {
            table[usize::from(u16::from_le_bytes(pair))] = rules.parse_cell(&String::from_utf8_lossy(&pair), 0).ok();
        }
        table
    })
});

/// Why a short code was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeError {
    span: Range<usize>,
    pub(crate) fault: String,
    pub(crate) hint: String,
}

impl CodeError {
    /// Returns the bytes of the code that are at fault. The range is empty if the code ends too soon.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    #[cold]
    fn new(span: Range<usize>, fault: impl Into<String>, hint: impl Into<String>) -> CodeError {
        CodeError { span, fault: fault.into(), hint: hint.into() }
    }

    /// Makes the error for an unexpected character at byte `at`, or for a code that ends there.
    #[cold]
    fn unexpected(code: &str, at: usize, hint: impl Into<String>) -> CodeError {
        match code[at..].chars().next() {
            Some(found) => CodeError::new(
                at..at + found.len_utf8(),
                format!("unexpected `{}` at character {}", found.escape_debug(), at + 1),
                hint,
            ),
            None => {
                CodeError::new(at..at, format!("the code ends too soon, at character {}; a layer has 8", at + 1), hint)
            }
        }
    }
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.fault, self.hint)
    }
}

impl std::error::Error for CodeError {}

impl Rules {
    /// Reads the short code of a shape that the machines can take.
    ///
    /// # Errors
    ///
    /// If the code is malformed, has parts or layers that these rules do not, or is unstable.
    pub fn parse(self, code: &str) -> Result<Shape, CodeError> {
        let shape = self.parse_unsettled(code)?;
        let unsupported = if self.is_shapez2() { CellPile(shape.0).unsupported() } else { 0 };
        if unsupported == 0 {
            return Ok(shape);
        }
        let cell = unsupported.trailing_zeros() as usize;
        let at = cell / 4 * LAYER_PITCH + cell % 4 * 2;
        let fault = format!("this shape is unstable: nothing supports the part at character {}", at + 1);
        Err(CodeError::new(at..at + 2, fault, format!("settle it first, which gives {}", self.settle(shape))))
    }

    /// Reads a short code whose parts may hang in the air, for [`settle`](Rules::settle).
    ///
    /// # Errors
    ///
    /// If the code is malformed, or has parts or layers that these rules do not.
    pub fn parse_unsettled(self, code: &str) -> Result<Shape, CodeError> {
        self.parse_layers(code).map_err(|error| hex_mode_error(code).unwrap_or(error))
    }

    fn parse_layers(self, code: &str) -> Result<Shape, CodeError> {
        let mut shape = Shape::EMPTY;
        let cells = &CELLS[usize::from(self.is_shapez2())];
        let look_up = |at: usize| {
            let pair = *code.as_bytes().get(at..)?.first_chunk()?;
            cells[usize::from(u16::from_le_bytes(pair))]
        };
        for layer in 0..self.layer_limit() {
            let start = layer * LAYER_PITCH;
            for quadrant in 0..4 {
                let at = start + 2 * quadrant;
                let cell = match look_up(at) {
                    Some(cell) => cell,
                    None => self.parse_cell(code, at)?,
                };
                shape.0[layer] |= u32::from(cell) << (8 * quadrant);
            }
            if shape.0[layer] == 0 && !self.is_shapez2() {
                return Err(CodeError::new(
                    start..start + LAYER_LETTERS,
                    "shapez 1 has no empty layers",
                    "remove this layer, or put a part in it",
                ));
            }
            match code.as_bytes().get(start + LAYER_LETTERS) {
                None => return Ok(shape),
                Some(b':') => {}
                Some(_) => {
                    return Err(CodeError::unexpected(
                        code,
                        start + LAYER_LETTERS,
                        "after a layer's 8 characters comes `:` or the end",
                    ));
                }
            }
        }
        let hint = if self == Rules::SHAPEZ2 { "remove a layer, or allow 5 layers" } else { "remove a layer" };
        Err(CodeError::new(
            self.layer_limit() * LAYER_PITCH - 1..code.len(),
            format!("the limit is {} layers", self.layer_limit()),
            hint,
        ))
    }

    /// Parses the two letters at byte `at`. This slow path only fills `CELLS` and explains errors.
    #[cold]
    fn parse_cell(self, code: &str, at: usize) -> Result<u8, CodeError> {
        let byte = |at: usize| code.as_bytes().get(at).copied().unwrap_or(0);
        let (kind, second) = (byte(at), byte(at + 1));
        let color = || self.color(second).ok_or_else(|| CodeError::unexpected(code, at + 1, self.color_hint()));
        let absent =
            |parts: &str| CodeError::new(at..at + 1, format!("shapez 1 has no {parts}"), "use the rules of Shapez 2");
        match kind {
            b'P' if !self.is_shapez2() => Err(absent("pins")),
            b'c' if !self.is_shapez2() => Err(absent("crystals")),
            b'X' | b'Y' if !self.is_shapez2() => Err(absent("refined solids")),
            _ if let Some(index) = FORM_LETTERS.iter().position(|&letter| letter == kind) => {
                Ok(Part::Solid(FORMS[index], color()?).cell())
            }
            b'c' => Ok(FILLED | CRYSTAL | color()? as u8),
            b'-' | b'P' if second == b'-' => Ok(if kind == b'P' { FILLED } else { 0 }),
            b'-' | b'P' => {
                Err(CodeError::unexpected(code, at + 1, "only `-` may stand here: a pin is P- and an empty cell is --"))
            }
            _ if self.is_shapez2() => Err(CodeError::unexpected(
                code,
                at,
                "a cell starts with C, R, S, W, X or Y (solids), c (crystal), P (pin) or - (empty)",
            )),
            _ => Err(CodeError::unexpected(code, at, "a cell starts with C, R, S, W or - (empty)")),
        }
    }

    /// Returns the color that a letter stands for, or `None` if these rules have no such color.
    pub(crate) fn color(self, letter: u8) -> Option<Color> {
        let absent = if self.is_shapez2() { [Color::Purple; 2] } else { [Color::Magenta, Color::Black] };
        let index = COLOR_LETTERS.iter().position(|&known| known == letter)?;
        Some(COLORS[index]).filter(|color| !absent.contains(color))
    }

    pub(crate) fn color_hint(self) -> String {
        format!("a color stands here: u, r, g, b, c, {}", if self.is_shapez2() { "m, y, w or k" } else { "p, y or w" })
    }
}

/// Returns an error if the code comes from the game's hex mode, so that it is not reported as a typo.
#[cold]
fn hex_mode_error(code: &str) -> Option<CodeError> {
    let is_hex_solid = |cell: &[u8]| HEX_LETTERS.contains(&cell[0].into()) && COLOR_LETTERS.contains(&cell[1]);
    let cells = || code.split(':').flat_map(|layer| layer.as_bytes().chunks_exact(2));
    let is_cell = |cell: &[u8]| is_hex_solid(cell) || b"CRSWXYcP-".contains(&cell[0]);
    let is_hex = code.split(':').all(|layer| layer.len() == HEX_LAYER) && cells().all(is_cell);
    let hint = "only quad mode is known here, with four cells in a layer and no H, F or G";
    if !is_hex && !cells().any(is_hex_solid) {
        return None;
    }
    Some(CodeError::new(0..code.len(), "this is a code from hex mode, which has six cells in a layer", hint))
}

impl Color {
    /// Returns the color's letter in a short code.
    pub fn letter(self) -> char {
        COLOR_LETTERS[self as usize].into()
    }
}

pub(super) fn cell_letters(cell: u8) -> [u8; 2] {
    SPELLINGS[usize::from(cell)]
}

impl Shape {
    /// Returns a buffer with the short code at its start, and the code's length. Nothing is allocated.
    pub(crate) fn code(self) -> ([u8; LONGEST_CODE], usize) {
        let mut code = [b':'; LONGEST_CODE];
        let layers = self.layers().max(1);
        for (text, layer) in code.chunks_mut(LAYER_PITCH).zip(&self.0[..layers]) {
            text[..LAYER_LETTERS].copy_from_slice(layer.to_le_bytes().map(cell_letters).as_flattened());
        }
        (code, layers * LAYER_PITCH - 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (code, length) = self.code();
        f.pad(std::str::from_utf8(&code[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}
