//! The editor's tasks, done without a pointer.

use std::path::PathBuf;

use serde_json::json;
use smackshapes::Files;

use super::{FRONT, WOODS, open, page, photo, text_of, unpack};
use crate::driver::{
    Browser, CONTROL, DOWN, END, ENTER, ESCAPE, Engine, Launch, PAGE_DOWN, RIGHT, SETTLED, SHIFT, TAB, engine,
};
use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

/// No control is further than this from another.
const MOST_TABS: usize = 150;

impl Browser {
    /// Presses Tab until an element has the focus, and then presses these keys.
    #[track_caller]
    fn tab_to(&self, selector: &str, keys: &str) {
        let selector = json!(selector);
        self.until(&format!("$({selector}) !== null && {SETTLED}"));
        let is_earlier = format!("Boolean(document.activeElement.compareDocumentPosition($({selector})) & 2)");
        let step = if self.eval(&is_earlier) == true { format!("{SHIFT}{TAB}") } else { TAB.to_string() };
        for _ in 0..MOST_TABS {
            if self.eval(&format!("document.activeElement.matches({selector})")) == true {
                return self.press(keys);
            }
            self.press(&step);
        }
        panic!("{selector} cannot be reached");
    }

    #[track_caller]
    fn enter(&self, selector: &str) {
        self.tab_to(selector, &ENTER.to_string());
    }

    /// WebDriver cannot use the system's file dialog, so this checks that the key asks for it, and then answers it.
    #[track_caller]
    fn choose_files(&self, button: &str, paths: &[PathBuf]) {
        self.eval("void (window.HTMLInputElement.prototype.click = function () { document.asksForFiles = this.id })");
        self.enter(&format!("#{button}"));
        self.until(&format!("document.asksForFiles === '{button}-input'"));
        self.eval("void (document.asksForFiles = null)");
        self.upload(button, paths);
    }

    /// Downloads the project. The editor is left on its tab Print.
    #[track_caller]
    fn project_by_keyboard(&self) -> Files {
        self.enter("#tab-print");
        Files::from_zip(&self.download(|| self.enter("#save-zip")).1).unwrap()
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_whole_game_is_made_from_nothing_by_keyboard_alone() {
    let (scratch, browser) = (Scratch::new(), open("nl", "design=true"));
    browser.enter("#blank");
    browser.tab_to("#new-title-text", &format!("{CONTROL}a"));
    browser.press("Uil-en-Wolf");
    browser.enter("#style-bold");
    browser.until_designing();
    browser.enter("#add-shape");
    browser.until("$('#element-name').value === 'shape1'");
    browser.enter("#tree");
    browser.redraws(|| browser.press(&format!("{DOWN}{DOWN}")));
    browser.redraws(|| browser.tab_to("#key-fill-tie", "Type"));
    browser.tab_to("#shown-on", &DOWN.to_string());
    browser.until("$('#when-value').value === 'Wezen'");
    browser.tab_to("#stage", &format!("{ESCAPE}{PAGE_DOWN}"));
    browser.until("$('#place').textContent === '2 / 3' && $('#own-picture') !== null");

    browser.enter("#tab-table");
    browser.tab_to("#grid", &format!("Oehoe{TAB}{RIGHT}7{ENTER}"));
    browser.until("$('#cell-1-0').textContent === 'Oehoe' && $('#cell-1-2').textContent === '7' && $('#place').textContent === '3 / 3'");
    browser.assert_accessible();
    browser.enter("#tab-game");
    browser.tab_to("#new-name", &format!("Munten{ENTER}"));
    browser.until("$$('#components li').length === 2");
    browser.assert_accessible();
    browser.enter("#tab-rules");
    browser.enter("#add-rulebook");
    browser.tab_to(".cm-content", &format!("{CONTROL}{END}"));
    browser.press("Wie slaapt, verliest.");
    browser.until(&format!("$('#rulebook-pages img') !== null && {SETTLED}"));
    browser.assert_accessible();

    browser.enter("#tab-print");
    browser.until("$('#count').innerText.startsWith('24 onderdelen')");
    let (name, zip) = browser.download(|| browser.enter("#save-zip"));
    let project = Files::from_zip(&zip).unwrap();
    assert_eq!(name, "uil-en-wolf.zip");
    has(&text_of(&project, FRONT), &["fill = \"{{ type_shape1_fill }}\"", "when = \"type == 'Wezen'\""]);
    unpack(&project, &scratch, "mine");
    assert_eq!(scratch.exits(0, "check --project mine").1.matches("warning").count(), 0);
    has(
        &browser.assert_prints_as("#download", &scratch, "--project mine").text(1),
        &["Uil-en-Wolf", "Wie slaapt, verliest."],
    );
    browser.assert_accessible();
}

#[test]
#[ignore = "needs a browser"]
fn a_spreadsheet_gets_cropped_pictures_is_found_again_and_is_printed_by_keyboard_alone() {
    // WebKit's driver always starts with nothing stored.
    if engine() == Engine::WebKit {
        return;
    }
    let (scratch, profile) = (Scratch::new(), Scratch::new());
    let start = || {
        let browser =
            Browser::launch(Launch { languages: "en-GB", profile: Some(&profile.path("")), ..Launch::default() });
        browser.visit_file(&page(), "");
        browser.enter("#design");
        browser
    };
    let browser = start();
    scratch.write("woods.csv", WOODS);
    browser.choose_files("open-files", &[scratch.path("woods.csv")]);
    browser.enter("#style-classic");
    browser.until_designing();
    browser.redraws(|| browser.choose_files("own-picture", &[photo(&scratch, "holiday.png")]));
    browser.until(&format!("document.activeElement.id === 'crop-zoom' && {SETTLED}"));
    browser.redraws(|| browser.press(&RIGHT.to_string().repeat(10)));
    browser.until(&format!("$('#crop-zoom').value === '1.5' && {SETTLED}"));
    browser.redraws(|| browser.tab_to("#crop-across", &RIGHT.to_string().repeat(5)));
    browser.until(&format!("$('#crop-across').value === '0.6' && {SETTLED}"));
    browser.enter("#crop-done");
    browser.until(&format!("$('#crop-bar') === null && document.activeElement.id === 'stage' && {SETTLED}"));

    // Of two new elements, both are undone, and the first is redone.
    for button in ["#add-shape", "#add-text"] {
        browser.redraws(|| browser.enter(button));
    }
    for keys in [format!("{CONTROL}z"), format!("{CONTROL}z"), format!("{CONTROL}{SHIFT}z")] {
        browser.redraws(|| browser.press(&keys));
    }
    let work = browser.project_by_keyboard();
    has(&text_of(&work, "woods.csv"), &["Wolf,Beast,2,Howl.,holiday.png,0.6 0.5,1.5\r\n"]);
    assert!(text_of(&work, FRONT).contains("[shape1]") && !text_of(&work, FRONT).contains("[text1]"));
    scratch.write("first.pdf", browser.download(|| browser.enter("#download")).1);
    browser.until("$('#unchanged') !== null");
    drop(browser);

    let browser = start();
    assert!(browser.project_by_keyboard() == work);
    browser.enter("#tab-table");
    browser.tab_to("#grid", &format!("{DOWN}Lark{ENTER}"));
    browser.until(&format!("$('#cell-1-0').textContent === 'Lark' && {SETTLED}"));
    unpack(&browser.project_by_keyboard(), &scratch, "mine");
    browser.until("$$('#to-print li').length === 1");
    scratch.write("changes.pdf", browser.download(|| browser.enter("#download-changes")).1);
    let changes = Pdf::open(&scratch, "changes.pdf");
    assert_eq!(changes.text(1), Pdf::made_by(&scratch, "generate --project mine --since first.pdf").text(1));
    assert!(changes.text(1).contains("Lark") && !changes.text(1).contains("Bear"));

    browser.tab_to("#export-kind", "Virtual");
    let (name, tabletop) = browser.download(|| browser.enter("#export"));
    assert!(name.ends_with(".vtt") && Files::from_zip(&tabletop).unwrap().iter().count() > 3);
}
