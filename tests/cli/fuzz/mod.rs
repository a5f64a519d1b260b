//! Whatever is done to a project, it gives cards or a clear error.
//! `FUZZ_ROUNDS=20000 FUZZ_SEED=1 cargo test --test cli fuzz` searches for longer.

mod edits;
mod readers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use serde_json::Value;
use smackshapes::{Card, DealOptions, Error, Files, OpenOptions, Pdf, PrintOptions, Problem, Project, Sets, Side};

use crate::mutation::Spoiler;
use crate::scratch::{checkout, files_of, sample};

const ROUNDS: u64 = 100;
const DECK: &str = "templates/deck.toml";

static EVERY_KEY: LazyLock<Files> = LazyLock::new(|| files_of(&checkout("tests/frozen/format-2")));

static EVERY_NEW_KEY: LazyLock<Files> = LazyLock::new(|| project_files("tests/frozen/format-3"));

/// A frozen sample without the pictures and lists that tests compare it with.
fn project_files(folder: &str) -> Files {
    let mut files = Files::new();
    for (path, bytes) in files_of(&checkout(folder)).iter().filter(|(path, _)| !path.starts_with("printed")) {
        files.insert(path, bytes).unwrap();
    }
    files
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Each problem has words and a hint, and none blames the program.
fn assert_explained(problems: &[Problem]) {
    for problem in problems {
        assert!(!problem.message().is_empty() && !problem.hint().is_empty() && problem.code() != "bug", "{problem}");
    }
}

/// Draws one of a project's cards as pixels and as PDF objects.
fn print(files: &Files, spoiler: &mut Spoiler) -> Result<(), Error> {
    let project = Project::from_files(files, &OpenOptions::new().draft(true))?;
    let deck = project.deal(&DealOptions::new().sets(Sets::Both))?;
    let card = spoiler.below(deck.cards().len());
    let Card { component, id, .. } = &deck.cards()[card];
    let name = component.as_ref().map_or(id.clone(), |component| format!("{component}/{id}"));
    let options = PrintOptions::new().only([name]).compact(true).dpi(72).bleed(2.0).rules(false);
    assert!(deck.draw(Side::Front(card), &options)?.png(40.0)?.starts_with(b"\x89PNG"));
    let pdf = deck.pdf(&options.tuck_box(spoiler.below(8) == 0).set("backs", "fold").set("paper", "a3"))?;
    assert_sound(&pdf);
    Ok(())
}

/// A PDF can be read back, has the pages that it claims, and draws nothing at a place that is no number.
fn assert_sound(pdf: &Pdf) {
    let document = lopdf::Document::load_mem(&pdf.bytes).unwrap();
    assert_eq!(document.get_pages().len(), pdf.pages);
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let forms = streams.filter(|stream| stream.dict.has(b"BBox")).map(|form| form.get_plain_content().unwrap());
    let pages = document.page_iter().map(|page| document.get_page_content(page));
    for content in forms.chain(pages) {
        assert_finite(&String::from_utf8_lossy(&content));
    }
    assert_explained(&pdf.warnings);
}

fn assert_finite(drawing: &str) {
    assert!(!drawing.split_whitespace().any(|word| ["NaN", "inf", "-inf"].contains(&word)), "{drawing}");
}

/// Each round has its own seed. A test that only ever meets errors, or none, would prove little.
fn fuzz(round: impl Fn(&mut Spoiler) -> Result<(), Error>) {
    search(|spoiler| {
        let Err(error) = round(spoiler) else { return true };
        assert!(error.problems().iter().any(|problem| !problem.is_warning()), "{error}");
        assert_explained(error.problems());
        false
    });
}

/// `round` returns whether its input was accepted.
fn search(round: impl Fn(&mut Spoiler) -> bool) {
    let first = setting("FUZZ_SEED").unwrap_or(0);
    let rounds = setting("FUZZ_ROUNDS").unwrap_or(ROUNDS);
    let mut accepted = 0;
    let mut failed = Vec::new();
    for seed in first..first + rounds {
        match catch_unwind(AssertUnwindSafe(|| round(&mut Spoiler::new(seed)))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(rounds < ROUNDS || (rounds / 20..rounds).contains(&accepted), "{accepted} of {rounds} were accepted");
}

/// Every key that a schema has at any depth.
fn keys(schema: &Value) -> Vec<String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned());
    own.chain(schema.as_object().into_iter().flat_map(|parts| parts.values().flat_map(keys))).collect()
}

fn keys_of_schema(name: &str) -> Vec<String> {
    let schema = std::fs::read(checkout(&format!("templates/schemas/{name}.json"))).unwrap();
    keys(&serde_json::from_slice(&schema).unwrap())
}

/// Spoils one of the templates whose paths begin with `start`.
fn templates(projects: &[Files], start: &str, schema: &str, most_changes: usize) {
    let keys = keys_of_schema(schema);
    fuzz(|spoiler| {
        let mut files = spoiler.pick(projects).clone();
        let paths =
            files.iter().map(|(path, _)| path).filter(|path| path.starts_with(start) && path.ends_with(".toml"));
        let path = spoiler.pick(paths).to_string();
        // Changes that are accepted pile up, so that odd values meet one another. The last may stay in any case.
        for left in (0..=spoiler.below(most_changes)).rev() {
            let mut changed = files.clone();
            changed.insert(&path, spoiler.toml(std::str::from_utf8(files.get(&path).unwrap()).unwrap(), &keys))?;
            if left == 0 && spoiler.below(3) == 0 || Project::from_files(&changed, &OpenOptions::new()).is_ok() {
                files = changed;
            }
        }
        print(&files, spoiler)
    });
}

fn example(name: &str) -> Files {
    files_of(&checkout(&format!("examples/{name}")))
}

#[test]
fn layouts() {
    templates(&[EVERY_KEY.clone(), EVERY_KEY.clone(), example("playing-cards")], "templates/layouts", "layout", 16);
}

#[test]
fn deals_and_lookups() {
    templates(&[EVERY_KEY.clone(), example("playing-cards"), example("first-smackshapes")], DECK, "deck", 8);
}

#[test]
fn the_layouts_of_format_3() {
    templates(std::slice::from_ref(&EVERY_NEW_KEY), "templates/layouts", "layout", 8);
}

#[test]
fn components() {
    templates(std::slice::from_ref(&EVERY_NEW_KEY), DECK, "deck", 4);
}

#[test]
fn the_games_templates() {
    templates(&[Files::game(None).unwrap()], "templates", "layout", 2);
}

#[test]
fn markup() {
    fuzz(|spoiler| {
        let (mut files, text) = (EVERY_KEY.clone(), spoiler.markup().replace('"', "\"\""));
        let layout = format!("[a]\ntext = '{{{{ name }}}}'\nbox = {{ width = {} }}\n", spoiler.pick([0, 3, 20, 50]));
        files.insert(DECK, "format = 2\ncards = 'a.csv'\nreplace = { Ember = '[ember]', '%n' = \"\\n\", a = '*' }")?;
        files.insert("templates/layouts/front.toml", layout)?;
        files.insert("a.csv", format!("name\n\"{text}\"\n"))?;
        print(&files, spoiler)
    });
}

#[test]
fn rulebooks() {
    const PARTS: [&str; 22] = [
        "\n",
        "\n\n",
        "\n# ",
        "\n### ",
        "\n- ",
        "\n  - ",
        "\n999999999. ",
        "\n> ",
        "\n---\n",
        "\n```\n",
        "\n| a | |\n|-|:-:|\n|",
        " | ",
        "![",
        "](piece:a)",
        "![](piece:a/back)",
        "![](piece:a '900%')",
        "{{ deck.pieces }}",
        "{{",
        "<div>",
        "[a]: b",
        "\u{fdd0}",
        "שלום ",
    ];
    fuzz(|spoiler| {
        let (mut files, mut text) = (Files::new(), String::new());
        for _ in 0..spoiler.below(40) {
            text += &if spoiler.below(6) == 0 { spoiler.markup() } else { spoiler.pick(PARTS).into() };
        }
        let (size, columns) = (spoiler.pick(["a4", "a5", "70x90mm"]), 1 + spoiler.below(3));
        let rulebook =
            format!("text = 'rules.md', size = '{size}', columns = {columns}, booklet = {}", spoiler.below(2) == 0);
        files.insert(DECK, format!("format = 3\ncards = 'a.csv'\nrulebook = {{ {rulebook} }}"))?;
        files.insert("templates/layouts/front.toml", "background = 'teal'")?;
        files.insert("a.csv", "name\na\n")?;
        files.insert("rules.md", text)?;
        let deck = Project::from_files(&files, &OpenOptions::new().draft(true))?.deal(&DealOptions::new())?;
        let pdf = deck.pdf(&PrintOptions::new().compact(true).dpi(72))?;
        assert_sound(&pdf);
        Ok(())
    });
}

#[test]
fn tables() {
    let (xlsx, csv) = (
        EVERY_KEY.get("cards.xlsx").unwrap(),
        b"Name,Type,Qty,Back,Rules\nWolf,beast,2,a,\"Bite, *hard*.\"\nOwl,beast,,a,Fly\n",
    );
    fuzz(|spoiler| {
        let table = match spoiler.below(6) {
            0 => spoiler.workbook(xlsx),
            1 => spoiler.workbook(&sample("cards.ods")),
            2 => spoiler.bytes(&sample("cards.xls")),
            3 => spoiler.bytes(csv),
            _ => {
                let (width, separator) = (1 + spoiler.below(4), spoiler.pick([",", ";", "\t"]));
                let row = |_| (0..width).map(|_| spoiler.markup()).collect::<Vec<_>>().join(separator) + "\n";
                (0..5).map(row).collect::<String>().into()
            }
        };
        let mut files = Files::new();
        files.insert("cards.csv", table)?;
        print(&files.start_project("fuzzed")?.files, spoiler)
    });
}

#[test]
fn project_zips() {
    let zip = EVERY_KEY.to_zip();
    fuzz(|spoiler| {
        // What says where the files are lies at the end.
        let (head, tail) = zip.split_at(spoiler.pick([0, zip.len() - 700]));
        let mut upload = Files::new();
        upload.insert("a.zip", [head, &spoiler.bytes(tail)].concat())?;
        print(&upload.start_project("fuzzed")?.files, spoiler)
    });
}
