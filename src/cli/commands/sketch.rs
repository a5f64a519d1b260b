//! `smackshapes sketch`

use std::path::PathBuf;

use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::{parsers, save, terminal};
use crate::disk;
use crate::draw::art;
use crate::draw::pencil::{silhouette_pixels, sketch};
use crate::print::pictures::png;

/// A channel above this value counts as white, or as opaque.
const MID_LEVEL: u8 = 127;
/// A sprite with more opaque pixels than this for each white one is nearly all outline.
const MAX_PIXELS_PER_WHITE: usize = 6;

/// Turn a silhouette into a white sprite with the black pencil outline
#[derive(clap::Args)]
#[command(after_help = "Example:\n  smackshapes sketch heart.svg -o art/shapes/heart.png")]
pub struct Sketch {
    /// A filled shape, as SVG, PNG or JPEG
    drawing: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The sprite's width and height, in pixels
    #[arg(long, default_value = "640", value_name = "N", value_parser = |text: &str| parsers::count(text, 64..=4096u32, "pixels"))]
    size: u32,
    /// The outline's width, in percent of the shape's
    #[arg(long, default_value = "5", value_name = "N", value_parser = |text: &str| parsers::count(text, 1..=8u8, "percent"))]
    outline: u8,
}

impl Sketch {
    pub fn run(self) -> Result<()> {
        let bytes = disk::read(&self.drawing, limits::ART_FILE_MB)?;
        if let Ok(output) = self.output.canonicalize()
            && self.drawing.canonicalize().is_ok_and(|drawing| drawing == output)
        {
            let message =
                message!("sprite-replaces-drawing", "the sprite would replace the drawing that it is made from");
            return Err(Error::Usage(Problem::new(message, "give -o another name")));
        }
        let mut warnings = Vec::new();
        let in_file = |problem: Problem| problem.within(self.drawing.display());
        let silhouette = art::silhouette(&bytes, silhouette_pixels(self.size), &mut warnings).map_err(in_file)?;
        terminal::show(&warnings.into_iter().map(in_file).collect::<Vec<_>>());
        let sprite = sketch(&silhouette, self.size, f32::from(self.outline) / 100.0);
        // Each pixel is a brightness and an alpha.
        let opaque = || sprite.pixels().filter(|pixel| pixel[1] > MID_LEVEL);
        let white_count = opaque().filter(|pixel| pixel[0] > MID_LEVEL).count();
        if white_count * MAX_PIXELS_PER_WHITE < opaque().count() {
            let hint =
                "fill the shape in, or use a thinner --outline; a line drawing on white paper needs no sketching";
            terminal::show(&[Problem::warning(
                message!("sprite-mostly-outline", "the sprite is nearly all outline, so it will show little color"),
                hint,
            )]);
        }
        save::sprite(&self.output, &png::sprite(&sprite))?;
        terminal::written(&self.output, format!("{0} × {0} pixels", self.size))
    }
}
