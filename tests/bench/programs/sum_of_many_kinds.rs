use judgekit::{buffered::println, input, marker::*};

fn main() {
    input! { n: usize, a: [i64; n], edges: [(Usize1, Usize1); n - 1], s: Chars, x: f64 }
    if s.is_empty() {
        std::process::exit(0);
    }
    println!("{} {} {x}", a.iter().sum::<i64>(), edges.len());
}
