//! The message that invites players to a tournament, and the answers to its buttons.

use super::words::{button, format_name, sample_game, short_name, standings_button};
use crate::chat::{Message, Role};
use crate::command::{TournamentJoin, TournamentLeave, TournamentStart};
use crate::domain::{Named, Tournament, TournamentPhase};
use crate::text::{Text, Words, say};
use crate::view::audience::title;
use crate::view::{buttons, cards};

/// The latest to join. The rest are counted.
const MOST_NAMES: usize = 16;

fn start(words: Words, tournament: &Tournament) -> Text {
    match tournament.starts_at {
        Some(at) => say!(words, "tournament-starts-at", at = Text::time(at), weekly = tournament.is_weekly),
        None => say!(words, "tournament-starts-by-hand"),
    }
}

fn players(words: Words, tournament: &Tournament) -> Text {
    let (count, sizes) = (tournament.players.len(), tournament.format().sizes());
    let earlier = count.saturating_sub(MOST_NAMES);
    let names = Text::join(tournament.players[earlier..].iter().map(|player| short_name(words, player)), ", ");
    let room = say!(words, "tournament-room", least = *sizes.start(), most = *sizes.end());
    let room = if tournament.state == TournamentPhase::Open { room } else { Default::default() };
    Text::sentences([say!(words, "tournament-players", count = count, names = names, more = earlier), room])
}

/// In the language of its community.
pub fn message(tournament: &Tournament) -> Message {
    in_words(Words::new(tournament.place.language), tournament)
}

pub fn in_words(words: Words, tournament: &Tournament) -> Message {
    let (id, game, format) = (Some(tournament.id), sample_game(tournament), tournament.format());
    let (name, state) = (Text::quote(&tournament.name), tournament.state.name());
    let heading = say!(words, "tournament-card", name = name, id = tournament.id, state = state);
    let how = say!(words, "tournament-how", format = format.name(), rounds = tournament.rounds_asked.unwrap_or(0));
    let what =
        say!(words, "tournament-what", game = title(words, &game), format = format_name(words, format), how = how);
    let terms = Text::sentences([
        cards::terms(words, &game, false),
        say!(
            words,
            "tournament-rules",
            takebacks = tournament.allows_takebacks,
            vacations = tournament.allows_vacations
        ),
    ]);
    let (start, actions) = match tournament.state {
        TournamentPhase::Open => (
            start(words, tournament),
            vec![
                button(tournament, Role::Main, say!(words, "button-join"), TournamentJoin { id }),
                button(tournament, Role::Other, say!(words, "button-leave"), TournamentLeave { id, confirm: None }),
                button(tournament, Role::Other, say!(words, "button-start-now"), TournamentStart { id }),
                buttons::rules_of(words, &game),
            ],
        ),
        TournamentPhase::Cancelled => return Message::public(heading),
        TournamentPhase::Running | TournamentPhase::Finished => {
            (Text::default(), vec![standings_button(words, tournament)])
        }
    };
    let text = Text::lines([heading, what, cards::pitch(words, &game), terms, start, players(words, tournament)]);
    Message { card_of: id, ..Message::public(text).with_buttons(actions) }
}

/// `tournament` is as it was before the player joined.
pub fn joined(words: Words, tournament: &Tournament) -> Message {
    let welcome =
        say!(words, "tournament-joined", name = Text::quote(&tournament.name), count = tournament.players.len() + 1);
    Message::private(Text::sentences([welcome, start(words, tournament), say!(words, "tournament-will-ping")]))
}

pub fn really_leave(words: Words, tournament: &Tournament) -> Message {
    let leave = TournamentLeave { id: Some(tournament.id), confirm: Some(true) };
    Message::private(say!(words, "tournament-leave-question", name = Text::quote(&tournament.name)))
        .with_buttons([button(tournament, Role::Irreversible, say!(words, "button-confirm-leave"), leave)])
}

/// Its time came with too few players, or it had no set time and nobody started it.
pub fn called_off(tournament: &Tournament) -> Message {
    let (words, name) = (Words::new(tournament.place.language), Text::quote(&tournament.name));
    let (count, least) = (tournament.players.len(), *tournament.format().sizes().start());
    Message::public(Text::sentences([
        match tournament.starts_at {
            Some(_) => say!(words, "tournament-called-off", name = name, count = count, least = least),
            None => say!(words, "tournament-lapsed", name = name),
        },
        if tournament.is_weekly && count == 0 { say!(words, "tournament-series-ends") } else { Default::default() },
    ]))
}
