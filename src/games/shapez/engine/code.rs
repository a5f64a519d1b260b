//! Short codes: layers from the bottom up, joined by `:`, each as four two-letter cells.

use std::fmt;
use std::ops::Range;

use super::cell::{COLOR, CRYSTAL, FILLED, SOLID};
use super::pile::Pile;
use super::rules::Rules;
use super::shape::{COLORS, Color, Shape};

const FORM_LETTERS: &[u8; 4] = b"CRSW";
const COLOR_LETTERS: &[u8; 9] = b"urgbcmywp";
const NONE: u8 = 0xff;

/// For each byte, its place among `letters`.
const fn places(letters: &[u8]) -> [u8; 256] {
    let (mut table, mut i) = ([NONE; 256], 0);
    while i < letters.len() {
        table[letters[i] as usize] = i as u8;
        i += 1;
    }
    table
}

static FORM_PLACES: [u8; 256] = places(FORM_LETTERS);
static COLOR_PLACES: [u8; 256] = places(COLOR_LETTERS);

/// Why a short code was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeError {
    span: Range<usize>,
    pub(crate) fault: String,
    pub(crate) hint: String,
}

impl CodeError {
    /// The bytes of the code that are at fault. It is empty where the code ends too soon.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    #[cold]
    fn new(span: Range<usize>, fault: impl Into<String>, hint: impl Into<String>) -> CodeError {
        CodeError { span, fault: fault.into(), hint: hint.into() }
    }

    /// The character at `at` is not one of those that `hint` lists.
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
        let unsupported = if self.is_shapez2() { Pile(shape.0).unsupported() } else { 0 };
        if unsupported == 0 {
            return Ok(shape);
        }
        let cell = unsupported.trailing_zeros() as usize;
        let at = cell / 4 * 9 + cell % 4 * 2;
        let fault = format!("this shape is unstable: nothing supports the part at character {}", at + 1);
        Err(CodeError::new(at..at + 2, fault, format!("settle it first, which gives {}", self.settle(shape))))
    }

    /// Reads a short code whose parts may hang in the air, for [`settle`](Rules::settle).
    ///
    /// # Errors
    ///
    /// If the code is malformed, or has parts or layers that these rules do not.
    pub fn parse_unsettled(self, code: &str) -> Result<Shape, CodeError> {
        let mut shape = Shape::EMPTY;
        for layer in 0..self.layer_limit() {
            let start = layer * 9;
            for quadrant in 0..4 {
                shape.0[layer] |= u32::from(self.cell(code, start + 2 * quadrant)?) << (8 * quadrant);
            }
            if shape.0[layer] == 0 && !self.is_shapez2() {
                return Err(CodeError::new(
                    start..start + 8,
                    "shapez 1 has no empty layers",
                    "remove this layer, or put a part in it",
                ));
            }
            match code.as_bytes().get(start + 8) {
                None => return Ok(shape),
                Some(b':') => {}
                Some(_) => {
                    return Err(CodeError::unexpected(
                        code,
                        start + 8,
                        "after a layer's 8 characters comes `:` or the end",
                    ));
                }
            }
        }
        let hint = if self == Rules::SHAPEZ2 { "remove a layer, or allow 5 layers" } else { "remove a layer" };
        Err(CodeError::new(
            self.layer_limit() * 9 - 1..code.len(),
            format!("the limit is {} layers", self.layer_limit()),
            hint,
        ))
    }

    #[inline]
    fn cell(self, code: &str, at: usize) -> Result<u8, CodeError> {
        let byte = |at: usize| code.as_bytes().get(at).copied().unwrap_or(0);
        let (kind, second) = (byte(at), byte(at + 1));
        let color = || {
            self.color(second)
                .map(|color| color as u8)
                .ok_or_else(|| CodeError::unexpected(code, at + 1, self.color_hint()))
        };
        match kind {
            _ if FORM_PLACES[usize::from(kind)] != NONE => {
                Ok(FILLED | SOLID | FORM_PLACES[usize::from(kind)] << 4 | color()?)
            }
            b'P' | b'c' if !self.is_shapez2() => Err(CodeError::new(
                at..at + 1,
                format!("shapez 1 has no {}", if kind == b'P' { "pins" } else { "crystals" }),
                "use the rules of Shapez 2",
            )),
            b'c' => Ok(FILLED | CRYSTAL | color()?),
            b'-' | b'P' if second == b'-' => Ok(if kind == b'P' { FILLED } else { 0 }),
            b'-' | b'P' => {
                Err(CodeError::unexpected(code, at + 1, "only `-` may stand here: a pin is P- and an empty cell is --"))
            }
            _ if self.is_shapez2() => Err(CodeError::unexpected(
                code,
                at,
                "a cell starts with C, R, S or W (solids), c (crystal), P (pin) or - (empty)",
            )),
            _ => Err(CodeError::unexpected(code, at, "a cell starts with C, R, S, W or - (empty)")),
        }
    }

    /// The color that a letter stands for under these rules.
    pub(crate) fn color(self, letter: u8) -> Option<Color> {
        let absent = if self.is_shapez2() { Color::Purple } else { Color::Magenta };
        COLORS.get(usize::from(COLOR_PLACES[usize::from(letter)])).copied().filter(|&color| color != absent)
    }

    pub(crate) fn color_hint(self) -> String {
        format!("a color stands here: u, r, g, b, c, {}, y or w", if self.is_shapez2() { 'm' } else { 'p' })
    }
}

impl Color {
    /// Its letter in a short code.
    pub fn letter(self) -> char {
        COLOR_LETTERS[self as usize].into()
    }
}

pub(super) fn letters(cell: u8) -> [u8; 2] {
    let color = COLOR_LETTERS[usize::from(cell & COLOR)];
    match cell {
        0 => *b"--",
        FILLED => *b"P-",
        _ if cell & SOLID == 0 => [b'c', color],
        _ => [FORM_LETTERS[usize::from(cell >> 4 & 3)], color],
    }
}

impl Shape {
    /// Its short code, and how many bytes of the array that takes.
    pub(crate) fn code(self) -> ([u8; 45], usize) {
        let (mut code, layers) = ([b':'; 45], self.layers().max(1));
        for (text, layer) in code.chunks_mut(9).zip(&self.0[..layers]) {
            text[..8].copy_from_slice(layer.to_le_bytes().map(letters).as_flattened());
        }
        (code, layers * 9 - 1)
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
