//! A real serenity client understands everything that the stand-in says.

use std::sync::Arc;
use std::time::Duration;

use saisho_stand_in::{Channel, Disconnect, StandIn, User};
use serde_json::json;
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, Client, ClientBuilder, Context, CreateActionRow, CreateAllowedMentions,
    CreateAttachment, CreateAutocompleteResponse, CreateButton, CreateInteractionResponse,
    CreateInteractionResponseMessage, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, CreateThread,
    Event, GatewayError, GatewayIntents, Http, HttpBuilder, Interaction, RawEventHandler, ResolvedValue,
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::raw_bot::CHANNEL;

struct Forwarder(UnboundedSender<Event>);

#[serenity::async_trait]
impl RawEventHandler for Forwarder {
    async fn raw_event(&self, _: Context, event: Event) {
        self.0.send(event).ok();
    }
}

async fn client(discord: &StandIn, token: &str, intents: GatewayIntents) -> (Client, UnboundedReceiver<Event>) {
    // serenity ignores the proxy unless its rate limiter is off.
    let http = HttpBuilder::new(token).proxy(discord.url()).ratelimiter_disabled(true);
    let http = http.client(reqwest::Client::builder().no_proxy().build().unwrap());
    let http = http.application_id(ApplicationId::new(discord.bot_id())).build();
    let (sender, events) = unbounded_channel();
    let client = ClientBuilder::new_with_http(http, intents).raw_event_handler(Forwarder(sender)).await.unwrap();
    assert!(client.ws_url.lock().await.starts_with("ws://127.0.0.1:"), "serenity fell back to the real gateway");
    (client, events)
}

struct Connected {
    discord: StandIn,
    http: Arc<Http>,
    events: UnboundedReceiver<Event>,
}

impl Connected {
    async fn start() -> Self {
        let discord = StandIn::start_unlogged().await;
        let (mut client, events) = client(&discord, discord.token(), GatewayIntents::GUILDS).await;
        let http = client.http.clone();
        let commands = json!([{"name": "game", "description": "d", "options": [
            {"type": 1, "name": "new", "description": "d", "options": [
                {"type": 6, "name": "opponent", "description": "d"},
                {"type": 4, "name": "length", "description": "d", "choices": [{"name": "short", "value": 20}]},
                {"type": 7, "name": "where", "description": "d"},
                {"type": 3, "name": "move", "description": "d", "autocomplete": true},
            ]},
        ]}]);
        http.create_global_commands(&commands).await.unwrap();
        tokio::spawn(async move { client.start_autosharded().await });
        discord.wait_until_ready().await;
        let mut bot = Self { discord, http, events };
        assert!(matches!(bot.event().await, Event::Ready(_)));
        bot
    }

    /// A server or a channel comes into being when it is first used, so those events are passed over once parsed.
    async fn event(&mut self) -> Event {
        loop {
            match tokio::time::timeout(Duration::from_secs(30), self.events.recv()).await.unwrap().unwrap() {
                Event::GuildCreate(_) | Event::ChannelCreate(_) => {}
                other => return other,
            }
        }
    }

    async fn receive(&mut self, interaction: &saisho_stand_in::Interaction) -> Interaction {
        self.discord.send(interaction);
        match self.event().await {
            Event::InteractionCreate(event) => event.interaction,
            other => panic!("serenity read {other:?}"),
        }
    }
}

fn board() -> CreateInteractionResponseMessage {
    let options = vec![CreateSelectMenuOption::new("6e: six on top", "6e")];
    CreateInteractionResponseMessage::new()
        .content("<@202> to move")
        .allowed_mentions(CreateAllowedMentions::new().users([202]))
        .add_file(CreateAttachment::bytes([1, 2, 3], "board.png").description("A cube"))
        .components(vec![
            CreateActionRow::Buttons(vec![CreateButton::new("left").label("Roll left")]),
            CreateActionRow::SelectMenu(CreateSelectMenu::new("drop", CreateSelectMenuKind::String { options })),
        ])
}

#[tokio::test]
async fn every_interaction_parses_in_every_kind_of_channel() {
    let mut bot = Connected::start().await;
    let (ann, bob) = (User::new(201, "ann").with_nickname("Annie"), User::new(202, "bob"));
    for channel in [CHANNEL, Channel::thread(&CHANNEL, 401), Channel::dm(402)] {
        let arguments = [("opponent", (&bob).into()), ("length", "20".into()), ("where", (&CHANNEL).into())];
        let slash = bot.discord.prepare_slash(&ann, &channel, "game new", &arguments);
        let command = bot.receive(&slash).await.command().unwrap();
        assert_eq!(command.user.name, "ann");
        assert_eq!(command.channel.as_ref().unwrap().parent_id.map(u64::from), channel.parent);
        let ResolvedValue::SubCommand(options) = command.data.options().remove(0).value else { panic!() };
        assert!(matches!(options[0].value, ResolvedValue::User(user, _) if user.name == "bob"));
        assert!(matches!(options[1].value, ResolvedValue::Integer(20)));
        assert!(matches!(options[2].value, ResolvedValue::Channel(_)));
        command.create_response(&bot.http, CreateInteractionResponse::Message(board())).await.unwrap();
        let message = bot.discord.answer_to(&slash).await.message().clone();
        assert_eq!(command.get_response(&bot.http).await.unwrap().id, message.id);
        assert_eq!(message.pinged, [bob.id]);
        assert_eq!(message.attachments[0].alt_text.as_deref(), Some("A cube"));

        let press = bot.discord.prepare_press(&bob, &message, "Roll left");
        let select = bot.discord.prepare_select(&bob, &message, "6e");
        for (click, custom_id) in [(press, "left"), (select, "drop")] {
            let component = bot.receive(&click).await.message_component().unwrap();
            assert_eq!(component.data.custom_id, custom_id);
            component.create_response(&bot.http, CreateInteractionResponse::UpdateMessage(board())).await.unwrap();
            assert_eq!(bot.discord.answer_to(&click).await.message().attachments.len(), 1);
        }

        let typing = bot.discord.prepare_autocomplete(&ann, &channel, "game new", ("move", "le"), &[]);
        let autocomplete = bot.receive(&typing).await.autocomplete().unwrap();
        assert_eq!(autocomplete.data.autocomplete().unwrap().value, "le");
        let choices = CreateAutocompleteResponse::new().add_string_choice("Roll left", "left");
        autocomplete.create_response(&bot.http, CreateInteractionResponse::Autocomplete(choices)).await.unwrap();
        assert_eq!(bot.discord.answer_to(&typing).await.choices, [("Roll left".into(), "left".into())]);
    }
    bot.discord.assert_no_violations();
}

#[tokio::test]
async fn accounts_threads_and_deletions_parse() {
    let mut bot = Connected::start().await;
    assert_eq!(bot.http.get_current_user().await.unwrap().id, bot.discord.bot_id());
    assert_eq!(bot.http.get_current_application_info().await.unwrap().id, bot.discord.bot_id());
    bot.discord.add_channel(&CHANNEL);
    let channel = ChannelId::new(CHANNEL.id);
    let message = bot.http.send_message(channel, vec![], &crate::raw_bot::saying("x")).await.unwrap();
    channel.create_thread_from_message(&bot.http, message.id, CreateThread::new("a")).await.unwrap();
    channel.create_thread(&bot.http, CreateThread::new("b").kind(ChannelType::PublicThread)).await.unwrap();

    bot.discord.delete_channel(&bot.discord.threads(&CHANNEL)[1]);
    assert!(matches!(bot.event().await, Event::ThreadDelete(_)));
    bot.discord.delete_channel(&CHANNEL);
    assert!(matches!(bot.event().await, Event::ChannelDelete(_)));
    bot.discord.remove_from_guild(300);
    assert!(matches!(bot.event().await, Event::GuildDelete(event) if !event.guild.unavailable));
}

#[tokio::test]
async fn a_resume_replays_what_was_missed() {
    let mut bot = Connected::start().await;
    for how in [Disconnect::Reconnect, Disconnect::Close(4000), Disconnect::Abrupt] {
        bot.discord.disconnect(how);
        bot.discord.send(&bot.discord.prepare_slash(&User::new(201, "ann"), &CHANNEL, "game new", &[]));
        let events = [bot.event().await, bot.event().await];
        assert!(matches!(events, [Event::InteractionCreate(_), Event::Resumed(_)]), "{how:?}: {events:?}");
    }
    assert_eq!((bot.discord.identifies(), bot.discord.resumes()), (1, 3));

    bot.discord.disconnect(Disconnect::InvalidSession { resumable: false });
    bot.discord.wait_until_ready().await;
    assert!(matches!(bot.event().await, Event::Ready(event) if event.ready.guilds.len() == 1));
    assert_eq!(bot.discord.violations(), ["gateway: resumed away from resume_gateway_url"; 3], "serenity ignores it");
}

#[tokio::test]
async fn a_wrong_token_and_privileged_intents_are_turned_away() {
    let discord = StandIn::start_unlogged().await;
    let (mut impostor, _) = client(&discord, "wrong", GatewayIntents::empty()).await;
    assert!(impostor.http.get_current_user().await.is_err());
    assert_eq!(discord.requests().pop().unwrap().status, Some(401));
    assert!(matches!(impostor.start().await, Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication))));
    discord.assert_no_violations();

    let (mut nosy, _) = client(&discord, discord.token(), GatewayIntents::MESSAGE_CONTENT).await;
    assert!(matches!(nosy.start().await, Err(serenity::Error::Gateway(GatewayError::DisallowedGatewayIntents))));
    assert_eq!(discord.violations().len(), 1);
}
