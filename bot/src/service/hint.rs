//! `/hint`.

use std::time::Duration;

use super::call::{self, Audience, Call, Result};
use super::{board, play};
use crate::chat::{Message, Role};
use crate::command::Invocation;
use crate::model::Post;
use crate::text::{coach, games, say};

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    let exercise = call.tx.exercise(call.me.id, call.here.id).await?;
    let is_practising = exercise.is_some_and(|exercise| exercise.is_in_mind(call.now));
    if is_practising && command.game_id().is_none() {
        return Err(say!(words, "hint-in-exercise").into());
    }
    let contest = play::game_to_move_in(call, command, |_| true).await?;
    let (id, side, game) = (contest.id, contest.game.turn(), contest.game.clone());
    if contest.is_rated() {
        return Err(say!(words, "hint-rated", id = id).into());
    }
    let occasion = format!("hint {id} {}", contest.revision);
    let found = call.think(occasion.clone(), move || saisho_engine::hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(words, "game-over", id = id))?;

    let narrator = games::narrator(words, &contest.game);
    let choice = narrator.choice(best);
    // Without private replies, an opponent in the same room reads the hint itself.
    let must_tell =
        contest.level.is_none() && (call.here.address.network.has_private_replies() || contest.places().count() > 1);
    let outlook = coach::outlook(words, prospect.into());
    let text = say!(
        words,
        "hint",
        player = call::player_name(words, &call.me),
        id = id,
        advice = choice.label,
        outlook = outlook,
        told = must_tell
    );
    let play_it = board::Target::game(&contest).action(Role::Main, say!(words, "button-play-it"), &choice.command);
    let mut message = Message::private(text).with_buttons([play_it]);
    message.picture =
        narrator.has_pieces().then(|| board::picture(words, &contest.game, side, Some(&call.me), &best.to_string()));

    let mut posts = call.answer(message);
    // Once for each position, however often the hint is read.
    if must_tell && call.tx.claim_request(call.here.address.network, &occasion, call.now).await? {
        let opponents = Audience::new(&contest, &contest.seat(side.opponent()).place);
        let told = opponents.post(|audience| {
            Message::public(say!(audience.words, "hint-taken", player = audience.name(side), id = id))
        });
        // No later board makes it needless.
        posts.push(Post { about: None, ..told });
    }
    Ok(posts)
}
