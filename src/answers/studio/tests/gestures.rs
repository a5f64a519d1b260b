use serde_json::{Value, json};

use super::{FRONT, Page, ProjectFiles, TABLE};
use crate::base::dice::Dice;

/// Lengths are rounded to 0.1 mm, and a corner may take two of them.
const ROUNDING: f64 = 0.16;

/// A project of each style, one of them as Windows saves it, and projects that were written by hand.
fn projects() -> Vec<Page> {
    let mut pages = Vec::from(
        ["classic", "pencil", "ink-saver", "bold"].map(|style| Page::started("cards.csv", TABLE.as_bytes(), style)),
    );
    let mut windows = pages[0].files.clone();
    windows.insert(FRONT.into(), format!("\u{feff}{}", pages[0].text(FRONT).replace('\n', "\r\n")).into());
    let game = pages[0].ask(json!({"ask": "gameFiles", "language": "en"})).unwrap().1;
    pages.extend([windows, game].map(Page::of));
    pages.extend(["lantern-isles", "moss-and-ember", "playing-cards"].map(Page::example));
    pages
}

fn paths(element: &Value) -> Vec<Vec<String>> {
    let with_own =
        |child: &Value| [vec![serde_json::from_value(child["path"].clone()).unwrap()], paths(child)].concat();
    element["children"].as_array().unwrap().iter().flat_map(with_own).collect()
}

fn random_edit(dice: &mut Dice, all: &[Vec<String>]) -> Value {
    let (path, other) = (dice.pick(all).clone(), dice.pick(all).clone());
    let (name, parent) = other.split_last().unwrap();
    let lengths: [f32; 4] = std::array::from_fn(|_| dice.between(-4.0, 4.0));
    let word = *dice.pick(&["plain", "two words", "żółw", "it's \"so\"", "a#b = c", "[x]\\"]);
    let keys = [
        ("fill", json!("#123456")),
        ("radius", json!(1.5)),
        ("text", json!(word)),
        ("fill", json!(null)),
        ("box.width", json!("40%")),
    ];
    let (key, value) = dice.pick(&keys).clone();
    let edits = [
        json!({"type": "move", "path": path, "by": lengths[..2]}),
        json!({"type": "resize", "path": path, "edges": lengths}),
        json!({"type": "turn", "path": path, "by": lengths[0] * 20.0}),
        json!({"type": "set", "path": path, "key": key, "value": value, "replacesFormula": false}),
        json!({"type": "setVisibility", "path": path, "isHidden": dice.below(2) == 0, "condition": dice.pick(&[None, Some("position > 1")])}),
        json!({"type": "add", "parent": parent, "kind": dice.pick(&["text", "picture", "shape", "row", "column"]), "words": word, "isOnDark": false}),
        json!({"type": "remove", "path": path}),
        json!({"type": "rename", "path": path, "name": word}),
        json!({"type": "duplicate", "path": path}),
        json!({"type": "place", "path": path, "parent": parent, "before": name}),
        json!({"type": "place", "path": path, "parent": other, "before": null}),
    ];
    dice.pick(&edits).clone()
}

fn comments(files: &ProjectFiles) -> Vec<String> {
    let texts =
        files.iter().filter(|(path, _)| path.ends_with(".toml")).map(|(_, bytes)| String::from_utf8_lossy(bytes));
    texts.flat_map(|text| Vec::from_iter(text.lines().filter(|line| line.starts_with('#')).map(String::from))).collect()
}

#[test]
fn any_edit_is_made_whole_or_refused_and_its_undo_gives_the_same_bytes() {
    let mut made = 0;
    for (number, mut page) in (0..).zip(projects()) {
        let (mut dice, mut history) = (Dice::new(number, "edits", 0), Vec::new());
        for _ in 0..30 {
            let (old, (view, pixels)) = (page.files.clone(), page.canvas());
            let edit = random_edit(&mut dice, &paths(&view["layout"]["root"]));
            match page.try_edit(edit.clone()) {
                Ok(_) => history.push((old.clone(), pixels)),
                Err(problem) => assert!(
                    !["bug", "edit-breaks-toml"].contains(&problem["code"].as_str().unwrap()),
                    "{edit}: {problem}"
                ),
            }
            assert!(page.engine_files() == page.files, "{edit}");
            let kept = comments(&page.files);
            assert!(edit["type"] == "remove" || comments(&old).iter().all(|comment| kept.contains(comment)), "{edit}");
            let front = page.files.get(FRONT).map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default();
            assert!(
                !front.contains('\r') || front.starts_with('\u{feff}') && !front.replace("\r\n", "").contains('\n'),
                "{edit}"
            );
        }
        made += history.len();
        // Only the layouts were read again after each edit, which must come to the same.
        let mut fresh = Page::of(page.files.clone());
        assert!(
            fresh.canvas() == page.canvas() && fresh.ask(json!({"ask": "game"})) == page.ask(json!({"ask": "game"}))
        );
        for (files, pixels) in history.into_iter().rev().step_by(4) {
            page.restore(&files);
            assert!(page.engine_files() == files && page.canvas().1 == pixels);
        }
    }
    assert!(made > 150, "{made}");
}

#[track_caller]
fn assert_near(found: [f64; 4], wanted: [f64; 4], what: &str) {
    assert!(
        found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= ROUNDING),
        "{what}: {found:?}, not {wanted:?}"
    );
}

#[test]
fn a_move_by_some_length_moves_the_drawn_element_by_that_length() {
    let mut moved = 0;
    for (number, mut page) in (0..).zip(projects()) {
        let (mut dice, old) = (Dice::new(number, "moves", 0), page.files.clone());
        for path in paths(&page.canvas().0["layout"]["root"]) {
            let (name, by) = (path.join("."), [(); 2].map(|()| f64::from(dice.between(-3.0, 3.0))));
            let Some(before) = page.corners(&name) else { continue };
            if page.try_edit(json!({"type": "move", "path": path, "by": by})).is_ok() {
                assert_near(
                    page.corners(&name).unwrap(),
                    std::array::from_fn(|place| before[place] + by[place % 2]),
                    &name,
                );
                moved += 1;
            }
            page.restore(&old);
        }
    }
    assert!(moved > 40, "{moved}");
}

const LAYOUT: &str = "# The cost.\n[cost]\ntext = '{{ cost }}'  # From the table.\nbox = { right = \"0.2in\", top = 4, width = \"20%\", height = 9 }\n\n\
    [twin]\nlike = \"cost\"\n\n[bar]\nbox = { left = \"{{ cost }}\", top = 30, width = 9, height = 9 }\nfill = \"red\"\n\n\
    [list]\narrange = \"column\"\nbox = { left = 5, right = 5, top = 50, height = 20 }\none.text = \"One\"\ntwo.text = \"Two\"\n";

#[test]
fn a_gesture_changes_the_smallest_span_and_keeps_units_and_anchors() {
    let mut page = Page::with_front(LAYOUT);
    page.edit(json!({"type": "move", "path": ["cost"], "by": [-2.54, 1.04]}));
    assert_eq!(page.text(FRONT), LAYOUT.replace("\"0.2in\", top = 4,", "\"0.3in\", top = 5,"));
    page.edit(json!({"type": "resize", "path": ["cost"], "edges": [-6.35, 0, 0, 0]}));
    assert_eq!(
        page.text(FRONT),
        LAYOUT.replace("\"0.2in\", top = 4, width = \"20%\"", "\"0.3in\", top = 5, width = \"30%\"")
    );
}

#[test]
fn a_turned_element_is_resized_along_its_own_edges() {
    let mut page = Page::with_front(LAYOUT);
    page.edit(json!({"type": "turn", "path": ["cost"], "by": 90}));
    let [left, top, right, bottom] = page.corners("cost").unwrap();
    page.edit(json!({"type": "resize", "path": ["cost"], "edges": [0, 0, 5, 0]}));
    assert_near(page.corners("cost").unwrap(), [left, top, right, bottom + 5.0], "cost");
}

#[test]
fn no_formula_and_no_base_is_overwritten_unasked() {
    let mut page = Page::with_front(LAYOUT);
    let base = page.corners("cost").unwrap();
    page.edit(json!({"type": "move", "path": ["twin"], "by": [0, 10]}));
    assert_eq!(page.corners("cost").unwrap(), base);
    assert!(page.text(FRONT).starts_with(&LAYOUT[..LAYOUT.find("\n\n[bar]").unwrap()]));
    assert_eq!(page.refuses(json!({"type": "move", "path": ["bar"], "by": [3, 0]})), "value-is-computed");
    page.edit(json!({"type": "move", "path": ["bar"], "by": [0, 3]}));
    let set_text = |replaces: bool| json!({"type": "set", "path": ["cost"], "key": "text", "value": "7", "replacesFormula": replaces});
    assert_eq!(page.refuses(set_text(false)), "value-is-computed");
    page.edit(set_text(true));
    assert!(page.text(FRONT).contains("text = '7'  # From the table."));
    assert_eq!(page.refuses(json!({"type": "remove", "path": ["cost"]})), "element-is-base");
    assert_eq!(
        page.refuses(json!({"type": "set", "path": ["bar"], "key": "fill", "value": "rde", "replacesFormula": false})),
        "wrong-value"
    );
}

#[test]
fn an_element_in_a_column_is_reordered_and_keeps_its_place_when_taken_out() {
    let mut page = Page::with_front(LAYOUT);
    assert_eq!(page.refuses(json!({"type": "move", "path": ["list", "two"], "by": [0, -9]})), "element-in-flow");
    let first = page.corners("list.one").unwrap();
    page.edit(json!({"type": "place", "path": ["list", "two"], "parent": ["list"], "before": "one"}));
    assert_near(page.corners("list.two").unwrap(), first, "two");
    assert_eq!(
        page.edit(json!({"type": "place", "path": ["list", "two"], "parent": [], "before": null})),
        json!(["two"])
    );
    assert_near(page.corners("two").unwrap(), first, "two");
}

#[test]
fn a_trial_shows_an_edit_and_keeps_nothing() {
    let mut page = Page::with_front(LAYOUT);
    let (before, edit) = (page.canvas().1, json!({"type": "move", "path": ["bar"], "by": [0, 8]}));
    let question =
        json!({"ask": "canvas", "target": page.target(), "viewport": {"density": 1, "hasBleed": false}, "trial": edit});
    let tried = page.ask(question).unwrap().1.pop_first().unwrap().1;
    assert!(tried != before && page.canvas().1 == before && page.engine_files() == page.files);
    page.edit(edit);
    assert!(page.canvas().1 == tried);
}

#[test]
fn a_layout_with_old_line_ends_is_drawn_and_says_why_it_cannot_be_edited() {
    let mut page = Page::with_front("[block]\rfill = \"red\"\rbox = { width = 9, height = 9 }\r");
    assert!(page.corners("block").is_some());
    assert_eq!(page.refuses(json!({"type": "move", "path": ["block"], "by": [1, 0]})), "odd-line-ends");
}
