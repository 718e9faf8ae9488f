//! Words, numerals and marks.

use std::ops::Range;

use crate::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    Word,
    /// Digits, with any commas and points between them.
    Numeral,
    Mark,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// In lower case.
    pub(crate) text: Text,
    pub(crate) bytes: Range<usize>,
    pub(crate) class: Class,
    pub(crate) is_capitalised: bool,
    pub(crate) is_in_capitals: bool,
    /// Whether it touches the token before it.
    pub(crate) is_attached: bool,
}

/// The tokens of these bytes of a visible text. The separator of cells is a mark.
pub(crate) fn tokens(text: &str, bytes: Range<usize>) -> Vec<Token> {
    let mut tokens = Vec::<Token>::with_capacity(bytes.len() / 5);
    let mut end = bytes.start;
    while let Some(first) = text[end..bytes.end].chars().next() {
        let start = end;
        end += first.len_utf8();
        let class = match first {
            ' ' => continue,
            '0'..='9' => Class::Numeral,
            _ if first.is_alphabetic() => Class::Word,
            _ => Class::Mark,
        };
        let goes_on = |&(at, c): &(usize, char)| {
            let rest = &text[at + c.len_utf8()..bytes.end];
            match class {
                Class::Word => {
                    c.is_alphabetic() || c == '\'' && rest.starts_with(char::is_alphabetic)
                }
                Class::Numeral => {
                    c.is_ascii_digit()
                        || matches!(c, '.' | ',') && rest.starts_with(|c: char| c.is_ascii_digit())
                }
                Class::Mark => false,
            }
        };
        if class == Class::Word {
            let rest = &text.as_bytes()[end..bytes.end];
            end += rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        }
        while let Some(c) = text[end..bytes.end].chars().next().filter(|c| goes_on(&(end, *c))) {
            end += c.len_utf8();
        }
        let is_attached = first != '\t'
            && tokens.last().is_some_and(|it| it.bytes.end == start && it.text != "\t");
        let spelling = &text[start..end];
        // Unicode's case mapping is slow, even on ASCII.
        let lower_case = if spelling.is_ascii() {
            let mut lower_case = Text::new(spelling);
            lower_case.make_ascii_lowercase();
            lower_case
        } else {
            Text::from_str_to_lowercase(spelling)
        };
        tokens.push(Token {
            text: lower_case,
            bytes: start..end,
            class,
            is_capitalised: first.is_uppercase(),
            is_in_capitals: text[start..end].chars().all(char::is_uppercase),
            is_attached,
        });
    }
    tokens
}

/// A view of tokens in which an index that is out of range gives an empty one.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a>(pub(crate) &'a [Token]);

impl<'a> Tokens<'a> {
    pub(crate) fn text(self, at: usize) -> &'a str {
        self.0.get(at).map_or("", |token| &token.text)
    }

    /// The text of the token `steps` before `at`.
    pub(crate) fn before(self, at: usize, steps: usize) -> &'a str {
        self.text(at.wrapping_sub(steps))
    }

    pub(crate) fn is(self, at: usize, class: Class) -> bool {
        self.0.get(at).is_some_and(|token| token.class == class)
    }

    pub(crate) fn is_attached(self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.is_attached)
    }

    pub(crate) fn is_capitalised(self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.is_capitalised)
    }

    pub(crate) fn is_in_capitals(self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.is_in_capitals)
    }

    /// Whether this is `mark`, with no space on either side.
    pub(crate) fn joins(self, at: usize, mark: &str) -> bool {
        self.text(at) == mark && self.is_attached(at) && self.is_attached(at + 1)
    }

    /// The index after `at` if that is one of `texts`, and else `at`.
    pub(crate) fn skip(self, at: usize, texts: &[&str]) -> usize {
        at + usize::from(texts.contains(&self.text(at)))
    }

    /// The index after `words`, if they stand at `at`.
    pub(crate) fn phrase(self, at: usize, words: &str) -> Option<usize> {
        words.split(' ').try_fold(at, |at, word| (self.text(at) == word).then_some(at + 1))
    }

    /// The bytes of the tokens from `start` up to `end`, of which there is at least one.
    pub(crate) fn bytes(self, start: usize, end: usize) -> Range<usize> {
        self.0[start].bytes.start..self.0[end - 1].bytes.end
    }
}
