//! No stage of the generator imports a later one.

use std::fs;
use std::path::Path;

/// A module may import only those before it. The stages are `ir`, and `lower` to `emit`.
const MODULES: &str =
    "error options typify_adapter identifier ir model lower naming layout emit module generator";

/// Returns the text of the file at `path`, or of all files under it.
fn read_sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| read_sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn modules_import_only_earlier_modules() {
    let modules: Vec<_> = MODULES.split(' ').collect();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "module", "generator", "input", "graphql", "config"].contains(&name) {
            continue;
        }
        let index = modules.iter().position(|module| *module == name).expect(name);
        let source = read_sources(&path);
        let code: String = source.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
        // `crate::{..}` and the re-exports of `lib.rs` are rejected too, as they hide the module.
        for rest in code.split("crate::").skip(1) {
            let imported = rest.split([':', ';']).next().unwrap();
            assert!(modules[..=index].contains(&imported), "{name} imports {imported}");
        }
        let top_file = if path.is_dir() { path.join("mod.rs") } else { path.clone() };
        assert!(!read_sources(&top_file).contains("use super::") && !code.contains("super::super"));
        assert!(name == "typify_adapter" || !code.contains("typify::"), "{name} calls typify");
    }
}
