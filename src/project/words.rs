//! `templates/words.toml`: every printed word that is not an action or a name.

use super::{Folder, Phrase, Wording, Written, read_phrase, reader};
use crate::problem::Report;

/// Lists each word's section, key and placeholders once, for the code and the file alike.
macro_rules! words {
    ($($section:literal { $($word:ident = $key:literal $(($($placeholder:ident),*))?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Word { $($($word,)*)* }

        type Key = (Word, &'static str, &'static [&'static str]);
        const SECTIONS: &[(&str, &[Key])] = &[$(($section, &[$((Word::$word, $key, &[$($(stringify!($placeholder)),*)?]),)*]),)*];
    };
}

words! {
    "game" {
        Title = "title",
        Tagline = "tagline",
        Players = "players",
        Credit = "credit",
        Card = "card"(shape, number),
    }
    "rules" {
        SetupTitle = "setup-title",
        Setup = "setup",
        RoundTitle = "round-title",
        Round = "round",
        WinnerTitle = "winner-title",
        Winner = "winner",
        EndTitle = "end-title",
        End = "end",
        ActionsTitle = "actions-title",
        Actions = "actions",
        Ignore = "ignore",
        Trump = "trump",
        Inversion = "inversion",
        Reverse = "reverse",
        Add = "add",
        Stunt = "none",
        ByShapeTitle = "example-shape",
        ByNumberTitle = "example-number",
        ByInversionTitle = "example-inversion",
        ByActionTitle = "example-action",
        StartPlayer = "start-player",
        Wins = "wins",
    }
    "referee" {
        Ignored = "ignored"(cards),
        AllIgnored = "all-ignored",
        NoneIgnored = "none-ignored",
        Trumps = "trumps"(cards),
        NoTrumps = "no-trumps",
        Inverted = "inverted"(color),
        ShapesReversed = "shapes-reversed"(card),
        NumbersReversed = "numbers-reversed"(card),
        Counts = "counts"(card, count),
        Ranking = "ranking"(ranking),
        HighestShape = "highest-shape"(shape),
        LowestShape = "lowest-shape"(shape),
        OnlyCard = "only-card"(card),
        HighestCount = "highest-count"(card, count),
        LowestCount = "lowest-count"(card, count),
        HighestPrinted = "highest-printed"(card, count),
        LowestPrinted = "lowest-printed"(card, count),
    }
    "sheet" {
        Seed = "seed"(seed),
        Sheet = "sheet"(sheet, sheets),
        TrueSize = "true-size",
        Fold = "fold",
    }
    "box" {
        BoxCards = "cards"(count),
        BoxGlue = "glue",
        BoxHelp = "help",
    }
    "calibrate" {
        ScaleTitle = "scale-title",
        Scale = "scale",
        Millimeters = "millimeters",
        Inches = "inches",
        OffsetTitle = "offset-title",
        Offset = "offset"(offset, flip),
        Across = "across",
        Down = "down",
    }
    "chart" {
        ChartTitle = "title"(seed, cards),
        ChartPlayers = "players"(players),
        ChartFair = "fair",
    }
    "puzzles" {
        PuzzleTitle = "title",
        PuzzleTagline = "tagline",
        PuzzleCredit = "credit",
        PlayTitle = "play-title",
        Play = "play",
        PicturesTitle = "pictures-title",
        Pictures = "pictures",
        GravityTitle = "gravity-title",
        Gravity = "gravity",
        MachinesTitle = "machines-title",
        Level1 = "level-1",
        Level2 = "level-2",
        Level3 = "level-3",
        Start = "start",
        Use = "use",
        Make = "make",
        Steps = "steps"(steps),
        Solution = "solution"(number),
        CutName = "cut",
        CutHelp = "cut-help",
        TurnName = "turn",
        TurnHelp = "turn-help",
        StackName = "stack",
        StackHelp = "stack-help",
        SwapName = "swap",
        SwapHelp = "swap-help",
        PinName = "pin",
        PinHelp = "pin-help",
        CrystalName = "crystal",
        CrystalHelp = "crystal-help",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Words(Vec<(Word, Written<Phrase>)>);

impl Words {
    pub fn fill(&self, word: Word, values: &[(&str, Wording)]) -> Wording {
        self.written(word).map(|phrase| phrase.value.fill(values)).unwrap_or_default()
    }

    pub fn get(&self, word: Word) -> Wording {
        self.fill(word, &[])
    }

    /// A word that is a list, with one item on each line.
    pub fn lines(&self, word: Word) -> Vec<Wording> {
        self.get(word).to_string().lines().map(str::trim).filter(|line| !line.is_empty()).map(Wording::of).collect()
    }

    pub fn written(&self, word: Word) -> Option<&Written<Phrase>> {
        self.0.iter().find(|(known, _)| *known == word).map(|(_, phrase)| phrase)
    }

    pub fn all(&self) -> impl Iterator<Item = &Written<Phrase>> {
        self.0.iter().map(|(_, phrase)| phrase)
    }
}

pub fn read(folder: &Folder, report: &Report) -> Words {
    let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
    let mut words = Vec::new();
    reader::read(folder, "templates/words.toml", &names, report, |top| {
        for (name, keys) in SECTIONS {
            let key_names: Vec<&str> = keys.iter().map(|(_, key, _)| *key).collect();
            let Some(table) = top.need(name, &format!("[{name}]")).and_then(|value| value.table(&key_names)) else {
                continue;
            };
            for (word, key, placeholders) in *keys {
                let value = table.need(key, &format!("{key} = \"...\""));
                words.extend(
                    value.and_then(|value| read_phrase(&value, placeholders, report)).map(|phrase| (*word, phrase)),
                );
            }
        }
    });
    Words(words)
}
