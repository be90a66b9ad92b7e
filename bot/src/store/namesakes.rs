//! Gives each member of a community a name that no other has there. Every message and picture uses that name.

use super::{Result, Tx};
use crate::domain::{CommunityId, PlayerId};
use crate::text::names;

/// Namesakes after this many get their player's id as a number, which spares a search through all of them.
const MOST_COUNTED: i64 = 9;

impl Tx {
    /// `name`, tidied, and with a number if another member is shown under it.
    pub(super) async fn distinct_name(
        &mut self,
        community: CommunityId,
        player: PlayerId,
        name: &str,
    ) -> Result<String> {
        let name = names::tidied(name);
        let numbers = (2..=MOST_COUNTED).chain(player.0.max(MOST_COUNTED + 1)..);
        let mut candidate = name.clone();
        for number in numbers {
            if !self.is_name_taken(community, player, &candidate).await? {
                break;
            }
            candidate = names::numbered(&name, number);
        }
        Ok(candidate)
    }

    /// Long names count as the same if a list, which shortens them, would show them alike.
    async fn is_name_taken(&mut self, community: CommunityId, player: PlayerId, name: &str) -> Result<bool> {
        let (first, last) = match names::shortened(name).strip_suffix('…') {
            Some(start) => (start.to_owned(), format!("{start}{}", char::MAX)),
            None => (name.to_owned(), name.to_owned()),
        };
        let taken = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM members WHERE community_id = ? AND name BETWEEN ? AND ? AND player_id <> ?)",
        );
        Ok(taken.bind(community.0).bind(first).bind(last).bind(player.0).fetch_one(self.connection()).await?)
    }
}
