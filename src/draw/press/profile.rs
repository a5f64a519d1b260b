//! A press's ICC profile.

use std::sync::Arc;

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, ProfileText, RenderingIntent, Transform8BitExecutor,
    TransformOptions,
};

use crate::base::files::Bytes;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;

const BUILT_IN: &[u8] = include_bytes!("FOGRA39L_coated.icc");
/// The name that the ICC's registry has for the built-in profile's paper and inks.
const BUILT_IN_CONDITION: &str = "FOGRA39";
/// Where a profile's header has its major version.
const VERSION_BYTE: usize = 8;
/// The newest ICC version that PDF 1.4 allows.
const MAX_VERSION: u8 = 2;

pub struct Profile {
    pub bytes: Bytes,
    pub name: String,
    /// The name of the profile's printing condition, if that is a registered one.
    pub condition: Option<&'static str>,
    to_inks: Arc<Transform8BitExecutor>,
    to_colors: Arc<Transform8BitExecutor>,
}

impl Profile {
    pub fn built_in() -> Profile {
        let profile = Profile::read(BUILT_IN.into()).expect("the tests use the built-in profile");
        Profile { condition: Some(BUILT_IN_CONDITION), ..profile }
    }

    pub fn read(bytes: Bytes) -> Result<Profile, Problem> {
        let refusal =
            |why: Message| Problem::new(why, "ask the shop for the CMYK output profile of its press, an .icc file");
        let profile = ColorProfile::new_from_slice(&bytes).map_err(|_| {
            let message = message!("not-a-profile", "this is not an ICC profile, or is damaged");
            refusal(message)
        })?;
        if profile.color_space != DataColorSpace::Cmyk || profile.profile_class != ProfileClass::OutputDevice {
            return Err(refusal(message!("profile-not-cmyk", "this is not the profile of a CMYK press")));
        }
        let srgb = ColorProfile::new_srgb();
        let options = |rendering_intent| TransformOptions { rendering_intent, ..TransformOptions::default() };
        let to_inks =
            srgb.create_transform_8bit(Layout::Rgb, &profile, Layout::Rgba, options(RenderingIntent::Perceptual));
        let to_colors = profile.create_transform_8bit(
            Layout::Rgba,
            &srgb,
            Layout::Rgb,
            options(RenderingIntent::RelativeColorimetric),
        );
        let (Ok(to_inks), Ok(to_colors)) = (to_inks, to_colors) else {
            let message =
                message!("profile-without-tables", "this profile lacks the tables that turn colors into inks and back");
            return Err(refusal(message));
        };
        let name = match profile.description {
            Some(ProfileText::PlainString(text)) => text,
            Some(ProfileText::Description(text)) => text.ascii_string,
            Some(ProfileText::Localizable(texts)) => {
                texts.into_iter().next().map(|text| text.value).unwrap_or_default()
            }
            None => String::new(),
        };
        let name = name.replace(char::is_control, "");
        let name = if name.is_empty() { "CMYK".into() } else { name };
        Ok(Profile { bytes, name, condition: None, to_inks, to_colors })
    }

    /// Returns a warning if the profile is too new for PDF/X-1a.
    pub fn warning(&self) -> Option<Problem> {
        let version = self.bytes.get(VERSION_BYTE).filter(|&&version| version > MAX_VERSION)?;
        let message = message!(
            "newer-profile-version",
            "this profile has ICC version {version}, and PDF/X-1a allows only version {newest}",
            version,
            newest = MAX_VERSION
        );
        Some(Problem::warning(message, "if the shop refuses the file, ask it for a profile of the older version"))
    }

    /// Converts sRGB colors to inks by the profile alone, with no ink limit.
    pub fn inks_of(&self, colors: &[[u8; 3]]) -> Vec<[u8; 4]> {
        let mut inks = vec![[0; 4]; colors.len()];
        // A transform only fails for lengths that do not match.
        let _ = self.to_inks.transform(colors.as_flattened(), inks.as_flattened_mut());
        inks
    }

    /// Converts inks to the sRGB colors that they print as.
    pub fn colors_of(&self, inks: &[[u8; 4]]) -> Vec<[u8; 3]> {
        let mut colors = vec![[0; 3]; inks.len()];
        let _ = self.to_colors.transform(inks.as_flattened(), colors.as_flattened_mut());
        colors
    }
}
