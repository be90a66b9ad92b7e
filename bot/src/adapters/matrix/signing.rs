//! Cross-signs the bot's device. Clients that follow MSC4153 share no keys with an unsigned device.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use backon::Retryable;
use matrix_sdk::Client;
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::encryption::secret_storage::SecretStorageError;
use matrix_sdk::ruma::api::client::uiaa::{AuthData, Password};
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};

use super::session;
use crate::adapters::{MatrixConfig, backoff};
use crate::domain::HOUR;

const KEY_FILE: &str = "recovery-key";

pub const REMEDY: &str = "Set MATRIX_RECOVERY_KEY to the account's recovery key, and restart the bot. \
    If the key is lost, reset the account's identity in a Matrix client, which gives a new one.";

/// How a device looks to other people's clients.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// The account has no cross-signing keys yet.
    NoIdentity,
    Unsigned,
    Signed,
}

/// Asks the server, since the bot's own store also holds what it failed to upload.
pub async fn status(server: &Client, MatrixSession { meta, tokens }: &MatrixSession) -> anyhow::Result<Status> {
    let (user, device) = (meta.user_id.as_str(), meta.device_id.as_str());
    let query = session::post(server, "v3/keys/query", &json!({"device_keys": {user: []}}));
    let response = query.bearer_auth(&tokens.access_token).send().await?.error_for_status()?;
    let keys: Value = serde_json::from_slice(&response.bytes().await?)?;
    let signer = keys["self_signing_keys"][user]["keys"].as_object().and_then(|keys| keys.keys().next());
    Ok(match signer.map(|signer| &keys["device_keys"][user][device]["signatures"][user][signer]) {
        None => Status::NoIdentity,
        Some(Value::Null) => Status::Unsigned,
        Some(_) => Status::Signed,
    })
}

fn key_file(config: &MatrixConfig) -> PathBuf {
    config.store.join(KEY_FILE)
}

/// The recovery key from the settings, or else the one that the bot generated.
pub fn recovery_key(config: &MatrixConfig) -> Option<SecretString> {
    let saved = || std::fs::read_to_string(key_file(config)).ok().filter(|key| !key.trim().is_empty());
    config.recovery_key.clone().or_else(|| saved().map(|key| SecretString::new(key.trim().to_owned())))
}

async fn make_identity(client: &Client, config: &MatrixConfig) -> matrix_sdk::Result<()> {
    let outcome = client.encryption().bootstrap_cross_signing(None).await;
    let challenge = outcome.as_ref().err().and_then(|error| error.as_uiaa_response());
    let (Some(challenge), Some(password), Some(user)) = (challenge, &config.password, client.user_id()) else {
        return outcome;
    };
    let mut answer = Password::new(user.to_owned().into(), password.expose_secret().to_owned());
    answer.session.clone_from(&challenge.session);
    client.encryption().bootstrap_cross_signing(Some(AuthData::Password(answer))).await
}

/// Sets up secret storage if the account has none, so that a later device can get the signing keys.
async fn set_up_recovery(client: &Client, config: &MatrixConfig) -> anyhow::Result<()> {
    let storage = client.encryption().secret_storage();
    let file = key_file(config);
    // An empty file is left by an attempt that was cut short, whose key is lost.
    let was_cut_short = file.metadata().is_ok_and(|file| file.len() == 0);
    if !was_cut_short && storage.is_enabled().await? {
        return Ok(());
    }
    session::save(b"", &config.store, KEY_FILE)?;
    let made = match &config.recovery_key {
        // A key that the host chose works as the passphrase.
        Some(chosen) => storage.create_secret_store().with_passphrase(chosen.expose_secret()).await?,
        None => storage.create_secret_store().await?,
    };
    session::save(format!("{}\n", made.secret_storage_key()).as_bytes(), &config.store, KEY_FILE)?;
    tracing::warn!(
        "the account's new recovery key is in {}: keep a copy elsewhere, for MATRIX_RECOVERY_KEY",
        file.display()
    );
    Ok(())
}

/// The inner `Err` is a failure that a retry cannot fix.
async fn sign(client: &Client, config: &MatrixConfig) -> anyhow::Result<Result<(), &'static str>> {
    let encryption = client.encryption();
    let session = client.matrix_auth().session().context("not logged in")?;
    // This also drops signing keys that the account has since replaced.
    encryption.request_user_identity(&session.meta.user_id).await?;
    let has_keys = async || encryption.cross_signing_status().await.is_some_and(|keys| keys.is_complete());
    match status(client, &session).await? {
        Status::NoIdentity => make_identity(client, config).await?,
        Status::Unsigned if has_keys().await => {
            encryption.get_own_device().await?.context("no device")?.verify().await?
        }
        Status::Unsigned => {
            let Some(key) = recovery_key(config) else {
                return Ok(Err("another device holds the account's signing keys"));
            };
            match encryption.secret_storage().open_secret_store(key.expose_secret()).await {
                Err(SecretStorageError::SecretStorageKey(_)) => {
                    return Ok(Err("MATRIX_RECOVERY_KEY is not this account's"));
                }
                Err(SecretStorageError::MissingKeyInfo { .. }) => return Ok(Err("the account has no recovery set up")),
                store => store?.import_secrets().await?,
            }
        }
        Status::Signed => {}
    }
    anyhow::ensure!(status(client, &session).await? == Status::Signed, "the homeserver does not show the signature");
    if has_keys().await {
        set_up_recovery(client, config).await?;
    }
    Ok(Ok(()))
}

pub async fn sign_device(client: Client, config: MatrixConfig) {
    let signing = (|| sign(&client, &config))
        .retry(backoff(Duration::from_secs(1), HOUR))
        .notify(|error, _| tracing::warn!(%error, "cannot sign the bot's device yet"));
    // The retries never run out, so the outer `Err` never comes.
    let Ok(outcome) = signing.await else { return };
    match outcome {
        Ok(()) => tracing::info!("the bot's device is signed"),
        Err(why) => {
            tracing::warn!("the bot's device is unsigned, so some clients will share no keys with it: {why}. {REMEDY}")
        }
    }
}
