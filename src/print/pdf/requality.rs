//! Stores a finished PDF's JPEGs at a lower quality, which is far quicker than drawing them again.

use jpeg_encoder::ColorType;
use lopdf::{Object, Stream};
use rayon::prelude::*;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::document::{PdfFile, identify};
use super::photographs::encode;

/// So many of the JPEGs stand for all in an estimate.
const SAMPLES: usize = 8;

fn is_jpeg(stream: &Stream) -> bool {
    stream.dict.get(b"Filter").and_then(Object::as_name).is_ok_and(|filter| filter == b"DCTDecode")
}

/// The picture at this quality, if that is smaller.
fn lowered(jpeg: &[u8], level: u8) -> Option<Vec<u8>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().ok()?;
    let is_gray = decoder.input_colorspace()? == ColorSpace::Luma;
    let (space, colors) = if is_gray { (ColorSpace::Luma, ColorType::Luma) } else { (ColorSpace::RGB, ColorType::Rgb) };
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let (samples, info) = (decoder.decode().ok()?, decoder.info()?);
    encode(&samples, [info.width, info.height].map(u32::from), colors, level)
        .filter(|lowered| lowered.len() < jpeg.len())
}

impl PdfFile {
    fn jpegs(&self) -> Vec<&[u8]> {
        let streams = self.document.objects.values().filter_map(|object| object.as_stream().ok());
        streams.filter(|stream| is_jpeg(stream)).map(|stream| &stream.content[..]).collect()
    }

    /// The bytes that its JPEGs take.
    pub fn jpeg_bytes(&self) -> u64 {
        self.jpegs().iter().map(|jpeg| jpeg.len() as u64).sum()
    }

    /// About the bytes that its JPEGs would take at this quality.
    pub fn jpeg_bytes_at(&self, level: u8) -> u64 {
        let jpegs = self.jpegs();
        let sample: Vec<&[u8]> = jpegs.iter().copied().step_by(jpegs.len().div_ceil(SAMPLES).max(1)).collect();
        let now: usize = sample.iter().map(|jpeg| jpeg.len()).sum();
        let then: usize =
            sample.par_iter().map(|jpeg| lowered(jpeg, level).map_or(jpeg.len(), |lowered| lowered.len())).sum();
        (self.jpeg_bytes() as f64 * then as f64 / now.max(1) as f64) as u64
    }

    pub fn lower_quality(&mut self, level: u8) {
        let streams = self.document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
        streams.filter(|stream| is_jpeg(stream)).collect::<Vec<_>>().into_par_iter().for_each(|stream| {
            if let Some(lowered) = lowered(&stream.content, level) {
                stream.set_content(lowered);
            }
        });
        identify(&mut self.document);
    }
}
