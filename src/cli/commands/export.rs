//! `smackshapes export`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::hints::counted;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::DeckFlags;
use crate::cli::{progress, save, terminal};
use crate::deck::ids::choose;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm, POKER};
use crate::games::smackshapes::pages::back;
use crate::games::smackshapes::pages::showcase::varied;
use crate::print::pictures::names::file_stems;
use crate::print::pictures::{png, tabletop};
use crate::print::{DEFAULT_DPI, Printable, showcase};
use crate::project::game::GameDeck;

const DPI: f32 = DEFAULT_DPI as f32;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// 750 × 1050, with pictures of the deck and of a hand
    Png,
    /// The Game Crafter: 825 × 1125
    Tgc,
    /// MakePlayingCards: 822 × 1122
    Mpc,
    /// Tabletop Simulator: sheets and a saved object
    Tts,
}

/// Write the cards as pictures, for the web, a print shop or Tabletop Simulator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes export png --expansion -o cards
  smackshapes export tts --expansion -o tts --base-url https://example.com/cards")]
pub struct Export {
    #[arg(ignore_case = true)]
    kind: Kind,
    /// The folder to write into. Other files in it are left alone
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// Export just these cards
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Hatch each color in its own pattern
    #[arg(long)]
    ink_friendly: bool,
    /// For tts: where the pictures will be hosted, so that other players see them
    #[arg(long, value_name = "URL", value_parser = base_url)]
    base_url: Option<String>,
    #[command(flatten)]
    deck: DeckFlags,
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let is_url = ["http://", "https://", "file://"].iter().any(|scheme| text.starts_with(scheme));
    is_url.then(|| format!("{}/", text.trim_end_matches('/'))).ok_or("give an address that starts with https://")
}

type File = (String, Vec<u8>);

impl Export {
    pub fn run(self) -> Result<()> {
        if self.base_url.is_some() && self.kind != Kind::Tts {
            return Err(Error::Usage(Problem::new("--base-url is only for `export tts`", "leave it out")));
        }
        let request = self.deck.request()?;
        let studio = request.studio(POKER, DEFAULT_DPI)?;
        terminal::show(&studio.warnings);
        let game = GameDeck::new(&request, &studio, self.ink_friendly)?;
        let chosen = choose(game.count(), &self.only, |id| game.find(id))?;
        let faces: Vec<Arc<Scene>> = chosen.par_iter().map(|&card| Arc::new(game.front(card, POKER))).collect();
        let files = match self.kind {
            Kind::Tts => self.tabletop(&game, &chosen, &faces),
            _ => self.pictures(&game, &chosen, &faces),
        };
        let files: Vec<(PathBuf, Vec<u8>)> =
            files.into_iter().map(|(name, bytes)| (self.output.join(name), bytes)).collect();
        save::files(&files)?;
        let size = terminal::file_size(files.iter().map(|(_, bytes)| bytes.len()).sum());
        // Pictures of an earlier deck could be uploaded along with these.
        let found = std::fs::read_dir(&self.output).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_other = |path: &PathBuf| {
            path.extension().is_some_and(|kind| kind == "png") && files.iter().all(|(written, _)| written != path)
        };
        let others = match found.filter(is_other).count() {
            0 => String::new(),
            count => format!("; the folder also holds {}", counted(count, "other picture")),
        };
        terminal::written(
            &self.output,
            format!(
                "{}, {}, {size}, seed {}{others}",
                counted(chosen.len(), "card"),
                counted(files.len(), "file"),
                game.deck.seed
            ),
        )
    }

    fn pictures(&self, game: &GameDeck, chosen: &[usize], faces: &[Arc<Scene>]) -> Vec<File> {
        let bleed_pixels = match self.kind {
            Kind::Tgc => 37.5,
            Kind::Mpc => 36.0,
            _ => 0.0,
        };
        let bleed = Mm(bleed_pixels / DPI * MM_PER_INCH);
        // The slowest pictures go first, so that no core is left with one at the end.
        let mut pictures: Vec<(String, Arc<Scene>, f32)> = Vec::new();
        if self.kind == Kind::Png {
            let held = varied(&game.deck, chosen, 5).into_iter().map(|card| Arc::new(game.front(card, POKER)));
            for (name, scene, pixels) in
                [("deck", showcase::spread(faces), 1800.0), ("hand", showcase::hand(&held.collect::<Vec<_>>()), 1500.0)]
            {
                let dpi = (pixels / scene.size.width.0 * MM_PER_INCH).min(DPI).round();
                pictures.push((name.into(), Arc::new(scene), dpi));
            }
        }
        pictures.push(("back".into(), Arc::new(back(game.style, POKER, bleed)), DPI));
        let stems = file_stems(game.deck.ids().into_iter());
        pictures.extend(chosen.iter().zip(faces).map(|(&card, face)| (stems[card].clone(), face.clone(), DPI)));

        let (renderer, bar) = (Renderer::default(), progress::bar("drawing cards", pictures.len()));
        let encode = if self.kind == Kind::Png { png::compact } else { png::rgb };
        let file = |(name, scene, dpi): (String, Arc<Scene>, f32)| {
            (format!("{name}.png"), encode(&renderer.picture(&scene, bleed, dpi), dpi))
        };
        pictures.into_par_iter().with_max_len(1).map(file).inspect(|_| bar.inc(1)).collect()
    }

    fn tabletop(&self, game: &GameDeck, chosen: &[usize], faces: &[Arc<Scene>]) -> Vec<File> {
        let (renderer, back, sheets) =
            (Renderer::default(), back(game.style, POKER, Mm::ZERO), tabletop::sheets(faces.len()));
        let drawn = progress::bar("drawing sheets", sheets.len()).wrap_iter(sheets.iter());
        let mut files: Vec<File> =
            drawn.map(|sheet| (sheet.file_name(), sheet.picture(&renderer, faces, &back))).collect();
        files.push((tabletop::BACK_FILE.into(), png::rgb(&renderer.picture(&back, Mm::ZERO, DPI), DPI)));
        let cards = chosen.iter().map(|&card| &game.deck.cards[card]);
        let cards: Vec<_> = cards
            .map(|card| {
                (card.id.clone(), card.action.as_ref().map(|action| action.text.to_string()).unwrap_or_default())
            })
            .collect();
        let base_url = self.base_url.clone().unwrap_or_else(|| folder_url(&self.output));
        let object = tabletop::saved_object(&game.title().to_string(), &sheets, &cards, &base_url);
        files.push(("deck.json".into(), format!("{object:#}\n").into_bytes()));
        files
    }
}

fn folder_url(folder: &Path) -> String {
    let path = std::path::absolute(folder)
        .unwrap_or_else(|_| folder.into())
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}/", path.trim_matches('/'))
}
