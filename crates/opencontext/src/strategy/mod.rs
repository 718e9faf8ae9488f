//! Readable records that pass every rule, with the feature `proptest`.

#[cfg(feature = "documents")]
pub mod documents;

use proptest::collection::vec;
use proptest::prelude::*;
use trueform_core::strategy::{proptest, sample_text};

use crate::{Authority, Builder, Bundle, Consumer, ConsumerType, ContextObject, Layer, Map, Trust};

/// A sealed bundle of up to a dozen objects.
pub fn bundle() -> impl Strategy<Value = Bundle> {
    bundle_of(vec(object(), 1..12))
}

/// A sealed bundle of these objects, each of which gets a number after its id.
pub fn bundle_of(
    objects: impl Strategy<Value = Vec<ContextObject>>,
) -> impl Strategy<Value = Bundle> {
    let request =
        (any::<ConsumerType>(), sample_text::name(), sample_text::phrase(), sample_text::instant());
    (objects, request).prop_filter_map(
        "it cannot be sealed",
        |(mut objects, (kind, name, task, now))| {
            for (object, number) in objects.iter_mut().zip(1..) {
                object.id = format!("{}.{number}", object.id).parse().ok()?;
            }
            Builder::new(Consumer::new(kind, name.parse().ok()?))
                .task(task)
                .objects(objects)
                .build(now)
                .ok()
        },
    )
}

/// An object with a title, content and a source.
pub fn object() -> impl Strategy<Value = ContextObject> {
    let words = (
        sample_text::noun(),
        sample_text::phrase(),
        sample_text::prose(8),
        sample_text::name(),
        sample_text::instant(),
    );
    (words, any::<(Layer, Authority, Trust)>()).prop_filter_map(
        "no id",
        |((noun, title, content, owner, updated), (layer, authority, trust))| {
            let source = Map::from_iter([("uri".into(), format!("file://notes/{noun}.md").into())]);
            Some(ContextObject {
                layer: Some(layer),
                title: Some(title.into()),
                content: Some(content.into()),
                authority: Some(authority),
                trust: Some(trust),
                owner: Some(owner.into()),
                updated: Some(updated.into()),
                sources: Some(vec![source]),
                ..ContextObject::new(format!("note.{noun}").parse().ok()?, "note".parse().ok()?)
            })
        },
    )
}
