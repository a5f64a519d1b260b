//! The `shapez` commands.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

#[test]
fn machines_take_codes_that_start_with_dashes() {
    let scratch = Scratch::new();
    assert_eq!(scratch.ok("shapez stack ----RuRu CuCu----"), "CuCuRuRu\n");
    assert_eq!(scratch.ok("shapez cut --------"), "-------- --------\n");
    assert_eq!(scratch.ok("shapez cut Sr----Sb:CgCgCg-- --rules shapez1"), "Sr------:CgCg---- ------Sb:----Cg--\n");
    assert_eq!(scratch.ok("shapez pin-quadrant --layers 5 --CuCu-- 2"), "--CuP---\n");
    let explained = scratch.ok("shapez cut crSb--cr:CgCgCg-- --explain");
    has(
        &explained,
        &["cr NE: shatters", "Cg SW: is unsupported, and falls to layer 1", "Cg NE + Cg SE: rests on Sb SE"],
    );
    scratch.says(1, "shapez cut CuCx----", &["character 4", "   ^", "a color stands here"]);
    scratch.says(1, "shapez cut --------:Cu------", &["settle it first"]);
    scratch.says(1, "shapez pin CuCu---- --rules shapez1", &["shapez 1 has no `pin`"]);
}

#[test]
fn batch_answers_each_line_and_names_a_bad_one() {
    let lines = b"rules\top\ta\tb\r\nshapez1\tstack\tCp------\t--Rr----\r\n\r\nshapez2\tcut\tCrCrRbRb\t\tmine\nshapez2\tcutt\tCrCrRbRb\n";
    let output = Scratch::new().feed("shapez batch", lines);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"CpRr----\nCrCr---- ----RbRb\n"[..]));
    has(&String::from_utf8_lossy(&output.stderr), &["line 5", "did you mean `cut`?"]);
}

#[test]
fn solve_prints_a_plan_or_the_bound_it_reached() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.exits(0, "shapez solve CuCuRuRu --from ----RuRu,CuCu---- --machines stack").0,
        "stack ----RuRu CuCu---- -> CuCuRuRu\n"
    );
    scratch.says(1, "shapez solve SuSuSuSu --from CuCuCuCu --max-steps 3", &["--max-steps 3", "may exist"]);
    scratch.says(1, "shapez solve SuSuSuSu --from CuCuCuCu --max-states 50", &["--max-states 50", "may exist"]);
}

#[test]
fn an_animation_loops_without_a_jump() {
    let scratch = Scratch::new();
    scratch.ok("shapez cut Sr----Sb:CgCgCg-- --animate a.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::io::Cursor::new(scratch.read("a.gif"))).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<Vec<u8>> = decoder.into_iter().map(|frame| frame.unwrap().buffer.into_owned()).collect();
    let change =
        |i: usize| frames[i].iter().zip(&frames[(i + 1) % frames.len()]).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(frames.len() > 30 && change(frames.len() - 1) < (0..frames.len() - 1).map(change).max().unwrap() / 2);
}

#[test]
fn puzzles_are_duplex_with_a_back_of_their_own_each() {
    let scratch = Scratch::new();
    let pdf = Pdf::made_by(&scratch, "shapez puzzles --dpi 100");
    has(&pdf.summary, &["36 cards, 10 pages", "flip on the long edge"]);
    has(&pdf.text(1), &["How to play", "tobspr Games"]);
    assert_eq!(pdf.images().iter().filter(|&&size| size == (250, 350)).count(), 72);
    let list = scratch.ok("shapez puzzles --list");
    let target = list.lines().find(|line| line.starts_with("puzzle-30,")).unwrap().split(' ').nth(3).unwrap();
    let back = Pdf::made_by(&scratch, "shapez puzzles --only puzzle-30 --compact --no-rules").text(2);
    assert!(back.replace(' ', "").contains(target), "{back} {target}");
    let flags = "--only puzzle-30 --backs fold --paper letter --card tarot --compact --ink-friendly --no-rules --box";
    has(&Pdf::made_by(&scratch, &format!("shapez puzzles {flags}")).summary, &["1 card, 2 pages"]);
}

#[test]
fn plan_prints_steps_that_the_machines_repeat() {
    let scratch = Scratch::new();
    let line = "shapez plan RuCw--Cw:----Ru-- --rules shapez1";
    let (text, said) = scratch.exits(0, &format!("{line} --draw logo.png"));
    has(&said, &["verified by replay; not proven shortest"]);
    let json: serde_json::Value =
        serde_json::from_str(&scratch.exits(0, &format!("{line} --format json --draw logo.pdf")).0).unwrap();
    let codes = |list: &serde_json::Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap() };
    let mut bench: Vec<String> = Vec::new();
    for (step, line) in json["steps"].as_array().unwrap().iter().zip(text.lines()) {
        let (asked, answer) = line.split_once(" -> ").unwrap();
        assert_eq!(scratch.ok(&format!("shapez {asked} --rules shapez1")).trim(), answer);
        assert!(asked.starts_with(step["op"].as_str().unwrap()) && codes(&step["outputs"]).join(" ") == answer);
        for input in codes(&step["inputs"]).iter().filter(|code| **code != code[..2].repeat(4) || !code.ends_with('u'))
        {
            bench.remove(bench.iter().position(|made| made == input).expect(input));
        }
        bench.extend(codes(&step["outputs"]));
    }
    assert!(bench.contains(&"RuCw--Cw:----Ru--".into()) && scratch.picture("logo.png").width() > 1500);
    let chart = Pdf::open(&scratch, "logo.pdf").text(1);
    for (number, line) in (1..).zip(text.lines()) {
        has(&chart, &[&format!("{number}. {}", line.split(' ').next().unwrap())]);
    }
    scratch.says(1, &format!("{line} --draw logo.svg"), &["is not a .png file"]);
}

#[test]
fn plan_says_impossible_only_with_a_proof() {
    let scratch = Scratch::new();
    scratch.says(
        1,
        "shapez plan XuXuXuXu",
        &["is impossible", "has the part Xu", "no machine makes a solid of a new form"],
    );
    scratch.says(1, "shapez plan Xr------ --from XuXuXuXu", &["is impossible", "refined"]);
    scratch.says(1, "shapez plan CuP----- --machines cut,stack", &["is impossible", "only `pin` makes pins"]);
    let said = scratch.exits(1, "shapez plan CuRu---- --machines cut,stack").1;
    assert!(said.contains("no plan was found") && !said.contains("impossible"));
    scratch.says(1, "shapez solve CrRgSbWy --max-steps 2", &["`smackshapes shapez plan`"]);
}

#[test]
fn todays_codes_and_a_spreadsheets_columns_are_read() {
    let scratch = Scratch::new();
    assert_eq!(scratch.ok("shapez paint XrYkCuck k"), "XrYkCkck\n");
    has(
        &scratch.ok("shapez destroy-half crSb--cr:CgCgCg-- --explain --animate a.gif"),
        &["--Sb----:CgCg----\n", "is removed"],
    );
    scratch.ok("shapez draw XrYkCuck:XkYr---- -o a.png");
    scratch.says(1, "shapez cut XuXuXuXu --rules shapez1", &["no refined solids"]);
    for code in ["HuHuHuHuHuHu", "P-P-P-P-P-P-:crcrcrcrcrcr", "FrGr----"] {
        scratch.says(1, &format!("shapez cut {code}"), &["hex mode"]);
    }
    let lines = b"\"note\"\t\"B\"\t\"a\"\t\"op\"\n\"a \"\"tab\"\"\there\"\t\"----RuRu\"\t\"CuCu----\"\t\"stack\"\n5\" wide\t\"\"\tCuRuSuWu\trotate-cw\n";
    assert_eq!(String::from_utf8(scratch.feed("shapez batch", lines).stdout).unwrap(), "CuCuRuRu\nWuCuRuSu\n");
}
