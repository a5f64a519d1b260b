//! A project's pictures, each opened once.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::icons::{ICON_PREFIX, ICONS_FOLDER, Packs, Pictogram};
use super::picture_file::Art;
use super::svg_fonts::SvgFonts;
use super::variants::{Variant, VariantMaker, memory_file};
use crate::base::folder::{Folder, project_path, stem_and_extension};
use crate::base::hints::{excerpt, suggest_or, typo_of};
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::{Problem, Severity};

/// The extensions of readable pictures, in the order that they are tried.
const PICTURE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "svg", "webp", "gif", "jfif", "svgz"];
/// The extensions of pictures that have to be converted first.
const UNSUPPORTED_EXTENSIONS: [&str; 12] =
    ["heic", "heif", "tif", "tiff", "avif", "jxl", "bmp", "tga", "psd", "xcf", "ai", "eps"];

pub fn has_unsupported_extension(path: &str) -> bool {
    UNSUPPORTED_EXTENSIONS.contains(&stem_and_extension(path).1.to_lowercase().as_str())
}

pub fn has_picture_extension(path: &str) -> bool {
    PICTURE_EXTENSIONS.contains(&stem_and_extension(path).1.to_lowercase().as_str())
}

pub struct Pictures {
    folder: Folder,
    fonts: SvgFonts,
    /// The opened pictures by their path, whether they are cutouts, and their variant.
    opened: Memo<(String, bool, Variant), Result<Arc<Art>, Problem>>,
    variants: VariantMaker,
    packs: OnceLock<Packs>,
    /// The total size of the bitmap cutouts so far, which decides whether the next keeps its pixels.
    cutout_bytes: AtomicU64,
}

impl Pictures {
    pub fn new(folder: Folder) -> Pictures {
        Pictures {
            folder,
            fonts: SvgFonts::default(),
            opened: Memo::default(),
            variants: VariantMaker::default(),
            packs: OnceLock::new(),
            cutout_bytes: AtomicU64::new(0),
        }
    }

    /// Sets the fonts for the text in SVGs.
    pub fn with_fonts(self, fonts: SvgFonts) -> Pictures {
        Pictures { fonts, ..self }
    }

    /// Returns the picture at a path that may lack its extension, or at `icon:NAME`, as a cutout or as it is.
    pub fn get(&self, path: &str, is_cutout: bool) -> Result<Arc<Art>, Problem> {
        self.variant(path, is_cutout, Variant::default())
    }

    /// Returns a variant of the picture at a path. After `#`, the path may name one element of an SVG.
    pub fn variant(&self, path: &str, is_cutout: bool, variant: Variant) -> Result<Arc<Art>, Problem> {
        Result::clone(&self.opened.get((path.into(), is_cutout, variant), || self.open(path, is_cutout, variant)))
    }

    /// Decodes each opened picture, which is otherwise left until it is drawn, and returns the problems.
    pub fn decoding_problems(&self) -> Vec<Problem> {
        self.opened.values().par_iter().filter_map(|art| art.as_ref().as_ref().ok()?.scaled([1, 1]).err()).collect()
    }

    pub fn has(&self, path: &str) -> bool {
        project_path(path).is_ok_and(|path| !self.files_for(&path).is_empty())
    }

    pub fn packs(&self) -> &Packs {
        self.packs.get_or_init(|| Packs::read(&self.folder))
    }

    /// Whether a pack or a pictogram has this name.
    pub fn has_named_icon(&self, name: &str) -> bool {
        Pictogram::named(name).is_some() || self.packs().svg(name).is_some()
    }

    /// Returns the names of the pictures in `art/icons/`.
    pub fn own_icons(&self) -> Vec<String> {
        let files = self.folder.names_in(ICONS_FOLDER).into_iter().filter(|name| has_picture_extension(name));
        files.map(|name| stem_and_extension(&name).0.into()).collect()
    }

    /// Returns the files that a path may mean, the likeliest first.
    pub fn files_for(&self, path: &str) -> Vec<String> {
        let completed = PICTURE_EXTENSIONS.iter().map(|extension| format!("{path}.{extension}"));
        let found: Vec<String> = completed.filter_map(|path| self.folder.find(&path)).collect();
        if (has_picture_extension(path) || found.is_empty())
            && let Some(exact) = self.folder.find(path)
        {
            return vec![exact];
        }
        found
    }

    fn open(&self, written: &str, is_cutout: bool, variant: Variant) -> Result<Arc<Art>, Problem> {
        if let Some(names) = written.strip_prefix(ICON_PREFIX) {
            return self.open_icon(names, is_cutout, variant);
        }
        // A file's own name may have a `#` in it.
        let names_element = |(path, _): &(&str, &str)| !self.has(written) && (self.has(path) || path.ends_with(".svg"));
        let (written, element) = match written.rsplit_once('#').filter(names_element) {
            Some((path, id)) => (path, Some(id.trim())),
            None => (written, None),
        };
        let path = project_path(written)?;
        let files = self.files_for(&path);
        let file = files.first().ok_or_else(|| self.missing_picture(&path))?;
        let has_room =
            |bytes| self.cutout_bytes.fetch_add(bytes, Ordering::Relaxed) < limits::CUTOUT_CACHE_MB * limits::MB;
        let variant_folder = self.variants.make(&self.folder, file, element, variant, &self.fonts)?;
        let folder = variant_folder.as_ref().unwrap_or(&self.folder);
        let open = || {
            if is_cutout {
                Art::cutout(folder, file, &self.fonts, has_room)
            } else {
                Art::plain(folder, file, &self.fonts)
            }
        };
        // If a second file fits the path, the picture needs a warning, so the folder's cache is not used.
        let Some(hidden) = files.get(1) else {
            let cached = folder.cached(file, if is_cutout { "cutout" } else { "picture" }, || open().map(Arc::new))?;
            return if cached.matches_fonts(&self.fonts) { Ok(cached) } else { open().map(Arc::new) };
        };
        let mut art = open()?;
        let message = message!(
            "hidden-picture",
            "{used} is used, and {hidden} is not",
            used = art.name,
            hidden = self.folder.display(hidden)
        );
        art.warnings.push(Problem::warning(message, "keep only the one you want in this folder"));
        Ok(Arc::new(art))
    }

    /// Opens the first of the comma-separated `names` that a file, a pack or a pictogram has.
    fn open_icon(&self, names: &str, is_cutout: bool, variant: Variant) -> Result<Arc<Art>, Problem> {
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let path = format!("{ICONS_FOLDER}/{name}");
            if self.has(&path) {
                return self.open(&path, is_cutout, variant);
            }
            let svg = self.packs().svg(name).or_else(|| Some(Pictogram::named(name)?.svg(variant.inside)));
            let Some(svg) = svg else { continue };
            let plain = memory_file(format!("{ICON_PREFIX}{name}"), svg.into_bytes());
            let file = "icon.svg";
            let folder = self.variants.make(&plain, file, None, variant, &self.fonts)?.unwrap_or(plain);
            let mut art = match is_cutout {
                true => Art::cutout(&folder, file, &self.fonts, |_| false)?,
                false => Art::plain(&folder, file, &self.fonts)?,
            };
            // The icon may have been meant to come from a pack that cannot be read.
            art.warnings.extend(self.packs().faults.iter().map(|fault| fault.clone().with_severity(Severity::Warning)));
            return Ok(Arc::new(art));
        }
        let problem = self.packs().faults.first().cloned().unwrap_or_else(|| self.missing_icon(names));
        Err(problem.with_severity(Severity::UnlessDraft))
    }

    fn missing_icon(&self, name: &str) -> Problem {
        let own = self.own_icons();
        let known = own.iter().map(String::as_str).chain(self.packs().names().map(|(name, _)| name));
        let known: Vec<&str> = known.chain(Pictogram::names().map(|name| -> &str { name })).collect();
        let otherwise =
            format!("`smackshapes icons WORD` finds names, and a picture of your own goes in {ICONS_FOLDER}");
        let message = message!("unknown-icon", "there is no icon `{name}`", name = excerpt(name));
        Problem::new(message, suggest_or(name, &known, otherwise))
    }

    /// Finds a picture of this name in `art/` or one of its folders.
    fn find_elsewhere(&self, name: &str) -> Option<String> {
        let folders = self.folder.names_in("art").into_iter().filter(|folder| !folder.contains('.'));
        let mut paths = [format!("art/{name}")].into_iter().chain(folders.map(|folder| format!("art/{folder}/{name}")));
        paths.find_map(|path| self.files_for(&path).into_iter().next())
    }

    fn missing_picture(&self, path: &str) -> Problem {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, _) = stem_and_extension(name);
        let has_extension = has_picture_extension(name);
        let message = match has_extension {
            true => message!("missing-picture", "missing art: {path}", path = self.folder.display(path)),
            false => message!(
                "missing-picture-of-any-kind",
                "missing art: tried {path}.png, .jpg, .svg and the like",
                path = self.folder.display(path)
            ),
        };
        let names = self.folder.names_in(parent);
        let stems: Vec<&str> = names.iter().map(|name| stem_and_extension(name).0).collect();
        let meant = typo_of(if has_extension { stem } else { name }, &stems);
        let hint = match meant.and_then(|meant| names.iter().find(|name| stem_and_extension(name).0 == meant)) {
            Some(meant) => format!("did you mean `{meant}`? If not, save a picture there"),
            None => match self.find_elsewhere(name) {
                Some(found) => format!("did you mean `{found}`? Paths start at the project's folder"),
                None => "save a picture there, or correct the name".into(),
            },
        };
        Problem::new(message, hint).with_severity(Severity::UnlessDraft)
    }
}
