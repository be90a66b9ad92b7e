//! `/replay`: a game as an animation, or a move at a time.

use saisho_rules::Side;

use super::board;
use super::call::{Audience, Call, Result};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, Post};
use crate::record;
use crate::text::{Text, games, say};

pub async fn show(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = call.game_to_share(command).await?;
    let seat = contest.side_of(call.me.id).unwrap_or(Side::Black);
    let message = match command.number::<usize>("page") {
        Some(page) => position(call, &contest, seat, page - 1)?,
        None => animation(call, &contest, seat),
    };
    Ok(call.answer(message))
}

fn animation(call: &Call<'_>, contest: &Contest, seat: Side) -> Message {
    let (words, id, game) = (call.public_words(), contest.id, &contest.game);
    let audience = Audience { words, ..Audience::new(contest, &call.here) };
    let names = Side::BOTH.map(|side| audience.name(side));
    let [black, white] = names.clone();
    let heading =
        say!(words, "replay-heading", id = id, game = games::name(words, game.kind()), black = black, white = white);
    let alt = say!(words, "alt-replay", moves = game.moves().len(), seat = games::side_name(words, seat));
    let step = Action::new(Role::Main, say!(words, "button-step-through"), format!("replay id:{id} page:1"));
    let export = Action::new(Role::Other, say!(words, "button-export"), format!("export id:{id}"));
    let cube = Action::new(Role::Other, say!(words, "button-paper-cube"), format!("cube id:{id}"));
    Message::public(Text::lines([heading, games::result(words, game, &names)]))
        .with_picture(board::picture(words, game, seat, Some(&call.me), "").into_replay(alt))
        .with_buttons([step, export].into_iter().chain(game.kind().has_cubes().then_some(cube)))
}

/// The position after `moves` moves, with buttons to its neighbours.
fn position(call: &Call<'_>, contest: &Contest, seat: Side, moves: usize) -> Result<Message> {
    const LEAP: usize = 10;
    let (words, id, last) = (call.words, contest.id, contest.game.moves().len());
    let moves = moves.min(last);
    let earlier = || record::looking_back(&contest.game, moves).ok_or_else(|| say!(words, "apology"));
    let game = if moves == last { contest.game.clone() } else { earlier()? };
    let audience = Audience { words, ..Audience::new(contest, &call.here) };
    let text = Text::lines([
        say!(words, "replay-position", id = id, moves = moves, last = last),
        games::narrator(words, &game).last_move(audience.name(game.turn().opponent())),
        games::result(words, &game, &Side::BOTH.map(|side| audience.name(side))),
    ]);
    let neighbours = [
        (moves > 1).then(|| (0, say!(words, "button-first"))),
        (moves > 0).then(|| (moves - 1, say!(words, "button-previous"))),
        (moves < last).then(|| (moves + 1, say!(words, "button-next"))),
        (moves + LEAP < last).then(|| (moves + LEAP, say!(words, "button-leap", moves = LEAP))),
        (moves + 1 < last).then(|| (last, say!(words, "button-last"))),
    ];
    let button = |(to, label): (usize, Text)| {
        Action::new(
            if to == moves + 1 { Role::Main } else { Role::Other },
            label,
            format!("replay id:{id} page:{}", to + 1),
        )
    };
    Ok(Message::private(text)
        .with_picture(board::picture(words, &game, seat, Some(&call.me), ""))
        .with_buttons(neighbours.into_iter().flatten().map(button)))
}
