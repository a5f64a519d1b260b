//! The keys of `templates/words.toml` for the game.

use crate::deck::words::words;

words! {
    pub enum GameWord;
    "game" {
        Title = "title",
        Tagline = "tagline",
        Players = "players",
        Credit = "credit",
        Card = "card"(shape, number),
    }
    "rules" {
        SetupTitle = "setup-title",
        SetupExpansion = "setup-expansion" else Blank,
        Setup = "setup",
        RoundTitle = "round-title",
        Round = "round",
        WinnerTitle = "winner-title",
        Winner = "winner",
        EndTitle = "end-title",
        End = "end",
        QuestionsTitle = "questions-title" else Blank,
        Questions = "questions" else Blank,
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
    "chart" {
        ChartTitle = "title"(seed, cards),
        ChartPlayers = "players"(players),
        ChartFair = "fair",
    }
}
