//! The names and types that the reading macros take.

/// `$input` is a `Reading`. `$check` is what follows a `Result` to get its value, such as `?`, and
/// `$name` is what an error calls the variable.
///
/// A type of one token tree is passed on as it is, so that later rules can look inside it. Any
/// other, such as a path, is wrapped up as a `ty`. Hence the rules come in pairs.
#[doc(hidden)]
#[macro_export]
macro_rules! __grammar {
    (@each $input:ident $check:tt) => {};
    (@each $input:ident $check:tt mut $name:ident : $($rest:tt)+) => {
        $crate::__grammar!(@let $input $check [mut] $name $($rest)+);
    };
    (@each $input:ident $check:tt $name:tt : $($rest:tt)+) => {
        $crate::__grammar!(@let $input $check [] $name $($rest)+);
    };

    (@let $input:ident $check:tt $mut:tt $name:tt with $reader:tt $($rest:tt)*) => {
        $crate::__grammar!(@value $input $check "" [with $reader]);
    };
    (@let $input:ident $check:tt [$($mut:tt)?] $name:tt $type:tt $(, $($rest:tt)*)?) => {
        let $($mut)? $name =
            $crate::__grammar!(@checked $input $check concat!("`", stringify!($name), "`"), $type);
        $crate::__grammar!(@each $input $check $($($rest)*)?);
    };
    (@let $input:ident $check:tt $mut:tt $name:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::__grammar!(@let $input $check $mut $name $type $(, $($rest)*)?);
    };

    (@checked $input:ident [$($check:tt)*] $name:expr, $type:tt) => {
        $crate::__grammar!(@value $input [$($check)*] $name $type) $($check)*
    };

    (@value $input:ident $check:tt $name:tt [with $($reader:tt)+]) => {
        compile_error!("`with` is not supported; implement `FromStr` or `Readable` for the type")
    };
    (@value $input:ident $check:tt $name:tt [$item:tt; $length:expr]) => {
        $input.array($name, $length, |$input| $crate::__grammar!(@value $input [?] $name $item))
    };
    (@value $input:ident $check:tt $name:tt [$item:tt]) => {
        $input
            .value::<usize>(concat!("the length of ", $name))
            .and_then(|length| $crate::__grammar!(@value $input [?] $name [$item; length]))
    };
    (@value $input:ident $check:tt $name:tt [$item:ty $(; $length:expr)?]) => {
        $crate::__grammar!(@value $input $check $name [$item $(; $length)?])
    };
    (@value $input:ident $check:tt $name:tt ($($fields:tt)*)) => {
        $crate::__grammar!(@tuple $input $check $name [] $($fields)*)
    };
    (@value $input:ident $check:tt $name:tt $type:ty) => {
        $crate::__private::Kind::<$type>::NEW
            .read(&mut *$input, concat!($name, " (", stringify!($type), ")"))
    };

    (@tuple $input:ident $check:tt $name:tt [$($field:tt)*]) => {
        $crate::Result::Ok(($($crate::__grammar!(@checked $input $check $name, $field),)*))
    };
    (@tuple $input:ident $check:tt $name:tt $done:tt with $($reader:tt)+) => {
        $crate::__grammar!(@value $input $check $name [with $($reader)+])
    };
    (@tuple $input:ident $check:tt $name:tt [$($done:tt)*] $field:tt $(, $($rest:tt)*)?) => {
        $crate::__grammar!(@tuple $input $check $name [$($done)* $field] $($($rest)*)?)
    };
    (@tuple $input:ident $check:tt $name:tt [$($done:tt)*] $field:ty $(, $($rest:tt)*)?) => {
        $crate::__grammar!(@tuple $input $check $name [$($done)* $field] $($($rest)*)?)
    };

    (@each $input:ident $check:tt from $($rest:tt)+) => {
        compile_error!("`from source` is not supported; use `read!` on a `Scanner::new(source)`");
    };
    ($($other:tt)*) => {
        compile_error!("expected variables to read, as in `name: Type, mut other: [Type; length]`")
    };
}
