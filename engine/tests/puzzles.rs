//! Puzzles, each proved by a plain search that knows only the rules.

use std::collections::HashSet;

use saisho_engine::{Grade, Judgement, Puzzle, judge, puzzle};
use saisho_rules::shogi::{PieceKind, Position, ShogiMove};
use saisho_rules::{Game, GameKind, Move, Outcome, Reason, Setup, Side, State};

const GRADES: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    next.play(chosen).unwrap();
    next
}

/// Whether `chosen` forces a win within `moves` of the mover's own, itself included.
fn wins(game: &Game, chosen: Move, moves: u16) -> bool {
    if let (State::Shogi(shogi), Move::Shogi(chosen)) = (game.state(), chosen) {
        return wins_in_shogi(shogi.position(), chosen, moves);
    }
    let next = after(game, chosen);
    match next.outcome() {
        Some(outcome) => outcome.winner() == Some(game.turn()),
        None => moves > 1 && next.legal_moves().into_iter().all(|reply| can_win(&after(&next, reply), moves - 1)),
    }
}

fn can_win(game: &Game, moves: u16) -> bool {
    moves > 0 && game.legal_moves().into_iter().any(|chosen| wins(game, chosen, moves))
}

/// The same test on positions without history, which are much cheaper to copy.
fn wins_in_shogi(position: &Position, chosen: ShogiMove, moves: u16) -> bool {
    let next = position.after_legal(chosen);
    if moves == 1 {
        return !next.has_move();
    }
    let mut answered = next.legal_moves().into_iter().map(|reply| next.after_legal(reply));
    answered.all(|again| again.legal_moves().into_iter().any(|chosen| wins_in_shogi(&again, chosen, moves - 1)))
}

fn puzzles(kinds: [GameKind; 2], seeds: u64) -> impl Iterator<Item = (Grade, Puzzle)> {
    let cases = kinds.into_iter().flat_map(|kind| GRADES.map(|grade| (kind, grade)));
    cases.flat_map(move |(kind, grade)| (0..seeds).map(move |seed| (grade, puzzle(kind, grade, seed).unwrap())))
}

fn prove(Puzzle { game, moves_to_mate, solution, .. }: &Puzzle) {
    let context = format!("{:?} {:?}", game.setup(), game.moves());
    let right: Vec<Move> = game.legal_moves().into_iter().filter(|&first| wins(game, first, *moves_to_mate)).collect();
    assert_eq!(right, solution[..1], "{context}");
    assert!(!can_win(game, moves_to_mate - 1), "{context}");
    assert!(game.legal_moves().len() >= 3, "{context}");

    assert_eq!(solution.len(), usize::from(2 * moves_to_mate - 1), "{context}");
    let mut end = game.clone();
    for (moves_left, pair) in (1..=*moves_to_mate).rev().zip(solution.chunks(2)) {
        let expected = pair.get(1).map_or(Judgement::Solved, |&reply| Judgement::Right { reply });
        assert_eq!(judge(&end, pair[0], moves_left), expected, "{context}");
        pair.iter().for_each(|&played| end.play(played).unwrap());
    }
    assert_eq!(end.outcome(), Some(Outcome::Win(game.turn(), Reason::Checkmate)), "{context}");
}

#[test]
fn cube_puzzles_have_one_right_first_move() {
    for (grade, found) in puzzles([GameKind::Saisho, GameKind::Bushi], 15) {
        prove(&found);
        assert!([2..=2, 3..=3, 4..=6][grade as usize].contains(&found.moves_to_mate));
        assert!(found.game.moves().len() + found.solution.len() < 25, "the count of checks is far off");
    }
}

#[test]
fn shogi_puzzles_have_one_right_first_move() {
    for (grade, found) in puzzles([GameKind::Void, GameKind::Shogi], 3) {
        prove(&found);
        assert_eq!((found.moves_to_mate, found.game.turn()), (grade as u16 + 1, Side::Black));
    }
}

#[test]
fn void_puzzles_use_a_void_piece() {
    for seed in 0..20 {
        let Puzzle { mut game, solution, .. } = puzzle(GameKind::Void, GRADES[seed % 2], seed as u64).unwrap();
        let lands_a_void_piece = |played: Move| {
            game.play(played).unwrap();
            let (State::Shogi(shogi), Move::Shogi(played)) = (game.state(), played) else { panic!("not shogi") };
            let piece = played.destination().and_then(|square| shogi.position().piece_at(square)).unwrap();
            piece.side == Side::Black && piece.promoted && (PieceKind::Lance..=PieceKind::Gold).contains(&piece.kind)
        };
        assert!(solution.into_iter().any(lands_a_void_piece), "seed {seed}");
    }
}

#[test]
fn the_seed_decides_the_puzzle() {
    for &kind in GameKind::ALL {
        let made = |seed| format!("{:?}", puzzle(kind, Grade::Easy, seed).unwrap());
        assert_eq!(made(7), made(7));
        assert_eq!((0..10).map(made).collect::<HashSet<_>>().len(), 10);
    }
}

#[test]
fn every_attempt_is_judged_as_plain_search_judges_it() {
    let cubes = puzzles([GameKind::Saisho, GameKind::Bushi], 3).map(|(_, found)| found);
    let shogi = [GameKind::Void, GameKind::Shogi].map(|kind| puzzle(kind, Grade::Easy, 9).unwrap());
    for Puzzle { game, moves_to_mate, .. } in cubes.chain(shogi) {
        // With a move to spare, slower mates become right too.
        for moves in [moves_to_mate, moves_to_mate + 1] {
            for attempt in game.legal_moves() {
                let next = after(&game, attempt);
                match judge(&game, attempt, moves) {
                    Judgement::Solved => assert!(wins(&game, attempt, 1)),
                    Judgement::Right { .. } => assert!(next.outcome().is_none() && wins(&game, attempt, moves)),
                    Judgement::Wrong { escape: Some(reply) } => assert!(!can_win(&after(&next, reply), moves - 1)),
                    Judgement::Wrong { escape: None } => assert!(next.outcome().is_some() && !wins(&game, attempt, 1)),
                }
            }
        }
    }
}

#[test]
fn an_illegal_attempt_is_wrong() {
    let game = Game::new(&Setup::new(GameKind::Shogi)).unwrap();
    assert_eq!(judge(&game, Move::Shogi(ShogiMove::Pass), 1), Judgement::Wrong { escape: None });
}

#[test]
fn a_check_that_leaves_only_futile_drops_solves_a_puzzle() {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some("8k/8B/8G/8p/9/2R6/9/9/K8 b rb3g4s4n4l17p 1".to_owned());
    let game = Game::new(&setup).unwrap();
    let check = game.read_move("7f7a+").unwrap();
    assert_eq!(judge(&game, check, 1), Judgement::Solved);
    assert!(after(&game, check).legal_moves().len() > 20, "in a game, every drop stays legal");
}
