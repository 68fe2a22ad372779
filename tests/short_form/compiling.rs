//! What must compile, and what must not.

use crate::harness::{Ending, rustc};

fn check(source: &str) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rs"), source).unwrap();
    let arguments = ["--crate-type=lib", "--emit=metadata", "--error-format=short", "a.rs"];
    Ending::of(rustc().args(arguments).current_dir(&folder).output().unwrap())
}

#[test]
fn the_forms_that_are_left_out_are_named() {
    let left_out = "expected `name: Type`; `from source` and `with` are not supported";
    let cases = [
        ("input! { from source, n: u8 }", left_out),
        ("input! { from &mut source, n: u8 }", left_out),
        ("let _ = read_value!(from source, u8);", left_out),
        ("input! { n: u8, a: with reader, m: u8 }", left_out),
        ("let _ = read_value!(with reader);", left_out),
        ("input! { n u8 }", left_out),
        ("input! { a: Vec<u8> }", "`Vec<u8>: FromStr`"),
    ];
    for (statement, message) in cases {
        let errors = check(&format!("use judgekit::*; pub fn f() {{ {statement} }}")).stderr;
        assert!(errors.lines().next().is_some_and(|line| line.contains(message)), "{errors}");
    }
}

#[test]
fn glob_imports_leave_other_names_alone() {
    let ending = check(
        r#"
        mod other {
            macro_rules! other_input { (theirs) => {}; }
            pub(crate) use other_input as input;
            pub mod marker { pub struct Theirs; }
            pub fn spaced() {}
        }
        mod root_and_imports {
            use crate::other::{input, marker::*};
            use judgekit::*;
            fn f(_: Theirs, _: Scanner) { input!(theirs); println!(); print!(""); }
        }
        mod prelude_and_glob {
            use crate::other::{spaced, *};
            use judgekit::prelude::*;
            fn f(_: marker::Theirs, _: Scanner) { input!(theirs); spaced(); println!(); }
        }
        mod root_and_own_macro {
            use judgekit::*;
            macro_rules! input { (mine) => {}; }
            fn f(_: Scanner) { input!(mine); }
        }
        mod prelude_alone {
            use judgekit::prelude::*;
            fn f(output: &mut Output) { output.line(spaced([1])); output.line(displayed(true)); }
        }
        mod prelude_and_markers {
            use judgekit::{marker::*, prelude::*, *};
            fn f() -> Result<u8, ()> { input!(_: Usize1); Err(()) }
        }"#,
    );
    assert_eq!(ending.status, Some(0), "{}", ending.stderr);
}
