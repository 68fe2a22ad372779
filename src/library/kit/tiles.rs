//! The kit that sliding puzzles of every size share. Its moves and searches are its own, so that
//! a fault in [`crate::puzzle`] cannot hide.

use super::{Choices, Film, Frame, Style};
use crate::puzzle::read_boards;
use crate::{Result, Scanner};
use std::collections::HashMap;

/// A puzzle of `N` cells.
#[derive(Clone, Copy)]
pub struct Tiles<const N: usize> {
    /// The length of a row.
    pub columns: usize,
}

impl<const N: usize> Tiles<N> {
    /// A board from a random walk of up to `slides`, starting at the goal.
    pub fn near_goal(self, choices: &mut Choices, slides: usize) -> [u8; N] {
        let slides = choices.number(0..=slides);
        self.walked(choices, slides)
    }

    /// A board from a random walk of exactly `slides`, which never undoes its last slide.
    pub fn walked(self, choices: &mut Choices, slides: usize) -> [u8; N] {
        let (mut previous, mut board) = (Self::goal(), Self::goal());
        for _ in 0..slides {
            let mut onward = self.slides(board);
            onward.retain(|next| *next != previous);
            (previous, board) = (board, choices.pick(&onward));
        }
        board
    }

    /// Any arrangement; half of them cannot be solved.
    pub fn shuffled(self, choices: &mut Choices) -> [u8; N] {
        let mut board = Self::goal();
        for cell in 0..N - 1 {
            board.swap(cell, choices.number(cell..=N - 1));
        }
        board
    }

    /// Up to five boards from walks of up to `slides`, some of them unsolvable, as text.
    pub fn several(self, choices: &mut Choices, slides: usize) -> String {
        let board = |choices: &mut Choices| {
            let board = self.near_goal(choices, slides);
            self.text(if choices.chance(30) { self.flipped(board) } else { board })
        };
        (0..choices.number(1..=5)).map(|_| board(choices)).collect()
    }

    /// `count` shuffled boards, as text.
    pub fn many(self, choices: &mut Choices, count: usize) -> String {
        (0..count).map(|_| self.text(self.shuffled(choices))).collect()
    }

    /// The board with two tiles exchanged, which turns solvable into unsolvable and back.
    pub fn flipped(self, board: [u8; N]) -> [u8; N] {
        board.map(|tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile })
    }

    /// The plain format: a line a row.
    pub fn text(self, board: [u8; N]) -> String {
        let line = |row: &[String]| row.join(" ") + "\n";
        board.map(|tile| tile.to_string()).chunks(self.columns).map(line).collect()
    }

    /// The answers for boards in the plain format.
    pub fn brute_force(self, input: &str) -> String {
        let tiles: Vec<u8> = input.split_whitespace().map(|tile| tile.parse().unwrap()).collect();
        let answer = |board: &[u8]| match self.shortest_path(board.try_into().unwrap()) {
            Some(path) => format!("{}\n", path.len() - 1),
            None => "-1\n".to_string(),
        };
        tiles.chunks(N).map(answer).collect()
    }

    /// The boards of one shortest solution, both ends included, by breadth-first search from both
    /// ends. No parity rule is used: of a board and its [`Tiles::flipped`] twin exactly one can be
    /// solved, so the search sets out from both, and sees which one meets the goal.
    pub fn shortest_path(self, board: [u8; N]) -> Option<Vec<[u8; N]>> {
        let starts = [vec![board, self.flipped(board)], vec![Self::goal()]];
        let mut parents: [HashMap<_, _>; 2] =
            starts.clone().map(|starts| starts.into_iter().map(|start| (start, None)).collect());
        let mut frontiers = starts;
        let mut side = 0;
        let meeting = loop {
            if let Some(&met) =
                frontiers[side].iter().find(|at| parents[1 - side].contains_key(*at))
            {
                break met;
            }
            side = usize::from(frontiers[1].len() < frontiers[0].len());
            for from in std::mem::take(&mut frontiers[side]) {
                for next in self.slides(from) {
                    parents[side].entry(next).or_insert_with(|| {
                        frontiers[side].push(next);
                        Some(from)
                    });
                }
            }
        };
        let trail = |side: usize| {
            let parents = &parents[side];
            std::iter::successors(Some(meeting), move |at| parents[at])
        };
        let mut path: Vec<_> = trail(0).collect();
        path.reverse();
        path.extend(trail(1).skip(1));
        (path[0] == board).then_some(path)
    }

    /// Draws each board of the input, then the slides of the path that `solve` gives for it.
    pub fn draw(
        self,
        input: &mut Scanner,
        film: &mut Film,
        mut solve: impl FnMut([u8; N]) -> Option<Vec<[u8; N]>>,
    ) -> Result<()> {
        read_boards(input, self.columns, |board| {
            self.draw_path(film, board, solve(board));
            Ok(())
        })
    }

    fn draw_path(self, film: &mut Film, board: [u8; N], path: Option<Vec<[u8; N]>>) {
        let Some(path) = path else {
            return film.step(|| self.frame("cannot be solved -> -1".to_string(), board, 0));
        };
        let slides = path.len() - 1;
        film.step(|| self.frame(format!("start -> {slides}"), board, 0));
        for (done, pair) in path.windows(2).enumerate() {
            let (to, from) = (Self::blank(pair[0]), Self::blank(pair[1]));
            let direction = match (to.abs_diff(from), to < from) {
                (1, true) => "left",
                (1, false) => "right",
                (_, true) => "up",
                (_, false) => "down",
            };
            let tile = pair[1][to];
            let caption = format!("slide {tile} {direction}, {} to go", slides - done - 1);
            film.step(|| self.frame(caption, pair[1], tile));
        }
    }

    fn frame(self, caption: String, board: [u8; N], moved: u8) -> Frame {
        let mut frame = Frame::new(caption, 0..=N / self.columns - 1, 0..=self.columns - 1, (0, 0));
        for (cell, &tile) in board.iter().enumerate().filter(|(_, tile)| **tile != 0) {
            let away = u32::from(usize::from(tile) != cell + 1);
            let style = if tile == moved { Style::Head(away) } else { Style::Item(away) };
            frame.put((cell / self.columns, cell % self.columns), tile, style);
        }
        frame
    }

    /// The boards one slide away.
    pub fn slides(self, board: [u8; N]) -> Vec<[u8; N]> {
        let (blank, columns) = (Self::blank(board), self.columns);
        let touches_blank = |&cell: &usize| {
            (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns)
                == 1
        };
        let slide = |cell| {
            let mut next = board;
            next.swap(blank, cell);
            next
        };
        (0..N).filter(touches_blank).map(slide).collect()
    }

    fn blank(board: [u8; N]) -> usize {
        board.iter().position(|&tile| tile == 0).expect("a blank")
    }

    fn goal() -> [u8; N] {
        let mut board = std::array::from_fn(|cell| cell as u8);
        board.rotate_left(1);
        board
    }
}
