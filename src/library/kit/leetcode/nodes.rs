//! Linked lists and binary trees. Nothing here recurses, so they can be of any depth.
//!
//! The nodes themselves are declared in the solution's own crate, as on LeetCode, so that it can
//! add its own `impl`s to them. These traits are how we reach their fields.

use super::value::{Value, ValueKind};
use super::{Answer, Argument};
use crate::Result;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

type Link<Node> = Option<Rc<RefCell<Node>>>;

pub trait List: Sized {
    fn link(value: i32, next: Option<Box<Self>>) -> Self;
    fn value(&self) -> i32;
    fn rest(&self) -> Option<&Self>;
}

pub trait Tree: Sized {
    fn leaf(value: i32) -> Self;
    fn value(&self) -> i32;
    /// The left one, and the right one.
    fn children(&mut self) -> [&mut Link<Self>; 2];
}

/// The answer of a solution that returns how much of its argument counts.
pub struct Prefix<T>(pub i32, pub Vec<T>);

impl<Node: List> Argument for Option<Box<Node>> {
    fn read(value: &Value, what: &str) -> Result<Self> {
        let values = Vec::<i32>::read(value, what)?.into_iter();
        Ok(values.rfold(None, |next, value| Some(Box::new(Node::link(value, next)))))
    }
}

impl<Node: List> Answer for Option<Box<Node>> {
    fn write(&self, text: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.rest());
        nodes.map(Node::value).collect::<Vec<_>>().write(text);
    }
}

/// The first entry is the root. Then each node that exists, in turn, takes two for its children.
impl<Node: Tree> Argument for Link<Node> {
    fn read(value: &Value, what: &str) -> Result<Self> {
        let node = |entry: &Value| match entry.kind {
            ValueKind::Null => Ok(None),
            _ => i32::read(entry, what).map(|value| Some(Rc::new(RefCell::new(Node::leaf(value))))),
        };
        let mut entries = value.items(what)?.iter();
        let root = entries.next().map_or(Ok(None), node)?;
        let mut parents: VecDeque<_> = root.iter().cloned().collect();
        while let Some(parent) = parents.pop_front() {
            for (child, entry) in parent.borrow_mut().children().into_iter().zip(&mut entries) {
                *child = node(entry)?;
                parents.extend(child.clone());
            }
        }
        match entries.find(|entry| !matches!(entry.kind, ValueKind::Null)) {
            Some(orphan) => Err(orphan.mismatch(what, "no node without a parent")),
            None => Ok(root),
        }
    }
}

impl<Node: Tree> Answer for Link<Node> {
    fn write(&self, text: &mut String) {
        let mut entries: Vec<_> = in_level_order(self).map(value_of).collect();
        while entries.last() == Some(&None) {
            entries.pop();
        }
        entries.write(text);
    }
}

impl<T: Answer> Answer for Prefix<T> {
    fn write(&self, text: &mut String) {
        let Self(length, items) = self;
        length.write(text);
        text.push(' ');
        items[..items.len().min((*length).max(0) as usize)].write(text);
    }
}

/// Some statements name a node of the tree by its value.
pub fn node_of<Node: Tree>(root: &Link<Node>, value: i32) -> Link<Node> {
    in_level_order(root).flatten().find(|node| node.borrow().value() == value)
}

pub fn value_of<Node: Tree>(link: Link<Node>) -> Option<i32> {
    link.map(|node| node.borrow().value())
}

/// The root's link, and then both links of each node.
fn in_level_order<Node: Tree>(root: &Link<Node>) -> impl Iterator<Item = Link<Node>> {
    let mut links = VecDeque::from([root.clone()]);
    std::iter::from_fn(move || {
        let link = links.pop_front()?;
        if let Some(node) = &link {
            links.extend(node.borrow_mut().children().map(|child| child.clone()));
        }
        Some(link)
    })
}
