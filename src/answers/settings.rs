//! The page's settings, as they were typed. One that is absent or empty is left to its default.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::api::{DealOptions, Deck, PrintOptions, Project, Sets};
use crate::base::hints::excerpt;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::lengths::{BLEED_LIMITS, OFFSET_LIMITS, PIECE_LIMITS, SPACING_LIMITS, THICKNESS_LIMITS};
use crate::print::Printable;
use crate::print::settings::PrintChoices;

/// Each print setting has the name of its key in `[print]`, except for `ink`.
pub static PRINT_SETTINGS: [&str; 22] = [
    "paper",
    "landscape",
    "margin",
    "flip",
    "back-offset",
    "card",
    "gap",
    "bleed",
    "marks",
    "pack",
    "backs",
    "side",
    "dpi",
    "ink",
    "compact",
    "quality",
    "max-size",
    "copies",
    "rules",
    "box",
    "thickness",
    "sleeve",
];
/// These settings decide which cards are dealt.
const DEAL_SETTINGS: [&str; 6] = ["lang", "seed", "even", "sets", "expansion", "component"];
/// The pieces that were tapped in the gallery, one on each line.
const PICK: &str = "pick";
/// This value of `sets` adds the expansion if the project has one.
const ALL_SETS: &str = "all";
/// The paper of the user's country, for a project that names none.
const LOCAL_PAPER: &str = "local-paper";

pub fn print_key(setting: &str) -> &str {
    if setting == "ink" { "ink-friendly" } else { setting }
}

/// The least and the most that a setting's numbers may be.
pub fn limits_of(setting: &str) -> Option<[f32; 2]> {
    let limits = match setting {
        "margin" | "gap" => SPACING_LIMITS,
        "bleed" => BLEED_LIMITS,
        "back-offset" => OFFSET_LIMITS,
        "thickness" => THICKNESS_LIMITS,
        "card" | "sleeve" => PIECE_LIMITS,
        "dpi" => *limits::DPI.start() as f32..=*limits::DPI.end() as f32,
        "copies" => 1.0..=limits::CARDS_PER_RUN as f32,
        _ => return None,
    };
    Some([*limits.start(), *limits.end()])
}

/// A setting as the engine reads it. Much of the world writes `2,5mm`, and then writes an offset as `1,5; 0`.
fn with_decimal_points(setting: &str, text: &str) -> String {
    match setting {
        "back-offset" => {
            let parts = text.split_once(';').or(text.split_once(", ")).or(text.split_once(','));
            let length = |part: &str| {
                let unit = if part.contains(char::is_alphabetic) { "" } else { "mm" };
                format!("{}{unit}", part.trim().replace(',', "."))
            };
            parts.map_or(text.into(), |(right, down)| format!("{},{}", length(right), length(down)))
        }
        _ => text.replace(',', "."),
    }
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings(pub BTreeMap<String, String>);

impl Settings {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn list(&self, name: &str, separator: char) -> Vec<&str> {
        self.get(name).unwrap_or_default().split(separator).map(str::trim).filter(|item| !item.is_empty()).collect()
    }

    /// A copy with only these settings.
    fn subset<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Settings {
        Settings(names.into_iter().filter_map(|name| Some((name.into(), self.get(name)?.into()))).collect())
    }

    /// The settings that the deal depends on.
    pub fn of_deal(&self) -> Settings {
        self.subset(DEAL_SETTINGS)
    }

    /// The settings that the gallery's pictures depend on.
    pub fn of_pictures(&self) -> Settings {
        self.subset(DEAL_SETTINGS.into_iter().chain([
            "card",
            "ink",
            "dpi",
            "paper",
            LOCAL_PAPER,
            "landscape",
            "margin",
        ]))
    }

    /// A copy without the settings that pick only some pieces.
    #[cfg(feature = "editor")]
    pub fn without_selection(&self) -> Settings {
        let mut all = self.clone();
        all.0.retain(|name, _| !["component", "only", PICK].contains(&name.as_str()));
        all
    }

    /// The settings that the editor shows a game with: every piece, in the project's own words and sizes.
    #[cfg(feature = "editor")]
    pub fn of_editor(&self) -> Settings {
        let mut own = self.subset(["seed", "even", "ink", "paper", LOCAL_PAPER]);
        own.0.insert("sets".into(), ALL_SETS.into());
        own
    }

    /// The seed that was typed, or an error if it is not a number.
    pub fn seed(&self) -> Result<Option<u64>, Problem> {
        let parsed = |seed: &str| {
            seed.parse().map_err(|_| bad_setting(seed, "seed", "type a whole number".into()).about(&["seed"]))
        };
        self.get("seed").map(parsed).transpose()
    }

    pub fn sets(&self) -> Option<Sets> {
        match (self.get("sets"), self.get("expansion")) {
            (Some("expansion"), _) => Some(Sets::Expansion),
            (Some("both"), _) | (None, Some("1")) => Some(Sets::Both),
            (None, None) => None,
            _ => Some(Sets::Base),
        }
    }

    pub fn is_even(&self, project: &Project) -> Option<bool> {
        self.get("even").filter(|_| project.can_be_even()).map(|even| matches!(even, "true" | "1"))
    }

    /// A seed that is no number is left out, so that there are cards to show beside its error.
    pub fn deal_options(&self, project: &Project) -> DealOptions {
        let mut options = DealOptions::new();
        if let Ok(Some(seed)) = self.seed() {
            options = options.seed(seed);
        }
        if self.get("component").is_some() {
            options = options.components(self.list("component", ','));
        }
        if let Some(is_even) = self.is_even(project) {
            options = options.even(is_even);
        }
        if self.get("sets") == Some(ALL_SETS) {
            return options.sets(if project.has_expansion() { Sets::Both } else { Sets::Base });
        }
        if let Some(sets) = self.sets() {
            options = options.sets(sets);
        }
        options
    }

    /// Each print setting that was typed, by its key, or what is wrong with it.
    pub fn print_texts(&self) -> impl Iterator<Item = Result<(&'static str, String), Problem>> {
        PRINT_SETTINGS.iter().filter_map(|name| {
            let typed = self.get(name)?;
            let key = print_key(name);
            let text = with_decimal_points(name, typed);
            let refusal = |problem: Problem| bad_setting(typed, key, problem.hint).about(std::slice::from_ref(name));
            Some(PrintChoices::default().set(key, &text).map(|()| (key, text)).map_err(refusal))
        })
    }

    /// The options of those settings that can be read, and what is wrong with the others.
    pub fn print_options(&self, deck: &Deck) -> (PrintOptions, Vec<Problem>) {
        let mut options = PrintOptions::new();
        let mut problems = Vec::from_iter(self.seed().err());
        let has_own_paper = deck.setup.choices(&options).is_ok_and(|choices| choices.paper.is_some());
        if let Some(paper) = self.get(LOCAL_PAPER).filter(|_| !has_own_paper) {
            options = options.set("paper", paper);
        }
        for text in self.print_texts() {
            match text {
                Ok((key, text)) => options = options.set(key, text),
                Err(problem) => problems.push(problem),
            }
        }
        if self.get(PICK).is_some() {
            options = options.only(self.list(PICK, '\n')).rules(false).tuck_box(false).copies(1);
        } else if self.get("only").is_some() {
            options = options.only(with_ids(deck, self.list("only", ',')));
        }
        (options, problems)
    }
}

fn bad_setting(value: &str, key: &str, hint: String) -> Problem {
    Problem::new(message!("bad-setting", "`{value}` does not fit `{key}`", value = excerpt(value), key), hint)
}

/// A card may be named as the gallery names it, such as `Stern 3` for `star-3`.
fn with_ids(deck: &Deck, entries: Vec<&str>) -> Vec<String> {
    let names: Vec<String> = deck.deal.piece_names().iter().map(|name| folded(name.trim())).collect();
    let with_id = |entry: &str| {
        let (name, copies) = entry.split_at(entry.rfind(':').unwrap_or(entry.len()));
        let piece =
            names.iter().position(|known| *known == folded(name.trim())).filter(|_| deck.deal.find(name).is_err());
        piece.map_or(entry.into(), |piece| deck.deal.dealt.rows[piece].full_id() + copies)
    };
    entries.into_iter().map(with_id).collect()
}
