//! The sums of pairs, as a proconio user writes them. With `array`, one sum of all the numbers.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input!(count: usize);
    if std::env::args().nth(1).as_deref() == Some("array") {
        input!(numbers: [i64; 2 * count]);
        println!("{}", numbers.into_iter().fold(0, i64::wrapping_add));
    } else {
        for _ in 0..count {
            input!(a: i64, b: i64);
            println!("{}", a + b);
        }
    }
}
