//! Functions, elements that are switched off, and the `where` of a deal.

use std::collections::HashSet;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

const BOX: &str = "box = { left = 5, right = 5, top = 5, bottom = 5 }";

fn text_of(scratch: &Scratch, flags: &str) -> String {
    Pdf::made_by(scratch, &format!("generate --compact {flags}")).text(1)
}

#[test]
fn functions_leave_columns_of_their_names_alone() {
    let text =
        "{{ sin(sin) }} {{ cos(cos) }} {{ sin(-180) }} {{ random(random) }} {{ random + 1 }}{{ sin(blank) }} end";
    let scratch = Scratch::deck("name,sin,cos,random,blank\na,30,180,1,\n", &format!("[e]\n{BOX}\ntext = '{text}'"));
    has(&text_of(&scratch, ""), &["0.5 -1 0 0 2 end"]);
    for (call, words) in [("sin(name)", "not an angle"), ("random(0)", "from 1 to"), ("cos(1, 2)", "takes one number")]
    {
        scratch.front(&format!("[e]\ntext = '{{{{ {call} }}}}'"));
        scratch.says(1, "check", &["front.toml:2", words]);
    }
}

#[test]
fn random_numbers_differ_by_piece_element_item_and_call_and_never_change() {
    let roll = "{{ random(1000000) }}";
    let front = format!(
        "[list]\n{BOX}\narrange = 'column'\neach = 'range(2)'\n\
         [list.one]\ntext = \"#{roll} #{roll} #{{{{ random(1000000) ~ ' #' ~ random(1000000) }}}}\"\n[list.two]\ntext = '#{roll}'"
    );
    let scratch = Scratch::deck("name\na\nb\n", &front);
    let rolls = |flags: &str| -> Vec<u32> {
        text_of(&scratch, flags).split(' ').filter_map(|word| word.strip_prefix('#')?.parse().ok()).collect()
    };
    let all = rolls("");
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 20);
    assert_eq!(all[..3], [554839, 341708, 752996]);
    scratch.write("cards.csv", "name\nb\n");
    assert_eq!(rolls(""), all[10..]);

    scratch.front("[e]\neach = 'range(30)'\ndot = { fill = 'red', box = { left = '{{ random(60) }}', top = '{{ random(60) }}', width = 2, height = 2 } }");
    let face = scratch.face("b");
    assert!(face.enumerate_pixels().any(|(x, y, pixel)| pixel.0 == [255, 0, 0] && x.abs_diff(y) > 100));
}

#[test]
fn random_numbers_do_not_mark_the_backs() {
    let scratch = Scratch::deck("name\na\nb\n", "background = 'red'");
    scratch.write("templates/layouts/back.toml", format!("[e]\n{BOX}\ntext = '{{{{ random(1000000) }}}}'"));
    scratch.ok("export png -o out");
    assert_eq!(scratch.names_in("out"), ["a.png", "b.png", "back.png", "deck.png", "hand.png"]);
}

#[test]
fn an_element_that_is_switched_off_needs_none_of_its_fields() {
    let scratch = Scratch::deck("name,kind\na,spell\n", "");
    let with_condition = |when: &str| {
        scratch.front(&format!("[e]\nwhen = {when}\nfill = '{{{{ tone }}}}'\nchild.text = '{{{{ power }}}}'"));
    };
    for when in ["false", "\"kind == 'beast'\""] {
        with_condition(when);
        scratch.ok("check");
    }
    for when in ["\"kind == 'spell'\"", "'ink_friendly'"] {
        with_condition(when);
        scratch.says(1, "check", &["no card has `tone`", "no card has `power`"]);
    }
    with_condition("'knd'");
    scratch.says(1, "check", &["did you mean `kind`"]);
}

#[test]
fn where_keeps_some_combinations() {
    let scratch = Scratch::deck("", "background = 'red'");
    let deal = |line: &str| {
        let lookup = "[lookup.a]\n0 = { tone = 'red' }\n'*' = { tone = 'blue' }";
        let deal = format!("[[deal]]\n{line}\ncombine = {{ a = [0, 1, 2], b = [0, 1, 2] }}\nspread = {{ c = [1, 2] }}");
        scratch.write("templates/deck.toml", format!("format = 3\n{deal}\n{lookup}"));
    };
    let cards = |line: &str| {
        deal(line);
        scratch.json("cards")["cards"].as_array().unwrap().clone()
    };
    let dominoes = cards("where = 'a <= b'");
    let ids: Vec<&str> = dominoes.iter().map(|card| card["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["0-0", "0-1", "0-2", "1-1", "1-2", "2-2"]);
    assert_eq!(dominoes.iter().filter(|card| card["c"] == 1).count(), 3);
    assert_eq!(cards("where = \"a_tone == 'red'\"\ncount = 2").len(), 6);
    assert_eq!(cards("where = 'a >= 0'"), cards(""));
    for (condition, words) in [("a < c", "does not combine `c`"), ("a > 9", "no combination"), ("a = b", "two signs")] {
        deal(&format!("where = '{condition}'"));
        scratch.says(1, "cards", &["deck.toml:3", words]);
    }
    let values = format!("{:?}", Vec::from_iter(0..99));
    let huge = format!("format = 3\n[[deal]]\nwhere = 'a'\ncombine = {{ a = {values}, b = {values}, c = {values} }}");
    scratch.write("templates/deck.toml", huge);
    scratch.says(1, "cards", &["100000 combinations"]);
}
