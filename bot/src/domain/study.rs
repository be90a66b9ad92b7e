//! A study board: a tree of moves, and where in it its owner is.

use std::collections::HashMap;

use saisho_rules::record::Imported;
use saisho_rules::{Game, Outcome, Side};
use serde::{Deserialize, Serialize};

use super::{GameId, Record, RecordError};

/// The most moves of a record that a board holds, variations included. Each step reads them all.
pub const MOST_STUDIED_MOVES: usize = 20_000;
/// The moves that may be tried on one board, besides those of its record.
pub const MOST_TRIED_MOVES: usize = 1000;
/// The characters that are kept of a comment, which has to fit in a message.
const LONGEST_COMMENT: usize = 400;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudyId(pub i64);

#[derive(Clone, Debug)]
pub struct Study {
    pub id: StudyId,
    /// The game that it is of, if that was played with this bot.
    pub game: Option<GameId>,
    pub tree: MoveTree,
    /// The position that is shown.
    pub node: usize,
    pub seat: Side,
}

/// It is stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveTree {
    /// It has no moves, and its outcome is that of the main line.
    start: Record,
    /// Black's and White's, as a record file gave them.
    pub names: [Option<String>; 2],
    /// The first is the start. A parent comes before its children, and its first child continues its line.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    parent: Option<usize>,
    pub played: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// It is not of the record.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_tried: bool,
}

fn shortened(text: &str, most: usize) -> String {
    let mut kept: String = text.chars().take(most).collect();
    kept.extend((kept.len() < text.len()).then_some('…'));
    kept
}

impl MoveTree {
    /// Nothing is hidden in it, so it is not for a game that is still in fog.
    pub fn of(game: &Game) -> Self {
        let moves = game.moves().iter().enumerate();
        let moves =
            moves.map(|(parent, played)| Node { parent: Some(parent), played: played.to_string(), ..Node::default() });
        Self {
            start: Record { moves: String::new(), fog: false, ..Record::of(game) },
            names: [None, None],
            nodes: std::iter::once(Node::default()).chain(moves).collect(),
        }
    }

    /// Variations that begin alike become one, since a move is all that tells them apart.
    pub fn imported(record: &Imported) -> Self {
        let (mut nodes, mut known) = (Vec::<Node>::new(), HashMap::new());
        // Where each node of the record is in `nodes`, and the last so far of its main line.
        let (mut kept_at, mut main_end) = (Vec::new(), 0);
        for (index, read) in record.nodes.iter().enumerate() {
            let (parent, played) =
                (read.parent.map(|parent| kept_at[parent]), read.played.map(|played| played.to_string()));
            main_end = if read.parent == Some(main_end) { index } else { main_end };
            let at = *known.entry((parent, played.clone())).or_insert(nodes.len());
            if at == nodes.len() {
                // A variation must not make the game longer than it was.
                let is_tried = index != main_end && parent == Some(kept_at[main_end]);
                nodes.push(Node { parent, played: played.unwrap_or_default(), comment: String::new(), is_tried });
            }
            nodes[at].comment = shortened(format!("{} {}", nodes[at].comment, read.comment).trim(), LONGEST_COMMENT);
            kept_at.push(at);
        }
        let names = record.names.each_ref().map(|name| name.as_ref().map(|name| shortened(name, LONGEST_NAME)));
        Self { names, nodes, ..Self::of(&record.game) }
    }

    pub fn node(&self, node: usize) -> Option<&Node> {
        self.nodes.get(node)
    }

    /// From the start to `node`.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(node), |&node| self.nodes.get(node)?.parent).collect();
        path.reverse();
        path
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent..self.nodes.len()).filter(move |&node| self.nodes[node].parent == Some(parent))
    }

    /// From the start through `node`, and on to the end of its line. A line of the record ends where the record does.
    pub fn line_through(&self, node: usize) -> Vec<usize> {
        // From a bare position, the first moves that are tried are the main line.
        let may_be_tried = [1, node].iter().any(|&node| self.nodes.get(node).is_some_and(|node| node.is_tried));
        let mut line = self.path_to(node);
        for (index, later) in self.nodes.iter().enumerate().skip(node) {
            if later.parent.as_ref() == line.last() && (may_be_tried || !later.is_tried) {
                line.push(index);
            }
        }
        line
    }

    pub fn main_line(&self) -> Vec<usize> {
        self.line_through(0)
    }

    /// Where the way to `node` leaves the main line, which is `node` itself if it does not.
    pub fn branching_point(&self, node: usize) -> usize {
        let shared = self.path_to(node).into_iter().zip(self.main_line()).take_while(|(one, other)| one == other);
        shared.last().map_or(0, |(node, _)| node)
    }

    /// The position at `node`. Play can go on from it even if the game was resigned there.
    pub fn game_at(&self, node: usize) -> Result<Game, RecordError> {
        Record { outcome: None, ..self.record_to(node) }.replay()
    }

    /// The game as it ended, if `node` is the end of the main line.
    pub fn ending_at(&self, node: usize) -> Option<Game> {
        let is_end = self.main_line().last() == Some(&node) && !self.nodes.get(node)?.is_tried;
        let game = is_end.then(|| self.record_to(node).replay().ok())??;
        // A record that was broken off just stops.
        (game.outcome() != Some(Outcome::Aborted)).then_some(game)
    }

    fn record_to(&self, node: usize) -> Record {
        let moves: Vec<&str> = self.path_to(node).iter().skip(1).map(|&node| &*self.nodes[node].played).collect();
        Record { moves: moves.join(" "), ..self.start.clone() }
    }

    /// The node that a legal move leads to, which is added if it is new. `None` if there is no room for it.
    pub fn try_move(&mut self, parent: usize, played: String) -> Option<usize> {
        let known = self.children(parent).find(|&child| self.nodes[child].played == played);
        if known.is_some() || self.nodes.iter().filter(|node| node.is_tried).count() >= MOST_TRIED_MOVES {
            return known;
        }
        self.nodes.push(Node { parent: Some(parent), played, comment: String::new(), is_tried: true });
        Some(self.nodes.len() - 1)
    }
}
