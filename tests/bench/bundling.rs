//! `judge bundle`

use crate::meter::{JUDGE, Meter, Run, checkout};

pub fn measure(meter: &mut Meter) {
    let checkout = checkout();
    let script = r#"cd "$0" && exec "$1" bundle "$2" --no-verify"#;
    let words = ["fifteen-puzzle", "colorful-snake", "snake-game"]
        .map(|problem| ["sh", "-c", script, checkout.to_str().unwrap(), JUDGE, problem]);
    let times = meter.medians(11, words.each_ref().map(|words| Run::of(words)));
    meter.at_most(
        "bundle: ms for the slowest, without the proof",
        times.into_iter().fold(0.0, f64::max),
        200.0,
    );
}
