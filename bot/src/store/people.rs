//! Communities, their places and their members.

use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::settings::{community_settings_from, player_settings_from};
use super::{Result, Tx};
use crate::domain::{
    Address, CommunityId, CommunitySettings, Language, Named, Network, Place, PlaceId, Player, PlayerId,
    PlayerSettings, User, record,
};
use crate::text::names;

/// A place with what its community has chosen.
pub struct KnownPlace {
    pub place: Place,
    pub settings: CommunitySettings,
    /// The community is marked as having removed the bot.
    pub is_removed: bool,
}

/// The columns that [`place_from`] reads, given `places` and `communities`.
macro_rules! place_columns {
    () => {
        "places.id AS place_id, places.community_id AS place_community, places.external_id AS channel, places.parent,
         places.is_private,
         communities.network, communities.external_id AS community, communities.preferences ->> 'language' AS language"
    };
}
pub(super) use place_columns;

pub(super) fn place_from(row: &SqliteRow) -> Result<Place> {
    Ok(Place {
        id: PlaceId(row.try_get("place_id")?),
        community: CommunityId(row.try_get("place_community")?),
        address: Address {
            network: record::read("network", row.try_get("network")?, Network::from_name)?,
            community: row.try_get("community")?,
            channel: row.try_get("channel")?,
            parent: row.try_get("parent")?,
        },
        language: row.try_get::<Option<&str>, _>("language")?.and_then(Language::from_name).unwrap_or_default(),
        is_private: row.try_get("is_private")?,
    })
}

/// Reads the columns `player_id`, `user`, `preferences` and `name`.
pub(super) fn player_from(row: &SqliteRow) -> Result<Player> {
    let name: Option<String> = row.try_get("name")?;
    let user = User::person(row.try_get::<Option<String>, _>("user")?.unwrap_or_default(), name.unwrap_or_default());
    Ok(Player {
        id: PlayerId(row.try_get("player_id")?),
        user,
        settings: player_settings_from(row.try_get("preferences")?)?,
    })
}

impl Tx {
    async fn place_row(&mut self, address: &Address) -> Result<Option<SqliteRow>> {
        let query = sqlx::query(concat!(
            "SELECT communities.preferences, removed_at IS NOT NULL AS is_removed, ",
            place_columns!(),
            " FROM communities JOIN places ON places.community_id = communities.id
              WHERE communities.network = ? AND communities.external_id = ? AND places.external_id = ?"
        ));
        let query = query.bind(address.network.name()).bind(&address.community).bind(&address.channel);
        Ok(query.fetch_optional(self.connection()).await?)
    }

    pub async fn place(&mut self, id: PlaceId) -> Result<Option<Place>> {
        let row = sqlx::query(concat!(
            "SELECT ",
            place_columns!(),
            " FROM places JOIN communities ON communities.id = community_id WHERE places.id = ?"
        ));
        row.bind(id.0).fetch_optional(self.connection()).await?.as_ref().map(place_from).transpose()
    }

    pub async fn find_place(&mut self, address: &Address) -> Result<Option<Place>> {
        self.place_row(address).await?.as_ref().map(place_from).transpose()
    }

    pub async fn find_place_and_settings(&mut self, address: &Address) -> Result<Option<KnownPlace>> {
        let Some(row) = self.place_row(address).await? else { return Ok(None) };
        Ok(Some(KnownPlace {
            place: place_from(&row)?,
            settings: community_settings_from(row.try_get("preferences")?)?,
            is_removed: row.try_get("is_removed")?,
        }))
    }

    /// The community that an address is in, even if the place itself is new.
    pub async fn find_community(&mut self, address: &Address) -> Result<Option<(CommunityId, CommunitySettings)>> {
        let query = sqlx::query_as("SELECT id, preferences FROM communities WHERE network = ? AND external_id = ?");
        let row: Option<(i64, String)> =
            query.bind(address.network.name()).bind(&address.community).fetch_optional(self.connection()).await?;
        row.map(|(id, json)| Ok((CommunityId(id), community_settings_from(&json)?))).transpose()
    }

    /// The threads that the bot has met under a channel.
    pub async fn threads_under(&mut self, address: &Address) -> Result<Vec<Place>> {
        let rows = sqlx::query(concat!(
            "SELECT ",
            place_columns!(),
            " FROM communities JOIN places ON places.community_id = communities.id
              WHERE communities.network = ? AND communities.external_id = ? AND places.parent = ?"
        ))
        .bind(address.network.name())
        .bind(&address.community)
        .bind(&address.channel)
        .fetch_all(self.connection())
        .await?;
        rows.iter().map(place_from).collect()
    }

    /// Finds the place, or records it and its community.
    pub async fn find_or_add_place(&mut self, address: &Address) -> Result<Place> {
        if let Some(place) = self.find_place(address).await? {
            return Ok(place);
        }
        let community: i64 = sqlx::query_scalar(
            "INSERT INTO communities (network, external_id) VALUES (?, ?)
             ON CONFLICT DO UPDATE SET network = network RETURNING id",
        )
        .bind(address.network.name())
        .bind(&address.community)
        .fetch_one(self.connection())
        .await?;
        let inserted = sqlx::query("INSERT INTO places (community_id, external_id, parent) VALUES (?, ?, ?)")
            .bind(community)
            .bind(&address.channel)
            .bind(&address.parent)
            .execute(self.connection())
            .await?;
        Ok(Place {
            id: PlaceId(inserted.last_insert_rowid()),
            community: CommunityId(community),
            address: address.clone(),
            language: self.community_settings(CommunityId(community)).await?.language.unwrap_or_default(),
            is_private: false,
        })
    }

    pub async fn mark_private(&mut self, place: PlaceId) -> Result<()> {
        let update = sqlx::query("UPDATE places SET is_private = 1 WHERE id = ? AND NOT is_private").bind(place.0);
        update.execute(self.connection()).await?;
        Ok(())
    }

    /// Gives a place, and its community, the ids of another address.
    pub async fn readdress(&mut self, place: &Place, new: &Address) -> Result<()> {
        sqlx::query("UPDATE communities SET external_id = ? WHERE id = ?")
            .bind(&new.community)
            .bind(place.community.0)
            .execute(self.connection())
            .await?;
        sqlx::query("UPDATE places SET external_id = ? WHERE id = ?")
            .bind(&new.channel)
            .bind(place.id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// The player, under the name last recorded in the place's community.
    pub async fn find_player(&mut self, place: &Place, user_id: &str) -> Result<Option<Player>> {
        let row = sqlx::query(
            "SELECT players.id AS player_id, players.external_id AS user, players.preferences, members.name FROM players
             LEFT JOIN members ON members.player_id = players.id AND members.community_id = ?
             WHERE players.network = ? AND players.external_id = ?",
        )
        .bind(place.community.0)
        .bind(place.address.network.name())
        .bind(user_id)
        .fetch_optional(self.connection())
        .await?;
        row.as_ref().map(player_from).transpose()
    }

    /// Finds or records the player, and notes the name that they now have in the place's community.
    pub async fn find_or_add_player(&mut self, place: &Place, user: &User) -> Result<Player> {
        let (id, settings) = match self.find_player(place, &user.id).await? {
            Some(known) if names::is_form_of(&known.user.name, &user.name) => return Ok(known),
            Some(renamed) => (renamed.id.0, renamed.settings),
            None => (
                sqlx::query("INSERT INTO players (network, external_id) VALUES (?, ?)")
                    .bind(place.address.network.name())
                    .bind(&user.id)
                    .execute(self.connection())
                    .await?
                    .last_insert_rowid(),
                PlayerSettings::default(),
            ),
        };
        let name = self.distinct_name(place.community, PlayerId(id), &user.name).await?;
        sqlx::query("INSERT INTO members (community_id, player_id, name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name")
            .bind(place.community.0)
            .bind(id)
            .bind(&name)
            .execute(self.connection())
            .await?;
        Ok(Player { id: PlayerId(id), user: User { name, ..user.clone() }, settings })
    }
}
