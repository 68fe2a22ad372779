//! The sums of pairs in the short form. With the argument `captured`, they go through `std::fmt`.
//! With `array`, it prints one sum of all the numbers.

use judgekit::{buffered::println, input};

fn main() {
    input!(count: usize);
    match std::env::args().nth(1).as_deref() {
        Some("array") => {
            input!(numbers: [i64; 2 * count]);
            println!("{}", numbers.into_iter().fold(0, i64::wrapping_add));
        }
        Some("captured") => {
            for _ in 0..count {
                input!(a: i64, b: i64);
                let sum = a + b;
                println!("{sum}");
            }
        }
        _ => {
            for _ in 0..count {
                input!(a: i64, b: i64);
                println!("{}", a + b);
            }
        }
    }
}
