//! The Discord checks of `saisho doctor`. They only read, and never open the gateway, so they use up no login.

use serde::Deserialize;
use serenity::all::{ApplicationId, BotGateway, GuildId, Permissions};
use serenity::http::Route;

use super::invite;
use super::rest::{Rest, RestError};
use crate::adapters::{DiscordConfig, Report, counted};

const PAGE: usize = 200;

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    name: String,
    interactions_endpoint_url: Option<String>,
}

#[derive(Deserialize)]
struct Server {
    id: GuildId,
    name: String,
    permissions: Permissions,
}

fn report_failure(report: &mut Report, check: &str, error: &RestError) {
    let remedy = match error {
        RestError::Refused { status: 401, .. } => {
            "Reset the token on the Bot page of the developer portal, and copy it to DISCORD_TOKEN."
        }
        RestError::RateLimited(_) | RestError::Refused { status: 500.., .. } => "Try again in a few minutes.",
        _ => "Check this machine's connection and firewall, and DISCORD_API_URL if it is set.",
    };
    report.fault(check, error, remedy);
}

pub async fn check(config: &DiscordConfig, report: &mut Report) {
    let asked = async {
        let rest = Rest::new(config)?;
        rest.get::<Application>(Route::Oauth2ApplicationCurrent, Vec::new())
            .await
            .map(|application| (rest, application))
    };
    let (rest, application) = match asked.await {
        Ok(found) => found,
        Err(error) => return report_failure(report, "Discord token", &error),
    };
    report.ok("Discord token", format_args!("accepted, for the application {}", application.name));
    // The URL is not printed, since it may hold a secret.
    match application.interactions_endpoint_url.filter(|url| !url.is_empty()) {
        None => report.ok("Discord commands", "delivered over the gateway"),
        Some(_) => report.fault(
            "Discord commands",
            "an Interactions Endpoint URL is set, so every command goes there and none reaches the bot",
            "Clear it on the General Information page of the developer portal, and save.",
        ),
    }
    match rest.get(Route::GatewayBot, Vec::new()).await {
        Ok(gateway) => check_logins(&gateway, report),
        Err(error) => report_failure(report, "Discord logins", &error),
    }
    if let Err(error) = check_servers(&rest, &invite::link(application.id), report).await {
        report_failure(report, "Discord servers", &error);
    }
}

fn check_logins(gateway: &BotGateway, report: &mut Report) {
    let limit = &gateway.session_start_limit;
    let found = format!("{} of {} left today, and a start takes {}", limit.remaining, limit.total, gateway.shards);
    // A healthy bot uses only a few, so having under a tenth left is a sign of trouble.
    if limit.remaining >= (limit.total / 10).max(gateway.shards.into()) {
        return report.ok("Discord logins", found);
    }
    let remedy = format!(
        "Stop whatever keeps restarting the bot: Discord resets the token when none is left. More come within {}.",
        counted(limit.reset_after.div_ceil(3_600_000), "hour")
    );
    report.fault("Discord logins", found, remedy);
}

async fn check_servers(rest: &Rest, link: &str, report: &mut Report) -> Result<(), RestError> {
    let mut after = None;
    let mut complete = 0;
    let mut all = 0;
    loop {
        let mut query = vec![("limit", PAGE.to_string())];
        query.extend(after.map(|id: GuildId| ("after", id.to_string())));
        let mut page: Vec<Server> = rest.get(Route::UserMeGuilds, query).await?;
        // A proxy that drops the query would give the first page for ever.
        page.retain(|server| Some(server.id) > after);
        for server in &page {
            all += 1;
            let Server { id, name, permissions } = server;
            match invite::missing(*permissions).join(", ").as_str() {
                "" => complete += 1,
                missing => report.fault(
                    "Discord permissions",
                    format_args!("{name} ({id}) does not grant {missing}"),
                    format_args!("Grant them to the bot's role in Server Settings, or open {link}&guild_id={id}"),
                ),
            }
        }
        after = page.iter().map(|server| server.id).max();
        if page.len() < PAGE {
            break;
        }
    }
    match all {
        0 => report.fault("Discord servers", "the bot is in no server", format_args!("Invite it with {link}")),
        _ => report
            .ok("Discord servers", format_args!("in {}, {complete} with every permission", counted(all, "server"))),
    }
    Ok(())
}
