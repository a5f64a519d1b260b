//! Data of our own in a PDF, which viewers do not show.

use std::io::Read;

use flate2::read::ZlibDecoder;
use lopdf::{Document, Stream, dictionary};

use super::images::deflate;
use crate::base::limits;

/// The attachment's key in the document's catalog.
const KEY: &str = "SmackshapesPieces";
const PDF_START: &[u8] = b"%PDF-";
/// Viewers accept other bytes ahead of a PDF's start, up to this many.
const MAX_START_OFFSET: usize = 1024;

pub enum AttachmentError {
    NotPdf,
    Damaged,
    Missing,
}

pub(super) fn attach(document: &mut Document, data: &str) -> lopdf::Result<()> {
    let stream = document.add_object(Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(data.as_bytes())));
    document.catalog_mut()?.set(KEY, stream);
    Ok(())
}

/// Returns the data that `attach` has stored. Compressed data is cut off after `limit_mb` megabytes.
pub fn read_attachment(pdf: &[u8], limit_mb: u64) -> Result<Vec<u8>, AttachmentError> {
    if !pdf.windows(PDF_START.len()).take(MAX_START_OFFSET).any(|window| window == PDF_START) {
        return Err(AttachmentError::NotPdf);
    }
    let document = Document::load_mem(pdf).map_err(|_| AttachmentError::Damaged)?;
    let catalog = document.catalog().map_err(|_| AttachmentError::Damaged)?;
    let link = catalog.get(KEY.as_bytes()).map_err(|_| AttachmentError::Missing)?;
    let stream = document.dereference(link).and_then(|(_, object)| object.as_stream());
    let stream = stream.map_err(|_| AttachmentError::Damaged)?;
    // A program that has rewritten the file may have unpacked it.
    if !stream.dict.has(b"Filter") {
        return Ok(stream.content.clone());
    }
    let mut data = Vec::new();
    let mut unpacked = ZlibDecoder::new(&stream.content[..]).take(limit_mb * limits::MB);
    unpacked.read_to_end(&mut data).map_err(|_| AttachmentError::Damaged)?;
    Ok(data)
}
