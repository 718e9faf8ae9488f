//! The verdicts on the official test suite and on SchemaStore's documents.

use std::fs;
use std::path::{Path, PathBuf};

use jsonschema::{Retrieve, Uri};
use serde_json::Value;
use trueform_check::Checker;

const STORE: [&str; 2] = ["https://json.schemastore.org/", "https://www.schemastore.org/"];

fn corpus(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("TRUEFORM_CORPUS").expect("TRUEFORM_CORPUS is set"))
        .join("schemas")
        .join(folder)
}

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
}

/// Reads YAML with another library than the checker's.
fn read(path: &Path) -> Value {
    let text = fs::read_to_string(path).unwrap();
    match path.extension().unwrap() == "json" {
        true => serde_json::from_str(&text).unwrap(),
        false => serde_saphyr::from_str_with_options(
            &text,
            serde_saphyr::options! { strict_booleans: true },
        )
        .unwrap(),
    }
}

fn is_valid(checker: &Checker, path: &Path) -> bool {
    let results = checker.check([path]);
    assert!(results.failures.is_empty() && results.summary.records == 1, "{path:?}: {results:?}");
    results.is_fine()
}

#[test]
#[ignore = "reads the corpus"]
fn the_official_suite() {
    let (folder, mut tests) = (tempfile::tempdir().unwrap(), 0);
    let (schema, data) = (folder.path().join("schema.json"), folder.path().join("data.json"));
    for draft in ["4", "6", "7", "2019-09", "2020-12"] {
        let dialect =
            if draft.len() == 1 { format!("draft-0{draft}") } else { format!("draft/{draft}") };
        for file in
            entries(corpus(&format!("suite/tests/draft{draft}"))).filter(|path| path.is_file())
        {
            for group in read(&file).as_array_mut().unwrap() {
                if let Some(keywords) = group["schema"].as_object_mut() {
                    keywords
                        .entry("$schema")
                        .or_insert(format!("http://json-schema.org/{dialect}/schema").into());
                }
                fs::write(&schema, group["schema"].to_string()).unwrap();
                let checker = Checker::new()
                    .refs("http://localhost:1234/", corpus("suite/remotes"))
                    .schema(&schema)
                    .unwrap();
                for test in group["tests"].as_array().unwrap() {
                    fs::write(&data, test["data"].to_string()).unwrap();
                    assert_eq!(is_valid(&checker, &data), test["valid"], "{file:?}: {test}");
                    tests += 1;
                }
            }
        }
    }
    println!("{tests} tests");
    assert!(tests > 4000);
}

struct Store;

impl Retrieve for Store {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(read(&corpus("store/schemas").join(uri.as_str().rsplit('/').next().unwrap())))
    }
}

#[test]
#[ignore = "reads the corpus"]
fn schema_store_gets_the_verdicts_of_jsonschema() {
    let mut checked = 0;
    for schema in entries(corpus("store/schemas")) {
        let of_sort = |sort| entries(corpus("store").join(sort).join(schema.file_stem().unwrap()));
        let documents: Vec<_> = of_sort("valid").chain(of_sort("invalid")).collect();
        if documents.is_empty() {
            continue;
        }
        let judge = jsonschema::options()
            .with_base_uri(STORE[0])
            .with_retriever(Store)
            .build(&read(&schema))
            .unwrap();
        let checker = STORE
            .iter()
            .fold(Checker::new(), |checker, host| checker.refs(*host, corpus("store/schemas")));
        let checker = checker.schema(&schema).unwrap();
        for path in documents {
            assert_eq!(is_valid(&checker, &path), judge.is_valid(&read(&path)), "{path:?}");
            checked += 1;
        }
    }
    println!("{checked} documents");
    assert!(checked > 700);
}
