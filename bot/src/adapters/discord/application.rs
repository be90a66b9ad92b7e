//! The bot's application, as its host has set it up in the developer portal.

use std::collections::HashMap;

use serde::Deserialize;
use serenity::all::{ApplicationId, Permissions};
use serenity::http::Route;

use super::rest::{Rest, RestError};

/// The keys of `integration_types_config`.
const GUILD_INSTALL: &str = "0";
const USER_INSTALL: &str = "1";

#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    pub name: String,
    pub interactions_endpoint_url: Option<String>,
    pub bot_public: Option<bool>,
    pub bot_require_code_grant: Option<bool>,
    integration_types_config: Option<HashMap<String, Option<Installation>>>,
}

#[derive(Deserialize)]
struct Installation {
    oauth2_install_params: Option<InstallSettings>,
}

/// What the portal's own link, and the Add App button on the bot's profile, ask a server for.
#[derive(Deserialize)]
pub struct InstallSettings {
    pub scopes: Vec<String>,
    pub permissions: Permissions,
}

impl Application {
    pub async fn fetch(rest: &Rest) -> Result<Self, RestError> {
        rest.get(Route::Oauth2ApplicationCurrent, Vec::new()).await
    }

    pub fn allows_guild_installs(&self) -> bool {
        self.integration_types_config.as_ref().is_none_or(|ways| ways.is_empty() || ways.contains_key(GUILD_INSTALL))
    }

    pub fn allows_user_installs(&self) -> bool {
        self.integration_types_config.as_ref().is_some_and(|ways| ways.contains_key(USER_INSTALL))
    }

    /// `None` if the portal offers no link of its own.
    pub fn install_settings(&self) -> Option<&InstallSettings> {
        self.integration_types_config.as_ref()?.get(GUILD_INSTALL)?.as_ref()?.oauth2_install_params.as_ref()
    }
}
