//! A study board: a tree of moves, and where in it its owner is.

use std::collections::HashMap;

use saisho_rules::record::Imported;
use saisho_rules::{Game, Outcome, Side};
use serde::{Deserialize, Serialize};
use sqlx::query;
use sqlx::types::Json;

use crate::db::{self, Tx};
use crate::domain::{GameId, PlaceId, PlayerId, Record, RecordError, StudyId, Timestamp};

/// The most moves of a record that a board holds, variations included. Every step on the board loads them all.
pub const MOST_STUDIED_MOVES: usize = 20_000;
/// The moves that may be tried on one board, besides those of its record.
pub const MOST_TRIED_MOVES: usize = 1000;
/// Opening more boards than this deletes the player's oldest.
const MOST_BOARDS: u32 = 10;
/// The characters that are kept of a comment, which has to fit in a message.
const LONGEST_COMMENT: usize = 400;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug)]
pub struct Study {
    pub id: StudyId,
    /// The game being studied, if it was played with this bot.
    pub game: Option<GameId>,
    pub tree: MoveTree,
    /// The position that is shown.
    pub node: usize,
    pub seat: Side,
}

impl Study {
    /// A player's board with this id, or else the one that they last used in `place`.
    pub async fn find(tx: &mut Tx, player: PlayerId, place: PlaceId, id: Option<StudyId>) -> db::Result<Option<Self>> {
        let row = query! {
            r#"SELECT id AS "id!", game_id, node, seat, tree FROM studies INDEXED BY studies_by_player
               WHERE player_id = ?1 AND iif(?3 IS NULL, place_id = ?2, id = ?3)
               ORDER BY touched_at DESC, id DESC LIMIT 1"#,
            player, place, id
        };
        let Some(row) = row.fetch_optional(tx.conn()).await? else { return Ok(None) };
        let seat = Side::from_name(&row.seat).unwrap_or(Side::Black);
        let tree = serde_json::from_str(&row.tree)?;
        Ok(Some(Self { id: row.id, game: row.game_id, tree, node: row.node as usize, seat }))
    }

    /// Stores a new board, and gives it its id.
    pub async fn add(&mut self, tx: &mut Tx, player: PlayerId, place: PlaceId, now: Timestamp) -> db::Result<()> {
        let make_room = query! {
            "DELETE FROM studies WHERE id IN
                 (SELECT id FROM studies WHERE player_id = ? ORDER BY touched_at DESC, id DESC LIMIT -1 OFFSET ?)",
            player, MOST_BOARDS - 1
        };
        tx.execute(make_room).await?;
        let insert = query! {
            "INSERT INTO studies (player_id, place_id, game_id, touched_at, node, seat, tree)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            player, place, self.game, now, self.node as i64, self.seat.name(), Json(&self.tree)
        };
        self.id = StudyId(insert.execute(tx.conn()).await?.last_insert_rowid());
        Ok(())
    }

    pub async fn save_tree(&self, tx: &mut Tx) -> db::Result<()> {
        tx.execute(query!("UPDATE studies SET tree = ? WHERE id = ?", Json(&self.tree), self.id)).await
    }

    /// Stores the shown position without rewriting the tree, which may be large.
    pub async fn save_position(&self, tx: &mut Tx, now: Timestamp) -> db::Result<()> {
        let update = query! {
            "UPDATE studies SET touched_at = ?, node = ?, seat = ? WHERE id = ?",
            now, self.node as i64, self.seat.name(), self.id
        };
        tx.execute(update).await
    }
}

/// A game's moves and their variations. Stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveTree {
    /// The starting position with no moves, and the main line's outcome.
    start: Record,
    /// The names of Black and White, as a record file gave them.
    pub names: [Option<String>; 2],
    /// Node 0 is the start. A parent comes before its children, and its first child continues its line.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    parent: Option<usize>,
    pub played: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The move was tried on the board, and is not part of the recorded game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_tried: bool,
}

fn shortened(text: &str, most: usize) -> String {
    let mut kept: String = text.chars().take(most).collect();
    kept.extend((kept.len() < text.len()).then_some('…'));
    kept
}

impl MoveTree {
    /// A tree hides nothing, so do not call this for a game that is still in fog.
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

    /// Variations that begin with the same move are merged, since only its move identifies a child node.
    pub fn imported(record: &Imported) -> Self {
        let mut nodes = Vec::<Node>::new();
        let mut known = HashMap::new();
        // The index in `nodes` of each node of the record.
        let mut kept_at = Vec::new();
        // The record's last main-line node so far.
        let mut main_end = 0;
        for (index, read) in record.nodes.iter().enumerate() {
            let parent = read.parent.map(|parent| kept_at[parent]);
            let played = read.played.map(|played| played.to_string());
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

    /// The nodes from the start to `node`.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(node), |&node| self.nodes.get(node)?.parent).collect();
        path.reverse();
        path
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent..self.nodes.len()).filter(move |&node| self.nodes[node].parent == Some(parent))
    }

    /// The nodes from the start through `node` to the end of its line. A recorded line ends where the record does.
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

    /// The last main-line node on the path to `node`.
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
        // An aborted game has no result to show.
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
