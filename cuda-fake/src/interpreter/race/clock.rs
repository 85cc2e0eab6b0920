//! Vector clocks over millions of threads.
//!
//! A clock is a binary trie whose nodes never change and are shared. Copying one is free, and joining
//! two costs only as much as they differ, so a counter that every block adds to stays cheap.

use std::rc::Rc;

use crate::interpreter::WARP;

pub type Times = [u32; WARP];

/// For each key, a time for each lane. All others are 0.
#[derive(Clone, Default)]
pub struct Clock(Option<Rc<Node>>);

enum Node {
    Leaf(u64, Times),
    /// The lowest bit of a key chooses at the root, the next bit below that, and so on.
    Branch([Clock; 2]),
}

impl Clock {
    pub fn of(key: u64, times: Times) -> Self {
        Self(Some(Rc::new(Node::Leaf(key, times))))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn time(&self, key: u64, lane: usize) -> u32 {
        let (mut clock, mut path) = (self, key);
        loop {
            match clock.0.as_deref() {
                Some(Node::Branch(children)) => {
                    (clock, path) = (&children[path as usize & 1], path >> 1)
                }
                Some(Node::Leaf(found, times)) if *found == key => return times[lane],
                _ => return 0,
            }
        }
    }

    #[inline]
    pub fn join(&mut self, other: &Self) {
        if !other.is_empty() && !self.is(other) {
            *self = self.joined(other, 0);
        }
    }

    fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    fn children(&self, depth: u32) -> [Self; 2] {
        let mut children = <[Self; 2]>::default();
        match self.0.as_deref() {
            Some(Node::Branch(both)) => children.clone_from(both),
            Some(Node::Leaf(key, _)) => children[(key >> depth) as usize & 1] = self.clone(),
            None => {}
        }
        children
    }

    /// Where one side already has it all, the result is that side's own node.
    fn joined(&self, other: &Self, depth: u32) -> Self {
        match (self.0.as_deref(), other.0.as_deref()) {
            (None, _) => other.clone(),
            (_, None) => self.clone(),
            _ if self.is(other) => self.clone(),
            (Some(Node::Leaf(key, ours)), Some(Node::Leaf(same, theirs))) if key == same => {
                match std::array::from_fn(|lane| ours[lane].max(theirs[lane])) {
                    times if times == *theirs => other.clone(),
                    times if times == *ours => self.clone(),
                    times => Self::of(*key, times),
                }
            }
            _ => {
                let (ours, theirs) = (self.children(depth), other.children(depth));
                let both = [0, 1].map(|side| ours[side].joined(&theirs[side], depth + 1));
                let equals =
                    |children: &[Self; 2]| both[0].is(&children[0]) && both[1].is(&children[1]);
                match () {
                    () if equals(&theirs) => other.clone(),
                    () if equals(&ours) => self.clone(),
                    () => Self(Some(Rc::new(Node::Branch(both)))),
                }
            }
        }
    }
}
