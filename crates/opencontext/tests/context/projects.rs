//! Loading a project, and reporting each fault at its place.

use std::fs;

use conformance::corpus;
use opencontext::format::Manifests;
use opencontext::{Authority, Classification, Content, Project, Trust};
use tempfile::TempDir;
use trueform_core::format::{Format, Options};

/// A project in `project/` of a folder that has `secret.md` too.
pub(crate) fn folder(manifest: &str, files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    let manifest = format!("opencontext: '1.0'\nid: shop\n{manifest}");
    let always = [("opencontext.yaml", &*manifest), ("../secret.md", "---\n[SECRET\n---\n")];
    for (name, text) in always.iter().chain(files) {
        let path = root.path().join("project").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

pub(crate) fn load(root: &TempDir) -> Project {
    Project::load(root.path().join("project")).unwrap()
}

pub(crate) fn faults(root: &TempDir) -> String {
    let project = root.path().join("project");
    let faults = Project::load(&project).map_or_else(|error| error.faults, |it| it.warnings);
    let lines = faults.iter().map(|fault| format!("{fault}\n"));
    lines.collect::<String>().replace(&format!("{}/", project.display()), "")
}

#[test]
fn ids_and_types_come_from_keys_and_paths() {
    let names = [
        "p/Refund Policy (v2).md",
        "p/index.md",
        "p/EU/README.markdown",
        "p/a_b--c.x.md",
        "p/.hidden.md",
        "p/node_modules/a.md",
        "p/a.txt",
        "q/a.txt",
        "q/deep/b.txt",
        "r/deep/{c}.md",
    ];
    let manifest = "context: {mission: q/a.txt}\n\
        collections: {policies: ./p/**, access: q/*.txt, notes: 'r/**.md', sops: {source: 'q/*/?.txt', type: step}}";
    let project = load(&folder(manifest, &names.map(|name| (name, "Text."))));
    let found = project.entries.iter().map(|entry| entry.document.as_object().unwrap());
    assert_eq!(
        Vec::from_iter(found.map(|object| format!("{} {}", object.id, object.type_))),
        [
            "mission mission",
            "policies.eu policy",
            "policies.refund-policy-v2 policy",
            "policies.a_b-c-x policy",
            "policies policy",
            "access.a-txt access",
            "notes.deep.c note",
            "sops.deep.b-txt step",
        ]
    );
}

#[test]
fn members_come_from_the_file_then_the_collection_then_the_manifest() {
    let root = folder(
        "defaults: {owner: all, classification: public}\ncontext: {news: 'https://example.com/n'}\n\
         collections: {n: {source: n/*, owner: team, authority: observed}}",
        &[
            ("n/a.md", "\u{FEFF}---\r\nauthority: approved\r\n---\r\n\r\nBody.\r\n"),
            ("n/b.md", "---\ncontent: Declared.\n---\nBody.\n"),
            ("n/c.md", "---\n# nothing\n---\n \n"),
            ("n/d.json", r#"{"content_uri": "file://./data.json", "version": 2, "id": "n.a"}"#),
            ("n/e.yml", "type: decision\ntitle: T\ndecision: D\nreferences: [n.a@7, news]"),
            ("data.json", "[1]"),
        ],
    );
    let project = load(&root);
    let object = |at: usize| project.entries[at].document.as_object().unwrap();
    let contents = [
        None,
        Some("Body.\r\n".into()),
        Some("Declared.".into()),
        None,
        Some(Content::from_serde(&[1]).unwrap()),
    ];
    assert_eq!([0, 1, 2, 3, 4].map(|at| object(at).content.clone()), contents);
    let (a, b) = (object(1), object(2));
    assert_eq!((a.authority, b.authority), (Some(Authority::Approved), Some(Authority::Observed)));
    assert_eq!(
        (a.owner.as_deref(), a.classification),
        (Some("team"), Some(Classification::Public))
    );
    assert_eq!((a.trust, object(0).trust), (Some(Trust::Trusted), None));
    assert_eq!(a.sources.as_ref().unwrap()[0].uri, "file://n/a.md");
    assert_eq!(project.get("n.a").unwrap().document.version(), 2);
    assert!(project.get("n.e").unwrap().document.as_decision().is_some());
}

#[test]
fn each_fault_is_in_its_own_file_and_line() {
    let root = folder(
        "defaults: {ttl: 30 days}\ncontext:\n  gone: gone.md\n  my_key: plain.md\n  twice: n/a.md\n\
         collections:\n  n: n/**\n  none: x/**\n  far: git://example.com/**\n",
        &[
            ("plain.md", "Text."),
            ("n/a.md", "---\nid: same\nlayer: L9\n---\n"),
            ("n/b.yaml", "id: same\nversion: 1\ndepends_on:\n  - gone\n  - n.broken\n  - sane@2\n"),
            ("n/broken.md", "---\ntitle: a: b\n---\n"),
            (
                "n/c.json",
                "{\n  \"authority\": \"canonical\",\n  \"trust\": \"untrusted\",\n  \"updated\": \"2026-01-01\"\n}",
            ),
            ("n/d.md", "---\ntype: decision\ntitle: T\n---\n"),
            ("n/e.md", "\n---\n# Not for all.\nclassification: restricted\n---\n"),
            ("n/f.yaml", "- a\n"),
            ("n/g.yaml", "title: a\ntitle: b\n"),
            ("n/h.yaml", "content_uri: none.md\nreview: {next_review: 2026-02-30}\n"),
        ],
    );
    insta::assert_snapshot!(faults(&root));
}

#[test]
fn a_merge_key_is_an_ordinary_member() {
    let merge = "<<: {classification: restricted}\n";
    for (manifest, name, text) in [
        (String::new(), "n/a.md", format!("---\n{merge}---\nText.")),
        (String::new(), "n/a.yaml", merge.into()),
        (format!("defaults:\n  {merge}"), "n/a.md", "Text.".into()),
    ] {
        let root = folder(&format!("collections: {{n: n/**}}\n{manifest}"), &[(name, &text)]);
        assert!(faults(&root).contains("merge keys"), "{}", faults(&root));
    }
    let root = folder("collections: {n: n/**}", &[("n/a.yaml", "content: {<<: {a: 1}}")]);
    let content = load(&root).entries[0].document.as_object().unwrap().content.clone();
    assert_eq!(serde_json::to_string(&content).unwrap(), r#"{"<<":{"a":1}}"#);
}

#[test]
fn a_match_that_upstream_does_not_load_is_reported_as_skipped() {
    let loaded = ["n/a.md", "n/dist/d.md", "build/f.md", "flat/g.md"];
    let unmatched = ["n/dist/e.txt", "n/.h.txt", "n/.git/i.md", "flat/.cache/j.md"];
    let skipped =
        ["n/.k.md", "n/.l/m.md", "n/build/b.md", "n/node_modules/o/p.md", "n/x/dist/y/c.md"];
    let files: Vec<_> = [&loaded[..], &unmatched, &skipped]
        .concat()
        .into_iter()
        .map(|name| (name, "Text."))
        .collect();
    let manifest = "context: {d: n/dist/d.md}\ncollections: {n: n/**, b: build/**, f: flat/*.md}";
    let root = folder(manifest, &files);
    assert_eq!(load(&root).entries.len(), loaded.len());
    let manifest = root.path().join("project/opencontext.yaml");
    let files = Manifests.check_project(&manifest, Options::default());
    let skipped = files.into_iter().filter(|file| file.skip_reason.is_some()).map(|file| file.path);
    let expected = ["n/.k.md", "n/.l", "n/build/b.md", "n/node_modules", "n/x/dist/y/c.md"];
    assert_eq!(Vec::from_iter(skipped), expected.map(std::path::PathBuf::from));
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_folder_is_read() {
    let root = folder(
        "context:\n  a: ../secret.md\n  b: link.md\n  c: up/secret.md\n  d: file:///nowhere/x.md\n\
         collections:\n  e: ../*.md\n  f: up/**\n  g: '*.md'\n",
        &[("own.md", "---\ncontent_uri: ../secret.md\n---\n")],
    );
    std::os::unix::fs::symlink("../secret.md", root.path().join("project/link.md")).unwrap();
    std::os::unix::fs::symlink("..", root.path().join("project/up")).unwrap();
    let faults = faults(&root);
    assert_eq!(
        (faults.lines().count(), faults.matches("opencontext/outside-project").count()),
        (8, 8),
        "{faults}"
    );
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn upstreams_smallest_project_loads() {
    let project = Project::load(corpus().join("opencontext/project")).unwrap();
    let ids: Vec<_> = project.entries.iter().map(|entry| entry.document.id()).collect();
    assert_eq!((ids, project.warnings.len()), (vec!["mission", "policies.refunds"], 0));
}

#[test]
fn globs_match_as_upstreams_do() {
    let names = ["g/a.md", "g/é.md", "g/ab/c.md", "g/ab/x/c.md", "g/ac.md", "g/[x].md", "g/{a}.md"];
    for (glob, expected) in [
        ("g/?.md", &["g/a.md", "g/é.md"][..]),
        ("g/a**c.md", &["g/ab/c.md", "g/ab/x/c.md", "g/ac.md"]),
        ("g/a**/c.md", &["g/ab/c.md", "g/ab/x/c.md", "g/ac.md"]),
        ("g/ab**", &["g/ab/c.md", "g/ab/x/c.md"]),
        ("./g//ab/**/c.md", &["g/ab/c.md", "g/ab/x/c.md"]),
        ("g/*/*/", &["g/ab/c.md"]),
        ("g/[x].md", &["g/[x].md"]),
        ("g/{a}.md", &["g/{a}.md"]),
        ("g/./*.md", &[]),
        ("././g/*.md", &[]),
        ("g/ab/../*.md", &[]),
        ("file://g/*.md", &[]),
    ] {
        let manifest = format!("collections: {{notes: '{glob}'}}");
        let files = names.map(|name| {
            (name, format!("---\nid: n{:x}\n---\n", name.bytes().map(u32::from).sum::<u32>()))
        });
        let project =
            load(&folder(&manifest, &files.each_ref().map(|(name, text)| (*name, &**text))));
        let paths = project.entries.iter().map(|entry| entry.path.clone().unwrap());
        assert!(
            paths.eq(expected.iter().map(std::path::PathBuf::from)),
            "{glob}: {:?}",
            project.entries
        );
        assert_eq!(project.warnings.len(), usize::from(expected.is_empty()), "{glob}");
    }
}

#[test]
fn a_second_yaml_document_is_an_error_even_if_empty() {
    for (text, is_valid) in [
        ("title: a\n---\n", false),
        ("---\ntitle: a\n---\n# comment\n", false),
        ("---\n---\ntitle: a\n", false),
        ("title: a\n---\ntitle: b\n", false),
        ("# comment\n---\ntitle: a\n...\n", true),
        ("content: |\n  ---\n", true),
    ] {
        let faults = faults(&folder("collections: {n: n/*}", &[("n/a.yaml", text)]));
        assert_eq!(faults.contains("second document"), !is_valid, "{text:?}: {faults}");
    }
}

#[test]
fn a_manifest_is_one_object() {
    for text in ["{opencontext: '1.0', id: shop}\n---\n", "- {opencontext: '1.0', id: shop}"] {
        let root = folder("", &[("opencontext.yaml", text)]);
        let manifest = root.path().join("project/opencontext.yaml");
        assert_eq!(Manifests.check_project(&manifest, Options::default())[0].faults.len(), 1);
    }
}

#[test]
fn a_content_uri_gives_the_content_type_and_never_raises_trust() {
    let root = folder(
        "adapters: {file: {trust: verified}}\ncollections: {n: n/*, u: {source: u/*, trust: untrusted}}",
        &[
            ("n/a.yaml", "content_uri: data.CSV"),
            ("n/b.yaml", "content_uri: file://data.json\nsources:"),
            ("n/c.yaml", "content_uri: data.CSV\ncontent_type: text/x-own"),
            ("u/d.yaml", "content_uri: file://data.rst"),
            ("data.CSV", "a,b"),
            ("data.json", "{}"),
            ("data.rst", "Text."),
        ],
    );
    let project = load(&root);
    let objects = project.entries.iter().map(|entry| entry.document.as_object().unwrap());
    assert_eq!(
        Vec::from_iter(objects.map(|it| (it.content_type.as_deref().unwrap(), it.trust.unwrap()))),
        [
            ("text/csv", Trust::Trusted),
            ("application/json", Trust::Verified),
            ("text/x-own", Trust::Trusted),
            ("text/markdown", Trust::Untrusted),
        ]
    );
}

#[test]
fn a_modification_time_is_rounded_to_the_nearest_millisecond() {
    let root = folder("context: {a: a.md}", &[("a.md", "Text.")]);
    let file = fs::File::options().write(true).open(root.path().join("project/a.md")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_micros(1_999_600)).unwrap();
    let sources = load(&root).entries[0].document.as_object().unwrap().sources.clone().unwrap();
    assert_eq!(sources[0].retrieved_at.as_deref(), Some("1970-01-01T00:00:02.000Z"));
}
