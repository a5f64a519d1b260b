//! `smackshapes preview`

use std::sync::Arc;

use crate::base::problem::Result;
use crate::cli::deck_flags::DeckFlags;
use crate::cli::preview::{Preview, Server};
use crate::cli::print_flags::PrintFlags;
use crate::cli::terminal;

/// Show the cards in a browser, and redraw them whenever a file is saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  smackshapes preview --project my-game --expansion")]
pub struct PreviewCommand {
    /// The port on 127.0.0.1; 0 is any free one [default: 7878 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl PreviewCommand {
    pub fn run(self) -> Result<()> {
        let (files, selection) = self.deck.open_cached()?;
        let server = Server::bind(self.port)?;
        let watch = self.deck.watch();
        let preview = Arc::new(Preview::new(files, self.print.presets(selection)?));
        preview.reload();
        terminal::result(server.address())?;
        if let Some(mut watch) = watch {
            terminal::message("Open this address in a browser. It follows every save. Ctrl-C stops it.");
            let preview = preview.clone();
            std::thread::spawn(move || {
                loop {
                    watch.wait(None);
                    preview.reload();
                }
            });
        } else {
            terminal::message(
                "This is the built-in game. For one that you can edit, run `smackshapes init DIR`. Ctrl-C stops it.",
            );
        }
        Ok(server.serve(preview)?)
    }
}
