//! The page, as the preview serves it. `web/` builds the same files into one, around another engine.

pub mod answers;

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

const SCRIPTS: [(&str, &str); 8] =
    scripts!["app.js", "dom.js", "gallery.js", "guides.js", "native.js", "practice.js", "switches.js", "words.js"];

pub fn script(name: &str) -> Option<&'static str> {
    SCRIPTS.into_iter().find(|(known, _)| *known == name).map(|(_, text)| text)
}

pub fn html() -> String {
    include_str!("index.html")
        .replace("<!-- head -->", concat!("<style>", include_str!("style.css"), "</style>"))
        .replace("<!-- scripts -->", "<script type=\"module\" src=\"/page/native.js\"></script>")
}
