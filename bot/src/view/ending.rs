//! What the last board of a game says and offers.

use saisho_rules::{Outcome, Reason, Side};

use super::audience::{Audience, names_in};
use super::buttons;
use crate::chat::{Action, Role};
use crate::command::{self, Command};
use crate::domain::{Contest, Deal, Event, Friendly, GAMES_A_DAY, Named, Ranking, RatingChange, Settlement, Stage};
use crate::games::{self, Descriptor};
use crate::text::{self, Text, Words, say};

pub fn why_friendly(words: Words, contest: &Contest, friendly: Friendly) -> Text {
    match contest.event {
        Some(_) => say!(words, "friendly-in-event", ladder = contest.tournament().is_none()),
        None => say!(words, "friendly", reason = friendly.name(), most = GAMES_A_DAY),
    }
}

fn rating_changes(words: Words, names: &[Text; 2], changes: [RatingChange; 2]) -> Text {
    let changes = Side::BOTH.into_iter().zip(changes).map(|(side, RatingChange { before, after })| {
        let (rating, change) = (text::rating(words, &after), format!("{:+}", after.value() - before.value()));
        say!(words, "rating-change", player = names[side.index()].clone(), rating = rating, change = change)
    });
    say!(words, "board-ratings", changes = Text::join(changes, ", "))
}

fn on_the_record(audience: &Audience, names: &[Text; 2], settlement: Settlement) -> Vec<Text> {
    let Audience { words, contest, .. } = *audience;
    let winner = contest.game.outcome().and_then(Outcome::winner);
    let place = winner.zip(settlement.check_win_place);
    [
        place.map(|(side, place)| say!(words, "board-check-win-place", player = audience.name(side), place = place)),
        settlement.rating_changes.map(|changes| rating_changes(words, names, changes)),
        contest
            .friendly
            .filter(|_| contest.game.outcome() != Some(Outcome::Aborted))
            .map(|why| why_friendly(words, contest, why)),
        settlement
            .climbed_to
            .map(|place| say!(words, "board-climbed", player = audience.name(contest.challenger), place = place)),
        settlement.dropped.map(|side| {
            say!(words, "board-dropped", player = audience.name(side), ladder = contest.tournament().is_none())
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// What the end of the game did to the record. The ratings are told with `names`, which are Black's and White's.
pub fn record(audience: &Audience, names: &[Text; 2]) -> Vec<Text> {
    match audience.contest.stage {
        Stage::Over { annulled: false, settlement } => on_the_record(audience, names, settlement),
        _ => vec![say!(audience.words, "board-annulled")],
    }
}

/// The result, and `with_rule` what brought it about. A game that was annulled while it ran has none.
pub fn result(audience: &Audience, with_rule: bool, farewell: Text) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (game, names) = (&contest.game, names_in(words, contest));
    if contest.is_annulled() && game.outcome() == Some(Outcome::Aborted) {
        return Text::default();
    }
    let why = if with_rule { games::narrator(words, game).why_over(&names) } else { Text::default() };
    let was_ahead = contest.check_winner().filter(|_| contest.won_ahead && contest.counts());
    let was_ahead = was_ahead.map(|side| say!(words, "board-won-ahead", player = audience.name(side)));
    Text::sentences([games::result(words, game, &names), why, was_ahead.unwrap_or_default(), farewell])
}

/// After a classic game of Saisho that never reached the count.
pub fn race_offer(words: Words, contest: &Contest) -> Option<Text> {
    let ended_early = contest.game.outcome().and_then(Outcome::reason).is_some_and(|reason| reason != Reason::Checks);
    (ended_early && contest.event.is_none() && contest.deal == Deal::Chosen && !contest.is_annulled())
        .then(|| say!(words, "check-race-offer"))
}

/// Away from where it was played, only the game itself is offered.
pub fn buttons(words: Words, contest: &Contest, is_at_home: bool) -> impl Iterator<Item = Action> {
    let (kind, id) = (contest.game.kind(), Some(contest.id));
    let has_begun = contest.game.moves().len() >= 2 && !contest.is_fogged();
    let is_about_checks = contest.check_winner().is_some() || contest.is_race();
    let by = Descriptor::of(kind).has_races.then_some(if is_about_checks { Ranking::CheckWins } else { Ranking::Wins });
    let leaderboard = command::Leaderboard { game: Some(kind), by, ..Default::default() };
    [
        Some(match contest.event {
            Some(Event::Tournament { id, .. }) => Action::new(
                Role::Main,
                say!(words, "button-standings"),
                command::TournamentStandings { id: Some(id), page: None },
            ),
            Some(Event::Ladder) => Action::new(
                Role::Main,
                say!(words, "ladder-title"),
                command::LadderShow { game: Some(kind), page: None },
            ),
            None => Action::new(Role::Main, say!(words, "button-rematch"), command::Rematch { id }),
        }),
        (Descriptor::of(kind).has_races && !contest.is_race() && contest.event.is_none())
            .then(|| buttons::check_race(words, kind, contest.id)),
        has_begun.then(|| Action::new(Role::Other, say!(words, "button-review"), command::Review { id, page: None })),
        has_begun.then(|| Action::new(Role::Other, say!(words, "button-replay"), command::Replay { id, page: None })),
        match contest.is_against_computer() {
            true => contest.is_race().then(|| buttons::play_anyone(words, kind)),
            false => Some(Action::new(Role::Other, say!(words, "button-leaderboard"), leaderboard)),
        },
    ]
    .into_iter()
    .flatten()
    .filter(move |action| is_at_home || matches!(action.command.command(), Ok(Command::Review(_) | Command::Replay(_))))
}
