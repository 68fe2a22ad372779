//! The crates that most public solutions use, from the registry.

use super::*;

#[test]
#[ignore = "builds crates from the registry; .ci/run runs it"]
fn popular_crates_are_inlined_for_codeforces_and_left_to_atcoder() {
    let main = "use ac_library::{ModInt998244353 as Mint, convolution};
        use itertools::Itertools;
        use proconio::{input, marker::Usize1};
        fn main() {
            input! { n: usize, a: [Usize1; n] }
            let a = a.into_iter().sorted().map(Mint::new).collect_vec();
            println!(\"{}\", convolution(&a, &a).iter().join(\" \"));
        }";
    let sandbox = package(&[("bin/a.rs", main)], "1 4 4\n");
    sandbox.write("samples/a/1.in", "2\n3 2\n");
    extend_manifest(
        &sandbox,
        "[dependencies]\nac-library-rs = '0.2'\nitertools = '0.14'\nproconio = '0.5'\nrand_core = '0.6'",
    );
    let bundle = |judge: &str| sandbox.judge(&["bundle", "a", "--judge", judge]).success();
    let text = stdout(
        &bundle("codeforces").stderr(contains("passed 1 of 1").and(contains("limit").not())),
    );
    assert!(
        text.contains("// proconio 0.5.0, licence: MIT OR Apache-2.0\n// Copyright 2019"),
        "{text}"
    );

    let dsu = "fn main() { print!(\"{}\", ac_library::Dsu::new(2).same(0, 1)) }";
    sandbox.write("src/bin/a.rs", dsu).write("samples/a/1.out", "false");
    assert!(stdout(&bundle("codeforces")).len() < 4000);

    let main = "#[proconio::fastout]\nfn main() { let _: Option<rand_core::Error> = None; print!(\"false\") }\n";
    let manifest =
        sandbox.read("Cargo.toml").replace("'0.5'", "{ version = '0.5', features = ['derive'] }");
    sandbox.write("src/bin/a.rs", main).write("Cargo.toml", manifest);
    let warning = "atcoder has rand_core 0.9.3, which is not compatible with this project's 0.6";
    bundle("atcoder").stdout(main).stderr(contains("passed 1 of 1").and(contains(warning)));
}

#[test]
#[ignore = "builds crates from the registry; .ci/run runs it"]
fn fastout_is_replaced_by_code_that_prints_in_the_same_order() {
    let main = r#"use proconio::{fastout, input};
        #[fastout]
        fn main() {
            input! { n: u8 }
            print!("{n} "); println!(); side(n); println!("{}", n + 1);
            if n > 0 { return; }
            println!("late");
        }
        #[proconio::fastout] fn side(n: u8) -> Option<u8> { println!("side"); plain(); n.checked_sub(9)?; None }
        fn plain() { println!("plain") }"#;
    let sandbox = package(&[("bin/a.rs", main)], "plain\nside\n3 \n4\n");
    extend_manifest(
        &sandbox,
        "[dependencies]\nproconio = { version = '0.5', features = ['derive'] }",
    );
    let cargo = assert_cmd::Command::from(sandbox.command("cargo"))
        .args(["run", "-q"])
        .write_stdin("3")
        .assert();
    cargo.stdout(sandbox.write("samples/a/1.in", "3").read("samples/a/1.out"));
    let text = bundled(&sandbox);
    assert_eq!(text.matches("Licensed under the Apache License").count(), 1, "{text}");
}

#[test]
#[ignore = "builds crates from the registry; .ci/run runs it"]
fn one_call_into_a_large_crate_takes_little_of_it() {
    let main = "use num_integer::Roots; fn main() { print!(\"{}\", (1u64 << 40).sqrt()) }";
    let sandbox = package(&[("bin/a.rs", main)], "1048576");
    extend_manifest(&sandbox, "[dependencies]\nnum-integer = '0.1'");
    let size = bundled(&sandbox).len();
    assert!(size < 20_000, "{size} bytes");
}

/// A project from `judge init` with these crates, whose samples have no input.
fn project_with(crates: &str) -> Sandbox {
    let sandbox = Sandbox::initialised();
    extend_manifest(&sandbox, crates);
    sandbox
}

#[test]
#[ignore = "builds crates from the registry; .ci/run runs it"]
fn ordinary_solutions_with_our_library_and_popular_crates_fit_with_no_remark() {
    let sandbox = project_with("ac-library-rs = '0.2'\nitertools = '0.14'\nnum = '0.4'");
    let convolution = "use ac_library::{ModInt998244353 as Mint, convolution};
        let a = a.into_iter().map(Mint::new).collect_vec();
        println!(\"{}\", convolution(&a, &a).iter().join(\" \"))";
    let runs = "println!(\"{}\", a.chunks(1).map(|chunk| chunk[0]).dedup().join(\" \"))";
    let groups = "println!(\"{}\", a.iter().chunk_by(|&&item| item).into_iter().count())";
    for (judge, body, answer) in [
        ("codeforces", convolution, "4 8 16 12 9"),
        ("codeforces", runs, "2 3"),
        ("codeforces", groups, "2"),
        ("codeforces", "println!(\"{}\", num::integer::gcd(a[0] * 6, a[2] * 6))", "6"),
        ("cses", runs, "2 3"),
    ] {
        let main = format!(
            "use judgekit::{{buffered::println, input}}; use itertools::Itertools;
            fn main() {{ input! {{ a: [u32] }} {body} }}"
        );
        sandbox.write("src/bin/a.rs", main).sample("a", "3 2 2 3", answer);
        let run = sandbox.judge(&["bundle", "a", "--judge", judge]).success();
        run.stderr(contains("passed 1 of 1").and(contains("warning").not()));
    }
}

#[test]
#[ignore = "builds crates from the registry; .ci/run runs it"]
fn rand_behind_a_library_is_refused() {
    let sandbox = project_with("rand = '0.9'");
    let roll = "pub fn roll() -> u8 { rand::Rng::random(&mut rand::rng()) }";
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + roll);
    let main = "fn main() { judgekit::buffered::println!(\"{}\", judgekit::roll()) }";
    let run = sandbox.write("src/bin/a.rs", main).judge(&["bundle", "a", "--judge", "codeforces"]);
    run.code(2).stdout("").stderr(contains("cannot bundle"));
}
