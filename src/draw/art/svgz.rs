//! Compressed SVG files.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::{input, limits};

pub const GZIP_START: &[u8] = b"\x1f\x8b";
const UNPACKED_MB: u64 = 64;

pub fn unpacked(bytes: &[u8]) -> Result<String, Problem> {
    let (mut text, most) = (Vec::new(), UNPACKED_MB * limits::MB);
    GzDecoder::new(bytes).take(most + 1).read_to_end(&mut text).map_err(|cause| {
        let message = message!("damaged-svgz", "this compressed SVG is damaged: {cause}", cause);
        Problem::new(message, "save it again as plain SVG")
    })?;
    if text.len() as u64 > most {
        let message =
            message!("svgz-too-large", "unpacked, this SVG is over the limit of {limit} MB", limit = UNPACKED_MB);
        return Err(Problem::new(message, "export it as a PNG"));
    }
    Ok(input::decode(&text).text)
}
