//! Frames become a GIF that loops.

use std::borrow::Cow;

use gif::{Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use crate::base::problem::Problem;
use crate::draw::render::{Renderer, indexed_at_any_cost};
use crate::draw::scene::Scene;
use crate::draw::units::Mm;

/// Encodes a GIF. `frames` are Scenes of one size, each with its duration in hundredths of a second.
pub fn write(frames: &[(Scene, u16)], dpi: f32) -> Result<Vec<u8>, Problem> {
    let renderer = Renderer::default();
    let frame = |(scene, delay): &(Scene, u16)| {
        let picture = renderer.picture(scene, Mm::ZERO, dpi)?;
        let indexed = indexed_at_any_cost(picture.data(), picture.width() as usize);
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        Ok(Frame {
            width,
            height,
            delay: *delay,
            palette: Some(indexed.colors.concat()),
            buffer: Cow::Owned(indexed.indexes),
            ..Frame::default()
        })
    };
    let frames: Vec<Frame> = frames.par_iter().map(frame).collect::<Result<_, Problem>>()?;
    let encode = || -> Result<Vec<u8>, EncodingError> {
        let (width, height) = frames.first().map_or((1, 1), |frame| (frame.width, frame.height));
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        for frame in &frames {
            encoder.write_frame(frame)?;
        }
        encoder.into_inner()
    };
    encode().map_err(|error| Problem::bug(format!("cannot put the GIF together: {error}")))
}
