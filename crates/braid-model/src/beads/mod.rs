//! The lines of a beads tracker, `.beads/issues.jsonl`.
//!
//! beads publishes no schema, so this one is ours. It is open, and keeps the members that forks add.
//! To query or edit a whole file, use [`TrackerFile`](crate::TrackerFile).
//!
//! ```
//! use braid_model::Record;
//! use braid_model::beads::{Line, Status};
//!
//! let json = br#"{"id":"bd-1","title":"Ship it","rig":"north"}"#;
//! let line = Line::from_slice(json)?;
//! assert_eq!(line.to_vec(), json);
//! let issue = line.into_issue().unwrap();
//! assert_eq!((issue.status(), issue.priority()), (&Status::Open, 0));
//! # Ok::<(), braid_model::Error>(())
//! ```

mod database;
mod edit;
#[path = "../generated/beads/mod.rs"]
mod generated;
pub(crate) mod graph;
mod issue;
mod ledger;
pub mod rules;

pub use database::find_database;
pub use generated::*;
pub use ledger::{Ledger, Outline};
