//! Tokens, tiles, boards and the rulebook in Tabletop Simulator.

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::object::{Pile, Pose, Uploads, tooltip, units};
use crate::base::problem::Problem;
use crate::draw::cut::Cut;
use crate::draw::scene::Scene;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};
use crate::layout::Face;
use crate::print::export::folder::{ComponentFolder, turned_sideways};
use crate::print::export::names::file_stems;
use crate::print::printable::Printable;
use crate::rulebook::RULEBOOK;

/// The thickness of a tile or a token, in the simulator's units.
const THICKNESS: f32 = 0.1;
/// The size of a tile at scale 1, in the simulator's units.
const TILE_DEPTH: f32 = 2.0;
/// The sizes of a token and a board at scale 1 are estimates, since the simulator's makers do not give them.
const TOKEN_SIDE: f32 = 3.6;
const BOARD_DEPTH: f32 = 16.0;
/// The simulator gives a board a frame, which enlarges it by this factor.
const BOARD_FRAME: f32 = 1.15;
const BAG: Size = Size::mm(80.0, 80.0);
/// The room that a PDF is given on the table.
const BOOK: Size = Size::mm(150.0, 210.0);
/// The simulator's own default for tracing a token's outline.
const MERGE_PIXELS: u32 = 15;

/// Returns the simulator's number for a tile of this cut. With `None`, the piece is a token, which follows its
/// picture's outline.
fn tile_type(trim: &Trim) -> Option<u8> {
    match trim.cut {
        Cut::Rectangle => Some(0),
        Cut::Hex | Cut::HexPointy => Some(1),
        Cut::Circle => Some(2),
        Cut::Triangle | Cut::Path(_) => None,
    }
}

/// Writes the pictures of each piece, and returns the addresses of its front and its back. A missing back has an empty
/// address.
fn upload_pictures(
    folder: &ComponentFolder,
    has_backs: bool,
    uploads: &Uploads,
) -> Result<Vec<(String, String)>, Problem> {
    let ComponentFolder { drawn, path, .. } = folder;
    let backs = if has_backs { &drawn.backs[..] } else { &[] };
    let ids = (0..drawn.cards.len()).map(|index| folder.listing(index).id.as_str());
    let stems = file_stems(backs.iter().map(|_| "back").chain(ids));
    let sides =
        backs.iter().map(|(_, back)| (back, Face::Back)).chain(drawn.faces.iter().map(|face| (face, Face::Front)));
    let upload = |(stem, (scene, side)): (&String, (&Arc<Scene>, Face))| {
        // The simulator's hexes have flat tops.
        let scene = if matches!(drawn.trim.cut, Cut::HexPointy) { turned_sideways(scene, side) } else { scene.clone() };
        let clip = drawn.trim.silhouette(Mm::ZERO).filter(|_| tile_type(&drawn.trim).is_none());
        uploads.picture(&format!("{path}{stem}"), scene, clip)
    };
    let addresses: Vec<String> =
        stems.iter().zip(sides).collect::<Vec<_>>().into_par_iter().map(upload).collect::<Result<_, _>>()?;
    let (backs, fronts) = addresses.split_at(backs.len());
    let back = |index: usize| drawn.back_of[index].and_then(|back| backs.get(back)).cloned().unwrap_or_default();
    Ok(fronts.iter().enumerate().map(|(index, front)| (front.clone(), back(index))).collect())
}

/// Returns each piece of a component as a tile or a token, and the pose that they share.
fn loose_pieces(folder: &ComponentFolder, uploads: &Uploads) -> Result<(Vec<Value>, Pose), Problem> {
    let trim = &folder.drawn.trim;
    let pose = match trim.cut {
        Cut::HexPointy => Pose { scale: units(trim.size.width) / TILE_DEPTH, turn: -90.0, ..Pose::FACE_UP },
        Cut::Triangle | Cut::Path(_) => {
            Pose { scale: units(trim.size.width.max(trim.size.height)) / TOKEN_SIDE, ..Pose::FACE_UP }
        }
        _ => Pose { scale: units(trim.size.height) / TILE_DEPTH, ..Pose::FACE_UP },
    };
    let piece = |(index, (front, back)): (usize, (String, String))| {
        let (name, key, shape) = match tile_type(trim) {
            Some(number) => (
                "Custom_Tile",
                "CustomTile",
                json!({"Type": number, "Thickness": THICKNESS, "Stackable": false, "Stretch": true}),
            ),
            None => (
                "Custom_Token",
                "CustomToken",
                json!({"Thickness": THICKNESS, "MergeDistancePixels": MERGE_PIXELS, "Stackable": false}),
            ),
        };
        json!({
            "Name": name,
            "Nickname": tooltip(folder, index)[0],
            "Description": tooltip(folder, index)[1],
            "Transform": pose.transform(),
            "CustomImage": {"ImageURL": front, "ImageSecondaryURL": back, key: shape},
        })
    };
    let addresses = upload_pictures(folder, tile_type(trim).is_some(), uploads)?;
    Ok((addresses.into_iter().enumerate().map(piece).collect(), pose))
}

/// Returns one bag with all of a component's pieces.
pub fn bag(folder: &ComponentFolder, uploads: &Uploads) -> Result<Pile, Problem> {
    let (pieces, _) = loose_pieces(folder, uploads)?;
    let copies = pieces
        .into_iter()
        .enumerate()
        .flat_map(|(index, piece)| std::iter::repeat_n(piece, folder.drawn.copies[index]));
    let bag = json!({
        "Name": "Bag",
        "Nickname": folder.title(),
        "Transform": Pose::FACE_UP.transform(),
        "ContainedObjects": copies.collect::<Value>(),
    });
    Ok(Pile::new(BAG, vec![bag]))
}

/// Returns a stack of the copies of each piece.
pub fn stacks(folder: &ComponentFolder, uploads: &Uploads) -> Result<Vec<Pile>, Problem> {
    let (pieces, pose) = loose_pieces(folder, uploads)?;
    let stack = |(index, piece): (usize, Value)| {
        let copy = |below: usize| {
            let mut copy = piece.clone();
            copy["Transform"] = Pose { height: pose.height + below as f32 * THICKNESS * 1.5, ..pose }.transform();
            copy
        };
        Pile::new(folder.drawn.trim.size, (0..folder.drawn.copies[index]).map(copy).collect())
    };
    Ok(pieces.into_iter().enumerate().map(stack).collect())
}

/// Returns each copy of each board, locked in place. The simulator's boards are rectangles, so any other shape becomes
/// a large tile or token.
pub fn boards(folder: &ComponentFolder, uploads: &Uploads) -> Result<Vec<Pile>, Problem> {
    let trim = &folder.drawn.trim;
    let size = folder.drawn.trim.size;
    let board = |(index, (front, _)): (usize, (String, String))| {
        json!({
            "Name": "Custom_Board",
            "Nickname": tooltip(folder, index)[0],
            "Transform": Pose { scale: units(size.height) / BOARD_DEPTH, ..Pose::FACE_UP }.transform(),
            "CustomImage": {"ImageURL": front, "ImageSecondaryURL": ""},
        })
    };
    let (boards, room) = match trim.is_rectangle() {
        true => {
            (upload_pictures(folder, false, uploads)?.into_iter().enumerate().map(board).collect(), size * BOARD_FRAME)
        }
        false => (loose_pieces(folder, uploads)?.0, size),
    };
    let copies = |(index, mut board): (usize, Value)| {
        board["Locked"] = true.into();
        std::iter::repeat_n(board, folder.drawn.copies[index]).map(|board| Pile::new(room, vec![board]))
    };
    Ok(boards.into_iter().enumerate().flat_map(copies).collect())
}

/// Writes the rulebook's PDF, and returns an object whose pages the players turn.
pub fn rulebook(deck: &dyn Printable, pdf: &[u8], uploads: &Uploads) -> Result<Pile, Problem> {
    let address = uploads.file(RULEBOOK, "pdf", pdf)?;
    let book = json!({
        "Name": "Custom_PDF",
        "Nickname": deck.fact("title").to_string(),
        "Transform": Pose::FACE_UP.transform(),
        "CustomPDF": {"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
    });
    Ok(Pile::new(BOOK, vec![book]))
}
