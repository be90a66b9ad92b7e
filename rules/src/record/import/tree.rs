//! Builds the tree of moves, whatever the format, and checks each move as it comes.

use super::branches::Branches;
use super::{Imported, MAX_LINE_MOVES, MAX_MOVES, Node, ending};
use crate::input::excerpt;
use crate::record::{RecordError, RecordFault};
use crate::shogi::{Bookmark, Position, START_SFEN, Shogi, Variant};
use crate::{Game, GameKind, Move, MoveError, Outcome, Reason, Setup, Side};

/// The most moves that may be played again, to find out where variations belong.
const MAX_REPLAYED: usize = 10 * MAX_MOVES;

pub(super) struct Tree {
    /// Stays at the start position until `finish` plays the main line on it.
    game: Game,
    nodes: Vec<Node>,
    /// The game at the end of the line of play that is being read.
    shogi: Shogi,
    /// The nodes of that line from the start, each with a bookmark to branch from.
    path: Vec<(usize, Bookmark)>,
    branches: Branches,
    replayed: usize,
    has_ended: bool,
    /// An illegal move that was just read. It becomes an error unless the record next says that the game ended by a
    /// foul.
    foul: Option<(String, RecordError)>,
    /// The main line's last node, once a variation has begun.
    main_end: Option<usize>,
    /// The main line's stated result.
    outcome: Option<Outcome>,
}

impl Tree {
    /// Starts a tree at `sfen`. An invalid position is reported as an error on `line`.
    pub(super) fn new(sfen: &str, line: usize) -> Result<Self, RecordError> {
        let shogi =
            Shogi::problem(Variant::Standard, sfen).map_err(|error| RecordFault::Setup(error.into()).at(line))?;
        let mut setup = Setup::new(GameKind::Shogi);
        setup.sfen = Some(shogi.sfen()).filter(|sfen| sfen != START_SFEN);
        setup.problem = !Side::BOTH.into_iter().all(|side| shogi.position().has_king(side));
        let game = Game::new(&setup).map_err(|error| RecordFault::Setup(error).at(line))?;
        let nodes = vec![Node::default()];
        let path = vec![(0, shogi.bookmark())];
        Ok(Self {
            game,
            nodes,
            shogi,
            path,
            branches: Branches::default(),
            replayed: 0,
            has_ended: false,
            foul: None,
            main_end: None,
            outcome: None,
        })
    }

    pub(super) fn position(&self) -> &Position {
        self.shogi.position()
    }

    /// The number of moves in the current line, counting a pending illegal move.
    pub(super) fn depth(&self) -> usize {
        self.path.len() - 1 + usize::from(self.foul.is_some())
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn can_play(&self, text: &str) -> bool {
        self.shogi.read_move(text).is_ok()
    }

    /// Notes that the record announces a variation on the next move.
    pub(super) fn expect_variation(&mut self) {
        self.branches.announced.insert(self.last_node());
    }

    fn last_node(&self) -> usize {
        self.path.last().map_or(0, |&(node, _)| node)
    }

    fn fail_on_pending_foul(&mut self) -> Result<(), RecordError> {
        self.foul.take().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Adds a move in any notation. `mover` is the side that the record marks it with, if any.
    pub(super) fn play(&mut self, text: &str, mover: Option<Side>, line: usize) -> Result<(), RecordError> {
        self.fail_on_pending_foul()?;
        let number = self.path.len();
        if self.has_ended {
            return Err(RecordFault::AfterResult.at(line));
        } else if number > MAX_LINE_MOVES {
            return Err(RecordFault::TooLong(MAX_LINE_MOVES).at(line));
        } else if self.nodes.len() > MAX_MOVES {
            return Err(RecordFault::TooManyMoves(MAX_MOVES).at(line));
        } else if mover.is_some_and(|mover| mover != self.position().turn()) {
            self.foul = Some((excerpt(text), RecordFault::OutOfTurn(number).at(line)));
            return Ok(());
        }
        match self.shogi.read_move(text).and_then(|found| self.shogi.play(found).map(|()| found)) {
            Ok(found) => self.add(Move::Shogi(found)),
            Err(error) => {
                let is_foul = matches!(error, MoveError::Shogi(_) | MoveError::GameOver);
                let error = RecordFault::BadMove { number, text: excerpt(text), error }.at(line);
                if !is_foul {
                    return Err(error);
                }
                self.foul = Some((excerpt(text), error));
            }
        }
        Ok(())
    }

    fn add(&mut self, played: Move) {
        // A variation that continues past the main line's end would become part of the main line. Branch one move
        // earlier instead, with a copy of the last move.
        if let Some((last, _)) = self.path.last_mut()
            && self.main_end == Some(*last)
            && *last != 0
        {
            self.nodes.push(Node { comment: String::new(), ..self.nodes[*last] });
            *last = self.nodes.len() - 1;
        }
        self.nodes.push(Node { parent: Some(self.last_node()), played: Some(played), comment: String::new() });
        self.path.push((self.nodes.len() - 1, self.shogi.bookmark()));
    }

    /// Adds a line to the last move's comment.
    pub(super) fn comment(&mut self, text: &str) {
        let last = self.last_node();
        let comment = &mut self.nodes[last].comment;
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
    }

    /// Ends the line with one of KIF's ending keywords. A second ending can only correct the winner of the first.
    pub(super) fn end(&mut self, word: &str, winner: Option<Side>) {
        let turn = self.position().turn();
        let mut outcome = ending::outcome(word, turn);
        let is_first = !std::mem::replace(&mut self.has_ended, true);
        if let Some((text, _)) = self.foul.take_if(|_| ending::is_foul(word)) {
            self.comment(&format!("反則：{text}"));
            outcome = Some(Outcome::Win(turn.opponent(), Reason::Forfeit));
        } else if is_first && ending::needs_comment(word) {
            self.comment(word);
        }
        if self.main_end.is_none() {
            let stated = if is_first { outcome } else { self.outcome };
            self.outcome = match (winner, stated) {
                (Some(winner), Some(Outcome::Win(_, reason))) if !ending::is_foul(word) => {
                    Some(Outcome::Win(winner, reason))
                }
                (Some(winner), _) if ending::is_foul(word) => Some(Outcome::Win(winner, Reason::Forfeit)),
                (Some(winner), _) => Some(Outcome::Win(winner, Reason::Resignation)),
                (None, _) => stated,
            };
        }
    }

    /// Corrects the result from a comment after the ending, if it is one of the comments that this crate writes.
    pub(super) fn refine_result(&mut self, remark: &str) {
        if self.has_ended && self.main_end.is_none() {
            self.outcome = ending::outcome_in_comment(remark, self.position().turn()).or(self.outcome);
        }
    }

    /// Makes the current line end at `node`, which comes after `depth` moves.
    fn go_to(&mut self, mut node: usize, mut depth: usize) {
        let mut way = Vec::new();
        while self.path.get(depth).is_none_or(|&(on_path, _)| on_path != node) {
            way.push(node);
            (node, depth) = (self.nodes[node].parent.unwrap_or(0), depth - 1);
        }
        self.path.truncate(depth + 1);
        self.shogi.return_to(self.path[depth].1);
        self.replayed += way.len();
        for node in way.into_iter().rev() {
            if let Some(Move::Shogi(played)) = self.nodes[node].played
                && self.shogi.play(played).is_ok()
            {
                self.path.push((node, self.shogi.bookmark()));
            }
        }
    }

    /// Whether these moves can be played from the end of the current line.
    fn fits(&mut self, moves: &[&str]) -> bool {
        let bookmark = self.shogi.bookmark();
        let played =
            moves.iter().take_while(|text| self.shogi.read_move(text).and_then(|it| self.shogi.play(it)).is_ok());
        let count = played.count();
        self.shogi.return_to(bookmark);
        self.replayed += count + 1;
        count == moves.len()
    }

    /// Starts a variation after `depth` moves, in the likeliest line in which its `moves` can be played. Returns
    /// `false` if no line is that long.
    pub(super) fn branch(&mut self, depth: usize, moves: &[&str], line: usize) -> Result<bool, RecordError> {
        self.fail_on_pending_foul()?;
        let on_this_line = self.path.get(depth).map(|&(node, _)| node);
        let forks = self.branches.forks(self.depth(), self.last_node(), depth, on_this_line);
        let Some(mut chosen) = forks.first().copied() else { return Ok(false) };
        self.main_end = self.main_end.or(Some(self.last_node()));
        for &fork in &forks {
            self.go_to(fork.node, depth);
            if self.replayed > MAX_REPLAYED {
                return Err(RecordFault::TooManyMoves(MAX_MOVES).at(line));
            } else if forks.len() == 1 || self.fits(moves) {
                chosen = fork;
                break;
            }
        }
        self.go_to(chosen.node, depth);
        self.branches.begin(chosen, depth);
        self.has_ended = false;
        Ok(true)
    }

    pub(super) fn finish(mut self, names: [Option<String>; 2]) -> Result<Imported, RecordError> {
        self.fail_on_pending_foul()?;
        let mut last = 0;
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.comment.truncate(node.comment.trim_end().len());
            if let Some(played) = node.played.filter(|_| node.parent == Some(last)) {
                let number = self.game.moves().len() + 1;
                self.game.play(played).map_err(|error| RecordFault::Move(number, error).at(1))?;
                last = index;
            }
        }
        // If the main line has no moves, its first variation replaces it, and the stated result no longer applies.
        if let Some(outcome) = self.outcome.filter(|_| self.main_end.is_none_or(|end| end == last)) {
            self.game.conclude(outcome);
        }
        Ok(Imported { setup: self.game.setup().clone(), names, nodes: self.nodes, game: self.game, games: 1 })
    }
}
