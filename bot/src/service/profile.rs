//! `/profile`.

use saisho_rules::{GameKind, Side};

use super::call::{Call, Result, name_of, player_name};
use crate::chat::{Message, Picture};
use crate::command::Invocation;
use crate::model::{PastGame, Player, Post, Verdict};
use crate::rating::Rating;
use crate::text::{self, Text, Words, games, say};

const RECENT_GAMES: usize = 5;

fn tally<'a>(words: Words, games: impl Iterator<Item = &'a PastGame> + Clone) -> Text {
    let count = |verdict| games.clone().filter(|game| game.verdict == verdict).count();
    say!(words, "profile-tally", won = count(Verdict::Won), lost = count(Verdict::Lost), drawn = count(Verdict::Drawn))
}

async fn recent_line(call: &mut Call<'_>, player: &Player, past: &PastGame) -> Result<Text> {
    let Some(contest) = call.tx.contest(past.id).await? else { return Ok(Text::default()) };
    let opponent = name_of(call.words, &contest, contest.side_of(player.id).map_or(Side::White, Side::opponent));
    let game = games::name(call.words, past.kind);
    Ok(say!(call.words, "profile-game", verdict = past.verdict.name(), game = game, opponent = opponent, id = past.id))
}

pub async fn show(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, community) = (call.words, call.here.community);
    let user = call.named_user(command)?.unwrap_or(&call.request.user);
    let nothing_yet = say!(words, "profile-empty", player = Text::quote(&user.name));
    let Some(player) = call.tx.find_player(&call.here, &user.id).await? else { return Err(nothing_yet.into()) };
    let past = call.tx.past_games(player.id, community).await?;
    let Some(latest) = past.first() else { return Err(nothing_yet.into()) };

    call.words = call.public_words();
    let words = call.words;
    let mut lines = vec![say!(words, "profile-heading", player = player_name(words, &player))];
    let mut rated_kinds = Vec::new();
    for &kind in GameKind::ALL.iter().filter(|kind| past.iter().any(|game| game.kind == **kind)) {
        let rating = call.tx.rating(community, kind, player.id).await?.map(|rating| rating.at(call.now));
        rated_kinds.extend(rating.map(|rating| (kind, rating.played_at)));
        let record = say!(
            words,
            "profile-record",
            game = games::name(words, kind),
            tally = tally(words, past.iter().filter(|game| game.kind == kind))
        );
        let rating = rating.map(|rating| say!(words, "profile-rating", rating = text::rating(words, &rating)));
        lines.push(Text::join([record].into_iter().chain(rating), " · "));
    }
    let streak = past.iter().take_while(|game| game.verdict == latest.verdict).count();
    lines.push(say!(words, "profile-streak", verdict = latest.verdict.name(), count = streak));
    if player.id != call.me.id {
        let against_me = past.iter().filter(|game| game.opponent == call.me.id);
        lines.push(say!(
            words,
            "profile-against",
            asker = player_name(words, &call.me),
            tally = tally(words, against_me)
        ));
    }
    lines.push(say!(words, "profile-recent"));
    for game in past.iter().take(RECENT_GAMES) {
        lines.push(recent_line(call, &player, game).await?);
    }

    let mut message = Message::public(Text::lines(lines));
    rated_kinds.retain(|(kind, _)| command.get("game").is_none_or(|asked| asked == kind.name()));
    if let Some(&(kind, _)) = rated_kinds.iter().max_by_key(|(_, played_at)| *played_at) {
        let mut history = vec![Rating::default().value()];
        history.extend(call.tx.rating_history(community, kind, player.id).await?);
        let [low, high, last] = [history.iter().min(), history.iter().max(), history.last()]
            .map(|rating| rating.copied().unwrap_or_default());
        let alt = say!(
            words,
            "alt-ratings",
            game = games::name(words, kind),
            games = history.len() - 1,
            low = low,
            high = high,
            last = last
        );
        message.picture = Some(Picture::ratings(words, kind, &history, alt));
    }
    Ok(call.answer(message))
}
