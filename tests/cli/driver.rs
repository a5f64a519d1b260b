//! A real browser, driven through `chromedriver` on the PATH. With `BROWSER=firefox` it is `geckodriver`,
//! and with `BROWSER=webkit` it is `WebKitWebDriver`, which needs a display.
//! The benchmark uses this file too.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::running::{PATIENCE, Running, http};

/// The page has started, and all that is in sight follows from its settings and its files.
pub const SETTLED: &str = "$('#app > *') !== null && !$('#loading, [aria-busy=true]')";

const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

/// WebDriver's codes for keys. In `press`, a modifier is held until the end.
pub const BACKSPACE: char = '\u{e003}';
pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';
pub const SHIFT: char = '\u{e008}';
pub const CONTROL: char = '\u{e009}';
pub const ALT: char = '\u{e00a}';
pub const ESCAPE: char = '\u{e00c}';
pub const PAGE_DOWN: char = '\u{e00f}';
pub const END: char = '\u{e010}';
pub const UP: char = '\u{e013}';
pub const RIGHT: char = '\u{e014}';
pub const DOWN: char = '\u{e015}';

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Chromium,
    Firefox,
    WebKit,
}

pub fn engine() -> Engine {
    match std::env::var("BROWSER").as_deref() {
        Ok("firefox") => Engine::Firefox,
        Ok("webkit") => Engine::WebKit,
        _ => Engine::Chromium,
    }
}

/// How a browser is started.
#[derive(Clone, Copy, Default)]
pub struct Launch<'a> {
    /// Its list of languages, with commas.
    pub languages: &'a str,
    /// The folder in which it keeps what pages store, if that is to outlast it.
    pub profile: Option<&'a Path>,
    pub is_phone: bool,
    /// Only Chromium can be driven so.
    pub has_no_scripts: bool,
}

fn chromium_options(launch: Launch) -> Value {
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    // Chromium will not start as root with its sandbox on.
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let mut args: Vec<String> = quiet.split(' ').chain(is_root.then_some("--no-sandbox")).map(String::from).collect();
    args.push(format!("--accept-lang={}", launch.languages));
    args.extend(launch.profile.map(|folder| format!("--user-data-dir={}", folder.display())));
    let scripts = if launch.has_no_scripts { 2 } else { 1 };
    let prefs = json!({"intl.accept_languages": launch.languages, "profile.managed_default_content_settings.javascript": scripts});
    let mut options = json!({"args": args, "prefs": prefs});
    if launch.is_phone {
        options["mobileEmulation"] =
            json!({"deviceMetrics": {"width": 375, "height": 700, "pixelRatio": 1, "touch": true}});
    }
    json!({"goog:chromeOptions": options})
}

fn firefox_options(launch: Launch) -> Value {
    let profile = launch.profile.into_iter().flat_map(|folder| ["-profile".into(), folder.display().to_string()]);
    let args: Vec<String> = ["-headless".into()].into_iter().chain(profile).collect();
    let prefs = json!({"intl.accept_languages": launch.languages});
    json!({"moz:firefoxOptions": {"args": args, "prefs": prefs}})
}

/// Returns the driver, its port, and the capabilities to ask it for.
fn start_driver(launch: Launch) -> (Running, u16, Value) {
    let (program, greeting, options) = match engine() {
        Engine::Chromium => ("chromedriver", "successfully on port ", chromium_options(launch)),
        Engine::Firefox => ("geckodriver", "Listening on 127.0.0.1:", firefox_options(launch)),
        Engine::WebKit => return start_webkit(),
    };
    let mut command = Command::new(program);
    command.arg("--port=0");
    let driver = Running::start(command);
    let port = driver.port(greeting);
    (driver, port, options)
}

/// This driver cannot choose its own port, and takes no list of languages, so tests that need one fail with it.
fn start_webkit() -> (Running, u16, Value) {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut command = Command::new("WebKitWebDriver");
    command.arg(format!("--port={port}"));
    let (driver, start) = (Running::start(command), Instant::now());
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert!(start.elapsed() < PATIENCE, "WebKitWebDriver does not listen");
        std::thread::sleep(BETWEEN_LOOKS);
    }
    (driver, port, json!({}))
}

pub struct Browser {
    port: u16,
    session: String,
    _driver: Running,
}

impl Browser {
    pub fn start(languages: &str) -> Browser {
        Browser::launch(Launch { languages, ..Launch::default() })
    }

    pub fn launch(launch: Launch) -> Browser {
        let (driver, port, options) = start_driver(launch);
        let mut browser = Browser { port, session: String::new(), _driver: driver };
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": options}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        // Only Chromium can be as narrow as a phone. The others get their narrowest window.
        browser.resize(if launch.is_phone { [450, 700] } else { [1280, 720] });
        browser
    }

    /// Gives the page itself this width and height, where the browser allows.
    fn resize(&self, [width, height]: [u64; 2]) {
        self.post("/window/rect", json!({"width": width, "height": height}));
        let frame = self.eval("Math.max(0, outerHeight - innerHeight)").as_u64().unwrap();
        self.post("/window/rect", json!({"width": width, "height": height + frame}));
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let answer = http(self.port, "127.0.0.1", &format!("GET /session{}{path}", self.session), "").1;
        serde_json::from_slice::<Value>(&answer).unwrap()["value"].take()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            http(self.port, "127.0.0.1", &format!("POST /session{}{path}", self.session), &body.to_string());
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&answer));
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
            let said = || self.eval("$$('#errors, #broken, #notice, #reason').map((part) => part.textContent).join()");
            assert!(start.elapsed() < PATIENCE, "never true: {condition}\n{}", said());
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        self.until(&format!("$({}) !== null", json!(selector)));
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
        let stroke = |kind: &str, key: char| json!({"type": kind, "value": key});
        let is_modifier = |key: &char| [SHIFT, CONTROL, ALT].contains(key);
        let strokes = keys
            .chars()
            .flat_map(|key| [Some(stroke("keyDown", key)), (!is_modifier(&key)).then(|| stroke("keyUp", key))]);
        let strokes: Value =
            strokes.flatten().chain(keys.chars().filter(is_modifier).map(|key| stroke("keyUp", key))).collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": strokes}]}));
    }

    /// The name and the bytes of the file that `start` has the page download.
    #[track_caller]
    pub fn download(&self, start: impl FnOnce()) -> (String, Vec<u8>) {
        self.eval(
            "void (document.saved = null, document.address ??= window.URL.createObjectURL,
            window.URL.createObjectURL = (file) => (document.file = file, document.address.call(window.URL, file)),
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
