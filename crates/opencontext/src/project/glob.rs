//! Upstream's globs: `**/` is any number of directories, any other `**` is any text, `*` and `?`
//! stay within a name, and all else is literal.

use regex::Regex;

/// A glob, split at its first segment with a wildcard.
pub(super) struct Glob {
    /// The directory in which the search starts. Ids come from the path below it.
    pub(super) base: String,
    /// The rest of the glob.
    pattern: String,
}

impl Glob {
    pub(super) fn parse(glob: &str) -> Self {
        let glob = glob.replace(std::path::MAIN_SEPARATOR, "/");
        let segments = glob.strip_prefix("./").unwrap_or(&glob).split('/').enumerate();
        let segments = segments.filter(|(index, segment)| *index == 0 || !segment.is_empty());
        let segments: Vec<_> = segments.map(|(_, segment)| segment).collect();
        let first_wildcard = segments.iter().position(|it| it.contains(['*', '?', '[', ']']));
        let (base, pattern) = segments.split_at(first_wildcard.unwrap_or(segments.len() - 1));
        let base = base.iter().map(|segment| format!("{segment}/")).collect();
        Self { base, pattern: pattern.join("/") }
    }

    /// Whether the base is a relative path without `.` and `..`. Upstream compares a glob with such
    /// paths, so no other glob matches.
    pub(super) fn has_normal_base(&self) -> bool {
        !self.base.starts_with("file:")
            && self.base.split_terminator('/').all(|segment| !matches!(segment, "" | "." | ".."))
    }

    pub(super) fn has_extension(&self) -> bool {
        self.pattern.rsplit_once('.').is_some_and(|(_, extension)| {
            !extension.is_empty() && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    }

    /// The number of segments below the base in each match, unless that varies.
    pub(super) fn get_fixed_depth(&self) -> Option<usize> {
        (!self.pattern.contains("**")).then(|| self.pattern.split('/').count())
    }

    /// Matches the paths of files from the base. `None` if the glob exceeds the regex size limit.
    pub(super) fn compile_file_regex(&self) -> Option<Regex> {
        Regex::new(&format!("^{}$", translate_pattern(&self.pattern))).ok()
    }

    /// Matches the paths of the directories that could contain a match.
    pub(super) fn compile_directory_regex(&self, max_depth: usize) -> Option<Regex> {
        let recursive_end = self.pattern.find("**").map(|start| start + 2);
        let prefix = &self.pattern[..recursive_end.unwrap_or(self.pattern.len())];
        let ends =
            prefix.match_indices('/').map(|(end, _)| end).take(max_depth).chain(recursive_end);
        let alternatives: Vec<_> = ends.map(|end| translate_pattern(&prefix[..end])).collect();
        Regex::new(&format!("^(?:{})$", alternatives.join("|"))).ok()
    }
}

fn translate_pattern(mut pattern: &str) -> String {
    const WILDCARDS: [(&str, &str); 4] =
        [("**/", "(?:[^/]+/)*"), ("**", ".*"), ("*", "[^/]*"), ("?", "[^/]")];
    let mut regex = String::new();
    while !pattern.is_empty() {
        let length = match WILDCARDS.iter().find(|(wildcard, _)| pattern.starts_with(wildcard)) {
            Some((wildcard, translation)) => {
                regex += translation;
                wildcard.len()
            }
            None => {
                let length = pattern.find(['*', '?']).unwrap_or(pattern.len());
                regex += &regex::escape(&pattern[..length]);
                length
            }
        };
        pattern = &pattern[length..];
    }
    regex
}
