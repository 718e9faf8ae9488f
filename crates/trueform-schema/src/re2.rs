//! The patterns of Kubernetes are RE2. This rewrites the syntax that ECMA-262 lacks or reads otherwise.

use std::ops::Range;

use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{
    AssertionKind, Ast, ClassSet, ClassSetItem, ClassUnicode, ClassUnicodeKind, GroupKind, Literal,
    LiteralKind, Span,
};
use regex_syntax::hir::{Class, HirKind};

/// Returns `pattern` as ECMA-262. One that needs no change, or that does not parse, stays as it is.
pub(crate) fn translate_pattern(pattern: &str) -> String {
    let mut translator = Translator { pattern, edits: Vec::new(), escapes: Vec::new() };
    if let Ok(ast) = Parser::new().parse(pattern) {
        translator.visit_group_body(&ast);
    }
    let Translator { mut edits, escapes, .. } = translator;
    if !edits.is_empty() {
        edits.extend(escapes);
        edits.sort_by_key(|(range, _)| (range.start, range.end));
    }
    let (mut output, mut offset) = (String::new(), 0);
    for (range, replacement) in edits {
        output.extend([&pattern[offset..range.start], &replacement]);
        offset = range.end;
    }
    output + &pattern[offset..]
}

type Edit = (Range<usize>, String);

struct Translator<'a> {
    pattern: &'a str,
    edits: Vec<Edit>,
    /// For escapes such as `\_`, which the `u` flag forbids. Without that flag `\p` is a plain `p`.
    escapes: Vec<Edit>,
}

fn to_range(span: &Span) -> Range<usize> {
    span.start.offset..span.end.offset
}

impl Translator<'_> {
    fn replace(&mut self, span: &Span, text: impl Into<String>) {
        self.edits.push((to_range(span), text.into()));
    }

    /// `(?i)` applies up to the end of its group, so each later alternative is wrapped too.
    fn visit_group_body(&mut self, body: &Ast) {
        let alternatives = match body {
            Ast::Alternation(alternation) => &alternation.asts[..],
            _ => std::slice::from_ref(body),
        };
        let mut openers = Vec::new();
        for alternative in alternatives {
            let Span { start, end } = *alternative.span();
            if !openers.is_empty() {
                self.replace(&Span::splat(start), openers.concat());
            }
            let items = match alternative {
                Ast::Concat(concat) => &concat.asts[..],
                _ => std::slice::from_ref(alternative),
            };
            for item in items {
                if let Ast::Flags(set) = item {
                    let opener = format!("(?{}:", &self.pattern[to_range(&set.flags.span)]);
                    self.replace(&set.span, &opener);
                    openers.push(opener);
                }
                self.visit_item(item);
            }
            if !openers.is_empty() {
                self.replace(&Span::splat(end), ")".repeat(openers.len()));
            }
        }
    }

    fn visit_item(&mut self, item: &Ast) {
        match item {
            Ast::Assertion(it) if it.kind == AssertionKind::StartText => {
                self.replace(&it.span, "(?-m:^)")
            }
            Ast::Assertion(it) if it.kind == AssertionKind::EndText => {
                self.replace(&it.span, "(?-m:$)")
            }
            Ast::Literal(literal) => self.visit_literal(literal),
            Ast::ClassUnicode(class) => self.visit_unicode_class(class),
            Ast::ClassBracketed(class) => {
                if let ClassSet::Item(item) = &class.kind {
                    self.visit_class_item(item);
                }
            }
            Ast::Repetition(repetition) => self.visit_item(&repetition.ast),
            Ast::Group(group) => {
                if let GroupKind::CaptureName { starts_with_p: true, .. } = group.kind {
                    self.replace(&Span::new(group.span.start, group.ast.span().start), "(");
                }
                self.visit_group_body(&group.ast);
            }
            _ => {}
        }
    }

    fn visit_class_item(&mut self, item: &ClassSetItem) {
        match item {
            ClassSetItem::Union(union) => {
                union.items.iter().for_each(|it| self.visit_class_item(it))
            }
            ClassSetItem::Literal(literal) => self.visit_literal(literal),
            ClassSetItem::Range(range) => {
                [&range.start, &range.end].into_iter().for_each(|it| self.visit_literal(it))
            }
            ClassSetItem::Unicode(class) => self.visit_unicode_class(class),
            ClassSetItem::Ascii(class) => {
                let hir =
                    regex_syntax::parse(&format!("[{}]", &self.pattern[to_range(&class.span)]));
                if let Ok(HirKind::Class(Class::Unicode(set))) = hir.map(|it| it.into_kind()) {
                    let ranges =
                        set.iter().map(|it| format!("{}-{}", escape(it.start()), escape(it.end())));
                    self.replace(&class.span, ranges.collect::<String>());
                }
            }
            _ => {}
        }
    }

    fn visit_literal(&mut self, Literal { span, kind, c }: &Literal) {
        match kind {
            LiteralKind::HexBrace(_) => self.replace(span, escape(*c)),
            LiteralKind::Meta | LiteralKind::Superfluous if !r"^$\.*+?()[]{}|/".contains(*c) => {
                self.escapes.push((to_range(span), escape(*c)));
            }
            _ => {}
        }
    }

    /// A name of one or two letters is a general category, and a longer one a script.
    fn visit_unicode_class(&mut self, class: &ClassUnicode) {
        let name = match &class.kind {
            ClassUnicodeKind::OneLetter(letter) => letter.to_string(),
            ClassUnicodeKind::Named(name) if name.len() <= 2 || name == "Any" => name.clone(),
            ClassUnicodeKind::Named(name) => format!("Script={name}"),
            ClassUnicodeKind::NamedValue { .. } => return,
        };
        self.replace(&class.span, format!("\\{}{{{name}}}", if class.negated { 'P' } else { 'p' }));
    }
}

fn escape(character: char) -> String {
    match character {
        _ if character.is_ascii_alphanumeric() => character.into(),
        _ if character.is_ascii() => format!("\\x{:02x}", u32::from(character)),
        _ => character.escape_unicode().to_string(),
    }
}
