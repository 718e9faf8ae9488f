//! Has trueform-codegen write the types of each format in the manifest.

use std::path::Path;

use anyhow::{Result, ensure};
use trueform_codegen::Entry;

use crate::files::replace;
use crate::manifest::{get_crate_directory, read_manifest, strip_root};

/// Fails with the name of every generated file that is missing, different or left over.
pub(crate) fn check(root: &Path) -> Result<()> {
    let mut stale = String::new();
    for (entry, module) in read_manifest(root)?.generate()? {
        for path in module.stale_files(&entry.out) {
            stale += &format!("\n  {}", strip_root(root, &path).display());
        }
    }
    ensure!(stale.is_empty(), "these files are out of date; run `cargo xtask codegen`:{stale}");
    Ok(())
}

pub(crate) fn write(root: &Path) -> Result<()> {
    for (entry, module) in read_manifest(root)?.generate()? {
        start_crate(root, entry)?;
        for path in module.write(&entry.out)? {
            eprintln!("updated {}", strip_root(root, &path).display());
        }
    }
    Ok(())
}

/// Writes the two files that make a new directory a crate. From then on they are written by hand.
fn start_crate(root: &Path, entry: &Entry) -> Result<()> {
    let directory = root.join(get_crate_directory(root, entry));
    if directory.join("Cargo.toml").exists() || !entry.out.ends_with("src/generated") {
        return Ok(());
    }
    let name = directory.file_name().unwrap_or_default().to_string_lossy();
    let format = entry.record_format.as_deref().unwrap_or(&name);
    for (file, template) in [
        ("Cargo.toml", include_str!("../templates/Cargo.toml.in")),
        ("src/lib.rs", include_str!("../templates/lib.rs.in")),
    ] {
        replace(
            directory.join(file),
            template.replace("{name}", &name).replace("{format}", format),
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::read_text;

    const MANIFEST: &str = "
        [[generate]]
        schema = 'cat.json'
        out = '../pets/src/generated'
        module = 'crate::cats'
        prefer_titles = true
        [[generate]]
        schema = 'dog.json'
        out = '../pets/src/generated/dog'
        reuse = ['crate::cats']
        prefer_titles = true";

    #[test]
    fn formats_share_the_types_that_have_one_name_and_must_agree_on_them() {
        let root = tempfile::tempdir().unwrap();
        let write_with = |sizes: &str| {
            replace(root.path().join("schemas/manifest.toml"), MANIFEST).unwrap();
            for (name, sizes) in [("cat", r#""S", "L""#), ("dog", sizes)] {
                let size = format!(
                    r#"{{"title": "Size", "description": "Of a {name}.", "enum": [{sizes}]}}"#
                );
                let schema = format!(r#"{{"type": "object", "properties": {{"size": {size}}}}}"#);
                replace(root.path().join(format!("schemas/{name}.json")), schema).unwrap();
            }
            write(root.path())
        };
        write_with(r#""S", "L""#).unwrap();
        let index = read_text(&root.path().join("pets/src/generated/dog/index.rs")).unwrap();
        assert!(index.contains("pub use crate::cats::Size;") && !index.contains("mod size;"));
        let error = format!("{:#}", write_with(r#""S", "XL""#).unwrap_err());
        assert!(error.contains("Size differs from crate::cats::Size"), "{error}");
    }

    #[test]
    fn manifest_entries_start_a_crate_and_share_it() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        replace(root.join("schemas/manifest.toml"), MANIFEST).unwrap();
        for name in ["cat", "dog"] {
            replace(
                root.join(format!("schemas/{name}.json")),
                r#"{"type": "object", "required": ["name"]}"#,
            )
            .unwrap();
        }
        assert!(check(root).unwrap_err().to_string().contains("cat.rs"));
        write(root).unwrap();
        check(root).unwrap();
        for file in ["Cargo.toml", "src/lib.rs", "src/generated/cat.rs", "src/generated/dog/dog.rs"]
        {
            assert!(root.join("pets").join(file).is_file(), "{file}");
        }
    }
}
