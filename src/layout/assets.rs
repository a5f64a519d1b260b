//! Loads a project's fonts and pictures.

use std::sync::Arc;

use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::suggest_or;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::{Located, Problem, Severity};
use crate::base::report::Report;
use crate::deck::settings::DeckSettings;
use crate::draw::art::{BUILT_IN_FONT, Pictures, SvgFonts};
use crate::draw::text::{Font, Fonts};

pub const FONTS_FOLDER: &str = "art/fonts";
const FONT_EXTENSIONS: [&str; 3] = ["ttf", "otf", "ttc"];

pub struct Assets {
    /// The default font, followed by its fallbacks.
    pub fonts: Arc<Fonts>,
    pub pictures: Pictures,
    /// Every font face in the project, with the path of its file.
    faces: Vec<(String, Arc<Font>)>,
    /// Caches the results of `fonts_for`.
    fonts_by_name: Memo<String, Option<Arc<Fonts>>>,
}

/// Returns each face in a font file with the file's path. The plainest face comes first.
fn open_font(folder: &Folder, path: &str) -> Result<Vec<(String, Arc<Font>)>, Problem> {
    let open = || {
        Font::faces(folder.bytes(path, limits::ART_FILE_MB)?).map_err(|problem| problem.within(folder.display(path)))
    };
    let faces = folder.cached(path, "font", open)?;
    Ok(faces.into_iter().map(|face| (folder.find(path).unwrap_or(path.into()), face)).collect())
}

impl Assets {
    /// Opens the fonts that `deck.toml` lists, and the others in `art/fonts`. Returns `None` after adding the reason to
    /// `report`.
    pub fn read(folder: &Folder, settings: &DeckSettings, report: &Report) -> Option<Assets> {
        let open_listed = |path: &Located<String>| {
            report.keep(open_font(folder, &path.value).map_err(|problem| problem.at(&path.place)))
        };
        // All files are opened before giving up, so that every bad one is reported.
        let attempts: Vec<Option<_>> = settings.fonts.iter().map(open_listed).collect();
        let listed_files: Vec<Vec<_>> = attempts.into_iter().collect::<Option<_>>()?;
        let mut default_fonts: Vec<Arc<Font>> = listed_files.iter().map(|file| file[0].1.clone()).collect();
        let mut faces = listed_files.concat();
        for name in folder.names_in(FONTS_FOLDER) {
            let path = format!("{FONTS_FOLDER}/{name}");
            let is_font = FONT_EXTENSIONS.contains(&stem_and_extension(&name).1.to_lowercase().as_str());
            if is_font && faces.iter().all(|(known, _)| folded(known) != folded(&path)) {
                match open_font(folder, &path) {
                    Ok(file) => faces.extend(file),
                    Err(problem) => report.add(problem.with_severity(Severity::Warning)),
                }
            }
        }
        // Format 1 prints only with the families that it lists, if one of them has letters.
        let needs_built_in = settings.format > 1 || default_fonts.iter().all(|font| font.is_for_emoji);
        if needs_built_in && let Some(file) = report.keep(open_font(&Folder::built_in(), BUILT_IN_FONT)) {
            default_fonts.push(file[0].1.clone());
        }
        let all_faces: Vec<Arc<Font>> = faces.iter().map(|(_, font)| font.clone()).collect();
        let mut for_svg: Vec<&Arc<Font>> = default_fonts.iter().chain(&all_faces).collect();
        for_svg.sort_by_key(|font| font.is_for_emoji);
        let pictures =
            Pictures::new(folder.clone()).with_fonts(SvgFonts::new(for_svg.iter().map(|font| font.for_svg())));
        let fonts = Fonts::new(default_fonts, &all_faces)?;
        Some(Assets { fonts: Arc::new(fonts), pictures, faces, fonts_by_name: Memo::default() })
    }

    /// Returns the family names of the project's own fonts.
    #[cfg(feature = "editor")]
    pub fn families(&self) -> indexmap::IndexSet<&str> {
        self.faces.iter().map(|(_, font)| font.family.as_str()).collect()
    }

    /// Returns the font with this path, file name or family name, followed by the deck's fonts as fallbacks.
    pub fn fonts_for(&self, name: &str) -> Result<Arc<Fonts>, Problem> {
        let with_fallbacks = || {
            let font = self.find_font(name)?;
            let faces: Vec<Arc<Font>> = self.faces.iter().map(|(_, font)| font.clone()).collect();
            Some(Arc::new(self.fonts.with_primary(font.clone(), &faces)))
        };
        Option::clone(&self.fonts_by_name.get(name.into(), with_fallbacks)).ok_or_else(|| {
            let families: Vec<&str> = self.faces.iter().map(|(_, font)| font.family.as_str()).collect();
            let message = message!("unknown-font", "the project has no font `{name}`", name);
            Problem::new(message, suggest_or(name, &families, format!("put its .ttf or .otf file in {FONTS_FOLDER}")))
        })
    }

    /// Returns the first face of the file with this name, or else the plainest face of the family with this name.
    fn find_font(&self, name: &str) -> Option<&Arc<Font>> {
        let wanted = folded(&name.replace('\\', "/"));
        let is_file = |(path, _): &&(String, Arc<Font>)| {
            let (stem, extension) = stem_and_extension(path);
            [path.clone(), stem.into(), format!("{stem}.{extension}")].iter().any(|name| folded(name) == wanted)
        };
        let is_named = |font: &Font| [&font.family, &font.menu_name].into_iter().any(|name| folded(name) == wanted);
        let in_family = self.faces.iter().filter(|(_, font)| is_named(font));
        let plainest =
            in_family.min_by_key(|(_, font)| (font.width != 1.0, font.is_italic, font.weight.abs_diff(Font::REGULAR)));
        let (_, font) = self.faces.iter().find(is_file).or(plainest)?;
        Some(font)
    }
}
