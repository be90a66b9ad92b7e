//! A chat channel in the terminal.

mod input;
mod page;
mod screen;

use std::path::PathBuf;
use std::sync::Arc;

use input::Input;
use saisho_rules::Side;
use screen::Screen;
use tokio_util::sync::CancellationToken;

use crate::chat::{Attachment, Gesture, Message, NamedUser, Request};
use crate::command::{self, Command, ParseError};
use crate::db;
use crate::domain::{Address, HostedGame, Network, User};
use crate::outbox::courier;
use crate::play::{Service, clock_keeper};
use crate::tasks::runner;
use crate::text::{Locale, Text, fold, say};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Print each message as one line of JSON, with no banner
    #[arg(long)]
    json: bool,
    /// Where to save the pictures [default: a new temporary folder]
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
}

/// The names that mean the bot, since it has no account in the console.
const BOT_NAMES: [&str; 2] = ["bot", "computer"];

pub fn address() -> Address {
    Address { network: Network::Console, community: "console".to_owned(), channel: "console".to_owned(), parent: None }
}

/// A console user is identified by name, ignoring case.
pub fn user(name: &str) -> User {
    let bare = name.strip_prefix('@').filter(|rest| !rest.is_empty()).unwrap_or(name);
    User::person(bare.to_lowercase(), bare)
}

/// Splits `ann: /board` into the speaker, if one is named, and what is said.
pub fn split_speaker(line: &str) -> (Option<&str>, &str) {
    let is_command = |text: &str| text.trim_start().starts_with(['/', '!']);
    // A name may hold colons, so the one before a command comes first.
    let colon =
        line.match_indices(':').map(|(at, _)| at).find(|at| is_command(&line[at + 1..])).or_else(|| line.find(':'));
    match colon.filter(|_| !is_command(line)) {
        Some(at) => (Some(line[..at].trim()).filter(|name| !name.is_empty()), line[at + 1..].trim()),
        None => (None, line.trim()),
    }
}

/// The side most likely to send this command: usually, but not always, the one to move.
fn expected_side(hosted: &HostedGame, command: &Command) -> Option<Side> {
    match (command, hosted.offer()) {
        (Command::Accept(_) | Command::Decline(_), Some(offer)) => Some(offer.by.opponent()),
        (Command::EditChallenge(_), _) => Some(hosted.challenger),
        _ if hosted.is_against_computer() => Some(hosted.challenger),
        (Command::Takeback(_) | Command::MoreTime(_) | Command::Plan(_) | Command::PlanStep(_), _) => {
            hosted.waiting_for().map(Side::opponent)
        }
        _ => hosted.waiting_for(),
    }
}

/// Reads a file. Quotes around the path are ignored, since a terminal adds them when a file is dropped on it.
fn open(path: &str) -> Attachment {
    let read = std::fs::File::open(path.trim_matches(['"', '\''])).and_then(Attachment::read);
    read.unwrap_or_else(|error| Attachment::Unavailable(Some(error.to_string())))
}

struct Console {
    service: Arc<Service>,
    screen: Screen,
    locale: Locale,
    last_speaker: User,
}

impl Console {
    /// Guesses the speaker of a line that names none.
    async fn expected_speaker(&self, input: &Result<Command, ParseError>) -> User {
        let Ok(command) = input else { return self.last_speaker.clone() };
        if self.service.is_practising(&address(), &self.last_speaker).await.unwrap_or_default() {
            return self.last_speaker.clone();
        }
        let likely_game = async || self.service.likely_game(&address(), command).await.unwrap_or_default();
        let hosted = match command {
            _ if command.exercise_id().is_some() || command.spec().second_word().is_some() => None,
            Command::Play(play) if play.opponent.is_some() || play.level.is_some() || play.after.is_some() => None,
            Command::Challenge(_)
            | Command::Invite(_)
            | Command::Join(_)
            | Command::Profile(_)
            | Command::Vacation(_)
            | Command::NextGame(_)
            | Command::Analyse(_)
            | Command::StudyStep(_)
            | Command::Puzzle(_)
            | Command::Daily(_)
            | Command::Learn(_) => None,
            Command::Play(_) => likely_game().await.filter(|hosted| !hosted.is_running()),
            _ => likely_game().await,
        };
        let other_than = |taken: Option<&User>| {
            let names = [say!(self.locale, "console-first-player"), say!(self.locale, "console-second-player")];
            let mut users = std::iter::once(self.last_speaker.clone()).chain(names.map(|name| user(&name.plain())));
            users.find(|user| Some(&user.id) != taken.map(|taken| &taken.id))
        };
        let expected = match hosted.as_ref().and_then(|hosted| Some((hosted, expected_side(hosted, command)?))) {
            Some((hosted, side)) => match (hosted.player(side), hosted.player(side.opponent())) {
                (Some(awaited), _) => Some(awaited.user.clone()),
                (None, challenger) if matches!(command, Command::Accept(_) | Command::Play(_)) => {
                    other_than(challenger.map(|player| &player.user))
                }
                (None, challenger) => challenger.map(|player| player.user.clone()),
            },
            None => match command {
                Command::Challenge(_) | Command::Play(_) | Command::Admin(_) | Command::LadderChallenge(_) => {
                    other_than(command.player().map(user).as_ref())
                }
                _ => other_than(None),
            },
        };
        expected.unwrap_or_else(|| self.last_speaker.clone())
    }

    /// Parses a command or the number of a choice. `Err` is a hint to show to the user.
    fn read(&self, said: &str) -> Result<(Result<Command, ParseError>, Gesture), Text> {
        let text = said.strip_prefix(['/', '!']);
        match (text.unwrap_or(said).parse::<usize>(), text) {
            (Ok(number), _) => {
                let no_such_choice = || say!(self.locale, "console-no-such-choice", typed = number);
                let action = self.screen.choice(number).ok_or_else(no_such_choice)?;
                Ok((action.command.command(), Gesture::Pressed { revision: action.revision }))
            }
            (_, Some(text)) => Ok((command::parse(text), Gesture::Typed)),
            (_, None) => Err(say!(self.locale, "console-chatter")),
        }
    }

    /// Does all that is due before the next line is read, so that a script sees the same order every time.
    async fn catch_up(&self) -> db::Result<()> {
        clock_keeper::fire_due_alarms(&self.service, Network::Console, |_| Some(self.service.now())).await;
        runner::finish_all(&*self.service, Network::Console).await?;
        courier::deliver_due(&*self.service, &self.screen).await
    }

    async fn handle_line(&mut self, typed: &str) -> anyhow::Result<()> {
        let line = fold(typed);
        let (name, said) = split_speaker(&line);
        let (mut input, gesture) = match self.read(said) {
            Ok(read) => read,
            Err(_) if said.is_empty() || self.screen.is_json => return Ok(()),
            Err(hint) => return self.screen.show(&Message::public(hint), None).await,
        };
        let mut attachment = None;
        if let Ok(Command::Analyse(analyse)) = &mut input {
            *analyse = command::analysis_in(typed).unwrap_or_else(|| analyse.clone());
            attachment = analyse.file.as_ref().map(|path| open(&path.0));
        }
        let speaker = match name {
            Some(name) => user(name),
            None => self.expected_speaker(&input).await,
        };
        self.last_speaker = speaker.clone();
        let mut request = Request::new(format!("{:032x}", rand::random::<u128>()), speaker, address(), input);
        let named = request.input.as_ref().ok().and_then(Command::player).map(user);
        request.named =
            named.map(|user| NamedUser { is_this_bot: BOT_NAMES.contains(&user.id.as_str()), user, roles: Vec::new() });
        request.gesture = gesture;
        request.attachment = attachment;
        // The console's user can edit the database anyway.
        request.author.is_admin = true;
        if let Some(mut reply) = self.service.handle(&request).await {
            let settings = self.service.settings_at(&request.origin.address).await;
            reply.message.text = reply.message.text.in_zone(&settings.timezone);
            self.locale = Locale::new(settings.language.unwrap_or_default());
            self.screen.set_locale(self.locale);
            self.screen.show(&reply.message, Some(&request.author.user)).await?;
            if let Some(claim) = reply.claim {
                self.service.confirm(claim, None, true).await;
            }
        }
        Ok(())
    }
}

pub async fn run(options: &Options, service: Arc<Service>, stop: CancellationToken) -> anyhow::Result<()> {
    let locale = service.locale_at(&address()).await;
    let (mut input, printer) = Input::open(options.json)?;
    let screen = Screen::new(options, printer, locale)?;
    if !options.json {
        screen.show(&Message::public(say!(locale, "console-banner")), None).await?;
    }
    let last_speaker = user(&say!(locale, "console-first-player").plain());
    let mut console = Console { service, screen, locale, last_speaker };
    loop {
        if let Err(error) = console.catch_up().await {
            tracing::error!(%error, "cannot send what is due");
        }
        tokio::select! {
            line = input.next_line() => match line? {
                Some(line) => console.handle_line(&line).await?,
                None => break,
            },
            () = stop.cancelled() => break,
            () = tokio::time::sleep(clock_keeper::TICK) => {}
        }
    }
    Ok(courier::deliver_due(&*console.service, &console.screen).await?)
}
