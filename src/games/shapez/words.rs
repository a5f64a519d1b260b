//! The keys of `templates/words.toml` for the puzzles.

use crate::deck::words::words;

words! {
    pub enum PuzzleWord;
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
