//! Scenarios that read.

use crate::{Scenario, framed, on_thread};
use judgekit::buffered::println;
use judgekit::{marker::*, *};
use std::io;
use std::num::{NonZeroU8, ParseIntError};
use std::str::FromStr;

pub const SCENARIOS: &[Scenario] = &[
    ("names and shapes", names_and_shapes),
    ("types", types),
    ("lengths that read", || {
        input!(rows: [[u8; read_value!(usize)]; read_value!(usize) + 1]);
        let pair = read_value!((
            u8,
            [u8; {
                input!(length: usize);
                length
            }]
        ));
        println!("{rows:?} {pair:?}");
    }),
    ("sums", sums),
    ("sums on a thread", || {
        let _ = std::thread::spawn(sums).join();
    }),
    ("residues", || {
        loop {
            input!(residue: Residue<u8, 7>);
            println!("{}", residue.0 + read_value!(u8));
        }
    }),
    ("pairs on several threads", || {
        let read_pair = || {
            input!(a: u32, b: u32);
            println!("{}", b - a);
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..5000).for_each(|_| read_pair()));
            }
        });
    }),
    ("empty rows", || {
        input!(n: usize, rows: [[i64; 0]; n]);
        println!("{}", rows.len());
    }),
    ("input within run", || {
        framed(|_, output| {
            output.line(read_value!(i32));
            on_thread(|| println!("{}", read_value!(i32)));
            Ok(())
        })
    }),
    ("input, then run", || {
        echo_shared();
        echo_framed();
    }),
    ("run, then input", || {
        echo_framed();
        echo_shared();
    }),
    ("own scanner, then input", || {
        println!("{}", Scanner::new(io::stdin().lock()).word("a word").unwrap());
        echo_shared();
    }),
    ("std, then input", || {
        println!("{}", io::stdin().lines().next().unwrap().unwrap());
        echo_shared();
    }),
    ("input and std in turn", || {
        while !is_stdin_empty() {
            input_once!(count: usize, first: [u32; count]);
            let count = read_value_once!(usize);
            let lines = io::stdin().lines().take(count);
            println!("{first:?} {:?}", lines.map(Result::unwrap).collect::<Vec<_>>());
        }
    }),
    ("points", || {
        input!(points: [Point], last: u8);
        println!("{} {last}", points.iter().map(|point| point.0 - point.1).sum::<i32>());
    }),
    ("input within FromStr", || {
        input!(_: Greedy);
    }),
];

fn names_and_shapes() {
    input! {}
    input! {
        n: usize,
        mut a: [i64; n],
        edges: [(Usize1, Usize1); n - 1],
        _: u8,
        (from, (mut with, _)): (Isize1, (u8, char)),
        from_too: [[std::primitive::u8]; 2],
        input: ([Bytes; 1], marker::Chars,),
    }
    input!(from: [u8; (from + 2) as usize], turn: u8, drop: u8);
    a.push(0);
    with += 1;
    let in_closure: Vec<_> = (0..2).map(|_| read_value!(Usize1)).collect();
    println!("{a:?} {edges:?} {with} {from_too:?} {input:?} {from:?} {turn} {drop} {in_closure:?}");
    println!("{}", is_stdin_empty());
}

fn types() {
    fn generic<T: FromStr>() -> Vec<T> {
        read_value!([T; 2])
    }
    input! {
        standard: (bool, i128, u128, char, String, f32, f64, NonZeroU8, std::net::Ipv4Addr),
        one: Residue<u8, 7>,
        pairs: [(Residue<u8, 7>, self::Residue<u16, 5>); 1],
        point: Point,
    }
    println!("{standard:?}\n{} {} {} {}", one.0, pairs[0].0.0, pairs[0].1.0, point.0 - point.1);
    println!("{:?} {:?}", generic::<i8>(), generic::<bool>());
}

fn sums() {
    while !is_stdin_empty() {
        input!(pairs: [(u8, u8)]);
        pairs.iter().for_each(|(a, b)| println!("{}", a + b));
    }
}

fn echo_shared() {
    println!("{}", read_value!(String));
}

fn echo_framed() {
    framed(|input, output| input.word("a word").map(|word| output.line(word)));
}

struct Residue<T, const MODULUS: u8>(T);

impl<T: From<u8>, const MODULUS: u8> FromStr for Residue<T, MODULUS> {
    type Err = ParseIntError;
    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        Ok(Self((text.parse::<u8>()? % MODULUS).into()))
    }
}

struct Point(i32, i32);

impl Readable for Point {
    type Value = Self;
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        Ok(Self(input.number(what, ..)?, input.number(what, ..)?))
    }
}

struct Greedy;

impl FromStr for Greedy {
    type Err = ();
    fn from_str(_: &str) -> Result<Self, ()> {
        echo_shared();
        Ok(Self)
    }
}
