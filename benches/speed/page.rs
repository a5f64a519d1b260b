//! `output/smackshapes.html` in a browser, beside the command on one thread.

use std::path::Path;
use std::process::Command;

use crate::driver::{Browser, SETTLED};
use crate::{RUNS, at_most, median, ours, seconds};

/// From the next `event` until `selector` has changed so that `is_done` holds, in milliseconds.
fn timed(browser: &Browser, event: &str, selector: &str, is_done: &str, start: impl FnOnce()) -> f64 {
    browser.eval(&format!(
        "void (document.took = 0, addEventListener('{event}', ({{timeStamp}}) => new MutationObserver((_, observer) => {{
            if ({is_done}) observer.disconnect(), (document.took = performance.now() - timeStamp);
        }}).observe($('{selector}'), {{attributes: true}}), {{once: true, capture: true}}))"
    ));
    start();
    // Asking often would take a core from the page.
    std::thread::sleep(std::time::Duration::from_millis(600));
    browser.until("document.took > 0");
    browser.eval("document.took").as_f64().unwrap()
}

pub fn measure(folder: &Path) {
    if Command::new("chromedriver").arg("--version").output().is_err() {
        return println!("the page is measured only with chromedriver on the PATH");
    }
    let (browser, page) = (Browser::start("en"), Path::new(env!("CARGO_MANIFEST_DIR")).join("output/smackshapes.html"));
    browser.visit_file(&page, "sets=both&design=true");
    browser.eval("void (HTMLAnchorElement.prototype.click = () => {})");
    let mut native = ours(folder, "generate --expansion");
    native.env("RAYON_NUM_THREADS", "1");
    let lap = |_| {
        (
            timed(&browser, "click", "#progress", "$('#progress').hidden", || browser.click("#download")) / 1e3,
            seconds(&mut native),
        )
    };
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..RUNS).map(lap).unzip();
    let (ours, theirs) = (median(ours), median(theirs));
    at_most(&format!("the page's PDF ({ours:.2} s) over one thread's ({theirs:.2} s)"), ours / theirs, 2.0);

    // Each digit turns every shape a little more, so no card is as it was before.
    browser.click("#cards .picture");
    browser.until("$('.cm-activeLine').textContent === '[shapes.shape]'");
    browser.press("\u{e010}\u{e007}turn = 1");
    let edit = |i: usize| {
        browser.press("\u{e003}");
        browser.until(&format!("{SETTLED} && $('#errors').innerText !== ''"));
        timed(&browser, "keydown", "#cards", "$('#cards').ariaBusy === 'false'", || {
            browser.press(&(2 + i % 8).to_string())
        })
    };
    let took = median((0..RUNS).map(edit).collect());
    let seen =
        browser.eval("$$('#cards figure').filter((card) => card.getBoundingClientRect().top < innerHeight).length");
    at_most(&format!("the page, from a key to {seen} new cards in sight, ms"), took, 150.0);
}
