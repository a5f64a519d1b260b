//! Follows `docs/walk-through.md` in an empty folder. The info string of each block of code says what to do with it:
//! `sh` is run, `text` is what that prints, and `file=PATH` or `append=PATH` is saved.

use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

/// Each block's info string and text.
fn blocks(markdown: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(markdown);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let mut text = String::new();
            while let Some(Event::Text(part)) = events.next() {
                text += &part;
            }
            blocks.push((info.to_string(), text));
        }
    }
    blocks
}

/// Runs commands, each of which must succeed without a warning. Returns what they print.
fn run(scratch: &Scratch, folder: &mut PathBuf, commands: &str) -> String {
    let mut printed = String::new();
    for line in commands.lines() {
        let words = shlex::split(line).unwrap();
        match &words[..] {
            [cd, name] if cd == "cd" => folder.push(name),
            [program, arguments @ ..] if program == "smackshapes" => {
                let output = scratch.command("").args(arguments).current_dir(&*folder).output().unwrap();
                let complaints = String::from_utf8_lossy(&output.stderr);
                assert!(output.status.success() && !complaints.contains("warning"), "{line}\n{complaints}");
                printed += &String::from_utf8_lossy(&output.stdout).replace('\\', "/");
            }
            _ => panic!("`{line}` is not a step that this test can take"),
        }
    }
    printed
}

#[test]
fn every_step_works_and_prints_what_the_page_says() {
    let scratch = Scratch::new();
    let mut folder = scratch.path("");
    let mut printed = String::new();
    for (info, text) in blocks(include_str!("../../docs/walk-through.md")) {
        // An absolute path replaces the scratch folder's own when the two are joined.
        let path = |name: &str| folder.join(name).to_str().unwrap().to_string();
        if let Some((_, name)) = info.split_once(" file=") {
            scratch.write(&path(name), text);
        } else if let Some((_, name)) = info.split_once(" append=") {
            scratch.append(&path(name), &text);
        } else if info == "sh" {
            printed = run(&scratch, &mut folder, &text);
        } else if info == "text" {
            has(&printed, &Vec::from_iter(text.lines()));
        } else {
            panic!("a block of `{info}` is not a step that this test can take");
        }
        // A reader who keeps the preview open must not meet a mistake between two steps.
        if folder.join("templates").exists() {
            run(&scratch, &mut folder, "smackshapes check");
        }
    }
    let game = Pdf::open(&scratch, folder.join("first.pdf").to_str().unwrap());
    let text: String = (1..=game.pages() as u32).map(|page| game.text(page)).collect();
    has(&text, &["Winning", "Badger", "Chestnut", "board", "glue"]);
    // `docs/renew.sh` makes the page's picture from this copy.
    if let Some(path) = std::env::var_os("WALK_THROUGH_PDF") {
        std::fs::write(path, game.bytes).unwrap();
    }
}
