//! Pages become PDF/X-1a:2003. That allows no transparency and no RGB, so all but ruled lines
//! is drawn as pictures in the press's inks, and the file needs no font.

use lopdf::xref::XrefType;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary, text_string};
use rayon::prelude::*;
use time::OffsetDateTime;

use super::content::{Content, matrix};
use super::distinct::DistinctScenes;
use super::document::{PdfFile, set_file_id, to_points};
use super::images::{PackedStream, deflate, separated, unit_square};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::press::Press;
use crate::draw::render::Renderer;
use crate::draw::scene::{Item, Line, Page, Placed, Scene};
use crate::draw::units::{MM_PER_INCH, Mm, POINTS_PER_MM, Rect};

const VERSION: &str = "PDF/X-1a:2003";
const PDF_VERSION: &str = "1.4";
const REGISTRY: &str = "http://www.color.org";

/// What a PDF/X file needs beside its pages.
pub struct PdfX {
    pub press: Press,
    pub date: OffsetDateTime,
}

/// A page as opaque pictures, each with its bleed, under some lines.
struct FlatPage<'a> {
    page: &'a Page,
    /// The page's own pictures, which lie under the cards and may reach past the printable area.
    backdrops: Vec<Placed>,
    lines: Vec<&'a Line>,
}

impl FlatPage<'_> {
    /// Flattens a page. On a sheet of cards, the marks stay lines and the small print becomes pictures. A page without
    /// cards becomes one picture.
    fn of(page: &Page) -> FlatPage<'_> {
        let mut flat = FlatPage { page, backdrops: Vec::new(), lines: Vec::new() };
        let whole =
            |items: Vec<Item>| Placed::new(Scene { size: page.scene.size, items }, page.scene.size.rect().center());
        let mut others = Vec::new();
        for item in &page.scene.items {
            match item {
                Item::Line(line) if !page.cards.is_empty() => flat.lines.push(line),
                Item::Scene(placed) if !page.cards.is_empty() => flat.backdrops.push(placed.clone()),
                other => others.push(other.clone()),
            }
        }
        if !others.is_empty() {
            flat.backdrops.insert(0, whole(others));
        }
        flat
    }

    /// Returns each picture with its bleed, in drawing order: the backdrops, and then the cards.
    fn pictures(&self) -> impl Iterator<Item = (&Placed, Mm)> {
        let cards = self.page.cards.iter().map(|card| (&card.placed, self.page.bleed));
        self.backdrops.iter().map(|placed| (placed, Mm::ZERO)).chain(cards)
    }
}

fn box_in_points(rect: Rect, page: Rect) -> Vec<Object> {
    let edges = [rect.left, page.bottom - rect.bottom, rect.right, page.bottom - rect.top];
    edges.map(|length| Object::Real(length.0 * POINTS_PER_MM)).to_vec()
}

impl PdfX {
    /// Makes the file. Each page's trim box lies `trim` inside its edges.
    pub fn write(
        &self,
        pages: &[Page],
        title: &str,
        dpi: f32,
        trim: Mm,
        progress: Progress,
    ) -> Result<PdfFile, Problem> {
        let flat_pages: Vec<FlatPage> = pages.iter().map(FlatPage::of).collect();
        let distinct = DistinctScenes::of(flat_pages.iter().flat_map(FlatPage::pictures));
        let scenes = &distinct.scenes;
        let renderer = Renderer::default();
        let pack = |&(scene, bleed): &(&Scene, Mm)| {
            let size = scene.size.rect().inset(-bleed).size();
            let max_dpi = size.density_within(limits::MEGAPIXELS as f32 * 1e6) * MM_PER_INCH;
            let packed = renderer.packed(scene, bleed, dpi.min(max_dpi), |picture| separated(picture, &self.press));
            progress(scenes.len());
            packed
        };
        let pictures: Vec<PackedStream> = scenes.par_iter().with_max_len(1).map(pack).collect::<Result<_, _>>()?;

        let mut document = Document::with_version(PDF_VERSION);
        // Cross-reference streams came with PDF 1.5.
        document.reference_table.cross_reference_type = XrefType::CrossReferenceTable;
        let ids: Vec<ObjectId> =
            pictures.into_iter().map(|picture| document.add_object(picture.into_stream())).collect();
        let tree = document.new_object_id();
        let mut kids = Vec::new();
        for flat in &flat_pages {
            let (operators, pictures) = self.draw(flat, &|placed| ids[distinct.number(placed)]);
            let contents = Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(operators.as_bytes()));
            let contents = document.add_object(contents);
            let whole = flat.page.scene.size.rect();
            kids.push(Object::Reference(document.add_object(dictionary! {
                "Type" => "Page", "Parent" => tree, "Contents" => contents,
                "Resources" => dictionary! { "XObject" => pictures },
                "MediaBox" => box_in_points(whole, whole), "BleedBox" => box_in_points(whole, whole),
                "TrimBox" => box_in_points(whole.inset(trim), whole),
            })));
        }
        document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
        self.set_metadata(&mut document, tree, title);
        Ok(PdfFile { document, has_original_jpegs: false })
    }

    /// Returns a page's operators, and the pictures that they name.
    fn draw(&self, flat: &FlatPage, id_of: &dyn Fn(&Placed) -> ObjectId) -> (String, Dictionary) {
        let mut operators = format!("q {}\n", matrix(to_points(flat.page.scene.size)));
        let mut pictures = Dictionary::new();
        let room = flat.page.printable;
        let page_clip = format!("{} {} {} {} re W n ", room.left.0, room.top.0, room.width().0, room.height().0);
        for (index, (placed, bleed)) in flat.pictures().enumerate() {
            let id = id_of(placed);
            // Only the cards are clipped, and they follow the backdrops.
            let mut clip = String::new();
            if let Some(card) = index.checked_sub(flat.backdrops.len()) {
                clip += &page_clip;
                if let Some(outline) = &flat.page.cards[card].clip {
                    clip += &Content::clip(&outline.transformed(placed.transform()));
                }
            }
            let place = placed.transform().pre_concat(unit_square(placed.scene.size.rect().inset(-bleed)));
            pictures.set(format!("P{}", id.0), id);
            operators += &format!("q {clip}{} /P{} Do Q\n", matrix(place), id.0);
        }
        let mut content = Content::new(0.0);
        for line in &flat.lines {
            operators += &content.inked_line(line, self.press.separate(&[line.color.0])[0]);
        }
        (operators + "Q\n", pictures)
    }

    /// Adds the catalog with the press's output intent, the document information and the file's id.
    fn set_metadata(&self, document: &mut Document, pages: ObjectId, title: &str) {
        let profile = &self.press.profile;
        let embedded = Stream::new(dictionary! { "N" => 4, "Filter" => "FlateDecode" }, deflate(&profile.bytes));
        let mut intent = dictionary! {
            "Type" => "OutputIntent", "S" => "GTS_PDFX", "Info" => text_string(&profile.name),
            "OutputConditionIdentifier" => text_string(profile.condition.unwrap_or("Custom")),
            "DestOutputProfile" => document.add_object(embedded),
        };
        if profile.condition.is_some() {
            intent.set("RegistryName", text_string(REGISTRY));
        }
        let root = dictionary! { "Type" => "Catalog", "Pages" => pages, "OutputIntents" => vec![intent.into()] };
        let ((year, month, day), (hour, minute, second)) = (self.date.to_calendar_date(), self.date.to_hms());
        let date = text_string(&format!("D:{year:04}{:02}{day:02}{hour:02}{minute:02}{second:02}+00'00'", month as u8));
        let info = dictionary! {
            "Title" => text_string(if title.trim().is_empty() { "Cards" } else { title }),
            "Creator" => text_string("smackshapes"), "Producer" => text_string("smackshapes"),
            "CreationDate" => date.clone(), "ModDate" => date,
            "Trapped" => "False", "GTS_PDFXVersion" => text_string(VERSION),
        };
        let root = document.add_object(root);
        let info = document.add_object(info);
        document.trailer.set("Root", root);
        document.trailer.set("Info", info);
        set_file_id(document);
    }
}
