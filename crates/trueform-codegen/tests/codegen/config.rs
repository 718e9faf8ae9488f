//! The entries of a `trueform.toml`, and a module as one file.

use std::fs;

use tempfile::TempDir;
use trueform_codegen::{Config, Error, Generator, WriteError};

const PET: &str = r#"{"type": "object", "properties": {"size": {"$ref": "urn:example:size"}}}"#;

fn write_project(config: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir_all(directory.path().join("shared/nested")).unwrap();
    for (name, text) in [
        ("trueform.toml", config),
        ("cat.json", PET),
        ("dog.json", PET),
        ("shared/s.json", r#"{"$id": "urn:example:size", "title": "Size", "enum": ["S", "L"]}"#),
    ] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    directory
}

#[test]
fn entries_are_relative_to_the_nearest_config_and_can_reuse_earlier_ones() {
    let directory = write_project(
        "exclude = ['target']
        refs = { '' = 'shared' }
        [[generate]]
        schema = 'cat.json'
        out = 'src/cats'
        module = 'crate::cats'
        non_exhaustive = true
        [[generate]]
        schema = 'dog.json'
        out = 'src/dogs.rs'
        name = 'Hound'
        non_exhaustive = true
        reuse = ['crate::cats']",
    );
    let config = Config::find(directory.path().join("shared/nested")).unwrap().unwrap();
    for (entry, module) in config.generate().unwrap() {
        module.write(&entry.out).unwrap();
    }
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert!(read("src/cats/size.rs").contains("#[non_exhaustive]"));
    let dogs = read("src/dogs.rs");
    assert!(dogs.contains("pub struct Hound") && dogs.contains("pub use crate::cats::Size;"));
}

#[test]
fn an_invalid_entry_is_reported_at_its_position() {
    let entry = "[[generate]]\nschema = 'cat.json'\nout = 'cats'\n";
    for (rest, expected) in [
        ("shemars = true", r#"4:1: unknown key "shemars"; did you mean "schemars"?"#),
        ("colour = 1", r#"4:1: unknown key "colour", expected one of `schema`, `out`, "#),
        ("proptest = 'yes'", "4:12: invalid type: string"),
        ("[[generate]]\nschema = 'dog.json'", "4:1: missing field `out`"),
        (&entry.replace("cats", "./cats/"), "4:1: an earlier entry has the same `out`"),
    ] {
        let directory = write_project(&format!("{entry}{rest}"));
        let message = Config::find(&directory).unwrap_err().to_string();
        assert!(message.contains(&format!("trueform.toml:{expected}")), "{message}");
    }
    let directory = write_project(&format!("\n{entry}reuse = ['crate::dogs']"));
    let error = Config::find(&directory).unwrap().unwrap().generate().unwrap_err();
    let Error::InEntry(_, position, cause) = error else { panic!("{error}") };
    assert!(position.line == 2 && matches!(*cause, Error::UnknownModule(_)));
}

#[test]
fn a_single_file_embeds_the_schema_and_leaves_its_text_inert() {
    for description in [r###"include_str!(\"schema.json\"); \"## mod pet;"###, "a \u{202e} b"] {
        let schema = format!(
            r#"{{"description": "{description}", "enum": ["include_str!(\"schema.json\");", "b"]}}"#
        );
        let module = Generator::new().schemars().generate("pet.json", &schema).unwrap();
        let file = syn::parse_file(&module.to_single_file()).unwrap();
        let [syn::Item::Mod(index), syn::Item::Use(_)] = &file.items[..] else { panic!() };
        let embedded = index.content.iter().flat_map(|it| &it.1).find_map(|item| match item {
            syn::Item::Static(item) if item.ident == "SCHEMA" => match &*item.expr {
                syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
                _ => None,
            },
            _ => None,
        });
        assert_eq!(embedded.unwrap(), schema);
        assert!(file.attrs.is_empty() && !module.to_single_file().contains('\u{202e}'));
    }
}

#[test]
fn a_single_file_replaces_only_a_generated_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("src/pet.rs");
    let generate = |schema| Generator::new().generate("pet.json", schema).unwrap();
    let [old, new] = [r#"{"enum": ["a"]}"#, r#"{"enum": ["b"]}"#].map(generate);
    let expected = [path.as_path()];
    assert_eq!(old.write(&path).unwrap(), expected);
    fs::write(&path, old.to_single_file().replace('\n', "\r\n")).unwrap();
    assert!(old.stale_files(&path).is_empty() && old.write(&path).unwrap().is_empty());
    assert_eq!(new.stale_files(&path), expected);
    assert_eq!(new.write(&path).unwrap(), expected);
    fs::write(&path, "// mine").unwrap();
    assert!(matches!(new.write(&path), Err(WriteError::Foreign(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), "// mine");
}
