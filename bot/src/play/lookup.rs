//! Works out which game a command means, and says why not when it means none.

use saisho_rules::Side;

use super::view::audience::{name_of, names_in, player_name};
use super::view::{buttons, notices, questions};
use super::{Context, Result};
use crate::chat::{Message, Role};
use crate::command::Command;
use crate::db::{LAST_REACHABLE, LONGEST_SILENCE};
use crate::domain::{Address, GameId, HostedGame, Phase, Timestamp};
use crate::outbox::prompts::{self, Prompt};
use crate::text::{Text, say};

/// More games than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 10;

impl Context<'_> {
    /// Whether the caller may act on a game from here: it is played here, or it is their own and they are in its
    /// community or in a direct message.
    pub fn is_reachable_here(&self, hosted: &HostedGame) -> bool {
        let my_seat = hosted.side_of(self.me.id).map(|side| hosted.seat(side));
        hosted.is_played_in(self.here.id)
            || my_seat.is_some_and(|seat| self.is_direct() || seat.place.community == self.here.community)
    }

    /// A game that the caller may not see is answered like one that does not exist.
    pub async fn game_by_id(&mut self, id: GameId) -> Result<HostedGame> {
        match self.tx.visible_game(&self.viewer(), id).await? {
            None => Err(say!(self.locale, "no-such-game", id = id).into()),
            Some(hosted) if !self.may_be_about(&hosted) => Err(say!(self.locale, "button-of-lost-game").into()),
            Some(hosted) => Ok(hosted),
        }
    }

    /// The caller's challenges and running games here. In a direct message, all of theirs.
    pub async fn my_games_here(&mut self) -> Result<Vec<HostedGame>> {
        Ok(match self.is_direct() {
            true => self.tx.live_games_of(self.me.id, None).await?,
            false => self.tx.live_games_seating(Some(self.me.id), self.here.id).await?,
        })
    }

    /// The choices last numbered for the caller in a game: here, or in a direct message that the bot sent unasked.
    pub async fn prompt_for(&mut self, game: GameId) -> Result<Option<Prompt>> {
        let here = prompts::find(&mut self.tx, game, self.here.id).await?;
        let inbox = Address::of_user(self.here.address.network, &self.me.user.id);
        let inbox = if self.is_direct() { self.tx.find_place(&inbox).await? } else { None };
        let sent = if let Some(inbox) = inbox { prompts::find(&mut self.tx, game, inbox.id).await? } else { None };
        Ok(here.into_iter().chain(sent).max_by_key(|prompt| prompt.id))
    }

    /// Keeps the games that are played here. It keeps them all if the bot has sent the caller another game's moves in
    /// this direct message, since a typed move may answer those.
    pub async fn prefer_games_played_here(&mut self, games: &mut Vec<HostedGame>) -> Result<()> {
        for hosted in games.iter() {
            if !hosted.is_played_in(self.here.id)
                && hosted.waits_for(self.me.id)
                && self.prompt_for(hosted.id).await?.is_some()
            {
                return Ok(());
            }
        }
        prefer(games, |hosted| hosted.is_played_in(self.here.id));
        Ok(())
    }

    /// Since when the mover's clock has stood still, because the bot may not post or has yet to send their board.
    async fn clock_stopped_since(&mut self, hosted: &HostedGame, side: Side) -> Result<Option<Timestamp>> {
        let place = hosted.seat(side).place.id;
        let blocked = self.tx.blocked_since(place).await?;
        Ok(blocked.into_iter().chain(self.tx.board_waiting_since(hosted.id, place).await?).min())
    }

    /// The moment up to which the mover's clock has run. The clock stops during an outage or while their board cannot
    /// be sent, but the stored deadline is moved only once that is over.
    pub async fn clock_time(&mut self, hosted: &HostedGame) -> Result<Timestamp> {
        let place = &hosted.seat(hosted.game.turn()).place;
        let sent_at = self.request.sent_at.unwrap_or(self.now).min(self.now);
        let reachable: Option<Timestamp> = self.tx.bookmark(place.address.network, LAST_REACHABLE).await?;
        let outage = reachable.filter(|since| self.now.since(*since) > LONGEST_SILENCE);
        let stopped = self.clock_stopped_since(hosted, hosted.game.turn()).await?;
        let at = outage.into_iter().chain(stopped).fold(sent_at, Timestamp::min);
        Ok(at.max(hosted.changed_at))
    }

    /// Takes the time that the mover has used out of their bank, if the game has banks.
    pub async fn charge_clock(&mut self, hosted: &mut HostedGame) -> Result<()> {
        if hosted.limit.has_bank() {
            let at = self.clock_time(hosted).await?;
            hosted.charge_clock(at);
        }
        Ok(())
    }

    /// The running game that the command is about, and the caller's side in it. Without an `id`, `narrow` gets the
    /// caller's running games here, and keeps those that fit.
    pub async fn my_running_game_among(
        &mut self,
        command: &Command,
        narrow: impl FnOnce(&mut Vec<HostedGame>) -> Result<()>,
    ) -> Result<(HostedGame, Side)> {
        let hosted = match command.game_id() {
            Some(id) => self.game_by_id(id).await?,
            None => {
                let mut mine = self.my_games_here().await?;
                if mine.iter().any(HostedGame::is_running) {
                    mine.retain(HostedGame::is_running);
                    self.prefer_games_played_here(&mut mine).await?;
                    narrow(&mut mine)?;
                } else {
                    // A challenge is kept only to explain that its game has not started.
                    mine.truncate(1);
                }
                self.one_or_ask(command, mine, say!(self.locale, "no-game-here"))?
            }
        };
        let side = self.my_side(&hosted)?;
        self.ensure_phase(&hosted, Phase::Running)?;
        Ok((hosted, side))
    }

    /// The running game that the command is about, and the caller's side in it.
    pub async fn my_running_game(&mut self, command: &Command) -> Result<(HostedGame, Side)> {
        self.my_running_game_among(command, |_| Ok(())).await
    }

    /// The game with this id, or else the caller's last finished one here, or anyone's. In a direct message, the
    /// caller's games in every place are here.
    async fn named_or_last(&mut self, id: Option<GameId>) -> Result<Option<HostedGame>> {
        Ok(match id {
            Some(id) => Some(self.game_by_id(id).await?),
            None => match self.tx.last_finished_of(self.me.id, (!self.is_direct()).then_some(self.here.id)).await? {
                None => self.tx.last_finished_in(self.here.id).await?,
                mine => mine,
            },
        })
    }

    pub async fn finished_game(&mut self, id: Option<GameId>) -> Result<HostedGame> {
        let hosted = self.named_or_last(id).await?.ok_or_else(|| say!(self.locale, "no-finished-game"))?;
        if hosted.is_running() {
            return Err(say!(self.locale, "game-not-finished", id = hosted.id).into());
        }
        self.ensure_phase(&hosted, Phase::Over)?;
        self.unless_in_fog(hosted)
    }

    fn unless_in_fog(&self, hosted: HostedGame) -> Result<HostedGame> {
        match hosted.is_fogged() {
            true => Err(say!(self.locale, "still-in-fog", id = hosted.id).into()),
            false => Ok(hosted),
        }
    }

    /// A game whose whole record may be shown. Without an `id`, the caller's latest here or else anyone's, running or not.
    pub async fn game_to_share(&mut self, id: Option<GameId>) -> Result<HostedGame> {
        let mut found = Vec::from_iter(self.named_or_last(id).await?);
        if id.is_none() {
            let mut live = self.my_games_here().await?;
            if live.is_empty() {
                live = self.tx.live_games_in(self.here.id, MOST_OFFERED as u32).await?;
            }
            found.extend(live.into_iter().filter(|hosted| hosted.is_running() && !hosted.game.moves().is_empty()));
            prefer(&mut found, |hosted| hosted.side_of(self.me.id).is_some());
        }
        let latest = found.into_iter().max_by_key(|hosted| hosted.changed_at);
        let hosted = latest.ok_or_else(|| say!(self.locale, "no-game-to-share"))?;
        if hosted.phase() != Phase::Over {
            self.ensure_phase(&hosted, Phase::Running)?;
        }
        self.unless_in_fog(hosted)
    }

    /// Refuses a button that was made for an earlier position.
    pub fn ensure_current(&self, hosted: &HostedGame) -> Result<()> {
        if self.is_stale(hosted.revision) && hosted.mark().is_none_or(|mark| self.is_stale(mark)) {
            let refusal = Message::private(say!(self.locale, "stale-button", id = hosted.id));
            return Err(refusal
                .with_buttons([match hosted.is_played_in(self.here.id) {
                    true => buttons::show_board(self.locale, hosted.id),
                    false => buttons::look_at(Role::Main, say!(self.locale, "button-show-board"), hosted),
                }])
                .into());
        }
        Ok(())
    }

    /// Refuses a request that was sent after the deadline. One can arrive from a backlog before the clock keeper
    /// has ended the game.
    pub async fn ensure_in_time(&mut self, hosted: &HostedGame) -> Result<()> {
        let sent_at = self.request.sent_at.map(|sent_at| sent_at.min(self.now));
        let is_late = hosted.alarms().deadline.zip(sent_at).is_some_and(|(deadline, sent_at)| deadline < sent_at);
        if let Some(side) = hosted.waiting_for().filter(|_| is_late)
            && self.clock_stopped_since(hosted, side).await?.is_none()
        {
            return Err(say!(self.locale, "too-late", id = hosted.id).into());
        }
        Ok(())
    }

    /// Games start only where the community allows them. Those that are running may always finish.
    pub fn ensure_allowed_channel(&self) -> Result<()> {
        if self.community.allows_games_in(&self.request.origin.address) {
            return Ok(());
        }
        let channels = notices::allowed_channels(&self.community);
        Err(say!(self.locale, "channel-not-allowed", channels = channels).into())
    }

    pub async fn ensure_not_banned(&mut self) -> Result<()> {
        match self.tx.is_banned(self.here.community, &self.me.user.id).await? {
            true => Err(say!(self.locale, "player-is-banned", me = true, player = Text::default()).into()),
            false => Ok(()),
        }
    }

    /// Refuses a game with a player who is banned where they sit.
    pub async fn ensure_nobody_banned(&mut self, hosted: &HostedGame) -> Result<()> {
        for seat in &hosted.seats {
            if let Some(player) = seat.player()
                && self.tx.is_banned(seat.place.community, &player.user.id).await?
            {
                let is_me = player.id == self.me.id;
                let player = player_name(self.locale, player);
                return Err(say!(self.locale, "player-is-banned", me = is_me, player = player).into());
            }
        }
        Ok(())
    }

    pub fn my_side(&self, hosted: &HostedGame) -> Result<Side> {
        hosted.side_of(self.me.id).ok_or_else(|| {
            let [black, white] = names_in(self.locale, hosted);
            say!(self.locale, "not-your-game", id = hosted.id, black = black, white = white).into()
        })
    }

    pub fn ensure_phase(&self, hosted: &HostedGame, phase: Phase) -> Result<()> {
        let locale = self.locale;
        let id = hosted.id;
        let name = |side| name_of(locale, hosted, side);
        let refusal = match hosted.phase() {
            actual if actual == phase => return Ok(()),
            Phase::Offered => say!(locale, "game-not-started", id = id, opponent = name(hosted.challenger.opponent())),
            Phase::Cancelled => say!(locale, "game-cancelled", id = id),
            Phase::Running => {
                say!(locale, "game-already-started", id = id, black = name(Side::Black), white = name(Side::White))
            }
            Phase::Over => say!(locale, "game-over", id = id),
        };
        Err(refusal.into())
    }

    /// The one game among `candidates`. If there are several it asks which, with `command` on a button for each.
    pub fn one_or_ask(&self, command: &Command, mut candidates: Vec<HostedGame>, if_none: Text) -> Result<HostedGame> {
        candidates.truncate(MOST_OFFERED);
        if let [first, _, ..] = &candidates[..] {
            return Err(questions::which_game(self.locale, self.me.id, command, first.id, &candidates).into());
        }
        Ok(candidates.pop().ok_or(if_none)?)
    }
}

/// Keeps the games that pass `test`, unless none does.
pub fn prefer(hosted_games: &mut Vec<HostedGame>, test: impl Fn(&HostedGame) -> bool) {
    if hosted_games.iter().any(&test) {
        hosted_games.retain(test);
    }
}
