//! opencontext seals as the reference does, and lets nothing pass that a seal does not cover.

mod access;
mod comparing;
mod documents;
mod filtering;
mod leaks;
mod projects;
mod properties;
mod reference;
mod rendering;
mod resolution;
mod rules;
mod sealing;
mod validation;

use std::path::{Path, PathBuf};

use opencontext::{Bundle, Record};

fn cases(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder)
}

fn sealed(name: &str) -> Bundle {
    Bundle::from_slice(&std::fs::read(cases("sealed").join(format!("{name}.json"))).unwrap())
        .unwrap()
}
