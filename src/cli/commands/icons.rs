//! `smackshapes icons`

use std::path::PathBuf;

use crate::base::folder::Folder;
use crate::base::hints::{counted, excerpt};
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::cli::deck_flags::ProjectFlag;
use crate::cli::{save, terminal};
use crate::deck::settings::DeckSettings;
use crate::draw::render::Renderer;
use crate::layout::Assets;
use crate::print::pictures::icon_list::matching_icons;
use crate::print::pictures::icon_sheet::{ICON_SHEET_DPI, MAX_SHEET_ICONS, icon_sheet};
use crate::print::pictures::png;

/// Find icons by name: the project's own, those of its packs, and the built-in pictograms
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes icons sword
  smackshapes icons heart -o hearts.png")]
#[command(mut_arg("lang", |flag| flag.hide(true)))]
pub struct Icons {
    /// A part of a name, or a word for the thing in any of the six languages [default: every icon]
    word: Vec<String>,
    /// Draw them too, with their names
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectFlag,
}

impl Icons {
    pub fn run(self) -> Result<()> {
        let folder =
            if self.project.root().is_some() { Folder::new(self.project.files()?.files) } else { Folder::empty() };
        let report = Report::default();
        let assets = Assets::read(&folder, &DeckSettings::default(), &report);
        let assets = assets.expect("the built-in font can be read");
        terminal::show(&assets.pictures.packs().faults);
        let word = self.word.join(" ");
        let found = matching_icons(&assets.pictures, &word);
        if found.is_empty() {
            let message = message!("no-matching-icon", "no icon matches `{word}`", word = excerpt(&word));
            return Err(Problem::new(message, "try a plainer English word, or add an icon pack to art/icons").into());
        }
        let Some(path) = self.output else {
            let width = found.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
            let line =
                |(name, source): &(String, String)| format!("{name:width$}  {source}").replace(char::is_control, " ");
            return terminal::result(found.iter().map(line).collect::<Vec<_>>().join("\n"));
        };
        let names: Vec<&str> = found.iter().take(MAX_SHEET_ICONS).map(|(name, _)| name.as_str()).collect();
        let sheet = icon_sheet(&assets, &names)?;
        save::file(&path, "png", &png::of_scene(&Renderer::default(), &sheet, ICON_SHEET_DPI)?)?;
        let rest = if found.len() > names.len() { format!(", the first of {}", found.len()) } else { String::new() };
        terminal::written(&path, format!("{}{rest}", counted(names.len(), "icon")))
    }
}
