//! Cargo ignores the build dependencies of a package that has no build script.

fn main() {}
