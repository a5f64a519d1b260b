//! The preview in real Chromium, driven through `chromedriver` on the PATH.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::running::{PATIENCE, Running, http};
use crate::scratch::Scratch;

struct Browser {
    port: u16,
    session: String,
    _driver: Running,
}

impl Browser {
    fn start() -> Browser {
        let mut command = Command::new("chromedriver");
        command.arg("--port=0");
        let driver = Running::start(command);
        let mut browser =
            Browser { port: driver.port("successfully on port "), session: String::new(), _driver: driver };
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        // Chromium will not start as root with its sandbox on.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let args: Vec<&str> =
            quiet.split(' ').chain(["--window-size=1200,700"]).chain(is_root.then_some("--no-sandbox")).collect();
        let session =
            browser.post("", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": args}}}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            http(self.port, "127.0.0.1", &format!("POST /session{}{path}", self.session), &body.to_string());
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&answer));
        serde_json::from_slice::<Value>(&answer).unwrap()["value"].take()
    }

    fn eval(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)]; return {expression}"
        );
        self.post("/execute/sync", json!({"script": script, "args": []}))
    }

    fn until(&self, condition: &str) {
        let start = Instant::now();
        while self.eval(condition) != true {
            assert!(start.elapsed() < PATIENCE, "never true: {condition}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        self.post(
            &format!("/element/{}/{action}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap()),
            body,
        );
    }

    fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    /// Does something, and waits until the cards look different.
    fn redraws(&self, change: impl FnOnce()) {
        const CARDS: &str = "$$('main img').map((image) => image.src).join()";
        self.eval(&format!("void (window.before = {CARDS})"));
        change();
        self.until(&format!("window.before !== {CARDS}"));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        http(self.port, "127.0.0.1", &format!("DELETE /session{}", self.session), "");
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_preview_works_in_chromium() {
    let scratch = Scratch::project();
    let preview = Running::start(scratch.command("preview --port 0"));
    let browser = Browser::start();
    browser.post("/url", json!({"url": format!("http://127.0.0.1:{}/", preview.port("http://127.0.0.1:"))}));
    browser.until("$$('main img').filter((image) => image.naturalWidth > 0).length === 27");

    browser.redraws(|| browser.click("#expansion"));
    browser.redraws(|| browser.act("#seed", "value", json!({"text": "5"})));
    browser.redraws(|| browser.click("#ink"));
    browser.until("$$('main figure').length === 39 && $('#pdf').search === '?expansion=1&seed=5&ink=1'");
    for (switch, guide) in
        [("trim", ".trim"), ("safe", ".safe"), ("elements", ".element"), ("slots", ".slot.low"), ("action", ".action")]
    {
        browser.until(&format!("getComputedStyle($('main {guide}')).display === 'none'"));
        browser.click(&format!("#show-{switch}"));
        browser.until(&format!("$('main {guide}').getBoundingClientRect().width > 20"));
    }
    browser.until("$$('main .element text').some((name) => name.textContent === 'ranking.arrow')");
    browser.click("#vision option[value=deuteranopia]");
    browser.until("getComputedStyle($('main img')).filter.includes('simulation') && $('#matrix').getAttribute('values').startsWith('0.367')");
    browser.click("main .picture");
    browser.until("$('#large').open && $('#large img').naturalWidth === 1000");
    browser.click("#large .picture");
    browser.until("!$('#large').open");

    browser.eval("scrollTo(0, 600)");
    browser.redraws(|| drop(scratch.edit("words", "\"Smackshapes\"", "\"<img id='markup'>\"")));
    browser.until("scrollY === 600 && $('#title').textContent === \"<img id='markup'>\"");
    scratch.edit("actions", "%color%.", "<b id='markup'>%colr%.");
    browser
        .until("$('#errors').innerText.includes(\"<b id='markup'>\") && !$('#markup') && $$('main img').length === 39");
    scratch.edit("actions", "%colr%", "%color%");
    browser.until("$('#errors').textContent === '' && scrollY === 600");
    browser.until("performance.getEntriesByType('resource').every((entry) => entry.name.startsWith(location.origin))");
}
