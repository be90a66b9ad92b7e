//! Things to take away from the chat: a game's record, and a cube to print.

use saisho_rules::GameKind;
use saisho_rules::cube::Cube;

use super::audience::names_in;
use crate::chat::{Action, Document, Message, Picture, Role};
use crate::command::{self, ExportFormat};
use crate::domain::{Contest, Named};
use crate::games;
use crate::text::{Words, say};

/// `None` if the game cannot be written in that format.
pub fn export(words: Words, contest: &Contest, format: ExportFormat) -> Option<Message> {
    let (id, game) = (contest.id, &contest.game);
    let names = names_in(words, contest).map(|name| name.plain());
    let names = [names[0].as_str(), names[1].as_str()];
    let kif = saisho_rules::record::kif(game, names);
    let formats = if kif.is_some() { ExportFormat::ALL } else { &[] };
    let (extension, text) = match format {
        ExportFormat::Text => ("txt", saisho_rules::record::write(game, names)),
        ExportFormat::Kif | ExportFormat::Kifu => (format.name(), kif?),
    };
    let other_formats = formats.iter().filter(|other| **other != format).map(|&other| {
        let export = command::Export { id: Some(id), format: Some(other) };
        Action::new(Role::Other, say!(words, "button-export-as", format = other.name()), export)
    });
    let message = Message::private(say!(words, "export", id = id, format = format.name())).with_buttons(other_formats);
    Some(Message { document: Some(Document { name: format!("{}-{id}.{extension}", game.kind()), text }), ..message })
}

pub fn paper_cube(words: Words, kind: GameKind, cube: Cube) -> Message {
    let say_of_cube = |key| say!(words, key, game = games::name(words, kind), code = cube.to_string());
    Message::private(say_of_cube("paper-cube")).with_picture(Picture::paper_cube(
        words,
        kind,
        cube,
        say_of_cube("alt-paper-cube"),
    ))
}
