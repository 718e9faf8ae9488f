//! Arrays of a fixed length, as Rust's tuples.

use super::{Decode, Encode, Input, Output, Parse, Parser};
use crate::{Violation, rules};

/// Reads the item at `index` of an array that must have `length`.
fn item<T: Decode>(parser: &mut Parser<'_>, index: usize, length: usize) -> Result<T, Violation> {
    if !parser.next_item(index)? {
        return Err(Violation::out_of_bounds(&rules::MIN_ITEMS, index, length));
    }
    T::decode(parser).map_err(|violation| violation.in_item(index))
}

/// Passes the end of an array of which `length` items have been read.
fn end(parser: &mut Parser<'_>, length: usize) -> Result<(), Violation> {
    let mut found = length;
    while parser.next_item(found)? {
        parser.skip()?;
        found += 1;
    }
    if found == length {
        Ok(())
    } else {
        Err(Violation::out_of_bounds(&rules::MAX_ITEMS, found, length))
    }
}

macro_rules! tuples {
    ($($length:literal: $($index:tt $item:ident),+;)+) => {$(
        impl<$($item: Decode),+> Parse for ($($item,)+) {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Violation> {
                let tuple = ($(item::<$item>(parser, $index, $length)?,)+);
                end(parser, $length).map(|()| tuple)
            }
        }

        impl<$($item: Decode),+> Decode for ($($item,)+) {
            fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
                input.parse()
            }
        }

        impl<$($item: Encode),+> Encode for ($($item,)+) {
            fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
                /// Gives all items one type.
                enum Item<'a, $($item),+> {
                    $($item(&'a $item),)+
                }

                impl<$($item: Encode),+> Encode for Item<'_, $($item),+> {
                    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
                        match self {
                            $(Self::$item(item) => item.encode(output),)+
                        }
                    }
                }

                output.array(&[$(Item::$item(&self.$index)),+])
            }
        }
    )+};
}

tuples! {
    2: 0 A, 1 B;
    3: 0 A, 1 B, 2 C;
    4: 0 A, 1 B, 2 C, 3 D;
    5: 0 A, 1 B, 2 C, 3 D, 4 E;
    6: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F;
}
