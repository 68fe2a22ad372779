//! The problems' binaries, beside what a contestant would write in C++.

use crate::meter::{JUDGE, Meter, Run, binary, checkout, geometric_mean};

pub fn measure(meter: &mut Meter) {
    meter.compile_cpp("workload", include_str!("programs/workload.cpp"));
    meter.compile_cpp("tuned-snake", include_str!("programs/colorful_snake_tuned.cpp"));
    meter.compile_cpp("hash-set", include_str!("programs/snake_game_hash_set.cpp"));
    meter.compile_cpp("bfs", include_str!("programs/sliding_puzzle_bfs.cpp"));
    colorful_snake(meter);

    let figure = speed_up(meter, &binary("snake-game"), "./hash-set", "long-snake");
    meter.at_least("snake-game: speed / a queue and a hash set's", figure, 12.0);
    let figure = speed_up(meter, &binary("sliding-puzzle"), "./bfs", "boards");
    meter.at_least("sliding-puzzle: speed / a search for each board's", figure, 200.0);
}

fn colorful_snake(meter: &mut Meter) {
    let over_all_mixes = |meter: &Meter, ours: &str| {
        let mixes = ["mixed", "vertical", "queries", "moves"];
        geometric_mean(&mixes.map(|mix| speed_up(meter, ours, "./tuned-snake", mix)))
    };
    let figure = over_all_mixes(meter, &binary("colorful-snake"));
    meter.at_least("colorful-snake: speed / tuned C++'s", figure, 2.5);

    let (script, checkout) = (r#"cd "$0" && exec "$1" bundle colorful-snake"#, checkout());
    let bundle = meter.output(Run::of(&["sh", "-c", script, checkout.to_str().unwrap(), JUDGE]));
    meter.compile_as_judge("bundled-snake", &bundle);
    meter.inform(
        "colorful-snake: the same for its bundle",
        over_all_mixes(meter, "./bundled-snake"),
    );

    #[cfg(target_os = "linux")]
    {
        forbid_huge_pages(true);
        let figure = over_all_mixes(meter, &binary("colorful-snake"));
        forbid_huge_pages(false);
        meter.at_least("colorful-snake: the same without huge pages", figure, 1.8);
    }
}

fn speed_up(meter: &Meter, ours: &str, baseline: &str, workload: &str) -> f64 {
    meter.write("input", meter.output(Run::of(&["./workload", workload])));
    let [ours, baseline] =
        meter.race(21, [Run::of(&[ours]).on("input"), Run::of(&[baseline]).on("input")]);
    baseline / ours
}

/// The programs that this one starts inherit the setting.
#[cfg(target_os = "linux")]
fn forbid_huge_pages(forbid: bool) {
    let (flag, unused): (libc::c_ulong, libc::c_ulong) = (forbid.into(), 0);
    // SAFETY: this option takes only integers, and changes no memory.
    let status = unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, flag, unused, unused, unused) };
    assert_eq!(status, 0, "cannot set PR_SET_THP_DISABLE");
}
