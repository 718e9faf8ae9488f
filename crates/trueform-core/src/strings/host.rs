//! Host names and mailboxes.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::regex::Pattern;

const MAX_NAME_BYTES: usize = 253;
const MAX_LABEL_BYTES: usize = 63;
const MAX_LOCAL_PART_BYTES: usize = 64;

/// Whether `text` is labels of letters, digits and inner hyphens.
pub(super) fn has_valid_ascii_labels(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=MAX_LABEL_BYTES).contains(&label.len())
            && label.trim_matches('-').len() == label.len()
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    text.len() <= MAX_NAME_BYTES && text.split('.').all(is_label)
}

pub(super) fn is_hostname(text: &str) -> bool {
    let is_valid_if_encoded = |label: &str| match label.split_at_checked(4) {
        Some((prefix, encoded)) if prefix.eq_ignore_ascii_case("xn--") => {
            punycode::decode(&encoded.to_ascii_lowercase())
                .is_ok_and(|label| is_unicode_label(&label))
        }
        _ => true,
    };
    has_valid_ascii_labels(text) && text.split('.').all(is_valid_if_encoded)
}

/// The rules of RFC 5891 and RFC 5892 for the code points of a label.
fn is_unicode_label(label: &str) -> bool {
    static LABEL: Pattern = Pattern::new(concat!(
        r"^(?!\p{M}|-|..--|.*-$|.*[\u0660-\u0669].*[\u06F0-\u06F9]|.*[\u06F0-\u06F9].*[\u0660-\u0669])(?:",
        // Letters, digits and marks that are stable under normalization, and the exceptions.
        r"(?![\p{Changes_When_NFKC_Casefolded}\u0640\u07FA\u302E\u302F\u3031-\u3035\u303B])",
        r"[\p{Ll}\p{Lu}\p{Lo}\p{Lm}\p{Nd}\p{Mn}\p{Mc}]|[\-\u00DF\u03C2\u06FD\u06FE\u0F0B\u3007]",
        // The code points that are valid only in a context.
        r"|(?<=l)\u00B7(?=l)|\u0375(?=\p{sc=Greek})|(?<=\p{sc=Hebrew})[\u05F3\u05F4]",
        r"|(?:(?<=[\p{sc=Hira}\p{sc=Kana}\p{sc=Han}].*)|(?=.*[\p{sc=Hira}\p{sc=Kana}\p{sc=Han}]))\u30FB",
        // ECMA-262 has no property for viramas or joining types, so these are their nearest supersets.
        r"|(?<=(?=\p{Diacritic})\p{M})[\u200C\u200D]",
        r"|(?<=[\p{sc=Arab}\p{sc=Syrc}\p{sc=Mong}\p{sc=Nkoo}\p{sc=Mand}\p{sc=Adlm}]\p{Mn}*)\u200C(?=\p{Mn}*\p{L})",
        r")+$"
    ));
    !label.is_ascii() && LABEL.check(label).is_ok()
}

#[cfg(feature = "idna")]
pub(super) fn is_idn_hostname(text: &str) -> bool {
    use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};

    let ascii = Uts46::new().to_ascii(
        text.as_bytes(),
        AsciiDenyList::STD3,
        Hyphens::Check,
        DnsLength::Verify,
    );
    ascii.is_ok_and(|ascii| is_hostname(&ascii))
}

pub(super) fn is_mailbox(text: &str, is_domain: fn(&str) -> bool) -> bool {
    static LOCAL_PART: Pattern = Pattern::new(
        r#"^(?:[^\0- "(),.:;<>@\[\\\]\x7F]+(?:\.[^\0- "(),.:;<>@\[\\\]\x7F]+)*|"(?:[^\0-\x1F"\\\x7F]|\\[ -~])*")$"#,
    );
    let Some((local_part, domain)) = text.rsplit_once('@') else { return false };
    let is_address = |literal: &str| match literal.split_at_checked(5) {
        Some((tag, address)) if tag.eq_ignore_ascii_case("IPv6:") => {
            address.parse::<Ipv6Addr>().is_ok()
        }
        _ => literal.parse::<Ipv4Addr>().is_ok(),
    };
    let literal = domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    local_part.len() <= MAX_LOCAL_PART_BYTES
        && LOCAL_PART.check(local_part).is_ok()
        && literal.map_or_else(|| is_domain(domain), is_address)
}
