//! `judge` and `analyze`.

use crate::scratch::{Scratch, has};

#[test]
fn judge_names_the_winner_and_its_reasons() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "shape,number,color,ranking,action,effect,action color\n\
        circle,3,red,star > circle > square > triangle\nstar,8,blue\nstar,2,red\nsquare,5,green,,Ignore blue.,ignore,blue\n");
    let said = scratch.ok("judge --cards t.csv circle-3 star-8 STAR-2 square-5");
    assert_eq!(
        said,
        "star-2\n1. Ignored: star 8.\n2. The start player's ranking is star > circle > square > triangle.\n\
        3. The highest shape in play is the star.\n4. Only one card has it, so star 2 wins.\n"
    );
    let batch = scratch.feed(
        "judge --cards t.csv --batch",
        b"\xef\xbb\xbfcircle-3 star-8 star-2\r\n\r\ncircle-3,star-2\r\ncircle-3\r\n",
    );
    assert_eq!((batch.status.code(), &batch.stdout[..]), (Some(1), &b"star-8\ncircle-3\n"[..]));
    has(&String::from_utf8_lossy(&batch.stderr), &["line 4", "2 to 6 cards"]);
}

#[test]
fn a_wrong_round_is_a_clear_error() {
    let scratch = Scratch::new();
    scratch.says(1, "judge circel-3 star-8", &["did you mean `circle-3`?"]);
    scratch.says(1, "judge circle-3 star-5", &["an expansion card, so add the expansion (--expansion)"]);
    scratch.says(1, "judge star-8 star-8", &["repeated"]);
    scratch.says(1, "judge star-1 star-2 star-3 star-4 star-6 star-8 circle-1", &["has 7 cards"]);
}

#[test]
fn analyze_reports_whole_counts_bars_and_a_chart() {
    let scratch = Scratch::new();
    let report = scratch.json("analyze");
    assert_eq!(report["players"].as_object().unwrap().keys().collect::<Vec<_>>(), ["2", "3", "4", "5", "6"]);
    let four = &report["players"]["4"];
    assert_eq!(
        [&four["rounds"], &four["shapes"]["circle"], &four["colors"]["red"], &four["inverted"]],
        [42504, 10626, 10626, 0]
    );
    for counts in ["numbers", "cards"] {
        assert_eq!(four[counts].as_object().unwrap().values().map(|won| won.as_u64().unwrap()).sum::<u64>(), 42504);
    }
    let table = scratch.ok("analyze --expansion --players 4 --chart chart.png");
    has(&table, &["█", "rounds inverted", "circle-5: ignore blue", "pure chance"]);
    assert!(table.lines().last().unwrap().starts_with("Verdict: well balanced."));
    assert!(crate::scratch::patches(&scratch.picture("chart.png"), "#e5341b", 1000) == 1);
}

#[test]
fn a_huge_deck_is_sampled_and_says_so() {
    let scratch = Scratch::project();
    let shapes: String = "abcd".chars().map(|name| format!("[[shape]]\nname = \"{name}\"\n")).collect();
    scratch.edit("deck", "[[color]]", &format!("{shapes}[[color]]"));
    let line = "analyze --expansion --players 6";
    has(&scratch.ok(line), &["72 cards", "sampled with seed 1", "±0.1 points"]);
    assert_eq!(scratch.json(line), scratch.json(line));
}

#[test]
fn search_lists_the_best_seed_first() {
    let scratch = Scratch::new();
    let best = &scratch.json("analyze --expansion --search 30 --seed 1930")["seeds"][0];
    assert_eq!((&best["seed"], &best["effects"]), (&1949.into(), &6.into()));
}
