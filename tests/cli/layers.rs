//! The structure that `docs/architecture.md` describes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::{checkout, files_under};

/// Each Rust file under `path` that is not only for tests, with its code apart from its tests and comments.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let is_code = path.extension().is_some_and(|kind| kind == "rs")
        && !["tests.rs", "sample.rs"].iter().any(|name| path.ends_with(name))
        && !path.parent().is_some_and(|folder| folder.ends_with("tests"));
    let text = if is_code { fs::read_to_string(path).unwrap() } else { String::new() };
    let code = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    is_code.then(|| (path.into(), code.collect::<Vec<_>>().join("\n"))).into_iter().collect()
}

/// The name after each `prefix` in some code.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(str::trim).collect(),
        None => vec![rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()],
    })
}

/// The first string literal in some code, as it is written, and the code after it.
fn first_string(code: &str) -> (&str, &str) {
    let rest = code.split_once('"').unwrap().1;
    let end = rest.match_indices('"').find(|(at, _)| !rest[..*at].ends_with('\\')).unwrap().0;
    (&rest[..end], &rest[end + 1..])
}

/// The folders and files in the table under a heading of the architecture page, from the top.
fn listed_under(heading: &str) -> Vec<String> {
    let page = fs::read_to_string(checkout("docs/architecture.md")).unwrap();
    let section = page.split_once(heading).unwrap().1.split("\n## ").next().unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    names.map(|name| name.trim_end_matches(['/']).trim_end_matches(".rs").into()).collect()
}

#[test]
fn each_folder_of_the_page_imports_only_those_below_it() {
    let listed = listed_under("## The page");
    let mut scripts = files_under(&checkout("web/src"));
    scripts.retain(|(path, _)| path.contains('/') && path.contains(".ts"));
    assert!(!scripts.is_empty());
    for (path, code) in &scripts {
        let place = listed.iter().position(|folder| path.starts_with(&format!("{folder}/"))).expect(path);
        let way_up = "../".repeat(path.matches('/').count());
        let imports_from = |folder: &&String| String::from_utf8_lossy(code).contains(&format!("\"{way_up}{folder}/"));
        assert_eq!(listed[..place].iter().find(imports_from), None, "{path}");
    }
}

#[test]
fn each_module_is_documented_and_imports_only_those_below_it() {
    let listed = listed_under("## Folders");
    for entry in fs::read_dir(checkout("src")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        // The Finder and some editors leave hidden files.
        if name.starts_with('.') {
            continue;
        }
        let place = listed.iter().position(|listed| listed == name).expect(name);
        for (path, code) in sources(&entry) {
            for module in names_after(&code, "crate::") {
                assert!(listed[place..].contains(&module.into()), "{} imports {module}", path.display());
            }
        }
    }
}

#[test]
fn no_game_imports_the_other_and_no_two_files_import_each_other() {
    for (game, other) in [("shapez", "games::smackshapes"), ("smackshapes", "games::shapez")] {
        let files = sources(&checkout(&format!("src/games/{game}")));
        assert!(!files.is_empty(), "{game} has moved");
        for (path, code) in files {
            assert!(!code.contains(other), "{} imports {other}", path.display());
        }
    }
    let all = sources(&checkout("src"));
    let imports = |(path, code): &(PathBuf, String), other: &Path| {
        path.parent() == other.parent()
            && !path.ends_with("mod.rs")
            && names_after(code, "super::").any(|name| other.file_stem().unwrap() == name)
    };
    for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        assert!(!(imports(a, &b.0) && imports(b, &a.0)), "{} and {} import each other", a.0.display(), b.0.display());
    }
}

#[test]
fn the_core_knows_no_disk_no_terminal_and_no_flag() {
    let outside = [
        "std::fs",
        "std::path",
        "std::env",
        "std::process",
        "println!",
        "stdout",
        "stderr",
        "clap",
        "indicatif",
        "notify::",
    ];
    for (path, code) in sources(&checkout("src")).iter().filter(|(path, _)| {
        !["src/cli", "src/disk.rs", "src/main.rs"].iter().any(|outer| path.starts_with(checkout(outer)))
    }) {
        assert_eq!(outside.iter().find(|word| code.contains(**word)), None, "{}", path.display());
        let names_flag =
            code.match_indices(" --").any(|(at, _)| code[at + 3..].starts_with(|c: char| c.is_ascii_lowercase()));
        assert!(!names_flag, "{} names a flag", path.display());
    }
}

#[test]
fn each_code_of_a_problem_is_in_kebab_case_and_has_one_wording() {
    let (all, mut wordings) = (sources(&checkout("src")), HashMap::new());
    for (path, code) in all.iter().filter(|(path, _)| !path.ends_with("base/message.rs")) {
        for call in code.split("message!(").skip(1) {
            let (name, rest) = first_string(call);
            let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9'));
            assert!(name.split('-').all(is_word), "{} has the code `{name}`", path.display());
            let wording = first_string(rest).0;
            assert_eq!(*wordings.entry(name).or_insert(wording), wording, "`{name}` in {}", path.display());
        }
    }
    assert!(wordings.contains_key("unknown-key"));
}
