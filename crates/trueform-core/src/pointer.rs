//! Building and reading JSON Pointers (RFC 6901).

use std::borrow::Cow;

use crate::HexDigest;

/// The longest name that a pointer has in full.
const LONGEST_NAME: usize = 512;

/// The pointer to the member `name` of the object at `parent`.
///
/// Every finding under a member repeats its name. So a name of over 512 bytes is cut to its first
/// 64, followed by `…` and 12 hex digits of its SHA-256.
///
/// ```
/// assert_eq!(trueform_core::pointer::member("/comments", "a/b"), "/comments/a~1b");
/// ```
pub fn member(parent: &str, name: &str) -> String {
    let mut pointer = parent.to_owned();
    push(&mut pointer, name);
    pointer
}

pub(crate) fn push(pointer: &mut String, name: &str) {
    if name.len() > LONGEST_NAME {
        let (start, digest) = (&name[..name.floor_char_boundary(64)], HexDigest::of(name));
        return push(pointer, &format!("{start}…{}", &digest.to_string()[..12]));
    }
    pointer.push('/');
    pointer.push_str(&escape(name));
}

/// `name` as one step of a pointer, however long it is.
pub fn escape(name: &str) -> Cow<'_, str> {
    match name.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        true => name.replace('~', "~0").replace('/', "~1").into(),
        false => name.into(),
    }
}

/// The names and indices in `pointer`, without their escapes.
pub fn steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}
