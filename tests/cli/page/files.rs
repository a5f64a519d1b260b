//! The Files view, and the files that come and go there.

use serde_json::json;
use smackshapes::Files;

use super::{FRONT, WOODS, open, text_of, unpack};
use crate::driver::{BACKSPACE, Browser, CONTROL, END, ENTER, SETTLED};
use crate::scratch::{Scratch, checkout, has};

#[test]
#[ignore = "needs a browser"]
fn the_text_and_the_canvas_stay_in_step_and_share_their_history() {
    let (scratch, browser) = (Scratch::new(), open("fr", "design=true"));
    browser.click("#example-original");
    browser.until_designing();
    assert!(browser.project() == Files::game(Some("fr")).unwrap());
    browser.show_tab("files");
    let shape = browser.point("#piece", [0.5, 0.53]);
    browser.drag("mouse", shape, shape);
    browser
        .until("$('.cm-activeLine').textContent === '[shapes.shape]' && document.activeElement.matches('.cm-content')");
    browser.press(&format!("{END}{ENTER}opac"));
    browser.click(".cm-tooltip-autocomplete li");
    browser.until("$('.cm-lintRange-error')?.textContent.includes('opacity') && $('#broken').innerText.includes('front.toml:') && $('#piece') !== null");
    browser.redraws(|| browser.press("0.5"));
    browser.until("$('#broken').innerText === '' && !$('.cm-lintRange-error')");
    browser.assert_accessible();
    browser.show_tab("design");
    browser.until("$('#key-opacity').value === '0.5'");
    browser.eval("void ($('#key-opacity').closest('details').open = true)");
    browser.redraws(|| browser.fill("#key-opacity", "0,25"));
    browser.show_tab("files");
    browser.click(".cm-content");
    browser.redraws(|| browser.press(&format!("{CONTROL}z")));

    let heart = std::fs::read_to_string(checkout("docs/heart.svg")).unwrap();
    let heart = heart.replace("<path", "<script>document.title = 'run'</script><path fill='#fff' stroke='#000'");
    scratch.write("circle.svg", &heart);
    browser.redraws(|| browser.upload("add-files", &[scratch.path("circle.svg")]));
    browser.redraws(|| browser.click("#undo"));
    assert!(browser.project().get("art/shapes/circle.png").is_some());
    browser.redraws(|| browser.click("#redo"));
    browser.post("/refresh", json!({}));
    browser.until(&format!("$('#piece') !== null && {SETTLED} && document.title === 'Smackshapes'"));
    let project = browser.project();
    assert!(
        project.get("art/shapes/circle.svg") == Some(heart.as_bytes())
            && project.get("art/shapes/circle.png").is_none()
    );
    has(&text_of(&project, FRONT), &["[shapes.shape]\nopacity = 0.5\n"]);
    unpack(&project, &scratch, "mine");
    scratch.exits(0, "generate --project mine");
}

impl Browser {
    /// WebDriver cannot drag a file in from outside, so the page gets the event that a browser would send.
    fn drop_file(&self, selector: &str, name: &str, text: &str) {
        self.eval(&format!(
            "void ((data) => (data.items.add(new window.File([{}], '{name}')), $('{selector}').dispatchEvent(
                new window.DragEvent('drop', {{dataTransfer: data, bubbles: true, cancelable: true}}))))(new window.DataTransfer())",
            json!(text)
        ));
    }
}

#[test]
#[ignore = "needs a browser"]
fn added_files_find_their_places_and_wrong_ones_are_refused_first() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    browser.start_from(&scratch, "woods.txt", &WOODS.replace("Howl.", "Howl [lamp].").replace(',', "\t"), "ink-saver");
    browser.show_tab("files");
    let heart = std::fs::read_to_string(checkout("docs/heart.svg")).unwrap();
    for (name, path) in
        [("body.svg", "art/body.svg"), ("lamp.svg", "art/icons/lamp.svg"), ("it.toml", "templates/languages/it.toml")]
    {
        scratch.write(name, if name == "it.toml" { "" } else { &heart });
        browser.upload("add-files", &[scratch.path(name)]);
        browser.until(&format!("$('#file').value === '{path}'"));
    }
    let work = browser.project();

    scratch.write("photo.heic", [&[0, 0, 0, 24][..], b"ftypheic", &[0; 40]].concat());
    scratch.save("photo.jpg", &image::RgbImage::new(40, 40));
    for (old, new) in [("art/body.svg", "photo.heic"), (FRONT, "photo.jpg")] {
        browser.pick("#file", old);
        browser.upload("replace", &[scratch.path(new)]);
        browser.click("#notice.refusal > button");
    }
    browser.click("#create");
    browser.until("document.activeElement.id === 'question-text'");
    browser.press(&format!("{BACKSPACE}templates{ENTER}"));
    browser.until("$('#notice').innerText.includes('both a file and a folder')");
    browser.drop_file(".cm-content", "other.csv", "Name\nFox\n");
    browser.click("#styles .close");
    assert!(browser.project() == work);
    browser.show_tab("print");
    browser.until("[...$('[name=lang]').options].at(-1).textContent === 'Italiano'");

    browser.click("#projects-open");
    for (zip, words) in [
        (crate::api::bomb(), "over the limit"),
        (crate::api::zip_of("../evil.toml", b""), "not a path inside"),
        (b"PK".into(), "cannot be read"),
    ] {
        scratch.write("bad.zip", zip);
        browser.upload("open-files", &[scratch.path("bad.zip")]);
        browser.until(&format!("$('#notice').innerText.includes('{words}') && $$('#projects li').length === 1"));
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_picture_that_is_dropped_on_a_card_is_that_cards_alone() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    browser.start_from(&scratch, "woods.csv", WOODS, "bold");
    browser.redraws(|| browser.click("#next-piece"));
    let heart = std::fs::read_to_string(checkout("docs/heart.svg")).unwrap();
    browser.redraws(|| browser.drop_file("#stage", "heart.svg", &heart));
    let project = browser.project();
    assert_eq!(text_of(&project, "art/pictures/heart.svg"), heart);
    has(&text_of(&project, "woods.csv"), &["Howl.,\r\n", "twice.\",heart.svg\r\n"]);
}
