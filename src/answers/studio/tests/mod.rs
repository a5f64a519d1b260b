//! The editor's engine, asked as the page asks it.

mod gestures;
mod output;
mod tables;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::Studio;
use crate::base::files::Bytes;

type ProjectFiles = BTreeMap<String, Bytes>;

const FRONT: &str = "templates/layouts/front.toml";
const TABLE: &str = "Name,Type,Cost,Text\nWolf,Beast,2,Howl.\nOwl,Bird,1,\"Hoot, twice.\"\nBear,Beast,5,Sleep.\n";

/// An engine, and the copy of its files that the page would keep.
struct Page {
    studio: Studio,
    files: ProjectFiles,
    settings: Value,
    piece: usize,
}

fn read_folder(root: &Path, folder: &Path, files: &mut ProjectFiles) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_folder(root, &path, files);
        } else {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            files.insert(name, std::fs::read(path).unwrap().into());
        }
    }
}

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(900, 600, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

impl Page {
    fn of(files: ProjectFiles) -> Page {
        let mut page = Page { studio: Studio::new(1), files, settings: json!({}), piece: 0 };
        for (path, bytes) in &page.files {
            page.studio.attach(path.clone(), Some(bytes.to_vec()));
        }
        page.ask(json!({"ask": "open"})).unwrap();
        page
    }

    fn example(name: &str) -> Page {
        let (folder, mut files) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name), ProjectFiles::new());
        read_folder(&folder, &folder, &mut files);
        Page::of(files)
    }

    fn started(name: &str, table: &[u8], style: &str) -> Page {
        let mut page = Page::of(ProjectFiles::new());
        page.studio.attach(name.into(), Some(table.into()));
        Page::of(page.ask(json!({"ask": "start", "name": "Woods", "language": "en", "style": style})).unwrap().1)
    }

    fn with_front(layout: &str) -> Page {
        let files =
            [("templates/deck.toml", "format = 3\ncards = \"cards.csv\"\n"), ("cards.csv", TABLE), (FRONT, layout)];
        Page::of(files.into_iter().map(|(path, text)| (path.into(), text.to_string().into())).collect())
    }

    /// The answer and its files, or the first problem of a refusal.
    fn ask(&mut self, question: Value) -> Result<(Value, ProjectFiles), Value> {
        let reply = self.studio.ask(&json!([self.settings, question]).to_string(), &|_| ());
        let mut json: Value = serde_json::from_str(&reply.json).unwrap();
        match json.get("refusal") {
            Some(problems) => Err(problems[0].clone()),
            None => Ok((
                json["answer"].take(),
                reply.files.into_iter().map(|(path, bytes)| (path, bytes.unwrap())).collect(),
            )),
        }
    }

    fn target(&self) -> Value {
        json!({"piece": self.piece, "side": "front"})
    }

    fn try_edit(&mut self, edit: Value) -> Result<Value, Value> {
        let (outcome, changed) = self.ask(json!({"ask": "edit", "target": self.target(), "edit": edit}))?;
        self.files.extend(changed);
        Ok(outcome["element"].clone())
    }

    #[track_caller]
    fn edit(&mut self, edit: Value) -> Value {
        self.try_edit(edit).unwrap()
    }

    /// The code of the refusal, which must have changed nothing.
    #[track_caller]
    fn refuses(&mut self, edit: Value) -> Value {
        let code = self.try_edit(edit).unwrap_err()["code"].clone();
        assert!(self.engine_files() == self.files);
        code
    }

    /// Puts the files back as they were, as the page's undo does.
    fn restore(&mut self, old: &ProjectFiles) {
        for (path, _) in self.files.iter().filter(|(path, bytes)| old.get(*path) != Some(bytes)) {
            self.studio.attach(path.clone(), old.get(path).map(|bytes| bytes.to_vec()));
        }
        self.ask(json!({"ask": "put"})).unwrap();
        self.files = old.clone();
    }

    fn engine_files(&self) -> ProjectFiles {
        self.studio.project.workspace.files().memory.files
    }

    /// The view of the open piece, and its pixels.
    fn canvas(&mut self) -> (Value, Bytes) {
        let question = json!({"ask": "canvas", "target": self.target(), "viewport": {"density": 1, "hasBleed": false}});
        let (view, mut files) = self.ask(question).unwrap();
        (view, files.pop_first().unwrap().1)
    }

    /// Where an element's own top left and bottom right corners are drawn.
    fn corners(&mut self, name: &str) -> Option<[f64; 4]> {
        let view = self.canvas().0;
        let drawn = view["boxes"].as_array().unwrap().iter().find(|drawn| drawn["name"] == name)?;
        let numbers =
            |key: &str| Vec::from_iter(drawn[key].as_array().unwrap().iter().map(|number| number.as_f64().unwrap()));
        let (rect, matrix) = (numbers("rect"), numbers("matrix"));
        Some(std::array::from_fn(|place| {
            let (corner, axis) = (place / 2 * 2, place % 2);
            matrix[axis] * rect[corner] + matrix[2 + axis] * rect[corner + 1] + matrix[4 + axis]
        }))
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.files[path].to_vec()).unwrap()
    }
}
