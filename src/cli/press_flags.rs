//! The flags for a printing press, which takes CMYK.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;
use time::OffsetDateTime;

use super::{parsers, terminal};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::disk;
use crate::draw::press::{DEFAULT_INK_LIMIT, INK_LIMITS, Press, Profile};
use crate::print::pdf::PdfX;

/// By the convention of reproducible builds, this variable holds the time to record, in seconds since 1970.
const DATE_VARIABLE: &str = "SOURCE_DATE_EPOCH";

#[derive(Args)]
#[command(next_help_heading = "CMYK")]
pub struct PressFlags {
    /// The ICC profile of the shop's press [default: a built-in one for coated paper, FOGRA39]
    #[arg(long, value_name = "FILE.icc")]
    profile: Option<PathBuf>,
    /// The most ink on any spot, as the sum of all four [default: 240]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| parsers::count(text.trim_end_matches('%'), INK_LIMITS, "percent"))]
    ink_limit: Option<u32>,
}

/// The flags of a printing press, for a command where CMYK is a choice.
#[derive(Args)]
#[command(next_help_heading = "CMYK")]
pub struct CmykFlags {
    /// For a print shop's press: PDF/X-1a in CMYK. The next two flags imply it
    #[arg(long)]
    cmyk: bool,
    #[command(flatten)]
    press: PressFlags,
}

impl CmykFlags {
    /// Returns the press's flags if any flag asks for CMYK.
    pub fn wanted(&self) -> Option<&PressFlags> {
        (self.cmyk || self.press.is_given()).then_some(&self.press)
    }
}

impl PressFlags {
    pub fn is_given(&self) -> bool {
        self.profile.is_some() || self.ink_limit.is_some()
    }

    fn press(&self) -> Result<Press> {
        let profile = match &self.profile {
            Some(path) => {
                let in_file = |problem: Problem| problem.within(path.display());
                let profile = Profile::read(disk::read(path, limits::PROFILE_FILE_MB)?.into()).map_err(in_file)?;
                terminal::show(profile.warning().map(in_file).as_slice());
                profile
            }
            None => Profile::built_in(),
        };
        Ok(Press::new(profile, self.ink_limit.unwrap_or(DEFAULT_INK_LIMIT)))
    }

    /// Returns the PDF/X settings with a fixed date, for a command that writes no file.
    pub fn undated(&self) -> Result<Arc<PdfX>> {
        Ok(Arc::new(PdfX { press: self.press()?, date: OffsetDateTime::UNIX_EPOCH }))
    }

    pub fn pdf_x(&self) -> Result<Arc<PdfX>> {
        Ok(Arc::new(PdfX { press: self.press()?, date: date()? }))
    }
}

/// Returns the date to record in a PDF/X: that of the environment variable, or else the present.
fn date() -> Result<OffsetDateTime, Problem> {
    let Some(given) = std::env::var_os(DATE_VARIABLE).filter(|given| !given.is_empty()) else {
        return Ok(OffsetDateTime::UNIX_EPOCH + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default());
    };
    let given = given.to_string_lossy();
    let seconds = given.trim().parse().ok().filter(|seconds| *seconds >= 0);
    seconds.and_then(|seconds| OffsetDateTime::from_unix_timestamp(seconds).ok()).ok_or_else(|| {
        let message = message!(
            "bad-date-variable",
            "{variable} is `{value}`, which is no date",
            variable = DATE_VARIABLE,
            value = given
        );
        Problem::new(message, "set it to whole seconds since 1970, or unset it")
    })
}
