//! `smackshapes check`

use crate::base::hints::counted;
use crate::base::problem::Result;
use crate::cli::deck_flags::DeckFlags;
use crate::cli::press_flags::{CmykFlags, PressFlags};
use crate::cli::terminal;
use crate::deck::row::Set;
use crate::layout::JobSettings;
use crate::project::{Deal, DesignedProject, Thoroughness};

/// Report every problem in a project, and in a card table if one is given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes check
  smackshapes check --project my-game --cards cards.csv
  smackshapes check --cmyk")]
#[command(mut_arg("cmyk", |flag| flag.help("Also name the colors that will shift on a press. The next two flags imply it")))]
pub struct Check {
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    cmyk: CmykFlags,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (files, mut selection) = self.deck.open()?;
        let designed = DesignedProject::load(&files, Some(false))?;
        selection.sets.get_or_insert(Set::ALL.into());
        let settings = JobSettings { draft: false, ..designed.project.print.settings(designed.design.size)?.job };
        let edition = Deal::new(&designed, &selection)?;
        let press = self.cmyk.wanted().map(PressFlags::press).transpose()?;
        let mut warnings = edition.check(settings, Thoroughness::Pixels)?;
        warnings.extend(edition.game().into_iter().flat_map(|game| game.flaws()));
        warnings.extend(press.iter().flat_map(|press| edition.on_press(settings, press)));
        terminal::show(&warnings);
        let copies = designed.project.guessed_copies().map(|column| format!(", copies from the column `{column}`"));
        let (name, count) = (self.deck.project.name(), counted(warnings.len(), "warning"));
        terminal::result(format!("{name}: no errors, {count}{}", copies.unwrap_or_default()))
    }
}
