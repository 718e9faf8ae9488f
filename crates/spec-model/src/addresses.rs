use std::collections::HashMap;

/// The contract's rule for the ids of a space's documents.
///
/// A document goes by the id in its frontmatter if no other has that, and else by its path with no
/// `.md`. An id that two claim leads to neither.
///
/// ```
/// use spec_model::Addresses;
///
/// let space = Addresses::new([("a.md", Some("S-1")), ("b.md", Some("S-2")), ("c.md", Some("S-2"))]);
/// assert_eq!((space.id_of("a.md"), space.id_of("b.md")), (Some("S-1"), Some("b")));
/// assert_eq!((space.resolve("S-1"), space.resolve("S-2")), (Some("a.md"), None));
/// ```
#[derive(Clone, Debug)]
pub struct Addresses<'a> {
    ids: HashMap<&'a str, &'a str>,
    /// `None` for an id that several documents go by.
    paths: HashMap<&'a str, Option<&'a str>>,
}

impl<'a> Addresses<'a> {
    /// From each document's `path` and `doc_id`.
    pub fn new(documents: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Self {
        let claims: HashMap<_, _> = documents.into_iter().collect();
        let claimants = unique_values(claims.iter().filter_map(|(path, id)| Some(((*id)?, *path))));
        let id = |(path, claim): (&'a str, Option<&'a str>)| {
            (path, claim.filter(|id| claimants[id].is_some()).unwrap_or(id_from_path(path)))
        };
        let ids: HashMap<_, _> = claims.into_iter().map(id).collect();
        let mut paths = unique_values(ids.iter().map(|(path, id)| (*id, *path)));
        paths.retain(|id, _| claimants.get(id) != Some(&None));
        Self { ids, paths }
    }

    /// The id of the document at `path`, if there is one.
    pub fn id_of(&self, path: &str) -> Option<&'a str> {
        self.ids.get(path).copied()
    }

    /// The path of the document that `id` leads to, if exactly one goes by it.
    pub fn resolve(&self, id: &str) -> Option<&'a str> {
        *self.paths.get(id)?
    }
}

pub(crate) fn id_from_path(path: &str) -> &str {
    path.strip_suffix(".md").unwrap_or(path)
}

/// The value for each key, or `None` for a key that comes twice.
fn unique_values<'a>(
    pairs: impl Iterator<Item = (&'a str, &'a str)>,
) -> HashMap<&'a str, Option<&'a str>> {
    let mut map = HashMap::new();
    pairs.for_each(|(key, value)| {
        _ = map.entry(key).and_modify(|slot| *slot = None).or_insert(Some(value))
    });
    map
}
