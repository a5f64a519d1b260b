//! The pages that a PDF will have, before it is made.

use serde::Serialize;

use super::gallery::Detail;
use super::problems::{ProblemView, views};
use crate::api::{Deck, Error, PrintOptions, Problem};
use crate::base::fingerprint::fingerprint;
use crate::base::problem as engine;
use crate::draw::render::Renderer;
use crate::draw::scene::{Page, Scene};
use crate::draw::scene_hash::scene_hash;
use crate::print::lay_out;
use crate::print::pictures::png;
use crate::print::sheet::PrintedSides;

pub struct Sheets {
    pages: Vec<Scene>,
    pub count: SheetCount,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SheetCount {
    /// The number of pieces, with every copy.
    pieces: usize,
    /// The number of sheets of paper. A sheet that is printed on both sides holds two pages.
    sheets: usize,
    is_two_sided: bool,
    /// So many sheets at the start are folded into a booklet.
    booklet_sheets: usize,
    /// Each page's width and height, and a stamp that changes whenever it does.
    pages: Vec<([f32; 2], String)>,
    warnings: Vec<ProblemView>,
}

fn size_of(page: &Scene) -> [f32; 2] {
    [page.size.width.0, page.size.height.0]
}

impl Sheets {
    pub fn new(deck: &Deck, options: &PrintOptions) -> Result<Sheets, Error> {
        let settings = deck.setup.settings(options)?;
        let (pages, summary) = lay_out(&deck.deal, &settings).map_err(Error::of)?;
        let pages: Vec<Scene> = pages.iter().map(Page::to_scene).collect();
        let is_two_sided = settings.setup.is_two_sided();
        let booklet_pages = summary.booklet_pages.filter(|_| settings.setup.sides == PrintedSides::Both).unwrap_or(0);
        let one_sided_pages = if is_two_sided { 0 } else { pages.len() - booklet_pages };
        let count = SheetCount {
            pieces: summary.pieces,
            sheets: one_sided_pages + (pages.len() - one_sided_pages).div_ceil(2),
            is_two_sided,
            booklet_sheets: booklet_pages.div_ceil(2),
            pages: pages.iter().map(|page| (size_of(page), format!("{:x}", fingerprint(scene_hash(page))))).collect(),
            warnings: views(&Problem::all(summary.warnings)),
        };
        Ok(Sheets { pages, count })
    }

    pub fn png(&self, renderer: &Renderer, page: usize, detail: Detail) -> Result<Vec<u8>, Error> {
        let page = self.pages.get(page).ok_or_else(|| Error::of(engine::Problem::bug("the PDF has no such page")))?;
        png::of_scene(renderer, page, detail.page_dpi(size_of(page))).map_err(Error::of)
    }
}
