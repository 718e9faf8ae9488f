//! Runs our generator or typify through one interface.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};
use typify::TypeSpace;

use super::cases::Case;

/// The name of each root type.
pub(super) const ROOT: &str = "TrialRoot";

/// How long typify may take for one schema.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Generator {
    Trueform,
    Typify,
}

pub(super) struct Generated {
    /// The files of a module, by name.
    pub(super) files: BTreeMap<String, String>,
    /// The name of each record's type, by the address of its subschema. typify reports none.
    pub(super) records: BTreeMap<String, String>,
    /// The share of the schema's properties that are typed fields, if that is known.
    pub(super) typed_share: Option<f64>,
}

impl Generator {
    pub(super) fn generate(self, case: &Case) -> Result<Generated> {
        match self {
            Self::Trueform => generate_with_trueform(case),
            Self::Typify => generate_in_child_process(case),
        }
    }
}

/// Generates `case` with the options of `generator`, and those that `case` needs.
pub(super) fn generate_module(
    case: &Case,
    generator: trueform_codegen::Generator,
) -> Result<trueform_codegen::Module> {
    let directories = case.references.iter();
    let generator =
        directories.fold(generator, |all, (prefix, directory)| all.refs(prefix, directory));
    let generator = if case.asserts_formats() { generator.assert_formats(true) } else { generator };
    let generator = if case.has_root() { generator.name(ROOT) } else { generator };
    Ok(match &case.path {
        Some(path) => generator.generate_file(path)?,
        None => generator.generate("schema.json", &case.schema.to_string())?,
    })
}

fn generate_with_trueform(case: &Case) -> Result<Generated> {
    let module = generate_module(case, trueform_codegen::Generator::new())?;
    let coverage = module.coverage();
    let typed_share = (coverage.properties > 0)
        .then(|| coverage.typed_properties as f64 / coverage.properties as f64);
    Ok(Generated { files: module.files().clone(), records: module.records().clone(), typed_share })
}

/// Some schemas make typify overflow its stack, which would end the whole trial.
fn generate_in_child_process(case: &Case) -> Result<Generated> {
    let directory = tempfile::tempdir()?;
    let schema = directory.path().join("schema.json");
    fs::write(&schema, serde_json::Value::from(case.schema.clone()).to_string())?;
    let code = directory.path().join("mod.rs");
    let mut child = Command::new(env::current_exe()?)
        .args(["trial", "--typify-child"])
        .arg(schema)
        .stdout(fs::File::create(&code)?)
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > TIMEOUT {
            child.kill()?;
            child.wait()?;
            bail!("it takes more than {TIMEOUT:?}");
        }
        thread::sleep(Duration::from_millis(2));
    }
    let status = child.wait()?;
    ensure!(status.success(), "it ends with {status}");
    Ok(Generated {
        files: [("mod.rs".into(), fs::read_to_string(code)?)].into(),
        records: BTreeMap::new(),
        typed_share: None,
    })
}

/// The code that typify writes for the schema at `path`.
pub(super) fn generate_with_typify(path: &Path) -> Result<String> {
    let mut schema: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    // typify generates a type for the root only if the root has a title.
    if let Some(keywords) = schema.as_object_mut() {
        keywords.insert("title".into(), ROOT.into());
    }
    let mut types = TypeSpace::default();
    types.add_root_schema(serde_json::from_value(schema)?)?;
    Ok(types.to_stream()?.to_string())
}
