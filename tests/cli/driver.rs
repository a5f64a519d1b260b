//! A real browser, driven through `chromedriver` on the PATH. With `BROWSER=firefox`, it is `geckodriver`.
//! The benchmark uses this file too.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::running::{PATIENCE, Running, http};

/// The cards in sight are those of the settings.
pub const SETTLED: &str =
    "$('#cards').ariaBusy === 'false' && $$('#cards img').some((image) => image.naturalWidth > 0)";

pub fn is_firefox() -> bool {
    std::env::var("BROWSER").is_ok_and(|name| name == "firefox")
}

pub struct Browser {
    port: u16,
    session: String,
    _driver: Running,
}

impl Browser {
    pub fn start(locale: &str) -> Browser {
        let is_firefox = is_firefox();
        let mut command = Command::new(if is_firefox { "geckodriver" } else { "chromedriver" });
        command.arg("--port=0");
        let driver = Running::start(command);
        let port = driver.port(if is_firefox { "Listening on 127.0.0.1:" } else { "successfully on port " });
        let mut browser = Browser { port, session: String::new(), _driver: driver };
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        // Chromium will not start as root with its sandbox on.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let args: Vec<String> = quiet.split(' ').chain(is_root.then_some("--no-sandbox")).map(String::from).collect();
        let prefs = json!({"intl.accept_languages": locale});
        let options = match is_firefox {
            true => json!({"moz:firefoxOptions": {"args": ["-headless"], "prefs": prefs}}),
            false => {
                json!({"goog:chromeOptions": {"args": ([args, vec![format!("--accept-lang={locale}")]].concat()), "prefs": prefs}})
            }
        };
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": options}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.post("/window/rect", json!({"width": 1400, "height": 900}));
        browser
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            http(self.port, "127.0.0.1", &format!("POST /session{}{path}", self.session), &body.to_string());
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&answer));
        serde_json::from_slice::<Value>(&answer).unwrap()["value"].take()
    }

    /// The handle of the tab that is being driven.
    pub fn tab(&self) -> Value {
        let answer = http(self.port, "127.0.0.1", &format!("GET /session{}/window", self.session), "").1;
        serde_json::from_slice::<Value>(&answer).unwrap()["value"].take()
    }

    pub fn visit(&self, address: &str) {
        self.post("/url", json!({"url": address}));
        self.until(SETTLED);
    }

    pub fn visit_file(&self, path: &Path, fragment: &str) {
        self.post("/url", json!({"url": "about:blank"}));
        self.visit(&format!("file://{}#{fragment}", path.display()));
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        let helpers = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)]";
        self.post("/execute/sync", json!({"script": format!("{helpers}; return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        let start = Instant::now();
        while self.eval(&format!("(() => {{ try {{ return {condition} }} catch {{}} }})()")) != true {
            let said = || self.eval("$$('#errors, #notes, #reason').map((part) => part.textContent).join()");
            assert!(start.elapsed() < PATIENCE, "never true: {condition}\n{}", said());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    /// For a file input, the text is paths, one on each line.
    #[track_caller]
    pub fn type_in(&self, selector: &str, text: &str) {
        self.act(selector, "value", json!({"text": text}));
    }

    /// Types where the focus is.
    pub fn press(&self, keys: &str) {
        let presses = keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        self.post(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": presses.collect::<Value>()}]}),
        );
    }

    /// The name and the bytes of the file that `start` has the page download.
    #[track_caller]
    pub fn download(&self, start: impl FnOnce()) -> (String, Vec<u8>) {
        self.eval(
            "void (document.saved = null, window.URL.createObjectURL = (file) => (document.file = file, ''),
            window.HTMLAnchorElement.prototype.click = function () {
                const reader = new FileReader();
                reader.onload = () => (document.saved = [this.download, reader.result.split(',').pop()]);
                reader.readAsDataURL(document.file);
            })",
        );
        start();
        self.until("document.saved !== null");
        let saved = self.eval("document.saved");
        (saved[0].as_str().unwrap().into(), BASE64_STANDARD.decode(saved[1].as_str().unwrap()).unwrap())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        http(self.port, "127.0.0.1", &format!("DELETE /session{}", self.session), "");
    }
}
