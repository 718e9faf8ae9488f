//! Holds the workspace to the "must never" column of docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::files::{read_text, workspace};
use crate::manifest::{get_crate_directory, read_manifest};
use crate::packages::cargo;

/// Words that belong to one format, beside the names of its crate.
const FORMAT_WORDS: [&str; 6] = ["beads", "braid", "skein", "speccoder", "sr.ht", "strand"];

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    kind: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// The command, the examples, or `xtask/features`.
    Command,
    /// `trueform-schema`.
    Schema,
    Core,
    Generator,
    /// `trueform-load`, which a format may use for YAML.
    Loader,
    /// Any other `crates/trueform-*`.
    Library,
    /// A crate in the manifest.
    Format,
    /// Any other crate in `crates/`, which formats and the generator may share.
    Support,
    Xtask,
    Tests,
    Fuzz,
}

impl Role {
    fn of(folder: &Path) -> Self {
        let folder = folder.strip_prefix(workspace()).unwrap();
        let manifest = read_manifest(&workspace()).unwrap();
        if manifest.entries().iter().any(|it| get_crate_directory(&workspace(), it) == folder) {
            return Self::Format;
        }
        let parts: Vec<_> = folder.iter().map(|part| part.to_str().unwrap()).collect();
        match parts[..] {
            ["crates", "trueform"] => Self::Command,
            ["crates", "trueform-schema"] => Self::Schema,
            ["crates", "trueform-core"] => Self::Core,
            ["crates", "trueform-codegen"] => Self::Generator,
            ["crates", "trueform-load"] => Self::Loader,
            ["crates", name] if name.starts_with("trueform-") => Self::Library,
            ["crates", _] => Self::Support,
            ["xtask"] => Self::Xtask,
            ["conformance"] => Self::Tests,
            ["fuzz"] => Self::Fuzz,
            ["examples"] | ["xtask", "features"] => Self::Command,
            _ => panic!("{} should not be a member of the workspace", folder.display()),
        }
    }

    fn may_use(self) -> &'static [Self] {
        use Role::*;
        match self {
            Schema => &[],
            Core => &[Schema],
            Support | Loader => &[Schema, Core],
            Format => &[Core, Loader, Support],
            Generator => &[Schema, Core, Loader, Library, Support],
            Library | Tests => &[Schema, Core, Loader, Library],
            // xtask must build while generated code is broken.
            Xtask => &[Schema, Core, Generator, Loader, Library, Support],
            Fuzz => &[Core, Format, Generator, Library, Tests],
            Command => &[Schema, Core, Format, Generator, Loader, Library],
        }
    }
}

impl Package {
    fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap()
    }
}

fn members() -> Vec<Package> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let output =
        cargo(&workspace()).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Metadata>(&output.stdout).unwrap().packages
}

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn starts_a_word(line: &str, start: &str) -> bool {
    line.match_indices(start).any(|(at, _)| !line[..at].ends_with(char::is_alphabetic))
}

#[test]
fn dependencies_point_one_way() {
    let mut faults = Vec::new();
    for package in members() {
        let role = Role::of(package.folder());
        for Dependency { kind, path } in &package.dependencies {
            let Some(path) = path.as_ref().filter(|path| *path != package.folder()) else {
                continue;
            };
            let is_allowed = match (kind.as_deref(), Role::of(path)) {
                (Some("dev"), used) => (role, used) != (Role::Format, Role::Format),
                (_, used) => role.may_use().contains(&used),
            };
            if !is_allowed {
                faults.push(format!("{} must not depend on {}", package.name, path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn only_the_formats_and_the_command_name_a_format() {
    let (members, mut words) = (members(), FORMAT_WORDS.map(String::from).to_vec());
    for entry in read_manifest(&workspace()).unwrap().entries() {
        let directory = get_crate_directory(&workspace(), entry);
        let Ok(name) = directory.strip_prefix("crates") else { continue };
        let (name, format) = (name.to_str().unwrap(), entry.record_format.as_ref().unwrap());
        words.extend([name.into(), name.replace('-', "_")]);
        // "bug" and "link" are ordinary words too, so they count only as a name or in a code.
        words.extend([format!("\"{format}\""), format!("`{format}`"), format!("\"{format}/")]);
    }
    let is_general = |package: &&Package| {
        use Role::*;
        matches!(Role::of(package.folder()), Schema | Core | Generator | Loader | Library | Xtask)
    };
    let files = members.iter().filter(is_general).flat_map(|p| files_in(p.folder().join("src")));
    let mut faults = Vec::new();
    for file in files.filter(|file| !file.ends_with(file!())) {
        for (number, line) in (1..).zip(read_text(&file).unwrap().to_lowercase().lines()) {
            let named = words.iter().find(|word| starts_a_word(line, word));
            faults.extend(named.map(|word| format!("{}:{number}: {word}", file.display())));
        }
    }
    assert!(faults.is_empty(), "these lines name a format:\n{}", faults.join("\n"));
}

#[test]
fn generated_files_are_exactly_those_under_generated() {
    let attributes = read_text(&workspace().join(".gitattributes")).unwrap();
    let (mut errors, mut generated_count) = (Vec::new(), 0);
    for package in members() {
        let generated = package.folder().join("src/generated");
        for file in files_in(package.folder().join("src")) {
            if file.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            let is_generated = read_text(&file).unwrap().starts_with("// Generated by ");
            generated_count += usize::from(is_generated);
            if is_generated != file.starts_with(&generated) {
                errors.push(format!("{} is in the wrong directory", file.display()));
            }
        }
        let directory = package.folder().strip_prefix(workspace()).unwrap();
        let patterns =
            [directory.into(), directory.with_file_name("*")].map(|it| it.join("src/generated/**"));
        let is_marked = attributes
            .lines()
            .filter_map(|line| line.strip_suffix(" linguist-generated"))
            .any(|pattern| patterns.contains(&PathBuf::from(pattern)));
        if generated.exists() && !is_marked {
            errors.push(format!("{} is not marked in .gitattributes", generated.display()));
        }
    }
    assert!(generated_count > 0 && errors.is_empty(), "{}", errors.join("\n"));
}

#[test]
fn generated_code_needs_few_crates_and_no_validator() {
    for (package, features) in [("trueform-core", "regex,formats"), ("opencontext", "documents")] {
        let arguments = [
            "tree",
            "--edges=normal,build",
            "--prefix=none",
            "--package",
            package,
            "--features",
            features,
        ];
        let output = cargo(&workspace()).args(arguments).output().unwrap();
        let tree = String::from_utf8(output.stdout).unwrap();
        let crates = std::collections::BTreeSet::from_iter(
            tree.lines().map(|line| line.trim_end_matches(" (*)")),
        );
        assert!(
            tree.contains("regress") && !tree.contains("jsonschema") && crates.len() <= 55,
            "{crates:#?}"
        );
    }
}
