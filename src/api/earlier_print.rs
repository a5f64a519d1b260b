//! A PDF that was printed before.

use std::sync::Arc;

use super::problem::Error;
use crate::print::changes::PieceList;

/// The pieces that an earlier PDF put into the box. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct EarlierPrint(pub(crate) Arc<PieceList>);

impl EarlierPrint {
    /// Reads the list that each of our PDFs carries, but for those in CMYK. Errors call the file by `name`.
    pub fn from_pdf(name: &str, pdf: &[u8]) -> Result<EarlierPrint, Error> {
        PieceList::from_pdf(pdf, name).map(|list| EarlierPrint(Arc::new(list))).map_err(Error::of)
    }

    /// The game's `version` at that time, which may be empty.
    pub fn version(&self) -> &str {
        &self.0.version
    }
}
