//! Tells when the computer's moves in one game would help in another that is being played.

use saisho_rules::Game;

use crate::domain::{Contest, Deal, record};
use crate::games::is_same_position;
use crate::service::call::{Call, Result};
use crate::text::say;

/// Whether `game`, in its last `reach` moves, stood where a running game stands or stood a move ago.
pub fn would_help_in(contest: &Contest, game: &Game, reach: usize) -> bool {
    // Whether a guess at a cube in fog is right must not show.
    if !contest.is_running() || contest.game.kind() != game.kind() || contest.game.is_fogged() {
        return false;
    }
    // Nobody has a dealt cube by chance, whereas all other games begin alike.
    if contest.deal != Deal::Chosen {
        return contest.game.setup().cube == game.setup().cube;
    }
    let latest = Vec::from_iter((0..2).filter_map(|back| record::rewound(&contest.game, back)));
    let mut passed = (0..=reach).filter_map(|back| record::rewound(game, back));
    contest.has_begun() && passed.any(|passed| latest.iter().any(|played| is_same_position(played, &passed)))
}

/// Refuses a game against the computer from the position of one of the caller's rated games.
pub async fn expect_no_stand_in(call: &mut Call<'_>, new: &Contest) -> Result<()> {
    if !new.is_against_computer() || new.game.setup().sfen.is_none() {
        return Ok(());
    }
    let mine = call.tx.live_contests_anywhere_of(call.me.id).await?;
    match mine.iter().find(|own| own.is_rated() && would_help_in(own, &new.game, 0)) {
        Some(own) => Err(say!(call.words, "study-own-game", id = own.id).into()),
        None => Ok(()),
    }
}
