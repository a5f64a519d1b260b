//! The editor, used by someone who never opens its Files view.

use smackshapes::Files;

use super::{FRONT, WOODS, open, photo, text_of, unpack};
use crate::driver::{ALT, Browser, CONTROL, END, ENTER, Engine, RIGHT, SETTLED, SHIFT, UP, engine};
use crate::scratch::{Scratch, checkout, has};

const POKER: [f64; 2] = [63.5, 88.9];
const BLOCKS: &str = "# A block.\n[block]\nfill = \"red\"  # Loud.\nbox = { right = 10, top = 10, width = 20, height = 20 }\n\n\
    [list]\narrange = \"column\"\nbox = { left = 5, right = 5, top = 55, height = 20 }\none.text = \"{{ name }}\"\ntwo.text = \"{{ text }}\"\n";

impl Browser {
    /// A point of a poker card, in millimeters.
    fn on_card(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.point("#piece", [x / POKER[0], y / POKER[1]])
    }

    fn open_blocks(&self, scratch: &Scratch) {
        let mut files = Files::new();
        for (path, text) in
            [("templates/deck.toml", "format = 3\ncards = \"cards.csv\"\n"), ("cards.csv", WOODS), (FRONT, BLOCKS)]
        {
            files.insert(path, text).unwrap();
        }
        scratch.write("blocks.zip", files.to_zip());
        self.upload("open-files", &[scratch.path("blocks.zip")]);
        self.until_designing();
    }

    #[track_caller]
    fn until_fields(&self, wanted: &[(&str, &str)]) {
        for (key, value) in wanted {
            self.until(&format!("$('#key-{key}').value === '{value}' && {SETTLED}"));
        }
    }
}

fn changed_paths<'a>(old: &Files, new: &'a Files) -> Vec<&'a str> {
    new.iter().filter(|(path, bytes)| old.get(path) != Some(bytes)).map(|(path, _)| path).collect()
}

#[test]
#[ignore = "needs a browser"]
fn gestures_change_just_their_own_numbers() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    browser.open_blocks(&scratch);
    browser.assert_fits_its_window();
    // The block's middle comes near the card's, and snaps to it.
    browser.drag("mouse", browser.on_card([43.5, 20.0]), browser.on_card([32.3, 27.0]));
    browser.until_fields(&[("box-right", "21.8"), ("box-top", "17")]);
    browser.drag("mouse", browser.point("[data-handle='0.5 1']", [0.5; 2]), browser.on_card([31.7, 49.0]));
    browser.until_fields(&[("box-height", "32")]);
    browser.drag("mouse", browser.point("[data-handle=turn]", [0.5; 2]), browser.on_card([60.0, 33.5]));
    browser.until_fields(&[("turn", "90")]);
    browser.press(&format!("{RIGHT}{RIGHT}{SHIFT}{UP}"));
    browser.press(&format!("{ALT}{RIGHT}"));
    browser.until_fields(&[("box-width", "21")]);
    browser.press(&format!("{CONTROL}z"));
    browser.until_fields(&[("box-width", "20"), ("box-right", "19.8"), ("box-top", "16.9")]);
    browser.assert_accessible();

    browser.click("[data-path='list.two']");
    browser.drag("mouse", browser.point("polygon.selected", [0.5; 2]), browser.on_card([31.7, 54.0]));
    browser.until("$$('[role=treeitem]').map((row) => row.dataset.path).join() === ',block,list,list.two,list.one'");
    let (old, new) = (
        "one.text = \"{{ name }}\"\ntwo.text = \"{{ text }}\"\n",
        "two = { text = \"{{ text }}\" }\none.text = \"{{ name }}\"\n",
    );
    let wanted = BLOCKS
        .replace(old, new)
        .replace("10, top = 10, width = 20, height = 20 }", "19.8, top = 16.9, width = 20, height = 32 }\nturn = 90");
    assert_eq!(text_of(&browser.project(), FRONT), wanted);

    browser.drag("mouse", browser.point("[data-path=block]", [0.5; 2]), browser.point("[data-path=list]", [0.5; 2]));
    browser.until("$('[aria-selected=true]').dataset.path === 'list.block'");
    browser.fill("#key-fill", "rde");
    browser.until("$('#notice.refusal').innerText.includes('rde') && $('#key-fill').value === 'red'");
    while browser.eval("$('#undo').ariaDisabled") == "false" {
        browser.redraws(|| browser.click("#undo"));
    }
    assert_eq!(text_of(&browser.project(), FRONT), BLOCKS);
    // WebKit's driver has no finger.
    if engine() != Engine::WebKit {
        browser.drag("touch", browser.on_card([43.5, 20.0]), browser.on_card([43.5, 40.0]));
        browser.until_fields(&[("box-top", "30"), ("box-right", "10")]);
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_spreadsheet_becomes_a_restyled_deck_with_cropped_pictures() {
    let (scratch, browser) = (Scratch::new(), open("en-GB", "design=true"));
    browser.assert_accessible();
    browser.start_from(&scratch, "night-woods.csv", WOODS, "classic");
    scratch.ok("init night-woods --from night-woods.csv");
    let first = browser.project();
    assert_eq!(first.get(FRONT).unwrap(), scratch.read(&format!("night-woods/{FRONT}")));

    browser.upload("own-picture", &[photo(&scratch, "bear.png"), photo(&scratch, "Owl.png")]);
    browser.until(&format!(
        "$('#notice').innerText.includes('Each picture') && $('#crop, #key-image') !== null && {SETTLED}"
    ));
    browser.redraws(|| browser.upload("own-picture", &[photo(&scratch, "holiday.png")]));
    browser.until(&format!("$('#crop-bar') !== null && {SETTLED}"));
    browser.redraws(|| browser.type_in("#crop-zoom", &RIGHT.to_string().repeat(10)));
    browser.until(&format!("$('#crop-zoom').value === '1.5' && {SETTLED}"));
    browser.redraws(|| browser.drag("mouse", browser.on_card([40.0, 30.0]), browser.on_card([20.0, 30.0])));
    browser.assert_accessible();
    // The piece grows again once the bar is gone.
    browser.redraws(|| browser.click("#crop-done"));

    browser.drag("mouse", browser.on_card([40.0, 8.0]), browser.on_card([40.0, 8.0]));
    browser.until("$('#element-name').value === 'title' && $('#key-text-cell').value === 'Wolf'");
    browser.redraws(|| browser.pick("#key-color-tie", "column type"));
    browser.redraws(|| browser.fill("#key-color-0", "#aa0000"));
    browser.redraws(|| browser.click("#add-picture"));
    browser.click("#key-image");
    browser.type_in("#picker-search", "krone");
    browser.until("$('#pictograms button').dataset.name === 'crown'");
    browser.assert_accessible();
    browser.redraws(|| browser.click("[data-name=crown]"));
    browser.pick("#shown-on", "some");
    browser.pick("#when-column", "cost");
    browser.pick("#when-test", "above");
    browser.until(&format!("$('[aria-selected=true]').classList.contains('absent') && {SETTLED}"));
    browser.click("[data-path='body.panel.rules']");
    browser.click("#longest");
    browser.until("$('#place').textContent === '3 / 3' && !$('[data-path=picture1]').classList.contains('absent')");

    let project = browser.project();
    let changed = [
        "art/pictures/Owl.png",
        "art/pictures/bear.png",
        "art/pictures/holiday.png",
        "night-woods.csv",
        "templates/deck.toml",
        FRONT,
    ];
    assert_eq!(changed_paths(&first, &project), changed);
    has(
        &text_of(&project, FRONT),
        &["image = \"icon:crown\"", "when = \"cost > 2\"", "color = \"{{ type_title_color }}\""],
    );
    has(
        &text_of(&project, "night-woods.csv"),
        &["Wolf,Beast,2,Howl.,holiday.png,0.6", ",1.5\r\nOwl,Bird,1,\"Hoot, twice.\",Owl.png,,\r\n"],
    );
    let layout = text_of(&project, FRONT);
    let lost: Vec<_> = text_of(&first, FRONT).lines().filter(|line| !layout.contains(line)).map(String::from).collect();
    assert_eq!(lost, [""; 0]);
    unpack(&project, &scratch, "mine");
    browser.show_tab("print");
    browser.assert_prints_as("#download", &scratch, "--project mine");
    // The command finds the same fingerprints as the page has written.
    has(&scratch.exits(0, "generate --project mine --since from-page.pdf -o none.pdf").0, &["Nothing to print"]);
}

#[test]
#[ignore = "needs a browser"]
fn a_whole_game_is_made_from_nothing_with_the_mouse() {
    let (scratch, browser) = (Scratch::new(), open("en-GB", "design=true"));
    browser.click("#blank");
    browser.click("#style-pencil");
    browser.until_designing();
    browser.show_tab("game");
    browser.fill("#game-title", "Campfire");
    browser.click("#add-component");
    browser.click("#design-1");
    browser.until(&format!("$('#component')?.value === '1' && $('#piece') !== null && {SETTLED}"));
    browser.redraws(|| browser.click("#add-shape"));
    browser.show_tab("rules");
    browser.click("#add-rulebook");
    browser.click(".cm-content");
    browser.press(&format!("{CONTROL}{END}"));
    browser.press("The last one awake wins.");
    browser.until(&format!("$('#rulebook-pages img') !== null && {SETTLED}"));

    let project = browser.project();
    has(&text_of(&project, "templates/deck.toml"), &["[component.cards]", "kind = \"token\"", "[rulebook]"]);
    has(&text_of(&project, "templates/layouts/tokens.toml"), &["[shape1]"]);
    unpack(&project, &scratch, "mine");
    browser.show_tab("print");
    browser.until("$('#count').innerText.startsWith('24 pieces')");
    let first_page = browser.assert_prints_as("#download", &scratch, "--project mine").text(1);
    has(&first_page, &["Campfire", "The last one awake wins."]);
}

#[test]
#[ignore = "needs a browser"]
fn a_workbook_is_edited_as_a_copy_and_only_the_changes_are_printed() {
    let (scratch, browser) = (Scratch::new(), open("en-GB", "design=true"));
    browser.click("#example-moss-and-ember");
    browser.until_designing();
    browser.show_tab("print");
    scratch.write("first.pdf", browser.download(|| browser.click("#download")).1);
    browser.until("$('#unchanged') !== null");

    browser.show_tab("table");
    browser.click("#cell-1-0");
    browser.until("$('#place').textContent.startsWith('2 /')");
    browser.press(&format!("Ash{ENTER}"));
    browser.click("#answer-0");
    browser.until(&format!("$('#cell-1-0').textContent === 'Ash' && {SETTLED}"));
    // Two cells go through the clipboard to the row below.
    browser.click("#cell-0-2");
    browser.press(&format!("{SHIFT}{RIGHT}"));
    browser.press(&format!("{CONTROL}c"));
    browser.click("#cell-1-2");
    browser.press(&format!("{CONTROL}v"));
    browser
        .until("[2, 3].every((column) => $(`#cell-1-${column}`).textContent === $(`#cell-0-${column}`).textContent)");
    browser.click("[role=columnheader] button");
    browser.until("$('[role=gridcell]').textContent === 'Ash'");
    browser.type_in("#filter", "ASH");
    browser.until("$$('[role=rowheader]').length === 1");

    let project = browser.project();
    assert!(
        project.get("cards.xlsx").unwrap() == std::fs::read(checkout("examples/moss-and-ember/cards.xlsx")).unwrap()
    );
    unpack(&project, &scratch, "mine");
    browser.show_tab("print");
    browser.until("$$('#to-print li').length === 1 && $('#to-print').textContent.includes('Ash') && $$('#to-take-out li').length === 1");
    browser.assert_prints_as("#download-changes", &scratch, "--project mine --since first.pdf");
    browser.until("$('#unchanged') !== null");
    browser.upload("earlier-pdf", &[scratch.path("first.pdf")]);
    browser.until("$$('#to-print li').length === 1");

    browser.pick("#export-kind", "vtt");
    let (name, table) = browser.download(|| browser.click("#export"));
    assert!(name.ends_with(".vtt") && Files::from_zip(&table).unwrap().iter().count() > 3);
    browser.click("#show-chart");
    browser.click("#odds");
    browser.until("$('#chart pre').textContent.includes('hand of 5')");
    browser.assert_accessible();
    assert!(browser.download(|| browser.click("#download-chart")).1.starts_with(b"\x89PNG"));
    browser.click("#chart .close");

    browser.click("#projects-open");
    browser.upload("open-files", &[checkout("examples/moss-and-ember/cards.xlsx")]);
    browser.click("#answer-0");
    browser.until("$('#notice').textContent.includes('The rows now come from')");
    assert_eq!(changed_paths(&project, &browser.project()).len(), 1);
}
