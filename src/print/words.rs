//! The keys of `templates/words.toml` for sheets, the box and the test sheet.

use crate::deck::words::words;

words! {
    pub enum PrintWord;
    "sheet" {
        Seed = "seed"(seed),
        Sheet = "sheet"(sheet, sheets),
        TrueSize = "true-size",
        Fold = "fold",
        Backs = "backs" else Borrow,
        JoinOver = "join-over"(sheet) else Borrow,
        JoinUnder = "join-under"(sheet) else Borrow,
        JoinHelp = "join-help" else Borrow,
        GlueBack = "glue-back" else Borrow,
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
