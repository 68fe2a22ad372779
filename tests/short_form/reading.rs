//! `input!` and its relatives: their forms, their errors, and other readers beside them.

use crate::harness::{printed, run};

#[track_caller]
fn assert_fails(name: &str, input: &str, answers: &str, message: &str) {
    let ending = run(name, input);
    let expected = (Some(1), answers, format!("error: {message}\n"));
    assert_eq!((ending.status, &*ending.stdout, ending.stderr), expected, "{name}");
}

#[test]
fn every_form_of_name_and_shape_is_read() {
    let input = "2 -1 7\n1 2\n9 0 4 x\n1 5 0\nab ż!\n6 7 8\n1 3 \r\n\n";
    let values = "[-1, 7, 0] [(0, 1)] 5 [[5], []] ([[97, 98]], ['ż', '!']) [6] 7 8 [0, 2]";
    assert_eq!(printed("names and shapes", input), format!("{values}\ntrue\n"));
    assert_eq!(printed("names and shapes", &format!("{input}x")), format!("{values}\nfalse\n"));
}

#[test]
fn any_type_that_parses_is_read() {
    let (least, most) = (i128::MIN, u128::MAX);
    let input =
        format!("true {least} {most} ż text inf NaN 5 1.2.3.4 9 10 11 8 3 -1 +2 false true");
    let standard = format!("(true, {least}, {most}, 'ż', \"text\", inf, NaN, 5, 1.2.3.4)");
    assert_eq!(printed("types", &input), format!("{standard}\n2 3 1 5\n[-1, 2] [false, true]\n"));
}

#[test]
fn a_length_may_read() {
    assert_eq!(printed("lengths that read", "1  2 5 6  1 7  8 1 9"), "[[5, 6], [7]] (8, [9])\n");
}

#[test]
fn bad_input_ends_the_program_after_the_answers_so_far() {
    let message = r#"line 4: expected `pairs` (u8), found "256""#;
    for name in ["sums", "sums on a thread"] {
        assert_fails(name, "1 3 4\n2\n1 2\n3 256", "7\n", message);
    }
    let residue = "expected `residue` (Residue<u8, 7>), found";
    assert_fails("residues", "9 1\nx", "3\n", &format!(r#"line 2: {residue} "x""#));
    let utf_16 =
        "line 1: expected `value` (String), found UTF-16 or other bytes; save the input as UTF-8";
    assert_fails("input, then run", "a\0\n\0", "", utf_16);
    assert_fails("residues", "9 1", "3\n", &format!("line 1: {residue} the end of the input"));
    assert_fails("residues", "9 x", "", r#"line 1: expected `value` (u8), found "x""#);
}

#[test]
fn a_statement_gets_its_tokens_together_among_threads() {
    let input: String =
        (0..20_000).map(|step| format!("{} {}\n", 7 * step, 7 * step + 1)).collect();
    assert!(printed("pairs on several threads", &input) == "1\n".repeat(20_000));
}

#[test]
fn endless_empty_rows_are_refused() {
    assert_eq!(printed("empty rows", "200000"), "200000\n");
    let message = "line 1: expected `rows`, found too many empty rows";
    assert_fails("empty rows", "1000000000000", "", message);
}

#[test]
fn mixed_styles_work_or_fail_clearly() {
    for name in ["input within run", "std, then input", "input, then run", "input within FromStr"] {
        let expected = if name.ends_with("FromStr") { "2\n" } else { "1\n2\n" };
        assert_eq!(printed(name, "1\n2\n"), expected, "{name}");
    }
    for name in ["run, then input", "own scanner, then input"] {
        assert_fails(name, "1\n2\n", "1\n", "`input!` cannot read after a `Scanner`");
    }
}

#[test]
fn std_gets_the_lines_that_input_leaves_however_they_end() {
    for (start, ending) in [("", "\n"), ("\u{feff}", "\r\n"), ("\n", " \t\n")] {
        let (mut input, mut expected) = (start.to_string(), String::new());
        // Far more than std's buffer holds, so that each kind of byte comes to lie at its end.
        for step in 0..40_000u32 {
            input += &format!("2 {step}{ending}{}{ending}2{ending} a {step}\n\n", step * 7919);
            expected += &format!("[{step}, {}] [\" a {step}\", \"\"]\n", step * 7919);
        }
        assert!(printed("input and std in turn", &input) == expected, "{ending:?}");
    }
}

#[test]
fn a_readable_of_ones_own_takes_just_its_words_and_counts_their_lines() {
    let points: String = (0..20_000).map(|step| format!("{} {step}\r\n", step + 2)).collect();
    assert_eq!(printed("points", &format!("20000\n{points}7")), "40000 7\n");
    let message = r#"line 20002: expected `last` (u8), found "x""#;
    assert_fails("points", &format!("20000\n{points}x"), "", message);
}
