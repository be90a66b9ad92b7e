//! Random games that last as long as they are asked to.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use saisho_rules::{Game, GameKind, Setup};

/// A game that is still running after `moves` moves, or that ends with the last of them.
pub fn long_game(kind: GameKind, moves: usize) -> Game {
    let mut setup = Setup::new(kind);
    if kind == GameKind::Saisho {
        setup.cube = Some("Tn-Fn-Re-Rn-Fn-Lw".parse().unwrap());
        setup.length = Some(moves as u16);
    }
    let mut random = StdRng::seed_from_u64(7);
    let mut line = vec![Game::new(&setup).unwrap()];
    let mut setbacks = 0;
    let mut visits = HashMap::new();
    while line.len() <= moves {
        let so_far = line.last().unwrap();
        let mut choices = so_far.legal_moves();
        choices.shuffle(&mut random);
        let games = choices.into_iter().take(4).map(|chosen| {
            let mut game = so_far.clone();
            game.play(chosen).unwrap();
            game
        });
        // Bushi has so few positions that a game must seek out the fresh ones, or it ends by repetition.
        let key = |game: &Game| (game.position(), game.turn());
        let game = games.min_by_key(|game| (game.outcome().is_some(), visits.get(&key(game)).copied())).unwrap();
        *visits.entry(key(&game)).or_insert(0_u32) += 1;
        if game.outcome().is_none() || line.len() == moves {
            line.push(game);
        } else {
            // Undoing one move usually escapes a dead end, but sometimes many must be undone.
            setbacks += 1_usize;
            let back = (1 << setbacks.trailing_zeros()) / 4;
            line.truncate(line.len().saturating_sub(back).max(1));
        }
    }
    line.pop().unwrap()
}
