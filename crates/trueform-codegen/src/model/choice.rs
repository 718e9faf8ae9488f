//! Optional members of a struct that share one field, whose type limits how many are present.

/// Each member of a choice has its index in [`Role::Chosen`](super::Role::Chosen).
#[derive(Debug)]
pub(crate) struct Choice {
    /// The name of its type.
    pub(crate) name: String,
    /// The name of its field.
    pub(crate) identifier: String,
    pub(crate) rules: ChoiceRules,
}

/// The names of core's rules that an object can violate. At least one is `Some`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChoiceRules {
    /// For an object with none of the members.
    pub(crate) none: Option<&'static str>,
    /// For an object with several of the members.
    pub(crate) several: Option<&'static str>,
}

impl Choice {
    pub(crate) fn is_required(&self) -> bool {
        self.rules.none.is_some()
    }

    /// Whether its type is an enum. Otherwise it is a struct of private `Option`s.
    pub(crate) fn is_exclusive(&self) -> bool {
        self.rules.several.is_some()
    }
}
