//! `/tournament create`.

use super::lifecycle;
use crate::chat::Post;
use crate::command::{self, TournamentCreate};
use crate::domain::pairing::{Format, Scoresheet};
use crate::domain::{
    GameTerms, LONGEST_WAIT_TO_START, MOST_ROUNDS, Named, Organisers, TimeLimit, Timestamp, Tournament, TournamentId,
    TournamentPhase, read_moment,
};
use crate::service::call::{Call, Result};
use crate::service::play::terms::Terms;
use crate::text::{self, Text, fold, say};

/// Open or running: in a community, and of one maker who is no admin.
const MOST_LIVE: usize = 20;
const MOST_LIVE_OF_ONE_MAKER: usize = 3;
const LONGEST_NAME: usize = 40;

async fn expect_may_create(call: &mut Call<'_>) -> Result<()> {
    let (words, is_admin) = (call.words, call.request.is_admin);
    if call.request.is_direct || call.request.is_guest {
        return Err(say!(words, "club-alone").into());
    } else if call.community.tournaments == Some(Organisers::Admins) && !is_admin {
        return Err(say!(words, "tournament-admins-only").into());
    }
    call.expect_allowed_channel()?;
    call.expect_not_banned().await?;
    let mut live = call.tx.tournaments_in(call.here.community, call.me.id).await?;
    live.retain(|listed| matches!(listed.state, TournamentPhase::Open | TournamentPhase::Running));
    if live.len() >= MOST_LIVE {
        return Err(say!(words, "too-many-tournaments", own = false, most = MOST_LIVE).into());
    } else if !is_admin && live.iter().filter(|listed| listed.maker == call.me.id).count() >= MOST_LIVE_OF_ONE_MAKER {
        return Err(say!(words, "too-many-tournaments", own = true, most = MOST_LIVE_OF_ONE_MAKER).into());
    }
    Ok(())
}

fn start_time(call: &Call<'_>, asked: &TournamentCreate) -> Result<Option<Timestamp>> {
    let words = call.words;
    let Some(typed) = &asked.starts else {
        return if asked.repeat == Some(true) {
            Err(say!(words, "tournament-repeat-needs-start").into())
        } else {
            Ok(None)
        };
    };
    match read_moment(&fold(typed), call.now) {
        None => Err(say!(words, "tournament-start-unreadable", typed = Text::quote(typed)).into()),
        Some(at) if at <= call.now => Err(say!(words, "tournament-start-past", now = Text::time(call.now)).into()),
        Some(at) if at > call.now + LONGEST_WAIT_TO_START => {
            Err(say!(words, "tournament-start-far", most = text::duration(words, LONGEST_WAIT_TO_START)).into())
        }
        at => Ok(at),
    }
}

fn game_terms(call: &mut Call<'_>, asked: &TournamentCreate) -> Result<GameTerms> {
    let TournamentCreate { game, cube, length, fog, sfen, handicap, time, byoyomi, rated, .. } = asked.clone();
    if time == Some(TimeLimit::NONE) && byoyomi.is_none() {
        return Err(say!(call.words, "tournament-needs-clock").into());
    }
    let asked =
        command::Challenge { game, cube, length, fog, sfen, handicap, time, byoyomi, rated, ..Default::default() };
    let mut terms = Terms::preferring_a_race(call, &asked)?;
    if terms.limit == TimeLimit::NONE {
        terms.limit = TimeLimit::USUAL;
    }
    terms.for_event(call)
}

pub async fn create(call: &mut Call<'_>, asked: &TournamentCreate) -> Result<Vec<Post>> {
    expect_may_create(call).await?;
    let words = call.words;
    let format = asked.format.unwrap_or(if asked.rounds.is_some() { Format::Swiss } else { Format::RoundRobin });
    if asked.rounds.is_some_and(|rounds| format != Format::Swiss || rounds > MOST_ROUNDS as usize) {
        return Err(say!(words, "tournament-rounds", most = MOST_ROUNDS).into());
    } else if asked.name.as_ref().is_some_and(|name| name.0.encode_utf16().count() > LONGEST_NAME) {
        return Err(say!(words, "tournament-name-long", most = LONGEST_NAME).into());
    }
    let name = asked.name.as_ref().map(|name| Text::quote(&name.0).bare()).filter(|name| !name.is_empty());
    let mut tournament = Tournament {
        id: TournamentId::default(),
        name: name
            .unwrap_or_else(|| say!(call.public_words(), "tournament-usual-name", format = format.name()).plain()),
        place: call.here.clone(),
        denied_medals: Vec::new(),
        maker: call.me.id,
        starts_at: start_time(call, asked)?,
        terms: game_terms(call, asked)?,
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
    Ok(vec![lifecycle::open(&mut call.tx, &mut tournament, call.now).await?])
}
