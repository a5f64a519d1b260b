//! An open project, with all that stands for an option that is not set.

use std::sync::Arc;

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
    pub fn choices(&self, options: &PrintOptions) -> Result<PrintChoices, Error> {
        let mut choices = PrintChoices::default();
        options.texts.iter().try_for_each(|(key, text)| choices.set(key, text)).map_err(Error::of)?;
        Ok(choices.or(&self.presets.choices).or(&self.designed.project.print))
    }

    pub fn settings(&self, options: &PrintOptions) -> Result<PrintSettings, Error> {
        let settings = self.choices(options)?.settings(self.designed.design.size).map_err(Error::of)?;
        let only = options.only.clone().unwrap_or_else(|| self.presets.only.clone());
        Ok(PrintSettings { only, pdf_x: self.presets.pdf_x.clone(), ..settings })
    }
}
