//! The tournaments of the fault run, one after another in a channel of their own, and their audit.

use std::collections::BTreeSet;

use saisho_rules::GameKind;
use saisho_stand_in::{Channel, Interaction, StandIn, User};
use sqlx::Row;

use super::audit::{Evidence, Report};
use super::stored::Database;

pub const CHANNEL: Channel = Channel::in_guild(302, 404);
pub const KIND: GameKind = GameKind::Bushi;
/// How many of their games are played at a time.
pub const LANES: i64 = 3;
/// Each format, with the number of pairs of players that meet in it.
const FORMATS: [(&str, usize); 3] = [("knockout", 3), ("swiss", 4), ("round-robin", 6)];

pub fn entrants() -> [User; 4] {
    [(211, "dan"), (212, "eve"), (213, "fay"), (214, "gus")].map(|(id, name)| User::new(id, name))
}

/// The next command needed to start a tournament, or `None` if one is running.
pub async fn organise(discord: &StandIn, database: &mut Database) -> Option<Interaction> {
    let latest = "SELECT count(*) OVER (), state, (SELECT count(*) FROM entrants WHERE tournament_id = id) FROM tournaments WHERE NOT is_weekly ORDER BY id DESC LIMIT 1";
    let row = database.rows(latest).await.pop();
    let latest = row.map(|row| (row.get::<u32, _>(0) as usize, row.get(1), row.get::<u32, _>(2) as usize));
    let (held, state, joined): (usize, String, usize) = latest.unwrap_or_default();
    let entrants = entrants();
    let create = [("format", FORMATS[held % 3].0.into()), ("game", KIND.name().into())];
    Some(match (&*state, entrants.get(joined)) {
        ("running", _) => return None,
        ("open", Some(next)) => discord.prepare_slash(next, &CHANNEL, "tournament join", &[]),
        ("open", None) => discord.prepare_slash(&entrants[0], &CHANNEL, "tournament start", &[]),
        _ => discord.prepare_slash(&entrants[0], &CHANNEL, "tournament create", &create),
    })
}

#[derive(Clone, Debug)]
pub struct StoredPairing {
    pub round: i64,
    /// Black's and White's user ids.
    pub players: [Option<u64>; 2],
    pub game: Option<i64>,
    pub result: Option<String>,
}

#[derive(Clone, Debug)]
pub struct StoredTournament {
    pub format: String,
    pub state: String,
    pub pairings: Vec<StoredPairing>,
    /// A message with its podium was shown.
    pub has_podium: bool,
}

pub async fn stored(discord: &StandIn, database: &mut Database) -> Vec<StoredTournament> {
    let messages = discord.messages(&CHANNEL);
    let mut tournaments = Vec::new();
    for row in database.rows("SELECT id, format, state FROM tournaments WHERE NOT is_weekly ORDER BY id").await {
        let id: i64 = row.get(0);
        let user = |side| {
            format!(
                "(SELECT external_id FROM entrants JOIN players ON id = player_id WHERE tournament_id = {id} AND seed = {side})"
            )
        };
        let [black, white] = ["black", "white"].map(user);
        let pairings =
            format!("SELECT round, {black}, {white}, game_id, result FROM pairings WHERE tournament_id = {id}");
        let pairings = database.rows(&pairings).await.into_iter().map(|row| StoredPairing {
            round: row.get(0),
            players: [1, 2].map(|at| row.get::<Option<&str>, _>(at).map(|id| id.parse().unwrap())),
            game: row.get(3),
            result: row.get(4),
        });
        let mut buttons =
            messages.iter().filter(|message| message.content.contains("🥇")).flat_map(|message| message.buttons());
        let has_podium = buttons.any(|button| button.custom_id.ends_with(&format!("standings id:{id}")));
        let pairings = pairings.collect();
        tournaments.push(StoredTournament { format: row.get(1), state: row.get(2), pairings, has_podium });
    }
    tournaments
}

impl Report {
    pub fn tournaments_are_whole(&mut self, evidence: &Evidence) {
        let paired: Vec<_> =
            evidence.tournaments.iter().flat_map(|it| &it.pairings).filter_map(|pairing| pairing.game).collect();
        for game in evidence.games.iter().filter(|game| game.channel == CHANNEL.id && !paired.contains(&game.id)) {
            self.findings.push(format!("a tournament's game is doubled: {game:?}"));
        }
        for tournament in &evidence.tournaments {
            for pairing in &tournament.pairings {
                let game =
                    evidence.games.iter().find(|game| Some(game.id) == pairing.game && game.players == pairing.players);
                let result = game.map(|game| game.outcome.as_deref().and_then(|outcome| outcome.split(' ').next()));
                if result != Some(pairing.result.as_deref()) {
                    self.findings.push(format!("a tournament's game is lost: {pairing:?}, {game:?}"));
                }
            }
            // A knockout's replays are in the round of the game before.
            let meetings: BTreeSet<_> =
                tournament.pairings.iter().map(|it| (it.round, BTreeSet::from(it.players))).collect();
            let pairs: BTreeSet<_> = meetings.iter().map(|(_, pair)| pair).collect();
            let most = if tournament.format == "knockout" { 3 * pairs.len() } else { pairs.len() };
            let is_as_it_should_be = match &*tournament.state {
                "open" => tournament.pairings.is_empty(),
                "running" => tournament.pairings.iter().any(|pairing| pairing.result.is_none()),
                _ => tournament.has_podium && FORMATS.contains(&(&tournament.format, pairs.len())),
            };
            if !is_as_it_should_be || meetings.len() != pairs.len() || tournament.pairings.len() > most {
                self.findings.push(format!("a tournament went wrong: {tournament:?}"));
            }
            self.tally.add("tournaments finished", (tournament.state == "finished").into());
        }
    }
}
