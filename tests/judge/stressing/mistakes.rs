//! Deliberately wrong solutions: `mistakes PROBLEM MISTAKE`. The stress tests build this file on
//! its own. With the mistake `none`, each is right.

use std::collections::{HashMap, VecDeque};

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = &mut input.split_whitespace();
    match (arguments[1].as_str(), arguments[2].as_str()) {
        ("snake-game", mistake) => snake_game(words, mistake),
        ("colorful-snake", mistake) => colorful_snake(words, mistake),
        ("sliding-puzzle", mistake) => puzzle(words, 2, 3, mistake),
        ("eight-puzzle", mistake) => puzzle(words, 3, 3, mistake),
        (_, mistake) => puzzle(words, 4, 4, mistake),
    }
}

type Words<'a> = std::str::SplitWhitespace<'a>;

fn number(words: &mut Words) -> i32 {
    words.next().unwrap().parse().unwrap()
}

fn snake_game(words: &mut Words, mistake: &str) {
    let (mut width, mut height) = (number(words), number(words));
    if mistake == "sides-swapped" {
        (width, height) = (height, width);
    }
    let mut food: VecDeque<_> =
        (0..number(words)).map(|_| (number(words), number(words))).collect();
    let (mut body, mut score) = (VecDeque::from([(0, 0)]), 0);
    for letter in words.skip(1) {
        let (row, column) = body[0];
        let head = match letter {
            "U" => (row - 1, column),
            "D" => (row + 1, column),
            "L" if column == 0 && mistake == "wraps-left" => (row - 1, width - 1),
            "L" => (row, column - 1),
            _ => (row, column + 1),
        };
        let hit_early = mistake == "collides-before-the-tail-moves" && body.contains(&head);
        let eaten = match mistake {
            "eats-later-food" => food.iter().position(|&cell| cell == head),
            "reads-past-the-last-food" => (food[0] == head).then_some(0),
            _ => (food.front() == Some(&head)).then_some(0),
        };
        if let Some(index) = eaten.filter(|_| mistake != "eats-twice") {
            food.remove(index);
        }
        match eaten {
            None if mistake != "cells-stay-occupied" => _ = body.pop_back(),
            Some(_) if mistake == "drops-the-tail-on-food" => _ = body.pop_back(),
            _ => {}
        }
        let inside = (0..height).contains(&head.0) && (0..width).contains(&head.1);
        let alive = score >= 0 && inside && !hit_early && !body.contains(&head);
        score = if alive { score + i32::from(eaten.is_some()) } else { -1 };
        body.push_front(head);
        println!("{score}");
    }
}

fn colorful_snake(words: &mut Words, mistake: &str) {
    let (_, snack_count, _) = (number(words), number(words), number(words));
    let mut snacks: HashMap<_, _> =
        (0..snack_count).map(|_| ((number(words), number(words)), number(words))).collect();
    let (mut body, mut colours) = (VecDeque::from([(1, 1)]), VecDeque::from([0]));
    while let Some(letter) = words.next() {
        let (row, column) = body[0];
        let head = match letter {
            "G" => (row - 1, column),
            "D" => (row + 1, column),
            "L" => (row, column - 1),
            "P" => (row, column + 1),
            _ => {
                let cell = (number(words), number(words));
                let segment = body.iter().position(|&at| at == cell).map(|index| colours[index]);
                let snack = snacks.get(&cell).copied().filter(|_| mistake == "sees-snacks");
                println!("{}", segment.or(snack).unwrap_or(-1));
                continue;
            }
        };
        assert!(mistake != "fears-its-tail" || !body.contains(&head));
        let snack = match mistake {
            "snacks-stay" => snacks.get(&head).copied(),
            _ => snacks.remove(&head),
        };
        match snack {
            Some(colour) if mistake == "grows-at-the-tail" => colours.push_back(colour),
            Some(colour) => colours.push_front(colour),
            None => _ = body.pop_back(),
        }
        body.push_front(head);
    }
}

/// Iterative deepening, after a parity check.
fn puzzle(words: &mut Words, rows: usize, columns: usize, mistake: &str) {
    let tiles: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();
    let boards = tiles.chunks(rows * columns).take(if mistake == "reads-one-board" {
        1
    } else {
        usize::MAX
    });
    for board in boards {
        let mut search = Search { board: board.to_vec(), columns };
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let smaller_after = |cell: usize| {
            board[cell..].iter().filter(|&&tile| 0 < tile && tile < board[cell]).count()
        };
        let inversions: usize = (0..board.len()).map(smaller_after).sum();
        let blank_rows = (rows - 1 - blank / columns) * (columns - 1);
        let estimate = search.manhattan();
        if (inversions + blank_rows) % 2 == 1 && mistake != "assumes-solvable" {
            println!("-1");
        } else if mistake == "trusts-manhattan" {
            println!("{estimate}");
        } else {
            let first = if mistake == "always-slides" { 1 } else { 0 };
            println!("{}", (first..).find(|&slides| search.ends_in(slides, blank, blank)).unwrap());
        }
    }
}

struct Search {
    board: Vec<usize>,
    columns: usize,
}

impl Search {
    fn apart(&self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns)
            + (a % self.columns).abs_diff(b % self.columns)
    }

    fn manhattan(&self) -> usize {
        let tiles = self.board.iter().enumerate().filter(|(_, tile)| **tile != 0);
        tiles.map(|(cell, tile)| self.apart(cell, tile - 1)).sum()
    }

    fn ends_in(&mut self, slides: usize, blank: usize, previous: usize) -> bool {
        if self.manhattan() > slides {
            return false;
        }
        slides == 0
            || (0..self.board.len()).any(|cell| {
                cell != previous && self.apart(cell, blank) == 1 && {
                    self.board.swap(blank, cell);
                    let found = self.ends_in(slides - 1, cell, blank);
                    self.board.swap(blank, cell);
                    found
                }
            })
    }
}
