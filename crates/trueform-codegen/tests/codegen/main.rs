//! The generator as a library. `cargo xtask trial` compiles and runs what it writes.

mod config;
mod fixture;
mod fragments;
mod growth;
mod loading;
mod names;
mod options;
mod predicates;
mod runtime;
mod rustdoc;
mod shapes;
mod stability;
mod stages;
mod writing;
