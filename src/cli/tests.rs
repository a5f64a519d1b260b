//! Checks the docs: every flag is described, every example parses, and every link leads somewhere.

use pulldown_cmark::{Event, Tag};
use std::fs;
use std::path::{Path, PathBuf};

use clap::Command;

use super::*;

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|kind| kind == "md"))
}

fn collect_undocumented(command: &Command, reference: &str, missing: &mut Vec<String>) {
    let words: Vec<&str> = reference.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
    let flags = command.get_arguments().filter_map(|flag| flag.get_long()).map(|flag| format!("--{flag}"));
    missing.extend(flags.chain([command.get_name().to_string()]).filter(|name| !words.contains(&name.as_str())));
    for subcommand in command.get_subcommands() {
        collect_undocumented(subcommand, reference, missing);
    }
}

#[test]
fn every_command_and_flag_is_in_the_reference() {
    Cli::command().debug_assert();
    let mut missing = Vec::new();
    collect_undocumented(&Cli::command(), include_str!("../../docs/commands.md"), &mut missing);
    assert_eq!(missing, Vec::<String>::new());
}

#[test]
fn every_command_in_the_docs_parses() {
    let docs: String = pages().map(|page| fs::read_to_string(page).unwrap()).collect();
    let lines: Vec<&str> = docs.lines().filter(|line| line.starts_with("smackshapes ")).collect();
    assert!(lines.len() > 30);
    for line in lines {
        let words = shlex::split(line).unwrap().into_iter();
        let words = words.take_while(|word| ![">", "<", "|"].contains(&word.as_str()));
        assert!(Cli::try_parse_from(words).is_ok(), "{line}");
    }
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let target_of = |event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
            _ => None,
        };
        for link in pulldown_cmark::Parser::new(&text).filter_map(target_of).filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == part);
            let exists = if part.is_empty() { target.exists() } else { fs::read_to_string(target).is_ok_and(has_part) };
            assert!(exists, "{}: {link}", page.display());
        }
    }
}
