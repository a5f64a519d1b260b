//! Decompresses `.svgz` files.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::{input, limits};

pub const GZIP_START: &[u8] = b"\x1f\x8b";
const MAX_UNPACKED_MB: u64 = 64;

pub fn unpacked(bytes: &[u8]) -> Result<String, Problem> {
    let max_bytes = MAX_UNPACKED_MB * limits::MB;
    let mut text = Vec::new();
    GzDecoder::new(bytes).take(max_bytes + 1).read_to_end(&mut text).map_err(|cause| {
        let message = message!("damaged-svgz", "this compressed SVG is damaged: {cause}", cause);
        Problem::new(message, "save it again as plain SVG")
    })?;
    if text.len() as u64 > max_bytes {
        let message =
            message!("svgz-too-large", "unpacked, this SVG is over the limit of {limit} MB", limit = MAX_UNPACKED_MB);
        return Err(Problem::new(message, "export it as a PNG"));
    }
    Ok(input::decode(&text).text)
}
