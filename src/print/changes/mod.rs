//! Prints only what has changed since an earlier PDF, which carries a list of its pieces.

mod compare;
mod listing;
mod piece_list;
mod take_out;

pub use compare::{ChangeReason, Comparison, ListedChange, compare};
pub use listing::list_pieces;
pub use piece_list::PieceList;
pub use take_out::take_out_note;
