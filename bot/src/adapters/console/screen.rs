//! Shows messages in the terminal, as text or as JSON, and saves their pictures.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Context;
use serde::Serialize;

use super::Options;
use super::input::Printer;
use super::page::{Choice, Page, Size};
use crate::chat::{Action, CardFacts, File as Attached, Message, Picture, Post, QueuedPost};
use crate::domain::{Network, User};
use crate::outbox::{SendError, Sent, Transport};
use crate::sync::{Owner, lock};
use crate::text::{Locale, Span, Text, for_terminal, say};

#[derive(Serialize)]
struct JsonLine {
    private: bool,
    text: String,
    image: Option<String>,
    actions: Vec<String>,
    /// The actions that are marked as losing at once.
    traps: Vec<String>,
    cards: Vec<JsonCard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

#[derive(Serialize)]
struct JsonCard {
    action: String,
    #[serde(flatten)]
    facts: CardFacts,
}

pub struct Screen {
    pub is_json: bool,
    state: Mutex<State>,
}

struct State {
    locale: Locale,
    printer: Option<Printer>,
    folder: Option<PathBuf>,
    pictures_saved: u32,
    /// The choices of the last message that had any.
    choices: Vec<Action>,
}

impl State {
    fn save(&mut self, attached: &Attached) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(tempfile::Builder::new().prefix("saisho-").tempdir()?.keep()),
        };
        let extension = Path::new(&attached.name).extension().unwrap_or_default();
        loop {
            self.pictures_saved += 1;
            let path = folder.join(format!("{:04}", self.pictures_saved)).with_extension(extension);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return file?.write_all(&attached.bytes).map(|()| path),
            }
        }
    }

    fn styled(&self, text: &Text) -> String {
        let in_colour = self.printer.is_some() && std::env::var_os("NO_COLOR").is_none();
        let style = |span: &Span| match span {
            Span::BoldStart if in_colour => "\x1b[1m".to_owned(),
            Span::BoldEnd if in_colour => "\x1b[22m".to_owned(),
            Span::Command(_) | Span::Mention { .. } if in_colour => {
                format!("\x1b[36m{}\x1b[39m", for_terminal(&span.plain()))
            }
            _ => for_terminal(&span.plain()),
        };
        text.0.iter().map(style).collect()
    }

    fn page(&self, message: &Message, reader: Option<&User>, saved: Option<String>) -> String {
        let locale = self.locale;
        let (diagram, compact_diagram) = message.picture.as_ref().and_then(Picture::diagrams).unzip();
        let for_whom = reader
            .filter(|_| message.is_private())
            .map(|reader| say!(locale, "console-private", name = Text::name(reader)));
        let choice = |action: &Action| Choice {
            label: for_terminal(&action.label),
            hint: action.detail.as_deref().map_or_else(|| self.styled(&Text::command(&*action.command)), for_terminal),
        };
        let page = Page {
            diagram,
            compact_diagram,
            text: self.styled(&Text::lines(for_whom.into_iter().chain([message.text.clone()]))),
            choices: message.actions().map(choice).collect(),
            saved: saved
                .map(|path| say!(locale, "console-saved", is_picture = message.picture.is_some(), path = path).plain()),
        };
        page.laid_out(Size::of_output())
    }
}

impl Screen {
    pub fn new(options: &Options, printer: Option<Printer>, locale: Locale) -> anyhow::Result<Self> {
        if let Some(folder) = &options.pictures {
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let state = State { locale, printer, folder: options.pictures.clone(), pictures_saved: 0, choices: Vec::new() };
        Ok(Self { is_json: options.json, state: Mutex::new(state) })
    }

    pub fn set_locale(&self, locale: Locale) {
        lock(&self.state).locale = locale;
    }

    /// The choice with this number, counted from 1.
    pub fn choice(&self, number: usize) -> Option<Action> {
        lock(&self.state).choices.get(number.checked_sub(1)?).cloned()
    }

    /// `reader` is the recipient, if the message is private.
    pub async fn show(&self, message: &Message, reader: Option<&User>) -> anyhow::Result<()> {
        let attached = message.file(&Owner::default()).await;
        let mut state = lock(&self.state);
        let saved = attached
            .and_then(|file| state.save(&file).inspect_err(|error| tracing::warn!(%error, "cannot save a file")).ok());
        let saved = saved.map(|path| path.display().to_string());
        if !message.controls.is_empty() {
            state.choices = message.actions().cloned().collect();
        }
        let output = if self.is_json {
            let typed = |action: &Action| for_terminal(&format!("/{}", &*action.command));
            let actions = message.actions().map(typed).collect();
            let traps = message.actions().filter(|action| action.is_trap).map(typed).collect();
            let card = |action: &Action| Some(JsonCard { action: typed(action), facts: action.card? });
            let (image, file) = if message.picture.is_some() { (saved, None) } else { (None, saved) };
            serde_json::to_string(&JsonLine {
                private: message.is_private(),
                text: for_terminal(&message.text.plain()),
                image,
                actions,
                traps,
                cards: message.actions().filter_map(card).collect(),
                file,
            })?
        } else {
            state.page(message, reader, saved)
        };
        match &mut state.printer {
            Some(printer) => Ok(printer.print(output + "\n")?),
            None => writeln!(io::stdout(), "{output}").context("cannot write to standard output"),
        }
    }
}

impl Transport for Screen {
    const NETWORK: Network = Network::Console;

    async fn send(&self, queued: &QueuedPost) -> Result<Sent, SendError> {
        let Post { message, place, .. } = &queued.post;
        let shown = self.show(&Message { text: message.text.in_zone(&place.zone), ..message.clone() }, None).await;
        shown.map(|()| Sent::Shown(None)).map_err(|error| SendError::Temporary(error.to_string(), None))
    }
}
