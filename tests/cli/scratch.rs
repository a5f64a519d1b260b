//! Runs the binary in an empty folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use image::RgbImage;
use serde_json::Value;

pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(checkout(&format!("tests/samples/{name}"))).unwrap()
}

/// Every file in or below a folder, by its path from there, in the order of those paths.
pub fn files_under(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entry = |entry: fs::DirEntry| {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        match path.is_dir() {
            true => files_under(&path).into_iter().map(|(below, bytes)| (format!("{name}/{below}"), bytes)).collect(),
            false => vec![(name, fs::read(path).unwrap())],
        }
    };
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(entry).collect();
    files.sort();
    files
}

pub fn files_of(folder: &Path) -> smackshapes::Files {
    let mut files = smackshapes::Files::new();
    for (path, bytes) in files_under(folder) {
        files.insert(&path, bytes).unwrap();
    }
    files
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::Builder::new().prefix("my gâme ").tempdir().unwrap())
    }

    /// A scratch folder that is a project.
    pub fn project() -> Scratch {
        let scratch = Scratch::new();
        scratch.ok("init .");
        scratch
    }

    /// A scratch folder that is a project with this table and this front.
    pub fn deck(table: &str, front: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch.write("templates/deck.toml", "format = 2\ncards = \"cards.csv\"\n");
        scratch.write("cards.csv", table);
        scratch.front(front);
        scratch
    }

    pub fn front(&self, layout: &str) {
        self.write("templates/layouts/front.toml", layout);
    }

    pub fn append(&self, name: &str, text: &str) {
        self.write(name, [fs::read(self.path(name)).unwrap_or_default(), text.into()].concat());
    }

    /// A scratch folder with a copy of a folder of the checkout.
    pub fn copy_of(folder: &str) -> Scratch {
        let scratch = Scratch::new();
        for (path, bytes) in files_under(&checkout(folder)) {
            scratch.write(&path, bytes);
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_smackshapes"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        // The user's own settings must not color the output or date a file.
        command.env_remove("CLICOLOR_FORCE").env_remove("SOURCE_DATE_EPOCH");
        command
    }

    pub fn feed(&self, line: &str, input: &[u8]) -> Output {
        let mut child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    /// Standard output and standard error of a run that must exit with `code`.
    pub fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.feed(line, b"");
        let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{err}");
        (out, err.replace('\\', "/"))
    }

    /// The output of a run that must succeed and say nothing else.
    pub fn ok(&self, line: &str) -> String {
        let (out, err) = self.exits(0, line);
        assert_eq!(err, "", "{line}");
        out
    }

    /// A run that must exit with `code` and say each of `words`.
    pub fn says(&self, code: i32, line: &str, words: &[&str]) {
        has(&self.exits(code, line).1, words);
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The newest picture of Tabletop Simulator's that is called this before its checksum.
    pub fn upload(&self, folder: &str, stem: &str) -> RgbImage {
        let saved = self.text(&format!("{folder}/deck.json"));
        let name = self
            .names_in(folder)
            .into_iter()
            .find(|name| name.starts_with(&format!("{stem}-")) && saved.contains(name));
        self.picture(&format!("{folder}/{}", name.expect(stem)))
    }

    pub fn save(&self, name: &str, picture: &RgbImage) {
        self.write(name, "");
        picture.save(self.path(name)).unwrap();
    }

    /// A card as `export png` draws it.
    pub fn face(&self, id: &str) -> RgbImage {
        self.exits(0, &format!("export png --only {id} -o faces"));
        self.picture(&format!("faces/{id}.png"))
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// Replaces the first `from` in a template, saving by renaming as many editors do,
    /// and returns the place as `templates/NAME.toml:LINE`.
    pub fn edit(&self, template: &str, from: &str, to: &str) -> String {
        let name = format!("templates/{template}.toml");
        let text = self.text(&name);
        let line = text[..text.find(from).expect(from)].matches('\n').count() + 1;
        self.write("templates/.saving", text.replacen(from, to, 1));
        fs::rename(self.path("templates/.saving"), self.path(&name)).unwrap();
        format!("{name}:{line}")
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

#[track_caller]
pub fn has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}

/// The mean difference of two pictures' channels, from 0 to 255.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// The color at a place on a 300 dpi card, in millimeters.
pub fn color_at(picture: &RgbImage, x: f32, y: f32) -> [u8; 3] {
    picture.get_pixel((x / 25.4 * 300.0) as u32, (y / 25.4 * 300.0) as u32).0
}

/// The total darkness of a picture's channels.
pub fn ink(picture: &RgbImage) -> u64 {
    picture.iter().map(|value| u64::from(255 - value)).sum()
}

/// The patches of a color, such as `#e5341b`, that are larger than `least` pixels.
pub fn patches(picture: &RgbImage, hex: &str, least: usize) -> usize {
    use imageproc::region_labelling::{Connectivity, connected_components};
    let color = &u32::from_str_radix(&hex[1..], 16).unwrap().to_be_bytes()[1..];
    let is_color = |x, y| picture.get_pixel(x, y).0.iter().zip(color).all(|(a, b)| a.abs_diff(*b) < 14);
    let mask = image::GrayImage::from_fn(picture.width(), picture.height(), |x, y| [u8::from(is_color(x, y))].into());
    let mut areas = std::collections::HashMap::<u32, usize>::new();
    let labels = connected_components(&mask, Connectivity::Eight, [0].into());
    for &patch in labels.iter().filter(|&&patch| patch > 0) {
        *areas.entry(patch).or_default() += 1;
    }
    areas.values().filter(|&&area| area > least).count()
}
