//! Generators, brute force and drawing, all on a model that follows the statement to the letter.

use crate::input::{Game, play_all};
use judgekit::kit::{Choices, Film, Frame, Kit, Shape, Style};
use judgekit::{Output, Result, Scanner};
use std::collections::{BTreeSet, VecDeque};

pub const KIT: Kit = Kit::new(
    &[
        Shape::small("tail-chase", |choices| {
            small(choices, Walk { side: 3, food: 40, careless: 3, decoys: 0 })
        }),
        Shape::small("walls", |choices| {
            small(choices, Walk { side: 4, food: 15, careless: 30, decoys: 5 })
        }),
        Shape::small("food-order", |choices| {
            small(choices, Walk { side: 4, food: 30, careless: 2, decoys: 15 })
        }),
        Shape::small("roomy", |choices| {
            small(choices, Walk { side: 8, food: 25, careless: 1, decoys: 0 })
        }),
        Shape::large("max", max),
    ],
    brute_force,
)
.with_drawing(draw);

type Cell = [i32; 2];

struct Model {
    game: Game,
    /// From head to tail.
    body: VecDeque<Cell>,
    covered: BTreeSet<Cell>,
    over: bool,
}

impl Model {
    fn new(game: Game) -> Self {
        Self { game, body: [[0, 0]].into(), covered: [[0, 0]].into(), over: false }
    }

    fn next_food(&self) -> Option<Cell> {
        self.game.food.get(self.body.len() - 1).copied()
    }

    /// The cell that a move leads to, unless it is fatal.
    fn survives(&self, letter: u8) -> Option<Cell> {
        let [row, column] = self.body[0];
        let target = match letter {
            b'U' => [row - 1, column],
            b'D' => [row + 1, column],
            b'L' => [row, column - 1],
            _ => [row, column + 1],
        };
        let inside =
            (0..self.game.height).contains(&target[0]) && (0..self.game.width).contains(&target[1]);
        let tail_leaves = self.body.back() == Some(&target) && self.next_food() != Some(target);
        (inside && !self.over && (tail_leaves || !self.covered.contains(&target))).then_some(target)
    }

    fn play(&mut self, letter: u8) -> i32 {
        let Some(target) = self.survives(letter) else {
            self.over = true;
            return -1;
        };
        if self.next_food() != Some(target) {
            self.covered.remove(&self.body.pop_back().unwrap());
        }
        self.body.push_front(target);
        self.covered.insert(target);
        self.body.len() as i32 - 1
    }

    fn frame(&self, event: &str) -> Frame {
        let at = |cell: Cell| (cell[0] as usize, cell[1] as usize);
        let caption = match self.next_food() {
            Some([row, column]) => format!("{event}; next food at ({row}, {column})"),
            None => event.to_string(),
        };
        let (rows, columns) = at([self.game.height - 1, self.game.width - 1]);
        let mut frame = Frame::new(caption, 0..=rows, 0..=columns, at(self.body[0]));
        if let Some(food) = self.next_food() {
            frame.put(at(food), "*", Style::Item(3));
        }
        for (index, &cell) in self.body.iter().enumerate() {
            let food = if self.next_food() == Some(cell) { "*" } else { "" };
            let (mark, style) = match index {
                0 if self.over => ("X", Style::Head(1)),
                0 => ("@", Style::Head(0)),
                _ => ("o", Style::Body(0)),
            };
            frame.put(at(cell), format_args!("{food}{mark}"), style);
        }
        frame
    }
}

/// The largest side, and the percentage of moves that find food, ignore danger, or add stray food.
struct Walk {
    side: i32,
    food: u64,
    careless: u64,
    decoys: u64,
}

fn small(choices: &mut Choices, walk: Walk) -> String {
    let (width, height) = (choices.number(1..=walk.side), choices.number(1..=walk.side));
    let mut model = Model::new(Game { width, height, food: Vec::new() });
    let (mut moves, mut after_the_end) = (Vec::new(), 0);
    while after_the_end < 3 && choices.more(25) {
        let mut letters = *b"RDLU";
        letters.rotate_left(choices.number(0..=3));
        let safe = letters.into_iter().find(|&letter| model.survives(letter).is_some());
        let letter =
            if choices.chance(walk.careless) { letters[0] } else { safe.unwrap_or(letters[0]) };
        // Food goes where the head is about to be, so that it does get eaten.
        if choices.chance(walk.food) {
            model.game.food.extend(model.survives(letter));
        }
        if choices.chance(walk.decoys) {
            model.game.food.push([choices.number(0..=height - 1), choices.number(0..=width - 1)]);
        }
        after_the_end += usize::from(model.play(letter) < 0);
        moves.push(letter);
    }
    text(&model.game, &moves)
}

/// LeetCode's limits: sides of 10^4, 50 foods and 10^4 moves.
fn max(choices: &mut Choices) -> String {
    let mut model = Model::new(Game { width: 10_000, height: 10_000, food: Vec::new() });
    let moves: Vec<u8> = (0..10_000).map(|_| choices.pick(b"RD")).collect();
    for (index, &letter) in moves.iter().enumerate() {
        if index % 200 == 0 {
            model.game.food.extend(model.survives(letter));
        }
        model.play(letter);
    }
    text(&model.game, &moves)
}

fn text(game: &Game, moves: &[u8]) -> String {
    let mut lines = vec![format!("{} {}", game.width, game.height), game.food.len().to_string()];
    lines.extend(game.food.iter().map(|[row, column]| format!("{row} {column}")));
    lines.push(moves.len().to_string());
    let letters: Vec<_> = moves.iter().map(|&letter| char::from(letter).to_string()).collect();
    lines.push(letters.join(" "));
    lines.join("\n") + "\n"
}

fn brute_force(input: &str) -> String {
    let (numbers, moves) = input.split_at(input.find(char::is_alphabetic).unwrap_or(input.len()));
    let numbers: Vec<i32> = numbers.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let food = numbers[3..].chunks_exact(2).map(|cell| [cell[0], cell[1]]).collect();
    let mut model = Model::new(Game { width: numbers[0], height: numbers[1], food });
    let letters = moves.bytes().filter(u8::is_ascii_alphabetic);
    letters.map(|letter| model.play(letter).to_string() + "\n").collect()
}

fn draw(input: &mut Scanner, film: &mut Film) -> Result<()> {
    let film = &std::cell::RefCell::new(film);
    let start = |game| {
        let mut model = Model::new(game);
        film.borrow_mut().step(|| model.frame("start"));
        move |letter| {
            let score = model.play(letter);
            film.borrow_mut().step(|| model.frame(&format!("{} -> {score}", char::from(letter))));
            score
        }
    };
    play_all(input, &mut Output::new(std::io::sink()), start)
}

#[test]
fn matches_the_brute_force() {
    KIT.check(3000, crate::solve);
}

#[test]
fn leetcodes_methods_match_the_brute_force() {
    KIT.check(500, crate::driver::solve);
}

#[test]
fn a_long_body_is_found_across_tiles() {
    KIT.check_input(&max(&mut Choices::seeded(0)), crate::solve);
    // A loop of 1200 cells through nine tiles: a snake of that length fits, and a longer one dies.
    let lap = ["R", "D", "L", "U"].map(|letter| letter.repeat(300)).concat();
    for length in [1199, 1200, 1201] {
        let mut model = Model::new(Game { width: 400, height: 301, food: Vec::new() });
        for letter in lap.bytes().take(length - 1) {
            model.game.food.extend(model.survives(letter));
            model.play(letter);
        }
        KIT.check_input(&text(&model.game, lap.repeat(2).as_bytes()), crate::solve);
    }
}

#[test]
fn a_wall_stands_wherever_in_its_tile_it_is() {
    for side in [1, 63, 64, 65, 127, 128, 129, 200, 256] {
        for letter in *b"RD" {
            let game = Game { width: side, height: side, food: vec![[0, 5], [5, 0]] };
            KIT.check_input(&text(&game, &[letter; 1500]), crate::solve);
        }
    }
}
