//! Where a group of tiles can be. A state is a zone (the cells that the group covers, and the
//! free region that the blank is in) and an order (of the tiles, read row by row).
//! A sideways slide keeps the order; any other lifts one tile over up to three: a turn.

use judgekit::puzzle::neighbours;

pub struct Layouts {
    pub orders: usize,
    pub zones: Vec<Zone>,
    /// By covered cells and blank: the zone, then a byte for the turn by which the tile above
    /// the blank got there from the blank's cell, and one for the tile below.
    pub places: Vec<u32>,
    /// By turn and order: the new order. Turn 0 changes nothing.
    pub turns: Vec<u16>,
}

pub struct Zone {
    /// Every slide flips it.
    pub parity: usize,
    /// The zone and the turn of each slide.
    pub slides: Vec<(usize, usize)>,
}

impl Layouts {
    pub fn new(side: usize, size: usize) -> Self {
        let all = 0..side * side;
        let sets = (0..1usize << all.end).filter(|cells| cells.count_ones() as usize == size);
        let sets: Vec<_> = sets.collect();
        let beside = |cell| neighbours(cell, side, side).into_iter().flatten();
        // The turn of the tile on `to` that has come from `from`.
        let turn = |cells: usize, from: usize, to: usize| {
            let [old, new] = [from, to].map(|cell| ((cells ^ 1 << to) % (1 << cell)).count_ones());
            usize::from(old != new) * (old as usize * size + new as usize)
        };
        let covered = |cells: usize| all.clone().filter(move |cell| cells >> cell & 1 == 1);
        let mut places = vec![0; 16 << all.end];
        let mut zones = Vec::new();
        for &cells in &sets {
            let parity = covered(cells).map(|cell| cell / side + cell % side).sum::<usize>() % 2;
            let mut done = cells;
            while all.contains(&(done.trailing_ones() as usize)) {
                let mut region = vec![done.trailing_ones() as usize];
                while let Some(blank) = region.pop() {
                    done |= 1 << blank;
                    region.extend(beside(blank).filter(|cell| done >> cell & 1 == 0));
                    let [above, .., below] = neighbours(blank, side, side).map(|to| {
                        to.filter(|to| cells >> to & 1 == 1).map_or(0, |to| turn(cells, blank, to))
                    });
                    places[cells * 16 + blank] = (zones.len() | above << 16 | below << 24) as u32;
                }
                zones.push(Zone { parity, slides: Vec::new() });
            }
        }
        let zone = |cells: usize, blank: usize| places[cells * 16 + blank] as u16 as usize;
        for &cells in &sets {
            for from in covered(cells) {
                for to in beside(from).filter(|cell| cells >> cell & 1 == 0) {
                    let moved = cells ^ 1 << from ^ 1 << to;
                    zones[zone(cells, to)].slides.push((zone(moved, from), turn(moved, from, to)));
                }
            }
        }

        let orders = (1..=size).product();
        let mut turns = vec![0; size * size * orders];
        for order in 0..orders {
            let (mut tiles, mut rest) = (Vec::new(), order);
            for count in 1..=size {
                tiles.iter_mut().for_each(|tile| *tile += usize::from(*tile >= rest % count));
                tiles.insert(0, rest % count);
                rest /= count;
            }
            for turn in (0..size * size).filter(|turn| (turn / size).abs_diff(turn % size) < side) {
                let mut turned = tiles.clone();
                let tile = turned.remove(turn / size);
                turned.insert(turn % size, tile);
                turns[turn * orders + order] = rank(&turned) as u16;
            }
        }
        Self { orders, zones, places, turns }
    }
}

/// The number of an order, from 0 for sorted tiles.
pub fn rank(tiles: &[usize]) -> usize {
    (0..tiles.len()).fold(0, |rank, at| {
        rank * (tiles.len() - at) + tiles[at..].iter().filter(|&&tile| tile < tiles[at]).count()
    })
}
