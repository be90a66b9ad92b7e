//! What each REST route does.

mod channels;
mod interactions;
mod writing;

pub(crate) use interactions::{ANSWER_DEADLINE, Exchange, InteractionKind};

use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::route::Target;
use crate::world::World;
use crate::{BOT_ID, Channel, Route, User, id_in, items, limits};

/// The `files[index]` part of a multipart body.
pub(crate) struct Upload {
    pub index: u64,
    pub filename: String,
    pub bytes: Vec<u8>,
}

pub(crate) struct Call<'a> {
    pub target: Target,
    pub query: &'a str,
    pub body: &'a Value,
    pub uploads: Vec<Upload>,
}

impl World {
    /// Carries out a request. A null result means that the answer has no body.
    pub fn serve(&mut self, call: Call) -> Result<Value, Refusal> {
        if call.target.application.is_some_and(|id| id != BOT_ID) {
            return Err(Refusal::new(404, 10002, "Unknown Application"));
        }
        let channel = call.target.channel.unwrap_or_default();
        match call.target.route {
            Route::Gateway => Ok(json!({"url": self.gateway_url()})),
            Route::GatewayBot => Ok(self.gateway_advice()),
            Route::CurrentUser => Ok(User::the_bot().to_json()),
            Route::Guilds => self.guild_page(call.query),
            Route::Application => Ok(self.application()),
            Route::LeaveGuild => {
                let guild = call.target.guild.filter(|guild| self.guilds().contains(guild));
                self.remove_from_guild(guild.ok_or_else(|| Refusal::new(404, 10004, "Unknown Guild"))?);
                Ok(Value::Null)
            }
            Route::Commands => {
                Ok(self.commands.clone().unwrap_or_else(|| Vec::from_iter(self.account.entry_point.clone())).into())
            }
            Route::RegisterCommands => self.register_commands(call.body),
            Route::Callback => self.answer_interaction(call),
            Route::FollowUp => self.follow_up(call),
            Route::GetReply => self.message_json(self.reply_id(&call.target)?),
            Route::EditReply => self.edit_message(self.reply_id(&call.target)?, call.body, call.uploads),
            Route::DeleteReply => self.delete_message(self.reply_id(&call.target)?),
            Route::GetChannel => Ok(self.accessible_channel(channel)?.to_json()),
            Route::CreateMessage => self.post(channel, call),
            Route::GetMessage => self.public_message_id(&call.target).and_then(|id| self.message_json(id)),
            Route::EditMessage => {
                self.public_message_id(&call.target).and_then(|id| self.edit_message(id, call.body, call.uploads))
            }
            Route::DeleteMessage => self.public_message_id(&call.target).and_then(|id| self.delete_message(id)),
            Route::StartThread => self.start_thread(channel, call),
            Route::ActiveThreads => Ok(self.active_threads(call.target.guild)),
            Route::OpenDirectChannel => {
                let user =
                    id_in(&call.body["recipient_id"]).ok_or_else(|| Refusal::invalid("recipient_id is missing"))?;
                Ok(self.channel(&Channel::dm_of(user)).to_json())
            }
            Route::Unknown => Err(Refusal::new(404, 0, "The stand-in serves no such route")),
        }
    }

    fn register_commands(&mut self, body: &Value) -> Result<Value, Refusal> {
        limits::check_commands(body).map_err(Refusal::invalid)?;
        if !self.account.allows_user_installs
            && items(body).iter().any(|command| items(&command["integration_types"]).contains(&json!(1)))
        {
            return Err(Refusal::invalid("the application does not allow user installs"));
        }
        if self.account.entry_point.is_some() && !items(body).iter().any(|command| command["type"] == 4) {
            return Err(Refusal::new(400, 50240, "The Entry Point command cannot be removed in a bulk update"));
        }
        let mut commands = items(body).to_vec();
        for command in &mut commands {
            command["id"] = json!(self.new_id().to_string());
            command["application_id"] = json!(BOT_ID.to_string());
            command["type"] = json!(command["type"].as_u64().unwrap_or(1));
            command["version"] = json!("1");
        }
        Ok(json!(self.commands.insert(commands)))
    }
}
