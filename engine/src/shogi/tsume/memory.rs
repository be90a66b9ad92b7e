//! The mate solver's three tables: results that always hold, results that hold only on one path, and proof numbers for
//! a given number of plies left.

use super::proof::{Escape, FOREVER, Proof, ProofNumbers, Span};
use super::table::Table;

/// An odd number with well-mixed bits.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What is true of a position however it is reached.
#[derive(Clone, Copy, Default)]
struct Bounds {
    mate: Option<u16>,
    /// Every mate takes at least this many plies.
    min_plies: u16,
}

/// An escape that relies on repeating a position of the current path, and so holds only on that path.
#[derive(Clone, Copy, Default)]
struct PathEscape {
    plies: u16,
    repeats: Span,
    /// The path's hash at the last step in `repeats`.
    path_hash: u64,
}

struct Step {
    key: u64,
    /// A hash of the path as far as here.
    path_hash: u64,
}

pub(super) struct Memory {
    bounds: Table<Bounds>,
    path_escapes: Table<PathEscape>,
    /// Keyed by [`with_plies`].
    numbers: Table<ProofNumbers>,
    path: Vec<Step>,
}

/// Mixes the plies left into a key, so that a cycle cannot make a position's proof numbers depend on themselves.
fn with_plies(key: u64, left: u16) -> u64 {
    key ^ u64::from(left).wrapping_mul(MIXER)
}

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        let [bounds, path_escapes, numbers] = [bytes / 2, bytes / 8, bytes / 8 * 3];
        Self {
            bounds: Table::new(bounds),
            path_escapes: Table::new(path_escapes),
            numbers: Table::new(numbers),
            path: vec![],
        }
    }

    /// Adds a position to the path, and gives its ply.
    pub(super) fn enter(&mut self, key: u64) -> u16 {
        let before = self.path.last().map_or(0, |step| step.path_hash);
        self.path.push(Step { key, path_hash: (before.rotate_left(29) ^ key).wrapping_mul(MIXER) });
        (self.path.len() - 1) as u16
    }

    /// Takes the last position off the path, and stores its result. `nodes` is the work that the result cost.
    pub(super) fn leave(&mut self, left: u16, proof: Proof, nodes: u64) {
        let Some(Step { key, .. }) = self.path.pop() else { return };
        match proof {
            Proof::Open(numbers) => *self.numbers.entry(with_plies(key, left), nodes) = numbers,
            Proof::Escape(Escape { plies, repeats: Some(repeats) }) => {
                let path_hash = self.path[usize::from(repeats.last)].path_hash;
                *self.path_escapes.entry(key, nodes) = PathEscape { plies, repeats, path_hash };
            }
            Proof::Escape(Escape { plies, repeats: None }) => {
                let bounds = self.settle(key, left, nodes);
                bounds.min_plies = bounds.min_plies.max(plies.saturating_add(1));
            }
            Proof::Mate(plies) => {
                let bounds = self.settle(key, left, nodes);
                bounds.mate = Some(bounds.mate.map_or(plies, |known| known.min(plies)));
            }
        }
    }

    /// Returns the bounds of a position that has just been solved. Its proof numbers are dropped, and their cost is
    /// credited to the bounds.
    fn settle(&mut self, key: u64, left: u16, nodes: u64) -> &mut Bounds {
        let earlier = self.numbers.remove(with_plies(key, left));
        self.bounds.entry(key, nodes + earlier)
    }

    /// What is known of a position one move past the end of the path.
    pub(super) fn recall(&self, key: u64, left: u16, sees_repetition: bool) -> Option<Proof> {
        match self.bounds.get(key) {
            Some(Bounds { mate: Some(plies), .. }) if plies <= left => return Some(Proof::Mate(plies)),
            Some(Bounds { min_plies, .. }) if min_plies > left => {
                let plies = if min_plies == FOREVER { FOREVER } else { min_plies - 1 };
                return Some(Proof::Escape(Escape { plies, repeats: None }));
            }
            _ => {}
        }
        let escape = if sees_repetition { self.escape_by_repetition(key, left) } else { None };
        escape.map(Proof::Escape).or_else(|| self.numbers.get(with_plies(key, left)).map(Proof::Open))
    }

    fn escape_by_repetition(&self, key: u64, left: u16) -> Option<Escape> {
        if let Some(ply) = self.path.iter().position(|step| step.key == key) {
            return Some(Escape { plies: FOREVER, repeats: Some(Span { first: ply as u16, last: ply as u16 }) });
        }
        let PathEscape { plies, repeats, path_hash } = self.path_escapes.get(key)?;
        let is_on_this_path = self.path.get(usize::from(repeats.last))?.path_hash == path_hash;
        (is_on_this_path && plies >= left).then_some(Escape { plies, repeats: Some(repeats) })
    }
}
