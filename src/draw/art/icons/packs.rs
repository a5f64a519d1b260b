//! Icon packs in Iconify's JSON format, which lie in `art/icons/`.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{ICONS_FOLDER, icon_name};
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The side of an icon's view, if neither it nor its pack gives one.
const DEFAULT_SIDE: f64 = 16.0;
/// An alias may name another alias. This limit ends a cycle.
const MAX_ALIAS_CHAIN: usize = 16;

/// One JSON file: a pack, or the `info.json` that npm's packages have beside theirs.
struct PackFile {
    name: String,
    json: Arc<Map<String, Value>>,
}

#[derive(Default)]
pub struct Packs {
    files: Vec<PackFile>,
    /// The problem with each file that could not be read.
    pub faults: Vec<Problem>,
}

fn read_json(folder: &Folder, path: &str) -> Result<Arc<Map<String, Value>>, Problem> {
    let bytes = folder.bytes(path, limits::ICON_PACK_MB)?;
    let hint = "use a whole `icons.json` in Iconify's format, such as that of the npm package @iconify-json/game-icons";
    let refusal = |why: String| {
        Problem::new(message!("bad-icon-pack", "this is not an icon pack: {why}", why), hint)
            .within(folder.display(path))
    };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let json: Map<String, Value> = serde_json::from_str(&text).map_err(|error| refusal(error.to_string()))?;
    if json.get("icons").is_some_and(Value::is_object) || json.contains_key("author") {
        Ok(Arc::new(json))
    } else {
        Err(refusal("it has no `icons`".into()))
    }
}

impl Packs {
    pub fn read(folder: &Folder) -> Packs {
        let mut packs = Packs::default();
        let is_json = |name: &String| stem_and_extension(name).1.eq_ignore_ascii_case("json");
        for name in folder.names_in(ICONS_FOLDER).into_iter().filter(is_json) {
            let path = format!("{ICONS_FOLDER}/{name}");
            match folder.cached(&path, "icon pack", || read_json(folder, &path)) {
                Ok(json) => packs.files.push(PackFile { name, json }),
                Err(fault) => packs.faults.push(fault),
            }
        }
        packs
    }

    fn with_icons(&self) -> impl Iterator<Item = &PackFile> {
        self.files.iter().filter(|file| file.json.contains_key("icons"))
    }

    /// Returns each icon's name, with its pack's prefix.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.with_icons().flat_map(|pack| {
            let lists = ["icons", "aliases"].into_iter().filter_map(|key| pack.json.get(key)?.as_object());
            lists.flat_map(Map::keys).map(|name| (name.as_str(), pack.prefix()))
        })
    }

    /// Returns the SVG of an icon such as `wolf-head`. With a prefix, as in `game-icons:wolf-head`, only that pack is
    /// searched.
    pub fn svg(&self, written: &str) -> Option<String> {
        let (prefix, name) = written.split_once(':').map_or((None, written), |(prefix, name)| (Some(prefix), name));
        let mut packs = self.with_icons().filter(|pack| prefix.is_none_or(|prefix| prefix.trim() == pack.prefix()));
        packs.find_map(|pack| pack.svg(name).or_else(|| pack.svg(&icon_name(name))))
    }

    /// Returns a line for each pack with its author and its license, or a warning if no file states those.
    pub fn credits(&self) -> Vec<Result<String, Problem>> {
        self.with_icons().map(|pack| self.credit(pack)).collect()
    }

    fn credit(&self, pack: &PackFile) -> Result<String, Problem> {
        let info_file =
            self.files.iter().find(|file| file.json.contains_key("author") && file.prefix() == pack.prefix());
        let info = pack.json.get("info").and_then(Value::as_object).or(info_file.map(|file| &*file.json));
        let stated = |key: &str, part: &str| info?.get(key)?.get(part)?.as_str();
        let with_url = |key: &str, part: &str| {
            let address = stated(key, "url").map(|url| format!(" ({url})")).unwrap_or_default();
            Some(format!("{}{address}", stated(key, part)?))
        };
        let (Some(author), Some(license)) = (with_url("author", "name"), with_url("license", "title")) else {
            let message =
                message!("pack-without-credit", "the icon pack {file} names no author or license", file = pack.name);
            let hint = format!("put its info.json in {ICONS_FOLDER} too, so that the kit credits it");
            return Err(Problem::warning(message, hint));
        };
        let name = info.and_then(|info| info.get("name")?.as_str()).unwrap_or(pack.prefix());
        Ok(format!("Icons: {name}, by {author}. License: {license}."))
    }
}

impl PackFile {
    fn prefix(&self) -> &str {
        self.json.get("prefix").and_then(Value::as_str).unwrap_or(stem_and_extension(&self.name).0)
    }

    /// Follows a name through its aliases, and returns each entry on the way, with the icon itself last.
    fn chain<'a>(&'a self, mut name: &'a str) -> Option<Vec<&'a Value>> {
        let mut chain = Vec::new();
        while chain.len() < MAX_ALIAS_CHAIN {
            if let Some(icon) = self.json.get("icons")?.get(name) {
                chain.push(icon);
                return Some(chain);
            }
            let alias = self.json.get("aliases")?.get(name)?;
            name = alias.get("parent")?.as_str()?;
            chain.push(alias);
        }
        None
    }

    fn svg(&self, name: &str) -> Option<String> {
        let chain = self.chain(name)?;
        let all = |key: &'static str| chain.iter().filter_map(move |entry| entry.get(key));
        let number = |key, default: f64| all(key).chain(self.json.get(key)).find_map(Value::as_f64).unwrap_or(default);
        let (width, height) = (number("width", DEFAULT_SIDE), number("height", DEFAULT_SIDE));
        let (middle_x, middle_y) = (number("left", 0.0) + width / 2.0, number("top", 0.0) + height / 2.0);
        // Flips and quarter turns add up along the chain.
        let sign = |key| if all(key).filter(|flip| **flip == true).count() % 2 == 1 { -1 } else { 1 };
        let quarters = all("rotate").filter_map(Value::as_i64).map(|turns| turns.rem_euclid(4)).sum::<i64>() % 4;
        let (turned_width, turned_height) = if quarters % 2 == 1 { (height, width) } else { (width, height) };
        Some(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='{} {} {turned_width} {turned_height}'>\
             <g transform='rotate({}) scale({} {}) translate({} {})'>{}</g></svg>",
            -turned_width / 2.0,
            -turned_height / 2.0,
            quarters * 90,
            sign("hFlip"),
            sign("vFlip"),
            -middle_x,
            -middle_y,
            chain.last()?.get("body")?.as_str()?
        ))
    }
}
