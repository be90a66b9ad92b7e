//! Works out which game a command means, and says why not when it means none.

use saisho_rules::Side;

use super::board;
use super::call::{Call, Failure, Result, name_of};
use crate::chat::{Action, Gesture, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, GameId, Phase, PlayerId};
use crate::text::{Text, Words, either, say};

/// More games than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 10;

impl Call<'_> {
    /// A game is visible where it is played, and to its own players throughout their community.
    pub async fn contest_by_id(&mut self, id: GameId) -> Result<Contest> {
        let is_visible = |contest: &Contest| {
            let my_seat = contest.side_of(self.me.id).map(|side| contest.seat(side));
            contest.places().any(|place| place.id == self.here.id)
                || my_seat.is_some_and(|seat| seat.place.community == self.here.community)
        };
        let found = self.tx.contest(id).await?.filter(is_visible);
        Ok(found.ok_or_else(|| say!(self.words, "no-such-game", id = id))?)
    }

    pub async fn my_contests_here(&mut self) -> Result<Vec<Contest>> {
        Ok(self.tx.live_contests_seating(Some(self.me.id), self.here.id).await?)
    }

    /// The running game that the command means, and the caller's side in it.
    ///
    /// Without an `id`, `narrow` is given the caller's running games here to leave those that fit.
    pub async fn my_running_game(
        &mut self,
        command: &Invocation,
        narrow: impl FnOnce(&mut Vec<Contest>) -> Result<()>,
    ) -> Result<(Contest, Side)> {
        let contest = match command.game_id() {
            Some(id) => self.contest_by_id(id).await?,
            None => {
                let mut mine = self.my_contests_here().await?;
                if mine.iter().any(|contest| contest.phase == Phase::Running) {
                    mine.retain(|contest| contest.phase == Phase::Running);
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

    /// The same, where the games that pass `fits` are meant if there are any.
    pub async fn my_running_game_preferring(
        &mut self,
        command: &Invocation,
        fits: impl Fn(&Contest) -> bool,
    ) -> Result<(Contest, Side)> {
        self.my_running_game(command, |games| {
            prefer(games, fits);
            Ok(())
        })
        .await
    }

    /// The game that a command names, or else the caller's last finished one here, or anyone's.
    async fn named_or_last(&mut self, command: &Invocation) -> Result<Option<Contest>> {
        Ok(match command.game_id() {
            Some(id) => Some(self.contest_by_id(id).await?),
            None => match self.tx.last_finished_of(self.me.id, self.here.id).await? {
                None => self.tx.last_finished_in(self.here.id).await?.pop(),
                mine => mine,
            },
        })
    }

    pub async fn finished_game(&mut self, command: &Invocation) -> Result<Contest> {
        let contest = self.named_or_last(command).await?.ok_or_else(|| say!(self.words, "no-finished-game"))?;
        if contest.phase == Phase::Running {
            return Err(say!(self.words, "game-not-finished", id = contest.id).into());
        }
        self.expect_phase(&contest, Phase::Finished).map(|()| contest)
    }

    /// A game whose whole record may be shown. Without an `id`, the caller's latest here, running or not.
    pub async fn game_to_share(&mut self, command: &Invocation) -> Result<Contest> {
        let mut found = Vec::from_iter(self.named_or_last(command).await?);
        if command.game_id().is_none() {
            let mine = self.my_contests_here().await?;
            found.extend(
                mine.into_iter().filter(|contest| contest.phase == Phase::Running && !contest.game.moves().is_empty()),
            );
            prefer(&mut found, |contest| contest.side_of(self.me.id).is_some());
        }
        let latest = found.into_iter().max_by_key(|contest| contest.changed_at);
        let contest = latest.ok_or_else(|| say!(self.words, "no-game-to-share"))?;
        if contest.phase != Phase::Finished {
            self.expect_phase(&contest, Phase::Running)?;
        }
        match contest.game.is_fogged() {
            true => Err(say!(self.words, "still-in-fog", id = contest.id).into()),
            false => Ok(contest),
        }
    }

    /// Refuses a button that was made for an earlier position.
    pub fn expect_current(&self, contest: &Contest) -> Result<()> {
        if matches!(self.gesture, Gesture::Pressed { revision: Some(revision) } if revision != contest.revision) {
            let refusal = Message::private(say!(self.words, "stale-button", id = contest.id));
            return Err(refusal.with_buttons([board::show_button(self.words, contest.id)]).into());
        }
        Ok(())
    }

    /// Refuses what was sent after the deadline, and only waited for the bot longer than the clock did.
    pub async fn expect_in_time(&mut self, contest: &Contest) -> Result<()> {
        let is_late = contest
            .alarms
            .deadline
            .zip(self.request.sent_at)
            .is_some_and(|(deadline, sent_at)| deadline < sent_at.min(self.now));
        if let Some(side) = contest.waiting_for().filter(|_| is_late)
            && self.tx.blocked_since(contest.seat(side).place.id).await?.is_none()
        {
            return Err(say!(self.words, "too-late", id = contest.id).into());
        }
        Ok(())
    }

    pub fn my_side(&self, contest: &Contest) -> Result<Side> {
        let [black, white] = Side::BOTH.map(|side| name_of(self.words, contest, side));
        Ok(contest
            .side_of(self.me.id)
            .ok_or_else(|| say!(self.words, "not-your-game", id = contest.id, black = black, white = white))?)
    }

    pub fn expect_phase(&self, contest: &Contest, phase: Phase) -> Result<()> {
        let (words, id) = (self.words, contest.id);
        let name = |side| name_of(words, contest, side);
        let refusal = match contest.phase {
            actual if actual == phase => return Ok(()),
            Phase::Challenge => {
                say!(words, "game-not-started", id = id, opponent = name(contest.challenger.opponent()))
            }
            Phase::Cancelled => say!(words, "game-cancelled", id = id),
            Phase::Running => {
                say!(words, "game-already-started", id = id, black = name(Side::Black), white = name(Side::White))
            }
            Phase::Finished => say!(words, "game-over", id = id),
        };
        Err(refusal.into())
    }

    /// The one contest among `candidates`; if there are several, asks which.
    pub fn the_only(&self, command: &Invocation, mut candidates: Vec<Contest>, if_none: Text) -> Result<Contest> {
        if candidates.len() > 1 {
            candidates.truncate(MOST_OFFERED);
            return Err(self.ask_which(command, &candidates));
        }
        Ok(candidates.pop().ok_or(if_none)?)
    }

    fn ask_which(&self, command: &Invocation, candidates: &[Contest]) -> Failure {
        let words = self.words;
        let games = candidates
            .iter()
            .map(|contest| say!(words, "game-against", id = contest.id, opponent = self.opponent_in(contest)));
        let buttons = candidates.iter().map(|contest| {
            // An answer names what it answers, since another offer may have replaced it by the time of the press.
            let offer = contest.offer.filter(|_| command.option("offer").is_ok() && command.get("offer").is_none());
            let offer = offer.map(|offer| format!(" offer:{}", offer.kind.name())).unwrap_or_default();
            Action::new(
                Role::Main,
                game_label(words, contest, self.me.id),
                format!("{command} id:{}{offer}", contest.id),
            )
            .at_revision(contest.revision)
        });
        Message::private(say!(words, "which-game", id = candidates[0].id, games = either(words, games)))
            .with_buttons(buttons)
            .into()
    }
}

/// "Game 3, against bob".
pub fn game_label(words: Words, contest: &Contest, reader: PlayerId) -> Text {
    match contest.side_of(reader) {
        Some(side) => {
            say!(words, "button-game-against", id = contest.id, opponent = name_of(words, contest, side.opponent()))
        }
        None => {
            say!(words, "button-game-by", id = contest.id, challenger = name_of(words, contest, contest.challenger))
        }
    }
}

/// Keeps the contests that pass `test`, unless none does.
pub fn prefer(contests: &mut Vec<Contest>, test: impl Fn(&Contest) -> bool) {
    if contests.iter().any(&test) {
        contests.retain(test);
    }
}
