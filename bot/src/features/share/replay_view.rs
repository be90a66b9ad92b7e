//! A game as an animation, or a move at a time. Both are drawn from the reader's seat, or else from Black's.

use saisho_rules::Side;

use crate::chat::{Action, CardStyle, Message, Role};
use crate::domain::{HostedGame, Player, record};
use crate::play::view::audience::{names_in, title};
use crate::play::view::buttons;
use crate::play::view::picture::Scene;
use crate::text::{Locale, Text, say};
use crate::{command, games};

/// How far the button that skips ahead goes.
const LEAP: usize = 10;

fn seat_of(hosted: &HostedGame, reader: &Player) -> Side {
    hosted.side_of(reader.id).unwrap_or(Side::Black)
}

fn step_button(role: Role, label: Text, hosted: &HostedGame, moves: usize) -> Action {
    Action::new(role, label, command::Replay { id: Some(hosted.id), page: Some(moves + 1) })
}

pub fn animation(locale: Locale, hosted: &HostedGame, reader: &Player) -> Message {
    let (id, game, seat, names) = (hosted.id, &hosted.game, seat_of(hosted, reader), names_in(locale, hosted));
    let [black, white] = names.clone();
    let heading = say!(locale, "replay-heading", id = id, game = title(locale, hosted), black = black, white = white);
    let alt = say!(locale, "alt-replay", moves = game.moves().len(), seat = games::side_name(locale, seat));
    let step = step_button(Role::Main, say!(locale, "button-step-through"), hosted, 0);
    let export =
        Action::new(Role::Other, say!(locale, "button-export"), command::Export { id: Some(id), format: None });
    let cube = game.setup().cube.map(|_| {
        Action::new(
            Role::Other,
            say!(locale, "button-paper-cube"),
            command::PaperCube { id: Some(id), ..Default::default() },
        )
    });
    Message::public(Text::lines([heading, games::result(locale, game, &names)]))
        .with_picture(Scene::new(game, seat, Some(reader)).of(locale, hosted).picture(locale).into_replay(alt))
        .with_buttons([step, buttons::study(locale, id), export].into_iter().chain(cube))
}

/// The position after `moves` moves, with buttons to its neighbours.
pub fn position(locale: Locale, hosted: &HostedGame, reader: &Player, moves: usize) -> Option<Message> {
    let last = hosted.game.moves().len();
    let moves = moves.min(last);
    let game = if moves == last { hosted.game.clone() } else { record::revealed_after(&hosted.game, moves)? };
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
