//! The Discord checks of `saisho doctor`. They only read, and use up no login.

use serenity::http::Route;

use super::application::Application;
use super::gateway::{Advice, Connection};
use super::rest::{Rest, RestError};
use super::{invite, servers};
use crate::adapters::{DiscordConfig, Report, counted, remedy_for_no_answer};

const INSTALL: &str = "Discord install";

fn report_failure(report: &mut Report, check: &str, error: &RestError) {
    let remedy = match error {
        RestError::Refused { status: 401, .. } => {
            "Reset the token on the Bot page of the developer portal, and copy it to DISCORD_TOKEN.".to_owned()
        }
        RestError::RateLimited(_) | RestError::Refused { status: 500.., .. } => {
            "Try again in a few minutes.".to_owned()
        }
        _ => remedy_for_no_answer(error, "and DISCORD_API_URL if it is set"),
    };
    report.fault(check, error, remedy);
}

pub async fn check(config: &DiscordConfig, report: &mut Report) {
    let asked = async {
        let rest = Rest::new(config)?;
        Application::fetch(&rest).await.map(|application| (rest, application))
    };
    let (rest, application) = match asked.await {
        Ok(found) => found,
        Err(error) => return report_failure(report, "Discord token", &error),
    };
    report.ok("Discord token", format_args!("accepted, for the application {}", application.name));
    // The URL is not printed, since it may hold a secret.
    match application.interactions_endpoint_url.as_ref().filter(|url| !url.is_empty()) {
        None => report.ok("Discord commands", "delivered over the gateway"),
        Some(_) => report.fault(
            "Discord commands",
            "an Interactions Endpoint URL is set, so every command goes there and none reaches the bot",
            "Clear it on the General Information page of the developer portal, and save.",
        ),
    }
    check_installation(&application, report);
    match rest.get(Route::GatewayBot, Vec::new()).await {
        Ok(advice) => {
            check_logins(&advice, report);
            check_gateway(&rest, &advice, report).await;
        }
        Err(error) => report_failure(report, "Discord logins", &error),
    }
    if let Err(error) = rest.probe().await {
        let remedy = "Let GET /api/v10/gateway through. The bot asks for it before it lets any clock run out.";
        report.fault(
            "Discord clocks",
            format_args!("they would stand still, since GET /gateway fails: {error}"),
            remedy,
        );
    }
    if let Err(error) = check_servers(&rest, &invite::link(application.id), report).await {
        report_failure(report, "Discord servers", &error);
    }
}

fn check_installation(application: &Application, report: &mut Report) {
    let where_to_set = "On the Installation page of the developer portal";
    if !application.allows_guild_installs() {
        report.fault(INSTALL, "no server can add the bot", format_args!("{where_to_set}, tick Guild Install."));
    }
    if application.bot_require_code_grant == Some(true) {
        let remedy = "Turn off Requires OAuth2 Code Grant on the Bot page of the developer portal.";
        report.fault(INSTALL, "the invite link cannot add the bot", remedy);
    }
    if let Some(settings) = application.install_settings() {
        let missing = invite::missing(settings.permissions).join(", ");
        if !settings.scopes.iter().any(|scope| scope == "bot") {
            report.fault(
                INSTALL,
                "the Add App button installs the commands without the bot, so it has no clocks or tournaments there",
                format_args!(
                    "{where_to_set}, set Install Link to None, or give Guild Install the scope bot, with {missing}."
                ),
            );
        } else if !missing.is_empty() {
            let finding = format_args!("the Add App button does not ask for {missing}");
            report.fault(INSTALL, finding, format_args!("{where_to_set}, add them to Guild Install."));
        }
    }
    let servers = match application.bot_public {
        Some(false) => "only you can add it to a server",
        _ => "anybody can add it to a server (Public Bot)",
    };
    let accounts = if application.allows_user_installs() {
        ", and people can add it to their accounts (User Install)"
    } else {
        ""
    };
    report.ok(INSTALL, format_args!("{servers}{accounts}"));
}

fn check_logins(advice: &Advice, report: &mut Report) {
    let limit = &advice.logins;
    let found = format!("{} of {} left today, and a start takes {}", limit.remaining, limit.total, advice.shards);
    // A healthy bot uses only a few, so having a tenth or less left is a sign of trouble.
    if limit.usable() >= (limit.total / 10).max(advice.shards.into()) {
        return report.ok("Discord logins", found);
    }
    let remedy = format!(
        "Stop whatever keeps restarting the bot. It now waits before each login, and more come within {}.",
        counted(limit.reset_after.div_ceil(3_600_000), "hour")
    );
    report.fault("Discord logins", found, remedy);
}

async fn check_gateway(rest: &Rest, advice: &Advice, report: &mut Report) {
    match Connection::open(&rest.client, &advice.url).await {
        Ok(connection) => {
            connection.close().await;
            report.ok("Discord gateway", "it says hello");
        }
        Err(error) => {
            let remedy = remedy_for_no_answer(&error, "which must let WebSockets through");
            report.fault(
                "Discord gateway",
                format_args!("cannot be reached, so no command would arrive: {error}"),
                remedy,
            );
        }
    }
}

async fn check_servers(rest: &Rest, link: &str, report: &mut Report) -> Result<(), RestError> {
    let servers = servers::list(rest).await?;
    let mut complete = 0;
    for servers::Server { id, name, permissions } in &servers {
        match permissions.map(invite::missing).unwrap_or_default().join(", ").as_str() {
            "" => complete += 1,
            missing => report.fault(
                "Discord permissions",
                format_args!("{name} ({id}) does not grant {missing}"),
                format_args!("Grant them to the bot's role in Server Settings, or open {link}&guild_id={id}"),
            ),
        }
    }
    match servers.len() as u64 {
        0 => report.fault("Discord servers", "the bot is in no server", format_args!("Invite it with {link}")),
        all => report
            .ok("Discord servers", format_args!("in {}, {complete} with every permission", counted(all, "server"))),
    }
    Ok(())
}
