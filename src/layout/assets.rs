//! A project's fonts and pictures.

use std::sync::Arc;

use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::slip_or;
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
    pub fonts: Arc<Fonts>,
    pub pictures: Pictures,
    /// Every font in the project, by its path.
    faces: Vec<(String, Arc<Font>)>,
    named: Memo<String, Option<Arc<Fonts>>>,
}

/// Each face in a file with its path, the plainest first.
fn open_font(folder: &Folder, path: &str) -> Result<Vec<(String, Arc<Font>)>, Problem> {
    let open = || {
        Font::faces(folder.bytes(path, limits::ART_FILE_MB)?).map_err(|problem| problem.within(folder.display(path)))
    };
    let faces = folder.made_of(path, "font", open)?;
    Ok(faces.into_iter().map(|face| (folder.find(path).unwrap_or(path.into()), face)).collect())
}

impl Assets {
    /// `None` means that `report` has the reason.
    pub fn read(folder: &Folder, settings: &DeckSettings, report: &Report) -> Option<Assets> {
        let listed = |path: &Located<String>| {
            report.keep(open_font(folder, &path.value).map_err(|problem| problem.at(&path.place)))
        };
        let listed: Vec<Option<_>> = settings.fonts.iter().map(listed).collect();
        let listed: Vec<Vec<_>> = listed.into_iter().collect::<Option<_>>()?;
        let mut list: Vec<Arc<Font>> = listed.iter().map(|file| file[0].1.clone()).collect();
        let mut faces = listed.concat();
        for name in folder.names_in(FONTS_FOLDER) {
            let path = format!("{FONTS_FOLDER}/{name}");
            let is_font = FONT_EXTENSIONS.contains(&stem_and_extension(&name).1.to_lowercase().as_str());
            if is_font && faces.iter().all(|(known, _)| folded(known) != folded(&path)) {
                let file = open_font(folder, &path).map_err(|problem| problem.with_severity(Severity::Warning));
                faces.extend(report.keep(file).into_iter().flatten());
            }
        }
        // Format 1 prints only with the families that it lists, if one of them has letters.
        if settings.format > 1 || list.iter().all(|font| font.is_for_emoji) {
            list.extend(report.keep(open_font(&Folder::built_in(), BUILT_IN_FONT)).map(|file| file[0].1.clone()));
        }
        let mut for_svg: Vec<&Arc<Font>> = list.iter().chain(faces.iter().map(|(_, font)| font)).collect();
        for_svg.sort_by_key(|font| font.is_for_emoji);
        let pictures =
            Pictures::new(folder.clone()).with_fonts(SvgFonts::new(for_svg.iter().map(|font| font.for_svg())));
        let fonts = Fonts::new(list, &faces.iter().map(|(_, font)| font.clone()).collect::<Vec<_>>())?;
        Some(Assets { fonts: Arc::new(fonts), pictures, faces, named: Memo::default() })
    }

    /// The families of the project's own fonts.
    #[cfg(feature = "page")]
    pub fn families(&self) -> indexmap::IndexSet<&str> {
        self.faces.iter().map(|(_, font)| font.family.as_str()).collect()
    }

    /// The deck's fonts, after one that is named by its path, its file or its family.
    pub fn fonts_for(&self, name: &str) -> Result<Arc<Fonts>, Problem> {
        let find = || {
            let wanted = folded(&name.replace('\\', "/"));
            let is_file = |(path, _): &&(String, Arc<Font>)| {
                let (stem, extension) = stem_and_extension(path);
                [path.clone(), stem.into(), format!("{stem}.{extension}")].iter().any(|name| folded(name) == wanted)
            };
            let is_named = |font: &Font| [&font.family, &font.menu_name].into_iter().any(|name| folded(name) == wanted);
            let in_family = self.faces.iter().filter(|(_, font)| is_named(font));
            let plainest = in_family
                .min_by_key(|(_, font)| (font.width != 1.0, font.is_italic, font.weight.abs_diff(Font::REGULAR)));
            let (_, font) = self.faces.iter().find(is_file).or(plainest)?;
            let faces: Vec<Arc<Font>> = self.faces.iter().map(|(_, font)| font.clone()).collect();
            Some(Arc::new(self.fonts.after(font.clone(), &faces)))
        };
        Option::clone(&self.named.get(name.into(), find)).ok_or_else(|| {
            let families: Vec<&str> = self.faces.iter().map(|(_, font)| font.family.as_str()).collect();

            let message = message!("unknown-font", "the project has no font `{name}`", name);
            Problem::new(message, slip_or(name, &families, format!("put its .ttf or .otf file in {FONTS_FOLDER}")))
        })
    }
}
