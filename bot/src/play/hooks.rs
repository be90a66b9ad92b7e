//! What features can react to. `play` calls no feature: it sends a [`Hook`], and `app/features.rs` hands that to each.

use futures_util::future::BoxFuture;

use saisho_rules::Game;

use crate::db::{self, Tx};
use crate::domain::{CommunityId, HostedGame, Place, Player, PlayerId, Settlement, Timestamp, TournamentId, User};
use crate::text::{Locale, Text};

/// Each feature has an `on_hook` function that matches every case by name, with no `_` arm. So a new feature must
/// say what it does about each case, and a new case must be answered by each feature. A test checks both.
///
/// A hook runs inside the transaction of whatever caused it.
pub enum Hook<'a> {
    /// A game has just ended, and is about to be saved. What is noted in `settlement` is told on its last board.
    GameEnded { hosted: &'a HostedGame, settlement: &'a mut Settlement },
    /// A finished game is about to be struck from the record.
    GameAnnulled(&'a HostedGame),
    /// An annulled game is back. If it was running when it was annulled, it runs again.
    GameRestored(&'a HostedGame),
    /// A tournament has begun a round, or with `round: None` has ended.
    TournamentAdvanced { id: TournamentId, place: &'a Place, round: Option<u32>, now: Timestamp },
    /// A player wants the engine's help with a game. Set `refusal` to withhold it.
    HelpAsked { player: &'a Player, game: &'a Game, now: Timestamp, locale: Locale, refusal: &'a mut Option<Text> },
    /// A player may no longer play in a community: they have been banned, or have left its room for good.
    PlayerBanned { player: PlayerId, community: CommunityId },
    /// A player has used `/forget-me` in the place `here`. All that is stored about them must go.
    PlayerForgotten { player: PlayerId, user: &'a User, here: &'a Place, now: Timestamp },
    /// A community is being erased a member at a time, and this one is next.
    MemberErased { player: PlayerId, community: CommunityId },
    /// A community's own row is about to be deleted, and with it every row that has a foreign key to it.
    CommunityErased(CommunityId),
    /// A channel or a room is gone.
    PlaceLost(&'a Place),
    /// An upgraded room and its successor are becoming one. Members have been copied, and games are still to move.
    /// `users` are the ids of all who have been in either room.
    RoomsMerged { kept: &'a Place, absorbed: &'a Place, users: &'a [String] },
    /// Some of what has not been used since `cutoff` may be erased. Set `has_more` to be asked again.
    Tidying { now: Timestamp, cutoff: Timestamp, has_more: &'a mut bool },
}

/// Hands a hook to every feature.
pub type Hooks = for<'a> fn(&'a mut Tx, Hook<'a>) -> BoxFuture<'a, db::Result<()>>;
