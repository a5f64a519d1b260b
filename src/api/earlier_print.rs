//! A PDF that was printed before.

use std::sync::Arc;

use super::problem::Error;
use crate::print::changes::PieceList;

/// The pieces that an earlier PDF put into the box. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct EarlierPrint(pub(crate) Arc<PieceList>);

impl EarlierPrint {
    /// Reads the list of pieces that each PDF of this crate carries, unless it is in CMYK. Errors call the file `name`.
    pub fn from_pdf(name: &str, pdf: &[u8]) -> Result<EarlierPrint, Error> {
        PieceList::from_pdf(pdf, name).map(|list| EarlierPrint(Arc::new(list))).map_err(Error::of)
    }

    /// Returns the game's `version` when the PDF was made. It may be empty.
    pub fn version(&self) -> &str {
        &self.0.version
    }
}
