//! Which REST route a request is for.

/// A kind of REST request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// `GET /gateway`
    Gateway,
    /// `GET /gateway/bot`
    GatewayBot,
    /// `GET /users/@me`
    CurrentUser,
    /// `GET /users/@me/guilds`
    Guilds,
    /// `GET /oauth2/applications/@me` or `/applications/@me`
    Application,
    /// `DELETE /users/@me/guilds/ID`
    LeaveGuild,
    /// Reading the global commands.
    Commands,
    /// The bulk `PUT` of global commands.
    RegisterCommands,
    /// The first answer to an interaction.
    Callback,
    /// A further message through an interaction's token.
    FollowUp,
    /// Reading `@original` or a follow-up.
    GetReply,
    /// Editing `@original` or a follow-up.
    EditReply,
    /// Deleting `@original` or a follow-up.
    DeleteReply,
    /// Reading a channel.
    GetChannel,
    /// Posting with the bot's token.
    CreateMessage,
    /// Reading a message with the bot's token.
    GetMessage,
    /// Editing a message with the bot's token.
    EditMessage,
    /// Deleting a message with the bot's token.
    DeleteMessage,
    /// Starting a thread, from a message or without one.
    StartThread,
    /// Listing a server's open threads.
    ActiveThreads,
    /// Opening a user's direct messages.
    OpenDirectChannel,
    /// Anything that the stand-in does not serve.
    Unknown,
}

impl Route {
    pub(crate) fn needs_bot_token(self) -> bool {
        use Route::*;
        !matches!(self, Gateway | Callback | FollowUp | GetReply | EditReply | DeleteReply | Unknown)
    }
}

/// A route, and the ids in its path.
pub(crate) struct Target {
    pub route: Route,
    pub application: Option<u64>,
    pub guild: Option<u64>,
    pub channel: Option<u64>,
    /// `None` also stands for `@original`.
    pub message: Option<u64>,
    /// The interaction whose token is in the path.
    pub interaction: Option<u64>,
}

const TOKEN_PREFIX: &str = "interaction-token-";

pub(crate) fn interaction_token(id: u64) -> String {
    format!("{TOKEN_PREFIX}{id}")
}

/// In these patterns, a segment that starts with `:` stands for an id or a token.
const ROUTES: &[(&str, &str, Route)] = &[
    ("GET", "gateway", Route::Gateway),
    ("GET", "gateway/bot", Route::GatewayBot),
    ("GET", "users/@me", Route::CurrentUser),
    ("POST", "users/@me/channels", Route::OpenDirectChannel),
    ("GET", "users/@me/guilds", Route::Guilds),
    ("GET", "oauth2/applications/@me", Route::Application),
    ("GET", "applications/@me", Route::Application),
    ("DELETE", "users/@me/guilds/:guild", Route::LeaveGuild),
    ("GET", "applications/:application/commands", Route::Commands),
    ("PUT", "applications/:application/commands", Route::RegisterCommands),
    ("POST", "interactions/:interaction/:token/callback", Route::Callback),
    ("POST", "webhooks/:application/:token", Route::FollowUp),
    ("GET", "webhooks/:application/:token/messages/:reply", Route::GetReply),
    ("PATCH", "webhooks/:application/:token/messages/:reply", Route::EditReply),
    ("DELETE", "webhooks/:application/:token/messages/:reply", Route::DeleteReply),
    ("GET", "guilds/:guild/threads/active", Route::ActiveThreads),
    ("GET", "channels/:channel", Route::GetChannel),
    ("POST", "channels/:channel/messages", Route::CreateMessage),
    ("GET", "channels/:channel/messages/:message", Route::GetMessage),
    ("PATCH", "channels/:channel/messages/:message", Route::EditMessage),
    ("DELETE", "channels/:channel/messages/:message", Route::DeleteMessage),
    ("POST", "channels/:channel/messages/:message/threads", Route::StartThread),
    ("POST", "channels/:channel/threads", Route::StartThread),
];

impl Target {
    pub fn of(method: &str, path: &str) -> Self {
        let found = path.strip_prefix("/api/v10/").and_then(|path| {
            let mut candidates = ROUTES.iter().filter(|(candidate, ..)| *candidate == method);
            candidates.find_map(|&(_, pattern, route)| Self::fit(route, pattern, path))
        });
        found.unwrap_or(Self::bare(Route::Unknown))
    }

    fn bare(route: Route) -> Self {
        Self { route, application: None, guild: None, channel: None, message: None, interaction: None }
    }

    fn fit(route: Route, pattern: &str, path: &str) -> Option<Self> {
        if pattern.split('/').count() != path.split('/').count() {
            return None;
        }
        let mut target = Self::bare(route);
        for (expected, segment) in pattern.split('/').zip(path.split('/')) {
            match expected {
                ":application" => target.application = Some(segment.parse().ok()?),
                ":guild" => target.guild = Some(segment.parse().ok()?),
                ":channel" => target.channel = Some(segment.parse().ok()?),
                ":reply" if matches!(segment, "@original" | "%40original") => {}
                ":message" | ":reply" => target.message = Some(segment.parse().ok()?),
                ":interaction" => target.interaction = Some(segment.parse().ok()?),
                ":token" => {
                    let owner = segment.strip_prefix(TOKEN_PREFIX).and_then(|id| id.parse().ok());
                    target.interaction = owner.filter(|&owner| target.interaction.is_none_or(|id| id == owner));
                }
                literal if literal == segment => {}
                _ => return None,
            }
        }
        Some(target)
    }
}
