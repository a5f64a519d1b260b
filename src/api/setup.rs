//! An open project, with the defaults for the options that are not set.

use std::sync::Arc;

use super::cmyk::Cmyk;
use super::options::PrintOptions;
use super::problem::Error;
use crate::draw::render::Renderer;
use crate::print::pdf::PdfX;
use crate::print::settings::{PrintChoices, PrintSettings};
use crate::project::{DesignedProject, Selection};

/// The command line's flags, which come before the project's own defaults.
#[derive(Clone, Default)]
pub struct Presets {
    pub selection: Selection,
    pub choices: PrintChoices,
    pub only: Vec<String>,
    pub pdf_x: Option<Arc<PdfX>>,
}

pub struct Setup {
    pub designed: Arc<DesignedProject>,
    pub presets: Presets,
    pub language: Option<String>,
    pub renderer: Renderer,
}

impl Setup {
    /// Returns the choices that the options make, and where they make none, those of the presets.
    pub fn asked(&self, options: &PrintOptions) -> Result<PrintChoices, Error> {
        let mut choices = PrintChoices::default();
        for (key, text) in &options.texts {
            choices.set(key, text).map_err(Error::of)?;
        }
        Ok(choices.or(&self.presets.choices))
    }

    /// Returns the choices that are asked for, filled in with the project's own defaults.
    pub fn choices(&self, options: &PrintOptions) -> Result<PrintChoices, Error> {
        Ok(self.asked(options)?.or(&self.designed.project.print))
    }

    /// Returns the ids of the only pieces to print. An empty list stands for every piece.
    pub fn only(&self, options: &PrintOptions) -> Vec<String> {
        options.only.clone().unwrap_or_else(|| self.presets.only.clone())
    }

    pub fn pdf_x(&self, options: &PrintOptions) -> Result<Option<Arc<PdfX>>, Error> {
        let asked = options.cmyk.as_ref().map(Cmyk::pdf_x).transpose().map_err(Error::of)?;
        Ok(asked.or_else(|| self.presets.pdf_x.clone()))
    }

    /// Resolves the print settings. They leave out the press, which is slow to set up and which only some outputs need.
    pub fn settings(&self, options: &PrintOptions) -> Result<PrintSettings, Error> {
        let since = options.since.as_ref().map(|earlier| earlier.0.clone());
        Ok(PrintSettings { only: self.only(options), since, ..self.choices(options)?.settings_for(options.cut_format) })
    }
}
