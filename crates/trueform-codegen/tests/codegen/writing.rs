//! Bringing a folder up to date.

use std::fs;
use std::path::Path;

use trueform_codegen::{Generator, Module, WriteError};

fn module(title: &str) -> Module {
    Generator::new().generate("a.json", &format!(r#"{{"title": "{title}"}}"#)).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn only_what_an_earlier_run_wrote_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("notes.rs"), "mine").unwrap();
    module("Cat").write(folder).unwrap();
    assert!(module("Cat").write(folder).unwrap().is_empty());
    assert!(module("Dog").stale_files(folder).contains(&folder.join("cat.rs")));

    module("Dog").write(folder).unwrap();
    assert_eq!(names(folder), ["dog.rs", "index.rs", "mod.rs", "notes.rs", "schema.json"]);

    fs::write(folder.join("dog.rs"), "mine now").unwrap();
    module("Cat").write(folder).unwrap();
    assert_eq!(fs::read_to_string(folder.join("dog.rs")).unwrap(), "mine now");
}

#[test]
fn nothing_is_written_if_another_file_is_in_the_way() {
    for name in ["mod.rs", "cat.rs", "schema.json"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        assert!(matches!(module("Cat").write(folder.path()), Err(WriteError::Foreign(_))));
        assert_eq!(names(folder.path()), [name]);
    }
}

#[test]
fn line_ends_do_not_make_a_file_stale() {
    let (folder, module) = (tempfile::tempdir().unwrap(), module("Cat"));
    for (name, text) in module.files() {
        fs::write(folder.path().join(name), text.replace('\n', "\r\n")).unwrap();
    }
    assert!(module.stale_files(folder.path()).is_empty());
}

#[test]
fn a_schema_is_not_written_over_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("schema.json");
    fs::write(&path, "{}").unwrap();
    let module = Generator::new().generate_file(path).unwrap();
    assert!(matches!(module.write(folder.path()), Err(WriteError::Source(_))));
    assert_eq!(names(folder.path()), ["schema.json"]);
}

#[test]
fn a_file_with_no_header_is_ours_only_while_it_has_its_digest() {
    let (folder, cat) = (tempfile::tempdir().unwrap(), module("Cat"));
    let path = folder.path().join("schema.json");
    fs::write(&path, &cat.files()["schema.json"]).unwrap();
    assert!(matches!(cat.write(folder.path()), Err(WriteError::Foreign(_))));

    fs::remove_file(&path).unwrap();
    module("Dog").write(folder.path()).unwrap();
    cat.write(folder.path()).unwrap();
    assert!(cat.stale_files(folder.path()).is_empty());

    fs::write(&path, "mine").unwrap();
    assert!(matches!(module("Dog").write(folder.path()), Err(WriteError::Foreign(_))));
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
}
