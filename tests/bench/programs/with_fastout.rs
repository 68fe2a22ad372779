//! The sums of pairs, as a proconio user writes them.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input!(count: usize);
    for _ in 0..count {
        input!(a: i64, b: i64);
        println!("{}", a + b);
    }
}
