//! The command on real files, and on the bundled samples.

use std::path::{Path, PathBuf};

use conformance::corpus;

use crate::support::Sandbox;

fn files(folder: &str) -> Vec<PathBuf> {
    std::fs::read_dir(corpus().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn run(command: &str, file: &Path) -> (i32, String) {
    let output = Sandbox::new().command(command).arg(file).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_bundled_samples_have_no_finding() {
    for name in ["braid-model", "bug-model", "opencontext", "xyntherium"] {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("samples");
        assert_eq!(
            [run("check", &samples), run("fmt --check", &samples)],
            [(0, String::new()), (0, String::new())]
        );
    }
}

#[test]
#[ignore = "reads the corpus"]
fn real_exports_pass_and_come_back_byte_for_byte() {
    let exports = files("braid/real").into_iter().map(|folder| folder.join("export.jsonl"));
    let exports: Vec<_> = exports.filter(|export| export.exists()).collect();
    assert!(exports.len() > 3);
    for export in exports {
        assert_eq!(run("check", &export).0, 0, "{export:?}");
        assert!(run("fmt", &export).1 == std::fs::read_to_string(&export).unwrap(), "{export:?}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn real_beads_trackers_pass_unless_a_line_is_broken_and_need_no_formatting() {
    for folder in files("braid/real") {
        let (tracker, is_whole) = (
            folder.join("input.jsonl"),
            !folder.ends_with("beads-conflict") && !folder.ends_with("beads-broken-line"),
        );
        let (status, printed) = run("check", &tracker);
        assert_eq!(
            (status, printed.contains("[schema/")),
            (i32::from(!is_whole), false),
            "{folder:?}"
        );
        assert_eq!(run("fmt --check", &tracker).0, status, "{folder:?}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn sealed_bundles_pass_and_no_other_does() {
    for (folder, status) in [("opencontext/sealed", 0), ("opencontext/unverifiable", 1)] {
        for file in files(folder) {
            for command in ["check", "context verify"] {
                let (found, printed) = run(command, &file);
                let groups =
                    ["error[opencontext/", "error[digest/", "error[schema/", "error[json/"];
                let has_error = groups.iter().any(|group| printed.contains(group));
                assert_eq!((found, has_error), (status, status == 1), "{file:?}");
            }
        }
    }
}

#[test]
#[ignore = "reads the corpus"]
fn real_bugs_pass_but_for_the_repeated_why() {
    for file in [files("bug/records"), files("bug/envelopes")].concat() {
        let (status, printed) = run("check", &file);
        let has_repeated_why = file.to_string_lossy().contains("duplicate-why");
        assert_eq!(
            (status == 1, printed.contains("speccoder writes it so")),
            (has_repeated_why, has_repeated_why),
            "{file:?}"
        );
        assert_eq!(run("bug status", &file).0, 0);
    }
}

/// Each invalid fixture, with the code and the pointer of the fault that its name stands for.
const INVALID_FIXTURES: &str = "\
    audit-event-missing-actor required, audit-event-unknown-event enum/event, \
    bundle-bad-digest pattern/digest, bundle-bad-id pattern/bundle_id, bundle-missing-digest required, \
    bundle-unknown-exclusion-reason enum/excluded/0/reason, decision-bad-status enum/status, \
    decision-missing-decision required, decision-wrong-type const/type, diagnostic-missing-ok required, \
    diagnostic-unknown-code enum/findings/0/code, manifest-bad-authority enum/authority/precedence/0, \
    manifest-bad-extension propertyNames/extensions/risk, manifest-bad-id pattern/id, \
    manifest-bad-ttl pattern/freshness/default_ttl, manifest-missing-version required, \
    manifest-role-bad-pattern pattern/roles/support/include/0, \
    manifest-unknown-key additionalProperties/contexts, object-bad-digest pattern/sources/0/digest, \
    object-bad-id pattern/id, object-bad-layer enum/layer, object-bad-redaction-mode enum/redact/0/mode, \
    object-bad-supersedes pattern/supersedes/0, object-confidence-out-of-range maximum/confidence, \
    object-extra-property additionalProperties/authorship, object-missing-id required, \
    object-missing-type required, object-source-without-uri required/sources/0, \
    object-unknown-authority enum/authority, object-unknown-classification enum/classification, \
    object-unknown-trust enum/trust, provenance-canonical-false const/canonical_source, \
    provenance-no-source anyOf, role-bad-classification enum/max_classification, \
    role-bad-include pattern/include/0";

#[test]
#[ignore = "reads the corpus"]
fn opencontexts_fixtures_get_upstreams_verdicts() {
    let check = |file: &Path, options: &str| {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let kind = name.split('-').next().unwrap().replace("audit", "audit-event");
        let format = format!("context-{kind}").replace("context-bundle", "bundle");
        // The one valid bundle has a made-up digest, which upstream does not verify.
        let rules = if format == "bundle" { "--schema-only" } else { "" };
        let sandbox = Sandbox::new().with("a.json", std::fs::read(file).unwrap());
        (
            sandbox.run(&format!(
                "check a.json --output json {rules} {}",
                options.replace("KIND", &format)
            )),
            format,
        )
    };
    let valid = files("opencontext/fixtures/valid");
    for file in &valid {
        assert_eq!(check(file, "--as KIND").0.status, 0, "{file:?}");
        // The formats are closed, so none but its own would pass it.
        let (found, format) = check(file, "");
        let is_ambiguous = found.stderr.contains(&format!("ambiguous: it could be {format},"));
        assert_eq!(
            (found.status == 0, is_ambiguous),
            (!file.ends_with("object-minimal.json"), found.status == 2),
            "{file:?}"
        );
    }
    for (name, reason) in INVALID_FIXTURES.split(", ").filter_map(|it| it.split_once(' ')) {
        let file = corpus().join(format!("opencontext/fixtures/invalid/{name}.json"));
        let findings = check(&file, "--as KIND").0.json_lines();
        let text = |member: &str| findings[0][member].as_str().unwrap().replace("schema/", "");
        assert_eq!((findings.len(), text("code") + &text("pointer")), (1, reason.into()), "{name}");
        let missing = name
            .split_once("-missing-")
            .map(|(_, member)| member.replace("version", "opencontext"));
        assert!(
            missing.is_none_or(|member| text("message").contains(&format!("\"{member}\""))),
            "{name}"
        );
    }
    assert_eq!(valid.len() + INVALID_FIXTURES.split(", ").count(), 48);
    assert_eq!(run("check --deny-warnings", &corpus().join("opencontext/project")).0, 0);
}
