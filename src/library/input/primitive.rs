//! What the integer types of up to 64 bits have in common.

/// The signed and unsigned integer types of up to 64 bits, as a bound for generic code.
pub trait Integer: Primitive + crate::Print {}

impl<T: Primitive + crate::Print> Integer for T {}

/// The same types, seen through `i128`, which holds the values of them all. The library's own
/// bounds use this trait, so that reading an integer does not bring the code that writes one. It is
/// not exported, so no other type can have it.
pub trait Primitive: Copy + TryFrom<i128> + TryInto<i128> {
    /// The least and the greatest value. The optimiser works them out.
    #[inline(always)]
    fn limits() -> (i128, i128) {
        let count = 1 << (8 * std::mem::size_of::<Self>());
        let least = if Self::try_from(-1).is_ok() { -count / 2 } else { 0 };
        (least, least + count - 1)
    }

    #[inline(always)]
    fn widen(self) -> i128 {
        self.try_into().unwrap_or(0)
    }

    /// `value` must lie within the limits.
    #[inline(always)]
    fn narrow(value: i128) -> Self {
        Self::try_from(value).ok().expect("a value within the limits")
    }
}

macro_rules! primitives {
    ($($type:ty)*) => { $(impl Primitive for $type {})* };
}
primitives!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
