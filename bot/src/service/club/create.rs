//! `/tournament create`.

use super::lifecycle;
use crate::chat::Post;
use crate::command::{self, TournamentCreate};
use crate::domain::pairing::{Format, Scoresheet};
use crate::domain::{
    GameTerms, LONGEST_WAIT_TO_START, MOST_ROUNDS, Named, Organisers, TimeLimit, Timestamp, Tournament, TournamentId,
    TournamentPhase, read_moment,
};
use crate::service::context::{Context, Result};
use crate::service::play::terms::Terms;
use crate::text::{self, Text, fold, say};

/// Open or running: in a community, and of one maker who is no admin.
const MOST_LIVE: usize = 20;
const MOST_LIVE_OF_ONE_MAKER: usize = 3;
const LONGEST_NAME: usize = 40;

async fn expect_may_create(ctx: &mut Context<'_>) -> Result<()> {
    let (locale, is_admin) = (ctx.locale, ctx.request.is_admin);
    if ctx.request.is_direct || ctx.request.is_guest {
        return Err(say!(locale, "club-alone").into());
    } else if ctx.community.tournaments == Some(Organisers::Admins) && !is_admin {
        return Err(say!(locale, "tournament-admins-only").into());
    }
    ctx.expect_allowed_channel()?;
    ctx.expect_not_banned().await?;
    let mut live = ctx.tx.tournaments_in(ctx.here.community, ctx.me.id).await?;
    live.retain(|listed| matches!(listed.state, TournamentPhase::Open | TournamentPhase::Running));
    if live.len() >= MOST_LIVE {
        return Err(say!(locale, "too-many-tournaments", own = false, most = MOST_LIVE).into());
    } else if !is_admin && live.iter().filter(|listed| listed.maker == ctx.me.id).count() >= MOST_LIVE_OF_ONE_MAKER {
        return Err(say!(locale, "too-many-tournaments", own = true, most = MOST_LIVE_OF_ONE_MAKER).into());
    }
    Ok(())
}

fn start_time(ctx: &Context<'_>, asked: &TournamentCreate) -> Result<Option<Timestamp>> {
    let locale = ctx.locale;
    let Some(typed) = &asked.starts else {
        return if asked.repeat == Some(true) {
            Err(say!(locale, "tournament-repeat-needs-start").into())
        } else {
            Ok(None)
        };
    };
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
    let TournamentCreate { game, cube, length, fog, sfen, handicap, time, byoyomi, rated, .. } = asked.clone();
    if time == Some(TimeLimit::NONE) && byoyomi.is_none() {
        return Err(say!(ctx.locale, "tournament-needs-clock").into());
    }
    let asked =
        command::Challenge { game, cube, length, fog, sfen, handicap, time, byoyomi, rated, ..Default::default() };
    let mut terms = Terms::preferring_a_race(ctx, &asked)?;
    if terms.limit == TimeLimit::NONE {
        terms.limit = TimeLimit::USUAL;
    }
    terms.for_event(ctx)
}

pub async fn create(ctx: &mut Context<'_>, asked: &TournamentCreate) -> Result<Vec<Post>> {
    expect_may_create(ctx).await?;
    let locale = ctx.locale;
    let format = asked.format.unwrap_or(if asked.rounds.is_some() { Format::Swiss } else { Format::RoundRobin });
    if asked.rounds.is_some_and(|rounds| format != Format::Swiss || rounds > MOST_ROUNDS as usize) {
        return Err(say!(locale, "tournament-rounds", most = MOST_ROUNDS).into());
    } else if asked.name.as_ref().is_some_and(|name| name.0.encode_utf16().count() > LONGEST_NAME) {
        return Err(say!(locale, "tournament-name-long", most = LONGEST_NAME).into());
    }
    let name = asked.name.as_ref().map(|name| Text::quote(&name.0).bare()).filter(|name| !name.is_empty());
    let mut tournament = Tournament {
        id: TournamentId::default(),
        name: name
            .unwrap_or_else(|| say!(ctx.public_locale(), "tournament-usual-name", format = format.name()).plain()),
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
