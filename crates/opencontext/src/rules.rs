//! What holds for every bundle that the reference implementation makes, and for every document and
//! project that it accepts.

use std::collections::HashSet;

use trueform_core::canonical::utf16_order;
use trueform_core::message::quote;
use trueform_core::{DateTime, Findings};

use crate::access::{ApprovalError, Principals, check_approval};
use crate::{Bundle, ContextObject, ExclusionReason, Finding, Rule, Value, builder};

trueform_core::catalogue! {
    DIGEST_MISMATCH = Error "opencontext/digest-mismatch":
        "The digest is not that of the bundle's content.",
        "The bundle was changed after it was sealed, or sealed by another rule. Only \
         `generated_at` and `as_of` may change. If the change is meant, run `trueform context \
         seal`.";
    ID_MISMATCH = Error "opencontext/id-mismatch":
        "The id does not follow from the digest.",
        "It is `ocb_` and the first 16 hex digits of the digest, which does not cover it.";
    UNCOVERED_MEMBER = Error(Unchecked) "opencontext/uncovered-member":
        "A member is named `__proto__`.",
        "The reference leaves such a member out of the digest, so anything could be put there \
         after sealing. Rename it.";
    CITATION_MISMATCH = Error "opencontext/citation-mismatch":
        "The bundle is intact, but is not the one that was cited.",
        "Touching a source file is enough to change the digest of the next bundle. If you have \
         the cited one, `trueform context diff` says what differs.";
    STATS = Error "opencontext/stats":
        "A count in `stats` contradicts the bundle.",
        "`included`, `characters` and `excluded` are exact. `considered` is at least the included \
         and the excluded together, and `redacted` at most the objects that list redactions.";
    OBJECT_ORDER = Error "opencontext/object-order":
        "The objects are out of order.",
        "They go by layer, then authority, then id in UTF-16 order. A manifest may rank the \
         authorities in any way, but within a layer each one's objects stay together.";
    EXCLUDED_ORDER = Error "opencontext/excluded-order":
        "The exclusions are out of order.",
        "They go by id, in UTF-16 order.";
    PROVENANCE = Error "opencontext/provenance":
        "`provenance` does not mirror `objects`.",
        "It has one entry for each object, in the same order, with a copy of its sources.";
    INCOMPLETE_OBJECT = Error "opencontext/incomplete-object":
        "An object lacks its authority, classification, trust or life cycle.",
        "The resolver sets all four on every object. trueform treats an object with no trust as \
         untrusted.";
    UNFLAGGED_OBJECT = Error "opencontext/unflagged-object":
        "An untrusted object has no `untrusted-content` warning.",
        "A consumer that goes by the warnings would take it for safe.";
    DENIED_OBJECT = Error "opencontext/denied-object":
        "A bundle has an object that is denied to its consumer.",
        "Its `permissions.deny` matches the consumer's id or one of its roles, its `permissions.read` \
         matches none of them, or the bundle lists its id as out of scope. The resolver leaves such \
         an object out. Permissions do not apply to the human `local` with no roles.";
    UNAPPROVED_OBJECT = Error "opencontext/unapproved-object":
        "A bundle has an object that is not approved.",
        "It is rejected or retired, it lacks the approvals that `approval` requires, or it requires \
         none and is draft or pending. The resolver leaves such an object out.";
    UNREDACTED_OBJECT = Error "opencontext/unredacted-object":
        "An object of a bundle still has `redact` rules.",
        "The resolver applies those rules and removes the member, so the content may still have the \
         values that they name.";
    RESOLVER_TIME = Error "opencontext/resolver-time":
        "`generated_at` or `as_of` is not a date-time.",
        "The resolver writes both itself, and the digest covers neither, so other text there was \
         put in afterwards.";
    AUTHORED_TIME = Warning "opencontext/authored-time":
        "An object's or a source's timestamp is not a date-time.",
        "The resolver passes on what the author wrote, but upstream's validator refuses it. Write \
         it like `2026-01-31T09:30:00Z`.";
    NO_PROVENANCE = Warning "opencontext/no-provenance":
        "A bundle with objects has no `provenance`.",
        "The schema allows that, but the reference always writes it.";
    REPEATED_OBJECT = Warning "opencontext/repeated-object":
        "Two objects have the same id and version.",
        "A look-up by id finds only one of them.";
    REMOVED_OBJECT = Error "opencontext/removed-object":
        "A bundle that is to be sealed still names an object that it no longer has.",
        "Its provenance or a warning would give away the id and the source of what was taken out. \
         Remove objects with `trueform context filter` or `Bundle::retain`, which leave nothing \
         behind.";
    PROMPT_TOO_LONG = Error "opencontext/prompt-too-long":
        "A bundle does not fit in the characters that are allowed, even with no objects.",
        "The heading, the task and the preamble take several hundred.";
    NO_CITATION = Error "opencontext/no-citation":
        "A decision cites no bundle.",
        "Its member `bundle` needs a `digest` or a `bundle_id`.";
    TIME_FORMAT = Error "opencontext/time-format":
        "A document has a time or a date that upstream's validator refuses.",
        "Write a time like `2026-01-31T09:30:00Z`, and the date of a review like `2026-01-31`.";
    UNTRUSTED_CANONICAL = Error "opencontext/untrusted-canonical":
        "An object is both canonical and untrusted.",
        "Nobody can vouch for text from outside. Lower its authority, or review it and trust it.";
    DUPLICATE_ID = Error "opencontext/duplicate-id":
        "Two objects of a project have one id and one version.",
        "An absent version is 1, and an absent id comes from the file's path. A file that the \
         manifest names twice is two objects.";
    BROKEN_REFERENCE = Error "opencontext/broken-reference":
        "An object refers to an id that no object of its project has.",
        "This covers `references`, `depends_on` and `conflicts_with`. As upstream, it does not look \
         at a version after `@`.";
    BROKEN_SUPERSESSION = Error "opencontext/broken-supersession":
        "`supersedes` or `superseded_by` names an id that no object of the project has.",
        "Keep a superseded object in the project, or remove the reference to it.";
    SUPERSESSION_CYCLE = Error "opencontext/supersession-cycle":
        "An object supersedes its own id, with no version.",
        "Name the version that it replaces, as in `policies.refunds@1`.";
    DUPLICATE_CANONICAL = Error "opencontext/duplicate-canonical":
        "Two versions of one id are canonical, and neither is superseded.",
        "A higher version does not supersede a lower one by itself. Add `supersedes` to the newer one.";
    MULTIPLE_ACTIVE_VERSIONS = Warning "opencontext/multiple-active-versions":
        "An id has several versions that are not superseded.",
        "A bundle gets one of them, by authority and then by `authority.tie_breakers`. Add \
         `supersedes` to the newer one.";
    CONFLICT_AMBIGUOUS = Error "opencontext/conflict-ambiguous":
        "`conflicts_with` joins two objects of equal authority.",
        "Nothing says which one holds. Supersede one of them, or change its authority.";
    CONFLICT_DECLARED = Warning "opencontext/conflict-declared":
        "`conflicts_with` joins two objects of different authority.",
        "A bundle may have both, with a warning. Supersede the one that no longer holds.";
    SECRET_DETECTED = Error "opencontext/secret-detected":
        "An object's content seems to have a credential.",
        "That is a private key, an AWS, GitHub or Slack token, a JSON Web Token, or 16 or more \
         characters assigned to a word like `password`. Remove it from the project, and revoke it.";
    INEFFECTIVE_REDACTION = Warning "opencontext/ineffective-redaction":
        "A `redact` rule has no effect.",
        "Rules apply only to `content` that is an object or an array. A Markdown body is text, \
         and so is a `content_uri` that is not valid JSON. Resolving fails if a rule selects a \
         value in YAML, CSV or JSON text.";
    SHARED_FILE = Warning "opencontext/shared-file":
        "One file is loaded with two classifications.",
        "Overlapping globs, a symbolic link or a `content_uri` give it to two objects. A consumer \
         that may read the lower one gets the text of both.";
    UNSEALABLE_VALUE = Warning "opencontext/unsealable-value":
        "An object has a value that a seal cannot cover.",
        "That is a member named `__proto__`, or a number that no double holds. Resolving fails \
         for a consumer that would get it. Rename the member, or write the number as a string.";
    MISSING_PROVENANCE = Error "opencontext/missing-provenance":
        "An object declares no source, although the manifest has `provenance.required`.",
        "Add `sources`, or `canonical_source: true` if the object is the origin. Its own file does \
         not count.";
    MISSING_DIGEST = Error "opencontext/missing-digest":
        "An HTTP source has no digest, although the manifest has `provenance.require_digest`.",
        "Add `digest` with `sha256:` and the hash of the source.";
    REQUIRED_OWNER = Error "opencontext/required-owner":
        "An object has no owner, although the manifest has `health.require_owner`.",
        "Set `owner` in the object, in its collection or in `defaults`. Upstream's code for this is \
         `missing-owner`.";
    MISSING_OWNER = Warning "opencontext/missing-owner":
        "An object has no owner.",
        "This is reported only if at least half of the project's objects have one. Set `owner` in \
         the object, in its collection or in `defaults`.";
    INVALID_PERMISSION = Warning "opencontext/invalid-permission":
        "An entry of `permissions` is no role or agent of the manifest.",
        "It matches no consumer, so a misspelt entry of `deny` denies nothing.";
    ORPHANED = Warning "opencontext/orphaned":
        "No role includes an object, and no object refers to it.",
        "Only an unrestricted bundle can have it. This is not reported if no role has an `include`.";
    MANIFEST_INVALID = Error "opencontext/manifest-invalid":
        "A manifest's major version is not 1, or its `authority.precedence` omits a level.",
        "The precedence may have any order, but must list all six levels.";
    UNKNOWN_ROLE = Error "opencontext/unknown-role":
        "An agent or `inherits` names a role that the manifest does not define.",
        "Define it under `roles`, or correct the name.";
    ROLE_CYCLE = Error "opencontext/role-cycle":
        "Roles inherit from each other in a cycle.",
        "Remove one `inherits` entry of the cycle.";
    EMPTY_SCOPE = Warning "opencontext/empty-scope":
        "A role includes nothing and inherits nothing.",
        "A consumer with only that role gets an empty bundle.";
    UNKNOWN_SCHEME = Error "opencontext/unknown-scheme":
        "The scheme of a `content_uri` or a `context` entry has no adapter.",
        "Upstream has adapters for `file`, `git`, `http`, `https` and `sqlite`. An entry under \
         `adapters` configures one, and does not add one.";
    DISABLED_ADAPTER = Error "opencontext/disabled-adapter":
        "A URI needs an adapter that the manifest disables.",
        "Remove the URI, or `enabled: false` under `adapters`.";
    OUTSIDE_PROJECT = Error(Unchecked) "opencontext/outside-project":
        "A path leaves the folder of the manifest.",
        "That may be through `..` or a symbolic link. The file is not read.";
    UNREADABLE_FILE = Error(Unchecked) "opencontext/unreadable-file":
        "A file that a project names is missing, or cannot be read.",
        "Paths are relative to the manifest, also in an object's `content_uri`.";
    REMOTE_COLLECTION = Error(Unchecked) "opencontext/remote-collection":
        "A collection's source is a URI.",
        "It must be a glob of local files. Give a remote object an entry in `context`.";
    EMPTY_COLLECTION = Warning "opencontext/empty-collection":
        "A collection matches no file.",
        "A folder alone matches nothing: end it with `/**`. Hidden files, and folders such as \
         `node_modules`, `build` and `dist`, are left out. So are files other than Markdown, YAML \
         and JSON, unless the glob ends in their extension.";
    FRONT_MATTER = Warning "opencontext/front-matter":
        "A file seems to start with front matter, but that is read as content.",
        "The first line of the file must be just `---`, and so must the line that ends the front \
         matter. Otherwise none of its members apply, not even `classification`.";
}

/// The code of the reference's warning about an untrusted object.
pub(crate) const UNTRUSTED_CONTENT: &str = "untrusted-content";

pub(crate) fn check(bundle: &Bundle) -> Vec<Finding> {
    let mut findings = Findings::default();
    match bundle.covering_seal() {
        Ok(seal) => findings.extend(bundle.mismatches(seal)),
        Err(error) => findings.push(error.into()),
    }
    for check in [times, stats, order, provenance, objects] {
        check(bundle, &mut findings);
    }
    findings.extend(find_access_violations(bundle).map(|(_, finding)| finding));
    findings.finish()
}

fn times(bundle: &Bundle, findings: &mut Findings) {
    let mut check = |rule: &Rule, time: Option<&str>, pointer: &dyn Fn() -> String| {
        if let Some(time) = time.filter(|time| !is_date_time(time)) {
            findings
                .push(rule.at(pointer(), format!("found {}, expected a date-time", quote(time))));
        }
    };
    check(&RESOLVER_TIME, Some(&bundle.generated_at), &|| "/generated_at".into());
    check(&RESOLVER_TIME, bundle.as_of.as_deref(), &|| "/as_of".into());
    for (index, object) in bundle.objects.iter().enumerate() {
        check(&AUTHORED_TIME, object.updated.as_deref(), &|| format!("/objects/{index}/updated"));
        for name in ["created", "valid_from", "expires"] {
            let time = object.extra.get(name).and_then(|time| time.as_str());
            check(&AUTHORED_TIME, time, &|| format!("/objects/{index}/{name}"));
        }
    }
    for (index, entry) in bundle.provenance.iter().flatten().enumerate() {
        for (number, source) in entry.sources.iter().flatten().enumerate() {
            let pointer = || format!("/provenance/{index}/sources/{number}/retrieved_at");
            check(&AUTHORED_TIME, source.retrieved_at.as_deref(), &pointer);
        }
    }
}

/// Upstream's validator takes RFC 3339, a space for the `T`, and offsets like `+0200` and `+02`.
pub(crate) fn is_date_time(text: &str) -> bool {
    let is_strict = |text: &str| DateTime::new(text).is_ok();
    is_strict(text) || {
        let text = text.replacen(' ', "T", 1);
        let (hours, minutes) =
            text.split_at(text.floor_char_boundary(text.len().saturating_sub(2)));
        let has_sign = text.bytes().nth_back(2).is_some_and(|byte| matches!(byte, b'+' | b'-'));
        is_strict(&text)
            || has_sign && is_strict(&format!("{text}:00"))
            || is_strict(&format!("{hours}:{minutes}"))
    }
}

fn stats(bundle: &Bundle, findings: &mut Findings) {
    let Some(stated) = bundle.stats else { return };
    let actual = builder::stats(bundle);
    let listed = actual.excluded.filter(|_| bundle.excluded.is_some());
    let left_out = listed.or(stated.excluded).unwrap_or(0);
    let least_considered = actual.included.map(|included| included.saturating_add(left_out));
    type Comparison = fn(&u64, &u64) -> bool;
    let [exactly, at_least, at_most]: [(_, Comparison); 3] =
        [("", u64::eq), ("at least ", u64::ge), ("at most ", u64::le)];
    for (name, found, (relation, holds), expected) in [
        ("considered", stated.considered, at_least, least_considered),
        ("included", stated.included, exactly, actual.included),
        ("excluded", stated.excluded, exactly, listed),
        ("redacted", stated.redacted, at_most, actual.redacted),
        ("characters", stated.characters, exactly, actual.characters),
    ] {
        if let Some((found, expected)) = found.zip(expected).filter(|(f, e)| !holds(f, e)) {
            let message = format!("found {found}, expected {relation}{expected}");
            findings.push(STATS.at(format!("/stats/{name}"), message));
        }
    }
}

pub(crate) fn order(bundle: &Bundle, findings: &mut Findings) {
    let group = |object: &ContextObject| (object.layer(), object.authority());
    let mut ended = HashSet::new();
    for (index, [earlier, object]) in (1..).zip(bundle.objects.array_windows()) {
        let is_in_order = if group(earlier) == group(object) {
            utf16_order(&earlier.id, &object.id).is_le()
        } else {
            ended.insert(group(earlier));
            earlier.layer() <= object.layer() && !ended.contains(&group(object))
        };
        if !is_in_order {
            let show =
                |o: &ContextObject| format!("{} ({}, {})", quote(&o.id), o.layer(), o.authority());
            let message = format!("found {} after {}", show(object), show(earlier));
            findings.push(OBJECT_ORDER.at(format!("/objects/{index}"), message));
        }
    }
    let excluded = bundle.excluded.as_deref().unwrap_or_default();
    for (index, [earlier, entry]) in (1..).zip(excluded.array_windows()) {
        if utf16_order(&earlier.id, &entry.id).is_gt() {
            let message = format!("found {} after {}", quote(&entry.id), quote(&earlier.id));
            findings.push(EXCLUDED_ORDER.at(format!("/excluded/{index}"), message));
        }
    }
}

pub(crate) fn provenance(bundle: &Bundle, findings: &mut Findings) {
    let objects = &bundle.objects;
    let Some(entries) = &bundle.provenance else {
        let finding = || NO_PROVENANCE.at("", "the member \"provenance\" is missing");
        return findings.extend((!objects.is_empty()).then(finding));
    };
    if entries.len() != objects.len() {
        let message = format!("found {} entries for {} objects", entries.len(), objects.len());
        return findings.push(PROVENANCE.at("/provenance", message));
    }
    for (index, (entry, object)) in entries.iter().zip(objects).enumerate() {
        let sources = entry.sources.as_deref().unwrap_or_default();
        let is_copy = |expected: crate::Provenance| expected.sources.unwrap_or_default() == sources;
        let (member, message) = if entry.id != object.id {
            ("id", format!("found {}, expected {}", quote(&entry.id), quote(&object.id)))
        } else if !builder::provenance(object).is_ok_and(is_copy) {
            ("sources", format!("these differ from the sources of {}", quote(&object.id)))
        } else {
            continue;
        };
        findings.push(PROVENANCE.at(format!("/provenance/{index}/{member}"), message));
    }
}

fn objects(bundle: &Bundle, findings: &mut Findings) {
    let mut seen = HashSet::with_capacity(bundle.objects.len());
    for (index, object) in bundle.objects.iter().enumerate() {
        let pointer = || format!("/objects/{index}");
        let members = [
            ("authority", object.authority.is_none()),
            ("classification", object.classification.is_none()),
            ("trust", object.trust.is_none()),
            ("lifecycle", object.lifecycle.is_none()),
        ];
        let missing: Vec<_> = members.iter().filter(|(_, is)| *is).map(|(name, _)| *name).collect();
        if !missing.is_empty() {
            let message = format!("{} has no {}", quote(&object.id), missing.join(", "));
            findings.push(INCOMPLETE_OBJECT.at(pointer(), message));
        }
        if !seen.insert((&object.id, object.version)) {
            let message = format!("an earlier object is this version of {} too", quote(&object.id));
            findings.push(REPEATED_OBJECT.at(pointer(), message));
        }
    }
    for (index, object) in builder::unflagged(bundle) {
        let message = format!("no warning says that {} is untrusted", quote(&object.id));
        findings.push(UNFLAGGED_OBJECT.at(format!("/objects/{index}/trust"), message));
    }
}

/// The findings, with the object's index, for each object that the bundle itself shows its consumer
/// must not get.
pub(crate) fn find_access_violations(bundle: &Bundle) -> impl Iterator<Item = (usize, Finding)> {
    let principals = Principals::from_consumer(&bundle.consumer);
    // Scope depends on the id alone. The other reasons may apply to another version of an object.
    let out_of_scope = bundle.excluded.iter().flatten().filter(|exclusion| {
        matches!(exclusion.reason, ExclusionReason::ScopeExclusion | ExclusionReason::NotInScope)
    });
    let out_of_scope: HashSet<_> = out_of_scope.map(|exclusion| &exclusion.id).collect();
    bundle.objects.iter().enumerate().flat_map(move |(index, object)| {
        let mut violations = Vec::new();
        let get_member = |name| object.extra.get(name).unwrap_or(&Value::Null);
        let mut report = |rule: &Rule, member: &str, problem: String| {
            let message = format!("{} {problem}", quote(&object.id));
            violations.push((index, rule.at(format!("/objects/{index}/{member}"), message)));
        };
        let permissions = get_member("permissions");
        if let Some(entry) = principals.as_ref().and_then(|it| it.find_denial(permissions)) {
            let problem = format!("is denied to {}, which matches the consumer", quote(entry));
            report(&DENIED_OBJECT, "permissions/deny", problem);
        } else if principals.as_ref().is_some_and(|it| !it.can_read(permissions)) {
            let problem = "has no reader that matches the consumer's id or roles";
            report(&DENIED_OBJECT, "permissions/read", problem.into());
        } else if out_of_scope.contains(&object.id) {
            report(&DENIED_OBJECT, "id", "is listed in `excluded` as out of scope".into());
        }
        if let Err(error) = check_approval(get_member("status"), get_member("approval")) {
            let member =
                if matches!(error, ApprovalError::Status(_)) { "status" } else { "approval" };
            report(&UNAPPROVED_OBJECT, member, format!("is not approved: {error}"));
        }
        if !matches!(get_member("redact"), Value::Null)
            && get_member("redact").as_array().is_none_or(|rules| !rules.is_empty())
        {
            report(&UNREDACTED_OBJECT, "redact", "has `redact` rules that were not applied".into());
        }
        violations
    })
}
