//! One pattern of a catalog's `fileMatch`.

use std::sync::OnceLock;

use globset::{GlobBuilder, GlobMatcher};

/// Words that unrelated projects use for their own files and directories. A pattern that has no
/// other word is too general to show what a file is.
const GENERAL_WORDS: &str = "api block blueprints bucket cassettes changelogs character clean \
    cluster collections columns commands component conf config configuration content contents \
    contract copy data def environment environments feed fields flow flows function grammar handlers \
    host index info inventory job lock macro manifest map messages metadata migrations mocks ops \
    options overlay patch pattern permissions pipeline plugin policies pricing problem project recipe \
    request requirements resolutions resources routing scenarios schema scripts services settings \
    site slices step stubs submissions task tasks template test theme vars vault vector version watch \
    workflows";

const DATA_EXTENSIONS: [&str; 6] = ["json", "jsonc", "json5", "toml", "yaml", "yml"];

const WILDCARDS: [char; 2] = ['*', '?'];

/// It matches the end of a path, from a `/` on. Compiling all of a catalog's globs would take longer
/// than most checks, so one is compiled only for a path that has its literal parts.
#[derive(Debug)]
pub(super) struct Pattern {
    /// With no leading `**/`.
    pub(super) text: String,
    /// `text`, with `!(…)` as `*`.
    glob: String,
    /// For `!(a|b)`, a pattern for each of the alternatives.
    exceptions: Vec<Pattern>,
    matcher: OnceLock<Option<GlobMatcher>>,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        let text = text.trim_start_matches("./").trim_start_matches('/').trim_start_matches("**/");
        let negation = text.split_once("!(").and_then(|(before, rest)| {
            let (alternatives, after) = rest.split_once(')')?;
            (!after.contains("!(")).then_some((before, alternatives, after))
        });
        let (glob, exceptions) = match negation {
            Some((before, alternatives, after)) => {
                let create = |name| Self::new(&format!("{before}{name}{after}"));
                let names = alternatives.split('|').filter(|name| !name.contains("!("));
                (format!("{before}*{after}"), names.map(create).collect())
            }
            None => (text.into(), Vec::new()),
        };
        Self { text: text.into(), glob, exceptions, matcher: OnceLock::new() }
    }

    fn is_complex(&self) -> bool {
        self.glob.contains(['[', '{', '\\'])
    }

    /// A key that each matching file has: its name, or else `.` and its last extension, or else "".
    pub(super) fn get_index_key(&self) -> &str {
        let name = self.glob.rsplit('/').next().unwrap_or_default();
        match name.rsplit_once(WILDCARDS) {
            _ if self.is_complex() => "",
            Some((_, suffix)) => suffix.rfind('.').map_or("", |index| &suffix[index..]),
            None => name,
        }
    }

    /// `path` has `/` as its separator.
    pub(super) fn matches(&self, path: &str) -> bool {
        if !self.is_complex() {
            if !self.glob.contains(WILDCARDS) {
                let rest = path.strip_suffix(&self.glob);
                return rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
            }
            if !self.glob.split(WILDCARDS).all(|part| path.contains(part.trim_matches('/'))) {
                return false;
            }
        }
        let compile = || {
            let glob =
                GlobBuilder::new(&format!("**/{}", self.glob)).literal_separator(true).build();
            glob.ok().map(|glob| glob.compile_matcher())
        };
        self.matcher.get_or_init(compile).as_ref().is_some_and(|matcher| matcher.is_match(path))
            && !self.exceptions.iter().any(|exception| exception.matches(path))
    }

    pub(super) fn is_general(&self) -> bool {
        // A hidden file or directory, such as `.tasks`, belongs to one tool.
        let is_hidden = self.glob.split('/').any(|component| component.starts_with('.'));
        let glob = self.glob.to_ascii_lowercase();
        let mut words = glob.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        !is_hidden
            && words.all(|word| {
                DATA_EXTENSIONS.contains(&word) || GENERAL_WORDS.split(' ').any(|it| it == word)
            })
    }

    /// Of two patterns that match a file, the greater is the more specific. A hidden directory counts
    /// first, since `.github/workflows/codecov.yml` is a workflow.
    pub(super) fn compute_specificity(&self) -> (usize, usize, usize) {
        let directories = self.glob.split('/').rev().skip(1).filter(|it| !it.contains(WILDCARDS));
        let hidden_count = directories.clone().filter(|name| name.starts_with('.')).count();
        (hidden_count, directories.count(), self.glob.split(WILDCARDS).map(str::len).sum())
    }
}
