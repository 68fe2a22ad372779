//! `input!` and `read_value!`, and the names and types that they take.
//!
//! A type of one token tree is passed on as it is, so that later rules can look inside it. Any
//! other type, such as a path, is first wrapped up as a `ty`. Hence the rules come in pairs.
//!
//! The crate's root imports these macros under their short names, so that a macro which a project
//! defines for itself can shadow them.

#[doc(hidden)]
#[macro_export]
macro_rules! __input {
    ($($variables:tt)*) => {
        let statement = $crate::__private::Statement::begin();
        $crate::__let!($($variables)*);
        ::std::mem::drop(statement);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __read_value {
    ($($type:tt)+) => {{
        $crate::__input!(value: $($type)+);
        value
    }};
}

/// Makes a `let` for each variable. The rules with braces have the name apart from its `mut`.
#[doc(hidden)]
#[macro_export]
macro_rules! __let {
    () => {};
    (mut $name:ident: $($rest:tt)+) => { $crate::__let!({mut} $name $($rest)+); };
    ($name:tt: $($rest:tt)+) => { $crate::__let!({} $name $($rest)+); };
    ({$($mut:tt)?} $name:tt $type:tt $(, $($rest:tt)*)?) => {
        let $($mut)? $name = $crate::__value!($name $type);
        $crate::__let!($($($rest)*)?);
    };
    ({$($mut:tt)?} $name:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::__let!({$($mut)?} $name $type, $($($rest)*)?);
    };
    ($($other:tt)*) => {
        compile_error!("expected `name: Type`; `from source` and `with` are not supported");
    };
}

/// Reads one value. The rules with braces collect a tuple's fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __value {
    ($name:tt [$item:tt; $length:expr]) => {
        $crate::__private::array(stringify!($name), $length, || $crate::__value!($name $item))
    };
    ($name:tt [$item:tt]) => { $crate::__value!($name [$item; $crate::__value!($name usize)]) };
    ($name:tt [$item:ty $(; $length:expr)?]) => { $crate::__value!($name [$item $(; $length)?]) };
    ($name:tt ($($fields:tt)*)) => { $crate::__value!($name {} $($fields)*) };
    ($name:tt {$($field:tt)*}) => { ($($crate::__value!($name $field),)*) };
    ($name:tt {$($done:tt)*} $field:tt $(, $($rest:tt)*)?) => {
        $crate::__value!($name {$($done)* $field} $($($rest)*)?)
    };
    ($name:tt {$($done:tt)*} $field:ty $(, $($rest:tt)*)?) => {
        $crate::__value!($name {$($done)* $field} $($($rest)*)?)
    };
    ($name:tt $type:ty) => {
        $crate::__private::Kind::<$type>(None)
            .read(concat!("`", stringify!($name), "` (", stringify!($type), ")"))
    };
}
