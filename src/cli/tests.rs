use std::fs;
use std::path::Path;

use clap::Command;

use super::*;

fn docs() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    pages
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

fn undocumented(command: &Command, reference: &str, missing: &mut Vec<String>) {
    let words: Vec<&str> = reference.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
    let flags = command.get_arguments().filter_map(|flag| flag.get_long()).map(|flag| format!("--{flag}"));
    missing.extend(flags.chain([command.get_name().to_string()]).filter(|name| !words.contains(&name.as_str())));
    command.get_subcommands().for_each(|command| undocumented(command, reference, missing));
}

#[test]
fn every_command_and_flag_is_in_the_reference() {
    Cli::command().debug_assert();
    let mut missing = Vec::new();
    undocumented(&Cli::command(), include_str!("../../docs/commands.md"), &mut missing);
    assert_eq!(missing, Vec::<String>::new());
}

#[test]
fn every_command_in_the_docs_parses() {
    let docs = docs();
    let lines: Vec<&str> = docs.lines().filter(|line| line.starts_with("smackshapes ")).collect();
    assert!(lines.len() > 30);
    for line in lines {
        let words = line.split_whitespace().take_while(|word| !["#", ">", "<", "|"].contains(word));
        assert!(Cli::try_parse_from(words).is_ok(), "{line}");
    }
}
