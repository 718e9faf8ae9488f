//! JSON Lines gives what splitting by hand gives, wherever the reads break.
#![cfg_attr(fuzzing, no_main)]

use std::io::Read;

use trueform_core::source::is_blank;
use trueform_core::{Limits, Record};
use xyntherium::Link;

fuzz::fuzz_target!(|text: &[u8]| {
    let limits = Limits::DEFAULT.with_bytes(400);
    let lines =
        text.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let lines = lines.zip(1..).filter(|(line, _)| !is_blank(line) || line.len() > limits.bytes());
    let expected = lines.map(|(line, number)| {
        Link::from_slice_with(line, limits).map_err(|error| (error.code(), Some(number)))
    });

    let (front, back) = text.split_at(text.len() / 3);
    let found = Link::read_lines_with(front.chain(back), limits)
        .map(|item| item.map_err(|error| (error.code(), error.line())));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
});
