//! `smackshapes generate`

use std::path::PathBuf;

use crate::api::{Deck, PrintOptions};
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::{DeckFlags, open_deck};
use crate::cli::print_flags::PrintFlags;
use crate::cli::printing::{save_printout, source_of};
use crate::cli::{progress, terminal};

/// Write the game as a PDF, ready to print, cut and play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes generate --expansion
  smackshapes generate --expansion --paper letter --backs duplex --box
  smackshapes generate --project my-game --component coins,land --pack rows
  smackshapes generate --only star-2,circle-8 --no-rules -o lost.pdf")]
pub struct Generate {
    /// The PDF to write, or - for standard output [default: output/smackshapes.pdf, or for a deck of your own output/TITLE.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it again whenever a file of the project is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let (files, selection) = if self.watch { self.deck.follow() } else { self.deck.open() }?;
        let generate = || {
            let deck = open_deck(&files, self.print.presets(selection.clone())?)?;
            let output = self.output.clone().unwrap_or_else(|| usual_output(&deck));
            let (printout, settings) = deck.printout(
                &PrintOptions::new(),
                &|warning| terminal::show(&[warning]),
                &progress::reporter("drawing cards"),
            )?;
            save_printout(&output, &deck.deal, printout, &settings, &source_of(&deck.deal)).map(|()| (output, deck))
        };
        if !self.watch {
            // The program ends here, which frees it all far more quickly.
            return generate().map(std::mem::forget);
        }
        let hint = "run this in a project folder, or make one with `smackshapes init DIR`";
        let mut watch = self.deck.watch().ok_or_else(|| {
            let message = message!("nothing-to-watch", "the built-in game has no files to watch");
            Problem::new(message, hint)
        })?;
        terminal::message("Watching for saves. Ctrl-C stops it.");
        let mut written = self.output.clone();
        loop {
            match generate() {
                Err(Error::ClosedPipe) => return Ok(()),
                Err(error) => terminal::show(error.problems()),
                Ok((output, _)) => written = Some(output),
            }
            watch.wait(written.as_deref());
        }
    }
}

/// Decks that are printed from one folder do not replace one another. The game keeps one name, whatever its title.
fn usual_output(deck: &Deck) -> PathBuf {
    let stem = deck.deal.designed.project.game().map_or_else(|| deck.file_stem(), |game| game.entry().name.into());
    format!("output/{stem}.pdf").into()
}
