//! The Matrix checks of `saisho doctor`. They save nothing, and never open the running bot's key store.

use std::io;
use std::path::Path;
use std::time::Duration;

use matrix_sdk::Client;
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::ruma::UserId;
use secrecy::ExposeSecret;

use super::allow_list::AllowList;
use super::signing::{self, Status};
use super::{MatrixError, sending, session};
use crate::adapters::{MatrixConfig, Report, remedy_for_no_answer};
use crate::domain::{DAY, SteadyClock, Timestamp};

const TIMEOUT: Duration = Duration::from_secs(20);
const LOGIN: &str = "Matrix login";
const LASTING_TOKENS: &str = "A token lasts if it comes from POST /_matrix/client/v3/login with no refresh token, or from \
    mas-cli manage issue-compatibility-token. Never log that session out.";

/// `limited_at` is when the homeserver last held the bot to its rate limit.
pub async fn check(config: &MatrixConfig, limited_at: Option<Timestamp>, report: &mut Report) {
    let saved = check_store(&config.store, report);
    let silence = || Err(MatrixError::Temporary(format!("no answer in {} s", TIMEOUT.as_secs()), None));
    match tokio::time::timeout(TIMEOUT, reach(config)).await.unwrap_or_else(|_| silence()) {
        Ok(server) => {
            let origin = server.homeserver().origin().ascii_serialization();
            report.ok("Matrix homeserver", format_args!("{origin} answers"));
            check_login(config, &server, saved.as_ref(), limited_at, report).await;
        }
        Err(error) => {
            let remedy = remedy_for_no_answer(&error, "and that MATRIX_HOMESERVER is the address that clients use");
            report.fault("Matrix homeserver", error, remedy);
        }
    }
}

/// Checks with a temporary file that the folder can be written to, or else created.
fn probe(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    tempfile::tempfile_in(folder.ancestors().find(|place| place.exists()).unwrap_or(&folder)).map(drop)
}

fn check_store(folder: &Path, report: &mut Report) -> Option<MatrixSession> {
    let check = "Matrix store";
    let name = folder.display();
    if let Err(error) = probe(folder) {
        let remedy = "Set MATRIX_STORE to a folder that the bot's user may write to.";
        report.fault(check, format_args!("cannot write in {name}: {}", error.kind()), remedy);
        return session::load(folder).ok().flatten();
    }
    let saved = session::load(folder);
    match &saved {
        Ok(Some(_)) => report.ok(check, format_args!("{name} holds a session")),
        Ok(None) => report.ok(check, format_args!("{name} will hold the session from the first start")),
        Err(error) => report.fault(
            check,
            format_args!("cannot read the session in {name}: {error}"),
            "Let the bot's user read session.json, or restore it from a backup, or delete it.",
        ),
    }
    saved.ok().flatten()
}

/// Makes sure that it is a homeserver before any credentials go there.
async fn reach(config: &MatrixConfig) -> Result<Client, MatrixError> {
    let server = session::find_server(config).await?;
    let (status, answer) = session::get(&server, "versions").await?;
    if answer["versions"].is_array() { Ok(server) } else { Err(MatrixError::NotMatrix(status.to_string())) }
}

async fn check_signature(
    config: &MatrixConfig,
    server: &Client,
    session: &MatrixSession,
    saved: Option<&MatrixSession>,
    report: &mut Report,
) {
    let check = "Matrix device";
    let has_run = saved.is_some_and(|saved| saved.meta == session.meta);
    let consequence = "unsigned, so some clients share no keys with the bot in encrypted rooms, and hide what it sends";
    match signing::status(server, session).await {
        Ok(Status::Signed) => report.ok(check, "signed by its account"),
        Ok(Status::NoIdentity) if !has_run => report.ok(check, "will be signed at the first start"),
        Ok(Status::NoIdentity) => {
            report.fault(check, consequence, "Start the bot, with MATRIX_PASSWORD set, and see why in its log.")
        }
        Ok(Status::Unsigned) if has_run => report.fault(check, consequence, signing::REMEDY),
        Ok(Status::Unsigned) if signing::recovery_key(config).is_some() => {
            report.ok(check, "will sign itself at the first start, if the recovery key is right")
        }
        Ok(Status::Unsigned) => report.fault(check, format_args!("will be {consequence}"), signing::REMEDY),
        Err(error) => report.fault(check, error, "Try again in a few minutes."),
    }
}

fn check_rate_limit(server: &Client, user: &UserId, limited_at: Timestamp, report: &mut Report) {
    let check = "Matrix rate limit";
    let when = limited_at.to_utc().strftime("%F %R UTC");
    if SteadyClock::start().now().since(limited_at) > DAY {
        return report.ok(check, format_args!("it has not held the bot up since {when}"));
    }
    let finding = format_args!("the homeserver limits how fast the bot may send, and last made boards wait at {when}");
    report.fault(check, finding, sending::how_to_lift(server.homeserver().as_str(), user));
}

async fn check_login(
    config: &MatrixConfig,
    server: &Client,
    saved: Option<&MatrixSession>,
    limited_at: Option<Timestamp>,
    report: &mut Report,
) {
    let session = match session::log_in(config, server, saved, false).await {
        Ok(session) => session,
        Err(error) => {
            let remedy = match error {
                MatrixError::Password(_) => {
                    "Try both in a Matrix client. In .env, put the password in 'single quotes'."
                }
                MatrixError::NoPasswords => {
                    "With the Matrix Authentication Service: mas-cli manage issue-compatibility-token."
                }
                MatrixError::Token | MatrixError::NoDevice => LASTING_TOKENS,
                MatrixError::WrongUser(_) => "Use a token of the bot's own account, or correct MATRIX_USER.",
                MatrixError::Temporary(..) => "Try again in a few minutes: homeservers allow few logins in a row.",
                MatrixError::NotMatrix(_) | MatrixError::NoCertificates(_) | MatrixError::Files(..) => {
                    "Let /_matrix/client through to the homeserver."
                }
            };
            return report.fault(LOGIN, error, remedy);
        }
    };
    let user = &session.meta.user_id;
    let token = &session.tokens.access_token;
    let allowed = AllowList::new(&config.allowed, user.server_name());
    if allowed.warnings().is_empty() {
        report.ok("Matrix invitations", allowed.describe());
    }
    for warning in allowed.warnings() {
        let remedy = "Give each user's whole id, or nobody of that name can invite the bot.";
        report.fault("Matrix invitations", warning, remedy);
    }
    check_signature(config, server, &session, saved, report).await;
    limited_at.into_iter().for_each(|at| check_rate_limit(server, user, at, report));
    if let Some(configured) = &config.access_token {
        if configured.expose_secret() == token {
            return report.ok(LOGIN, format_args!("MATRIX_ACCESS_TOKEN is accepted, for {user}"));
        }
        let remedy = "Remove it, since the bot can log in without it, or get a new one.";
        report.fault("Matrix token", "the homeserver refused MATRIX_ACCESS_TOKEN", remedy);
    }
    if saved.is_some_and(|saved| saved.tokens.access_token == *token) {
        return report.ok(LOGIN, format_args!("the saved session is accepted, for {user}; the password was not tried"));
    }
    report.ok(LOGIN, format_args!("MATRIX_PASSWORD is accepted, for {user}"));
    // That login made a device, which logging out deletes.
    if !session::log_out(server, &session).await {
        report.fault(
            "Matrix logout",
            format_args!("the device {} that this check made is still there", session.meta.device_id),
            "Remove it from the account's sessions in a Matrix client.",
        );
    }
}
