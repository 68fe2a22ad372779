//! A plain `judge test` builds the judge's program, and `--debug` the user's own variant.

use crate::sandbox::Sandbox;
use predicates::str::contains;

/// A package whose bin `a` must print `false` for this `condition`.
fn printing(condition: &str, manifest_lines: &str) -> Sandbox {
    let sandbox = Sandbox::with_package("flags");
    sandbox
        .write("Cargo.toml", sandbox.read("Cargo.toml") + manifest_lines)
        .write("src/bin/a.rs", format!("fn main() {{ print!(\"{{}}\", {condition}) }}"))
        .sample("a", "", "false");
    sandbox
}

fn assert_holds_only_for_debugging(sandbox: &Sandbox) {
    sandbox.judge(&["test", "a"]).success();
    sandbox.judge(&["bundle", "a"]).success().stderr(contains("passed 1 of 1"));
    sandbox.judge(&["test", "a", "--debug"]).code(1).stdout(contains("actual:   true"));
}

#[test]
fn the_users_release_profile_does_not_change_the_program() {
    let overflows = "std::panic::catch_unwind(|| std::hint::black_box(255u8) + 1).is_err()";
    for (condition, profile) in [
        ("cfg!(debug_assertions)", "[profile.release]\ndebug-assertions = true"),
        ("cfg!(debug_assertions)", "[profile.release.package.flags]\ndebug-assertions = true"),
        (overflows, "[profile.release]\noverflow-checks = true"),
    ] {
        assert_holds_only_for_debugging(&printing(condition, profile));
    }
}

#[test]
fn the_users_rustflags_do_not_change_the_program() {
    for table in ["build", "target.'cfg(all())'"] {
        let sandbox = printing("cfg!(mine)", "");
        sandbox.write(".cargo/config.toml", format!("[{table}]\nrustflags = ['--cfg', 'mine']"));
        assert_holds_only_for_debugging(&sandbox);
    }
}

#[test]
fn the_feature_local_is_off_unless_it_is_named_and_other_defaults_stay() {
    let condition = "cfg!(feature = \"local\") || !cfg!(feature = \"fast\")";
    let features = "[features]\ndefault = ['local', 'fast']\nlocal = []\nfast = []";
    let sandbox = printing(condition, features);
    assert_holds_only_for_debugging(&sandbox);
    sandbox.sample("a", "", "true").judge(&["test", "a", "--features", "local"]).success();
    sandbox.write("src/bin/a.toml", "features = ['local']").judge(&["bundle", "a"]).success();
}
