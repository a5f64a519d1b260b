//! The page as a parent meets it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;
use smackshapes::{DealOptions, OpenOptions, PrintOptions, Project, Sets, Side};

use super::{assert_alike, open, page};
use crate::driver::{BACKSPACE, Browser, Engine, Launch, SETTLED, engine};
use crate::scratch::{Scratch, checkout, files_of, has};

/// As a German Firefox sends it.
const GERMAN: &str = "de,en-US,en";

impl Browser {
    /// Scrolls to each card, and holds it to the native engine's.
    fn assert_shows(&self, project: &Project, deal: &DealOptions) {
        let deck = project.deal(deal).unwrap();
        let ids: Vec<&str> = deck.cards().iter().map(|card| card.id.as_str()).collect();
        self.until(&format!(
            "$$('#cards .card').map((card) => card.dataset.name).join() === '{}' && {SETTLED}",
            ids.join(",")
        ));
        for card in 0..ids.len() {
            let figure = format!("$$('#cards .card')[{card}]");
            self.eval(&format!("{figure}.scrollIntoView()"));
            self.until(&format!("!{figure}.classList.contains('waiting')"));
            let source = self.eval(&format!("{figure}.querySelector('img').src.split(',')[1]"));
            let shown = image::load_from_memory(&BASE64_STANDARD.decode(source.as_str().unwrap()).unwrap()).unwrap();
            let native = deck.draw(Side::Front(card), &PrintOptions::new()).unwrap().png(110.0).unwrap();
            assert_alike(&shown.into_rgb8(), &image::load_from_memory(&native).unwrap().into_rgb8(), &figure);
        }
    }

    #[track_caller]
    fn until_in_sight(&self, selector: &str, words: &str) {
        let script = "((part) => part.innerText.includes(WORDS) && part.getBoundingClientRect().top >= 0 && part.getBoundingClientRect().bottom <= innerHeight)($(SELECTOR))";
        self.until(
            &script.replace("WORDS", &json!(words).to_string()).replace("SELECTOR", &json!(selector).to_string()),
        );
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_family_gets_its_language_its_paper_and_the_commands_pdf() {
    let (scratch, browser) = (Scratch::new(), open("es-MX", ""));
    browser.until("$('#download').innerText === 'Descargar PDF' && $('[name=paper]').value === 'letter'");
    browser.until("$('#count').innerText === '24 cartas · 4 hojas'");
    browser.assert_prints_as("#download", &scratch, "--lang es --paper letter");
    browser.until("$('#advice').innerText.includes('una sola cara')");

    browser.unfold();
    for (name, value) in [("lang", "pl"), ("paper", "a4"), ("sets", "both"), ("backs", "fold")] {
        browser.choose(name, value);
    }
    ["box", "ink", "compact"].iter().for_each(|name| browser.click(&format!("[name={name}]")));
    browser.type_in("[name=bleed]", "1");
    browser.click("#shuffle");
    browser.until("$('[name=seed]').value !== '' && $('[name=even]').checked && !$('#advice')");
    let seed = browser.eval("$('[name=seed]').value");
    crate::fairness::assert_fair(&scratch, seed.as_str().unwrap());
    let deal = format!("--lang pl --expansion --even --seed {}", seed.as_str().unwrap());
    let pdf = browser.assert_prints_as(
        "#download",
        &scratch,
        &format!("{deal} --backs fold --box --ink-friendly --compact --bleed 1mm"),
    );
    browser.until("$('#advice').innerText.includes('zegnij każdy arkusz')");
    browser.assert_accessible();

    browser.click("#view-sheets");
    browser.until(&format!("$$('#sheets figure').length === {} && $$('#sheets img').length > 2", pdf.pages()));
    browser.click("#practice-start");
    browser.until("$$('#round img').filter((image) => image.naturalWidth > 0).length === 3");
    browser.until("$('#lesson').open && $$('#lesson li').length > 3 && $$('#actions li').length > 0");
    browser.click("#round .enlarge");
    browser.until("$('#large img').naturalWidth === 1000");
    browser.post("/back", json!({}));
    browser.until("!$('#large') && $('#practice').open");
    let ids = browser.eval("$$('#round figure').map((card) => card.dataset.name).join(' ')");
    browser.click("#round .picture");
    browser.until("$('#verdict li') !== null");
    let shown = browser.eval("[$('#round .winner').dataset.name, ...$$('#verdict li').map((step, i) => `${i + 1}. ${step.textContent}`), ''].join('\\n')");
    assert_eq!(shown, scratch.ok(&format!("judge {deal} {}", ids.as_str().unwrap())));
    browser.assert_accessible();
    browser.post("/back", json!({}));
    browser.until(&format!("!$('dialog') && $('[name=seed]').value === {seed} && $('#sheets') !== null"));
    browser.until("performance.getEntriesByType('resource').every(({name}) => /^(blob|data):/.test(name))");
}

#[test]
#[ignore = "needs a browser"]
fn a_german_phone_reads_the_rules_and_sees_what_is_wrong() {
    let browser = Browser::launch(Launch { languages: GERMAN, is_phone: true, ..Launch::default() });
    browser.visit_file(&page(), "");
    browser.until("$('[name=paper]').value === 'a4' && $('figcaption').textContent === 'Kreis 1'");
    let said = browser.eval("$('#cards .picture').ariaLabel");
    assert_eq!(said, "Kreis 1, Gelb. Rangfolge: Kreis, Quadrat, Stern, Dreieck.");
    browser.until_in_sight("#view-rules", "Spielregeln");
    browser.click("#view-rules");
    browser.until("$$('#rules h2').length > 3 && parseFloat(getComputedStyle($('#rules li')).fontSize) >= 16");
    browser.assert_fits_its_window();
    browser.assert_accessible();
    browser.click("#view-cards");

    browser.unfold();
    browser.type_in("[name=margin]", "2,5mm");
    browser.type_in("[name=only]", "Stern 3, Kreis 2:2");
    browser.until("$('#count').innerText === '3 Karten · 2 Blätter' && !$('.fault')");
    assert_eq!(browser.captions(), json!(["Kreis 2 × 2", "Stern 3", "Spielregeln"]));
    browser.type_in("[name=only]", ", Mond");
    browser.until("$('#fault-only').innerText.startsWith('Es gibt keine Karte „Mond“')");
    browser.type_in("[name=only]", &BACKSPACE.to_string().repeat(6));
    browser.type_in("[name=margin]", "x");
    browser.until_in_sight("#fault-margin", "Gib eine Länge von 0 bis 200 mm ein.");
    browser.eval("void ($('#more').open = false)");
    browser.click("#download");
    browser.until_in_sight("#reason", "„2,5mmx“ geht hier nicht.");
    browser.click("#reason button");
    browser.until("document.activeElement === $('[name=margin]')");
    browser.assert_fits_its_window();
    browser.assert_accessible();
}

#[test]
#[ignore = "needs a browser"]
fn a_lost_card_is_printed_again_with_a_tap() {
    let (scratch, browser) =
        (Scratch::new(), Browser::launch(Launch { languages: "en-GB", is_phone: true, ..Launch::default() }));
    browser.visit_file(&page(), "sets=both&box=true&backs=duplex&flip=short");
    let said = browser.eval("$('[data-name=star-5] .picture').ariaLabel");
    let deck = Project::built_in(&OpenOptions::new()).unwrap().deal(&DealOptions::new().sets(Sets::Both)).unwrap();
    let star = deck.cards().iter().find(|card| card.id == "star-5").unwrap();
    has(said.as_str().unwrap(), &["Star 5", star.field("color").unwrap(), "Ranking: ", &star.description]);
    browser.click("#pick-start");
    for name in ["circle-2", "star-5"] {
        browser.eval(&format!("$('[data-name={name}]').scrollIntoView({{block: 'center'}})"));
        browser.click(&format!("[data-name={name}] .picture"));
    }
    browser.until_in_sight("#pick-bar", "2 chosen");
    browser.assert_accessible();
    let flags = "--expansion --backs duplex --flip short --no-rules --only circle-2,star-5";
    assert_eq!(browser.assert_prints_as("#pick-download", &scratch, flags).pages(), 2);
    browser.until_in_sight("#advice", "flip on the short edge");
    browser.click("#pick-stop");
    browser.until("$$('#cards figure').length === 39");
}

#[test]
#[ignore = "needs a browser"]
fn a_warning_goes_with_its_cause() {
    let browser = open("en", "back-offset=1,1&compact=true");
    browser.download(|| browser.click("#download"));
    browser.until("$('#warnings').textContent.includes('only when you print on both sides')");
    browser.choose("backs", "duplex");
    browser.until("$('#warnings').hidden");
}

#[test]
#[ignore = "needs a browser"]
fn the_pages_cards_are_the_native_engines() {
    let (scratch, browser) = (Scratch::new(), open("en", "sets=both&seed=18446744073709551615&lang=fr"));
    let game = Project::built_in(&OpenOptions::new().language("fr")).unwrap();
    browser.assert_shows(&game, &DealOptions::new().sets(Sets::Both).seed(u64::MAX));
    browser.choose("lang", "en");
    browser.click("#design");
    for example in ["moss-and-ember", "first-smackshapes", "las"] {
        let (folder, zip) = (checkout(&format!("examples/{example}")), format!("{example}.zip"));
        scratch.write(&zip, files_of(&folder).to_zip());
        browser.upload("open-files", &[scratch.path(&zip)]);
        browser.until_designing();
        browser.show_tab("print");
        browser.assert_shows(&Project::open(folder, &OpenOptions::new()).unwrap(), &DealOptions::new());
        browser.click("#projects-open");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_that_cannot_run_the_engine_is_told_what_is_missing() {
    let says = |browser: &Browser, id: &str| {
        let found = browser.post("/element", json!({"using": "css selector", "value": format!("#{id}")}));
        browser.get(&format!("/element/{}/text", found.as_object().unwrap().values().next().unwrap().as_str().unwrap()))
    };
    let scratch = Scratch::new();
    let text = std::fs::read_to_string(page()).unwrap();
    // This script comes before the security policy, which would not let it run.
    scratch.write("locked.html", text.replacen("<head>", "<head><script>delete window.WebAssembly</script>", 1));
    let locked = Browser::start("en");
    locked.post("/url", json!({"url": format!("file://{}", scratch.path("locked.html").display())}));
    has(says(&locked, "no-engine").as_str().unwrap(), &["needs WebAssembly", "braucht WebAssembly"]);
    assert_eq!([says(&locked, "no-script"), says(&locked, "app")], ["", ""]);
    // The other drivers need scripts themselves.
    if engine() == Engine::Chromium {
        let quiet = Browser::launch(Launch { languages: "en", has_no_scripts: true, ..Launch::default() });
        quiet.post("/url", json!({"url": format!("file://{}", page().display())}));
        has(says(&quiet, "no-script").as_str().unwrap(), &["needs JavaScript", "wymaga JavaScriptu"]);
    }
}
