//! What the contract's descriptions require beyond its types.

pub(crate) use crate::checks::check;

trueform_core::catalogue! {
    QUERY = Error "spec/query":
        "The query is not valid for the schema.",
        "It has a syntax error, or breaks a validation rule of GraphQL. `trueform schema spec` \
         prints the schema.";
    QUERY_LIMIT = Error "spec/query-limit":
        "The query is past a limit, and was not validated.",
        "Validation would take too much time or memory. With each fragment written out wherever \
         it is spread, a document may have 100,000 selections and uses of variables, 128 levels \
         and 16 MiB, where fields of one name or alias all count with the longest arguments among \
         them. An operation may have 1,000 variables, an object value 100 members, and a field's \
         name or alias and a variable's type 128 bytes. Split the document, or pass long values as \
         variables.";
    ADDRESS = Error "spec/address":
        "A document is asked for by both `id` and `path`, or by neither.",
        "The types allow that, but the server takes exactly one.";
    REVISION = Error "spec/revision":
        "A revision is not 40 hex digits.",
        "The server refuses the name of a branch or a tag, so that no read can reach text that has \
         not been reviewed. The `rev` and `approvedRev` of a response are there to be passed \
         back, so they have the same form.";
    OBJECT_NAME = Warning "spec/object-name":
        "A `blob`, `baseRev` or `mergedRev` is not 40 hex digits.",
        "Each names a git object. The schema does not promise that it does so in full.";
    NULL_ARGUMENT = Error "spec/null-argument":
        "A variable is null where the query needs a value.",
        "A default stands in for a variable that is left out, and not for one that is `null`. \
         Leave it out, or give it a value.";
    UNUSED_VARIABLE = Warning "spec/unused-variable":
        "A variable is given that the query does not declare.",
        "The server ignores it. If it is a misspelt `spaces`, the search covers everything.";
    NOT_A_RESPONSE = Error "spec/not-a-response":
        "The JSON is not a GraphQL response.",
        "A response has `data` that is not null, or `errors` that each have a `message`. It may \
         also have `extensions`, and nothing else. An error's `path` is a list of names and \
         indices, its `locations` each have a `line` and a `column` from 1, and `extensions` is \
         always an object.";
    ALIAS = Error "spec/alias":
        "One field of an object has two values, under two aliases.",
        "This is checked for the fields by which other rules judge, such as `owner` and `state`.";
    SERVER_ERROR = Warning "spec/server-error":
        "The response reports an error.",
        "It conforms, but its data is missing or partial.";
    REFERENCE = Error "spec/reference":
        "A reference is malformed, or does not match its owner and name.",
        "A space is `~owner/name` and a project is `~owner/+name`. The fields and arguments `owner` \
         and `name` have no `~` or `+`.";
    PROPOSAL_STATE = Error "spec/proposal-state":
        "A proposal has a field that its state rules out.",
        "`approval` and `mergedRev` are null unless it is merged, and `resolved` while it is open.";
    INCOMPLETE_PROPOSAL = Warning "spec/incomplete-proposal":
        "A proposal lacks a field that its state should have.",
        "A merged one should have `approval` and `mergedRev`, and any that is not open `resolved`.";
    BRANCH = Error "spec/branch":
        "A proposal's branch does not match its id.",
        "The branch is `proposals/` and the id.";
    DOCUMENT_ID = Warning "spec/document-id":
        "A document's id is neither that of its frontmatter nor its path.",
        "It should be `docId`, or else `path` with no `.md`.";
    TOTAL = Error "spec/total":
        "A search has more hits than its total.",
        "`total` counts the matches on all pages.";
    DURATION = Error "spec/duration":
        "`took` is not a duration as Go writes one.",
        "Examples are `412.583µs` and `1m0s`.";
}
