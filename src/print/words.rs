//! The keys of `templates/words.toml` for sheets, the box, the test sheet and charts.

use crate::deck::words::words;

words! {
    pub enum PrintWord;
    "sheet" {
        Seed = "seed"(seed),
        EvenSeed = "even-seed"(seed) else Borrow,
        Sheet = "sheet"(sheet, sheets),
        TrueSize = "true-size",
        Fold = "fold",
        Backs = "backs" else Borrow,
        JoinOver = "join-over"(sheet) else Borrow,
        JoinUnder = "join-under"(sheet) else Borrow,
        JoinHelp = "join-help" else Borrow,
        GlueBack = "glue-back" else Borrow,
        TakeOut = "take-out" else Borrow,
        TakeOutPiece = "take-out-piece"(count, name) else Borrow,
        TakeOutSome = "take-out-some"(count, name, kept) else Borrow,
        TakeOutOld = "take-out-old"(count, name) else Borrow,
        Machine = "machine"(length, thickness, inset, file) else Borrow,
    }
    "tabletop" {
        Shuffle = "shuffle" else Borrow,
    }
    "counts" {
        CountsTotal = "total"(count) else Borrow,
        CountsAverage = "average"(value) else Borrow,
        CountsBlank = "blank" else Borrow,
        CountsOthers = "others" else Borrow,
        CountsOdds = "odds"(hand) else Borrow,
        CountsAtLeastOne = "at-least-one"(percent) else Borrow,
    }
    "box" {
        BoxCards = "cards"(count),
        BoxGlue = "glue",
        BoxHelp = "help",
        BoxName = "name" else Borrow,
        BoxJoin = "join" else Borrow,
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
}
