//! `/leaderboard`.

use std::cmp::Reverse;

use saisho_rules::GameKind;

use super::call::{Call, Result};
use super::challenge::check_race_button;
use super::listing::Page;
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{PlayerId, Post, Score};
use crate::text::{Text, Words, games, say};

#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Wins,
    CheckWins,
    Mates,
    Checks,
}

impl By {
    const ALL: [Self; 4] = [Self::Wins, Self::CheckWins, Self::Mates, Self::Checks];

    fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::CheckWins => "check-wins",
            Self::Mates => "mates",
            Self::Checks => "checks",
        }
    }

    fn applies_to(self, kind: GameKind) -> bool {
        kind.counts_checks() || !matches!(self, Self::CheckWins | Self::Checks)
    }

    fn count(self, score: &Score) -> i64 {
        match self {
            Self::Wins => score.wins,
            Self::CheckWins => score.check_wins,
            Self::Mates => score.mates,
            Self::Checks => score.checks,
        }
    }

    fn label(self, words: Words) -> Text {
        say!(words, "leaderboard-by", by = self.name())
    }

    fn describe(self, words: Words, kind: GameKind, score: &Score) -> Text {
        let beside = (self == Self::Wins && kind.counts_checks()).then_some(Self::CheckWins);
        Text::join(
            [self].into_iter().chain(beside).map(|by| say!(words, "score", by = by.name(), count = by.count(score))),
            ", ",
        )
    }
}

struct Standing {
    rank: usize,
    player: PlayerId,
    score: Score,
}

/// Those who have a score of this kind, best first. Equal scores share a rank.
fn rank(mut scores: Vec<(PlayerId, Score)>, by: By) -> Vec<Standing> {
    scores.retain(|(_, score)| by.count(score) > 0);
    scores.sort_by_key(|(player, score)| (Reverse(by.count(score)), score.games, *player));
    let rank_of = |score: &Score| 1 + scores.partition_point(|(_, other)| by.count(other) > by.count(score));
    scores.iter().map(|&(player, score)| Standing { rank: rank_of(&score), player, score }).collect()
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
    let today = call.now.day();
    let standings = rank(call.tx.scores(community, kind, days.map(|days| today - days + 1..=today)).await?, by);

    let page = Page::of(command, standings.len());
    let shown = page.slice(&standings);
    let period_name = say!(words, "leaderboard-period", period = period);
    let mut lines = vec![say!(
        words,
        "leaderboard-heading",
        game = games::name(words, kind),
        by = by.label(words),
        period = period_name
    )];
    for Standing { rank, player, score } in shown {
        let player = Text::quote(&call.tx.member(community, *player).await?.user.name);
        lines.push(say!(
            words,
            "leaderboard-line",
            rank = *rank,
            player = player,
            score = by.describe(words, kind, score)
        ));
    }
    let is_me = |standing: &&Standing| standing.player == call.me.id;
    if let (None, Some(mine)) = (shown.iter().find(is_me), standings.iter().find(is_me)) {
        let (player, score) = (Text::quote(&call.me.user.name), by.describe(words, kind, &mine.score));
        lines.push(say!(words, "leaderboard-own-place", player = player, rank = mine.rank, score = score));
    }
    let mut offer = None;
    if standings.is_empty() && by == By::CheckWins {
        lines.push(say!(words, "leaderboard-no-check-wins"));
        offer = Some(check_race_button(words, kind, None));
    } else if standings.is_empty() {
        lines.push(say!(words, "leaderboard-empty"));
        offer = Some(Action::new(Role::Main, say!(words, "button-challenge"), format!("challenge game:{kind}")));
    }
    lines.push(page.footer(words));

    let view = |by: By| format!("leaderboard game:{kind} by:{} period:{period}", by.name());
    let other_views = By::ALL.into_iter().filter(|other| *other != by && other.applies_to(kind));
    let message = Message::public(Text::lines(lines))
        .with_buttons(offer.into_iter().chain(page.buttons(words, &view(by))))
        .with_buttons(other_views.map(|other| Action::new(Role::Other, other.label(words), view(other))));
    Ok(call.answer(message))
}
