//! Secret answers that wait in the outbox for a direct chat.

use super::{Result, Tx};
use crate::domain::PlaceId;

impl Tx {
    /// The places in which the secrets that wait for `inbox` were asked for.
    pub async fn places_awaiting_secrets(&mut self, inbox: PlaceId) -> Result<Vec<PlaceId>> {
        let places = sqlx::query_scalar(
            "SELECT DISTINCT message ->> 'asked_in' AS place FROM outbox WHERE place_id = ? AND place IS NOT NULL",
        );
        Ok(places.bind(inbox.0).fetch_all(self.connection()).await?.into_iter().map(PlaceId).collect())
    }
}
