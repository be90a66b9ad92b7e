//! `/tournament create`.

use super::lifecycle;
use super::model::{LONGEST_WAIT_TO_START, MOST_ROUNDS, Tournament, TournamentPhase};
use super::pairing::Scoresheet;
use super::queries::{self, Listed};
use crate::chat::Post;
use crate::command::{self, TournamentCreate};
use crate::domain::{Format, Named, Organisers, TimeLimit, Timestamp, TournamentId, read_moment};
use crate::play::terms::{GameTerms, Terms};
use crate::play::{Context, Result};
use crate::text::{self, Text, fold, say};

/// The most open or running tournaments in a community.
const MOST_LIVE: usize = 20;
/// The most of those that one player may have created, unless they are an admin.
const MOST_LIVE_OF_ONE_MAKER: usize = 3;
const LONGEST_NAME: usize = 40;

async fn ensure_may_create(ctx: &mut Context<'_>) -> Result<()> {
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

fn start_time(ctx: &Context<'_>, asked: &TournamentCreate) -> Result<Option<Timestamp>> {
    let locale = ctx.locale;
    if asked.repeat == Some(true) && asked.starts.is_none() {
        return Err(say!(locale, "tournament-repeat-needs-start").into());
    }
    let Some(typed) = &asked.starts else { return Ok(None) };
    match read_moment(&fold(typed), ctx.now) {
        None => Err(say!(locale, "tournament-start-unreadable", typed = Text::quote(typed)).into()),
        Some(at) if at <= ctx.now => Err(say!(locale, "tournament-start-past", now = Text::time(ctx.now)).into()),
        Some(at) if at > ctx.now + LONGEST_WAIT_TO_START => {
            Err(say!(locale, "tournament-start-far", most = text::duration(locale, LONGEST_WAIT_TO_START)).into())
        }
        at => Ok(at),
    }
}

fn game_terms(ctx: &mut Context<'_>, asked: &TournamentCreate) -> Result<GameTerms> {
    let TournamentCreate { game, options, .. } = asked.clone();
    if options.time == Some(TimeLimit::NONE) && options.byoyomi.is_none() {
        return Err(say!(ctx.locale, "tournament-needs-clock").into());
    }
    let mut terms = Terms::preferring_a_race(ctx, &command::Challenge { game, options, ..Default::default() })?;
    if terms.limit == TimeLimit::NONE {
        terms.limit = TimeLimit::DEFAULT;
    }
    terms.settle(ctx)
}

pub async fn create(ctx: &mut Context<'_>, asked: &TournamentCreate) -> Result<Vec<Post>> {
    ensure_may_create(ctx).await?;
    let locale = ctx.locale;
    let format = asked.format.unwrap_or(if asked.rounds.is_some() { Format::Swiss } else { Format::RoundRobin });
    if asked.rounds.is_some_and(|rounds| format != Format::Swiss || rounds > MOST_ROUNDS as usize) {
        return Err(say!(locale, "tournament-rounds", most = MOST_ROUNDS).into());
    } else if asked.name.as_ref().is_some_and(|name| name.0.encode_utf16().count() > LONGEST_NAME) {
        return Err(say!(locale, "tournament-name-long", most = LONGEST_NAME).into());
    }
    let name = asked.name.as_ref().map(|name| Text::quote(&name.0).bare()).filter(|name| !name.is_empty());
    let default_name = || say!(ctx.public_locale(), "tournament-usual-name", format = format.name()).plain();
    let mut tournament = Tournament {
        id: TournamentId::default(),
        name: name.unwrap_or_else(default_name),
        place: ctx.here.clone(),
        denied_medals: Vec::new(),
        maker: ctx.me.id,
        starts_at: start_time(ctx, asked)?,
        terms: game_terms(ctx, asked)?,
        allows_takebacks: asked.takebacks == Some(true),
        allows_vacations: asked.vacations != Some(false),
        rounds_asked: asked.rounds.map(|rounds| rounds as u32),
        is_weekly: asked.repeat == Some(true),
        state: TournamentPhase::Open,
        mark: 0,
        card: None,
        players: Vec::new(),
        sheet: Scoresheet { format, rounds: 0, is_out: Vec::new(), pairings: Vec::new() },
    };
    Ok(vec![lifecycle::open(&mut ctx.tx, &mut tournament, ctx.now).await?])
}
