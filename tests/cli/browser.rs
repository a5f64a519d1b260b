//! The preview in a real browser.

use serde_json::json;

use crate::driver::{Browser, SETTLED};
use crate::running::Running;
use crate::scratch::Scratch;

const BACKSPACE: &str = "\u{e003}";

fn start(scratch: &Scratch, flags: &str) -> (Running, String) {
    let preview = Running::start(scratch.command(&format!("preview {flags}")));
    let address = format!("http://127.0.0.1:{}/", preview.port("http://127.0.0.1:"));
    (preview, address)
}

impl Browser {
    /// Does something, and waits until the cards look different.
    #[track_caller]
    pub fn redraws(&self, change: impl FnOnce()) {
        const CARDS: &str = "$$('#cards img').map((image) => image.src).join()";
        self.eval(&format!("void (document.before = {CARDS})"));
        change();
        self.until(&format!("document.before !== {CARDS} && {SETTLED}"));
    }

    pub fn unfold(&self) {
        self.eval("$$('form details').forEach((part) => (part.open = true))");
    }

    pub fn choose(&self, name: &str, value: &str) {
        self.click(&format!("[name={name}] option[value='{value}']"));
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_preview_follows_switches_and_saves() {
    let scratch = Scratch::project();
    let ((_preview, address), browser) = (start(&scratch, "--port 0"), Browser::start("en"));
    browser.visit(&address);
    browser.unfold();
    browser.until("$$('#cards figure').length === 27");
    browser.choose("sets", "both");
    browser.redraws(|| browser.type_in("[name=seed]", "5"));
    browser.redraws(|| browser.click("[name=ink]"));
    browser.until("$$('#cards figure').length === 39 && location.hash === '#sets=both&seed=5&ink=true'");
    browser.post("/back", json!({}));
    browser.until("!$('[name=ink]').checked");
    browser.post("/refresh", json!({}));
    browser.until(&format!("{SETTLED} && $('[name=seed]').value === '5' && $$('#cards figure').length === 39"));

    browser.unfold();
    for (switch, guide) in
        [("trim", ".trim"), ("safe", ".safe"), ("elements", ".element"), ("slots", ".slot.low"), ("action", ".action")]
    {
        browser.until(&format!("getComputedStyle($('main {guide}')).display === 'none'"));
        browser.click(&format!("[name=show-{switch}]"));
        browser.until(&format!("$('main {guide}').getBoundingClientRect().width > 20"));
    }
    browser.until("$$('main .element text').some((name) => name.textContent === 'ranking.arrow')");
    browser.click("main .picture");
    browser.until("$('#large').open && $('#large img').naturalWidth === 1000");
    browser.click("#large .picture");
    browser.until("!$('#large').open");

    browser.eval("void ($$('#cards .picture')[12].focus(), scrollTo(0, 600))");
    let is_kept = "scrollY === 600 && document.activeElement === $$('#cards .picture')[12]";
    browser.redraws(|| drop(scratch.edit("deck", "#e5341b", "#c00000")));
    scratch.edit("words", "\"Smackshapes\"", "\"<img id='markup'>\"");
    browser.until(&format!("$('#title').textContent === \"<img id='markup'>\" && {is_kept}"));
    scratch.edit("actions", "%color%.", "<b id='markup'>%colr%.");
    browser.until(
        "$('#errors').innerText.includes(\"<b id='markup'>\") && !$('#markup') && $$('#cards img').length === 39",
    );
    browser.until("$('#errors').getBoundingClientRect().top === 0 && $('#download').ariaDisabled === 'true'");
    browser.press(" ");
    browser.until("$('#large').open && $('#large-errors').innerText.includes('%colr%')");
    scratch.edit("actions", "%colr%", "%color%");
    browser.until("$('#errors').textContent === '' && $('#large-errors').textContent === ''");
    browser.until("performance.getEntriesByType('resource').every((entry) => entry.name.startsWith(location.origin))");
}

#[test]
#[ignore = "needs a browser"]
fn the_preview_downloads_the_deck_that_its_switches_name() {
    let scratch = Scratch::project();
    let ((preview, address), browser) =
        (start(&scratch, "--port 0 --only-expansion --paper letter --compact"), Browser::start("en"));
    browser.visit(&address);
    browser.unfold();
    browser.until(
        "$('[name=sets]').value === 'expansion' && $('[name=paper]').value === 'letter' && $('[name=compact]').checked",
    );
    browser.choose("sets", "base");
    browser.choose("paper", "a3");
    let at_once = "void ($('[name=seed]').value = '5', $('[name=seed]').dispatchEvent(new Event('input')), $('#download').click())";
    let (name, bytes) = browser.download(|| drop(browser.eval(at_once)));
    scratch.ok("generate --seed 5 --paper a3 --compact -o a.pdf");
    assert!(name == "smackshapes.pdf" && bytes == scratch.read("a.pdf"));

    let enlarges = |width: u32| {
        browser.click("main .picture");
        browser.until(&format!("$('#large').open && $('#large img').naturalWidth === {width}"));
        let source = browser.eval("$('#large img').src");
        browser.click("#large .close");
        source
    };
    let refuses = |why: &str| {
        browser.until(&format!("$('#errors').innerText.includes('{why}') && $('#download').ariaDisabled === 'true' && $('#reason').innerText !== ''"));
        enlarges(275);
    };
    browser.until(SETTLED);
    browser.type_in("[name=seed]", "x");
    refuses("is not a seed");
    browser.type_in("[name=seed]", &BACKSPACE.repeat(2));
    browser.until(&format!("$('#errors').innerText === '' && {SETTLED}"));
    let first = enlarges(1000);
    drop(preview);
    refuses("has stopped");
    let port = address.trim_end_matches('/').rsplit(':').next().unwrap();
    let _again = start(&scratch, &format!("--port {port} --seed 6"));
    browser.until(&format!("$('[name=seed]').placeholder === '6' && {SETTLED}"));
    assert_ne!(enlarges(1000), first);
}

#[test]
#[ignore = "needs a browser"]
fn the_preview_serves_many_tabs_and_a_phone() {
    let scratch = Scratch::project();
    scratch.edit("deck", "#e5341b", "nope");
    let ((_preview, address), browser) = (start(&scratch, "--port 0"), Browser::start("en"));
    browser.post("/url", json!({"url": address}));
    browser.until("$('#errors').innerText.includes('nope')");
    browser.unfold();
    browser.choose("vision", "deuteranopia");
    scratch.edit("deck", "nope", "#e5341b");
    browser.until(&format!("{SETTLED} && getComputedStyle($('main img')).filter.includes('deuteranopia')"));
    for _ in 0..7 {
        browser.post("/window", json!({"handle": browser.post("/window/new", json!({"type": "tab"}))["handle"]}));
        browser.visit(&address);
    }
    browser.redraws(|| drop(scratch.edit("deck", "#e5341b", "#c00000")));
    assert_eq!(
        browser.eval("navigator.locks.query().then(({held, pending}) => [held.length, pending.length])"),
        json!([1, 7])
    );

    // A window cannot be made this narrow, but the page's own width can.
    browser.post("/window/rect", json!({"width": 520, "height": 700}));
    browser.post("/refresh", json!({}));
    browser.eval("void (document.documentElement.style.width = '320px')");
    browser.until("$$('#cards .card').length === 24 && $$('#cards .card').every((card) => card.offsetWidth > 130 && card.offsetWidth < 150)");
    browser.until("document.body.scrollWidth <= 320 && $('#cards').offsetTop < 500");
}
