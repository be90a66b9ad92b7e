//! `/profile`: a player's record in a community.

use std::collections::HashSet;

use saisho_rules::GameKind;
use sqlx::query;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::leaderboard::{ratings, standings};
use super::tournament::model::{Tournament, TournamentPhase};
use super::tournament::queries;
use super::tournament::view::words::medal;
use crate::chat::{Message, Picture, Post};
use crate::db::Tx;
use crate::domain::{CommunityId, GameId, HostedGame, Named, Player, PlayerId, Rating, Season, Timestamp};
use crate::play::view::audience::{opponent_name, player_name, title};
use crate::play::{Context, Result};
use crate::text::{self, Locale, Text, say};
use crate::{command, games};

const RECENT_GAMES: usize = 5;
/// How many past games are searched for recent ones that can be seen here.
const GAMES_LOOKED_AT: usize = 100;
const RECENT_TOURNAMENTS: usize = 4;
/// The most seasons won that are named for one kind of game. The rest are counted.
const MOST_TITLES: usize = 6;

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum GameResult {
    Won,
    Lost,
    Drawn,
}

/// A game on one player's record.
struct PastGame {
    id: GameId,
    kind: GameKind,
    opponent: PlayerId,
    result: GameResult,
    ended_at: Timestamp,
}

/// The games on a player's record in a community, latest first.
async fn past_games(tx: &mut Tx, player: PlayerId, community: CommunityId) -> Result<Vec<PastGame>> {
    let rows = query! {
        r#"SELECT mine.game_id, kind, theirs.player_id AS "opponent!", mine.side, outcome AS "outcome!", changed_at
           FROM seats AS mine CROSS JOIN games ON games.id = mine.game_id
           CROSS JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side <> mine.side
           WHERE mine.player_id = ? AND mine.live = 0 AND community_id = ? AND counts
           ORDER BY changed_at DESC, games.id DESC"#,
        player, community
    };
    let games = rows.fetch_all(tx.conn()).await?.into_iter().filter_map(|row| {
        let result = match row.outcome.split(' ').next() {
            Some("draw") => GameResult::Drawn,
            Some(winner) if winner == row.side => GameResult::Won,
            _ => GameResult::Lost,
        };
        let kind = GameKind::from_name(&row.kind)?;
        Some(PastGame { id: row.game_id, kind, opponent: row.opponent, result, ended_at: row.changed_at })
    });
    Ok(games.collect())
}

/// The finished seasons that a player won, latest first. Titles are not stored, so they follow annulments.
async fn titles(ctx: &mut Context<'_>, player: PlayerId, past: &[PastGame]) -> Result<Vec<(GameKind, Season)>> {
    let mut looked_at = HashSet::new();
    let mut titles = Vec::new();
    for &PastGame { kind, ended_at, .. } in past.iter().filter(|game| game.result == GameResult::Won) {
        let season = Season::at(ended_at);
        if season < Season::at(ctx.now) && looked_at.insert((kind, season)) {
            let leaders = standings::season_leaders(ctx.service, &mut ctx.tx, ctx.here.community, kind, season).await?;
            let has_won = leaders.iter().any(|leader| leader.player == player);
            titles.extend(has_won.then_some((kind, season)));
        }
    }
    Ok(titles)
}

/// The latest finished tournaments in this community that a player entered.
async fn tournaments(ctx: &mut Context<'_>, player: PlayerId) -> Result<Vec<Tournament>> {
    let ids = queries::joined_by(&mut ctx.tx, player, TournamentPhase::Finished, Some(ctx.here.community)).await?;
    let viewer = ctx.public_viewer();
    let mut found = Vec::new();
    for id in ids.into_iter().take(RECENT_TOURNAMENTS) {
        found.extend(queries::load_visible(&mut ctx.tx, &viewer, id).await?);
    }
    Ok(found)
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Profile) -> Result<Vec<Post>> {
    let community = ctx.here.community;
    let user = ctx.named_user(options.player.as_ref())?.unwrap_or(&ctx.request.author.user);
    let nothing_yet = say!(ctx.locale, "profile-empty", player = Text::name(user));
    let Some(mut player) = ctx.tx.find_player(&ctx.here, &user.id).await? else { return Err(nothing_yet.into()) };
    if player.id == ctx.me.id {
        player.user = ctx.me.user.clone();
    }
    let past = past_games(&mut ctx.tx, player.id, community).await?;
    let tournaments = tournaments(ctx, player.id).await?;
    if past.is_empty() && tournaments.is_empty() {
        return Err(nothing_yet.into());
    }

    let mut ratings = Vec::new();
    for &kind in GameKind::ALL.iter().filter(|kind| past.iter().any(|game| game.kind == **kind)) {
        let rating = ratings::of(&mut ctx.tx, community, kind, &[player.id]).await?.remove(&player.id);
        ratings.push((kind, rating.map(|rating| rating.at(ctx.now))));
    }
    let latest: Vec<GameId> = past.iter().take(GAMES_LOOKED_AT).map(|game| game.id).collect();
    let mut recent = ctx.tx.visible_games(&ctx.public_viewer(), &latest).await?;
    recent.truncate(RECENT_GAMES);
    let recent = ctx.tx.hosted_games(recent).await?;
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = ratings.iter().filter_map(|&(kind, rating)| Some((kind, rating?.played_at)));
    let graphed = rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind)).max_by_key(|(_, at)| *at);
    let graph = match graphed {
        Some((kind, _)) => Some((kind, ratings::history(&mut ctx.tx, community, kind, player.id).await?)),
        None => None,
    };
    let titles = titles(ctx, player.id, &past).await?;
    let profile = Profile { player, past, recent, ratings, graph, titles, tournaments };
    Ok(ctx.answer(profile.message(ctx.public_locale(), &ctx.me)))
}

struct Profile {
    player: Player,
    /// Latest first.
    past: Vec<PastGame>,
    /// The latest few games that can be seen here.
    recent: Vec<HostedGame>,
    /// Each game that they have played, with their rating in it.
    ratings: Vec<(GameKind, Option<Rating>)>,
    /// The game whose ratings are drawn, and the rating after each rated game of it.
    graph: Option<(GameKind, Vec<i64>)>,
    /// The seasons that they won, latest first.
    titles: Vec<(GameKind, Season)>,
    /// The latest tournaments that they played in.
    tournaments: Vec<Tournament>,
}

fn tally<'a>(locale: Locale, games: impl Iterator<Item = &'a PastGame> + Clone) -> Text {
    let count = |result| games.clone().filter(|game| game.result == result).count();
    let [won, lost, drawn] = [GameResult::Won, GameResult::Lost, GameResult::Drawn].map(count);
    say!(locale, "profile-tally", won = won, lost = lost, drawn = drawn)
}

fn graph(locale: Locale, kind: GameKind, after_each_game: &[i64]) -> Picture {
    let history = [&[Rating::default().value()], after_each_game].concat();
    let [low, high, last] =
        [history.iter().min(), history.iter().max(), history.last()].map(|rating| rating.copied().unwrap_or_default());
    let game = games::name(locale, kind);
    let alt =
        say!(locale, "alt-ratings", game = game, games = after_each_game.len(), low = low, high = high, last = last);
    Picture::ratings(locale, kind, &history, alt)
}

impl Profile {
    fn message(&self, locale: Locale, asker: &Player) -> Message {
        let Self { player, past, .. } = self;
        let mut lines = vec![say!(locale, "profile-heading", player = player_name(locale, player))];
        for &(kind, rating) in &self.ratings {
            let tally = tally(locale, past.iter().filter(|game| game.kind == kind));
            let record = say!(locale, "profile-record", game = games::name(locale, kind), tally = tally);
            let rating = rating.map(|rating| say!(locale, "profile-rating", rating = text::rating(locale, &rating)));
            lines.push(Text::join([record].into_iter().chain(rating), " · "));
            let won: Vec<Season> =
                self.titles.iter().filter(|(of, _)| *of == kind).map(|&(_, season)| season).collect();
            let seasons = Text::join(won.iter().take(MOST_TITLES).map(|&season| text::season(locale, season)), ", ");
            let more = won.len().saturating_sub(MOST_TITLES);
            lines.extend((!won.is_empty()).then(|| say!(locale, "profile-champion", seasons = seasons, more = more)));
        }
        lines.extend(self.tournaments.iter().filter_map(|tournament| {
            let seed = tournament.seed_of(player.id)?;
            let place = tournament.standings().iter().find(|placing| placing.seed == seed)?.place;
            let medal = tournament.podium().iter().any(|placing| placing.seed == seed).then(|| medal(place));
            let name = tournament.title();
            let players = tournament.players.len();
            let line =
                say!(locale, "profile-tournament", name = name, id = tournament.id, place = place, players = players);
            Some(Text::sentences(medal.into_iter().chain([line])))
        }));
        lines.extend(past.first().map(|latest| {
            let streak = past.iter().take_while(|game| game.result == latest.result).count();
            say!(locale, "profile-streak", verdict = latest.result.name(), count = streak)
        }));
        if player.id != asker.id {
            let tally = tally(locale, past.iter().filter(|game| game.opponent == asker.id));
            lines.push(say!(locale, "profile-against", asker = player_name(locale, asker), tally = tally));
        }
        lines.extend((!self.recent.is_empty()).then(|| say!(locale, "profile-recent")));
        lines.extend(self.recent.iter().filter_map(|hosted| {
            let verdict = past.iter().find(|game| game.id == hosted.id)?.result.name();
            let game = title(locale, hosted);
            let opponent = opponent_name(locale, hosted, player.id);
            Some(say!(locale, "profile-game", verdict = verdict, game = game, opponent = opponent, id = hosted.id))
        }));
        let picture = self.graph.as_ref().map(|(kind, history)| graph(locale, *kind, history));
        Message { picture, ..Message::public(Text::lines(lines)) }
    }
}
