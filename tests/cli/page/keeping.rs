//! Nothing is lost: what the browser stores, folders, and pages that are handed on.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;

use super::{FRONT, WOODS, open, page, text_of};
use crate::driver::{Browser, Engine, Launch, SETTLED, engine};
use crate::scratch::{Scratch, checkout, has};

#[test]
#[ignore = "needs a browser"]
fn projects_and_their_settings_outlast_the_browser() {
    // WebKit's driver always starts with nothing stored.
    if engine() == Engine::WebKit {
        return;
    }
    let (scratch, profile) = (Scratch::new(), Scratch::new());
    let start = || {
        let browser =
            Browser::launch(Launch { languages: "en", profile: Some(&profile.path("")), ..Launch::default() });
        browser.visit_file(&page(), "");
        browser
    };
    let browser = start();
    browser.choose("sets", "both");
    browser.choose("backs", "duplex");
    browser.redraws(|| browser.click("#shuffle"));
    let seed = browser.eval("$('[name=seed]').value");
    browser.click("#design");
    browser.start_from(&scratch, "meadow.csv", "Name\nBee\n", "pencil");
    browser.click("#projects-open");
    browser.start_from(&scratch, "woods.csv", WOODS, "bold");
    browser.redraws(|| browser.click("#add-text"));
    browser.show_tab("print");
    browser.choose("backs", "fold");
    browser.download(|| browser.click("#download"));
    let work = browser.project();
    drop(browser);

    let browser = start();
    browser.until("document.title === 'Woods' && $('[name=backs]').value === 'fold'");
    browser.click("#design");
    assert!(browser.project() == work);
    has(&text_of(&work, "templates/deck.toml"), &["backs = \"fold\""]);
    browser.show_tab("print");
    browser.until("$('#unchanged') !== null");
    browser.click("#projects-open");
    browser.until("$$('#projects strong').map((name) => name.textContent).join() === 'Woods,Meadow'");
    browser.click("#back-to-game");
    browser.until(&format!(
        "$('[name=seed]').value === {seed} && $('[name=sets]').value === 'both' && $('[name=backs]').value === 'duplex'"
    ));
    // A bookmark deals its own deck, whatever was chosen last.
    browser.visit_file(&page(), "lang=de");
    browser.until("$('[name=seed]').placeholder === '1949' && $('[name=sets]').value === 'base'");
}

#[test]
#[ignore = "needs a browser"]
fn stored_work_of_each_format_opens_whole() {
    let browser = open("en", "");
    let stored = std::fs::read_to_string(checkout("tests/frozen/page-storage-1/records.json")).unwrap();
    let script = format!(
        "const done = arguments[0], request = window.indexedDB.open('smackshapes', 1);
        request.onsuccess = () => {{
            const store = request.result.transaction('files', 'readwrite').objectStore('files');
            store.clear();
            for (const [key, value] of {stored}) store.put(typeof value === 'string' ? new window.TextEncoder().encode(value) : value, key);
            store.transaction.oncomplete = () => done(window.sessionStorage.clear());
        }}"
    );
    browser.post("/execute/async", json!({"script": script, "args": []}));
    browser.visit_file(&page(), "");
    browser.until("document.title === 'Listed' && $('[name=backs]').value === 'fold'");
    browser.click("#design");
    browser.click("#projects-open");
    browser.click("#projects li:nth-child(2) .project");
    browser.until_designing();
    browser.visit_file(&page(), "design=true&ink=true");
    browser.until("document.title === 'First' && $$('.thumbnail').length === 2");
    assert_eq!(text_of(&browser.project(), "cards.csv"), "name\r\nWolf\r\nOwl\r\n");
}

#[test]
#[ignore = "needs a browser"]
fn another_tab_and_a_failing_engine_lose_no_work() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    let pictures = [2, 10].map(|number| {
        scratch.save(&format!("card {number}.png"), &image::RgbImage::from_pixel(750, 1050, [number, 90, 0].into()));
        scratch.path(&format!("card {number}.png"))
    });
    browser.upload("open-files", &pictures);
    browser.until_designing();
    let work = browser.project();
    browser.show_tab("print");
    browser.eval(
        "void (document.post = window.Worker.prototype.postMessage, window.Worker.prototype.postMessage = function () {
            window.Worker.prototype.postMessage = document.post;
            this.dispatchEvent(new Event('error'));
        })",
    );
    browser.choose("backs", "fold");
    browser.until("$('#errors').innerText.includes('Your work is kept') && $('#download').ariaDisabled === 'true'");
    browser.post("/back", json!({}));
    browser.until(&format!("$('#errors').innerText === '' && {SETTLED} && $$('#cards .card').length === 2"));
    assert!(browser.project() == work);

    // Two tabs change one stored project, and the later one asks before it saves.
    browser.show_tab("design");
    let (first, address) = (browser.get("/window"), browser.eval("location.href"));
    browser.new_tab();
    browser.visit(address.as_str().unwrap());
    browser.until_designing();
    browser.redraws(|| browser.click("#add-shape"));
    browser.post("/window", json!({"handle": first}));
    browser.click("#add-text");
    browser.click("#answer-none");
    browser.until("$('#unsaved') !== null");
    browser.click("#add-row");
    browser.click("#answer-0");
    browser.until(&format!("$('#saved') !== null && {SETTLED}"));
    browser.click("#projects-open");
    for element in ["shape1", "row1"] {
        browser.click("#projects li:nth-child(2) .project");
        browser.until(&format!("$('[data-path={element}]') !== null && {SETTLED}"));
        browser.click("#projects-open");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_saved_page_is_that_games_own() {
    let (scratch, browser) = (Scratch::new(), open("en-GB", "design=true"));
    browser.click("#example-lantern-isles");
    browser.until_designing();
    let title = "</title></script><img id=markup src=x onerror=document.title='run'>";
    browser.show_tab("game");
    browser.fill("#game-title", title);
    browser.until("document.title.startsWith('</title>')");
    browser.show_tab("print");
    browser.unfold();
    browser.choose("backs", "duplex");
    browser.type_in("[name=seed]", "12");
    browser.type_in("[name=only]", "coin");
    browser.until("$$('#cards .card').length === 1");
    let (name, saved) = browser.download(|| browser.click("#save-page"));
    scratch.write(&name, saved);
    browser.click("#projects-open");
    browser.upload("open-files", &[scratch.path(&name)]);
    browser.until_designing();
    has(&text_of(&browser.project(), "templates/deck.toml"), &["seed = 12", "id=markup"]);
    drop(browser);

    let player = Browser::start("es-MX");
    player.visit_file(&scratch.path(&name), "");
    let is_whole = "$('#count').innerText.startsWith('85 piezas') && $('[name=seed]').placeholder === '12' && $('[name=backs]').value === 'duplex'";
    player.until(&format!(
        "{is_whole} && $('[name=paper]').value === 'letter' && !$('#markup, #practice-start, .smackshapes')"
    ));
    assert_eq!(player.eval("[document.title, $$('#cards h2').length]"), json!([title, 6]));
    player.click("#view-rules");
    player.until("$('#rules').innerText.includes('island tiles') && !/smack/i.test(document.body.innerText)");
    player.click("#design");
    player.until("$$('[id^=example-]').length === 1 && !/smack/i.test(document.body.innerText)");
    player.click("#example-original");
    player.until_designing();
    player.click("#projects-open");
    player.click("#back-to-game");
    player.until(is_whole);
}

/// Serves the page on loopback, since a page from a file has no folder of its own to stand in for the user's.
fn serve_page() -> String {
    let (listener, text) = (TcpListener::bind("127.0.0.1:0").unwrap(), std::fs::read_to_string(page()).unwrap());
    let (address, answer) = (
        listener.local_addr().unwrap(),
        format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n{text}", text.len()),
    );
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            let _ = stream.write_all(answer.as_bytes());
        }
    });
    format!("http://{address}/#design=true")
}

#[test]
#[ignore = "needs a browser"]
fn a_folder_gets_each_change_and_its_own_changes_come_back() {
    // No other browser can write to a folder.
    if engine() != Engine::Chromium {
        return;
    }
    let (scratch, browser) = (Scratch::new(), Browser::start("en"));
    browser.visit(&serve_page());
    browser.eval(
        "void (window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('woods', {create: true}),
        document.fileAt = async (path) => {
            let folder = await showDirectoryPicker();
            for (const name of path.split('/').slice(0, -1)) folder = await folder.getDirectoryHandle(name);
            return folder.getFileHandle(path.split('/').pop());
        })",
    );
    let read = |path: &str| {
        browser.eval(&format!("document.fileAt('{path}').then((file) => file.getFile()).then((file) => file.text())"))
    };
    let is_saved = format!("$('#saved').textContent === 'Saved in woods' && {SETTLED}");
    browser.start_from(&scratch, "woods.csv", WOODS, "ink-saver");
    browser.show_tab("print");
    browser.click("#save-folder");
    browser.until(&is_saved);
    browser.show_tab("design");
    browser.redraws(|| browser.click("#add-shape"));
    has(read(FRONT).as_str().unwrap(), &["[shape1]"]);

    let rows = json!(WOODS.replace("Wolf", "Lynx"));
    browser.eval(&format!("document.fileAt('woods.csv').then((file) => file.createWritable()).then((stream) => stream.write({rows}).then(() => stream.close()))"));
    browser.redraws(|| drop(browser.eval("dispatchEvent(new Event('focus'))")));
    browser.until(&format!("$('.thumbnail').title === 'Lynx' && {is_saved}"));
    browser.redraws(|| browser.click("#undo"));
    assert_eq!(read("woods.csv"), WOODS);
    let work = browser.project();
    browser.click("#projects-open");
    browser.click("#open-folder");
    browser.until(&is_saved);
    assert!(browser.project() == work);
}
