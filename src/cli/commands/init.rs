//! `smackshapes init`

use std::path::PathBuf;

use crate::base::files::Memory;
use crate::base::hints::counted;
use crate::base::problem::Result;
use crate::cli::save::Batch;
use crate::cli::terminal;

/// Write a complete project to edit: templates, art and fonts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  smackshapes init my-game && cd my-game && smackshapes preview")]
pub struct Init {
    /// The folder to write into. Files that are already there are kept
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

impl Init {
    pub fn run(self) -> Result<()> {
        let files = Memory::built_in().files.into_iter().map(|(path, bytes)| (self.dir.join(path), bytes));
        // A link that points nowhere is still the user's.
        let (kept, new): (Vec<_>, Vec<_>) = files.partition(|(path, _)| path.symlink_metadata().is_ok());
        let batch = Batch::unguarded();
        new.iter().try_for_each(|(path, bytes)| batch.add(path, |out| out.write_all(bytes)))?;
        batch.commit()?;
        let kept = if kept.is_empty() { String::new() } else { format!(", {} kept as found", kept.len()) };
        terminal::written(
            &self.dir,
            format!("{} written{kept}; run `smackshapes preview` in it", counted(new.len(), "file")),
        )
    }
}
