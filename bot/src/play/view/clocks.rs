//! Both clocks under a board, and deadlines.

use saisho_rules::Side;

use super::audience::Audience;
use crate::chat::Capabilities;
use crate::domain::{Place, Timestamp};
use crate::text::{self, Locale, Span, Text, say};

/// Each player's bank, if the game has them, and who is away. `names` are Black's and White's.
pub fn both(audience: &Audience, names: &[Text; 2]) -> Vec<Text> {
    let Audience { locale, hosted, .. } = *audience;
    let people = || Side::BOTH.into_iter().filter(|&side| hosted.is_running() && !hosted.is_computer(side));
    let clock = |side: Side| {
        let bank = hosted.banks[side.index()];
        let time = match bank.is_zero() && !hosted.limit.each_move.is_zero() {
            true => say!(locale, "clock-byoyomi", time = text::duration(locale, hosted.limit.each_move)),
            false => text::clock(locale, bank),
        };
        say!(locale, "clock-of", player = names[side.index()].clone(), time = time)
    };
    let clocks = (hosted.limit.has_bank() && hosted.is_running())
        .then(|| say!(locale, "board-clocks", clocks = Text::join(people().map(clock), " · ")));
    let away = people().filter_map(|side| {
        Some(say!(
            locale,
            "board-away",
            player = names[side.index()].clone(),
            until = Text::time(hosted.away_until(side)?)
        ))
    });
    clocks.into_iter().chain(away).collect()
}

/// A deadline, as "by 19:00" or as "within 3 days".
pub fn due(locale: Locale, place: &Place, deadline: Timestamp) -> Text {
    match Capabilities::at(place).prefers_time_left {
        true => say!(locale, "due-within", left = Text(vec![Span::TimeLeft(deadline)])),
        false => say!(locale, "due-by", at = Text::time(deadline)),
    }
}
