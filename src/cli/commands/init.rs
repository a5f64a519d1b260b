//! `smackshapes init`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::base::choice::Choice;
use crate::base::files::Bytes;
use crate::base::folder::{DECK_FILE, Folder};
use crate::base::hints::{counted, listed};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::save::Batch;
use crate::cli::{parsers, terminal};
use crate::deck::settings::FORMAT;
use crate::deck::table::{TableFile, parse_encoding};
use crate::disk;
use crate::disk::Disk;
use crate::layout::LAYOUTS_FOLDER;
use crate::project::starter::{Style, from_pictures, from_table, game_files, title_of};
use crate::project::{ProjectFiles, ProjectSource, Upgrade, is_new_in_format_2, upgrade};

/// Write a project to edit: the game, or a deck of your own from a table or from pictures
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes init my-game && cd my-game && smackshapes preview
  smackshapes init mein-spiel --lang de
  smackshapes init my-deck --from cards.xlsx#Spells
  smackshapes init my-party --from questions.csv --style bold
  smackshapes init my-deck --from finished-cards/
  smackshapes init --upgrade my-old-game")]
pub struct Init {
    /// The folder to write into. Files that are already there are kept
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// Start from a table (CSV, xlsx, xls or ods, with #SHEET to name a sheet), or from a folder of finished cards
    #[arg(long, value_name = "FILE|FOLDER")]
    from: Option<PathBuf>,
    /// The encoding of a table that is not Unicode, such as windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, requires = "from")]
    encoding: Option<&'static Encoding>,
    /// The design of a table's cards [default: classic]
    #[arg(long, value_name = "NAME", value_parser = parsers::choice::<Style>(), requires = "from")]
    style: Option<Style>,
    /// Write the game in this language: de, en, es, fr, nl or pl
    #[arg(long, value_name = "CODE", conflicts_with_all = ["from", "upgrade"])]
    lang: Option<String>,
    /// Bring a project to the newest format. It prints the same pieces as before
    #[arg(long, conflicts_with = "from")]
    upgrade: bool,
}

/// Whether anything is at a path. A dangling link counts, since it is still the user's.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Init {
    pub fn run(self) -> Result<()> {
        match &self.from {
            Some(source) => self.start_from(source),
            None if self.upgrade => self.upgrade(),
            None => self.write_game(),
        }
    }

    fn write(&self, files: &[(String, Bytes)]) -> Result<(), Problem> {
        let batch = Batch::unguarded();
        for (path, bytes) in files {
            batch.add(&self.dir.join(path), |out| out.write_all(bytes))?;
        }
        batch.commit().map(drop)
    }

    fn write_game(&self) -> Result<()> {
        let existing = ProjectSource::kind(&ProjectFiles::new(Arc::new(Disk(self.dir.clone()))));
        // Templates that are kept would stay in their own language.
        let would_mix_languages = self.lang.is_some() && is_taken(&self.dir.join("templates"));
        if would_mix_languages || existing.is_some_and(|kind| kind.game.is_none()) {
            return Err(self.already_a_project().into());
        }
        // Format 1 does not read layouts, so only an upgrade adds them.
        let has_layouts = existing.is_none_or(|kind| kind.format > 1);
        let files =
            game_files(self.lang.as_deref())?.into_iter().filter(|(path, _)| has_layouts || !is_new_in_format_2(path));
        let (kept, new): (Vec<_>, Vec<_>) = files.partition(|(path, _)| is_taken(&self.dir.join(path)));
        self.write(&new)?;
        let kept = if kept.is_empty() { String::new() } else { format!(", {} kept as found", kept.len()) };
        terminal::written(
            &self.dir,
            format!("{} written{kept}; run `smackshapes preview` in it", counted(new.len(), "file")),
        )
    }

    fn already_a_project(&self) -> Problem {
        let message = message!("already-a-project", "{folder} is a project already", folder = self.dir.display());
        Problem::new(message, "choose a new folder; nothing was changed")
    }

    fn upgrade(&self) -> Result<()> {
        let Some(Upgrade { files, kept }) = upgrade(Arc::new(Disk(self.dir.clone())))? else {
            return terminal::written(&self.dir, format!("it has format {FORMAT} already"));
        };
        self.write(&files)?;
        let layouts = files.iter().filter(|(path, _)| path.starts_with(LAYOUTS_FOLDER)).count();
        let added = (layouts > 0).then(|| format!(", with {} added in {LAYOUTS_FOLDER}", counted(layouts, "layout")));
        let names = listed(kept.iter().map(|old| old.name()));
        let kept = (!kept.is_empty())
            .then(|| format!("; `keep` in {DECK_FILE} holds the old defaults that it needs: {names}"));
        terminal::written(
            &self.dir,
            format!("format {FORMAT}{}{}", added.unwrap_or_default(), kept.unwrap_or_default()),
        )
    }

    fn start_from(&self, source: &Path) -> Result<()> {
        if disk::is_project(&self.dir) || is_taken(&self.dir.join(DECK_FILE)) {
            return Err(self.already_a_project().into());
        }
        let project = if source.is_dir() {
            if self.style.is_some() {
                let message = message!("style-for-pictures", "finished pictures have a design already");
                return Err(Error::Usage(Problem::new(message, "leave out --style, or start from a table")));
            }
            from_pictures(Folder::new(Arc::new(Disk(source.into()))), &self.title())?
        } else {
            let (files, name) = disk::locate(source);
            let table = TableFile {
                encoding: self.encoding,
                language: sys_locale::get_locale(),
                ..TableFile::new(Folder::new(files), &name)
            };
            from_table(table, &self.title(), self.style.unwrap_or_default())?
        };
        let batch = Batch::unguarded();
        for (path, contents) in &project.files {
            let bytes = project.bytes(contents)?;
            let target = self.dir.join(path);
            if !is_taken(&target) {
                batch.add(&target, |out| out.write_all(&bytes))?;
            } else if !disk::read(&target, limits::ART_FILE_MB).is_ok_and(|found| found == *bytes) {
                let message = message!("file-in-the-way", "{path} is in the way", path = target.display());
                return Err(Problem::new(message, "move it, or choose a new folder; nothing was changed").into());
            }
        }
        batch.commit()?;
        for note in &project.notes {
            terminal::result(note.replace(char::is_control, " "))?;
        }
        terminal::written(
            &self.dir,
            format!("{}; run `smackshapes generate` or `smackshapes preview` in it", counted(project.cards, "card")),
        )
    }

    fn title(&self) -> String {
        let folder = self.dir.canonicalize().unwrap_or_else(|_| self.dir.clone());
        title_of(&folder.file_name().unwrap_or_default().to_string_lossy())
    }
}
