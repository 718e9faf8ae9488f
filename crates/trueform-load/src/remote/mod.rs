//! Schemas that have URLs: the catalog, the cache, the lock file and downloads.
//!
//! ```text
//! Catalog ── URL ──> Store ──> Lock, then the cache directory, then Download
//! ```
//!
//! Only `HttpClient`, under the feature `fetch`, opens a socket.

#[cfg(feature = "fetch")]
mod address;
mod cache;
mod catalog;
#[cfg(feature = "fetch")]
mod http;
mod lock;
mod pattern;
mod store;

pub use catalog::{Catalog, CatalogError, CatalogMatch, SCHEMASTORE_URL};
#[cfg(feature = "fetch")]
pub use http::HttpClient;
pub use lock::{LOCK_FILE_NAME, Lock, LockError, Pin};
pub use store::{Download, Refresh, Store, StoreOptions};
