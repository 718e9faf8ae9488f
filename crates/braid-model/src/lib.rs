#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod beads;
mod cycles;
mod dialect;
mod edit;
mod error;
mod filter;
#[cfg(feature = "validate")]
pub mod format;
mod generated;
mod ids;
pub mod import;
mod ledger;
mod members;
mod recognise;
mod report;
pub mod rules;
mod skein;
mod strand;
#[cfg(feature = "proptest")]
pub mod strategy;
mod time;
mod tracker;
mod versions;

pub use cycles::Cycle;
pub use error::SkeinError;
pub use filter::{Filter, Statuses};
pub use generated::*;
pub use ledger::{Ledger, Outline};
pub use skein::{Blocked, Diagram, Occurrence, Reason, Skein, TreeNode};
pub use time::parse_time;
pub use tracker::{FileError, Kind, Tracker, TrackerFile, Warning};
