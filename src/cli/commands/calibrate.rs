//! `smackshapes calibrate`

use std::path::PathBuf;

use crate::base::folder::Folder;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::ProjectFlag;
use crate::cli::print_flags::{PaperFlags, duplex_advice};
use crate::cli::{save, terminal};
use crate::draw::scene::Page;
use crate::games::smackshapes::words::GameWord;
use crate::print::calibration::{ROOM, calibration};
use crate::print::{DEFAULT_DPI, pdf};
use crate::project::request::lettering;

/// Write a two-sided test sheet that measures a printer's scale and back offset
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes calibrate --paper letter
  smackshapes calibrate --back-offset -2mm,1mm    should now read 0 and 0")]
pub struct Calibrate {
    /// The PDF to write
    #[arg(short, long, default_value = "output/calibrate.pdf", value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    project: ProjectFlag,
    #[command(flatten)]
    paper: PaperFlags,
}

impl Calibrate {
    pub fn run(self) -> Result<()> {
        let (paper, PaperFlags { margin, flip, back_offset, .. }) = (self.paper.size(), self.paper);
        if ROOM.scale_to_fit(paper.rect().inset(margin).size()) < 1.0 {
            let message = format!("the test sheet is {ROOM}, and does not fit on {paper} paper with a {margin} margin");
            return Err(Problem::new(message, "use larger --paper or a smaller --margin").into());
        }
        let (project, fonts) = lettering(Folder::new(self.project.files()?))?;
        let pages = calibration(&fonts, &project.words, paper, flip.name(), flip.is_upside_down(paper), back_offset)
            .map(Page::of);
        let title = project.words.get(GameWord::Title).to_string();
        let bytes = pdf::write(
            &pages,
            &pdf::Options { title, dpi: DEFAULT_DPI as f32, compact: true, duplex: Some(flip) },
            &|_| (),
        )?;
        save::file(&self.output, "pdf", &bytes)?;
        terminal::written(
            &self.output,
            format!("2 pages, {}; {}", terminal::file_size(bytes.len()), duplex_advice(flip)),
        )
    }
}
