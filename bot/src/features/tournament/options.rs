//! Applies the options that `/tournament create` and `/tournament edit` share.

use super::model::{LONGEST_NAME, MOST_ROUNDS, Tournament};
use super::schedule;
use crate::command::{self, GameOptions, StartText, TournamentOptions};
use crate::domain::{CubeChoice, Deal, Format, Named, TimeLimit};
use crate::play::terms::{self, GameTerms, Terms};
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// The options that keep these terms, apart from what `asked` changes or rules out.
fn merged(ctx: &Context<'_>, kept: &GameTerms, asked: &TournamentOptions) -> Result<command::Challenge> {
    let new = asked.game_options.clone();
    let mut old = terms::options_of(kept.start.setup(), kept.deal, kept.limit, kept.wants_rating);
    if asked.game.is_some() {
        old = GameOptions { time: old.time, rated: old.rated, ..GameOptions::default() };
    }
    // A race has one length.
    old.cube.take_if(|_| kept.deal == Deal::Race && new.length.is_some());
    let asks_race = ctx.cube_choice(new.cube.as_ref())? == Some(CubeChoice::Race);
    if new.byoyomi.is_some() && kept.limit.has_bank() {
        old.time = Some(TimeLimit { each_move: kept.limit.bank, ..TimeLimit::NONE });
    }
    let options = GameOptions {
        cube: new.cube.or(old.cube),
        length: new.length.or(old.length.filter(|_| !asks_race)),
        fog: new.fog.or(old.fog),
        sfen: new.sfen.or(old.sfen.filter(|_| new.handicap.is_none())),
        time: new.time.or(old.time),
        rated: new.rated.or(old.rated),
        ..new
    };
    Ok(command::Challenge { game: asked.game.or(Some(kept.start.kind())), options, ..Default::default() })
}

/// The terms of a tournament's games. `kept` are those that it has so far, if it is being edited.
pub fn game_terms(ctx: &Context<'_>, kept: Option<&GameTerms>, asked: &TournamentOptions) -> Result<GameTerms> {
    let options = asked.game_options.clone();
    if options.time == Some(TimeLimit::NONE) && options.byoyomi.is_none() {
        return Err(say!(ctx.locale, "tournament-needs-clock").into());
    }
    let challenge = match kept {
        Some(kept) if asked.game.is_none() && options == GameOptions::default() => return Ok(kept.clone()),
        Some(kept) => merged(ctx, kept, asked)?,
        None => command::Challenge { game: asked.game, options, ..Default::default() },
    };
    let mut terms = Terms::preferring_a_race(ctx, &challenge)?;
    if terms.limit == TimeLimit::NONE {
        terms.limit = TimeLimit::DEFAULT;
    }
    terms.settle(ctx)
}

fn usual_name(tournament: &Tournament) -> String {
    say!(tournament.locale(), "tournament-usual-name", format = tournament.format().name()).plain()
}

fn apply_format(ctx: &Context<'_>, tournament: &mut Tournament, asked: &TournamentOptions) -> Result<()> {
    let format = asked.format.or(asked.rounds.map(|_| Format::Swiss)).unwrap_or(tournament.format());
    let most = *format.sizes().end();
    if asked.rounds.is_some_and(|rounds| format != Format::Swiss || rounds > MOST_ROUNDS as usize) {
        return Err(say!(ctx.locale, "tournament-rounds", most = MOST_ROUNDS).into());
    } else if tournament.players.len() > most {
        return Err(say!(ctx.locale, "tournament-too-many", most = most, count = tournament.players.len()).into());
    }
    tournament.sheet.format = format;
    let rounds = asked.rounds.map(|rounds| rounds as u32).or(tournament.rounds_asked);
    tournament.rounds_asked = rounds.filter(|_| format == Format::Swiss);
    Ok(())
}

/// Sets all that is asked for, apart from the terms of its games.
pub fn apply(
    ctx: &Context<'_>,
    tournament: &mut Tournament,
    name: Option<&str>,
    asked: &TournamentOptions,
) -> Result<()> {
    let locale = ctx.locale;
    if name.is_some_and(|name| name.encode_utf16().count() > LONGEST_NAME) {
        return Err(say!(locale, "tournament-name-long", most = LONGEST_NAME).into());
    }
    let own_name = Some(tournament.name.clone()).filter(|name| *name != usual_name(tournament));
    apply_format(ctx, tournament, asked)?;
    let mut names = name.map(|name| Text::quote(name).bare()).into_iter().chain(own_name);
    tournament.name = names.find(|name| !name.is_empty()).unwrap_or_else(|| usual_name(tournament));

    if let Some(StartText(typed)) = &asked.starts {
        let start = schedule::read(locale, typed, ctx.now, &tournament.place.zone)?;
        schedule::set_start(tournament, start);
    }
    tournament.is_weekly = asked.repeat.unwrap_or(tournament.is_weekly);
    if tournament.is_weekly && tournament.starts_at.is_none() {
        return Err(say!(locale, "tournament-repeat-needs-start").into());
    }
    tournament.allows_takebacks = asked.takebacks.unwrap_or(tournament.allows_takebacks);
    tournament.allows_vacations = asked.vacations.unwrap_or(tournament.allows_vacations);
    Ok(())
}
