//! `output/smackshapes.html` in a browser, beside the command on one thread.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::driver::{BACKSPACE, Browser, DOWN, END, ENTER, SETTLED};
use crate::sample::Sample;
use crate::{RUNS, at_most, ours, seconds};

const PIECES: usize = 500;
const EDIT_MS: f64 = 50.0;
/// The page checks every piece after a change, and is measured once it has.
const REST: Duration = Duration::from_millis(1500);

/// From the next `event` until the page calls `document.finish`, in milliseconds.
fn timed(browser: &Browser, event: &str, start: impl FnOnce()) -> f64 {
    browser.eval(&format!(
        "void (document.took = 0, document.finish = null, addEventListener('{event}', ({{timeStamp}}) => {{
            document.finish = () => (document.took ||= performance.now() - timeStamp);
        }}, {{once: true, capture: true}}))"
    ));
    start();
    // Asking often would take a core from the page.
    std::thread::sleep(REST);
    browser.until("document.took > 0");
    browser.eval("document.took").as_f64().unwrap()
}

pub fn measure(folder: &Path) {
    if Command::new("chromedriver").arg("--version").output().is_err() {
        return println!("the page is measured only with chromedriver on the PATH");
    }
    let (browser, page) = (
        Browser::start("en"),
        std::env::var_os("SMACKSHAPES_PAGE")
            .map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("output/smackshapes.html"), Into::into),
    );
    browser.visit_file(&page, "sets=both");
    browser.eval("void (HTMLAnchorElement.prototype.click = () => document.finish())");
    let mut native = ours(folder, "generate --expansion");
    native.env("RAYON_NUM_THREADS", "1");
    let lap = |_| (timed(&browser, "click", || browser.click("#download")) / 1e3, seconds(&mut native));
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..RUNS).map(lap).unzip();
    let (ours, theirs) = (Sample::from_iter(ours), Sample::from_iter(theirs));
    at_most(&format!("the page's PDF ({ours:.2} s) over one thread's ({theirs:.2} s)"), ours / theirs, 2.0);
    edits(&browser, folder);
}

/// From a key until the canvas has the new pixels, in a large game of the style that is slowest to draw.
fn edits(browser: &Browser, folder: &Path) {
    let row = |number: usize| {
        let kind = ["Beast", "Spell", "Item", "Land"][number % 4];
        format!(
            "Wolf {number},{kind},{},\"Deal {number} damage, and then draw a card.\",It howls at {number} moons.\n",
            number % 9
        )
    };
    let table = folder.join("wolves.csv");
    std::fs::write(&table, format!("Name,Type,Cost,Text,Flavor\n{}", (1..=PIECES).map(row).collect::<String>()))
        .unwrap();
    browser.click("#design");
    browser.type_in("#open-files-input", table.to_str().unwrap());
    browser.click("#style-classic");
    browser.eval(
        "void (document.paint = CanvasRenderingContext2D.prototype.putImageData,
        CanvasRenderingContext2D.prototype.putImageData = function (...values) { document.paint.apply(this, values); document.finish?.(); })",
    );
    let measure = |what: &str, prepare: &dyn Fn(), key: &dyn Fn(usize) -> char| {
        let lap = |run: usize| {
            prepare();
            browser.until(SETTLED);
            std::thread::sleep(REST);
            timed(browser, "keydown", || browser.press(&key(run).to_string()))
        };
        at_most(
            &format!("the editor, from {what} to its piece among {PIECES}, ms"),
            Sample::from_iter((0..RUNS).map(lap)),
            EDIT_MS,
        );
    };
    browser.click("[data-path=title]");
    browser.press(&ENTER.to_string());
    measure("a move", &|| (), &|_| DOWN);
    browser.click("#tab-table");
    browser.click("#cell-0-3");
    browser.press(&format!("{ENTER}{END}"));
    measure("a letter in a cell", &|| browser.press(&BACKSPACE.to_string()), &|run| char::from(b'a' + run as u8));
}
