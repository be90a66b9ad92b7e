//! Registers the slash commands, and keeps trying until Discord takes them.

use std::time::Duration;

use backon::BackoffBuilder;
use serde_json::{Value, json};
use serenity::all::ApplicationId;
use serenity::http::{LightMethod, Route};

use super::application::Application;
use super::budget::Priority;
use super::rest::{Body, RestError};
use super::{Discord, commands, invite, mentions};
use crate::adapters::backoff;
use crate::db::{self, COMMANDS_REFUSED};
use crate::domain::{MINUTE, Network};
use crate::metrics::METRICS;

/// The type of the command that Discord makes when Activities are turned on. A list without it is refused.
const ENTRY_POINT: u8 = 4;
/// The name under which `/healthz` reports a failure.
const PART: &str = "commands";

impl Discord {
    /// Returns Discord's list of the commands, with their ids.
    async fn put_commands(&self, application_id: ApplicationId) -> Result<Vec<u8>, RestError> {
        // Discord refuses all the commands if one offers user installs and the application does not.
        let allows_user_installs = match Application::fetch(&self.rest).await {
            Err(error) if error.is_transient() => return Err(error),
            application => application.is_ok_and(|application| application.allows_user_installs()),
        };
        let route = Route::Commands { application_id };
        let mut list: Vec<Value> = match self.rest.get(route, vec![("with_localizations", "true".to_owned())]).await {
            Err(error) if error.is_transient() => return Err(error),
            registered => registered.unwrap_or_default(),
        };
        list.retain(|command| command["type"] == ENTRY_POINT);
        list.extend(commands::all(allows_user_installs).iter().map(|command| json!(command)));
        self.rest.call(LightMethod::Put, route, Some(Body::new(&list, None)), Priority::SETUP).await
    }

    /// Stores the reason for a refusal, or clears it, so that `doctor` can name it.
    async fn store_refusal(&self, reason: Option<String>) -> db::Result<()> {
        let store = &self.service.store;
        match reason {
            _ if store.bookmark(Network::Discord, COMMANDS_REFUSED).await? == reason => Ok(()),
            Some(reason) => store.set_bookmark(Network::Discord, COMMANDS_REFUSED, &reason).await,
            None => store.remove_bookmark(Network::Discord, COMMANDS_REFUSED).await,
        }
    }

    async fn report_registration(&self, failure: Option<&RestError>) {
        let fault = failure.map(|error| format!("the slash commands are not registered: {error}"));
        METRICS.set_fault(Network::Discord, PART, fault);
        if let Err(error) = self.store_refusal(failure.map(ToString::to_string)).await {
            tracing::warn!(%error, "cannot note whether the slash commands are registered");
        }
    }

    pub(super) async fn register_commands(&self, application_id: ApplicationId) {
        tracing::info!("invite the bot with {}", invite::link(application_id));
        for wait in backoff(Duration::from_secs(1), 10 * MINUTE).build() {
            match self.put_commands(application_id).await {
                Ok(registered) => {
                    mentions::learn(&registered);
                    self.report_registration(None).await;
                    return tracing::info!("registered the slash commands");
                }
                Err(error) => {
                    self.report_registration(Some(&error)).await;
                    tracing::error!(%error, "cannot register the slash commands; trying again in {} s", wait.as_secs());
                }
            }
            tokio::time::sleep(wait).await;
        }
    }
}
