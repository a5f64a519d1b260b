//! Output for a printing press.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use time::OffsetDateTime;

use crate::base::input::count;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::press::{DEFAULT_INK_LIMIT, INK_LIMITS, Press, Profile};
use crate::print::pdf::PdfX;

/// The settings of a printing press. With them, a PDF is written as PDF/X-1a, in CMYK.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cmyk {
    made_at: SystemTime,
    profile: Option<Arc<[u8]>>,
    ink_limit: u32,
}

impl Cmyk {
    /// Returns a press for coated paper, FOGRA39, with at most 240% ink. PDF/X records `made_at` as the file's date.
    pub fn new(made_at: SystemTime) -> Cmyk {
        Cmyk { made_at, profile: None, ink_limit: DEFAULT_INK_LIMIT }
    }

    /// Sets the press's own ICC profile, as the bytes of its file.
    pub fn profile(self, icc: impl AsRef<[u8]>) -> Cmyk {
        Cmyk { profile: Some(icc.as_ref().into()), ..self }
    }

    /// Sets the maximum ink on any spot, as the sum of all four inks, from 100 to 400 percent.
    pub fn ink_limit(self, percent: u32) -> Cmyk {
        Cmyk { ink_limit: percent, ..self }
    }

    /// Validates the settings, and sets up the press.
    pub(super) fn pdf_x(&self) -> Result<Arc<PdfX>, Problem> {
        let bad_limit = message!("bad-ink-limit", "{percent}% is no ink limit", percent = self.ink_limit);
        let ink_limit =
            count(&self.ink_limit.to_string(), INK_LIMITS, "percent").map_err(|why| Problem::new(bad_limit, why))?;
        let profile = match &self.profile {
            Some(icc) => Profile::read(icc.to_vec().into())?,
            None => Profile::built_in(),
        };
        let seconds =
            self.made_at.duration_since(UNIX_EPOCH).ok().and_then(|since| i64::try_from(since.as_secs()).ok());
        let date = seconds.and_then(|seconds| OffsetDateTime::from_unix_timestamp(seconds).ok()).ok_or_else(|| {
            Problem::new(message!("bad-pdf-date", "a PDF cannot record this time"), "give one from 1970 to 9999")
        })?;
        Ok(Arc::new(PdfX { press: Press::new(profile, ink_limit), date }))
    }
}
