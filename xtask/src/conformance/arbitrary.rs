//! `cargo xtask trial --arbitrary`: draws values of every generated type from its `Arbitrary`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::cases::Case;
use crate::files::replace;
use crate::packages::cargo;

/// How many values are drawn of a root type or a record, and of any other type.
const ROOT_VALUE_COUNT: usize = 256;
const VALUE_COUNT: usize = 8;

/// Generates `cases` with strategies, and runs one program that draws from each. Values of records
/// must also be written and read back unchanged.
pub(super) fn run(root: &Path, cases: &[Case]) -> Result<()> {
    let directory = root.join("target/trial-arbitrary");
    _ = fs::remove_dir_all(&directory);
    let (mut declarations, mut calls) = (String::new(), String::new());
    for (index, case) in cases.iter().enumerate() {
        let module = super::generators::generate_module(
            case,
            trueform_codegen::Generator::new().proptest(),
        )?;
        module.write(directory.join(format!("src/m{index}")))?;
        declarations += &format!("mod m{index};\n");
        let invocations =
            module.files().values().flat_map(|text| text.split("impl_arbitrary!(").skip(1));
        for name in invocations.filter_map(|rest| rest.split(',').next()) {
            let is_record = module.records().values().any(|record| record == name);
            let function = if is_record { "check_round_trips" } else { "check_values" };
            let count = if module.root() == Some(name) { ROOT_VALUE_COUNT } else { VALUE_COUNT };
            calls += &format!(
                "({:?}, {function}::<m{index}::{name}>, {count}),\n",
                format!("{}: {name}", case.name)
            );
        }
    }
    let core = format!("{:?}", root.join("crates/trueform-core"));
    let manifest = include_str!("../../templates/arbitrary/Cargo.toml.in").replace("{core}", &core);
    let main = include_str!("../../templates/arbitrary/main.rs.in");
    replace(directory.join("Cargo.toml"), &manifest)?;
    replace(
        directory.join("src/main.rs"),
        main.replace("{modules}", &declarations).replace("{calls}", &calls),
    )?;
    fs::copy(root.join("Cargo.lock"), directory.join("Cargo.lock"))?;
    let mut command = cargo(&directory);
    let status =
        command.args(["run", "--quiet"]).env("CARGO_TARGET_DIR", root.join("target")).status()?;
    ensure!(status.success(), "a strategy failed");
    Ok(())
}
