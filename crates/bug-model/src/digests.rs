//! speccoder's digests. Each is the SHA-256 of a few lines of text, not of JSON.

use trueform_core::codec;

use crate::{Digest, Reproduction, Triad};

impl Triad {
    /// The digest of its present wording, whatever `digest` says.
    pub fn compute_digest(&self) -> Digest {
        let mut text = String::new();
        for statement in self.statements() {
            text.extend([&statement.id, "\t", &normalise(&statement.text), "\n"]);
        }
        Digest::of(text)
    }
}

/// What a person confirms: each test's statement, file, file digest, name and argv, in any order.
pub fn confirmation_digest(reproductions: &[Reproduction]) -> Digest {
    sorted_lines(reproductions, |Reproduction { statement, file, digest, test, argv, .. }| {
        let texts = [statement, file, digest, test].map(|text| text.as_bytes());
        [&texts[..], &[&codec::to_vec(argv)]].concat().join(&b'\t')
    })
}

/// The digest of each test's file name and file digest, in any order.
pub fn manifest_digest(reproductions: &[Reproduction]) -> Digest {
    sorted_lines(reproductions, |test| format!("{}={}", test.file, test.digest).into())
}

/// The `quote_sha256` of a quoted passage. White space does not matter.
pub fn quote_digest(quote: &str) -> Digest {
    Digest::of(normalise(quote))
}

fn sorted_lines(tests: &[Reproduction], line: impl Fn(&Reproduction) -> Vec<u8>) -> Digest {
    let mut lines: Vec<_> = tests.iter().map(line).collect();
    lines.sort_unstable();
    Digest::of(lines.join(&b'\n'))
}

/// The words of `text`, with one space between them.
pub(crate) fn normalise(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect()
}
