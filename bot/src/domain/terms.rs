//! The terms of games that the bot starts itself.

use saisho_rules::{Game, Side};

use super::{Alarms, Deal, Event, GameId, HostedGame, Occupant, Place, Seat, Stage, TimeLimit, Timestamp};

#[derive(Clone, Debug)]
pub struct GameTerms {
    /// Before the first move. Unless the cube is chosen, it is still to be dealt.
    pub start: Game,
    pub deal: Deal,
    pub limit: TimeLimit,
    pub wants_rating: bool,
}

impl GameTerms {
    /// A game between Black and White that needs no accepting, and is not yet stored.
    pub fn between(&self, players: [Occupant; 2], place: &Place, event: Option<Event>, now: Timestamp) -> HostedGame {
        HostedGame {
            id: GameId::default(),
            community: place.community,
            game: self.start.clone(),
            stage: Stage::Running { offer: None, alarms: Alarms::default() },
            seats: players.map(|player| Seat::new(player, place.clone())),
            deal: self.deal,
            uncounted: None,
            limit: self.limit,
            banks: [self.limit.bank; 2],
            credited_moves: 0,
            won_ahead: false,
            asked_until: 0,
            planned_moves: 0,
            wants_rating: self.wants_rating,
            challenger: Side::Black,
            random_sides: false,
            follows: None,
            event,
            // Not from the seeded source, which would give the same mark again.
            revision: HostedGame::first_revision(rand::random()),
            changed_at: now,
        }
    }
}
