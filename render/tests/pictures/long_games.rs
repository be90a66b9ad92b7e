//! Random games that last as long as they are asked to.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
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
    while line.len() <= moves {
        let mut game = line.last().unwrap().clone();
        game.play(*game.legal_moves().choose(&mut random).unwrap()).unwrap();
        if game.outcome().is_none() || line.len() == moves {
            line.push(game);
        } else {
            // Mostly another move will do, but now and then the way out of a dead end lies far back.
            setbacks += 1_usize;
            let back = (1 << setbacks.trailing_zeros()) / 4;
            line.truncate(line.len().saturating_sub(back).max(1));
        }
    }
    line.pop().unwrap()
}
