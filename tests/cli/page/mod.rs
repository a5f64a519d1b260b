//! The page that is one file, in a real browser: `output/smackshapes.html`, or the one that `SMACKSHAPES_PAGE` names.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use smackshapes::{DealOptions, Files, OpenOptions, PrintOptions, Project, Sets, Side};

use crate::driver::{Browser, SETTLED, is_firefox};
use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, files_of, has};

const END: char = '\u{e010}';
const ENTER: char = '\u{e007}';

fn page() -> PathBuf {
    std::env::var_os("SMACKSHAPES_PAGE").map_or_else(|| checkout("output/smackshapes.html"), PathBuf::from)
}

fn open(locale: &str, fragment: &str) -> Browser {
    let browser = Browser::start(locale);
    browser.visit_file(&page(), fragment);
    browser
}

impl Browser {
    /// Answers the page's questions so, and counts them.
    fn answer(&self, yes: bool) {
        self.eval(&format!("void (document.asked = 0, window.confirm = () => (document.asked++, {yes}))"));
    }

    fn upload(&self, input: &str, paths: &[PathBuf]) {
        let paths: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        self.type_in(&format!("#{input}-input"), &paths.join("\n"));
    }

    fn project_zip(&self) -> Files {
        Files::from_zip(&self.download(|| self.click("#save-zip")).1).unwrap()
    }

    /// Scrolls to each picture, and holds it to the native engine's.
    fn assert_shows(&self, project: &Project, deal: &DealOptions) {
        let deck = project.deal(deal).unwrap();
        let names: Vec<&str> = deck.cards().iter().map(|card| card.id.as_str()).collect();
        self.until(&format!(
            "$$('#cards .card figcaption').map((name) => name.textContent).join() === '{}'",
            names.join(",")
        ));
        let sides = (0..names.len()).map(|card| (format!("$$('#cards .card')[{card}]"), Side::Front(card)));
        for (figure, side) in sides.chain([("$('#cards .back')".into(), Side::Back(0))]) {
            self.eval(&format!("{figure}.scrollIntoView()"));
            self.until(&format!("!{figure}.classList.contains('waiting')"));
            let source = self.eval(&format!("{figure}.querySelector('img').src.split(',')[1]"));
            let shown = image::load_from_memory(&BASE64_STANDARD.decode(source.as_str().unwrap()).unwrap()).unwrap();
            let native =
                image::load_from_memory(&deck.draw(side, &PrintOptions::new()).unwrap().png(110.0).unwrap()).unwrap();
            assert_alike(&shown.into_rgb8(), &native.into_rgb8(), &figure);
        }
    }
}

#[track_caller]
fn assert_alike(a: &image::RgbImage, b: &image::RgbImage, what: &str) {
    assert_eq!(a.dimensions(), b.dimensions(), "{what}");
    let most = a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(most <= 2, "{what} is {most} off");
}

#[test]
fn the_page_is_small_and_may_send_nothing() {
    let text = std::fs::read_to_string(page()).unwrap();
    assert!(text.len() <= 9_000_000);
    has(
        &text,
        &["content=\"default-src 'none'; script-src 'sha256-", "=== The font Andika", "@codemirror/view", "tiny-skia"],
    );
    assert!(!text.contains("connect-src") && !text.contains(" src="));
}

#[test]
#[ignore = "needs a browser"]
fn a_family_gets_its_language_its_paper_and_the_commands_pdf() {
    let (scratch, browser) = (Scratch::new(), open("es-MX", ""));
    browser.until("$('#download').innerText === 'Descargar PDF' && $('[name=paper]').value === 'letter'");
    let unnamed = "$$('button, input:not([hidden]), select').filter((part) => !(part.textContent.trim() || part.ariaLabel || part.labels[0]?.textContent || part.querySelector('img')?.alt))";
    assert_eq!(browser.eval(&format!("{unnamed}.map((part) => part.outerHTML)")), json!([]));
    let is_as_generated = |flags: &str| {
        let (name, bytes) = browser.download(|| browser.click("#download"));
        scratch.write(&name, bytes);
        let (made, native) =
            (Pdf::open(&scratch, "smackshapes.pdf"), Pdf::made_by(&scratch, &format!("generate {flags}")));
        assert_eq!(made.pages(), native.pages());
        for page in 1..=made.pages() {
            assert_eq!(made.text(page as u32), native.text(page as u32));
            assert_alike(&made.render(page, 50.0), &native.render(page, 50.0), flags);
        }
    };
    is_as_generated("--lang es --paper letter");

    browser.unfold();
    for (name, value) in [("lang", "pl"), ("paper", "a4"), ("sets", "both"), ("backs", "fold")] {
        browser.choose(name, value);
    }
    ["box", "ink", "compact"].iter().for_each(|name| browser.click(&format!("[name={name}]")));
    browser.type_in("[name=bleed]", "1");
    browser.click("#shuffle");
    browser.until("$('[name=seed]').value !== ''");
    let seed = browser.eval("$('[name=seed]').value");
    crate::fairness::assert_fair(&scratch, seed.as_str().unwrap());
    is_as_generated(&format!(
        "--lang pl --expansion --backs fold --box --ink-friendly --compact --bleed 1mm --seed {}",
        seed.as_str().unwrap()
    ));

    browser.click("#practice-start");
    browser.until("$$('#round img').filter((image) => image.naturalWidth > 0).length === 3");
    let ids = browser.eval("$$('#round img').map((image) => image.alt.split(' ')[0]).join(' ')");
    browser.press(&ENTER.to_string());
    browser.until("$('#verdict li') !== null");
    let shown = browser.eval("[$('#round .winner img').alt.split(' ')[0], ...$$('#verdict li').map((step, i) => `${i + 1}. ${step.textContent}`), ''].join('\\n')");
    assert_eq!(
        shown,
        scratch.ok(&format!("judge --lang pl --expansion --seed {} {}", seed.as_str().unwrap(), ids.as_str().unwrap()))
    );
    browser.until("performance.getEntriesByType('resource').every(({name}) => /^(blob|data):/.test(name))");
}

#[test]
#[ignore = "needs a browser"]
fn the_pages_cards_are_the_native_engines() {
    let browser = open("en", "sets=both&seed=18446744073709551615&lang=fr");
    let game = Project::built_in(&OpenOptions::new().language("fr")).unwrap();
    browser.assert_shows(&game, &DealOptions::new().sets(Sets::Both).seed(u64::MAX));
    browser.click("#design");
    browser.until("$('#file').value !== ''");
    assert!(browser.project_zip() == Files::game(Some("fr")).unwrap());
    browser.choose("lang", "nl");
    browser.assert_shows(
        &Project::built_in(&OpenOptions::new().language("nl")).unwrap(),
        &DealOptions::new().sets(Sets::Both).seed(u64::MAX),
    );
    browser.answer(true);
    let scratch = Scratch::new();
    for example in ["moss-and-ember", "first-smackshapes", "las"] {
        let folder = checkout(&format!("examples/{example}"));
        // Firefox's driver cannot choose a folder.
        if is_firefox() {
            scratch.write(&format!("{example}.zip"), files_of(&folder).to_zip());
            browser.upload("open-files", &[scratch.path(&format!("{example}.zip"))]);
        } else {
            browser.upload("open-folder", std::slice::from_ref(&folder));
        }
        browser.assert_shows(&Project::open(folder, &OpenOptions::new()).unwrap(), &DealOptions::new());
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_designer_edits_keeps_and_hands_on_a_project() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    browser.click("#cards .picture");
    browser
        .until("$('.cm-activeLine').textContent === '[shapes.shape]' && document.activeElement.matches('.cm-content')");
    browser.press(&format!("{END}{ENTER}opacity = "));
    browser.until(
        "$('.cm-lintRange-error')?.textContent.includes('opacity') && $('#errors').innerText.includes('front.toml:')",
    );
    browser.until("$$('#cards .card').length === 24 && $('#download').ariaDisabled === 'true'");
    browser.redraws(|| browser.press("0.5"));
    browser.until("$('#errors').innerText === '' && !$('.cm-lintRange-error')");

    let heart = std::fs::read_to_string(checkout("docs/heart.svg"))
        .unwrap()
        .replace("<path", "<script>document.title = 'run'</script><path fill='#fff' stroke='#000'");
    scratch.write("circle.svg", &heart);
    browser.answer(false);
    browser.upload("add", &[scratch.path("circle.svg")]);
    browser.until("document.asked === 1");
    browser.answer(true);
    browser.redraws(|| browser.upload("add", &[scratch.path("circle.svg")]));
    browser.post("/refresh", json!({}));
    browser.until(SETTLED);
    let project = browser.project_zip();
    assert!(
        project.get("art/shapes/circle.svg") == Some(heart.as_bytes())
            && project.get("art/shapes/circle.png").is_none()
    );
    project.iter().for_each(|(path, bytes)| scratch.write(&format!("mine/{path}"), bytes));
    has(&scratch.text("mine/templates/layouts/front.toml"), &["[shapes.shape]\nopacity = 0.5\n"]);
    scratch.exits(0, "generate --project mine");

    let title = "</title></script><img id=markup src=x onerror=document.title='run'>";
    scratch.write("night-woods.csv", format!("Name,Text\n\"{title}\",Howl.\nOwl,Hoot [moon].\n"));
    browser.answer(false);
    browser.upload("open-files", &[scratch.path("night-woods.csv")]);
    browser.until("document.asked === 1 && $$('#cards .card').length === 24");
    browser.answer(true);
    browser.upload("open-files", &[scratch.path("night-woods.csv")]);
    browser
        .until("$$('#cards .card').length === 2 && document.title === 'Night Woods' && $('#notes').innerText !== ''");
    scratch.ok("init night-woods --from night-woods.csv");
    assert_eq!(
        browser.project_zip().get("templates/layouts/front.toml").unwrap(),
        scratch.read("night-woods/templates/layouts/front.toml")
    );

    for (name, path) in
        [("body.svg", "art/body.svg"), ("moon.svg", "art/icons/moon.svg"), ("it.toml", "templates/languages/it.toml")]
    {
        scratch.write(name, if name == "it.toml" { "" } else { &heart });
        browser.upload("add", &[scratch.path(name)]);
        browser.until(&format!("$('#file').value === '{path}'"));
    }
    browser.until("[...$('[name=lang]').options].at(-1).textContent === 'italiano'");

    scratch.write("deck.toml", scratch.text("night-woods/templates/deck.toml").replace("Night Woods", title));
    browser.upload("add", &[scratch.path("deck.toml")]);
    browser.until("document.title.startsWith('</title>')");
    browser.unfold();
    browser.choose("backs", "fold");
    let (name, saved) = browser.download(|| browser.click("#save-page"));
    scratch.write(&name, saved);
    let player = Browser::start("de");
    player.visit_file(&scratch.path(&name), "");
    player.until("$$('#cards .card').length === 2 && $('#workshop').hidden && !$('#markup') && $('[name=backs]').value === 'fold'");
    assert_eq!(player.eval("document.title"), title);
    assert!(player.download(|| player.click("#download")).1.starts_with(b"%PDF"));
}

#[test]
#[ignore = "needs a browser"]
fn bad_files_and_a_failing_engine_lose_no_work() {
    let (scratch, browser) = (Scratch::new(), open("en", "design=true"));
    let pictures = [2, 10].map(|number| {
        scratch.save(&format!("card {number}.png"), &image::RgbImage::from_pixel(750, 1050, [number, 90, 0].into()));
        scratch.path(&format!("card {number}.png"))
    });
    browser.upload("open-files", &pictures);
    let is_kept = format!(
        "{SETTLED} && $$('#cards .card figcaption').map((name) => name.textContent).join() === 'card-2,card-10'"
    );
    browser.until(&is_kept);
    let work = browser.project_zip();

    browser.answer(true);
    for (zip, words) in [
        (crate::api::bomb(), "over the limit"),
        (crate::api::zip_of("../evil.toml", b""), "not a path inside"),
        (b"PK".into(), "cannot be read"),
    ] {
        scratch.write("bad.zip", zip);
        browser.upload("open-files", &[scratch.path("bad.zip")]);
        browser.until(&format!("$('#notes').innerText.includes('{words}') && {is_kept}"));
    }
    browser.eval(
        "void (document.post = window.Worker.prototype.postMessage, window.Worker.prototype.postMessage = function () {
            window.Worker.prototype.postMessage = document.post;
            this.dispatchEvent(new Event('error'));
        })",
    );
    browser.choose("paper", "a3");
    browser.until("$('#errors').innerText.includes('Your work is kept') && $('#download').ariaDisabled === 'true'");
    browser.choose("paper", "a4");
    browser.until(&format!("$('#errors').innerText === '' && {is_kept}"));

    assert!(browser.project_zip() == work);

    // Two tabs change one stored project, and the later one asks before it saves.
    let (first, address) = (browser.tab(), browser.eval("location.href"));
    browser.post("/window", json!({"handle": browser.post("/window/new", json!({"type": "tab"}))["handle"]}));
    browser.visit(address.as_str().unwrap());
    browser.answer(false);
    browser.type_in(".cm-content", "#");
    browser.until(&format!("{SETTLED} && document.asked === 0"));
    browser.post("/window", json!({"handle": first}));
    browser.answer(false);
    browser.type_in(".cm-content", "# ");
    browser.until("document.asked === 1 && !$('#unsaved').hidden");
}
