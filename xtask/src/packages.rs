//! Checks that others can depend on the crates. Nothing is published.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::files::{read_text, replace};
use crate::manifest::{get_crate_directory, read_manifest};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What neither core nor a format may pull in with its default features.
const HEAVY: [&str; 7] = ["typify", "jsonschema", "proptest", "ureq", "regex", "regress", "apollo"];

struct Package {
    name: String,
    folder: PathBuf,
    features: Vec<String>,
    is_library: bool,
}

pub(crate) fn check(root: &Path) -> Result<()> {
    let packages = public_packages(root)?;
    let manifest = read_manifest(root)?;
    for Package { name, folder, features, .. } in packages.iter().filter(|p| p.is_library) {
        let is_format =
            manifest.entries().iter().any(|it| root.join(get_crate_directory(root, it)) == *folder);
        let tree =
            run(cargo(root).args(["tree", "--edges=normal,build", "--prefix=none", "-p", name]))?;
        let heavy = tree.lines().find(|line| HEAVY.iter().any(|heavy| line.starts_with(heavy)));
        ensure!(
            heavy.is_none() || !(is_format || name == "trueform-core"),
            "{name} pulls in {} by default",
            heavy.unwrap_or_default()
        );
        for feature in features.iter().map(String::as_str).chain([""]) {
            run(cargo(root).args(["check", "-q", "-p", name, "--features", feature]))?;
        }
    }

    let (scratch, target) = (tempfile::tempdir()?, root.join("target"));
    let consumer = Consumer { root, packages: &packages, scratch: scratch.path(), target: &target };
    consumer.use_packages().context("from the packages")?;
    consumer.use_git().context("from a git URL")
}

fn public_packages(root: &Path) -> Result<Vec<Package>> {
    let package = |entry: std::io::Result<fs::DirEntry>| {
        let folder = entry?.path();
        let manifest: toml::Table = read_text(&folder.join("Cargo.toml"))?.parse()?;
        let features = manifest.get("features").and_then(toml::Value::as_table);
        Ok(Package {
            name: manifest["package"]["name"].as_str().context("a package has no name")?.into(),
            features: features.into_iter().flat_map(toml::Table::keys).cloned().collect(),
            is_library: folder.join("src/lib.rs").exists(),
            folder,
        })
    };
    fs::read_dir(root.join("crates"))?.map(package).collect()
}

/// Uses the crates from outside the workspace, as a user would.
struct Consumer<'a> {
    root: &'a Path,
    packages: &'a [Package],
    scratch: &'a Path,
    target: &'a Path,
}

impl Consumer<'_> {
    fn use_packages(&self) -> Result<()> {
        // Cargo's own verification would use what it has cached of an earlier package with this
        // version. The builds below take its place.
        let mut package = cargo(self.root);
        package.args([
            "package",
            "-q",
            "--workspace",
            // It depends on `conformance`, which has no version to be packaged with.
            "--exclude=fuzz",
            "--allow-dirty",
            "--no-verify",
            "--target-dir",
        ]);
        run(package.arg(self.target))?;

        let mut patch = String::from("[patch.crates-io]\n");
        for Package { name, is_library, .. } in self.packages {
            let unpacked = format!("{name}-{VERSION}");
            let archive = self.target.join(format!("package/{unpacked}.crate"));
            run(Command::new("tar").arg("-xmf").arg(archive).current_dir(self.scratch))?;
            for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "NOTICE"] {
                ensure!(self.scratch.join(&unpacked).join(file).is_file(), "{name} has no {file}");
            }
            if *is_library {
                patch += &format!("{name} = {{ path = {:?} }}\n", self.scratch.join(unpacked));
            }
        }
        let config = self.scratch.join(".cargo/config.toml");
        replace(&config, &patch)?;
        self.use_command(&["--path".as_ref(), format!("trueform-{VERSION}").as_ref()])?;
        self.use_libraries(&format!("{VERSION:?}"))?;
        Ok(fs::remove_file(config)?)
    }

    /// The repository is a new one, so that it has the files as they are now.
    fn use_git(&self) -> Result<()> {
        let repository = self.scratch.join("repository.git");
        let git = |arguments: &str| {
            let mut git = Command::new("git");
            git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", self.root).current_dir(self.root);
            run(git
                .args("-c user.name=xtask -c user.email=xtask -c commit.gpgsign=false".split(' '))
                .args(arguments.split(' ')))
        };
        ["init -q", "add -A", "commit -qnm files"]
            .into_iter()
            .try_for_each(|step| git(step).map(drop))?;
        let url = format!("file://{}", repository.display());
        self.use_command(&["--git", &url, "--locked", "trueform"].map(OsStr::new))?;
        self.use_libraries(&format!("{{ git = {url:?} }}"))
    }

    /// Builds a new project on all libraries, and runs each one's examples as its programs. One more
    /// program has a module from the installed command.
    fn use_libraries(&self, source: &str) -> Result<()> {
        let project = self.scratch.join("project");
        let mut manifest =
            String::from("[package]\nname = \"project\"\nedition = \"2024\"\n[dependencies]\n");
        let (mut programs, mut targets) = (Vec::new(), String::new());
        for Package { name, folder, .. } in self.packages.iter().filter(|p| p.is_library) {
            manifest += &format!("{name} = {source}\n");
            for example in fs::read_dir(folder.join("examples")).into_iter().flatten() {
                let path = example?.path();
                // An example says so if it needs a feature.
                if !read_text(&path)?.contains("--features") {
                    let program = path.file_stem().unwrap_or_default().to_owned();
                    targets += &format!("[[bin]]\nname = {program:?}\npath = {path:?}\n");
                    programs.push(program);
                }
            }
        }
        run(Command::new(self.scratch.join("bin/trueform"))
            .arg("generate")
            .arg(self.root.join("xtask/fixture/parcel.schema.json"))
            .arg("--out")
            .arg(project.join("src/parcel")))?;
        replace(project.join("src/main.rs"), include_str!("../templates/packages/main.rs.in"))?;
        replace(project.join("Cargo.toml"), &(manifest + &targets))?;
        fs::copy(self.root.join("Cargo.lock"), project.join("Cargo.lock"))?;
        ensure!(!programs.is_empty(), "found no examples");
        programs.push("project".into());
        programs.iter().try_for_each(|program| {
            run(cargo(&project)
                .args(["run", "-q", "--bin"])
                .arg(program)
                .env("CARGO_TARGET_DIR", self.target))
            .map(drop)
        })
    }

    /// Installs the command, and has it check the samples.
    fn use_command(&self, source: &[&OsStr]) -> Result<()> {
        let mut install = cargo(self.scratch);
        install.args(["install", "-q", "--debug", "--force", "--root", "."]).args(source);
        run(install.env("CARGO_TARGET_DIR", self.target))?;
        let samples = self.packages.iter().map(|package| package.folder.join("samples"));
        run(Command::new(self.scratch.join("bin/trueform"))
            .arg("check")
            .args(samples.filter(|s| s.exists())))
        .map(drop)
    }
}

pub(crate) fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Match the workspace's debug setting for dependencies, so that they are not rebuilt.
    cargo.current_dir(folder).env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}

/// Runs `command`, and returns its standard output.
fn run(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("could not run {command:?}"))?;
    ensure!(output.status.success(), "failed: {command:?}");
    Ok(String::from_utf8(output.stdout)?)
}
