//! Seeded runs of random commands over every feature. The record must add up, and outsiders must learn nothing of
//! the staff channel.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::features::leaderboard::ratings::{self, replay_ratings};
use crate::features::leaderboard::scores::Score;

const OUTSIDERS: [&str; 4] = ["ann", "bob", "cat", ADMIN];
const INSIDERS: [&str; 3] = ["mod1", "mod2", "mod3"];

/// `#` stands for the number of a game, `%` for that of a tournament, and `@` for a player.
const COMMANDS: &str = "play|play|play @|play @ fog|challenge @ bushi|challenge @ shogi time:1d+2h|challenge void|\
    play level:1|invite|accept|accept|accept|accept id:#|decline id:#|resign id:#|draw id:#|takeback id:#|moretime id:#|\
    rematch id:#|board|board id:#|view id:#|games|games @|next-game|lobby|plan id:#|vacation 2|vacation 0|hint id:#|\
    replay id:#|export id:#|cube id:#|analyse id:#|study next|study post|study challenge|profile @|leaderboard|learn|\
    puzzle bushi|solution|settings notices:digest|settings automove:on|settings notices:channel|ladder join|ladder leave|\
    ladder challenge @|ladder|tournament create|tournament join id:%|tournament join id:%|tournament join|tournament start|\
    tournament leave id:%|tournament list|tournament standings id:%|tournament export id:%|tournament cancel id:%|\
    admin annul:# confirm:true|admin restore:#|admin annul-player:@|admin annul-player:@ confirm:true|\
    admin restore-player:@|admin ban:@|admin unban:@|admin unban:@|admin unban:@|review id:#|daily|daily share|leaderboard by:daily|\
    options id:#|options id:# time:1d save:yes";

struct Run {
    world: World,
    random: StdRng,
    games: Vec<HostedGame>,
    /// How often a game of the staff channel has been shown to somebody who may see it.
    secrets_shown: usize,
}

fn is_in_staff(hosted: &HostedGame) -> bool {
    hosted.places().all(|place| place.address.channel == "staff")
}

/// The games that a message names, in its words or its buttons.
fn games_named(message: &Message) -> HashSet<i64> {
    let text = message.text.plain().to_lowercase();
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let on_buttons = message.actions().filter_map(|action| Some(action.command.command().ok()?.game_id()?.0));
    text.split("game ").skip(1).filter_map(number).chain(on_buttons).collect()
}

impl Run {
    async fn load_games(&mut self) {
        let mut tx = self.world.read().await;
        for hosted in self.games.iter_mut().filter(|hosted| hosted.is_live()) {
            *hosted = tx.hosted_game(hosted.id).await.unwrap().unwrap();
        }
        while let Some(hosted) = tx.hosted_game(GameId(self.games.len() as i64 + 1)).await.unwrap() {
            self.games.push(hosted);
        }
    }

    /// Asserts that no outsider is shown a staff game. A refusal may repeat `typed`, the id that the reader gave.
    fn check_shown(&mut self, message: &Message, is_read_by_outsider: bool, typed: Option<i64>) {
        let mut named = games_named(message);
        named.retain(|&id| self.games.get(id as usize - 1).is_some_and(is_in_staff));
        if !is_read_by_outsider {
            self.secrets_shown += named.len();
            return;
        }
        let text = message.text.plain();
        named.retain(|id| Some(*id) != typed || !text.starts_with("There is no game"));
        assert!(named.is_empty() && !text.contains("Secret"), "an outsider is shown: {text}");
    }

    fn next_command(&mut self) -> (&'static str, String, String) {
        let waiting = self.games.iter().filter(|game| game.is_running() && game.player(game.game.turn()).is_some());
        if let Some(hosted) = waiting.choose(&mut self.random).filter(|_| self.random.random_bool(0.35)) {
            let chosen = *hosted.game.legal_moves().choose(&mut self.random).unwrap();
            let mover = hosted.player(hosted.game.turn()).unwrap();
            return (HALL, mover.user.id.clone(), format!("move {chosen} id:{}", hosted.id));
        }
        let (at, people) = match self.random.random_range(0..5) {
            0 | 1 => (STAFF, &INSIDERS[..]),
            2 => (HALL, &INSIDERS[..]),
            _ => (HALL, &OUTSIDERS[..]),
        };
        let text = COMMANDS.split('|').choose(&mut self.random).unwrap();
        let who = if text.starts_with("admin") { ADMIN } else { people.choose(&mut self.random).unwrap() };
        let latest = self.games.len().max(1);
        let text = text
            .replace('#', &self.random.random_range(latest.saturating_sub(8).max(1)..=latest).to_string())
            .replace('%', &self.random.random_range(1..4).to_string())
            .replace('@', people.choose(&mut self.random).unwrap());
        let name = if at == STAFF && text == "tournament create" { " name:Secret" } else { "" };
        (if who == ADMIN { HALL } else { at }, who.to_owned(), text + name)
    }

    async fn step(&mut self) {
        let (at, who, text) = self.next_command();
        let request = self.world.request(at, &who, &text);
        let typed = request.input.as_ref().unwrap().game_id().map(|id| id.0);
        let typed = typed.or_else(|| text.split([':', ' ']).find_map(|word| word.parse().ok()));
        // A review of a shogi game takes seconds.
        let is_shogi = |id: i64| self.games.get(id as usize - 1).is_some_and(|game| game.game.setup().cube.is_none());
        if text.starts_with("review") && typed.is_some_and(is_shogi) {
            return;
        }
        let answer = self.world.answer(&request).await;
        assert!(!answer.text.plain().contains("went wrong"), "{text}: {}", answer.text.plain());
        let is_long = self.random.random_ratio(1, 25);
        let posts = self.world.after(if is_long { 20 * HOUR } else { Duration::from_secs(6) }).await;
        self.load_games().await;
        self.check_shown(&answer, at == HALL && (!answer.is_private() || OUTSIDERS.contains(&&*who)), typed);
        for post in posts {
            let reader = post.place.address.user();
            let is_outside = reader.map_or(post.place.address.channel != "staff", |user| OUTSIDERS.contains(&user));
            self.check_shown(&post.message, is_outside, None);
        }
    }

    /// Every game can be read and none is stuck, and the totals and the ratings are those of the games that count.
    async fn audit(&mut self) {
        self.games.clear();
        self.load_games().await;
        for hosted in self.games.iter().filter(|hosted| hosted.is_live()) {
            assert!(hosted.alarms().deadline > Some(self.world.service.now()), "game {} is stuck", hosted.id);
        }
        let community = self.games[0].community;
        let mut tx = self.world.read().await;
        for &kind in GameKind::ALL {
            let has_counted = |game: &&HostedGame| game.phase() == Phase::Over && game.counts();
            let counted = || self.games.iter().filter(|game| game.game.kind() == kind).filter(has_counted);
            let mut recount = HashMap::<_, Vec<Score>>::new();
            for (hosted, side) in counted().flat_map(|hosted| Side::BOTH.map(|side| (hosted, side))) {
                recount.entry(hosted.player(side).unwrap().id).or_default().push(Score::of_game(hosted, side));
            }
            for (player, total) in totals(&mut tx, community, kind, None).await {
                let games = recount.remove(&player).unwrap_or_default();
                let sum = |part: fn(&Score) -> i64| games.iter().map(part).sum::<i64>();
                let expected = (sum(|it| it.games), sum(|it| it.wins), sum(|it| it.check_wins), sum(|it| it.checks));
                assert_eq!((total.games, total.wins, total.check_wins, total.checks), expected);
            }
            assert!(recount.is_empty());

            let rated = ratings::games(&mut tx, community, kind, None).await.unwrap();
            let mut ratings = HashMap::new();
            let ids: HashSet<GameId> = counted().filter(|game| game.is_rated()).map(|game| game.id).collect();
            assert_eq!(rated.iter().map(|game| game.id).collect::<HashSet<_>>(), ids);
            replay_ratings(&mut ratings, &rated);
            assert_eq!(ratings::all(&mut tx, community, kind).await.unwrap(), ratings);
        }
    }
}

#[tokio::test]
async fn the_record_adds_up_and_an_outsider_is_shown_nothing_private() {
    for seed in 0..2 {
        let mut run =
            Run { world: World::new().await, random: StdRng::seed_from_u64(seed), games: Vec::new(), secrets_shown: 0 };
        run.world.say_at("club/news", ADMIN, "admin news:true").await;
        for _ in 0..900 {
            run.step().await;
        }
        run.audit().await;
        let finished = run.games.iter().filter(|game| game.phase() == Phase::Over).count();
        assert!(finished > 10 && run.secrets_shown > 50, "{finished} games, {} private answers", run.secrets_shown);
    }
}
