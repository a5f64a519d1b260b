//! A deal as files for a print shop, a download page or a virtual tabletop.

use std::io::{self, Write};

use super::deck::Deck;
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use crate::base::message::message;
use crate::base::problem as engine;
use crate::base::progress::Progress;
use crate::print::export::{ExportKind, ExportSettings, FileSink, FileStore, export};

/// What is exported, and how.
#[derive(Clone, Debug)]
#[must_use]
pub struct ExportOptions {
    kind: ExportKind,
    print: PrintOptions,
    has_rules_cards: bool,
    base_url: String,
}

impl ExportOptions {
    /// Returns the options for one kind of export. All else is left to the project.
    pub fn new(kind: ExportKind) -> ExportOptions {
        ExportOptions { kind, print: PrintOptions::new(), has_rules_cards: false, base_url: String::new() }
    }

    /// Sets which pieces are drawn, and how. The options about sheets apply only to a kit.
    /// [`ExportKind::DriveThruCards`] needs [`PrintOptions::cmyk`].
    pub fn print(self, print: PrintOptions) -> ExportOptions {
        ExportOptions { print, ..self }
    }

    /// Adds the game's rules as cards.
    pub fn rules_cards(self, has_rules_cards: bool) -> ExportOptions {
        ExportOptions { has_rules_cards, ..self }
    }

    /// Sets the address of the folder in which Tabletop Simulator will find the pictures. That export needs one.
    pub fn base_url(self, url: impl Into<String>) -> ExportOptions {
        let url = url.into();
        ExportOptions { base_url: if url.is_empty() || url.ends_with('/') { url } else { format!("{url}/") }, ..self }
    }
}

/// What an export has written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// How many pieces the export holds. A kit and a file for VirtualTabletop.io count every copy.
    pub pieces: usize,
    /// What may be wrong, and which components were left out.
    pub warnings: Vec<Problem>,
}

/// Hands each file to a function, once it is whole.
struct WholeFiles<F>(F);

impl<F: Fn(&str, &[u8]) -> io::Result<()> + Sync> FileStore for WholeFiles<F> {
    fn stream(
        &self,
        path: &str,
        fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), engine::Problem> {
        let mut bytes = Vec::new();
        fill(&mut bytes).and_then(|()| (self.0)(path, &bytes)).map_err(|error| {
            let message = message!("export-not-written", "cannot write {path}: {error}", path, error);
            engine::Problem::new(message, "check the place that the files go to")
        })
    }
}

impl Deck {
    /// Makes the files that `smackshapes export` writes. `write` gets each file's path and bytes, from any thread.
    ///
    /// ```
    /// use smackshapes::{DealOptions, ExportKind, ExportOptions, OpenOptions, PrintOptions, Project};
    ///
    /// let deck = Project::open("examples/lantern-isles", &OpenOptions::new())?.deal(&DealOptions::new())?;
    /// let options = ExportOptions::new(ExportKind::Pictures).print(PrintOptions::new().only(["board"]).dpi(72));
    /// let paths = std::sync::Mutex::new(Vec::new());
    /// deck.export(&options, |path, _bytes| Ok(paths.lock().unwrap().push(path.to_string())))?;
    /// assert!(paths.into_inner().unwrap().contains(&"board/board.png".into()));
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn export(
        &self,
        options: &ExportOptions,
        write: impl Fn(&str, &[u8]) -> io::Result<()> + Sync,
    ) -> Result<Exported, Error> {
        self.export_to(options, &WholeFiles(write), &|_| ())
    }

    pub(crate) fn export_to(
        &self,
        options: &ExportOptions,
        sink: FileSink,
        progress: Progress,
    ) -> Result<Exported, Error> {
        let settings = ExportSettings {
            kind: options.kind,
            asked: self.setup.asked(&options.print)?,
            defaults: self.setup.designed.project.print.clone(),
            only: self.setup.only(&options.print),
            has_rules_cards: options.has_rules_cards,
            base_url: options.base_url.clone(),
            pdf_x: self.setup.pdf_x(&options.print)?,
        };
        let (pieces, warnings) = export(&self.deal, &settings, sink, progress).map_err(Error::of)?;
        Ok(Exported { pieces, warnings: Problem::all(warnings) })
    }
}
