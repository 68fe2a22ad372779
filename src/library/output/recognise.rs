//! Tells the integers among `Display` values, which are then written twice as fast.
//!
//! A trait could not do it: choosing a method needs the type, and `println!` may come before the
//! line from which that is inferred. Here the choice waits until the function is instantiated, and
//! then the optimiser leaves only one branch.

use std::any::TypeId;
use std::marker::PhantomData;

/// The value, if it is one of the usual integers or a reference to one.
#[inline(always)]
pub fn as_integer<T: ?Sized>(value: &T) -> Option<i128> {
    macro_rules! try_types {
        ($($type:ty)*) => {$(
            if erased_id::<T>() == TypeId::of::<$type>() {
                // SAFETY: `T` is that type.
                return Some(unsafe { *(value as *const T).cast::<$type>() } as i128);
            }
            if erased_id::<T>() == TypeId::of::<&$type>() {
                // SAFETY: `T` is that type, and the reference is used only while `value` is borrowed.
                return Some(unsafe { **(value as *const T).cast::<&$type>() } as i128);
            }
        )*};
    }
    try_types!(i32 i64 isize u32 u64 usize);
    None
}

/// The `TypeId` that `T` would have if all its lifetimes were `'static`.
#[inline(always)]
fn erased_id<T: ?Sized>() -> TypeId {
    trait Identified {
        fn id(&self) -> TypeId
        where
            Self: 'static;
    }
    impl<T: ?Sized> Identified for PhantomData<T> {
        #[inline(always)]
        fn id(&self) -> TypeId
        where
            Self: 'static,
        {
            TypeId::of::<T>()
        }
    }
    let marker: &dyn Identified = &PhantomData::<T>;
    // SAFETY: only a lifetime changes, and the marker holds no data that could outlive it.
    unsafe { std::mem::transmute::<&dyn Identified, &(dyn Identified + 'static)>(marker) }.id()
}
