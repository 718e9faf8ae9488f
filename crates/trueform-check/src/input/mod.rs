//! From a file to the text of each of its records.
//!
//! ```text
//! Source -> bytes (gunzipped) -> UTF-8 -> Batches of RawRecords
//! ```

mod batch;
mod documents;
mod excerpt;
mod source;
mod splitter;
mod syntax;
mod text;

pub(crate) use batch::BATCH_BYTES;
pub use batch::{Batch, Batches, RawRecord};
pub use source::Source;
pub(crate) use source::real_path;
pub use splitter::Split;
pub use trueform_load::syntax::Syntax;
