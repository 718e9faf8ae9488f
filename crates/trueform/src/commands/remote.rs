//! The arguments that `check` and `fetch` have for remote schemas.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use etcetera::BaseStrategy;
use trueform_check::Checker;
use trueform_load::remote::{Download, HttpClient};
use trueform_load::{Request, Resource, RetrieveError};

use crate::progress::DownloadProgress;

#[derive(Debug, clap::Args)]
pub(super) struct RemoteOptions {
    /// Find each file's schema by its name in this catalog, of SchemaStore's form; none for no catalog
    /// [default: that of trueform.toml or trueform.lock, or when fetching, SchemaStore's]
    #[arg(long, value_name = "FILE|URL")]
    catalog: Option<String>,

    /// Give up on a download after this long
    #[arg(long, value_name = "SECONDS", default_value_t = HttpClient::DEFAULT_TIMEOUT.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
}

impl RemoteOptions {
    /// `checker` with these options and the user's cache, and the progress of its downloads.
    pub(super) fn apply(
        &self,
        mut checker: Checker,
        is_fetching: bool,
    ) -> (Checker, Arc<DownloadProgress>) {
        if let Some(directory) = find_cache_directory() {
            checker = checker.cache_directory(directory);
        }
        if let Some(location) = &self.catalog {
            checker = checker.catalog(location);
        }
        let progress = Arc::new(DownloadProgress::default());
        if is_fetching {
            let client = HttpClient::new(Duration::from_secs(self.timeout));
            checker = checker.fetch(ReportingClient { client, progress: progress.clone() });
        }
        (checker, progress)
    }
}

fn find_cache_directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("TRUEFORM_CACHE_DIR").filter(|path| !path.is_empty());
    let find_default = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("trueform"));
    chosen.map(PathBuf::from).or_else(find_default)
}

#[derive(Debug)]
struct ReportingClient {
    client: HttpClient,
    progress: Arc<DownloadProgress>,
}

impl Download for ReportingClient {
    fn download(&self, request: &Request) -> Result<Resource, RetrieveError> {
        self.progress.track_download(&request.url, || self.client.download(request))
    }
}
