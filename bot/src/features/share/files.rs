//! Things to take away from the chat: a game's record, and a cube to print.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;
use saisho_rules::record::{self, Details};

use crate::chat::{Action, Document, Message, Picture, Role};
use crate::command::{self, ExportFormat};
use crate::domain::{HostedGame, Named, Seat, Timestamp};
use crate::games;
use crate::play::view::audience::names_in;
use crate::text::{Locale, say};

/// `2026/12/27 06:40:00`, in UTC.
fn as_in_records(at: Timestamp) -> Option<String> {
    let at = time::OffsetDateTime::from_unix_timestamp(at.0.div_euclid(1000)).ok()?;
    let (hour, minute, second) = at.to_hms();
    Some(format!("{}/{:02}/{:02} {hour:02}:{minute:02}:{second:02}", at.year(), u8::from(at.month()), at.day()))
}

/// It takes the game's start, and the seconds of each move. `None` if the game cannot be written in that format.
pub fn export(
    locale: Locale,
    hosted: &HostedGame,
    format: ExportFormat,
    (started, seconds): (Timestamp, Vec<u64>),
) -> Option<Message> {
    let (id, game) = (hosted.id, &hosted.game);
    let details = Details {
        names: names_in(locale, hosted).map(|name| name.bare()),
        started: as_in_records(started),
        ended: game.outcome().and_then(|_| as_in_records(hosted.changed_at)),
        seconds,
    };
    let kif = record::kif_with(game, &details);
    let formats = if kif.is_some() { ExportFormat::ALL } else { &[] };
    let (extension, text) = match format {
        ExportFormat::Text => ("txt", record::write(game, details.names.each_ref().map(String::as_str))),
        ExportFormat::Kif | ExportFormat::Kifu => (format.name(), kif?),
        ExportFormat::Csa => (format.name(), record::csa(game, &details)?),
    };
    let other_formats = formats.iter().filter(|other| **other != format).map(|&other| {
        let export = command::Export { id: Some(id), format: Some(other) };
        Action::new(Role::Other, say!(locale, "button-export-as", format = other.name()), export)
    });
    let message = Message::private(say!(locale, "export", id = id, format = format.name())).with_buttons(other_formats);
    let named_users = hosted.seats.iter().filter_map(Seat::player).map(|player| player.user.id.clone()).collect();
    let document = Document { name: format!("{}-{id}.{extension}", game.kind()), text, named_users };
    Some(Message { document: Some(document), ..message })
}

pub fn paper_cube(locale: Locale, kind: GameKind, cube: Cube) -> Message {
    let say_of_cube = |key| say!(locale, key, game = games::name(locale, kind), code = cube.to_string());
    Message::private(say_of_cube("paper-cube")).with_picture(Picture::paper_cube(
        locale,
        kind,
        cube,
        say_of_cube("alt-paper-cube"),
    ))
}
