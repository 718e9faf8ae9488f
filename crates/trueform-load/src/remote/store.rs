//! Decides where the bytes of a URL come from, and retrieves each URL once.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use trueform_core::{HexDigest, Limits, Value};

use super::cache::Cache;
use super::{Lock, Pin};

use crate::syntax::{Syntax, parse_schema_document};
use crate::{Request, Resource, RetrieveError, Retriever};

/// How many of one schema's references are downloaded at a time.
const PREFETCH_THREAD_COUNT: usize = 6;

/// Gets documents from the network.
pub trait Download: Debug + Send + Sync {
    /// The whole body at `request.url`.
    ///
    /// # Errors
    ///
    /// If the request is refused or fails, or the response exceeds a limit.
    fn download(&self, request: &Request) -> Result<Resource, RetrieveError>;
}

/// Which URLs are downloaded although they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Refresh {
    /// None.
    #[default]
    Never,
    /// Those that the lock file lacks. A stored copy may be one that the server no longer has, and
    /// so must not be pinned.
    Unpinned,
    /// All. The lock file's digests are ignored.
    All,
}

/// The settings of a [`Store`].
#[derive(Clone, Debug, Default)]
pub struct StoreOptions {
    /// Where downloads are kept. It is created when the first one is.
    pub directory: Option<PathBuf>,
    /// With a lock, a pinned URL gives exactly those bytes. Any other needs `downloader`.
    pub lock: Option<Lock>,
    /// `None` to work offline.
    pub downloader: Option<Arc<dyn Download>>,
    /// It has no effect without `downloader`.
    pub refresh: Refresh,
}

/// The [`Retriever`] of one project.
#[derive(Debug)]
pub struct Store {
    options: StoreOptions,
    cache: Option<Cache>,
    /// By URL. A slot is locked while its URL is retrieved.
    slots: Mutex<HashMap<String, Arc<Mutex<Option<Attempt>>>>>,
    /// The URLs that have been handed out, which a prefetch does not do.
    used_pins: Mutex<BTreeMap<String, Pin>>,
}

#[derive(Clone, Debug)]
struct Attempt {
    result: Result<(Arc<Resource>, Pin), Arc<RetrieveError>>,
    is_trusted: bool,
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// A store that has retrieved nothing yet.
    pub fn new(options: StoreOptions) -> Self {
        let (slots, used_pins) = Default::default();
        Self { cache: options.directory.clone().map(Cache), options, slots, used_pins }
    }

    /// The URLs that have been retrieved.
    pub fn list_used_pins(&self) -> BTreeMap<String, Pin> {
        lock_mutex(&self.used_pins).clone()
    }

    /// Makes it try again each URL that has failed.
    pub fn forget_errors(&self) {
        let has_failed = |attempt: &Attempt| attempt.result.is_err();
        lock_mutex(&self.slots).retain(|_, slot| {
            slot.try_lock().map_or(true, |attempt| !attempt.as_ref().is_some_and(has_failed))
        });
    }

    fn retrieve_once(&self, request: &Request) -> Attempt {
        let slot = lock_mutex(&self.slots).entry(request.url.clone()).or_default().clone();
        let mut slot = lock_mutex(&slot);
        // A trusted request may succeed where another was refused.
        slot.take_if(|attempt| {
            attempt.result.is_err() && request.is_trusted && !attempt.is_trusted
        });
        let attempt = slot.get_or_insert_with(|| {
            let result = self.read_or_download(request);
            let result = result.map(|(resource, pin)| (Arc::new(resource), pin)).map_err(Arc::new);
            Attempt { result, is_trusted: request.is_trusted }
        });
        attempt.clone()
    }

    fn read_or_download(&self, request: &Request) -> Result<(Resource, Pin), RetrieveError> {
        let StoreOptions { lock, downloader, refresh, .. } = &self.options;
        let refresh = if downloader.is_some() { *refresh } else { Refresh::Never };
        let pinned = lock.as_ref().and_then(|lock| lock.pins.get(&request.url));
        let pinned = pinned.filter(|_| refresh != Refresh::All);
        if lock.is_some() && pinned.is_none() && downloader.is_none() {
            return Err(RetrieveError::NotPinned);
        }
        let cache = self.cache.as_ref();
        let stored = match pinned {
            Some(pin) => cache.map(|cache| Ok((cache.read_resource(pin)?, pin.clone()))),
            // Without a lock, a damaged copy is as good as none.
            None => cache.filter(|_| refresh == Refresh::Never).and_then(|cache| {
                let pin = cache.find_pin(&request.url)?;
                Some(Ok((cache.read_resource(&pin).ok()?, pin)))
            }),
        };
        let (None | Some(Err(_)), Some(downloader)) = (&stored, downloader) else {
            return stored.unwrap_or(Err(RetrieveError::NotStored));
        };
        let mut resource = downloader.download(request)?;
        let actual = HexDigest::of(&resource.bytes);
        match pinned {
            Some(pin) if pin.sha256 != actual => {
                return Err(RetrieveError::DigestMismatch { expected: pin.sha256, actual });
            }
            Some(_) => {}
            None => ensure_parsable(&request.url, &resource.bytes)?,
        }
        let pin = Pin { sha256: actual, redirect_url: resource.redirect_url.clone() };
        cache.map(|cache| cache.write_resource(&request.url, &pin, &resource.bytes)).transpose()?;
        // Other projects share the cache, so the lock file's `redirect_url` must not get into it.
        let pin = pinned.cloned().unwrap_or(pin);
        resource.redirect_url.clone_from(&pin.redirect_url);
        Ok((resource, pin))
    }
}

/// Keeps a login page, or a body that was cut off with no length to show it, out of the cache.
fn ensure_parsable(url: &str, bytes: &[u8]) -> Result<(), RetrieveError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let syntax = Syntax::from_path(Path::new(url)).unwrap_or(Syntax::guess_from_text(&text));
    let value = parse_schema_document(text.as_bytes(), syntax)
        .and_then(|document| document.decode(Limits::DEFAULT));
    match value {
        Ok(Value::Object(_) | Value::Bool(_)) => Ok(()),
        Ok(other) => Err(RetrieveError::Unparsable(format!("found {}", other.type_name()))),
        Err(error) => Err(RetrieveError::Unparsable(error.finding.message)),
    }
}

impl Retriever for Store {
    fn retrieve(&self, request: &Request) -> Result<Arc<Resource>, Arc<RetrieveError>> {
        let (resource, pin) = self.retrieve_once(request).result?;
        lock_mutex(&self.used_pins).insert(request.url.clone(), pin);
        Ok(resource)
    }

    fn prefetch(&self, requests: &[Request]) {
        if self.options.downloader.is_none() || requests.len() < 2 {
            return;
        }
        let queue = Mutex::new(requests.iter());
        let take_request = || lock_mutex(&queue).next();
        thread::scope(|scope| {
            for _ in 0..requests.len().min(PREFETCH_THREAD_COUNT) {
                // If no thread starts, each URL is downloaded when it is needed.
                _ = thread::Builder::new().spawn_scoped(scope, || {
                    std::iter::from_fn(take_request).for_each(|it| drop(self.retrieve_once(it)));
                });
            }
        });
    }

    fn is_pinned(&self, url: &str) -> bool {
        self.options.lock.as_ref().is_some_and(|lock| lock.pins.contains_key(url))
    }
}
