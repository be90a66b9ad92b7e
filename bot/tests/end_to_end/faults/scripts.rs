//! What random play would seldom reach: an organiser's weekly event, a ladder, a plan, a takeback and a vacation.
//!
//! Each script is played again and again, in a new server each time. A step's `then` says exactly what must be stored
//! after it, so a step that is lost or done twice stops its script, and that fails the run.

use rand::prelude::*;
use saisho_stand_in::{Argument, Channel, Interaction, Message, StandIn, User};
use sqlx::Row;

use self::Act::*;
use super::Tally;
use super::players::send_with_repeats;
use super::stored::{Database, FIRST_ID};

enum Act {
    /// The player with this number gives a slash command. A value such as `p1` is a player.
    Slash(u64, &'static str, &'static [(&'static str, &'static str)]),
    /// Player 0, who is an admin, presses the button that confirms annulling their own wins.
    Annul,
    /// This is how time passes.
    Sql(&'static str),
    /// Each running game gets two moves, and then the player with the higher number resigns.
    PlayOut,
}

struct Step {
    act: Act,
    /// A condition in SQL, on the tables of [`Script::query`].
    then: &'static str,
    /// Words that the channel must come to show.
    shows: &'static [&'static str],
}

const fn step(act: Act, then: &'static str, shows: &'static [&'static str]) -> Step {
    Step { act, then, shows }
}

const WEEKLY: &[(&str, &str)] =
    &[("game", "shogi"), ("rounds", "3"), ("starts", "3h"), ("repeat", "true"), ("time", "50m")];

#[rustfmt::skip]
const SCRIPTS: [(&str, &[Step]); 3] = [
    ("weekly events", &[
        step(Slash(0, "tournament create", WEEKLY), "(SELECT count(*) FROM events) = 1", &["open to join"]),
        step(Slash(0, "tournament join", &[]), "(SELECT count(*) FROM field) = 1", &[]),
        step(Slash(1, "tournament join", &[]), "(SELECT count(*) FROM field) = 2", &[]),
        step(Slash(2, "tournament join", &[]), "(SELECT count(*) FROM field) = 3", &[]),
        step(Slash(3, "tournament join", &[]), "(SELECT count(*) FROM field) = 4", &[]),
        step(Slash(0, "tournament add", &[("player", "p4")]), "(SELECT count(*) FROM field) = 5", &["has added"]),
        step(Slash(0, "tournament edit", &[("postpone", "1h")]), "(SELECT starts_at - usual_start FROM event) = 3600000", &["has changed"]),
        step(
            Sql("UPDATE tournaments SET starts_at = (unixepoch() + 840) * 1000 WHERE id = (SELECT id FROM event);
                 UPDATE entrants SET confirmed_at = 0 WHERE player_id = (SELECT player_id FROM field WHERE seed = 4);
                 UPDATE tasks SET due_at = 1 WHERE key = 'remind ' || (SELECT id FROM event)"),
            "NOT EXISTS (SELECT 1 FROM tasks WHERE key = 'remind ' || (SELECT id FROM event))",
            &["Check in"],
        ),
        step(Slash(1, "tournament join", &[]), "(SELECT count(*) FROM field) = 5", &[]),
        step(
            Sql("UPDATE tasks SET due_at = 1 WHERE key = 'start ' || (SELECT id FROM event)"),
            "(SELECT count(*) FROM field) = 4 AND (SELECT count(*) FROM events) = 2 AND (SELECT count(*) FROM played) = 2",
            &["did not check in", "Will you play in next week", "Round 1 of 3"],
        ),
        step(Slash(4, "tournament join", &[]), "(SELECT count(*) FROM field) = 5", &[]),
        step(Slash(0, "tournament remove", &[("player", "p3")]), "(SELECT count(outcome) FROM played) = 1", &["has removed"]),
        step(PlayOut, "(SELECT state FROM event) = 'finished' AND (SELECT count(*) FROM played) = 6", &["is over. Thank you"]),
        step(Annul, "(SELECT count(*) FROM events) = 2 AND NOT EXISTS (SELECT 1 FROM tasks WHERE lane = 'records')", &["medals have changed"]),
    ]),
    ("ladders", &[
        step(Slash(1, "ladder join", &[("game", "shogi")]), "(SELECT names FROM ladder) = 'p1'", &[]),
        step(Slash(0, "ladder join", &[("game", "shogi")]), "(SELECT names FROM ladder) = 'p1,p0'", &[]),
        step(Slash(0, "ladder challenge", &[("opponent", "p1"), ("game", "shogi")]), "(SELECT count(*) FROM played) = 1", &[]),
        step(PlayOut, "(SELECT names FROM ladder) = 'p0,p1' AND (SELECT count(*) FROM played) = 1", &["climbs to"]),
    ]),
    ("games with a plan, a takeback and a vacation", &[
        step(Slash(0, "challenge", &[("opponent", "p1"), ("game", "shogi"), ("side", "black")]), "(SELECT count(*) FROM played) = 1", &[]),
        step(Slash(1, "accept", &[]), "(SELECT phase FROM played) = 'running'", &[]),
        step(Slash(0, "move", &[("move", "7g7f")]), "(SELECT moves FROM played) = '7g7f'", &[]),
        step(Slash(0, "plan", &[("moves", "3c3d 2g2f")]), "(SELECT moves FROM played) = '7g7f'", &[]),
        step(Slash(1, "move", &[("move", "3c3d")]), "(SELECT moves FROM played) = '7g7f 3c3d 2g2f'", &["P-2f"]),
        step(Slash(1, "move", &[("move", "8c8d")]), "(SELECT moves FROM played) = '7g7f 3c3d 2g2f 8c8d'", &[]),
        step(Slash(1, "takeback", &[]), "(SELECT offer FROM played) IS NOT NULL", &[]),
        step(Slash(0, "accept", &[]), "(SELECT moves FROM played) = '7g7f 3c3d 2g2f'", &["taken back"]),
        step(Slash(1, "vacation", &[("days", "7")]), "(SELECT days_left FROM played) = 10", &["is away until"]),
        step(Slash(1, "vacation", &[("days", "0")]), "(SELECT days_left FROM played) = 3", &[]),
        step(Slash(1, "resign", &[]), "(SELECT outcome || ' ' || moves FROM played) = 'black resignation 7g7f 3c3d 2g2f'", &["resigned"]),
    ]),
];

/// One playing of a script.
struct Script {
    number: usize,
    channel: Channel,
    at: usize,
    has_acted: bool,
    /// The interaction that the bot has not yet handled.
    awaited: Option<Interaction>,
    handled: Vec<Interaction>,
}

impl Script {
    fn player(&self, number: u64) -> User {
        let user = User::new(self.channel.id + number, &format!("p{number}"));
        if number == 0 { user.with_permissions(User::MANAGE_SERVER) } else { user }
    }

    /// Puts tables for this script's server before a statement.
    fn query(&self, statement: &str) -> String {
        format!(
            "WITH here AS (SELECT * FROM places WHERE external_id = '{}'),
                  events AS (SELECT * FROM tournaments WHERE place_id = (SELECT id FROM here)),
                  event AS (SELECT * FROM events ORDER BY id LIMIT 1),
                  field AS (SELECT * FROM entrants WHERE tournament_id = (SELECT id FROM event)),
                  played AS (SELECT *, round((deadline / 1000 - unixepoch()) / 86400.0) AS days_left FROM games
                             WHERE community_id = (SELECT community_id FROM here)),
                  ladder AS (SELECT group_concat(name ORDER BY position) AS names FROM rungs
                             JOIN members USING (community_id, player_id)
                             WHERE community_id = (SELECT community_id FROM here))
             {statement}",
            self.channel.id
        )
    }

    fn slash(&self, discord: &StandIn, who: u64, command: &str, options: &[(&str, &str)]) -> Interaction {
        let argument = |value: &str| match value.strip_prefix('p').and_then(|number| number.parse().ok()) {
            Some(number) => Argument::from(self.player(number)),
            None => value.into(),
        };
        let options = Vec::from_iter(options.iter().map(|(name, value)| (*name, argument(value))));
        discord.prepare_slash(&self.player(who), &self.channel, command, &options)
    }

    async fn play_out(&self, discord: &StandIn, database: &mut Database) -> Option<Interaction> {
        let running = self.query("SELECT min(id) FROM played WHERE phase = 'running'");
        let game = database.games(&format!("id = ({running})")).await.pop()?;
        let [black, white] = game.players.map(|id| id.unwrap() - self.channel.id);
        let id = game.id.to_string();
        Some(match game.moves.len() {
            0 => self.slash(discord, black, "move", &[("move", "7g7f"), ("id", &id)]),
            1 => self.slash(discord, white, "move", &[("move", "3c3d"), ("id", &id)]),
            _ => self.slash(discord, black.max(white), "resign", &[("id", &id)]),
        })
    }

    async fn annul(&self, discord: &StandIn, database: &mut Database) -> Option<Interaction> {
        let admin = self.player(0);
        let member = database.rows(&format!("SELECT id FROM players WHERE external_id = '{}'", admin.id)).await;
        let message = discord.messages(&self.channel).into_iter().find(|message| message.ephemeral_for.is_none())?;
        let button = format!("|admin annul-member:{} confirm:yes", member[0].get::<i64, _>(0));
        Some(discord.prepare_component(&admin, &message, &button, &[]))
    }

    async fn note_handled(&mut self, database: &mut Database) {
        if let Some(Interaction { id, .. }) = self.awaited
            && database.has_handled(id).await
        {
            self.handled.extend(self.awaited.take());
            self.has_acted = true;
        }
    }

    /// Moves on if the step has taken effect, and returns what a player does next.
    async fn advance(&mut self, discord: &StandIn, database: &mut Database) -> Option<Interaction> {
        self.note_handled(database).await;
        let step = SCRIPTS[self.number].1.get(self.at).filter(|_| self.awaited.is_none())?;
        // As the other players do, these wait for their board, since a later one would rightly take its place.
        let waiting = "SELECT 1 FROM outbox JOIN places ON places.id = place_id JOIN here USING (community_id)";
        if database.finds(&self.query(waiting)).await {
            return None;
        } else if self.has_acted && database.finds(&self.query(&format!("SELECT 1 WHERE {}", step.then))).await {
            (self.at, self.has_acted) = (self.at + 1, false);
            return None;
        }
        match step.act {
            PlayOut => self.play_out(discord, database).await,
            _ if self.has_acted => None,
            Slash(who, command, options) => Some(self.slash(discord, who, command, options)),
            Annul => self.annul(discord, database).await,
            Sql(statements) => {
                let statements = statements.split(';').map(|statement| self.query(statement));
                self.has_acted = database.writes(&Vec::from_iter(statements).join(";")).await;
                None
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.at == SCRIPTS[self.number].1.len()
    }
}

pub struct Scripts {
    chance: StdRng,
    all: Vec<Script>,
}

impl Scripts {
    pub fn new(chance: StdRng) -> Self {
        Self { chance, all: Vec::new() }
    }

    /// Lets each script take its next step, and starts again any that has finished. Returns how many acted.
    pub async fn act(&mut self, discord: &StandIn, database: &mut Database, tally: &mut Tally) -> usize {
        let mut acted = 0;
        for number in 0..SCRIPTS.len() {
            if self.all.iter().all(|script| script.number != number || script.is_finished()) {
                let id = FIRST_ID + 10 * self.all.len() as u64;
                let channel = Channel::in_guild(id + 9, id);
                self.all.push(Script { number, channel, at: 0, has_acted: false, awaited: None, handled: Vec::new() });
            }
        }
        for script in self.all.iter_mut().filter(|script| !script.is_finished()) {
            if let Some(interaction) = script.advance(discord, database).await {
                send_with_repeats(discord, &interaction, &script.handled, &mut self.chance, tally);
                script.awaited = Some(interaction);
                acted += 1;
            }
            tally.add(&format!("scripted {}", SCRIPTS[script.number].0), script.is_finished().into());
        }
        acted
    }

    /// Stops waiting for answers from a bot that is dead. What it had not stored is sent afresh.
    pub async fn give_up_waiting(&mut self, remains: &mut Database) {
        for script in &mut self.all {
            script.note_handled(remains).await;
            script.awaited = None;
        }
    }

    /// The step at which a script stands, if it has never yet been played to its end.
    pub fn still_missing(&self) -> Option<String> {
        let is_done = |number| self.all.iter().any(|script| script.number == number && script.is_finished());
        self.all
            .iter()
            .find(|script| !is_done(script.number))
            .map(|script| SCRIPTS[script.number].1[script.at].then.to_owned())
    }

    /// The conditions of steps that the bot has taken and that do not hold, once it has no work left.
    pub async fn stuck(&mut self, database: &mut Database) -> Vec<String> {
        self.give_up_waiting(database).await;
        let mut stuck = Vec::new();
        for script in self.all.iter().filter(|script| script.has_acted) {
            let Step { act, then, .. } = &SCRIPTS[script.number].1[script.at];
            let holds = database.finds(&script.query(&format!("SELECT 1 WHERE {then}"))).await;
            stuck.extend((!holds && !matches!(act, PlayOut)).then(|| then.to_string()));
        }
        stuck
    }

    /// The words that a step which has been taken should have shown, and that its channel has never had.
    pub fn unshown(&self, discord: &StandIn) -> Vec<String> {
        let history = discord.history(0);
        let mut unshown = Vec::new();
        for script in &self.all {
            // A ladder's game may have moved to its players' direct messages.
            let is_theirs = |it: &&Message| it.channel == script.channel.id || it.pinged.contains(&script.player(0).id);
            let public = history.iter().filter(is_theirs).filter(|it| it.ephemeral_for.is_none());
            let said: String = public.map(|message| message.content.replace('\\', "")).collect();
            let wanted = SCRIPTS[script.number].1[..script.at].iter().flat_map(|step| step.shows);
            unshown.extend(wanted.filter(|words| !said.contains(*words)).map(|words| format!("{words:?} in {said}")));
        }
        unshown
    }
}
