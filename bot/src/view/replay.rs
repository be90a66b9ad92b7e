//! A game as an animation, or a move at a time. Both are drawn from the reader's seat, or else from Black's.

use saisho_rules::Side;

use super::audience::{names_in, title};
use super::buttons;
use super::picture::Scene;
use crate::chat::{Action, CardStyle, Message, Role};
use crate::domain::{Contest, Player, record};
use crate::text::{Text, Words, say};
use crate::{command, games};

/// How far the button that skips ahead goes.
const LEAP: usize = 10;

fn seat_of(contest: &Contest, reader: &Player) -> Side {
    contest.side_of(reader.id).unwrap_or(Side::Black)
}

fn step_button(role: Role, label: Text, contest: &Contest, moves: usize) -> Action {
    Action::new(role, label, command::Replay { id: Some(contest.id), page: Some(moves + 1) })
}

pub fn animation(words: Words, contest: &Contest, reader: &Player) -> Message {
    let (id, game, seat, names) = (contest.id, &contest.game, seat_of(contest, reader), names_in(words, contest));
    let [black, white] = names.clone();
    let heading = say!(words, "replay-heading", id = id, game = title(words, contest), black = black, white = white);
    let alt = say!(words, "alt-replay", moves = game.moves().len(), seat = games::side_name(words, seat));
    let step = step_button(Role::Main, say!(words, "button-step-through"), contest, 0);
    let export = Action::new(Role::Other, say!(words, "button-export"), command::Export { id: Some(id), format: None });
    let cube = game.setup().cube.map(|_| {
        Action::new(
            Role::Other,
            say!(words, "button-paper-cube"),
            command::PaperCube { id: Some(id), ..Default::default() },
        )
    });
    Message::public(Text::lines([heading, games::result(words, game, &names)]))
        .with_picture(Scene::new(game, seat, Some(reader)).of(words, contest).picture(words).into_replay(alt))
        .with_buttons([step, buttons::study(words, id), export].into_iter().chain(cube))
}

/// The position after `moves` moves, with buttons to its neighbours.
pub fn position(words: Words, contest: &Contest, reader: &Player, moves: usize) -> Option<Message> {
    let last = contest.game.moves().len();
    let moves = moves.min(last);
    let game = if moves == last { contest.game.clone() } else { record::revealed_after(&contest.game, moves)? };
    let text = Text::lines([
        say!(words, "replay-position", id = contest.id, moves = moves, last = last),
        games::narrator(words, &game).last_move(&names_in(words, contest), seat_of(contest, reader)),
        games::result(words, &game, &names_in(words, contest)),
    ]);
    let neighbours = [
        (moves > 1).then(|| (0, say!(words, "button-first"))),
        (moves > 0).then(|| (moves - 1, say!(words, "button-previous"))),
        (moves < last).then(|| (moves + 1, say!(words, "button-next"))),
        (moves + LEAP < last).then(|| (moves + LEAP, say!(words, "button-leap", moves = LEAP))),
        (moves + 1 < last).then(|| (last, say!(words, "button-last"))),
    ];
    let button = |(to, label)| step_button(if to == moves + 1 { Role::Main } else { Role::Other }, label, contest, to);
    let scene = Scene::new(&game, seat_of(contest, reader), Some(reader)).of(words, contest);
    let picture = scene.with_cards(CardStyle::Hidden).picture(words);
    Some(Message::private(text).with_picture(picture).with_buttons(neighbours.into_iter().flatten().map(button)))
}
