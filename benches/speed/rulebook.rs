//! A long rulebook with pictures of pieces, beside the same text in Typst.

use std::fs;
use std::path::Path;

use crate::peer::{has_typst, typst};
use crate::sample::Sample;
use crate::table::{CARDS, project};
use crate::{RUNS, at_least, at_most, megabytes, ours, race};

/// Each chapter shows one piece.
const CHAPTERS: usize = 30;
const PAGES: usize = 16;
const SETTINGS: &str = "\n[rulebook]\ntext = 'rules.md'\ncolumns = 2\n";
const WORDS: &str = "when a player ends the turn with more cards than allowed they choose which to keep and give \
    the others to their neighbor who may refuse any of them without paying for it at the market";

fn sentence(seed: usize, count: usize) -> String {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    (0..count).map(|place| words[(seed * 7 + place * place) % words.len()]).collect::<Vec<_>>().join(" ")
}

/// A chapter in Markdown, and in Typst.
fn chapter(number: usize) -> [String; 2] {
    let [start, end, step, tip] = [115, 120, 9, 20].map(|count| sentence(number + count, count));
    let steps = |marker: &str| format!("{marker} {step}\n").repeat(3);
    [
        format!(
            "## Chapter {number}\n\n{start} **two cards** [fire].\n\n![Card {number}](piece:card-{number})\n\n{end}.\n\n{}\n\
             | Cost | Gain |\n|-|-|\n| one card | two coins |\n| two cards | five coins |\n\n> {tip}.\n\n",
            steps("1.")
        ),
        format!(
            "= Chapter {number}\n\n{start} *two cards* #icon.\n\n#piece({number})\n\n{end}.\n\n{}\n\
             #table(columns: (1fr, 1fr), [Cost], [Gain], [one card], [two coins], [two cards], [five coins])\n\n\
             #callout[{tip}.]\n\n",
            steps("+")
        ),
    ]
}

pub fn measure(folder: &Path) {
    if !has_typst() {
        return;
    }
    let root = project(&folder.join("rulebook"), CARDS);
    let [markdown, in_typst] =
        [0, 1].map(|form| (0..CHAPTERS).map(|number| chapter(number)[form].clone()).collect::<String>());
    let read = |path: &str| fs::read_to_string(root.join(path)).unwrap();
    fs::write(root.join("templates/deck.toml"), read("templates/deck.toml") + SETTINGS).unwrap();
    fs::write(root.join("rules.md"), format!("# The rules\n\n{markdown}")).unwrap();
    // Typst would otherwise lay out the whole deck when it imports that file.
    fs::write(root.join("deck.typ"), read("deck.typ").split("#let faces").next().unwrap()).unwrap();
    fs::write(root.join("rules.typ"), format!("{}{in_typst}", include_str!("rulebook.typ"))).unwrap();

    // Typst embeds each photograph as it is. We scale these down, since a piece is shown smaller than it is.
    let [theirs, own] = times(&root);
    let [their_size, size] = ["typst.pdf", "ours.pdf"].map(|name| megabytes(&root.join(name)));
    println!(
        "a rulebook whose pieces have photographs: {own:.3} s and {size:.1} MB, and in Typst {theirs:.3} s and {their_size:.1} MB"
    );

    let front = "templates/layouts/front.toml";
    fs::write(root.join(front), read(front).replace("art/pictures/{{ art }}", "art/icons/fire.svg")).unwrap();
    fs::write(
        root.join("deck.typ"),
        read("deck.typ").replace(r#""art/pictures/" + art + ".jpg""#, r#""art/icons/fire.svg""#),
    )
    .unwrap();
    let [theirs, own] = times(&root);
    at_most(&format!("the same with drawings ({own:.3} s) over Typst ({theirs:.3} s)"), own / theirs, 0.5);
    let [their_pages, pages] =
        ["typst.pdf", "ours.pdf"].map(|name| lopdf::Document::load(root.join(name)).unwrap().get_pages().len());
    at_least(&format!("  its pages, of which Typst makes {their_pages}"), pages as f64, PAGES as f64);
}

/// Typst's times, and ours.
fn times(root: &Path) -> [Sample; 2] {
    race(RUNS, [typst(root, "rules.typ typst.pdf"), ours(root, "generate --component rulebook -o ours.pdf")])
}
