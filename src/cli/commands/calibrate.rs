//! `smackshapes calibrate`

use std::path::PathBuf;

use crate::base::problem::Result;
use crate::cli::deck_flags::ProjectFlag;
use crate::cli::print_flags::PaperFlags;
use crate::cli::printing::duplex_advice;
use crate::cli::{save, terminal};
use crate::print::calibration::calibration_sheet;
use crate::print::words::PrintWord;
use crate::project::ProjectSource;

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
        let project = ProjectSource::load(&self.project.files()?)?;
        let setup = self.paper.choices().or(&project.print.printer_choices()).settings().setup;
        let assets = project.assets_for(PrintWord::KEYS)?;
        let title = project.title();
        let size = save::pdf(&self.output, calibration_sheet(&assets.fonts, &project.words, &setup, title)?)?;
        terminal::written(
            &self.output,
            format!("2 pages, {}; {}", terminal::file_size(size), duplex_advice(setup.flip)),
        )
    }
}
