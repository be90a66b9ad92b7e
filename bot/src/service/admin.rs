//! `/admin`: a community's settings, and annulling a game.

use saisho_rules::{Game, GameKind, Outcome, Setup};

use super::call::{Call, Result};
use super::{finish, standing, terms};
use crate::chat::Message;
use crate::command::Invocation;
use crate::model::{GameId, Phase, Post};
use crate::text::{self, Text, Words, games, say};

/// More would not fit in the message that lists them.
const MOST_CHANNELS: usize = 50;

impl Call<'_> {
    /// The channel whose settings apply here: a thread follows its parent.
    fn governing_channel(&self) -> &str {
        self.request.address.parent.as_deref().unwrap_or(&self.request.address.channel)
    }

    fn allowed_channels(&self) -> Vec<&str> {
        self.community.get("channels").unwrap_or_default().split_whitespace().collect()
    }

    fn list_of_channels(&self) -> Text {
        Text::join(self.allowed_channels().into_iter().map(Text::channel), ", ")
    }

    /// Games start only where the community allows them. Those that are running may always finish.
    pub fn expect_allowed_channel(&self) -> Result<()> {
        let allowed = self.allowed_channels();
        match allowed.is_empty() || allowed.contains(&self.governing_channel()) {
            true => Ok(()),
            false => Err(say!(self.words, "channel-not-allowed", channels = self.list_of_channels()).into()),
        }
    }
}

fn change_channels(call: &mut Call<'_>, change: &str) -> Result<()> {
    let (here, mut allowed) = (call.governing_channel(), call.allowed_channels());
    if !call.request.address.network.has_channels() {
        return Err(say!(call.words, "admin-one-channel").into());
    }
    allowed.retain(|channel| *channel != here && change != "all");
    match change {
        "add" if allowed.len() >= MOST_CHANNELS => {
            return Err(say!(call.words, "admin-too-many-channels", most = MOST_CHANNELS).into());
        }
        "add" => allowed.push(here),
        // An empty list allows every channel, which is the opposite of what was asked.
        "remove" if allowed.is_empty() => return Err(say!(call.words, "admin-last-channel").into()),
        _ => {}
    }
    let allowed = allowed.join(" ");
    call.community.set("channels", &allowed);
    Ok(())
}

pub async fn administer(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    if !call.request.is_admin {
        return Err(say!(words, "not-admin", network = call.request.address.network.name()).into());
    }
    let before = call.community.clone();
    for name in ["game", "length", "time", "threads", "language"] {
        command.get(name).inspect(|value| call.community.set(name, value));
    }
    if let Some(typed) = command.get("cube") {
        let mut setup = Setup::new(GameKind::Saisho);
        setup.cube = terms::read_cube(call, typed)?;
        Game::new(&setup).map_err(|error| games::explain_setup(words, &error))?;
        call.community.set("cube", &setup.cube.map_or_else(|| "shuffled".to_owned(), |cube| cube.to_string()));
    }
    if let Some(change) = command.get("channels") {
        change_channels(call, change)?;
    }
    call.tx.save_community_preferences(call.here.community, &call.community).await?;
    if let Some(id) = command.number("annul") {
        return annul(call, GameId(id)).await;
    }

    call.here.language = call.community.language().unwrap_or_default();
    let words = Words::new(call.request.locale.unwrap_or(call.here.language));
    let value = |name, usual: &str| call.community.get(name).unwrap_or(usual).to_owned();

    let defaults = say!(
        words,
        "admin-defaults",
        changed = call.community != before,
        game = games::name(words, call.usual_game()),
        cube = value("cube", "classic"),
        length = value("length", "100"),
        time = text::time_limit(words, call.usual_limit()),
    );
    let places = say!(
        words,
        "admin-places",
        count = call.allowed_channels().len(),
        channels = call.list_of_channels(),
        threads = call.community.wants_threads()
    );
    let places = if call.request.address.network.has_channels() { places } else { Text::default() };
    Ok(call.answer(Message::private(Text::lines([
        defaults,
        say!(words, "admin-language", language = call.here.language.name()),
        places,
        say!(words, "admin-how"),
    ]))))
}

async fn annul(call: &mut Call<'_>, id: GameId) -> Result<Vec<Post>> {
    let ours = call
        .tx
        .contest(id)
        .await?
        .filter(|contest| contest.places().any(|place| place.community == call.here.community));
    let mut contest = ours.ok_or_else(|| say!(call.words, "no-such-game", id = id))?;
    match contest.phase {
        _ if contest.annulled => return Err(say!(call.words, "already-annulled", id = id).into()),
        Phase::Cancelled => return Err(say!(call.words, "game-cancelled", id = id).into()),
        Phase::Challenge => finish::cancel(&mut call.tx, &mut contest, call.now).await?,
        Phase::Running => {
            contest.game.conclude(Outcome::Aborted);
            finish::save(&mut call.tx, &mut contest, call.now).await?;
        }
        Phase::Finished => standing::strike(&mut call.tx, &contest).await?,
    }
    contest.annulled = true;
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| Message::public(say!(audience.words, "annulled", id = id))))
}
