//! The sums of pairs in the short form. With the argument `captured`, they go through `std::fmt`.

use judgekit::{buffered::println, input};

fn main() {
    input!(count: usize);
    if std::env::args().nth(1).as_deref() == Some("captured") {
        for _ in 0..count {
            input!(a: i64, b: i64);
            let sum = a + b;
            println!("{sum}");
        }
    } else {
        for _ in 0..count {
            input!(a: i64, b: i64);
            println!("{}", a + b);
        }
    }
}
