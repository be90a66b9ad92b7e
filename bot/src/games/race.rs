//! A check race in words.

use saisho_rules::cube::Cube;
use saisho_rules::race::Turn;
use saisho_rules::{Game, Side};

use super::cubes::as_seen;
use crate::domain::{Deal, HostedGame};
use crate::text::{Locale, Text, say};

/// A longer game has no turning point in its last picture, since each move takes a search.
const MOST_MOVES_SEARCHED: u16 = 100;

/// The index of the move that decided a finished game.
pub fn turning_point(hosted: &HostedGame) -> Option<usize> {
    let setup = hosted.game.setup();
    // A cube that the players chose may be that of a rated game, which the computer must not help with.
    let may_be_in_play = hosted.deal == Deal::Chosen && setup.cube != Some(Cube::CLASSIC);
    let is_searched = !may_be_in_play && setup.length.is_some_and(|length| length <= MOST_MOVES_SEARCHED);
    is_searched.then(|| saisho_engine::turning_point(&hosted.game, hosted.is_race())).flatten()
}

/// "ann leads 3–2 · 12 moves left". `names` are Black's and White's.
pub fn standing(locale: Locale, game: &Game, names: &[Text; 2]) -> Text {
    let [black, white] = game.checks().unwrap_or_default();
    let leader = names[usize::from(white > black)].clone();
    let more = black.max(white);
    let fewer = black.min(white);
    let left = usize::from(game.setup().length.unwrap_or(0)).saturating_sub(game.moves().len());
    say!(locale, "race-standing", level = black == white, leader = leader, more = more, fewer = fewer, left = left)
}

/// "ann +1, bob +3", or nothing if nobody scored.
fn scored(turns: &[Turn], names: &[Text; 2]) -> Text {
    let gain = |side: Side| {
        let checks = turns.iter().filter(|turn| turn.after.in_check(side.opponent())).count();
        (checks > 0).then(|| Text::join([names[side.index()].clone(), Text::words(format!("+{checks}"))], " "))
    };
    Text::join(Side::BOTH.into_iter().filter_map(gain), ", ")
}

/// "In 5 moves: ann +1, bob +3."
pub fn gains(locale: Locale, turns: &[Turn], names: &[Text; 2]) -> Text {
    let gains = scored(turns, names);
    match turns.len() {
        0 => Text::default(),
        moves => say!(locale, "race-gains", moves = moves, any = !gains.0.is_empty(), gains = gains),
    }
}

/// "ann rolled left. bob rotated, then rolled toward you.", as seen from `seat`, and then the [`gains`].
pub fn choices_and_gains(locale: Locale, turns: &[Turn], names: &[Text; 2], seat: Side) -> Text {
    let chosen = Vec::from_iter(turns.iter().filter(|turn| turn.was_chosen));
    let runs = chosen.chunk_by(|one, next| one.mover == next.mover).map(|run| {
        let deeds = run.iter().map(|turn| say!(locale, "race-deed", name = as_seen(turn.played, turn.mover, seat)));
        let deeds = deeds.reduce(|earlier, later| say!(locale, "race-then", earlier = earlier, later = later));
        say!(locale, "race-choices", mover = names[run[0].mover.index()].clone(), deeds = deeds.unwrap_or_default())
    });
    Text::sentences(runs.chain([gains(locale, turns, names)]))
}

/// A sentence for each move: its number, what it was as seen from `seat`, and who scored. If that takes more than
/// `room` characters, the earliest moves share one sentence.
pub fn move_by_move(locale: Locale, turns: &[Turn], names: &[Text; 2], seat: Side, room: usize) -> Text {
    let told_from = |first: usize| {
        let (earlier, later) = turns.split_at(first);
        let summed = earlier.first().zip(earlier.last()).map(|(from, to)| {
            let from = from.after.moves_played();
            let to = to.after.moves_played();
            let gains = scored(earlier, names);
            say!(locale, "race-turns", from = from, to = to, any = !gains.0.is_empty(), gains = gains)
        });
        Text::sentences(summed.into_iter().chain([each_move(locale, later, names, seat)]))
    };
    let mut forms = [0].into_iter().chain(2..turns.len()).map(told_from);
    forms.find(|told| told.plain().chars().count() <= room).unwrap_or_else(|| told_from(turns.len()))
}

fn each_move(locale: Locale, turns: &[Turn], names: &[Text; 2], seat: Side) -> Text {
    Text::sentences(turns.iter().map(|turn| {
        let gains = scored(std::slice::from_ref(turn), names);
        say!(
            locale,
            "race-turn",
            number = turn.after.moves_played(),
            mover = names[turn.mover.index()].clone(),
            deed = say!(locale, "race-deed", name = as_seen(turn.played, turn.mover, seat)),
            forced = !turn.was_chosen,
            any = !gains.0.is_empty(),
            gains = gains,
        )
    }))
}
