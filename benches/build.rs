//! Generates the peers' types with stock typify.

use std::path::Path;
use std::{env, fs};

use typify::{TypeSpace, TypeSpaceSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for format in ["strand", "beads", "bug", "bundle", "link", "document"] {
        let folder =
            if format == "document" { "crates/spec-model/src/generated" } else { "schemas" };
        let path = format!("../{folder}/{format}.schema.json");
        println!("cargo::rerun-if-changed={path}");
        let mut schema: serde_json::Value = serde_json::from_str(&fs::read_to_string(path)?)?;
        schema["title"] = "Root".into();
        let mut types = TypeSpace::new(&TypeSpaceSettings::default());
        types.add_root_schema(serde_json::from_value(schema)?)?;
        fs::write(
            Path::new(&env::var("OUT_DIR")?).join(format!("{format}.rs")),
            types.to_stream()?.to_string(),
        )?;
    }
    Ok(())
}
