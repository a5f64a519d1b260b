//! The preview in a real browser.

use serde_json::json;

use crate::driver::{BACKSPACE, Browser, SETTLED};
use crate::running::Running;
use crate::scratch::Scratch;

fn start(scratch: &Scratch, flags: &str) -> (Running, String) {
    let preview = Running::start(scratch.command(&format!("preview {flags}")));
    let address = format!("http://127.0.0.1:{}/", preview.port("http://127.0.0.1:"));
    (preview, address)
}

#[test]
#[ignore = "needs a browser"]
fn the_preview_follows_switches_and_saves() {
    let scratch = Scratch::project();
    let (_preview, address) = start(&scratch, "--port 0");
    let browser = Browser::start("en");
    browser.visit(&address);
    browser.unfold();
    browser.until("$$('#cards figure').length === 25");
    browser.choose("sets", "both");
    browser.redraws(|| browser.type_in("[name=seed]", "5"));
    browser.redraws(|| browser.click("[name=ink]"));
    browser.until("$$('#cards figure').length === 37 && location.hash === '#sets=both&seed=5&ink=true'");
    browser.post("/back", json!({}));
    browser.until("!$('[name=ink]').checked");
    browser.post("/refresh", json!({}));
    browser.until(&format!("{SETTLED} && $('[name=seed]').value === '5' && $$('#cards figure').length === 37"));

    browser.unfold();
    for (switch, guide) in
        [("trim", ".trim"), ("safe", ".safe"), ("elements", ".element"), ("slots", ".slot.low"), ("action", ".action")]
    {
        browser.until(&format!("!$('main {guide}')"));
        browser.click(&format!("[name=show-{switch}]"));
        browser.until(&format!("$('main {guide}').getBoundingClientRect().width > 20"));
    }
    browser.until("$$('main .element text').some((name) => name.textContent === 'ranking.arrow')");
    browser.click("main .picture");
    browser.until("$('#large').open && $('#large img').naturalWidth === 1000");
    browser.click("#large .picture");
    browser.until("!$('#large')");

    browser.eval("void ($$('#cards .picture')[12].focus(), $('main').scrollTo(0, 600))");
    let is_kept = "$('main').scrollTop === 600 && document.activeElement === $$('#cards .picture')[12]";
    browser.redraws(|| {
        scratch.edit("deck", "#e5341b", "#c00000");
    });
    scratch.edit("words", "\"Smackshapes\"", "\"<img id='markup'>\"");
    browser.until(&format!("$('#title').textContent === \"<img id='markup'>\" && {is_kept}"));
    scratch.edit("actions", "%color%.", "<b id='markup'>%colr%.");
    browser.until(
        "$('#errors').innerText.includes(\"<b id='markup'>\") && !$('#markup') && $$('#cards figure').length === 37",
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
    let (preview, address) = start(&scratch, "--port 0 --only-expansion --paper letter --compact");
    let browser = Browser::start("en");
    browser.visit(&address);
    browser.unfold();
    browser.until(
        "$('[name=sets]').value === 'expansion' && $('[name=paper]').value === 'letter' && $('[name=compact]').checked",
    );
    browser.choose("sets", "base");
    browser.choose("paper", "a3");
    let at_once = "void ($('[name=seed]').value = '5', $('[name=seed]').dispatchEvent(new Event('input')), $('#download').click())";
    let (name, bytes) = browser.download(|| {
        browser.eval(at_once);
    });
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
        browser.until(&format!("$('#reason').innerText.includes('{why}') && $('#download').ariaDisabled === 'true'"));
    };
    browser.until(SETTLED);
    browser.type_in("[name=seed]", "x");
    refuses("Type a whole number");
    browser.type_in("[name=seed]", &BACKSPACE.to_string().repeat(2));
    browser.until(&format!("$('#reason').innerText === '' && {SETTLED}"));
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
    let (_preview, address) = start(&scratch, "--port 0");
    let browser = Browser::start("en");
    browser.post("/url", json!({"url": address}));
    browser.until("$('#errors').innerText.includes('nope')");
    browser.unfold();
    browser.choose("vision", "deuteranopia");
    scratch.edit("deck", "nope", "#e5341b");
    browser.until(&format!("{SETTLED} && getComputedStyle($('main img')).filter.includes('deuteranopia')"));
    for _ in 0..7 {
        browser.new_tab();
        browser.visit(&address);
    }
    browser.redraws(|| {
        scratch.edit("deck", "#e5341b", "#c00000");
    });
    assert_eq!(
        browser.eval("navigator.locks.query().then(({held, pending}) => [held.length, pending.length])"),
        json!([1, 7])
    );

    // A window cannot be made this narrow, but the page's own width can.
    browser.post("/window/rect", json!({"width": 520, "height": 700}));
    browser.post("/refresh", json!({}));
    browser.eval("void (document.documentElement.style.width = '320px')");
    browser.until("$$('#cards .card').length === 24 && $$('#cards .card').every((card) => card.offsetWidth > 130 && card.offsetWidth < 150)");
    browser.until("document.body.scrollWidth <= 320 && $('#cards').offsetTop < 600");
}

#[test]
#[ignore = "needs a browser"]
fn the_preview_follows_the_browser_and_the_newest_choice() {
    let scratch = Scratch::project();
    let (_preview, address) = start(&scratch, "--port 0 --lang de --compact");
    let browser = Browser::start("en-US,en");
    browser.visit(&address);
    browser.until("$('[name=paper]').value === 'letter' && $('[name=lang]').value === 'de' && $('figcaption').textContent === 'Kreis 1'");
    browser.choose("lang", "en");
    browser.until("$('figcaption').textContent === 'Circle 1' && !$('#own-language')");
    browser.assert_accessible();

    let (_, bytes) = browser.download(|| {
        browser.eval("void ($('#shuffle').click(), $('#download').click())");
    });
    let seed = browser.eval("$('[name=seed]').value");
    scratch.ok(&format!("generate --seed {} --even --paper letter --compact -o a.pdf", seed.as_str().unwrap()));
    assert!(bytes == scratch.read("a.pdf"));
    scratch.edit("deck", "seed = 1949", "seed = 77");
    browser.until("$('#own-seed').textContent.includes('own 77')");
    browser.redraws(|| browser.click("#own-seed button"));
    browser.until("$('[name=seed]').placeholder === '77' && !$('#own-seed')");
}

#[test]
#[ignore = "needs a browser"]
fn an_error_covers_no_card() {
    let scratch = Scratch::deck("name\nA\nB\nC\nD\n", "[title]\ntext = \"{{ name }}\"\n");
    let (_preview, address) = start(&scratch, "--port 0");
    let browser = Browser::start("en");
    browser.visit(&address);
    scratch.front("[title]\ntext = \"{{ name }}\"\nalgin = 1\nclor = 2\nfnt = 3\nbox = 4\nturn = \"x\"\n");
    browser.until("$('#errors').innerText.includes('algin') && $$('#cards img').length === 4");
    browser.until("$$('#cards img').every((card) => card.y >= $('#errors').getBoundingClientRect().bottom && card.y + card.height <= innerHeight)");
}
