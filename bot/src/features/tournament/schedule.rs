//! When a tournament starts: as its organiser types it, and from week to week.

use super::model::{LONGEST_WAIT_TO_START, REMINDER, Tournament, TournamentTask};
use crate::db::{self, Tx};
use crate::domain::{Moment, MomentError, Timestamp, Zone, read_moment};
use crate::tasks;
use crate::text::{self, Locale, Text, fold, say};

fn explain(locale: Locale, typed: &str, error: MomentError) -> Text {
    match error {
        MomentError::Unreadable => say!(locale, "start-unreadable", typed = Text::quote(typed)),
        MomentError::NoTime => say!(locale, "start-no-time"),
        MomentError::Range => say!(locale, "start-range", typed = Text::quote(typed)),
        MomentError::DayOrDays(number) => say!(locale, "start-day-or-days", number = number),
        MomentError::WhichMonth => say!(locale, "start-which-month"),
        MomentError::WhichWeek => say!(locale, "start-which-week"),
        MomentError::WhichZone(zones) => text::which_zone(locale, &zones),
        MomentError::WrongWeekday => say!(locale, "start-wrong-weekday"),
        MomentError::ClocksChange => say!(locale, "start-clocks-change"),
    }
}

pub fn ensure_not_too_far(locale: Locale, at: Timestamp, now: Timestamp) -> Result<(), Text> {
    match at > now + LONGEST_WAIT_TO_START {
        true => Err(say!(locale, "tournament-start-far", most = text::duration(locale, LONGEST_WAIT_TO_START))),
        false => Ok(()),
    }
}

/// Reads a start time that was typed in a community with this `zone`, or says what is wrong with it.
pub fn read(locale: Locale, typed: &str, now: Timestamp, zone: &Zone) -> Result<Moment, Text> {
    let moment = read_moment(&fold(typed), now, zone).map_err(|error| explain(locale, typed, error))?;
    if moment.at <= now {
        return Err(say!(locale, "tournament-start-past", now = moment.zone.as_ref().unwrap_or(zone).format(now)));
    }
    ensure_not_too_far(locale, moment.at, now).map(|()| moment)
}

/// How a start time is read, or what is wrong with it.
pub fn reading(locale: Locale, typed: &str, now: Timestamp, zone: &Zone) -> Text {
    let describe = |moment: Moment| {
        let zone = moment.zone.as_ref().unwrap_or(zone);
        let date = zone.local(moment.at).date();
        let date = say!(locale, "date", month = date.month().unsigned_abs(), day = date.day().unsigned_abs());
        let time = text::weekday_and_time(locale, moment.at, zone);
        let left = text::time_left(locale, moment.at.since(now));
        say!(locale, "start-reading", date = date, time = time, zone = zone.to_string(), left = left)
    };
    read(locale, typed, now, zone).map_or_else(|fault| fault, describe)
}

/// Sets the start, and with it the day and hour of later weeks.
pub fn set_start(tournament: &mut Tournament, Moment { at, zone }: Moment) {
    // An offset says nothing of summer time. So the community's zone is followed if it agrees, or is yet to be set.
    let usual = &tournament.place.zone;
    let stands_for_usual = |zone: &Zone| {
        zone.is_offset() && (*usual == Zone::default() || usual.local(at).offset() == zone.local(at).offset())
    };
    tournament.own_zone = zone.filter(|zone| !stands_for_usual(zone));
    tournament.starts_at = Some(at);
    tournament.usual_start = Some(at);
}

/// The start and the usual start of the tournament that follows a weekly one.
pub fn next_week(tournament: &Tournament, now: Timestamp) -> Option<(Timestamp, Timestamp)> {
    let zone = tournament.zone();
    let usual_start = tournament.usual_start?;
    let usual = zone.local(usual_start).datetime();
    let next = zone.next_in_series(usual, 7, now.max(tournament.starts_at?))?;
    // If a change of the clocks skips its hour next week, the weeks after that go back to that hour.
    Some((next, if zone.local(next).time() == usual.time() { next } else { usual_start }))
}

/// Queues the reminder and the start, in place of any earlier ones.
pub async fn queue(tx: &mut Tx, tournament: &Tournament, now: Timestamp) -> db::Result<()> {
    let Tournament { id, ref place, starts_at, .. } = *tournament;
    match starts_at.map(|start| start - REMINDER).filter(|at| *at > now || tournament.has_check_in()) {
        Some(at) => tasks::schedule(tx, place, &TournamentTask::Remind(id), Some(at)).await?,
        None => tasks::cancel(tx, place, &TournamentTask::Remind(id)).await?,
    }
    tasks::schedule(tx, place, &TournamentTask::Start(id), starts_at.or(Some(now + LONGEST_WAIT_TO_START))).await
}
