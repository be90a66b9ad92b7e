//! Traps and forced moves.

use saisho_rules::{Game, GameKind, Setup, race};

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
fn forced_moves_are_played_up_to_the_next_choice_and_are_nobodys_own() {
    let mut game = game(20, "*6n front");
    race::play_forced_moves(&mut game);
    assert_eq!(game.moves().len(), 2);

    let mut game = self::game(20, "*4n front");
    race::play_forced_moves(&mut game);
    assert!(game.legal_moves().len() != 1);
    let chosen: Vec<bool> = race::turns(&game).iter().map(|turn| turn.was_chosen).collect();
    assert_eq!(chosen[..3], [false, true, false]);
}
