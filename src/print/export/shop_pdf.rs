//! DriveThruCards: one PDF for each deck, with a page for each side of every copy.

use std::sync::Arc;

use super::folder::{ComponentFolder, FileSink, turned_sideways};
use super::names::deck_stem;
use super::shops::{Product, unknown_size};
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::deck::component::ComponentKind;
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::layout::Face;
use crate::print::copies::check_count;
use crate::print::pdf::PdfX;

const BLEED: Mm = Mm(MM_PER_INCH / 8.0);

/// Returns how to draw such pieces for DriveThruCards. Any rectangular card is accepted, since its size is chosen on
/// the shop's own form.
pub fn drive_thru_product(kind: ComponentKind, trim: &Trim) -> Result<Product, Problem> {
    if kind != ComponentKind::Card || !trim.is_rectangle() {
        let hint = "we know only its rectangular cards; `export png` draws others with any bleed";
        return Err(unknown_size("DriveThruCards", kind, trim, hint.into()));
    }
    let size = trim.size;
    Ok(Product { size, picture: size.rect().inset(-BLEED).size(), is_turned: size.width > size.height, bleed: BLEED })
}

/// Writes one component's PDF, in which each copy has its back and then its front.
pub fn shop_pdf(
    folder: &ComponentFolder,
    product: &Product,
    pdf_x: &PdfX,
    dpi: u32,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let ComponentFolder { deck, drawn, path } = folder;
    check_count(drawn.copies.iter().sum())?;
    let page = |scene: &Arc<Scene>, side: Face| {
        let side = if product.is_turned { turned_sideways(scene, side) } else { scene.clone() };
        let scene = Scene::new(side.size.rect().inset(-BLEED).size());
        let whole = scene.size.rect();
        Page {
            cards: vec![Placed::new(side, whole.center()).into()],
            bleed: BLEED,
            printable: whole,
            ..Page::of(scene)
        }
    };
    let back_pages: Vec<Page> = drawn.backs.iter().map(|(_, back)| page(back, Face::Back)).collect();
    let blank_back = page(&Arc::new(Scene::new(product.size)), Face::Back);
    let copies = |index: usize| {
        let back = drawn.back_of[index].map_or(&blank_back, |back| &back_pages[back]);
        std::iter::repeat_n([back.clone(), page(&drawn.faces[index], Face::Front)], drawn.copies[index])
    };
    let pages: Vec<Page> = (0..drawn.cards.len()).flat_map(copies).flatten().collect();
    let mut pdf = pdf_x.write(&pages, &deck.file_title(), dpi as f32, BLEED, progress)?;
    sink.stream(&format!("{path}{}.pdf", deck_stem(*deck)), &mut |out| pdf.write_to(out))
}
