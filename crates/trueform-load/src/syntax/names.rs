//! What a file's name says about its syntax.

use std::path::Path;

use super::Syntax;

/// Files whose own tools accept comments, in lower case.
const JSONC_NAMES: &[&str] = &[
    ".cspell.json",
    ".devcontainer.json",
    ".dprint.json",
    ".eslintrc.json",
    ".hintrc",
    ".jscsrc",
    ".jshintrc",
    ".luaurc",
    ".markdownlint.json",
    ".oxlintrc.json",
    ".renovaterc",
    ".renovaterc.json",
    ".swcrc",
    "api-extractor.json",
    "bun.lock",
    "cspell.config.json",
    "cspell.json",
    "deno.json",
    "devcontainer-feature.json",
    "devcontainer.json",
    "dprint.json",
    "global.json",
    "language-configuration.json",
    "launchsettings.json",
    "nx.json",
    "pyrightconfig.json",
    "renovate.json",
    "rush.json",
    "tsdoc.json",
    "tslint.json",
    "turbo.json",
    "typedoc.json",
    "wrangler.json",
];

/// The same, for `PREFIX*.json`.
const JSONC_PREFIXES: &[&str] = &["appsettings", "jsconfig", "tsconfig"];

/// The same, for `DIRECTORY/*.json`.
const JSONC_DIRECTORIES: &[&str] = &[".vscode", ".zed"];

const JSON5_NAMES: &[&str] = &[".babelrc", ".babelrc.json", "babel.config.json"];

impl Syntax {
    /// The syntax that the extension of `path` shows, or a well-known name such as `tsconfig.json`.
    /// Case is ignored.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let is_in_jsonc_directory = || {
            let directory = path.parent().and_then(Path::file_name).unwrap_or_default();
            JSONC_DIRECTORIES.iter().any(|known| directory == *known)
        };
        let has_jsonc_prefix = || JSONC_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        Some(match Path::new(&name).extension().unwrap_or_default().to_str()? {
            _ if JSONC_NAMES.contains(&&*name) => Self::Jsonc,
            _ if JSON5_NAMES.contains(&&*name) => Self::Json5,
            "json" if has_jsonc_prefix() || is_in_jsonc_directory() => Self::Jsonc,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "jsonc" | "code-workspace" | "code-snippets" => Self::Jsonc,
            "json5" => Self::Json5,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            "md" | "markdown" | "mdx" => Self::Markdown,
            _ => return None,
        })
    }
}
