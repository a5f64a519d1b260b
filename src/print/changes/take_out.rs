//! The printed note that says which pieces to take out of the box.

use super::compare::{ChangeReason, ListedChange};
use crate::draw::lettering::TextStyle;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Size};
use crate::print::column::TextColumn;
use crate::print::printable::Printable;
use crate::print::words::PrintWord;

const HEADING: TextStyle = TextStyle::new(Mm(4.6)).bold();
const ENTRY: TextStyle = TextStyle::new(Mm(3.6));
const COLUMN_WIDTH: Mm = Mm(60.0);
const GUTTER: Mm = Mm(4.0);

/// Lays out the note, in as many parts of the size `room` as it needs.
pub fn take_out_note(deck: &dyn Printable, changes: &[ListedChange], room: Size) -> Vec<Scene> {
    let columns = (room.width / COLUMN_WIDTH).max(1.0) as usize;
    let column_width = room.width / columns as f32;
    let entry = |change: &ListedChange| {
        let mut cell = TextColumn::new(deck.fonts(), column_width - GUTTER);
        cell.text(&wording(deck, change), ENTRY);
        cell.scene
    };
    let mut parts: Vec<TextColumn> = Vec::new();
    for row in changes.chunks(columns) {
        let cells: Vec<Scene> = row.iter().map(entry).collect();
        let height = cells.iter().map(|cell| cell.size.height).fold(Mm::ZERO, Mm::max);
        if parts.last().is_none_or(|part| part.scene.size.height + height > room.height) {
            let mut part = TextColumn::new(deck.fonts(), room.width);
            part.text(&deck.words().get(PrintWord::TakeOut), HEADING);
            parts.push(part);
        }
        let part = parts.last_mut().expect("a part has just been started");
        let line = part.take(height);
        for (column, cell) in cells.into_iter().enumerate() {
            part.scene.put(cell, line.at(column as f32 / columns as f32, 0.0));
        }
    }
    parts.into_iter().map(|part| part.scene).collect()
}

fn wording(deck: &dyn Printable, ListedChange { piece, copies, reason, kept }: &ListedChange) -> RichText {
    let name = match &piece.component {
        Some(component) if *component != piece.name => format!("{} ({component})", piece.name),
        _ => piece.name.clone(),
    };
    let word = match reason {
        ChangeReason::Changed => PrintWord::TakeOutOld,
        _ if *kept > 0 => PrintWord::TakeOutSome,
        _ => PrintWord::TakeOutPiece,
    };
    let name = deck.printable_name(&name);
    deck.words().fill(word, &[("count", RichText::of(copies)), ("name", name), ("kept", RichText::of(kept))])
}
