//! The orders in which a group's tiles can be read, row by row, and how slides change them.
//!
//! A sideways slide never changes the order. A vertical one takes a tile past the cells that lie
//! between its old and its new place, and so past any of the group's tiles there:
//!
//! ```text
//! . a . b        . . . b
//! c _ . .   ->   c a . .      the order a b c becomes b c a
//! ```
//!
//! Such a change is a *turn*: here, the tile at index 0 of the order went to index 2.

/// An order's place in the sorted list of all orders: `a b c` is 0, `a c b` 1, and `c b a` 5.
pub type Order = u16;

/// A turn, as `old index * the group's size + new index`.
#[derive(Clone, Copy, PartialEq)]
pub struct Turn(pub u8);

impl Turn {
    /// The turn that changes nothing.
    pub const NONE: Self = Self(0);

    pub fn new(size: usize, old_index: usize, new_index: usize) -> Self {
        if old_index == new_index { Self::NONE } else { Self((old_index * size + new_index) as u8) }
    }
}

/// What every turn does to every order, for groups of one size.
pub struct Orders {
    pub count: usize,
    /// A row for each turn, and in it a new order for each old one.
    turned: Vec<Order>,
}

impl Orders {
    /// For groups of `size` tiles, on a board of `side` by `side`.
    pub fn new(side: usize, size: usize) -> Self {
        let count = (1..=size).product();
        let mut turned = vec![0; size * size * count];
        let mut moved = Vec::new();
        for order in 0..count {
            let tiles = tiles_in_order(size, order);
            for old_index in 0..size {
                // A slide passes fewer than `side` cells, so longer turns never happen.
                for new_index in (0..size).filter(|index| index.abs_diff(old_index) < side) {
                    moved.clone_from(&tiles);
                    let tile = moved.remove(old_index);
                    moved.insert(new_index, tile);
                    let Turn(row) = Turn::new(size, old_index, new_index);
                    turned[usize::from(row) * count + order] = order_of(&moved);
                }
            }
        }
        Self { count, turned }
    }

    /// What `turn` makes of each order.
    pub fn row(&self, turn: Turn) -> &[Order] {
        &self.turned[usize::from(turn.0) * self.count..][..self.count]
    }

    #[inline(always)]
    pub fn after(&self, turn: Turn, order: Order) -> Order {
        self.turned[usize::from(turn.0) * self.count + usize::from(order)]
    }
}

/// Each tile gives one digit of the order's number: how many later tiles are smaller. The last
/// digit is in base 1, the one before it in base 2, and so on.
pub fn order_of(tiles: &[usize]) -> Order {
    let mut order = 0;
    for (index, tile) in tiles.iter().enumerate() {
        let smaller = tiles[index..].iter().filter(|&later| later < tile).count();
        order = order * (tiles.len() - index) + smaller;
    }
    order as Order
}

/// The inverse of `order_of`, for the tiles from 0 to `size - 1`. It works from the last tile back.
fn tiles_in_order(size: usize, mut order: usize) -> Vec<usize> {
    let mut tiles = Vec::new();
    for base in 1..=size {
        let smaller = order % base;
        order /= base;
        for later in &mut tiles {
            *later += usize::from(*later >= smaller);
        }
        tiles.insert(0, smaller);
    }
    tiles
}
