//! Tells when the computer's moves in one game would help in another that is being played.

use saisho_rules::Game;
use saisho_rules::cube::Cube;

use crate::domain::{Deal, HostedGame, record};
use crate::games::is_same_position;
use crate::service::context::{Context, Result};
use crate::text::say;

/// Until a game has this many moves, anybody may reach its position by chance.
const COMMON_OPENING: usize = 10;

/// Whether `game`, in its last `reach` moves, stood where a running game stands or stood a move ago.
pub fn would_help_in(hosted: &HostedGame, game: &Game, reach: usize) -> bool {
    // Whether a guess at a cube in fog is right must not show.
    if !hosted.is_running() || hosted.game.kind() != game.kind() || hosted.game.is_fogged() {
        return false;
    }
    // Nobody has a dealt cube by chance, whereas all other games begin alike.
    if hosted.deal != Deal::Chosen {
        let mut unfoldings = game.setup().cube.iter().flat_map(Cube::unfoldings);
        return unfoldings.any(|cube| hosted.game.setup().cube == Some(cube));
    }
    let latest = Vec::from_iter((0..2).filter_map(|back| record::rewound(&hosted.game, back)));
    let mut passed = (0..=reach).filter_map(|back| record::rewound(game, back));
    hosted.has_begun() && passed.any(|passed| latest.iter().any(|played| is_same_position(played, &passed)))
}

/// Refuses the computer's help with `game` if that would tell in a running game with stakes. Every way of asking
/// the engine about a position passes here. `source` is the bot's own game that the position is from, if any.
pub async fn expect_no_help(
    ctx: &mut Context<'_>,
    game: &Game,
    reach: usize,
    source: Option<&HostedGame>,
) -> Result<()> {
    let (me, community) = (ctx.me.id, ctx.here.community);
    let mut running = ctx.tx.running_near(game.kind(), community, me).await?;
    running.retain(|other| other.side_of(me).is_some() || other.game.moves().len() >= COMMON_OPENING);
    if let Some(cube) = game.setup().cube {
        // The bot may deal one cube in two communities. A cube that was typed in may come from any.
        let near = source.filter(|source| source.deal != Deal::Chosen).map(|_| (community, me));
        running.extend(ctx.tx.running_on_cube(cube, near).await?);
    }
    running.retain(|other| would_help_in(other, game, reach));
    let mut helped = source.filter(|source| source.is_running()).into_iter().chain(&running);
    match helped.find(|other| other.has_stakes()) {
        None => Ok(()),
        Some(own) if own.side_of(me).is_some() && ctx.viewer().may_see_game(own) => {
            Err(say!(ctx.locale, "study-own-game", id = own.id).into())
        }
        Some(_) => Err(say!(ctx.locale, "help-withheld").into()),
    }
}
