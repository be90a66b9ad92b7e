//! Describes standard shogi and Void Shogi in words.

use std::collections::BTreeMap;

use saisho_rules::shogi::{Handicap, Origin, Piece, PieceKind, Shogi, ShogiMove, Square};
use saisho_rules::{Game, Move, MoveError, Side};

use super::narrator::check;
use super::shogi_names::{handicap_name, how_it_moves, kind_name, piece_name, square_name};
use super::{Choice, Narrator, Step, shogi_refusals, side_name};
use crate::command::{self, MoveText};
use crate::domain::Deal;
use crate::text::{Locale, Text, say};

pub struct ShogiNarrator<'a> {
    pub locale: Locale,
    pub game: &'a Game,
    pub state: &'a Shogi,
}

impl ShogiNarrator<'_> {
    fn piece_name(&self, piece: Piece) -> Text {
        piece_name(self.locale, self.state.position().variant(), piece)
    }

    /// The piece's name, or nothing if there is no piece.
    fn name_if_any(&self, piece: Option<Piece>) -> Text {
        piece.map_or_else(Text::default, |piece| self.piece_name(piece))
    }

    fn square(&self, square: Square) -> String {
        square_name(self.locale, square)
    }

    /// "Bishop 8h takes Pawn on 3c, promoting".
    fn describe(&self, chosen: ShogiMove) -> Text {
        let locale = self.locale;
        let played = self.state.position().describe(chosen);
        let piece = self.name_if_any(played.piece);
        let arrival = |to: Square| {
            let captured = self.name_if_any(played.captured);
            say!(locale, "shogi-arrival", to = self.square(to), takes = played.captured.is_some(), captured = captured)
        };
        match chosen {
            ShogiMove::Board { from, to, promote } => {
                let could_promote = self.state.position().is_legal(ShogiMove::Board { from, to, promote: true });
                let promotion = match (promote, could_promote) {
                    (true, _) => "promote",
                    (false, true) => "decline",
                    (false, false) => "none",
                };
                let from = self.square(from);
                let arrival = arrival(to);
                say!(locale, "shogi-board-move", piece = piece, from = from, arrival = arrival, promotion = promotion)
            }
            ShogiMove::Through { from, via, to } => say!(
                locale,
                "shogi-move-through",
                piece = piece,
                from = self.square(from),
                captured = self.name_if_any(played.captured_on_the_way),
                via = self.square(via),
                in_place = from == to,
                arrival = arrival(to),
            ),
            ShogiMove::Drop { to, .. } => say!(locale, "shogi-drop", piece = piece, to = self.square(to)),
            _ => say!(locale, "shogi-pass"),
        }
    }

    fn notated(&self, chosen: ShogiMove) -> Text {
        Text::words(self.state.write_move(chosen, self.locale.notation))
    }

    fn offer(chosen: ShogiMove, label: Text, detail: Text) -> Choice {
        Choice::by_notation(Move::Shogi(chosen), label, Some(detail))
    }

    fn origin_name(&self, origin: Origin) -> Text {
        match origin {
            Origin::Square(square) => {
                let piece = self.name_if_any(self.state.position().piece_at(square));
                say!(self.locale, "shogi-piece-on", piece = piece, square = self.square(square))
            }
            Origin::Hand(kind) => say!(self.locale, "shogi-piece-in-hand", piece = kind_name(self.locale, kind)),
        }
    }

    /// The legal moves from `origin`, grouped by destination.
    fn moves_from(legal: &[ShogiMove], origin: Origin) -> BTreeMap<Square, Vec<ShogiMove>> {
        let mut by_square: BTreeMap<Square, Vec<ShogiMove>> = BTreeMap::new();
        for &chosen in legal.iter().filter(|chosen| chosen.origin() == Some(origin)) {
            if let Some(to) = chosen.destination() {
                by_square.entry(to).or_default().push(chosen);
            }
        }
        by_square
    }

    fn which_piece(&self, legal: &[ShogiMove]) -> Step {
        let mut origins: Vec<Origin> = legal.iter().filter_map(|chosen| chosen.origin()).collect();
        origins.sort_by_key(|&origin| match origin {
            Origin::Square(square) => (false, self.state.position().piece_at(square).map(|piece| piece.kind), origin),
            Origin::Hand(kind) => (true, Some(kind), origin),
        });
        origins.dedup();
        let may_pass = legal.contains(&ShogiMove::Pass);
        if let ([only], false) = (&origins[..], may_pass) {
            return self.which_square(*only, Self::moves_from(legal, *only));
        }
        let pieces = origins.into_iter().map(|origin| {
            let targets = Self::moves_from(legal, origin);
            let piece = self.origin_name(origin);
            // A piece with only one move needs no second question.
            if let [(to, ways)] = Vec::from_iter(&targets)[..]
                && let [only] = ways[..]
            {
                let label = say!(self.locale, "shogi-only-move", piece = piece, target = self.target(*to, only, &[]));
                return Self::offer(only, label, self.notated(only));
            }
            let squares = Text::join(targets.keys().map(|&square| Text::words(self.square(square))), ", ");
            let detail =
                say!(self.locale, "shogi-can-go", many = targets.len() > 8, count = targets.len(), squares = squares);
            let pick = command::Pick { path: Some(MoveText(origin.to_string())), ..command::Pick::default() };
            Choice::new(pick.into(), piece, Some(detail))
        });
        let pass = may_pass.then(|| {
            Self::offer(ShogiMove::Pass, self.describe(ShogiMove::Pass), say!(self.locale, "shogi-pass-detail"))
        });
        Step { question: say!(self.locale, "shogi-which-piece"), choices: pieces.chain(pass).collect(), as_menu: true }
    }

    /// "2b, takes Bishop, promote". `ways` are all the piece's moves to that square.
    fn target(&self, to: Square, chosen: ShogiMove, ways: &[ShogiMove]) -> Text {
        let captured = self.state.position().describe(chosen).captured;
        let way = match chosen {
            ShogiMove::Board { promote: true, .. } => "promote",
            ShogiMove::Through { .. } => "through",
            _ if ways.iter().any(|way| matches!(way, ShogiMove::Board { promote: true, .. })) => "decline",
            _ => "plain",
        };
        let name = self.name_if_any(captured);
        say!(self.locale, "shogi-target", to = self.square(to), takes = captured.is_some(), captured = name, way = way)
    }

    /// A menu of one piece's moves. A square that the piece can reach in two ways is listed twice.
    fn which_square(&self, origin: Origin, targets: BTreeMap<Square, Vec<ShogiMove>>) -> Step {
        let choices = targets.iter().flat_map(|(&to, ways)| {
            ways.iter().map(move |&chosen| Self::offer(chosen, self.target(to, chosen, ways), self.describe(chosen)))
        });
        let question = say!(self.locale, "shogi-which-square", piece = self.origin_name(origin));
        Step { question, choices: choices.collect(), as_menu: true }
    }

    /// A menu of the ways to reach one square. Only older menus and a typed `pick 8h2b` lead here.
    fn which_way(&self, origin: Origin, to: Square, ways: &[ShogiMove]) -> Step {
        let locale = self.locale;
        let promoted = ways.iter().find_map(|&chosen| match chosen {
            ShogiMove::Board { from, promote: true, .. } => {
                self.state.position().piece_at(from).map(|piece| Piece { promoted: true, ..piece })
            }
            _ => None,
        });
        let choices = ways.iter().map(|&chosen| {
            let way = match chosen {
                ShogiMove::Board { promote: true, .. } => "promote",
                ShogiMove::Through { .. } => "capture",
                _ if promoted.is_some() => "decline",
                _ => "hop",
            };
            Self::offer(chosen, say!(locale, "shogi-way", way = way), self.describe(chosen))
        });
        let piece = self.origin_name(origin);
        let to = self.square(to);
        let question = match promoted {
            Some(promoted) => {
                let how = how_it_moves(locale, self.state.position().variant(), promoted);
                let promoted = self.piece_name(promoted);
                say!(locale, "shogi-promote-question", piece = piece, to = to, promoted = promoted, how = how)
            }
            None => say!(locale, "shogi-capture-question", piece = piece, to = to),
        };
        Step { question, choices: choices.collect(), as_menu: false }
    }

    /// "Black: King 5i; Gold 4i 6i. In hand: Pawn ×2."
    fn pieces_of(&self, side: Side) -> Text {
        let locale = self.locale;
        let position = self.state.position();
        let kinds = PieceKind::ALL.into_iter().rev();
        let pieces = kinds.flat_map(|kind| [true, false].map(|promoted| Piece { side, kind, promoted }));
        let on_board = pieces.filter_map(|piece| {
            let squares: Vec<String> =
                position.pieces().filter(|(_, found)| *found == piece).map(|(square, _)| self.square(square)).collect();
            (!squares.is_empty())
                .then(|| say!(locale, "shogi-piece-on", piece = self.piece_name(piece), square = squares.join(" ")))
        });
        let held: Vec<Text> = PieceKind::IN_HAND
            .into_iter()
            .filter(|&kind| position.in_hand(side, kind) > 0)
            .map(|kind| say!(locale, "alt-held", piece = kind_name(locale, kind), count = position.in_hand(side, kind)))
            .collect();
        let side = side_name(locale, side);
        let pieces = Text::join(on_board, "; ");
        say!(locale, "alt-army", side = side, pieces = pieces, kinds_held = held.len(), hand = Text::join(held, ", "))
    }
}

impl Narrator for ShogiNarrator<'_> {
    fn settings(&self, _: Deal, _: bool) -> Text {
        let Some(sfen) = self.game.setup().sfen.clone() else { return Text::default() };
        match Handicap::of_sfen(&sfen) {
            Some(handicap) => say!(self.locale, "shogi-handicap", handicap = handicap_name(self.locale, handicap)),
            None => say!(self.locale, "shogi-from-sfen", sfen = sfen),
        }
    }

    fn aim(&self) -> Text {
        say!(self.locale, "shogi-aim", game = self.game.kind().name())
    }

    fn progress(&self) -> Text {
        let number = self.state.move_number() - u32::from(self.game.outcome().is_some());
        say!(self.locale, "move-number", number = number.max(1))
    }

    fn last_move(&self, names: &[Text; 2], _: Side) -> Text {
        let mover = names[self.game.turn().opponent().index()].clone();
        // Both the description and the notation depend on the position before the move.
        let (Some(&Move::Shogi(last)), Some(before)) = (self.game.moves().last(), self.state.before_last_move()) else {
            return Text::default();
        };
        let earlier = ShogiNarrator { state: &before, ..*self };
        let moved = if last == ShogiMove::Pass {
            say!(self.locale, "shogi-passed", mover = mover)
        } else {
            let description = earlier.describe(last);
            say!(self.locale, "shogi-moved", mover = mover, notation = earlier.notated(last), description = description)
        };
        Text::sentences([moved, check(self.locale, self.game)])
    }

    fn prompt(&self) -> Text {
        if self.may_declare() { say!(self.locale, "shogi-may-declare") } else { Text::default() }
    }

    fn position(&self, seat: Side) -> Text {
        Text::sentences([self.pieces_of(seat), self.pieces_of(seat.opponent())])
    }

    fn choice(&self, chosen: Move) -> Choice {
        match chosen {
            Move::Shogi(chosen) => Self::offer(chosen, self.describe(chosen), self.notated(chosen)),
            Move::Cube(_) => Choice::by_notation(chosen, Text::default(), None),
        }
    }

    fn in_brief(&self, chosen: Move) -> Text {
        self.choice(chosen).detail.unwrap_or_default()
    }

    fn effect(&self, chosen: Move) -> Text {
        say!(self.locale, "shogi-effect", description = self.choice(chosen).label)
    }

    /// A path is empty, a piece (`7g`, `S*`), or a piece and a square (`8h2b`).
    fn step(&self, path: &str) -> Option<Step> {
        let legal = self.state.legal_moves();
        if path.is_empty() {
            return Some(self.which_piece(&legal));
        }
        let (origin, to) = path.split_at_checked(2)?;
        let origin = Origin::from_name(origin)?;
        let targets = Self::moves_from(&legal, origin);
        if to.is_empty() {
            return (!targets.is_empty()).then(|| self.which_square(origin, targets));
        }
        let to = Square::from_name(to)?;
        Some(self.which_way(origin, to, targets.get(&to)?))
    }

    fn example_move(&self) -> Option<String> {
        // Prefer the familiar opening moves, and avoid checks, which could give away a puzzle's solution.
        let is_quiet = |chosen: &ShogiMove| {
            let mut after = self.game.clone();
            after.play(Move::Shogi(*chosen)).is_ok() && !after.in_check() && chosen.destination().is_some()
        };
        let mut legal = self.state.legal_moves();
        legal.sort_by_key(|chosen| !matches!(&*chosen.to_string(), "7g7f" | "3c3d"));
        legal.iter().find(|chosen| is_quiet(chosen)).or(legal.first()).map(ToString::to_string)
    }

    fn may_declare(&self) -> bool {
        self.state.position().impasse().wins()
    }

    fn explain(&self, typed: &str, error: &MoveError) -> Text {
        match error {
            MoveError::Shogi(rule) => {
                let rule = shogi_refusals::rule(self.locale, self.state.position().variant(), *rule);
                say!(self.locale, "shogi-illegal", typed = Text::quote(typed), rule = rule)
            }
            MoveError::ShortClaim(claim) => shogi_refusals::short_claim(self.locale, claim),
            MoveError::Ambiguous(candidates) => {
                say!(self.locale, "shogi-ambiguous", typed = Text::quote(typed), count = candidates.len())
            }
            _ => Text::sentences([
                say!(self.locale, "unreadable-move", typed = Text::quote(typed)),
                say!(self.locale, "shogi-how-to-write"),
            ]),
        }
    }
}
