//! Traps and forced moves.

use saisho_rules::race::{self, Next};
use saisho_rules::{Game, GameKind, Move, Setup, State};

fn game(length: u16, moves: &str) -> Game {
    let mut setup = Setup::new(GameKind::Saisho);
    setup.length = Some(length);
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn traps(length: u16, moves: &str) -> Vec<String> {
    race::traps(&game(length, moves)).iter().map(ToString::to_string).collect()
}

#[test]
fn nine_of_the_classic_drops_are_traps() {
    let traps = traps(100, "");
    assert_eq!(traps.len(), 9);
    // White mates after the first, and leaves no move after the second.
    assert!(traps.contains(&"*3w".to_owned()) && traps.contains(&"*4n".to_owned()));
    assert!(!traps.contains(&"*6e".to_owned()));
}

#[test]
fn near_the_end_only_a_checkmate_makes_a_trap() {
    assert!(traps(2, "").contains(&"*3w".to_owned()));
    assert!(!traps(2, "").contains(&"*4n".to_owned()));
    assert_eq!(traps(1, ""), [""; 0]);
}

#[test]
fn a_card_is_its_move_and_every_turn_after_it_that_is_no_decision() {
    let mut longest = 0;
    let mut only_safe_moves = 0;
    let mut again = 0;
    for drop in game(20, "").legal_moves() {
        let start = game(20, &drop.to_string());
        let State::Saisho(state) = start.state() else { panic!("not Saisho") };
        for card in race::cards(state, true) {
            // Compute the expected answer independently, from the definition.
            let mut played = start.clone();
            played.play(Move::Cube(card.chosen)).unwrap();
            loop {
                let legal = played.legal_moves();
                let traps = race::traps(&played);
                let safe: Vec<Move> = legal.iter().copied().filter(|legal| !traps.contains(legal)).collect();
                let ((&[only], _) | (_, &[only])) = (&legal[..], &safe[..]) else { break };
                only_safe_moves += usize::from(legal.len() > 1);
                played.play(only).unwrap();
            }
            let [black, white] = [0, 1].map(|side| played.checks().unwrap()[side] - start.checks().unwrap()[side]);
            assert_eq!((card.gained, card.conceded, usize::from(card.moves)), (white, black, played.moves().len() - 1));
            assert_eq!(card.next == Next::You, played.outcome().is_none() && played.turn() == start.turn());
            assert!(race::turns(&played)[2..].iter().all(|turn| !turn.was_chosen));
            (longest, again) = (longest.max(card.moves), again + usize::from(card.next == Next::You));
        }
        assert!(race::cards(state, false).iter().all(|card| card.moves == 1));
    }
    assert!(longest > 2 && only_safe_moves > 0 && again > 0);
}

#[test]
fn in_fog_only_the_one_legal_move_is_forced() {
    let has_one_safe_move =
        |game: &Game| game.legal_moves().len() > 1 && race::traps(game).len() + 1 == game.legal_moves().len();
    let mut two_moves = game(20, "").legal_moves().into_iter().flat_map(|drop| {
        game(20, &drop.to_string()).legal_moves().into_iter().map(move |reply| game(20, &format!("{drop} {reply}")))
    });
    let found = two_moves.find(has_one_safe_move).unwrap();
    let State::Saisho(state) = found.state() else { panic!("not Saisho") };
    assert!(race::forced_move(state, false).is_some() && race::forced_move(state, true).is_none());
}
