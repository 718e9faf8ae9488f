//! The examples in the manual run.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

#[test]
fn each_shell_example_ends_as_it_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = [
        "docs/checking.md",
        "docs/cli.md",
        "docs/compatibility.md",
        "docs/context.md",
        "docs/digests.md",
        "docs/links.md",
        "docs/samples.md",
        "docs/generate-options.md",
        "docs/generator.md",
        "docs/openapi.md",
        "crates/trueform/README.md",
    ]
    .map(|page| std::fs::read_to_string(root.join(page)).unwrap())
    .concat();
    // The README's other examples build or install the command.
    let readme = std::fs::read_to_string(root.join("README.md")).unwrap();
    let pages =
        pages + &readme[readme.find("## Generate").unwrap()..readme.find("## Install").unwrap()];
    let blocks: Vec<_> =
        pages.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let script = format!("trueform() {{ \"$0\" \"$@\"; }}\n{block}");
        let output = Command::new("sh")
            .args(["-ec", &script, env!("CARGO_BIN_EXE_trueform")])
            .current_dir(&root)
            .output()
            .unwrap();
        let expected = i32::from(block.ends_with("# exits with 1\n"));
        assert_eq!(
            output.status.code(),
            Some(expected),
            "{block}{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
