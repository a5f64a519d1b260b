//! Puts the file together. printpdf builds the document and places the cards. lopdf then adds
//! what printpdf cannot: subset fonts, shared soft masks and viewer preferences.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary, text_string};
use printpdf::{
    CurTransMat, DictItem, ExternalStream, ExternalXObject, Op, PdfDocument, PdfPage, PdfSaveOptions, XObject,
    XObjectId, XObjectTransform,
};
use rayon::prelude::*;
use tiny_skia::Transform;

use super::attachment::attach;
use super::bookmarks::add_bookmarks;
use super::content::{Content, Resources};
use super::distinct::DistinctScenes;
use super::images;
use super::images::{PackedStream, unit_square};
use super::photographs::{PhotoStorage, Quality, pack_opaque};
use crate::base::counting::write_counted;
use crate::base::fingerprint::fingerprint;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::render::Renderer;
use crate::draw::scene::{Page, PageCard, Scene};
use crate::draw::units::{Mm, POINTS_PER_MM, Size};
use crate::print::sheet::Flip;

#[derive(Clone)]
pub struct PdfOptions {
    pub title: String,
    pub dpi: f32,
    /// Whether cards are drawn as PDF objects, and not as one picture each.
    pub compact: bool,
    /// The edge that the viewer's print dialog offers to flip on, or `None` for one-sided printing.
    pub duplex: Option<Flip>,
    pub photos: PhotoStorage,
    /// The list of the PDF's pieces as JSON, for a later run to compare with.
    pub piece_list: Option<String>,
}

/// A finished PDF. It is not turned into one run of bytes until someone asks, since that
/// would double the memory that a deck of photographs takes.
pub struct PdfFile {
    pub(super) document: Document,
    /// Whether any of the designer's JPEG files is embedded unchanged.
    pub has_original_jpegs: bool,
}

impl PdfFile {
    pub fn new(pages: &[Page], options: &PdfOptions, progress: Progress) -> Result<PdfFile, Problem> {
        assemble(pages, options, progress)
    }

    pub fn write_to(&mut self, mut out: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.document.save_to(&mut out)
    }

    /// Returns the file's size in bytes.
    pub fn size(&mut self) -> u64 {
        // Writing adds a table of the objects to the document, which must not be there when it is written again.
        let trailer = self.document.trailer.clone();
        let last_id = self.document.max_id;
        let size = write_counted(std::io::sink(), |out| self.write_to(out)).expect("writing to nowhere cannot fail");
        self.document.trailer = trailer;
        self.document.max_id = last_id;
        size
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }
}

fn assemble(pages: &[Page], options: &PdfOptions, progress: Progress) -> Result<PdfFile, Problem> {
    let distinct =
        DistinctScenes::of(pages.iter().flat_map(|page| page.cards.iter().map(|card| (&card.placed, page.bleed))));
    let cards = &distinct.scenes;

    let mut content = Content::new(options.dpi);
    let overlays: Vec<Vec<u8>> =
        pages.iter().map(|page| content.draw(&page.scene, to_points(page.scene.size))).collect();
    let mut forms: Vec<Vec<u8>> = Vec::new();
    if options.compact {
        for (scene, bleed) in cards {
            forms.push(content.draw(scene, to_unit_square(scene, *bleed)));
        }
    }
    let renderer = Renderer::default();
    let pack = |(index, (scene, bleed)): (usize, &(&Scene, Mm))| {
        let quality = if options.compact { options.photos.quality } else { options.photos.for_card(scene) };
        let packed = match forms.get(index) {
            Some(form) => Ok(PackedStream::form(form)),
            None if quality == Quality::Lossless && scene.has_gradient() => {
                renderer.packed(scene, *bleed, options.dpi, images::full_color)
            }
            None => renderer.packed(scene, *bleed, options.dpi, |picture| pack_opaque(picture, quality)),
        };
        progress(cards.len());
        packed
    };
    let (packed, shared): (Result<Vec<PackedStream>, _>, _) = rayon::join(
        || cards.par_iter().enumerate().with_max_len(1).map(pack).collect(),
        || content.finish(&renderer, options.photos),
    );
    let mut packed = packed?;

    let mut pdf = PdfDocument::new(&options.title);
    for (number, card) in packed.iter().enumerate() {
        pdf.resources.xobjects.map.insert(card_name(number), card.placeholder());
    }
    for page in pages {
        let Size { width, height } = page.scene.size;
        pdf.pages.push(PdfPage::new(printpdf::Mm(width.0), printpdf::Mm(height.0), place_cards(page, &distinct)));
    }
    let save = PdfSaveOptions { optimize: false, subset_fonts: false, secure: false, image_optimization: None };
    let mut document = pdf.to_lopdf_document(&save, &mut Vec::new());
    drop(pdf);

    let shared = shared?;
    let has_original_jpegs = shared.has_original_jpegs();
    let resources = shared.add_to(&mut document);
    let failed = |error: lopdf::Error| Problem::bug(format!("cannot put the PDF together: {error}"));
    complete_pages(&mut document, pages, &overlays, &distinct, &mut packed, &resources).map_err(failed)?;
    add_bookmarks(&mut document, pages).map_err(failed)?;
    set_metadata(&mut document, options).map_err(failed)?;
    Ok(PdfFile { document, has_original_jpegs })
}

fn card_name(number: usize) -> XObjectId {
    XObjectId(format!("Card{number}"))
}

/// Returns the transform from a page's millimeters to PDF's points, in which y runs upward.
pub fn to_points(paper: Size) -> Transform {
    Transform::from_row(POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, paper.height.0 * POINTS_PER_MM)
}

/// Returns the transform that makes a compact card fill the unit square as a picture does, so that both are placed
/// alike.
fn to_unit_square(card: &Scene, bleed: Mm) -> Transform {
    unit_square(card.size.rect().inset(-bleed)).invert().unwrap_or_default()
}

/// Returns the operators that draw a page's cards, clipped to the printable area.
fn place_cards(page: &Page, distinct: &DistinctScenes) -> Vec<Op> {
    if page.cards.is_empty() {
        return Vec::new();
    }
    let operator = |key: &str, values: &[f32]| Op::Unknown {
        key: key.into(),
        value: values.iter().map(|&value| DictItem::Real(value)).collect(),
    };
    let room = page.printable;
    let clip = [room.left, page.scene.size.height - room.bottom, room.width(), room.height()]
        .map(|length| length.0 * POINTS_PER_MM);
    let place = |PageCard { placed: card, clip }: &PageCard| {
        let picture = unit_square(card.scene.size.rect().inset(-page.bleed));
        let Transform { sx, ky, kx, sy, tx, ty } =
            to_points(page.scene.size).pre_concat(card.transform()).pre_concat(picture);
        let transform = XObjectTransform { no_auto_scale: true, ..XObjectTransform::default() };
        let on_page = to_points(page.scene.size).pre_concat(card.transform());
        // printpdf writes an unknown operator's name verbatim, so a whole clipping path can be passed as the name.
        let clip = clip.as_ref().map(|clip| operator(Content::clip(&clip.transformed(on_page)).trim_end(), &[]));
        [Op::SaveGraphicsState].into_iter().chain(clip).chain([
            Op::SetTransformationMatrix { matrix: CurTransMat::Raw([sx, ky, kx, sy, tx, ty]) },
            Op::UseXobject { id: card_name(distinct.number(card)), transform },
            Op::RestoreGraphicsState,
        ])
    };
    [operator("re", &clip), operator("W", &[]), operator("n", &[])]
        .into_iter()
        .chain(page.cards.iter().flat_map(place))
        .collect()
}

impl PackedStream {
    /// Returns the object without its data, which printpdf would copy. `complete_pages` fills the data in.
    fn placeholder(&self) -> XObject {
        let dict = self
            .entries
            .iter()
            .map(|(key, value)| (String::from_utf8_lossy(key).into(), DictItem::from_lopdf(value)))
            .collect();
        XObject::External(ExternalXObject {
            stream: ExternalStream { dict, content: Vec::new(), compress: false },
            width: None,
            height: None,
            dpi: None,
        })
    }
}

/// Fills in the cards' data, draws each page's own Scene over its cards, and limits its resources to the cards that it
/// uses.
fn complete_pages(
    document: &mut Document,
    pages: &[Page],
    overlays: &[Vec<u8>],
    distinct: &DistinctScenes,
    packed: &mut [PackedStream],
    shared: &Resources,
) -> lopdf::Result<()> {
    let ids: Vec<ObjectId> = document.page_iter().collect();
    for ((id, page), overlay) in ids.into_iter().zip(pages).zip(overlays) {
        let old = document.get_dictionary(id)?;
        let contents = old.get(b"Contents")?.as_reference()?;
        let resources = old.get(b"Resources")?.as_reference()?;
        let all_cards = document.get_dictionary(resources)?.get(b"XObject")?.as_reference()?;
        let mut objects = if page.cards.is_empty() { shared.forms.clone() } else { Dictionary::new() };
        for card in &page.cards {
            let number = distinct.number(&card.placed);
            let name = card_name(number).0;
            let card = document.get_dictionary(all_cards)?.get(name.as_bytes())?.as_reference()?;
            let stream = document.get_object_mut(card)?.as_stream_mut()?;
            if stream.content.is_empty() {
                stream.set_content(std::mem::take(&mut packed[number].data));
            }
            if stream.dict.has(b"BBox") {
                stream.dict.set("Resources", shared.id);
            }
            objects.set(name, card);
        }
        let draws_objects = overlay.windows(3).any(|operator| operator == b" Do");
        let is_form = |card: &PageCard| packed[distinct.number(&card.placed)].entries.has(b"BBox");
        let may_be_translucent = draws_objects || page.cards.iter().any(is_form);
        let placed = &document.get_object(contents)?.as_stream()?.content;
        let data = images::deflate(&[b"q\n", &placed[..], b"\n", overlay, b"Q\n"].concat());
        document.set_object(contents, Stream::new(dictionary! { "Filter" => "FlateDecode" }, data));
        let mut own = shared.common.clone();
        own.set("XObject", objects);
        document.set_object(resources, own);
        // printpdf writes these entries in a form that PDF does not define. Without them, each box is the whole page.
        let entries = document.get_dictionary_mut(id)?;
        for key in ["TrimBox", "CropBox", "Annots"] {
            entries.remove(key.as_bytes());
        }
        // Without a group of its own, Acrobat blends a page's soft masks in CMYK, which dulls its colors.
        if may_be_translucent {
            entries.set("Group", dictionary! { "Type" => "Group", "S" => "Transparency", "CS" => "DeviceRGB" });
        }
        let Size { width, height } = page.scene.size;
        let media_box = [0.0, 0.0, width.0, height.0].map(|length| Object::Real(length * POINTS_PER_MM));
        entries.set("MediaBox", media_box.to_vec());
    }
    Ok(())
}

/// Sets the viewer's preferences, and replaces printpdf's dates and random ids so that
/// every run gives the same bytes.
fn set_metadata(document: &mut Document, options: &PdfOptions) -> lopdf::Result<()> {
    let duplex = match options.duplex {
        None => "Simplex",
        Some(Flip::Long) => "DuplexFlipLongEdge",
        Some(Flip::Short) => "DuplexFlipShortEdge",
    };
    let preferences = dictionary! {
        "PrintScaling" => "None", "PickTrayByPDFSize" => true, "Duplex" => duplex, "DisplayDocTitle" => true,
    };
    document.catalog_mut()?.set("ViewerPreferences", preferences);
    document.version = "1.7".into();
    let info = document.trailer.get(b"Info")?.as_reference()?;
    document.set_object(
        info,
        dictionary! { "Title" => text_string(&options.title), "Creator" => text_string("smackshapes") },
    );
    if let Some(list) = &options.piece_list {
        attach(document, list)?;
    }
    set_file_id(document);
    Ok(())
}

/// Gives the file an id that is a hash of its streams.
pub fn set_file_id(document: &mut Document) {
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let streams: Vec<u32> = streams.map(|stream| zlib_rs::crc32::crc32(0, &stream.content)).collect();
    let id = Object::string_literal(format!("{:016x}", fingerprint(streams)));
    document.trailer.set("ID", vec![id.clone(), id]);
}
