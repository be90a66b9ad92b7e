//! People who play at random, but only on a board that they have seen.
//!
//! They never ask for `/board` and never move blind, since a later board would cover up one that the bot has lost.

use std::collections::{BTreeSet, HashMap};

use rand::prelude::*;
use saisho_rules::{Game, GameKind, Move};
use saisho_stand_in::{Channel, Interaction, Message, StandIn, User};

use super::audit::SentMove;
use super::shown::Board;
use super::stored::{Database, FIRST_ID, StoredGame};
use super::{Tally, tournaments};
use crate::support::people;

pub const CHANNELS: [Channel; 4] = [
    Channel::in_guild(300, 400),
    Channel::in_guild(300, 401),
    Channel::in_guild(301, 402),
    Channel::in_guild(301, 403),
];

/// A slot in which games are played one after another. In a channel, each has its own kind of game or is a race.
struct Table {
    channel: Channel,
    kind: GameKind,
    is_race: bool,
    has_computer: bool,
    /// In the tournaments' channel, it plays the games whose id leaves this remainder.
    lane: Option<i64>,
    /// The interaction that the bot has not yet handled. A fresh copy could rightly be played too, so none is sent.
    awaited: Option<Interaction>,
    /// The interactions that the bot has handled, which must do nothing if they come again.
    handled: Vec<Interaction>,
}

pub struct Players {
    chance: StdRng,
    tables: Vec<Table>,
    messages_read: usize,
    /// The latest public or private message with controls for a game, by its id and revision.
    controls: HashMap<(i64, i64), Message>,
    pub boards: Vec<Board>,
    /// Each game's id with the number of moves on a board of it that has been seen.
    pub seen: BTreeSet<(i64, usize)>,
    pub sent_moves: Vec<SentMove>,
    /// The games whose deadline has been put in the past.
    pub expired: BTreeSet<i64>,
}

/// A button or menu entry that makes a move, or leads to one.
struct Control {
    game: i64,
    revision: i64,
    command: String,
    custom_id: String,
    value: Option<String>,
}

fn controls_of(message: &Message) -> Vec<Control> {
    let buttons = message.buttons().into_iter().map(|button| (button.custom_id, None));
    let entries = message.menu_options().into_iter().map(|entry| (entry.custom_id, Some(entry.value)));
    let read = |(custom_id, value): (String, Option<String>)| {
        let (revision, rest) = value.as_ref().unwrap_or(&custom_id).split_once('|')?;
        let (command, game) = rest.split_once(" id:")?;
        let (game, revision, command) = (game.parse().ok()?, revision.parse().ok()?, command.to_owned());
        // The low 16 bits are zero in the id of a button that works at any revision.
        let is_move = !["takeback", "type-move"].contains(&&*command) && revision % (1 << 16) != 0;
        is_move.then_some(Control { game, revision, command, custom_id, value })
    };
    buttons.chain(entries).filter_map(read).collect()
}

fn person(id: u64) -> User {
    people().into_iter().chain(tournaments::entrants()).find(|person| person.id == id).unwrap()
}

/// Sends an interaction, now and then twice, or after one of those that the bot has `handled`.
pub fn send_with_repeats(
    discord: &StandIn,
    interaction: &Interaction,
    handled: &[Interaction],
    chance: &mut StdRng,
    tally: &mut Tally,
) {
    // The one before last is the same player's, and so the likeliest to be legal again.
    let old = handled.iter().rev().take(4).choose(chance).filter(|_| chance.random_bool(0.15));
    let twin = chance.random_bool(0.15).then_some(interaction);
    old.into_iter().chain([interaction]).chain(twin).for_each(|event| discord.send(event));
    tally.add("interactions", 1);
    tally.add("interactions repeated at once", twin.iter().count());
    tally.add("interactions repeated later", old.iter().count());
}

impl Players {
    pub fn new(chance: StdRng) -> Self {
        let table = |number: usize| Table {
            channel: CHANNELS[number / 3],
            kind: GameKind::ALL[number % GameKind::ALL.len()],
            is_race: false,
            has_computer: number.is_multiple_of(3),
            lane: None,
            awaited: None,
            handled: Vec::new(),
        };
        let lane =
            |lane| Table { channel: tournaments::CHANNEL, kind: tournaments::KIND, lane: Some(lane), ..table(1) };
        let race =
            |number: usize| Table { channel: CHANNELS[number], kind: GameKind::Saisho, is_race: true, ..table(number) };
        let tables = (0..3 * CHANNELS.len()).map(table).chain((0..CHANNELS.len()).map(race));
        Self {
            chance,
            tables: tables.chain((0..tournaments::LANES).map(lane)).collect(),
            messages_read: 0,
            controls: HashMap::new(),
            boards: Vec::new(),
            seen: BTreeSet::new(),
            sent_moves: Vec::new(),
            expired: BTreeSet::new(),
        }
    }

    pub fn read_the_chat(&mut self, discord: &StandIn) {
        for message in discord.history(self.messages_read) {
            self.messages_read += 1;
            if let Some(board) = Board::read(&message).filter(|board| board.channel < FIRST_ID) {
                self.seen.extend(board.is_whole.then_some((board.game, board.moves)));
                self.boards.push(board);
            }
            if let Some(control) = controls_of(&message).first().filter(|_| message.is_whole()) {
                self.controls.insert((control.game, control.revision), message);
            }
        }
    }

    /// Stops waiting for answers from a bot that is dead. Returns how many interactions it had not stored.
    pub async fn give_up_waiting(&mut self, remains: &mut Database) -> usize {
        self.note_handled(remains).await;
        self.tables.iter_mut().filter_map(|table| table.awaited.take()).count()
    }

    async fn note_handled(&mut self, database: &mut Database) {
        for table in &mut self.tables {
            let Some(Interaction { id, .. }) = table.awaited else { continue };
            if database.has_handled(id).await {
                table.handled.extend(table.awaited.take());
            }
        }
    }

    /// Lets every table that is not waiting take its next step. Returns how many did.
    pub async fn act(&mut self, discord: &StandIn, database: &mut Database, tally: &mut Tally) -> usize {
        // In this order, so that the games include all that the handled interactions did.
        self.note_handled(database).await;
        let mut games = database.games("phase IN ('challenge', 'running')").await;
        games.retain(|game| !self.expired.contains(&game.id));
        self.read_the_chat(discord);
        let mut acted = 0;
        for at in 0..self.tables.len() {
            let Table { channel, kind, is_race, lane, awaited: None, .. } = self.tables[at] else { continue };
            let is_ours = |game: &&StoredGame| {
                (game.channel, game.setup.kind, game.is_race) == (channel.id, kind, is_race)
                    && lane.is_none_or(|lane| game.id % tournaments::LANES == lane)
            };
            let interaction = match games.iter().find(is_ours) {
                None if lane == Some(0) => tournaments::organise(discord, database).await,
                None if lane.is_some() => None,
                None => Some(self.challenge(discord, at)),
                Some(game) if game.phase == "challenge" => {
                    let invited = person(game.players[1].unwrap());
                    Some(discord.prepare_slash(&invited, &channel, "accept", &[("id", game.id.into())]))
                }
                Some(game) => self.take_turn(discord, database, &channel, game, tally).await,
            };
            let Some(interaction) = interaction else { continue };
            let table = &mut self.tables[at];
            send_with_repeats(discord, &interaction, &table.handled, &mut self.chance, tally);
            table.awaited = Some(interaction);
            acted += 1;
        }
        acted
    }

    fn challenge(&mut self, discord: &StandIn, at: usize) -> Interaction {
        let table = &self.tables[at];
        let mut people = people();
        people.shuffle(&mut self.chance);
        let mut options = vec![("game", table.kind.name().into())];
        options.extend(match table.has_computer {
            true => [("level", 1.into()), ("side", "random".into())],
            false => [("opponent", (&people[1]).into()), ("side", "black".into())],
        });
        if table.is_race {
            options.push(("cube", "race".into()));
        } else if table.kind.counts_checks() {
            // On a known cube the game would not be rated.
            options.extend([("cube", "shuffled".into()), ("length", "20".into())]);
        }
        discord.prepare_slash(&people[0], &table.channel, "challenge", &options)
    }

    async fn take_turn(
        &mut self,
        discord: &StandIn,
        database: &mut Database,
        channel: &Channel,
        stored: &StoredGame,
        tally: &mut Tally,
    ) -> Option<Interaction> {
        let id = stored.id;
        let played = stored.moves.len();
        let mover = person(stored.players[played % 2].filter(|_| self.seen.contains(&(id, played)))?);
        if played == 0 {
            // As if a day had passed, or only ten games of each pair would be rated.
            database.finds("DELETE FROM pair_games RETURNING 1").await;
        }
        if stored.has_begun() && self.chance.random_bool(if *channel == tournaments::CHANNEL { 0.7 } else { 0.12 }) {
            if self.chance.random() {
                return Some(discord.prepare_slash(&mover, channel, "resign", &[("id", id.into())]));
            }
            let expire = format!("UPDATE games SET deadline = 1, nudge_at = NULL, remind_at = NULL WHERE id = {id}");
            if database.finds(&format!("{expire} RETURNING id")).await {
                self.expired.insert(id);
            }
            return None;
        }
        let game = stored.replay().expect("a stored game should be legal");
        let pressed = self.chance.random_bool(0.6).then(|| self.press(discord, stored, &game, &mover));
        let (interaction, chosen, how) = match pressed {
            Some(Some((press, chosen))) => (press, chosen, "moves sent by button or menu"),
            _ => {
                let chosen = *game.legal_moves().choose(&mut self.chance).unwrap();
                let options = [("move", chosen.to_string().into()), ("id", id.into())];
                (discord.prepare_slash(&mover, channel, "move", &options), Some(chosen), "moves sent by slash command")
            }
        };
        if let Some(chosen) = chosen {
            self.sent_moves.push(SentMove { game: id, after: played, notation: chosen.to_string() });
            tally.add(how, 1);
        }
        Some(interaction)
    }

    /// A press of any control, and its move, unless it only opens the next of shogi's private menus.
    fn press(
        &mut self,
        discord: &StandIn,
        stored: &StoredGame,
        game: &Game,
        mover: &User,
    ) -> Option<(Interaction, Option<Move>)> {
        let message = self.controls.get(&(stored.id, stored.revision))?;
        let Control { command, custom_id, value, .. } = controls_of(message).into_iter().choose(&mut self.chance)?;
        let chosen = (!command.starts_with("pick"))
            .then(|| game.read_move(command.trim_start_matches("move ")).expect("a control should be a legal move"));
        Some((discord.prepare_component(mover, message, &custom_id, value.as_deref().as_slice()), chosen))
    }
}
