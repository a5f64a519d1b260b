//! Stores a finished PDF's JPEGs at a lower quality, which is far quicker than drawing them again.

use jpeg_encoder::ColorType;
use lopdf::{Object, Stream};
use rayon::prelude::*;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::document::{PdfFile, set_file_id};
use super::photographs::encode;

/// An estimate encodes at most this many of the JPEGs.
const MAX_SAMPLES: usize = 8;

fn is_jpeg(stream: &Stream) -> bool {
    stream.dict.get(b"Filter").and_then(Object::as_name).is_ok_and(|filter| filter == b"DCTDecode")
}

/// Encodes a JPEG again at this quality. Returns `None` if that fails, or is no smaller.
fn reencoded(jpeg: &[u8], level: u8) -> Option<Vec<u8>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().ok()?;
    let is_gray = decoder.input_colorspace()? == ColorSpace::Luma;
    let (space, colors) = if is_gray { (ColorSpace::Luma, ColorType::Luma) } else { (ColorSpace::RGB, ColorType::Rgb) };
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let samples = decoder.decode().ok()?;
    let info = decoder.info()?;
    encode(&samples, [info.width, info.height].map(u32::from), colors, level)
        .filter(|reencoded| reencoded.len() < jpeg.len())
}

impl PdfFile {
    fn jpegs(&self) -> Vec<&[u8]> {
        let streams = self.document.objects.values().filter_map(|object| object.as_stream().ok());
        streams.filter(|stream| is_jpeg(stream)).map(|stream| &stream.content[..]).collect()
    }

    /// Returns the total size of the PDF's JPEGs.
    pub fn jpeg_bytes(&self) -> u64 {
        self.jpegs().iter().map(|jpeg| jpeg.len() as u64).sum()
    }

    /// Estimates the total size that the PDF's JPEGs would have at this quality.
    pub fn jpeg_bytes_at(&self, level: u8) -> u64 {
        let jpegs = self.jpegs();
        let sample: Vec<&[u8]> = jpegs.iter().copied().step_by(jpegs.len().div_ceil(MAX_SAMPLES).max(1)).collect();
        let bytes_before: usize = sample.iter().map(|jpeg| jpeg.len()).sum();
        let bytes_after: usize =
            sample.par_iter().map(|jpeg| reencoded(jpeg, level).map_or(jpeg.len(), |reencoded| reencoded.len())).sum();
        (self.jpeg_bytes() as f64 * bytes_after as f64 / bytes_before.max(1) as f64) as u64
    }

    /// Encodes each JPEG again at this quality, where that makes it smaller.
    pub fn lower_quality(&mut self, level: u8) {
        let streams = self.document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
        streams.filter(|stream| is_jpeg(stream)).collect::<Vec<_>>().into_par_iter().for_each(|stream| {
            if let Some(reencoded) = reencoded(&stream.content, level) {
                stream.set_content(reencoded);
            }
        });
        set_file_id(&mut self.document);
    }
}
