//! A game together with who plays it and where, from the challenge on.

use std::borrow::Cow;
use std::num::NonZeroU16;
use std::time::Duration;

use saisho_engine::Level;
use saisho_rules::race::{Turn, turns};
use saisho_rules::{Game, Outcome, Reason, Side};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{
    Alarms, CommunityId, GameId, Offer, OfferKind, Phase, Place, PlaceId, Player, PlayerId, Question, Stage, TimeLimit,
    Timestamp, TournamentId, race, record,
};

/// The computer's level when a challenge names none.
pub const DEFAULT_LEVEL: u8 = 2;

/// How many games between the same two players count in one community and one UTC day.
pub const GAMES_A_DAY: u32 = 10;

/// The tournament or ladder that a game belongs to.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Tournament { id: TournamentId, name: String, round: Option<u32>, allows_takebacks: bool, allows_vacations: bool },
    Ladder,
}

/// Where a game's cube comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deal {
    /// The players knew it, or the game has none.
    Chosen,
    /// The bot dealt a fair one.
    Shuffled,
    /// The bot deals it with its drop, for a check race.
    Race,
}

/// Why a game that would otherwise count stays off the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames, sqlx::Type)]
#[strum(serialize_all = "kebab-case")]
#[sqlx(rename_all = "kebab-case")]
pub enum UncountedReason {
    /// It was given up, or agreed drawn, before each player had made a move of their own.
    Unplayed,
    /// Its players had already played [`GAMES_A_DAY`] games.
    DailyLimit,
    /// Its winner has had a check win here before with the same moves, on the same chosen cube.
    Repeat,
    /// Its winner took a hint.
    Hint,
    /// It began with moves from a study board.
    SetPosition,
}

/// Who has a seat.
#[derive(Clone, Debug)]
pub enum Occupant {
    /// Nobody yet: the challenge is open, or is an invitation.
    Vacant,
    Person(Player),
    Computer(Level),
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub occupant: Occupant,
    /// Where this seat's boards are posted.
    pub place: Place,
    /// The network's id of the latest board that was shown there.
    pub board: Option<String>,
    /// The network's id of the card of the challenge or offer that waits for an answer there.
    pub card: Option<String>,
}

impl Seat {
    pub fn new(occupant: Occupant, place: Place) -> Self {
        Self { occupant, place, board: None, card: None }
    }

    pub fn player(&self) -> Option<&Player> {
        match &self.occupant {
            Occupant::Person(player) => Some(player),
            Occupant::Vacant | Occupant::Computer(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct HostedGame {
    pub id: GameId,
    pub community: CommunityId,
    pub game: Game,
    pub stage: Stage,
    /// Black's and White's.
    pub seats: [Seat; 2],
    pub deal: Deal,
    pub uncounted: Option<UncountedReason>,
    pub limit: TimeLimit,
    /// What Black and White had left of their banks as the turn began.
    pub banks: [Duration; 2],
    /// The most moves that the game had before a takeback. Replaying those earns no second increment.
    pub credited_moves: usize,
    /// This race was given up while its winner led on checks, so it counts as a check win.
    pub won_ahead: bool,
    /// Races from before migration 12 asked the player even when only one move was safe, up to this move. It is 0 in
    /// any newer game.
    pub asked_until: u16,
    pub wants_rating: bool,
    pub challenger: Side,
    pub random_sides: bool,
    /// The finished game from which this one was offered.
    pub follows: Option<GameId>,
    pub event: Option<Event>,
    /// Rises with every change to the moves. A button plays only at the revision that it names.
    pub revision: u32,
    /// When the turn began, or the game ended.
    pub changed_at: Timestamp,
    /// How many of the last moves were played by plans. Only the transaction that played them knows.
    pub planned_moves: usize,
}

/// The low bits of a revision count a game's changes. The high bits are its mark, which is random.
const COUNTING_BITS: u32 = 16;

impl HostedGame {
    /// The revision at which a game starts. The random mark tells this game's buttons from those of another game that
    /// had the same id before a backup was restored.
    pub fn first_revision(random: NonZeroU16) -> u32 {
        (u32::from(random.get()) << COUNTING_BITS) + 1
    }

    /// The mark alone. A button that names it works at every revision of this game. The oldest games have no mark.
    pub fn mark(&self) -> Option<u32> {
        Some(self.revision >> COUNTING_BITS << COUNTING_BITS).filter(|mark| *mark > 0)
    }

    /// Whether a button that names `revision` is from this game, and not from another that once had its id.
    pub fn owns_revision(&self, revision: u32) -> bool {
        revision >> COUNTING_BITS == self.revision >> COUNTING_BITS
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Offered { .. } => Phase::Offered,
            Stage::Cancelled { .. } => Phase::Cancelled,
            Stage::Running { .. } => Phase::Running,
            Stage::Over { .. } => Phase::Over,
        }
    }

    pub fn is_running(&self) -> bool {
        self.phase() == Phase::Running
    }

    /// Whether it waits for somebody: as a challenge, or as a running game.
    pub fn is_live(&self) -> bool {
        matches!(self.stage, Stage::Offered { .. } | Stage::Running { .. })
    }

    pub fn is_annulled(&self) -> bool {
        matches!(self.stage, Stage::Cancelled { annulled: true } | Stage::Over { annulled: true, .. })
    }

    /// The code of an invitation that is still open.
    pub fn code(&self) -> Option<&str> {
        if let Stage::Offered { code, .. } = &self.stage { code.as_deref() } else { None }
    }

    pub fn offer(&self) -> Option<Offer> {
        if let Stage::Running { offer, .. } = self.stage { offer } else { None }
    }

    pub fn alarms(&self) -> Alarms {
        match self.stage {
            Stage::Offered { expires_at, .. } => Alarms { deadline: Some(expires_at), ..Alarms::default() },
            Stage::Running { alarms, .. } => alarms,
            Stage::Cancelled { .. } | Stage::Over { .. } => Alarms::default(),
        }
    }

    /// Does nothing unless the game is running.
    pub fn set_offer(&mut self, new: Option<Offer>) {
        if let Stage::Running { offer, .. } = &mut self.stage {
            *offer = new;
        }
    }

    /// Does nothing unless the game is running.
    pub fn set_alarms(&mut self, new: Alarms) {
        if let Stage::Running { alarms, .. } = &mut self.stage {
            *alarms = new;
        }
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    /// The seat opposite the challenger.
    pub fn invited_seat_mut(&mut self) -> &mut Seat {
        &mut self.seats[self.challenger.opponent().index()]
    }

    pub fn player(&self, side: Side) -> Option<&Player> {
        self.seat(side).player()
    }

    /// The default id, which matches nobody, if no person has that seat.
    pub fn player_id(&self, side: Side) -> PlayerId {
        self.player(side).map(|player| player.id).unwrap_or_default()
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side).is_some_and(|seated| seated.id == player))
    }

    /// The computer's level, if it plays in this game.
    pub fn level(&self) -> Option<Level> {
        if let Occupant::Computer(level) = self.seat(self.challenger.opponent()).occupant { Some(level) } else { None }
    }

    pub fn is_against_computer(&self) -> bool {
        self.level().is_some()
    }

    pub fn is_computer(&self, side: Side) -> bool {
        matches!(self.seat(side).occupant, Occupant::Computer(_))
    }

    pub fn waits_for_computer(&self) -> bool {
        self.is_running() && self.is_computer(self.game.turn())
    }

    /// The side that has a place to itself, as in a game against the computer or across communities.
    pub fn alone_in(&self, place: PlaceId) -> Option<Side> {
        let is_there = |side| self.seat(side).place.id == place;
        let alone = Side::BOTH.into_iter().find(|&side| is_there(side) && !is_there(side.opponent()));
        alone.or(self.is_against_computer().then_some(self.challenger))
    }

    /// Whose seat its board is drawn from in a place: that of whoever sits there alone, or else the mover's.
    pub fn viewer_in(&self, place: PlaceId) -> Side {
        self.alone_in(place).unwrap_or(self.game.turn())
    }

    /// The side that must answer the challenge, or move.
    pub fn waiting_for(&self) -> Option<Side> {
        match self.stage {
            Stage::Offered { .. } => Some(self.challenger.opponent()),
            Stage::Running { .. } => Some(self.game.turn()),
            Stage::Cancelled { .. } | Stage::Over { .. } => None,
        }
    }

    pub fn waits_for(&self, player: PlayerId) -> bool {
        self.waiting_for().is_some_and(|side| self.side_of(player) == Some(side))
    }

    /// The side whose challenge or offer waits for an answer.
    pub fn asker(&self) -> Option<Side> {
        self.offer().map(|offer| offer.by).or((self.phase() == Phase::Offered).then_some(self.challenger))
    }

    /// Whether a challenge or an offer waits for the player's answer.
    pub fn asks(&self, player: PlayerId) -> bool {
        self.asker().is_some_and(|asker| self.side_of(player) == Some(asker.opponent()))
    }

    /// What waits for an answer.
    pub fn question(&self) -> Option<Question> {
        match self.offer().map(|offer| offer.kind) {
            Some(OfferKind::Draw) => Some(Question::Draw),
            Some(OfferKind::Takeback) => Some(Question::Takeback),
            None => (self.phase() == Phase::Offered).then_some(Question::Challenge),
        }
    }

    /// Whether this challenge can be made again with other options: it is no invitation, no rematch, and does not begin
    /// with moves from a study board.
    pub fn has_options(&self) -> bool {
        self.code().is_none() && self.follows.is_none() && self.uncounted != Some(UncountedReason::SetPosition)
    }

    /// Gives each player of a challenge the other side.
    pub fn swap_sides(&mut self) {
        self.seats.reverse();
        self.challenger = self.challenger.opponent();
    }

    pub fn is_race(&self) -> bool {
        self.deal == Deal::Race
    }

    /// Who is to make the first move of a game that has not started. A race's drop is made for Black.
    pub fn first_mover(&self) -> Side {
        if self.is_race() { Side::White } else { self.game.turn() }
    }

    /// How many moves undo the last one that `side` made itself, if it has made any.
    pub fn moves_to_undo(&self, side: Side) -> Option<usize> {
        if self.is_race() {
            return race::moves_since_own(&self.game, side, self.asked_until);
        }
        Some(if self.game.turn() == side { 2 } else { 1 }).filter(|&moves| moves <= self.game.moves().len())
    }

    pub fn has_moved(&self, side: Side) -> bool {
        self.moves_to_undo(side).is_some()
    }

    /// The moves of Saisho that `side` may have missed: its own last choice, and all that followed.
    pub fn missed_by(&self, side: Side) -> Vec<Turn> {
        let mut turns = turns(&self.game);
        let unplanned = &turns[..turns.len().saturating_sub(self.planned_moves)];
        let choice = unplanned.iter().rposition(|turn| turn.mover == side && (turn.was_chosen || !self.is_race()));
        turns.split_off(choice.unwrap_or(usize::from(self.is_race())).min(turns.len()))
    }

    /// Whether the player to move in a race also made its last choice.
    pub fn has_kept_the_turn(&self) -> bool {
        let last_choice = turns(&self.game).into_iter().rfind(|turn| turn.was_chosen);
        self.is_race() && last_choice.is_some_and(|turn| turn.mover == self.game.turn())
    }

    /// Whether each side has made a move of its own.
    pub fn has_begun(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.has_moved(side))
    }

    /// Whether it ended on the board, and not by resignation, time or agreement.
    pub fn was_ended_by_the_rules(&self) -> bool {
        let is_the_players_doing = |reason| matches!(reason, Reason::Resignation | Reason::Time | Reason::Agreement);
        self.game.outcome().and_then(Outcome::reason).is_some_and(|reason| !is_the_players_doing(reason))
    }

    /// The side that has won it on checks.
    pub fn check_winner(&self) -> Option<Side> {
        let outcome = self.game.outcome()?;
        outcome.winner().filter(|_| self.won_ahead || outcome.reason() == Some(Reason::Checks))
    }

    /// Whether some of its faces are hidden. They stay hidden if it was annulled while running, since it may be
    /// restored.
    pub fn is_fogged(&self) -> bool {
        let may_go_on = self.is_annulled() && self.game.outcome() == Some(Outcome::Aborted);
        self.game.is_fogged() || self.game.setup().fog && may_go_on
    }

    /// The game as it may be drawn. An annulled game in fog loses its outcome here, since an outcome lifts the fog.
    pub fn shown_game(&self) -> Cow<'_, Game> {
        let resumed = (self.is_fogged() && !self.game.is_fogged()).then(|| record::rewound(&self.game, 0)).flatten();
        resumed.map_or(Cow::Borrowed(&self.game), Cow::Owned)
    }

    /// Whether a rating or an event's result depends on it, so that the computer must not help with it.
    pub fn has_stakes(&self) -> bool {
        self.is_rated() || self.event.is_some()
    }

    /// Whether leaving it now is a loss. Until both have moved, leaving an ordinary game only aborts it.
    pub fn is_binding(&self) -> bool {
        self.event.is_some() || self.has_begun()
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        if let Some(Event::Tournament { id, .. }) = self.event { Some(id) } else { None }
    }

    pub fn allows_takebacks(&self) -> bool {
        !matches!(self.event, Some(Event::Tournament { allows_takebacks: false, .. }))
    }

    /// Whether neither side has moved yet.
    pub fn has_no_moves(&self) -> bool {
        !Side::BOTH.into_iter().any(|side| self.has_moved(side))
    }

    /// Whether its result goes on its community's leaderboards. That takes two people in one community,
    /// and the usual start, since a set position may be an easy win.
    pub fn counts(&self) -> bool {
        let is_void = self.is_annulled() || self.uncounted.is_some() || self.game.outcome() == Some(Outcome::Aborted);
        let is_in_one_community = self.code().is_none() && self.places().all(|place| place.community == self.community);
        !is_void && is_in_one_community && !self.is_against_computer() && self.game.setup().sfen.is_none()
    }

    /// Saisho on a known cube can be learnt by heart, so it is rated only on a dealt one.
    pub fn is_rated(&self) -> bool {
        self.counts() && self.wants_rating && (self.deal != Deal::Chosen || !self.game.kind().counts_checks())
    }

    /// Where the game is played: one place, or one for each seat.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let [black, white] = &self.seats;
        std::iter::once(&black.place).chain((white.place.id != black.place.id).then_some(&white.place))
    }

    pub fn is_played_in(&self, place: PlaceId) -> bool {
        self.places().any(|own| own.id == place)
    }
}
