//! A Cargo project for generated modules, under `target/trial`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::cases::{Case, Document};
use super::generators::{Generated, Generator};
use crate::files::replace;
use crate::packages::cargo;

/// Cargo locks a target directory, so a separate one lets the trial run beside other builds.
const TARGET_DIRECTORY: &str = "target/trial-build";

/// A program gets modules until it has about this many bytes of code.
const PROGRAM_BYTES: usize = 2 << 20;

/// The result of each round trip for each document of a module, or why the module did not run.
type Outcome = Result<Vec<Vec<Result<String, String>>>, String>;

pub(super) struct Project<'a> {
    root: &'a Path,
    directory: PathBuf,
    generator: Generator,
}

impl<'a> Project<'a> {
    pub(super) fn new(root: &'a Path, generator: Generator) -> Self {
        Self { root, directory: root.join("target/trial"), generator }
    }

    /// The warnings of clippy and rustfmt.
    pub(super) fn lint(&self, modules: &[(&Case, Generated)]) -> Result<Vec<String>> {
        self.write_modules(modules)?;
        self.write_programs(modules, &[], &BTreeSet::new())?;
        let output = self.cargo(&["clippy", "--keep-going", "--message-format=short"])?;
        let mut failures: Vec<_> = parse_messages(&output)
            .map(|(module_index, line)| format!("{}: {line}", modules[module_index].0.name))
            .collect();
        ensure!(
            output.status.success() || !failures.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let formatted = self.cargo(&["fmt", "--check"])?;
        failures.extend(
            (!formatted.status.success())
                .then(|| String::from_utf8_lossy(&formatted.stdout).into()),
        );
        Ok(failures)
    }

    /// Builds the modules, and runs each one's documents. Also returns the seconds of the build.
    pub(super) fn run(
        &self,
        modules: &[(&Case, Generated)],
        documents: &[Vec<Document>],
    ) -> Result<(Vec<Outcome>, f64)> {
        self.write_modules(modules)?;
        self.write_programs(&[], &[], &BTreeSet::new())?;
        self.cargo(&["build"])?;

        let mut outcomes: Vec<Outcome> = vec![Ok(Vec::new()); modules.len()];
        let mut broken = BTreeSet::new();
        let started = Instant::now();
        let programs = loop {
            let programs = self.write_programs(modules, documents, &broken)?;
            let output = self.cargo(&["build", "--keep-going", "--message-format=short"])?;
            if output.status.success() {
                break programs;
            }
            let before = broken.len();
            for (module_index, line) in
                parse_messages(&output).filter(|(_, line)| line.contains(": error"))
            {
                if broken.insert(module_index) {
                    outcomes[module_index] = Err(format!("does not compile: {line}"));
                }
            }
            ensure!(broken.len() > before, "{}", String::from_utf8_lossy(&output.stderr));
        };
        let seconds = started.elapsed().as_secs_f64();
        for (program, module_index) in
            programs.into_iter().enumerate().flat_map(|(program, all)| {
                all.into_iter().map(move |module_index| (program, module_index))
            })
        {
            outcomes[module_index] =
                self.run_documents(program, module_index, &documents[module_index])?;
        }
        Ok((outcomes, seconds))
    }

    fn run_documents(
        &self,
        program: usize,
        module: usize,
        documents: &[Document],
    ) -> Result<Outcome> {
        let line =
            |document: &Document| format!("m{module}::{} {}\n", document.type_name, document.value);
        let input = self.directory.join("documents.txt");
        fs::write(&input, documents.iter().map(line).collect::<String>())?;
        let mut command = std::process::Command::new(
            self.root.join(format!("{TARGET_DIRECTORY}/debug/trial-{program}")),
        );
        let output = command.stdin(fs::File::open(input)?).output()?;
        if !output.status.success() {
            return Ok(Err(format!("crashes: {}", String::from_utf8_lossy(&output.stderr))));
        }
        let responses = String::from_utf8(output.stdout)?
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<Vec<_>, _>>()?;
        ensure!(responses.len() == documents.len(), "a document got no answer");
        Ok(Ok(responses))
    }

    fn write_modules(&self, modules: &[(&Case, Generated)]) -> Result<()> {
        _ = fs::remove_dir_all(&self.directory);
        let core = self.root.join("crates/trueform-core");
        let manifest = include_str!("../../templates/trial/Cargo.toml.in")
            .replace("{core}", &format!("{core:?}"));
        let peers = if self.generator == Generator::Typify {
            include_str!("../../templates/trial/typify.toml.in")
        } else {
            ""
        };
        replace(self.directory.join("Cargo.toml"), &(manifest + peers))?;
        replace(self.directory.join("rustfmt.toml"), "")?;
        fs::copy(self.root.join("Cargo.lock"), self.directory.join("Cargo.lock"))?;
        for (index, (case, generated)) in modules.iter().enumerate() {
            let directory = self.directory.join(format!("modules/m{index}"));
            fs::create_dir_all(&directory)?;
            fs::write(directory.join("case.txt"), format!("{}\n{:#}\n", case.name, case.schema))?;
            generated
                .files
                .iter()
                .try_for_each(|(name, text)| fs::write(directory.join(name), text))?;
        }
        Ok(())
    }

    /// Returns the modules of each program.
    fn write_programs(
        &self,
        modules: &[(&Case, Generated)],
        documents: &[Vec<Document>],
        excluded: &BTreeSet<usize>,
    ) -> Result<Vec<Vec<usize>>> {
        let (mut programs, mut bytes) = (vec![Vec::new()], 0);
        for (module_index, (_, generated)) in modules.iter().enumerate() {
            if bytes > PROGRAM_BYTES {
                programs.push(Vec::new());
                bytes = 0;
            }
            let code = generated.files.iter().filter(|(name, _)| name.ends_with(".rs"));
            bytes += code.map(|(_, text)| text.len()).sum::<usize>();
            programs.last_mut().into_iter().for_each(|program| {
                program.extend((!excluded.contains(&module_index)).then_some(module_index))
            });
        }
        let probe = if self.generator == Generator::Trueform { "both_ways" } else { "with_serde" };
        for (number, program) in programs.iter().enumerate() {
            let (mut declarations, mut arms) = (String::new(), String::new());
            for module_index in program {
                let names: BTreeSet<_> = documents
                    .get(*module_index)
                    .into_iter()
                    .flatten()
                    .map(|it| &it.type_name)
                    .collect();
                // Each module has its own probes, so that an error in one is seen to be that module's.
                let probes: String = names
                    .iter()
                    .map(|name| format!("\"{name}\" => crate::{probe}::<types::{name}>(json),\n"))
                    .collect();
                let module =
                    include_str!("../../templates/trial/module.rs.in").replace("{probes}", &probes);
                write_if_changed(
                    &self.directory.join(format!("modules/m{module_index}/trial-probes.rs")),
                    &module,
                )?;
                declarations += &format!(
                    "#[path = \"../../modules/m{module_index}/trial-probes.rs\"]\nmod m{module_index};\n\n"
                );
                arms += &format!("\"m{module_index}\" => m{module_index}::probe(name, json),\n");
            }
            let main = include_str!("../../templates/trial/main.rs.in")
                .replace("{modules}", declarations.trim_end())
                .replace("{arms}", &arms);
            write_if_changed(&self.directory.join(format!("src/bin/trial-{number}.rs")), &main)?;
        }
        Ok(programs)
    }

    fn cargo(&self, arguments: &[&str]) -> Result<Output> {
        let mut cargo = cargo(&self.directory);
        Ok(cargo
            .args(arguments)
            .env("CARGO_TARGET_DIR", self.root.join(TARGET_DIRECTORY))
            .env("CARGO_INCREMENTAL", "0")
            .output()?)
    }
}

/// Leaves a file alone if it has this text, so that it is not built again.
fn write_if_changed(path: &Path, text: &str) -> std::io::Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) { Ok(()) } else { replace(path, text) }
}

/// The compiler's messages about generated files, each with the index of its module.
fn parse_messages(output: &Output) -> impl Iterator<Item = (usize, String)> {
    let lines = output.stderr.split(|byte| *byte == b'\n').map(String::from_utf8_lossy);
    lines.filter_map(|line| {
        let (module, rest) = line.split_once("modules/m")?.1.split_once('/')?;
        Some((module.parse().ok()?, rest.into()))
    })
}
