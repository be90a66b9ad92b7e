//! `/tournament create`.

use std::collections::HashMap;

use super::model::{Tournament, TournamentPhase};
use super::pairing::Scoresheet;
use super::queries::{self, Listed};
use super::{lifecycle, options};
use crate::chat::Post;
use crate::command::TournamentCreate;
use crate::domain::{Format, Organisers, TournamentId};
use crate::play::{Context, Result};
use crate::text::say;

/// The most open or running tournaments in a community.
const MOST_LIVE: usize = 20;
/// The most of those that one player may have created, unless they are an admin.
const MOST_LIVE_OF_ONE_MAKER: usize = 3;

/// Refuses if the caller may not open one more tournament here.
pub async fn ensure_may_create(ctx: &mut Context<'_>) -> Result<()> {
    let is_admin = ctx.request.author.is_admin;
    if ctx.is_direct() {
        return Err(say!(ctx.locale, "club-alone").into());
    } else if ctx.community.tournaments == Some(Organisers::Admins) && !is_admin {
        return Err(say!(ctx.locale, "tournament-admins-only").into());
    }
    ctx.ensure_allowed_channel()?;
    ctx.ensure_not_banned().await?;
    let mut live = queries::list(&mut ctx.tx, ctx.here.community, ctx.me.id).await?;
    live.retain(Listed::is_live);
    if live.len() >= MOST_LIVE {
        return Err(say!(ctx.locale, "too-many-tournaments", own = false, most = MOST_LIVE).into());
    } else if !is_admin && live.iter().filter(|listed| listed.maker == ctx.me.id).count() >= MOST_LIVE_OF_ONE_MAKER {
        return Err(say!(ctx.locale, "too-many-tournaments", own = true, most = MOST_LIVE_OF_ONE_MAKER).into());
    }
    Ok(())
}

pub async fn create(ctx: &mut Context<'_>, asked: &TournamentCreate) -> Result<Vec<Post>> {
    ensure_may_create(ctx).await?;
    let mut tournament = Tournament {
        id: TournamentId::default(),
        name: String::new(),
        place: ctx.here.clone(),
        maker: ctx.me.id,
        terms: options::game_terms(ctx, None, &asked.options)?,
        allows_takebacks: false,
        allows_vacations: true,
        rounds_asked: None,
        starts_at: None,
        usual_start: None,
        own_zone: None,
        is_weekly: false,
        next: None,
        state: TournamentPhase::Open,
        mark: 0,
        card: None,
        players: Vec::new(),
        confirmed_at: HashMap::new(),
        sheet: Scoresheet { format: Format::RoundRobin, rounds: 0, is_out: Vec::new(), pairings: Vec::new() },
        denied_medals: Vec::new(),
    };
    options::apply(ctx, &mut tournament, asked.name.as_ref().map(|name| &*name.0), &asked.options)?;
    Ok(vec![lifecycle::open(&mut ctx.tx, &mut tournament, ctx.now).await?])
}
