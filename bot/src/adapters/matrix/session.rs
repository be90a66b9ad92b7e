//! Logs in once, and keeps the session and its keys in files that only their owner can read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::cross_process_lock::CrossProcessLockConfig;
use matrix_sdk::reqwest::RequestBuilder;
use matrix_sdk::ruma::api::client::uiaa::{AuthData, Password};
use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId, UserId};
use matrix_sdk::{Client, ClientBuilder, SessionMeta, SessionTokens};
use serde::Deserialize;
use serde_json::json;

use super::MatrixError;
use crate::adapters::MatrixConfig;

const SESSION_FILE: &str = "session.json";
const TIMEOUT: Duration = Duration::from_secs(30);

/// What the server says to a login or to "who am I", whether it agrees or not.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    user_id: Option<OwnedUserId>,
    device_id: Option<OwnedDeviceId>,
    access_token: Option<String>,
    errcode: Option<String>,
    retry_after_ms: Option<u64>,
}

impl Answer {
    fn into_session(self, token: Option<&str>) -> Option<MatrixSession> {
        let access_token = self.access_token.or(token.map(str::to_owned))?;
        let meta = SessionMeta { user_id: self.user_id?, device_id: self.device_id? };
        Some(MatrixSession { meta, tokens: SessionTokens { access_token, refresh_token: None } })
    }
}

pub fn unreachable(error: matrix_sdk::reqwest::Error) -> MatrixError {
    MatrixError::Temporary(format!("{:#}", anyhow::Error::from(error.without_url())), None)
}

pub fn endpoint(server: &Client, path: &str) -> String {
    format!("{}/_matrix/client/{path}", server.homeserver().as_str().trim_end_matches('/'))
}

/// The inner `Err` is the server's code for refusing the credentials.
///
/// These two requests bypass the SDK, which needs to know the device before it opens its key store.
async fn ask(request: RequestBuilder, token: Option<&str>) -> Result<Result<MatrixSession, String>, MatrixError> {
    let response = request.timeout(TIMEOUT).send().await.map_err(unreachable)?;
    let status = response.status();
    let answer: Answer = serde_json::from_slice(&response.bytes().await.map_err(unreachable)?).unwrap_or_default();
    match (status.as_u16(), answer.errcode.clone()) {
        (200, _) => answer
            .into_session(token)
            .map(Ok)
            .ok_or_else(|| MatrixError::NotMatrix("it named no user and device".to_owned())),
        (400 | 401 | 403, Some(code)) => Ok(Err(code)),
        (429 | 500.., _) => {
            Err(MatrixError::Temporary(status.to_string(), answer.retry_after_ms.map(Duration::from_millis)))
        }
        _ => Err(MatrixError::NotMatrix(status.to_string())),
    }
}

fn is_configured_user(config: &MatrixConfig, user: &UserId) -> bool {
    let wanted = config.user.as_deref().map(|wanted| wanted.trim_start_matches('@'));
    wanted.is_none_or(|wanted| {
        [user.localpart(), &user.as_str()[1..]].iter().any(|name| name.eq_ignore_ascii_case(wanted))
    })
}

/// The configured token's session, or else the saved one, or else a new one.
pub async fn log_in(
    config: &MatrixConfig,
    server: &Client,
    saved: Option<&MatrixSession>,
) -> Result<MatrixSession, MatrixError> {
    let who_has = async |token: &str| {
        ask(server.http_client().get(endpoint(server, "v3/account/whoami")).bearer_auth(token), Some(token)).await
    };

    if let Some(token) = &config.access_token {
        match who_has(token.reveal()).await? {
            Ok(session) if is_configured_user(config, &session.meta.user_id) => return Ok(session),
            Ok(session) => return Err(MatrixError::WrongUser(session.meta.user_id.to_string())),
            Err(_) if config.password.is_some() => {}
            Err(_) => return Err(MatrixError::Token),
        }
    }
    if let Some(saved) = saved.filter(|saved| is_configured_user(config, &saved.meta.user_id))
        && let Ok(session) = who_has(&saved.tokens.access_token).await?
    {
        return Ok(session);
    }
    let login = json!({
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": config.user},
        "password": config.password.as_ref().map(|password| password.reveal()),
        "initial_device_display_name": "Saisho",
    });
    let request = server
        .http_client()
        .post(endpoint(server, "v3/login"))
        .header("content-type", "application/json")
        .body(login.to_string());
    ask(request, None).await?.map_err(MatrixError::Password)
}

/// Shuts everyone else out of a file, or a folder and all that is in it.
#[cfg(unix)]
fn keep_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(if path.is_dir() { 0o700 } else { 0o600 }))?;
    if path.is_dir() { fs::read_dir(path)?.try_for_each(|entry| keep_private(&entry?.path())) } else { Ok(()) }
}

/// Elsewhere a folder takes its access list from its parent.
#[cfg(not(unix))]
fn keep_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Writes the file whole or not at all, readable only by its owner.
fn save(session: &MatrixSession, folder: &Path, file: &Path) -> io::Result<()> {
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(&serde_json::to_vec(session)?)?;
    temporary.as_file().sync_all()?;
    temporary.persist(file)?;
    Ok(())
}

pub fn load(folder: &Path) -> io::Result<Option<MatrixSession>> {
    match File::open(folder.join(SESSION_FILE)) {
        // serde's own message could quote the token.
        Ok(file) => serde_json::from_reader(io::BufReader::new(file))
            .map_err(|_| io::Error::other("session.json is damaged; delete it to log in anew")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn builder() -> ClientBuilder {
    // Every caller retries for itself, so that a wait never hides inside a request.
    Client::builder()
        .request_config(RequestConfig::new().disable_retry().timeout(TIMEOUT))
        .cross_process_store_config(CrossProcessLockConfig::SingleProcess)
}

/// A client that knows the homeserver's address, and has no session and no files.
pub async fn find_server(config: &MatrixConfig) -> Result<Client, MatrixError> {
    let server = match config.homeserver.contains("://") {
        true => builder().homeserver_url(&config.homeserver),
        false => builder().server_name_or_homeserver_url(&config.homeserver),
    };
    server
        .build()
        .await
        .map_err(|error| MatrixError::Temporary(format!("MATRIX_HOMESERVER was not found: {error}"), None))
}

/// A client that is logged in, on the same device as last time if that session still stands.
pub async fn open(config: &MatrixConfig) -> Result<Client, MatrixError> {
    let (folder, session_file) = (&config.store, config.store.join(SESSION_FILE));
    let files = |error: &dyn std::error::Error| MatrixError::Files(folder.clone(), error.to_string());
    let mut private_folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut private_folder, 0o700);
    private_folder.recursive(true).create(folder).map_err(|error| files(&error))?;
    let saved = load(folder).map_err(|error| files(&error))?;

    let server = find_server(config).await?;
    let session = log_in(config, &server, saved.as_ref()).await?;
    if saved.as_ref() != Some(&session) {
        save(&session, folder, &session_file).map_err(|error| files(&error))?;
    }

    // A key store belongs to one device. The server chose that name, so it is not trusted as a path.
    let device: String = format!("{}-{}", session.meta.user_id.localpart(), session.meta.device_id)
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let keys = folder.join(format!("keys-{device}"));
    private_folder.create(&keys).map_err(|error| files(&error))?;
    let client = builder()
        .homeserver_url(server.homeserver())
        .sqlite_store(&keys, None)
        .build()
        .await
        .map_err(|error| files(&error))?;
    client.restore_session(session).await.map_err(|error| files(&error))?;
    keep_private(&keys).map_err(|error| files(&error))?;
    Ok(client)
}

/// Gives the account a cross-signing identity if it has none, so that clients do not flag the bot's device.
pub async fn set_up_cross_signing(client: Client, config: MatrixConfig) {
    let encryption = client.encryption();
    let mut outcome = encryption.bootstrap_cross_signing_if_needed(None).await;
    let challenge = outcome.as_ref().err().and_then(|error| error.as_uiaa_response());
    if let (Some(challenge), Some(password), Some(user)) = (challenge, &config.password, client.user_id()) {
        let mut answer = Password::new(user.to_owned().into(), password.reveal().to_owned());
        answer.session.clone_from(&challenge.session);
        outcome = encryption.bootstrap_cross_signing(Some(AuthData::Password(answer))).await;
    }
    let has_keys = encryption.cross_signing_status().await.is_some_and(|status| status.has_self_signing);
    match outcome {
        Err(error) => tracing::warn!(%error, "cannot set up cross-signing, so clients will show the bot as unverified"),
        Ok(()) if !has_keys => {
            tracing::warn!("another device holds this account's cross-signing keys; verify the bot's device from there")
        }
        Ok(()) => tracing::info!("cross-signing is set up"),
    }
}
