//! Works out which line of play a variation may belong to. A record gives only the number of its first move.
//!
//! Most programs write the latest variation first, so that each branches from the line just read. Others write the
//! earliest first, so that it may also branch from a line that this one has branched from.

use std::collections::HashSet;

/// The moves that a line of play does not share with the one that it branches from. Their nodes are consecutive.
#[derive(Clone, Copy)]
struct OwnMoves {
    /// How many moves come before them.
    start: usize,
    /// How many moves the whole line has.
    end: usize,
    last_node: usize,
}

/// A node from which a variation may start.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub(super) node: usize,
    /// How many lines the variation would then lie within.
    within: usize,
}

#[derive(Default)]
pub(super) struct Branches {
    /// The lines that the current one lies within, from the main line inwards.
    outer: Vec<OwnMoves>,
    /// How many moves the current line shares with the last of those.
    start: usize,
    /// The nodes after which the record has announced a variation, with a `+`.
    pub(super) announced: HashSet<usize>,
}

impl Branches {
    /// Ends the current line, which has `end` moves, and lists the places for a variation after `depth` moves, the
    /// likeliest first. `on_this_line` is the current line's node at that depth, if it is long enough.
    pub(super) fn forks(
        &mut self,
        end: usize,
        last_node: usize,
        depth: usize,
        on_this_line: Option<usize>,
    ) -> Vec<Fork> {
        self.outer.push(OwnMoves { start: self.start, end, last_node });
        let mut forks = Vec::from_iter(on_this_line.map(|node| Fork { node, within: self.outer.len() }));
        for (index, pair) in self.outer.windows(2).enumerate().rev() {
            let (line, inner) = (pair[0], pair[1]);
            if inner.start < depth && depth <= line.end {
                forks.push(Fork { node: line.last_node - (line.end - depth), within: index + 1 });
            }
        }
        forks.sort_by_key(|fork| !self.announced.contains(&fork.node));
        forks
    }

    /// Begins a variation after `depth` moves.
    pub(super) fn begin(&mut self, fork: Fork, depth: usize) {
        self.outer.truncate(fork.within);
        while self.outer.len() > 1 && self.outer.pop_if(|line| line.start >= depth).is_some() {}
        self.start = depth;
    }
}
