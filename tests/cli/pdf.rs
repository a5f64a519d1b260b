//! Reads a PDF back: as objects, as text and as pictures.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::{RenderSettings, hayro_syntax};
use image::RgbImage;
use lopdf::{Document, Object};

use crate::scratch::Scratch;

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: Document,
    /// The command's last line.
    pub summary: String,
}

impl Pdf {
    pub fn made_by(scratch: &Scratch, line: &str) -> Pdf {
        let summary = scratch.ok(&format!("{line} -o made.pdf"));
        Pdf { summary, ..Pdf::open(scratch, "made.pdf") }
    }

    pub fn open(scratch: &Scratch, name: &str) -> Pdf {
        let bytes = scratch.read(name);
        Pdf { document: Document::load_mem(&bytes).unwrap(), bytes, summary: String::new() }
    }

    pub fn pages(&self) -> usize {
        self.document.get_pages().len()
    }

    /// That of its cards, and then its own. Pages are counted from 1.
    pub fn text(&self, page: u32) -> String {
        let (mut flat, id) = (self.document.clone(), self.document.get_pages()[&page]);
        let resources = flat.get_dict_in_dict(flat.get_dictionary(id).unwrap(), b"Resources").unwrap();
        let (own, mut content) = (flat.get_and_decode_page_content(id).unwrap(), Vec::new());
        for operation in own.operations.iter().filter(|operation| operation.operator == "Do") {
            let forms = flat.get_dict_in_dict(resources, b"XObject").unwrap();
            let form = forms.get_deref(operation.operands[0].as_name().unwrap(), &flat).unwrap().as_stream().unwrap();
            if form.dict.has(b"BBox") {
                content.extend([form.get_plain_content().unwrap(), b"\n".into()].concat());
            }
        }
        flat.change_page_content(id, [content, own.encode().unwrap()].concat()).unwrap();
        flat.extract_text(&[page]).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The matrix that places each card on a page, in points.
    pub fn cards(&self, page: u32) -> Vec<Vec<f32>> {
        let content = self.document.get_and_decode_page_content(self.document.get_pages()[&page]).unwrap().operations;
        let is_card = |operation: &lopdf::content::Operation| {
            operation.operator == "Do" && operation.operands[0].as_name().unwrap().starts_with(b"Card")
        };
        content
            .windows(4)
            .filter(|run| is_card(&run[3]))
            .map(|run| run[0].operands.iter().map(|value| value.as_float().unwrap()).collect())
            .collect()
    }

    pub fn preference(&self, key: &str) -> String {
        let preferences = self.document.catalog().unwrap().get(b"ViewerPreferences").unwrap().as_dict().unwrap();
        String::from_utf8_lossy(preferences.get(key.as_bytes()).unwrap().as_name().unwrap()).into()
    }

    /// The width and height of each stored picture.
    pub fn images(&self) -> Vec<(i64, i64)> {
        let side = |stream: &lopdf::Stream, key: &[u8]| stream.dict.get(key).and_then(Object::as_i64).ok();
        self.document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok())
            .filter_map(|stream| side(stream, b"Width").zip(side(stream, b"Height")))
            .collect()
    }

    pub fn render(&self, page: usize, dpi: f32) -> RgbImage {
        let pdf = hayro_syntax::Pdf::new(self.bytes.clone()).unwrap();
        let pixmap = hayro::render_pdf(
            &pdf,
            dpi / 72.0,
            InterpreterSettings::default(),
            &RenderSettings::default(),
            Some(page - 1..=page - 1),
        )
        .unwrap()
        .remove(0);
        let on_white = pixmap
            .data_as_u8_slice()
            .chunks(4)
            .flat_map(|pixel| [0, 1, 2].map(|i| pixel[i].saturating_add(255 - pixel[3])));
        RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), on_white.collect()).unwrap()
    }
}
