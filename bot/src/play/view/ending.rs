//! What the last board of a game says and offers.

use saisho_engine::Level;
use saisho_rules::{Outcome, Reason, Side};

use super::audience::{Audience, names_in};
use super::buttons;
use crate::chat::{Action, Role};
use crate::command::{self, Command, RankBy};
use crate::domain::{
    Deal, Event, GAMES_A_DAY, HostedGame, Named, Ranking, RatingChange, Settlement, Stage, UncountedReason,
};
use crate::games::{self, Descriptor};
use crate::text::{self, Locale, Text, say};

pub fn why_uncounted(locale: Locale, hosted: &HostedGame, uncounted: UncountedReason) -> Text {
    match hosted.event {
        Some(_) => say!(locale, "friendly-in-event", ladder = hosted.tournament().is_none()),
        None => say!(locale, "friendly", reason = uncounted.name(), most = GAMES_A_DAY),
    }
}

fn rating_changes(locale: Locale, names: &[Text; 2], changes: [RatingChange; 2]) -> Text {
    let changes = Side::BOTH.into_iter().zip(changes).map(|(side, RatingChange { before, after })| {
        let rating = text::rating(locale, after.shown());
        let change = format!("{:+}", after.value() - before.value());
        say!(locale, "rating-change", player = names[side.index()].clone(), rating = rating, change = change)
    });
    say!(locale, "board-ratings", changes = Text::join(changes, ", "))
}

fn on_the_record(audience: &Audience, names: &[Text; 2], settlement: Settlement) -> Vec<Text> {
    let Audience { locale, hosted, .. } = *audience;
    let winner = hosted.game.outcome().and_then(Outcome::winner);
    let place = winner.zip(settlement.check_win_place);
    [
        place.map(|(side, place)| say!(locale, "board-check-win-place", player = audience.name(side), place = place)),
        settlement.rating_changes.map(|changes| rating_changes(locale, names, changes)),
        hosted
            .uncounted
            .filter(|_| hosted.game.outcome() != Some(Outcome::Aborted))
            .map(|why| why_uncounted(locale, hosted, why)),
        settlement
            .climbed_to
            .map(|place| say!(locale, "board-climbed", player = audience.name(hosted.challenger), place = place)),
        settlement.dropped.map(|side| {
            say!(
                locale,
                "board-dropped",
                player = audience.name(side),
                ladder = hosted.tournament().is_none(),
                returns = settlement.may_return
            )
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// What the end of the game did to the record. The ratings are told with `names`, which are Black's and White's.
pub fn record(audience: &Audience, names: &[Text; 2]) -> Vec<Text> {
    match audience.hosted.stage {
        Stage::Over { annulled: false, settlement } => on_the_record(audience, names, settlement),
        _ => vec![say!(audience.locale, "board-annulled")],
    }
}

/// The result, and with `with_rule` why it is that result. A game that was annulled while it ran has none.
pub fn result(audience: &Audience, with_rule: bool, farewell: Text) -> Text {
    let Audience { locale, hosted, .. } = *audience;
    let game = &hosted.game;
    let names = names_in(locale, hosted);
    if hosted.is_annulled() && game.outcome() == Some(Outcome::Aborted) {
        return Text::default();
    }
    let why = if with_rule { games::narrator(locale, game).why_over(&names) } else { Text::default() };
    let was_ahead = hosted.check_winner().filter(|_| with_rule && hosted.won_ahead && hosted.counts());
    let was_ahead = was_ahead.map(|side| say!(locale, "board-won-ahead", player = audience.name(side)));
    Text::sentences([games::result(locale, game, &names), why, was_ahead.unwrap_or_default(), farewell])
}

/// Suggests a race, after a classic game of Saisho that ended before its checks were counted.
pub fn race_offer(locale: Locale, hosted: &HostedGame) -> Option<Text> {
    let ended_early = hosted.game.outcome().and_then(Outcome::reason).is_some_and(|reason| reason != Reason::Checks);
    (ended_early && hosted.event.is_none() && hosted.deal == Deal::Chosen && !hosted.is_annulled())
        .then(|| say!(locale, "check-race-offer"))
}

/// After a game against the computer, the next level up for a win, and the next one down for a loss.
fn other_level(locale: Locale, hosted: &HostedGame) -> Option<Action> {
    let played = hosted.level()?.number();
    let has_won = !hosted.is_computer(hosted.game.outcome()?.winner()?);
    let level = Level::new(if has_won { played + 1 } else { played - 1 })?;
    let label = say!(locale, "button-other-level", harder = has_won, level = level.number());
    Some(Action::new(Role::Main, label, command::Rematch { id: Some(hosted.id), level: Some(level) }))
}

/// The buttons of a final board. Outside the game's own place there are only Review and Replay.
pub fn buttons(locale: Locale, hosted: &HostedGame, is_at_home: bool) -> impl Iterator<Item = Action> {
    let kind = hosted.game.kind();
    let id = Some(hosted.id);
    let has_begun = hosted.game.moves().len() >= 2 && !hosted.is_fogged();
    let is_about_checks = hosted.check_winner().is_some() || hosted.is_race();
    let by = Descriptor::of(kind).has_races().then_some(RankBy::Games(if is_about_checks {
        Ranking::CheckWins
    } else {
        Ranking::Wins
    }));
    let leaderboard = command::Leaderboard { game: Some(kind), by, ..Default::default() };
    let other_level = other_level(locale, hosted);
    let rematch_role = if other_level.is_some() { Role::Other } else { Role::Main };
    [
        other_level,
        Some(match hosted.event {
            Some(Event::Tournament { id, .. }) => Action::new(
                Role::Main,
                say!(locale, "button-standings"),
                command::TournamentStandings { id: Some(id), page: None },
            ),
            Some(Event::Ladder) => Action::new(
                Role::Main,
                say!(locale, "ladder-title"),
                command::LadderShow { game: Some(kind), page: None },
            ),
            None => Action::new(rematch_role, say!(locale, "button-rematch"), command::Rematch { id, level: None }),
        }),
        (Descriptor::of(kind).has_races() && !hosted.is_race() && hosted.event.is_none())
            .then(|| buttons::check_race(locale, kind, hosted.id)),
        has_begun.then(|| Action::new(Role::Other, say!(locale, "button-review"), command::Review { id, page: None })),
        has_begun.then(|| Action::new(Role::Other, say!(locale, "button-replay"), command::Replay { id, page: None })),
        match hosted.is_against_computer() {
            true => hosted.is_race().then(|| buttons::play_anyone(locale, kind)),
            false => Some(Action::new(Role::Other, say!(locale, "button-leaderboard"), leaderboard)),
        },
    ]
    .into_iter()
    .flatten()
    .filter(move |action| is_at_home || matches!(action.command.command(), Ok(Command::Review(_) | Command::Replay(_))))
}
