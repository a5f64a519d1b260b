//! Things that are each within their limit, tried together. The caps only stop a run that has got out of hand.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::scratch::{Scratch, has};

const MEMORY_KB: u32 = 1_000_000;
const CPU_SECONDS: u32 = 100;
const TITLE: &str = "[a]\ntext = '{{ name }}'";

#[track_caller]
fn capped(scratch: &Scratch, code: i32, line: &str, words: &str) {
    let script = format!("ulimit -d {MEMORY_KB}; ulimit -t {CPU_SECONDS}; exec \"$0\" {line}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_smackshapes")]).current_dir(scratch.path("."));
    let output = command.env("RAYON_NUM_THREADS", "2").output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(code), "{line}: {}", said.chars().take(2000).collect::<String>());
    has(&said, &[words]);
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn deck(keys: &str) -> Scratch {
    let scratch = Scratch::deck("name\nWolf\n", TITLE);
    scratch.append("templates/deck.toml", keys);
    scratch
}

#[test]
fn rows_times_fields() {
    let wide = format!("name{}\n{}", each(100_000, |i| format!(",c{i}")), each(9000, |i| format!("n{i}\n")));
    capped(&Scratch::deck(&wide, TITLE), 1, "check", "limit of 1000000 cells");
    let (values, long) = (each(1000, |i| format!("{i},")), "x".repeat(1_000_000));
    for deal in [
        format!("shuffle = {{ a = [{values}] }}"),
        format!("spread = {{ a = '{long}' }}"),
        format!("spread = {{ '{long}' = 1 }}"),
        format!("[deal.spread]\n{}", each(50_000, |i| format!("f{i} = 1\n"))),
        format!("[deal.mix]\n{}", each(50, |i| format!("f{i} = {{ of = [1], count = 100 }}\n"))),
        format!("pick = {{ a = [{{ text = 'a', more = '{long}' }}] }}"),
        format!("spread = {{ a = 1 }}\n[lookup.a]\n1 = {{ b = '{long}' }}"),
    ] {
        capped(&deck(&format!("[[deal]]\ncount = 9000\n{deal}")), 1, "check", "limit of 1000000 cells");
    }
    let lookup = format!("[lookup.name]\n{}", each(20_000, |i| format!("v{i} = {{ k{i} = 1 }}\n")));
    capped(&deck(&lookup), 1, "check", "limit of all lookups");
    capped(
        &deck("[[deal]]\ncombine = { 1 = [2] }\nmix = { x = { of = ['a'], count = -1 } }"),
        1,
        "check",
        "not a count",
    );
}

#[test]
fn a_long_cell_repeated() {
    let cell = format!("<table-cell><p>{}</p></table-cell>", "x".repeat(100_000));
    let content = format!("<a><table name='t'><table-row number-rows-repeated='900000'>{cell}</table-row></table></a>");
    let scratch = deck("");
    scratch.write("cards.csv", crate::api::zip_of("content.xml", content.as_bytes()));
    capped(&scratch, 1, "cards", "limit of 1000000 cells");
    scratch.write("cards.csv", format!("name,rules\nWolf,{}\n", "x".repeat(70_000)));
    capped(&scratch, 0, "cards", "Wolf");
}

#[test]
fn text_that_multiplies() {
    let scratch = deck(&format!("[replace]\n'~' = '{}'", "x".repeat(1_000_000)));
    scratch.write("cards.csv", format!("name\n{}\n", "~".repeat(19_000)));
    capped(&scratch, 1, "check", "limit of 20000 characters");
    let tiles = "[a]\narrange = 'pattern'\n[a.b]\ntext = '{{ name }}'\nbox = { width = 2, height = 2 }";
    capped(&Scratch::deck(&format!("name\n{}\n", "a ".repeat(9000)), tiles), 1, "check", "limit of 20000 characters");
    capped(&deck(&format!("title = '{}'", "x".repeat(1_000_000))), 1, "check", "limit is 2000 characters");
}

#[test]
fn a_picture_without_height() {
    let scratch = Scratch::deck("name\nWolf\n", "background = 'art/a.svg'");
    scratch.write(
        "art/a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='1e9' height='1'><path d='M0 0H1e9V1Z'/></svg>",
    );
    for line in ["generate", "generate --compact"] {
        capped(&scratch, 0, line, "1 card");
    }
}

#[test]
fn the_most_cards_with_the_most_fields() {
    let table =
        format!("name{}\n", each(90, |i| format!(",c{i}"))) + &each(10_000, |i| format!("n{i}{}\n", ",x".repeat(90)));
    capped(&Scratch::deck(&table, TITLE), 0, "generate --compact --backs duplex", "10000 cards");
}

#[test]
fn many_cards_with_the_most_on_each() {
    let table = format!("name,rules\n{}", each(2000, |i| format!("n{i},{}\n", "word ".repeat(3))));
    let layout =
        "[a]\neach = 'range(1000)'\narrange = 'grid'\n[a.b]\ntext = '{{ rules }}'\nfill = 'red'\nfont-size = 1";
    capped(&Scratch::deck(&table, layout), 1, "generate --compact", "these cards together are over the limit");
}

#[test]
fn many_large_cutouts() {
    let scratch = Scratch::deck(
        &format!("name\n{}", each(80, |i| format!("p{i}\n"))),
        "[a]\nimage = 'art/{{ name }}'\ncutout = true\nbox.width = 9",
    );
    let mut bytes = std::io::Cursor::new(Vec::new());
    let stripes = image::GrayAlphaImage::from_fn(2000, 2000, |_, y| [0, if y % 200 < 190 { 255 } else { 0 }].into());
    stripes.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    for i in 0..80 {
        scratch.write(&format!("art/p{i}.png"), bytes.get_ref());
    }
    capped(&scratch, 0, "generate --dpi 72", "80 cards");
}
