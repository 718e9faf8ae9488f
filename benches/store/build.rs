//! Generates our types for each schema, and a list of them all.

#[allow(dead_code)]
mod selection;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=TRUEFORM_CORPUS");
    println!("cargo::rerun-if-changed=schemas");
    let output_directory = PathBuf::from(env::var("OUT_DIR")?);
    let (mut modules, mut list) = (String::new(), String::new());
    for (number, case) in selection::list_cases().iter().enumerate() {
        let generator = trueform_codegen::Generator::new().name("Root");
        let directory = output_directory.join(format!("types_{number}"));
        generator.generate("schema.json", &case.schema)?.write(&directory)?;
        modules += &format!(
            "#[allow(warnings)] #[path = {:?}] mod types_{number};\n",
            directory.join("mod.rs")
        );
        list += &format!("decode::<types_{number}::Root>,\n");
    }
    let list = format!("{modules}const DECODERS: &[fn(&[u8])] = &[{list}];");
    Ok(fs::write(output_directory.join("types.rs"), list)?)
}
