//! Works out which game a command means, and says why not when it means none.

use saisho_rules::Side;

use super::call::{Call, Result};
use crate::chat::{Message, Role};
use crate::command::Command;
use crate::domain::{Address, Contest, GameId, Phase, Timestamp};
use crate::store::{LAST_REACHABLE, LONGEST_SILENCE, Prompt};
use crate::text::{Text, say};
use crate::view::audience::{name_of, names_in, player_name};
use crate::view::{self, buttons, questions};

/// More games than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 10;

impl Call<'_> {
    /// A game is at hand where it is played, and to its own players throughout their community and in direct messages.
    pub fn is_at_hand(&self, contest: &Contest) -> bool {
        let my_seat = contest.side_of(self.me.id).map(|side| contest.seat(side));
        contest.is_played_in(self.here.id)
            || my_seat.is_some_and(|seat| self.request.is_direct || seat.place.community == self.here.community)
    }

    /// A game that the caller may not see is answered like one that does not exist.
    pub async fn contest_by_id(&mut self, id: GameId) -> Result<Contest> {
        match self.tx.visible_contest(&self.viewer(), id).await? {
            None => Err(say!(self.words, "no-such-game", id = id).into()),
            Some(contest) if !self.may_mean(&contest) => Err(say!(self.words, "button-of-lost-game").into()),
            Some(contest) => Ok(contest),
        }
    }

    /// In a direct message, those everywhere.
    pub async fn my_contests_here(&mut self) -> Result<Vec<Contest>> {
        Ok(match self.request.is_direct {
            true => self.tx.live_contests_anywhere_of(self.me.id).await?,
            false => self.tx.live_contests_seating(Some(self.me.id), self.here.id).await?,
        })
    }

    /// The choices last numbered for the caller in a game: here, or in a direct message that the bot sent unasked.
    pub async fn prompt_for(&mut self, game: GameId) -> Result<Option<Prompt>> {
        let here = self.tx.prompt(game, self.here.id).await?;
        let inbox = Address::of_user(self.here.address.network, &self.me.user.id);
        let inbox = if self.request.is_direct { self.tx.find_place(&inbox).await? } else { None };
        let sent = if let Some(inbox) = inbox { self.tx.prompt(game, inbox.id).await? } else { None };
        Ok(here.into_iter().chain(sent).max_by_key(|prompt| prompt.order))
    }

    /// In a direct message, keeps the games that are played there, unless another's board has been shown to be
    /// answered by typing.
    pub async fn prefer_those_played_here(&mut self, games: &mut Vec<Contest>) -> Result<()> {
        for contest in games.iter() {
            if !contest.is_played_in(self.here.id)
                && contest.waits_for(self.me.id)
                && self.prompt_for(contest.id).await?.is_some()
            {
                return Ok(());
            }
        }
        prefer(games, |contest| contest.is_played_in(self.here.id));
        Ok(())
    }

    /// The moment up to which the mover's clock has run. It stands while they cannot move, though their deadline
    /// is put off only afterwards.
    pub async fn clock_time(&mut self, contest: &Contest) -> Result<Timestamp> {
        let place = &contest.seat(contest.game.turn()).place;
        let sent_at = self.request.sent_at.unwrap_or(self.now).min(self.now);
        let reachable: Option<Timestamp> = self.tx.bookmark(place.address.network, LAST_REACHABLE).await?;
        let outage = reachable.filter(|since| self.now.since(*since) > LONGEST_SILENCE);
        let at = outage.into_iter().chain(self.tx.blocked_since(place.id).await?).fold(sent_at, Timestamp::min);
        Ok(at.max(contest.changed_at))
    }

    /// Takes the time that the mover has used out of their bank, if the game has banks.
    pub async fn charge_clock(&mut self, contest: &mut Contest) -> Result<()> {
        if contest.limit.has_bank() {
            let at = self.clock_time(contest).await?;
            contest.charge_clock(at);
        }
        Ok(())
    }

    /// The running game that the command means, and the caller's side in it.
    ///
    /// Without an `id`, `narrow` is given the caller's running games here, and keeps those that fit.
    pub async fn my_running_game_among(
        &mut self,
        command: &Command,
        narrow: impl FnOnce(&mut Vec<Contest>) -> Result<()>,
    ) -> Result<(Contest, Side)> {
        let contest = match command.game_id() {
            Some(id) => self.contest_by_id(id).await?,
            None => {
                let mut mine = self.my_contests_here().await?;
                if mine.iter().any(Contest::is_running) {
                    mine.retain(Contest::is_running);
                    self.prefer_those_played_here(&mut mine).await?;
                    narrow(&mut mine)?;
                } else {
                    // A challenge is kept only to explain that its game has not started.
                    mine.truncate(1);
                }
                self.the_only(command, mine, say!(self.words, "no-game-here"))?
            }
        };
        let side = self.my_side(&contest)?;
        self.expect_phase(&contest, Phase::Running)?;
        Ok((contest, side))
    }

    /// The same, where any of them may be meant.
    pub async fn my_running_game(&mut self, command: &Command) -> Result<(Contest, Side)> {
        self.my_running_game_among(command, |_| Ok(())).await
    }

    /// The game with this id, or else the caller's last finished one here, or anyone's.
    async fn named_or_last(&mut self, id: Option<GameId>) -> Result<Option<Contest>> {
        Ok(match id {
            Some(id) => Some(self.contest_by_id(id).await?),
            None => match self.tx.last_finished_of(self.me.id, self.here.id).await? {
                None => self.tx.last_finished_in(self.here.id).await?.pop(),
                mine => mine,
            },
        })
    }

    pub async fn finished_game(&mut self, id: Option<GameId>) -> Result<Contest> {
        let contest = self.named_or_last(id).await?.ok_or_else(|| say!(self.words, "no-finished-game"))?;
        if contest.is_running() {
            return Err(say!(self.words, "game-not-finished", id = contest.id).into());
        }
        self.expect_phase(&contest, Phase::Over)?;
        self.unless_in_fog(contest)
    }

    fn unless_in_fog(&self, contest: Contest) -> Result<Contest> {
        match contest.is_fogged() {
            true => Err(say!(self.words, "still-in-fog", id = contest.id).into()),
            false => Ok(contest),
        }
    }

    /// A game whose whole record may be shown. Without an `id`, the caller's latest here or else anyone's, running or not.
    pub async fn game_to_share(&mut self, id: Option<GameId>) -> Result<Contest> {
        let mut found = Vec::from_iter(self.named_or_last(id).await?);
        if id.is_none() {
            let mut live = self.my_contests_here().await?;
            if live.is_empty() {
                live = self.tx.live_contests_in(self.here.id, MOST_OFFERED as u32).await?;
            }
            found.extend(live.into_iter().filter(|contest| contest.is_running() && !contest.game.moves().is_empty()));
            prefer(&mut found, |contest| contest.side_of(self.me.id).is_some());
        }
        let latest = found.into_iter().max_by_key(|contest| contest.changed_at);
        let contest = latest.ok_or_else(|| say!(self.words, "no-game-to-share"))?;
        if contest.phase() != Phase::Over {
            self.expect_phase(&contest, Phase::Running)?;
        }
        self.unless_in_fog(contest)
    }

    /// Refuses a button that was made for an earlier position.
    pub fn expect_current(&self, contest: &Contest) -> Result<()> {
        if self.is_stale(contest.revision) && contest.mark().is_none_or(|mark| self.is_stale(mark)) {
            let refusal = Message::private(say!(self.words, "stale-button", id = contest.id));
            return Err(refusal
                .with_buttons([match contest.is_played_in(self.here.id) {
                    true => buttons::show_board(self.words, contest.id),
                    false => buttons::look_at(Role::Main, say!(self.words, "button-show-board"), contest),
                }])
                .into());
        }
        Ok(())
    }

    /// Refuses a request that was sent after the deadline. One can arrive from a backlog before the clock keeper
    /// has ended the game.
    pub async fn expect_in_time(&mut self, contest: &Contest) -> Result<()> {
        let sent_at = self.request.sent_at.map(|sent_at| sent_at.min(self.now));
        let is_late = contest.alarms().deadline.zip(sent_at).is_some_and(|(deadline, sent_at)| deadline < sent_at);
        if let Some(side) = contest.waiting_for().filter(|_| is_late)
            && self.tx.blocked_since(contest.seat(side).place.id).await?.is_none()
        {
            return Err(say!(self.words, "too-late", id = contest.id).into());
        }
        Ok(())
    }

    /// Games start only where the community allows them. Those that are running may always finish.
    pub fn expect_allowed_channel(&self) -> Result<()> {
        if self.community.allows_games_in(&self.request.address) {
            return Ok(());
        }
        let channels = view::settings::allowed_channels(&self.community);
        Err(say!(self.words, "channel-not-allowed", channels = channels).into())
    }

    pub async fn expect_not_banned(&mut self) -> Result<()> {
        match self.tx.is_banned(self.here.community, &self.me.user.id).await? {
            true => Err(say!(self.words, "player-is-banned", me = true, player = Text::default()).into()),
            false => Ok(()),
        }
    }

    /// Refuses a game with a player who is banned where they sit.
    pub async fn expect_nobody_banned(&mut self, contest: &Contest) -> Result<()> {
        for seat in &contest.seats {
            if let Some(player) = seat.player()
                && self.tx.is_banned(seat.place.community, &player.user.id).await?
            {
                let (is_me, player) = (player.id == self.me.id, player_name(self.words, player));
                return Err(say!(self.words, "player-is-banned", me = is_me, player = player).into());
            }
        }
        Ok(())
    }

    pub fn my_side(&self, contest: &Contest) -> Result<Side> {
        contest.side_of(self.me.id).ok_or_else(|| {
            let [black, white] = names_in(self.words, contest);
            say!(self.words, "not-your-game", id = contest.id, black = black, white = white).into()
        })
    }

    pub fn expect_phase(&self, contest: &Contest, phase: Phase) -> Result<()> {
        let (words, id) = (self.words, contest.id);
        let name = |side| name_of(words, contest, side);
        let refusal = match contest.phase() {
            actual if actual == phase => return Ok(()),
            Phase::Offered => say!(words, "game-not-started", id = id, opponent = name(contest.challenger.opponent())),
            Phase::Cancelled => say!(words, "game-cancelled", id = id),
            Phase::Running => {
                say!(words, "game-already-started", id = id, black = name(Side::Black), white = name(Side::White))
            }
            Phase::Over => say!(words, "game-over", id = id),
        };
        Err(refusal.into())
    }

    /// The one contest among `candidates`. If there are several it asks which, with `command` on a button for each.
    pub fn the_only(&self, command: &Command, mut candidates: Vec<Contest>, if_none: Text) -> Result<Contest> {
        candidates.truncate(MOST_OFFERED);
        if let [first, _, ..] = &candidates[..] {
            return Err(questions::which_game(self.words, self.me.id, command, first.id, &candidates).into());
        }
        Ok(candidates.pop().ok_or(if_none)?)
    }
}

/// Keeps the contests that pass `test`, unless none does.
pub fn prefer(contests: &mut Vec<Contest>, test: impl Fn(&Contest) -> bool) {
    if contests.iter().any(&test) {
        contests.retain(test);
    }
}
