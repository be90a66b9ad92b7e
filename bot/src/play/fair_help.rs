//! Refuses the engine's help with a position that would be of use in a running game.

use saisho_rules::Game;
use saisho_rules::cube::Cube;
use sqlx::query_scalar;
use sqlx::types::Json;

use super::{Context, Hook, Result};
use crate::domain::{Deal, HostedGame, record};
use crate::games::is_same_position;
use crate::text::say;

/// Until a game has this many moves, anybody may reach its position by chance.
const COMMON_OPENING: usize = 10;

/// How many running games are loaded to see whether the computer would help in one.
const MOST_GAMES_COMPARED: u32 = 50;

/// Whether `game`, within its last `reach` moves, had the position that `hosted` has now or had one move ago.
pub fn would_help_in(hosted: &HostedGame, game: &Game, reach: usize) -> bool {
    // A game in fog is never matched, or a refusal would confirm a guess at its hidden cube.
    if !hosted.is_running() || hosted.game.kind() != game.kind() || hosted.game.is_fogged() {
        return false;
    }
    // Two games share a dealt cube only on purpose, so the cube alone is a match. Other games all begin alike.
    if hosted.deal != Deal::Chosen {
        let mut unfoldings = game.setup().cube.iter().flat_map(Cube::unfoldings);
        return unfoldings.any(|cube| hosted.game.setup().cube == Some(cube));
    }
    let latest = Vec::from_iter((0..2).filter_map(|back| record::rewound(&hosted.game, back)));
    let mut passed = (0..=reach).filter_map(|back| record::rewound(game, back));
    hosted.has_begun() && passed.any(|passed| latest.iter().any(|played| is_same_position(played, &passed)))
}

/// Refuses the computer's help with `game` if that would help in a running game with stakes. Every way of asking the
/// engine about a position calls this. `source` is the hosted game that the position is from, if any.
pub async fn ensure_no_help(
    ctx: &mut Context<'_>,
    game: &Game,
    reach: usize,
    source: Option<&HostedGame>,
) -> Result<()> {
    let me = ctx.me.id;
    let mut refusal = None;
    let asked = Hook::HelpAsked { player: &ctx.me, game, now: ctx.now, locale: ctx.locale, refusal: &mut refusal };
    ctx.service.notify(&mut ctx.tx, asked).await?;
    if let Some(refusal) = refusal {
        return Err(refusal.into());
    }
    // Games between people that were dealt no cube, in the caller's communities. The caller's own come first.
    let undealt = query_scalar! {
        r#"SELECT id AS "id!" FROM games INDEXED BY live_games
           WHERE community_id IN (SELECT ?1 UNION SELECT community_id FROM members WHERE player_id = ?2)
               AND phase IN ('challenge', 'running') AND phase <> 'challenge' AND kind = ?3 AND NOT shuffled
                   AND level IS NULL
           ORDER BY id IN (SELECT game_id FROM seats
           WHERE player_id = ?2 AND live = 1) DESC, changed_at DESC LIMIT ?4"#,
        ctx.here.community, me, game.kind().name(), MOST_GAMES_COMPARED
    };
    let undealt = undealt.fetch_all(ctx.tx.conn()).await?;
    let mut running = ctx.tx.hosted_games(undealt).await?;
    running.retain(|other| other.side_of(me).is_some() || other.game.moves().len() >= COMMON_OPENING);
    if let Some(cube) = game.setup().cube {
        // The bot may deal one cube in two communities, so look only nearby. A typed cube may have been copied from
        // anywhere.
        let only_nearby = source.is_some_and(|source| source.deal != Deal::Chosen);
        let codes: Vec<String> = cube.unfoldings().map(|unfolded| unfolded.to_string()).collect();
        let dealt = query_scalar! {
            r#"SELECT id AS "id!" FROM games INDEXED BY games_by_dealt_cube
               WHERE shuffled AND level IS NULL AND cube IN (SELECT value FROM json_each(?)) AND phase = 'running'
                   AND (NOT ? OR community_id = ? OR community_id IN (SELECT community_id FROM members
                   WHERE player_id = ?))
               ORDER BY wants_rating DESC LIMIT ?"#,
            Json(codes), only_nearby, ctx.here.community, me, MOST_GAMES_COMPARED
        };
        let dealt = dealt.fetch_all(ctx.tx.conn()).await?;
        running.extend(ctx.tx.hosted_games(dealt).await?);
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
