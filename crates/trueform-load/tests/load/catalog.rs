//! Which schema a catalog gives a path.

use serde_json::json;
use trueform_load::remote::{Catalog, CatalogMatch};

#[test]
fn the_most_specific_pattern_decides() {
    use CatalogMatch::{Schema, Undecided, Unlisted};

    let entries = [
        ("workflow", vec!["**/.github/workflows/*.yml"]),
        ("coverage", vec!["codecov.yml", "*.cov.{yml,json}", "!skip.cov.yml", "cov.config.js"]),
        ("form", vec!["**/ISSUE_TEMPLATE/!(config|old).yml", "/deep/**/*.json"]),
        ("one", vec!["shared.yml", "manifest.json", "**/tasks/*.yml", "*.patch", "*.toml"]),
        ("other", vec!["**/shared.yml", ".vscode/tasks.json", ".hiddenrc", "tool*"]),
    ];
    let entries = entries.map(|(name, patterns)| json!({"url": name, "fileMatch": patterns}));
    let catalog =
        Catalog::from_slice(json!({"schemas": entries}).to_string().as_bytes(), "c.json").unwrap();
    for (path, expected) in [
        (".github/workflows/codecov.yml", Schema("workflow")),
        (".github/workflows/a/b.yml", Unlisted),
        ("a/codecov.yml", Schema("coverage")),
        ("my-codecov.yml", Unlisted),
        ("a.cov.json", Schema("coverage")),
        ("skip.cov.yml", Unlisted),
        ("cov.config.js", Unlisted),
        ("a/ISSUE_TEMPLATE/bug.yml", Schema("form")),
        ("a/ISSUE_TEMPLATE/config.yml", Unlisted),
        ("deep/a.json", Schema("form")),
        ("a/deep/b/c/d.json", Schema("form")),
        ("shared.yml", Undecided("shared.yml")),
        ("manifest.json", Undecided("manifest.json")),
        ("tasks/a.yml", Undecided("tasks/*.yml")),
        ("fix.patch", Undecided("*.patch")),
        ("a.toml", Undecided("*.toml")),
        ("tool.toml", Schema("other")),
        (".vscode/tasks.json", Schema("other")),
        ("a/.hiddenrc", Schema("other")),
    ] {
        assert_eq!(catalog.find_schema(path), expected, "{path}");
    }
}
