//! Players, and the name that each has in a community. No two members of one community are shown under the same name.

use sqlx::types::Json;
use sqlx::{query, query_as};

use super::{Result, StoredSettings, Tx};
use crate::domain::{CommunityId, Place, Player, PlayerId, PlayerSettings, User};
use crate::text::names;

/// Namesakes after this many get their player's id as a number, which spares a search through all of them.
const MOST_NAMESAKES_COUNTED: i64 = 9;

pub struct PlayerRow {
    pub id: PlayerId,
    pub user: Option<String>,
    pub preferences: StoredSettings,
    pub name: Option<String>,
}

impl From<PlayerRow> for Player {
    fn from(PlayerRow { id, user, preferences, name }: PlayerRow) -> Self {
        Self {
            id,
            user: User::person(user.unwrap_or_default(), name.unwrap_or_default()),
            settings: preferences.into(),
        }
    }
}

impl Tx {
    /// These players, in the same order, each under their name in a community. One who is no member has no name.
    pub async fn members(&mut self, community: CommunityId, ids: &[PlayerId]) -> Result<Vec<Player>> {
        let rows = query_as! {
            PlayerRow,
            r#"SELECT players.id AS "id!", external_id AS user, preferences, name AS "name?"
               FROM json_each(?) AS asked CROSS JOIN players ON players.id = asked.value
               LEFT JOIN members ON community_id = ? AND player_id = players.id ORDER BY asked.key"#,
            Json(ids), community
        };
        Ok(rows.fetch_all(self.conn()).await?.into_iter().map(Player::from).collect())
    }

    pub async fn member(&mut self, community: CommunityId, id: PlayerId) -> Result<Player> {
        Ok(self.members(community, &[id]).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The player, under the name last recorded in the place's community.
    pub async fn find_player(&mut self, place: &Place, user_id: &str) -> Result<Option<Player>> {
        let row = query_as! {
            PlayerRow,
            r#"SELECT id AS "id!", external_id AS user, preferences, name AS "name?" FROM players
               LEFT JOIN members ON player_id = id AND community_id = ? WHERE network = ? AND external_id = ?"#,
            place.community, place.address.network, user_id
        };
        Ok(row.fetch_optional(self.conn()).await?.map(Player::from))
    }

    /// Finds or records the player, and notes the name that they now have in the place's community.
    pub async fn find_or_add_player(&mut self, place: &Place, user: &User) -> Result<Player> {
        let (id, settings) = match self.find_player(place, &user.id).await? {
            Some(known) if names::is_form_of(&known.user.name, &user.name) => return Ok(known),
            Some(renamed) => (renamed.id, renamed.settings),
            None => {
                let add =
                    query!("INSERT INTO players (network, external_id) VALUES (?, ?)", place.address.network, user.id);
                (PlayerId(add.execute(self.conn()).await?.last_insert_rowid()), PlayerSettings::default())
            }
        };
        let name = self.save_member(place.community, id, &user.name).await?;
        Ok(Player { id, user: User { name, ..user.clone() }, settings })
    }

    /// Stores a member's name, tidied, and with a number if another member has it. Returns what was stored.
    pub async fn save_member(&mut self, community: CommunityId, player: PlayerId, name: &str) -> Result<String> {
        let tidied = names::tidied(name);
        let mut name = tidied.clone();
        for number in (2..=MOST_NAMESAKES_COUNTED).chain(player.0.max(MOST_NAMESAKES_COUNTED + 1)..) {
            if !self.is_name_taken(community, player, &name).await? {
                break;
            }
            name = names::numbered(&tidied, number);
        }
        let save = query! {
            "INSERT INTO members VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET name = ?3",
            community, player, name
        };
        self.execute(save).await.map(|()| name)
    }

    /// Long names count as the same if a list, which shortens them, would show them alike.
    async fn is_name_taken(&mut self, community: CommunityId, player: PlayerId, name: &str) -> Result<bool> {
        let (first, last) = match names::shortened(name).strip_suffix('…') {
            Some(start) => (start.to_owned(), format!("{start}{}", char::MAX)),
            None => (name.to_owned(), name.to_owned()),
        };
        let namesake = query! {
            "SELECT player_id FROM members WHERE community_id = ? AND name BETWEEN ? AND ? AND player_id <> ? LIMIT 1",
            community, first, last, player
        };
        Ok(namesake.fetch_optional(self.conn()).await?.is_some())
    }
}
