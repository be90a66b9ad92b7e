//! A game as an animation, a move at a time or a record file, and a cube to print.

use saisho_rules::cube::Cube;
use saisho_rules::record::{self, Details};
use saisho_rules::{GameKind, Side};

use crate::chat::{Action, CardStyle, Document, Message, Picture, Role};
use crate::command::{self, ExportFormat};
use crate::domain::{self, HostedGame, Named, Player, Seat, Timestamp};
use crate::games;
use crate::play::view::audience::{names_in, title};
use crate::play::view::buttons;
use crate::play::view::picture::Scene;
use crate::text::{Locale, Text, say};

/// How far the button that skips ahead goes.
const LEAP: usize = 10;

/// A replay is seen from the reader's side, or else from Black's.
fn seat_of(hosted: &HostedGame, reader: &Player) -> Side {
    hosted.side_of(reader.id).unwrap_or(Side::Black)
}

fn step_button(role: Role, label: Text, hosted: &HostedGame, moves: usize) -> Action {
    Action::new(role, label, command::Replay { id: Some(hosted.id), page: Some(moves + 1) })
}

pub fn animation(locale: Locale, hosted: &HostedGame, reader: &Player) -> Message {
    let HostedGame { id, ref game, .. } = *hosted;
    let seat = seat_of(hosted, reader);
    let names = names_in(locale, hosted);
    let [black, white] = names.clone();
    let heading = say!(locale, "replay-heading", id = id, game = title(locale, hosted), black = black, white = white);
    let alt = say!(locale, "alt-replay", moves = game.moves().len(), seat = games::side_name(locale, seat));
    let step = step_button(Role::Main, say!(locale, "button-step-through"), hosted, 0);
    let export =
        Action::new(Role::Other, say!(locale, "button-export"), command::Export { id: Some(id), format: None });
    let paper_cube = command::PaperCube { id: Some(id), ..Default::default() };
    let cube = game.setup().cube.map(|_| Action::new(Role::Other, say!(locale, "button-paper-cube"), paper_cube));
    Message::public(Text::lines([heading, games::result(locale, game, &names)]))
        .with_picture(Scene::new(game, seat, Some(reader)).of(locale, hosted).picture(locale).into_replay(alt))
        .with_buttons([step, buttons::study(locale, id), export].into_iter().chain(cube))
}

/// The position after `moves` moves, with buttons to its neighbours.
pub fn position(locale: Locale, hosted: &HostedGame, reader: &Player, moves: usize) -> Option<Message> {
    let last = hosted.game.moves().len();
    let moves = moves.min(last);
    let game = if moves == last { hosted.game.clone() } else { domain::record::revealed_after(&hosted.game, moves)? };
    let text = Text::lines([
        say!(locale, "replay-position", id = hosted.id, moves = moves, last = last),
        games::narrator(locale, &game).last_move(&names_in(locale, hosted), seat_of(hosted, reader)),
        games::result(locale, &game, &names_in(locale, hosted)),
    ]);
    let neighbours = [
        (moves > 1).then(|| (0, say!(locale, "button-first"))),
        (moves > 0).then(|| (moves - 1, say!(locale, "button-previous"))),
        (moves < last).then(|| (moves + 1, say!(locale, "button-next"))),
        (moves + LEAP < last).then(|| (moves + LEAP, say!(locale, "button-leap", moves = LEAP))),
        (moves + 1 < last).then(|| (last, say!(locale, "button-last"))),
    ];
    let button = |(to, label)| step_button(if to == moves + 1 { Role::Main } else { Role::Other }, label, hosted, to);
    let scene = Scene::new(&game, seat_of(hosted, reader), Some(reader)).of(locale, hosted);
    let picture = scene.with_cards(CardStyle::Hidden).picture(locale);
    Some(Message::private(text).with_picture(picture).with_buttons(neighbours.into_iter().flatten().map(button)))
}

/// `2026/12/27 06:40:00`, in UTC.
fn record_date(at: Timestamp) -> String {
    at.to_utc().strftime("%Y/%m/%d %T").to_string()
}

/// `seconds` is the time taken by each move. Returns `None` if the game cannot be written in that format.
pub fn export(
    locale: Locale,
    hosted: &HostedGame,
    format: ExportFormat,
    started: Timestamp,
    seconds: Vec<u64>,
) -> Option<Message> {
    let HostedGame { id, ref game, .. } = *hosted;
    let details = Details {
        names: names_in(locale, hosted).map(|name| name.bare()),
        started: Some(record_date(started)),
        ended: game.outcome().map(|_| record_date(hosted.changed_at)),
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
    let document = Document { name: format!("{}-{id}.{extension}", game.kind()), text };
    Some(Message { document: Some(document), ..message }.naming(hosted.seats.iter().filter_map(Seat::player)))
}

pub fn paper_cube(locale: Locale, kind: GameKind, cube: Cube) -> Message {
    let say_of_cube = |key| say!(locale, key, game = games::name(locale, kind), code = cube.to_string());
    let picture = Picture::paper_cube(locale, kind, cube, say_of_cube("alt-paper-cube"));
    Message::private(say_of_cube("paper-cube")).with_picture(picture)
}
