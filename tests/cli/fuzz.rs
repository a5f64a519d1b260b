//! Whatever is done to a project, it gives cards or a clear error.
//! `FUZZ_ROUNDS=20000 FUZZ_SEED=1 cargo test --test cli fuzz` searches for longer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use serde_json::Value;
use smackshapes::{DealOptions, Error, Files, OpenOptions, PrintOptions, Project, Sets, Side};

use crate::mutation::Spoiler;
use crate::scratch::{checkout, files_of, sample};

const ROUNDS: u64 = 100;
const DECK: &str = "templates/deck.toml";

static EVERY_KEY: LazyLock<Files> = LazyLock::new(|| files_of(&checkout("tests/frozen/format-2")));

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Draws one of its cards as pixels and as PDF objects.
fn print(files: &Files, spoiler: &mut Spoiler) -> Result<(), Error> {
    let project = Project::from_files(files, &OpenOptions::new().draft(true))?;
    let deck = project.deal(&DealOptions::new().sets(Sets::Both))?;
    let card = spoiler.below(deck.cards().len());
    let options = PrintOptions::new().only([&deck.cards()[card].id]).compact(true).dpi(72).bleed(2.0).rules(false);
    assert!(deck.draw(Side::Front(card), &options)?.png(40.0)?.starts_with(b"\x89PNG"));
    let pdf = deck.pdf(&options.tuck_box(spoiler.below(8) == 0).set("backs", "fold").set("paper", "a3"))?;
    let document = lopdf::Document::load_mem(&pdf.bytes).unwrap();
    for form in
        document.objects.values().filter_map(|object| object.as_stream().ok()).filter(|form| form.dict.has(b"BBox"))
    {
        let operators = String::from_utf8_lossy(&form.get_plain_content().unwrap()).into_owned();
        assert!(!operators.split_whitespace().any(|word| ["NaN", "inf", "-inf"].contains(&word)), "{operators}");
    }
    pdf.warnings.iter().for_each(|warning| assert!(warning.to_string().contains("hint")));
    Ok(())
}

/// Each round has its own seed. A test that only ever meets errors, or none, would prove little.
fn fuzz(round: impl Fn(&mut Spoiler) -> Result<(), Error>) {
    let (first, rounds) = (setting("FUZZ_SEED").unwrap_or(0), setting("FUZZ_ROUNDS").unwrap_or(ROUNDS));
    let (mut printed, mut failed) = (0, Vec::new());
    for seed in first..first + rounds {
        let attempt = || {
            let Err(error) = round(&mut Spoiler::new(seed)) else { return 1 };
            assert!(error.problems().iter().any(|problem| !problem.is_warning()), "{error}");
            assert!(error.problems().iter().all(|problem| !problem.hint().is_empty()), "{error}");
            assert!(!error.to_string().contains("a bug in smackshapes"), "{error}");
            0
        };
        catch_unwind(AssertUnwindSafe(attempt)).map_or_else(|_| failed.push(seed), |count| printed += count);
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(rounds < ROUNDS || (rounds / 20..rounds).contains(&printed), "{printed} of {rounds} were printed");
}

/// Every key that a schema has at any depth.
fn keys(schema: &Value) -> Vec<String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned());
    own.chain(schema.as_object().into_iter().flat_map(|parts| parts.values().flat_map(keys))).collect()
}

/// Spoils one of the templates whose paths start so.
fn templates(projects: &[Files], start: &str, schema: &str, most_changes: usize) {
    let keys = keys(
        &serde_json::from_slice(&std::fs::read(checkout(&format!("templates/schemas/{schema}.json"))).unwrap())
            .unwrap(),
    );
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
        assert!(deck.pdf(&PrintOptions::new().compact(true).dpi(72))?.bytes.starts_with(b"%PDF"));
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
