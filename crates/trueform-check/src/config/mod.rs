//! The first stage: from the caller's settings and `trueform.toml` files to the policy for a path.

mod allow;
mod assignment;
mod file;
mod glob;
mod policy;
mod remote;
mod resolver;
mod schemas;
mod settings;

pub(crate) use allow::ensure_allowable;
pub(crate) use assignment::Assignment;
pub use file::Config;
pub(crate) use file::FILE_NAME as CONFIG_FILE_NAME;
pub(crate) use glob::Glob;
pub(crate) use policy::Policy;
pub(crate) use remote::{RemoteScope, shorten_path};
pub(crate) use resolver::{PolicyChain, PolicyResolver};
pub(crate) use schemas::{LoadResult, OnceMap};
pub(crate) use settings::{Requirement, Settings};
