//! Translates ECMA-262 patterns to the syntax of the `regex` crate, where that keeps their meaning.

use regex_syntax::ast::{self, AssertionKind, Ast, ClassSetItem, HexLiteralKind, LiteralKind};
use regex_syntax::hir::{Class, Hir, HirKind};

/// Returns `source` in the syntax of the `regex` crate, if it has only constructs that ECMA-262
/// parses in the same way. The result matches code points, as `source` does with the `u` flag.
pub fn translate_exactly(source: &str) -> Option<String> {
    let ast = ast::parse::Parser::new().parse(source).ok()?;
    is_portable(&ast, source).then_some(())?;
    Some(jsonschema_regex::to_standard_regex(source).ok()?.into())
}

/// Returns regular expressions, each with whether it matches, that together are equivalent to a match
/// of `source`. Leading lookaheads get one each. A part that has no exact translation is `None`.
pub(crate) fn translate_conjuncts(
    source: &str,
    has_unicode_flag: bool,
) -> Vec<(Option<String>, bool)> {
    let translate = |part: &str| {
        let is_in_bmp =
            |regex: &String| regex_syntax::parse(regex).is_ok_and(|hir| matches_only_bmp(&hir));
        translate_exactly(part).filter(|regex| has_unicode_flag || is_in_bmp(regex))
    };
    // The splitter knows only positive lookaheads, so it supplies only the lengths of the parts.
    let Some(parts) = jsonschema_regex::split_leading_lookaheads(&source.replace("(?!", "(?="))
    else {
        return vec![(translate(source), true)];
    };
    let (mut conjuncts, mut rest) = (Vec::new(), &source[1..]);
    for part in &parts[..parts.len() - 1] {
        let (lookahead, after) = rest.split_at(part.len() - "^".len());
        conjuncts
            .push((translate(&format!("^(?:{}", &lookahead[3..])), lookahead.starts_with("(?=")));
        rest = after;
    }
    conjuncts.push((translate(&format!("^(?:{rest})")), true));
    conjuncts
}

/// Whether `hir` matches no surrogate and no character past U+FFFF, so that the `u` flag has no effect.
fn matches_only_bmp(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.iter().all(|byte| *byte < 0xf0),
        HirKind::Class(Class::Unicode(class)) => class.iter().all(|range| {
            range.end() < '\u{d7ff}' || range.start() > '\u{e000}' && range.end() <= '\u{ffff}'
        }),
        kind => kind.subs().iter().all(matches_only_bmp),
    }
}

fn is_portable(ast: &Ast, source: &str) -> bool {
    let get_text = |span: &ast::Span| &source[span.start.offset..span.end.offset];
    let are_portable = |asts: &[Ast]| asts.iter().all(|ast| is_portable(ast, source));
    match ast {
        Ast::Empty(_) | Ast::Dot(_) | Ast::ClassPerl(_) => true,
        Ast::Flags(_) | Ast::ClassUnicode(_) => false,
        Ast::Literal(literal) => is_portable_literal(literal),
        Ast::Assertion(it) => matches!(it.kind, AssertionKind::StartLine | AssertionKind::EndLine),
        Ast::ClassBracketed(class) => {
            let text = get_text(&class.span);
            let is_ambiguous =
                text.starts_with("[]") || text.starts_with("[^]") || text.contains("--");
            !is_ambiguous
                && matches!(&class.kind, ast::ClassSet::Item(item) if is_portable_item(item))
        }
        Ast::Repetition(it) => {
            !get_text(&it.op.span).contains(char::is_whitespace) && is_portable(&it.ast, source)
        }
        Ast::Group(group) => {
            group.flags().is_none_or(|flags| flags.items.is_empty())
                && is_portable(&group.ast, source)
        }
        Ast::Alternation(alternation) => are_portable(&alternation.asts),
        Ast::Concat(concat) => are_portable(&concat.asts),
    }
}

fn is_portable_item(item: &ClassSetItem) -> bool {
    match item {
        ClassSetItem::Perl(_) => true,
        ClassSetItem::Literal(literal) => is_portable_literal(literal),
        ClassSetItem::Range(range) => {
            [&range.start, &range.end].into_iter().all(is_portable_literal)
        }
        ClassSetItem::Union(union) => union.items.iter().all(is_portable_item),
        _ => false,
    }
}

fn is_portable_literal(literal: &ast::Literal) -> bool {
    match &literal.kind {
        LiteralKind::Verbatim | LiteralKind::Meta | LiteralKind::Superfluous => true,
        LiteralKind::HexFixed(kind) => *kind != HexLiteralKind::UnicodeLong,
        LiteralKind::Special(kind) => *kind != ast::SpecialLiteralKind::Bell,
        LiteralKind::Octal | LiteralKind::HexBrace(_) => false,
    }
}
