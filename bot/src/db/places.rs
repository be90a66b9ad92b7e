//! Communities and their places.

use std::collections::{HashMap, HashSet};

use sqlx::types::Json;
use sqlx::{query, query_as};

use super::{Result, Tx};
use crate::domain::{Address, CommunityId, CommunitySettings, Language, Named, Network, Place, PlaceId, Zone};

/// A row of the view `full_places`.
pub struct PlaceRow {
    pub id: PlaceId,
    pub community_id: CommunityId,
    pub network: Network,
    pub community: String,
    pub channel: String,
    pub parent: Option<String>,
    pub language: Option<String>,
    pub timezone: Option<String>,
    pub is_private: bool,
}

impl From<PlaceRow> for Place {
    fn from(
        PlaceRow { id, community_id, network, community, channel, parent, language, timezone, is_private }: PlaceRow,
    ) -> Self {
        let language = language.and_then(|name| Language::from_name(&name)).unwrap_or_default();
        Self {
            id,
            community: community_id,
            address: Address { network, community, channel, parent },
            language,
            zone: timezone.and_then(|name| Zone::read(&name)).unwrap_or_default(),
            is_private,
        }
    }
}

pub struct Community {
    pub id: CommunityId,
    pub settings: CommunitySettings,
    /// The bot has been removed from it.
    pub is_removed: bool,
}

impl Tx {
    pub async fn places(&mut self, ids: HashSet<PlaceId>) -> Result<HashMap<PlaceId, Place>> {
        let rows = query_as! {
            PlaceRow,
            r#"SELECT id AS "id!", community_id, network, community, channel, parent, language AS "language: String",
                   timezone AS "timezone: String", is_private
               FROM full_places WHERE id IN (SELECT value FROM json_each(?))"#,
            Json(ids)
        };
        Ok(rows.fetch_all(self.conn()).await?.into_iter().map(|row| (row.id, row.into())).collect())
    }

    pub async fn place(&mut self, id: PlaceId) -> Result<Option<Place>> {
        Ok(self.places([id].into()).await?.remove(&id))
    }

    /// The community that an address is in, and the place too if the bot has seen it before.
    pub async fn find_community(&mut self, address: &Address) -> Result<Option<(Community, Option<Place>)>> {
        let row = query! {
            r#"SELECT communities.id AS "id!", preferences, removed_at, places.id AS "place?", parent, is_private
                   AS "is_private?"
               FROM communities LEFT JOIN places ON community_id = communities.id AND places.external_id = ?
               WHERE network = ? AND communities.external_id = ?"#,
            address.channel, address.network, address.community
        };
        let Some(row) = row.fetch_optional(self.conn()).await? else { return Ok(None) };
        let settings = CommunitySettings::from(row.preferences);
        let place = row.place.map(|id| Place {
            id,
            community: row.id,
            address: Address { parent: row.parent, ..address.clone() },
            language: settings.language.unwrap_or_default(),
            zone: settings.timezone.clone(),
            is_private: row.is_private == Some(true),
        });
        Ok(Some((Community { id: row.id, settings, is_removed: row.removed_at.is_some() }, place)))
    }

    pub async fn find_place(&mut self, address: &Address) -> Result<Option<Place>> {
        Ok(self.find_community(address).await?.and_then(|(_, place)| place))
    }

    /// Finds the place, or records it and its community.
    pub async fn find_or_add_place(&mut self, address: &Address) -> Result<Place> {
        if let Some(place) = self.find_place(address).await? {
            return Ok(place);
        }
        let Address { network, community, channel, parent } = address;
        let add_community = query! {
            "INSERT INTO communities (network, external_id) VALUES (?, ?) ON CONFLICT DO NOTHING",
            network, community
        };
        let add_place = query! {
            "INSERT INTO places (community_id, external_id, parent) SELECT id, ?, ? FROM communities
             WHERE network = ? AND external_id = ?",
            channel, parent, network, community
        };
        self.execute_all([add_community, add_place]).await?;
        Ok(self.find_place(address).await?.ok_or(sqlx::Error::RowNotFound)?)
    }
}
