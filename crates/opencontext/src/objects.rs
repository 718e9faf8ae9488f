//! Looking objects up, and what the reference assumes of them.

use std::cmp::Ordering;

use trueform_core::canonical::{Canonical, utf16_order};

use crate::{Authority, Bundle, Classification, Content, ContextObject, Layer, Trust};

impl Bundle {
    /// The object with this id. Of several versions, it is the highest.
    pub fn object(&self, id: &str) -> Option<&ContextObject> {
        self.versions(id).max_by_key(|object| object.version)
    }

    /// Every object with this id. Only a historical bundle has more than one.
    pub fn versions(&self, id: &str) -> impl Iterator<Item = &ContextObject> {
        self.objects.iter().filter(move |object| object.id == id)
    }

    /// The objects in a [layer](ContextObject::layer).
    pub fn in_layer(&self, layer: Layer) -> impl Iterator<Item = &ContextObject> {
        self.objects.iter().filter(move |object| object.layer() == layer)
    }

    /// The objects with an [authority](ContextObject::authority).
    pub fn with_authority(&self, authority: Authority) -> impl Iterator<Item = &ContextObject> {
        self.objects.iter().filter(move |object| object.authority() == authority)
    }

    /// The objects with a level of [trust](ContextObject::trust).
    pub fn with_trust(&self, trust: Trust) -> impl Iterator<Item = &ContextObject> {
        self.objects.iter().filter(move |object| object.trust() == trust)
    }

    /// The objects with a [classification](ContextObject::classification).
    pub fn with_classification(
        &self,
        classification: Classification,
    ) -> impl Iterator<Item = &ContextObject> {
        self.objects.iter().filter(move |object| object.classification() == classification)
    }
}

impl ContextObject {
    /// Its layer, or `L2` if it has none.
    pub fn layer(&self) -> Layer {
        self.layer.unwrap_or(Layer::L2)
    }

    /// Its authority, or `reference` if it has none.
    pub fn authority(&self) -> Authority {
        self.authority.unwrap_or(Authority::Reference)
    }

    /// Its trust, or `untrusted` if it has none.
    pub fn trust(&self) -> Trust {
        self.trust.unwrap_or(Trust::Untrusted)
    }

    /// Its classification, or `internal` if it has none.
    pub fn classification(&self) -> Classification {
        self.classification.unwrap_or(Classification::Internal)
    }

    /// What it adds to `stats.characters`: the UTF-16 code units of its text, or of its structured
    /// content as compact JSON. With no content it adds 2. `None` if the content has no digest.
    pub fn characters(&self) -> Option<u64> {
        // A character has one leading byte in UTF-8, and two code units if that is 0xF0 or more.
        let units = |utf8: &[u8]| {
            utf8.iter().map(|byte| u64::from(byte & 0xC0 != 0x80) + u64::from(*byte >= 0xF0)).sum()
        };
        match &self.content {
            None => Some(2),
            Some(Content::String(text)) => Some(units(text.as_bytes())),
            Some(structured) => {
                Canonical::RFC_8785.to_vec(structured).ok().map(|json| units(&json))
            }
        }
    }

    /// The reference's order, for a manifest that does not rank authorities in its own way.
    pub(crate) fn default_order(&self, other: &Self) -> Ordering {
        let rank = |object: &Self| (object.layer(), object.authority());
        rank(self).cmp(&rank(other)).then_with(|| utf16_order(&self.id, &other.id))
    }

    pub(crate) fn is_redacted(&self) -> bool {
        self.redacted.as_ref().is_some_and(|paths| !paths.is_empty())
    }
}
