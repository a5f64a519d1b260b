//! The list of pieces in a PDF. It is a stored format, so what is written here must stay readable.

use serde_json::{Value, json};

use crate::base::limits;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::print::pdf::{AttachmentError, read_attachment};

const FORMAT: u64 = 1;
const HEX_RADIX: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedPiece {
    pub component: Option<String>,
    pub id: String,
    /// The name by which a player knows the piece.
    pub name: String,
    pub copies: usize,
    /// The fingerprint of each side, with the piece's size and cut.
    pub front: u64,
    pub back: Option<u64>,
}

/// What is in the box, once a PDF has been printed and cut.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PieceList {
    pub title: String,
    pub version: String,
    /// The fingerprint of the rulebook's text.
    pub rulebook: Option<u64>,
    /// Whether backs were printed.
    pub has_backs: bool,
    pub pieces: Vec<ListedPiece>,
}

impl PieceList {
    /// Returns the list as it is stored in a PDF.
    pub fn to_json(&self) -> String {
        // A fingerprint is text, since most programs read a number of 64 bits wrongly.
        let hex = |fingerprint: u64| format!("{fingerprint:016x}");
        let piece = |piece: &ListedPiece| {
            let ListedPiece { component, id, name, copies, front, back } = piece;
            json!({
                "component": component, "id": id, "name": name, "copies": copies,
                "front": hex(*front), "back": back.map(hex),
            })
        };
        let pieces: Value = self.pieces.iter().map(piece).collect();
        let rulebook = self.rulebook.map(hex);
        let list = json!({
            "format": FORMAT, "title": self.title, "version": self.version, "rulebook": rulebook,
            "backs": self.has_backs, "pieces": pieces,
        });
        list.to_string()
    }

    /// Returns `None` if a required field is missing or invalid.
    fn from_json(list: &Value) -> Option<PieceList> {
        let text = |value: &Value| value.as_str().map(String::from);
        let hex = |value: &Value| u64::from_str_radix(value.as_str()?, HEX_RADIX).ok();
        let hex_or_null = |value: &Value| if value.is_null() { Some(None) } else { hex(value).map(Some) };
        let piece = |piece: &Value| {
            Some(ListedPiece {
                component: text(&piece["component"]),
                id: text(&piece["id"])?,
                name: text(&piece["name"])?,
                copies: piece["copies"].as_u64().filter(|&copies| copies <= i32::MAX as u64)? as usize,
                front: hex(&piece["front"])?,
                back: hex_or_null(&piece["back"])?,
            })
        };
        Some(PieceList {
            title: text(&list["title"])?,
            version: text(&list["version"])?,
            rulebook: hex_or_null(&list["rulebook"])?,
            has_backs: list["backs"].as_bool()?,
            pieces: list["pieces"].as_array()?.iter().map(piece).collect::<Option<_>>()?,
        })
    }

    /// Reads the list that a PDF carries. `file` is the PDF's name, for messages.
    pub fn from_pdf(bytes: &[u8], file: &str) -> Result<PieceList, Problem> {
        let json = read_attachment(bytes, limits::UNPACKED_MB).map_err(|fault| match fault {
            AttachmentError::NotPdf => {
                refusal(message!("not-a-pdf", "{file} is not a PDF", file), "name the PDF that you printed last")
            }
            AttachmentError::Damaged => damaged(file),
            AttachmentError::Missing => refusal(
                message!("no-piece-list", "{file} has no list of pieces to compare with", file),
                "name a PDF as smackshapes wrote it. One in CMYK, from an older release, or saved anew by \
                 another program has no list; then print the whole game once",
            ),
        })?;
        PieceList::read(&json, file)
    }

    /// Reads what `to_json` has written.
    pub fn read(json: &[u8], file: &str) -> Result<PieceList, Problem> {
        let damaged = || damaged(file);
        let list: Value = serde_json::from_slice(json).map_err(|_| damaged())?;
        if list["format"].as_u64().ok_or_else(damaged)? > FORMAT {
            let message = message!("newer-piece-list", "{file} is from a newer release of smackshapes", file);
            return Err(refusal(message, "update smackshapes"));
        }
        PieceList::from_json(&list).ok_or_else(damaged)
    }
}

fn refusal(message: Message, hint: &str) -> Problem {
    Problem::new(message, hint).about(&["since"])
}

fn damaged(file: &str) -> Problem {
    let message = message!("damaged-pdf", "{file} is damaged, so its list of pieces cannot be read", file);
    refusal(message, "take another copy of it, or print the whole game once")
}
