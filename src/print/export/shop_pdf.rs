//! DriveThruCards: one PDF with a page for each side of every copy.

use std::sync::Arc;

use super::drawn_deck::{DrawnDeck, FileSink, upright};
use super::names::deck_stem;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::layout::Face;
use crate::print::pdf::PdfX;
use crate::print::printable::counted_copies;

pub const DTC_BLEED: Mm = Mm(MM_PER_INCH / 8.0);

pub fn shop_pdf(drawn: &DrawnDeck, pdf_x: &PdfX, sink: FileSink, progress: Progress) -> Result<(), Problem> {
    let DrawnDeck { deck, cards, faces, backs, settings } = drawn;
    counted_copies(*deck, cards, 1)?;
    let page = |scene: &Arc<Scene>, side: Face| {
        let side = upright(scene, side);
        let scene = Scene::new(side.size.rect().inset(-settings.bleed).size());
        let whole = scene.size.rect();
        Page { cards: vec![Placed::new(side, whole.center())], bleed: settings.bleed, printable: whole, scene }
    };
    let back_pages: Vec<Page> = backs.distinct.iter().map(|(_, back)| page(back, Face::Back)).collect();
    let copies = |i: usize| {
        std::iter::repeat_n(
            [back_pages[backs.of_card[i]].clone(), page(&faces[i], Face::Front)],
            deck.cards()[cards[i]].copies,
        )
    };
    let pages: Vec<Page> = (0..cards.len()).flat_map(copies).flatten().collect();
    let pdf = pdf_x.write(&pages, &deck.file_title(), settings.dpi as f32, settings.bleed, progress)?;
    sink(&format!("{}.pdf", deck_stem(*deck)), &pdf.into_bytes())
}
