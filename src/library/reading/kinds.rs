//! Chooses how to read a type: by [`Readable`] if it has that, and otherwise by `FromStr`.
//!
//! One trait cannot have both as blanket impls, because the integers have both. But a method call
//! passes over a method whose bounds do not hold, and looks again behind `Deref`.

use super::statement::{Lender, Reading};
use crate::{Readable, Result};
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;

pub struct Kind<T>(Parsed<T>);

pub struct Parsed<T>(PhantomData<T>);

impl<T> Kind<T> {
    pub const NEW: Self = Self(Parsed(PhantomData));
}

impl<T: Readable> Kind<T> {
    #[inline(always)]
    pub fn read(&self, input: &mut Reading<impl Lender>, what: &str) -> Result<T::Value> {
        input.value::<T>(what)
    }
}

impl<T> Deref for Kind<T> {
    type Target = Parsed<T>;
    fn deref(&self) -> &Parsed<T> {
        &self.0
    }
}

impl<T> Parsed<T> {
    pub fn read(&self, input: &mut Reading<impl Lender>, what: &str) -> Result<T>
    where
        T: FromStr,
    {
        // The empty token is the end of the input, although some types would take it.
        let parse = |text: &str| if text.is_empty() { None } else { text.parse().ok() };
        input.lender.lend(|input| input.parsed(what, usize::MAX, parse))
    }
}
