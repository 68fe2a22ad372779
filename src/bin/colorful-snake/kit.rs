//! Generators, brute force and drawing, all on a model that really moves the snake.

use crate::input::{Command, Header, Snack};
use judgekit::kit::{Choices, Film, Frame, Kit, Shape, Style};
use judgekit::{Result, Scanner};
use std::collections::{BTreeMap, HashSet, VecDeque};

pub const KIT: Kit = Kit::new(
    &[
        Shape::small("tail-chase", |choices| small(choices, 2, 60)),
        Shape::small("revisit", |choices| small(choices, 3, 30)),
        Shape::small("crowded", |choices| small(choices, 5, 80)),
        Shape::small("roomy", |choices| small(choices, 12, 25)),
        Shape::large("max", max),
    ],
    brute_force,
)
.with_drawing(draw);

/// A row and a column, from 1.
type Cell = (usize, usize);

struct Model {
    side: usize,
    snacks: BTreeMap<Cell, u32>,
    /// Both from head to tail.
    body: VecDeque<Cell>,
    colours: VecDeque<u32>,
    covered: HashSet<Cell>,
}

impl Model {
    fn new(side: usize) -> Self {
        let start = [(1, 1)];
        Self {
            side,
            snacks: BTreeMap::new(),
            body: start.into(),
            colours: [0].into(),
            covered: start.into(),
        }
    }

    fn target(&self, letter: char) -> Cell {
        let (row, column) = self.body[0];
        match letter {
            'G' => (row - 1, column),
            'D' => (row + 1, column),
            'L' => (row, column - 1),
            _ => (row, column + 1),
        }
    }

    fn may_enter(&self, cell: Cell) -> bool {
        let inside = [cell.0, cell.1].iter().all(|index| (1..=self.side).contains(index));
        inside && (!self.covered.contains(&cell) || self.body.back() == Some(&cell))
    }

    fn enter(&mut self, cell: Cell) {
        match self.snacks.remove(&cell) {
            Some(colour) => self.colours.push_front(colour),
            None => _ = self.covered.remove(&self.body.pop_back().unwrap()),
        }
        self.body.push_front(cell);
        self.covered.insert(cell);
    }

    fn answer(&self, cell: Cell) -> i64 {
        let segment = self.body.iter().position(|&at| at == cell);
        segment.map_or(-1, |segment| self.colours[segment].into())
    }

    fn frame(&self, caption: String) -> Frame {
        let mut frame = Frame::new(caption, 1..=self.side, 1..=self.side, self.body[0]);
        for (&cell, &colour) in &self.snacks {
            frame.put(cell, format_args!("*{colour}"), Style::Item(colour));
        }
        for (&cell, &colour) in self.body.iter().zip(&self.colours) {
            frame.put(cell, colour, Style::Body(colour));
        }
        frame.put(self.body[0], format_args!("@{}", self.colours[0]), Style::Head(self.colours[0]));
        frame
    }
}

/// A legal walk. A cell gets its snack, `snack_percent` of the time, when it is first met.
fn small(choices: &mut Choices, largest_side: usize, snack_percent: u64) -> String {
    let side = choices.number(1..=largest_side);
    let mut model = Model::new(side);
    let mut met = HashSet::from([(1, 1)]);
    let (mut snacks, mut commands) = (Vec::new(), Vec::new());
    while choices.more(30) {
        let mut letters = ['P', 'D', 'L', 'G'];
        letters.rotate_left(choices.number(0..=3));
        let legal = letters.into_iter().find(|&letter| model.may_enter(model.target(letter)));
        let letter = legal.filter(|_| !choices.chance(40));
        let cell = match letter {
            Some(letter) => model.target(letter),
            None if choices.chance(40) => (choices.number(1..=side), choices.number(1..=side)),
            None => model.body[choices.number(0..=model.body.len() - 1)],
        };
        if choices.chance(snack_percent) & met.insert(cell) {
            let colour = choices.number(0..=(side * side - 1) as u32);
            model.snacks.insert(cell, colour);
            snacks.push(format!("{} {} {colour}\n", cell.0, cell.1));
        }
        if let Some(letter) = letter {
            model.enter(cell);
            commands.push(format!("{letter}\n"));
        } else {
            commands.push(format!("Z {} {}\n", cell.0, cell.1));
        }
    }
    text(side, &snacks, &commands)
}

/// The judge's limits. The snake sweeps the board row by row; half of the commands are queries.
fn max(choices: &mut Choices) -> String {
    const SIDE: usize = 2000;
    const COUNT: usize = 1_000_000;
    let swept = |step: usize| {
        let (row, along) = (step / SIDE, step % SIDE);
        (row + 1, if row % 2 == 0 { along + 1 } else { SIDE - along })
    };
    let mut free: Vec<usize> = (1..SIDE * SIDE).collect();
    let (mut snacks, mut commands, mut head) = (Vec::new(), Vec::new(), 0);
    for _ in 0..COUNT {
        let (row, column) = swept(free.swap_remove(choices.number(0..=free.len() - 1)));
        snacks.push(format!("{row} {column} {}\n", choices.number(0..=SIDE * SIDE - 1)));
        commands.push(if choices.chance(50) {
            let near_head = choices.chance(50);
            let range = if near_head { head - head / 4..=head } else { 0..=SIDE * SIDE - 1 };
            let (row, column) = swept(choices.number(range));
            format!("Z {row} {column}\n")
        } else {
            head += 1;
            let along = ["P\n", "L\n"][head / SIDE % 2];
            if head % SIDE == 0 { "D\n" } else { along }.to_string()
        });
    }
    text(SIDE, &snacks, &commands)
}

fn text(side: usize, snacks: &[String], commands: &[String]) -> String {
    format!("{side} {} {}\n{}{}", snacks.len(), commands.len(), snacks.concat(), commands.concat())
}

fn brute_force(input: &str) -> String {
    let mut lines = input.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let number = |word: &str| word.parse::<usize>().unwrap();
    let mut model = Model::new(number(lines.next().unwrap()[0]));
    let mut answers = String::new();
    for line in lines {
        match line[..] {
            ["Z", row, column] => {
                answers += &format!("{}\n", model.answer((number(row), number(column))))
            }
            [row, column, colour] => {
                _ = model.snacks.insert((number(row), number(column)), number(colour) as u32)
            }
            _ => model.enter(model.target(line[0].parse().unwrap())),
        }
    }
    answers
}

fn draw(input: &mut Scanner, film: &mut Film) -> Result<()> {
    let Header { side, snacks, commands } = Header::read(input)?;
    let place = |cell: u32| ((cell / side + 1) as usize, (cell % side + 1) as usize);
    let mut model = Model::new(side as usize);
    for _ in 0..snacks {
        let snack = Snack::read(input, side)?;
        if model.snacks.insert(place(snack.cell), snack.colour).is_some() || snack.cell == 0 {
            return Err(snack.misplaced(side, input.line_number()));
        }
    }
    film.step(|| model.frame("start".to_string()));
    let mut head = (0, 0);
    for _ in 0..commands {
        let command = Command::read(input, side, &mut head)?;
        let cell = place(command.cell);
        if command.if_move == 0 {
            film.step(|| model.frame(format!("Z {} {} -> {}", cell.0, cell.1, model.answer(cell))));
        } else if model.may_enter(cell) {
            let letter: String = "GDLP".matches(|letter| model.target(letter) == cell).collect();
            model.enter(cell);
            film.step(|| model.frame(letter));
        } else {
            return Err(command.collision(side, input.line_number()));
        }
    }
    Ok(())
}

#[test]
fn matches_the_brute_force() {
    KIT.check(3000, crate::solve);
}

#[test]
fn matches_the_brute_force_across_batches_and_buffers() {
    let (side, count) = (700, 699);
    let snacks: Vec<_> =
        (2..=side).map(|column| format!("1 {column} {}\n", column * 1_428_571)).collect();
    let mut choices = Choices::seeded(0);
    let mut commands = Vec::new();
    for letter in ["P\n", "D\n"].iter().flat_map(|letter| vec![letter; count]) {
        commands.push(letter.to_string());
        commands.extend((0..8).map(|_| format!("Z 1 {}\n", choices.number(1..=side))));
    }
    KIT.check_input(&text(side, &snacks, &commands), crate::solve);
}

/// Every move of a whole batch eats, and later the tail leaves cells behind.
#[test]
fn matches_the_brute_force_on_a_winding_feast() {
    let side = 50;
    let cells = (1..=side).flat_map(|row| (1..=side).map(move |column| (row, column))).skip(1);
    let snacks: Vec<_> = cells
        .filter(|&(row, _)| row <= 30)
        .map(|(row, column)| format!("{row} {column} {}\n", 100 * row + column))
        .collect();
    let mut commands = Vec::new();
    for row in 1..=40 {
        commands.extend(vec![["L\n", "p\n"][row % 2].to_string(); side - 1]);
        commands.push("D\n".to_string());
    }
    commands
        .extend((1..=side * side).map(|at| format!("Z {} {}\n", at % side + 1, at.div_ceil(side))));
    KIT.check_input(&text(side, &snacks, &commands), crate::solve);
}
