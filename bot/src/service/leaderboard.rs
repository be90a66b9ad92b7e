//! `/leaderboard`.

use std::cmp::Reverse;

use saisho_rules::GameKind;

use super::call::{Call, Result};
use super::challenge::check_race_button;
use super::help::start_button;
use super::listing::Page;
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{PlayerId, Post, Score};
use crate::rating::Rating;
use crate::text::{self, Text, Words, games, say};

const PLAYERS_ON_A_PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Wins,
    CheckWins,
    Mates,
    Checks,
    Rating,
}

impl By {
    const ALL: [Self; 5] = [Self::Wins, Self::CheckWins, Self::Mates, Self::Checks, Self::Rating];

    fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::CheckWins => "check-wins",
            Self::Mates => "mates",
            Self::Checks => "checks",
            Self::Rating => "rating",
        }
    }

    fn applies_to(self, kind: GameKind) -> bool {
        kind.counts_checks() || !matches!(self, Self::CheckWins | Self::Checks)
    }

    fn count(self, Entry { score, rating, .. }: &Entry) -> i64 {
        match self {
            Self::Rating => rating.value(),
            Self::Wins => score.wins,
            Self::CheckWins => score.check_wins,
            Self::Mates => score.mates,
            Self::Checks => score.checks,
        }
    }

    fn label(self, words: Words) -> Text {
        say!(words, "leaderboard-by", by = self.name())
    }

    fn describe(self, words: Words, kind: GameKind, entry: &Entry) -> Text {
        if self == Self::Rating {
            return text::rating(words, &entry.rating);
        }
        let beside = (self == Self::Wins && kind.counts_checks()).then_some(Self::CheckWins);
        Text::join(
            [self].into_iter().chain(beside).map(|by| say!(words, "score", by = by.name(), count = by.count(entry))),
            ", ",
        )
    }
}

#[derive(Clone, Copy)]
struct Entry {
    player: PlayerId,
    score: Score,
    rating: Rating,
}

/// Those who have a score of this kind, best first, each with their rank. Equal scores share one.
fn rank(mut entries: Vec<Entry>, by: By) -> Vec<(usize, Entry)> {
    entries.retain(|entry| by.count(entry) > 0);
    entries.sort_by_key(|entry| (Reverse(by.count(entry)), entry.score.games, entry.player));
    entries
        .iter()
        .map(|entry| (1 + entries.partition_point(|other| by.count(other) > by.count(entry)), *entry))
        .collect()
}

pub async fn show(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, kind, community) = (call.words, call.game_kind(command), call.here.community);
    let by = By::ALL.into_iter().find(|by| Some(by.name()) == command.get("by")).unwrap_or(By::Wins);
    if !by.applies_to(kind) {
        return Err(say!(words, "leaderboard-no-checks", game = games::name(words, kind)).into());
    }
    let (period, days) = match command.get("period") {
        Some("week") => ("week", Some(7)),
        Some("month") => ("month", Some(30)),
        _ => ("all", None),
    };
    let first_day = days.map(|days| call.now.day() - days + 1);
    let entries: Vec<Entry> = if by == By::Rating {
        let is_active = |rating: &Rating| first_day.zip(rating.played_at).is_none_or(|(first, at)| at.day() >= first);
        let ratings = call.tx.ratings(community, kind, None).await?.into_iter().filter(|(_, rating)| is_active(rating));
        ratings.map(|(player, rating)| Entry { player, score: Score::default(), rating: rating.at(call.now) }).collect()
    } else {
        let scores = call.tx.scores(community, kind, first_day).await?.into_iter();
        scores.map(|(player, score)| Entry { player, score, rating: Rating::default() }).collect()
    };
    let standings = rank(entries, by);

    let page = Page::of(command, standings.len(), PLAYERS_ON_A_PAGE);
    let shown = page.slice(&standings);
    let words = call.public_words();
    let period_name = say!(words, "leaderboard-period", period = period);
    let mut lines = vec![say!(
        words,
        "leaderboard-heading",
        game = games::name(words, kind),
        by = by.label(words),
        period = period_name
    )];
    for (rank, entry) in shown {
        let player = Text::quote(&call.tx.member(community, entry.player).await?.user.name);
        lines.push(say!(
            words,
            "leaderboard-line",
            rank = *rank,
            player = player,
            score = by.describe(words, kind, entry)
        ));
    }
    let is_me = |(_, entry): &&(usize, Entry)| entry.player == call.me.id;
    if let (None, Some((rank, mine))) = (shown.iter().find(is_me), standings.iter().find(is_me)) {
        let (player, score) = (Text::quote(&call.me.user.name), by.describe(words, kind, mine));
        lines.push(say!(words, "leaderboard-own-place", player = player, rank = *rank, score = score));
    }
    let mut offer = None;
    if standings.is_empty() && by == By::CheckWins {
        lines.push(say!(words, "leaderboard-no-check-wins"));
        offer = Some(check_race_button(words, kind, None));
    } else if standings.is_empty() {
        lines.push(if by == By::Rating {
            say!(words, "leaderboard-no-ratings")
        } else {
            say!(words, "leaderboard-empty")
        });
        offer = Some(start_button(words, kind));
    }
    if by == By::Rating && shown.iter().any(|(_, entry)| entry.rating.is_provisional()) {
        lines.push(say!(words, "provisional-note"));
    }
    lines.push(page.footer(words));

    let view = |by: By| format!("leaderboard game:{kind} by:{} period:{period}", by.name());
    let other_views = By::ALL.into_iter().filter(|other| *other != by && other.applies_to(kind));
    let message = Message::public(Text::lines(lines))
        .with_buttons(offer.into_iter().chain(page.buttons(words, &view(by))))
        .with_buttons(other_views.map(|other| Action::new(Role::Other, other.label(words), view(other))));
    Ok(call.answer(message))
}
