//! Logs in once, and keeps the session and its keys in files that only their owner can read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::cross_process_lock::CrossProcessLockConfig;
use matrix_sdk::reqwest::{RequestBuilder, StatusCode};
use matrix_sdk::ruma::api::error::RetryAfter;
use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId, ServerName, UserId};
use matrix_sdk::{Client, ClientBuildError, ClientBuilder, HttpError, SessionMeta, SessionTokens};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{MatrixError, sending};
use crate::adapters::MatrixConfig;

const SESSION_FILE: &str = "session.json";
pub const TIMEOUT: Duration = Duration::from_secs(30);

/// The response to a login or to `whoami`, whether it succeeded or not.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    user_id: Option<OwnedUserId>,
    device_id: Option<OwnedDeviceId>,
    access_token: Option<String>,
    errcode: Option<String>,
    retry_after_ms: Option<u64>,
    /// The token has expired, but its device still exists.
    soft_logout: bool,
}

impl Answer {
    fn into_session(self, token: Option<&str>) -> Option<MatrixSession> {
        let access_token = self.access_token.or(token.map(str::to_owned))?;
        let meta = SessionMeta { user_id: self.user_id?, device_id: self.device_id? };
        Some(MatrixSession { meta, tokens: SessionTokens { access_token, refresh_token: None } })
    }
}

fn unreachable(error: matrix_sdk::reqwest::Error) -> MatrixError {
    MatrixError::Temporary(format!("{:#}", anyhow::Error::from(error.without_url())), None)
}

pub fn endpoint(server: &Client, path: &str) -> String {
    format!("{}/_matrix/client/{path}", server.homeserver().as_str().trim_end_matches('/'))
}

/// The body is null if it is not JSON.
pub async fn get(server: &Client, path: &str) -> Result<(StatusCode, Value), MatrixError> {
    let response =
        server.http_client().get(endpoint(server, path)).timeout(TIMEOUT).send().await.map_err(unreachable)?;
    Ok((response.status(), serde_json::from_slice(&response.bytes().await.map_err(unreachable)?).unwrap_or_default()))
}

pub fn post(server: &Client, path: &str, body: &Value) -> RequestBuilder {
    let request = server.http_client().post(endpoint(server, path)).timeout(TIMEOUT);
    request.header("content-type", "application/json").body(body.to_string())
}

/// The inner `Err` is the server's refusal of the credentials.
///
/// These two requests bypass the SDK, which needs to know the device before it opens its key store.
async fn ask(request: RequestBuilder, token: Option<&str>) -> Result<Result<MatrixSession, Answer>, MatrixError> {
    let response = request.timeout(TIMEOUT).send().await.map_err(unreachable)?;
    let status = response.status();
    let header = response.headers().get("retry-after").and_then(|header| RetryAfter::try_from(header).ok());
    let answer: Answer = serde_json::from_slice(&response.bytes().await.map_err(unreachable)?).unwrap_or_default();
    match (status.as_u16(), answer.errcode.clone()) {
        (200, _) if answer.user_id.is_some() && answer.device_id.is_none() => Err(MatrixError::NoDevice),
        (200, _) => {
            answer.into_session(token).map(Ok).ok_or(MatrixError::NotMatrix("it named no user and device".into()))
        }
        (400 | 401 | 403, Some(_)) => Ok(Err(answer)),
        (429 | 500.., _) => {
            let in_body = answer.retry_after_ms.map(|wait| RetryAfter::Delay(Duration::from_millis(wait)));
            Err(MatrixError::Temporary(status.to_string(), header.or(in_body).and_then(sending::wait_for)))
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

/// Whether the server lists its login methods, and a password is not among them.
async fn takes_no_passwords(server: &Client) -> bool {
    let answer = async |path: &str| get(server, path).await.map(|(_, json)| json).unwrap_or_default();
    match answer("v3/login").await["flows"].as_array() {
        Some(flows) => flows.iter().all(|flow| flow["type"] != "m.login.password"),
        None => answer("v1/auth_metadata").await["issuer"].is_string(),
    }
}

/// The configured token's session, or else the saved one, or else a new one.
///
/// With `keeps_device`, a login after a soft logout reuses the saved device, so that its keys stay valid.
pub async fn log_in(
    config: &MatrixConfig,
    server: &Client,
    saved: Option<&MatrixSession>,
    keeps_device: bool,
) -> Result<MatrixSession, MatrixError> {
    let whoami = async |token: &str| {
        ask(server.http_client().get(endpoint(server, "v3/account/whoami")).bearer_auth(token), Some(token)).await
    };

    if let Some(token) = &config.access_token {
        match whoami(token.expose_secret()).await? {
            Ok(session) if is_configured_user(config, &session.meta.user_id) => return Ok(session),
            Ok(session) => return Err(MatrixError::WrongUser(session.meta.user_id.to_string())),
            Err(_) if config.password.is_some() => {}
            Err(_) => return Err(MatrixError::Token),
        }
    }
    let mut login = json!({
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": config.user},
        "password": config.password.as_ref().map(|password| password.expose_secret()),
        "initial_device_display_name": "Saisho",
    });
    if let Some(saved) = saved.filter(|saved| is_configured_user(config, &saved.meta.user_id)) {
        match whoami(&saved.tokens.access_token).await? {
            Ok(session) => return Ok(session),
            Err(refusal) if refusal.soft_logout && keeps_device => login["device_id"] = json!(saved.meta.device_id),
            Err(_) => {}
        }
    }
    let error = match ask(post(server, "v3/login", &login), None).await {
        Ok(Ok(session)) => return Ok(session),
        Err(error @ MatrixError::Temporary(..)) => return Err(error),
        Ok(Err(refusal)) => MatrixError::Password(refusal.errcode.unwrap_or_default()),
        Err(error) => error,
    };
    Err(if takes_no_passwords(server).await { MatrixError::NoPasswords } else { error })
}

/// Restricts a file, or a folder and its contents, to its owner.
#[cfg(unix)]
fn keep_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(if path.is_dir() { 0o700 } else { 0o600 }))?;
    if path.is_dir() { fs::read_dir(path)?.try_for_each(|entry| keep_private(&entry?.path())) } else { Ok(()) }
}

/// On other systems a folder inherits its permissions.
#[cfg(not(unix))]
fn keep_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Writes a file atomically, readable only by its owner.
pub fn save(bytes: &[u8], folder: &Path, name: &str) -> io::Result<()> {
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(folder.join(name))?;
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
    // Callers do their own retries, so the SDK must not wait and retry inside a request.
    Client::builder()
        .request_config(RequestConfig::new().disable_retry().timeout(TIMEOUT))
        .cross_process_store_config(CrossProcessLockConfig::SingleProcess)
}

/// A client that knows the homeserver's address, and has no session and no files.
pub async fn find_server(config: &MatrixConfig) -> Result<Client, MatrixError> {
    let mut address = config.homeserver.clone();
    if !address.contains("://") {
        // A homeserver on the bot's own machine seldom has a certificate.
        let is_local = ["localhost", "127.0.0.1", "[::1]"]
            .iter()
            .any(|host| address.strip_prefix(host).is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '/'])));
        if let Ok(name) = ServerName::parse(address.trim_end_matches('/')) {
            let by_well_known =
                if is_local { builder().insecure_server_name_no_tls(&name) } else { builder().server_name(&name) };
            if let Ok(server) = by_well_known.build().await {
                return Ok(server);
            }
        }
        address = format!("{}://{address}", if is_local { "http" } else { "https" });
    }
    builder().homeserver_url(address).build().await.map_err(|error| match error {
        // No request has been made yet, so what failed is loading the system's certificates.
        ClientBuildError::Http(HttpError::Reqwest(error)) => {
            MatrixError::NoCertificates(anyhow::Error::from(error).root_cause().to_string())
        }
        error => MatrixError::NotMatrix(error.to_string()),
    })
}

/// Ends a session that was made only for one task, which also deletes its device. False if that failed.
pub async fn log_out(server: &Client, session: &MatrixSession) -> bool {
    let answer = post(server, "v3/logout", &json!({})).bearer_auth(&session.tokens.access_token).send().await;
    answer.is_ok_and(|answer| answer.status().is_success())
}

/// A client that is logged in, on the same device as last time if that session is still valid.
pub async fn open(config: &MatrixConfig) -> Result<Client, MatrixError> {
    let folder = &config.store;
    let files = |error: &dyn std::error::Error| MatrixError::Files(folder.clone(), error.to_string());
    let mut private_folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut private_folder, 0o700);
    private_folder.recursive(true).create(folder).map_err(|error| files(&error))?;
    let saved = load(folder).map_err(|error| files(&error))?;

    let server = find_server(config).await?;
    let session = log_in(config, &server, saved.as_ref(), true).await?;
    if saved.as_ref() != Some(&session) {
        let json = serde_json::to_vec(&session).map_err(|error| files(&error))?;
        save(&json, folder, SESSION_FILE).map_err(|error| files(&error))?;
    }

    // A key store belongs to one device. The server chose that name, so it is not trusted as a path.
    let device: String = format!("{}-{}", session.meta.user_id.localpart(), session.meta.device_id)
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let keys = folder.join(format!("keys-{device}"));
    private_folder.create(&keys).map_err(|error| files(&error))?;
    let with_keys = builder().homeserver_url(server.homeserver()).sqlite_store(&keys, None);
    let client = with_keys.build().await.map_err(|error| files(&error))?;
    client.restore_session(session).await.map_err(|error| files(&error))?;
    keep_private(&keys).map_err(|error| files(&error))?;
    Ok(client)
}
