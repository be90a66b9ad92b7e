//! `/hint`.

use std::time::Duration;

use super::call::{Audience, Call, Result};
use super::{board, play};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::Post;
use crate::text::{coach, games, say};

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    let contest = play::game_to_move_in(call, command, |_| true).await?;
    let (id, side, game) = (contest.id, contest.game.turn(), contest.game.clone());
    if contest.is_rated() {
        return Err(say!(words, "hint-rated", id = id).into());
    }
    let occasion = format!("hint {id} {}", contest.revision);
    let found = call.think(occasion.clone(), move || saisho_engine::hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(words, "game-over", id = id))?;

    let narrator = games::narrator(words, &contest.game);
    let (choice, has_human_opponent) = (narrator.choice(best), contest.level.is_none());
    let outlook = coach::outlook(words, prospect.into());
    let text = say!(words, "hint", id = id, advice = choice.label, outlook = outlook, told = has_human_opponent);
    let play_it = Action::new(Role::Main, say!(words, "button-play-it"), format!("{} id:{id}", choice.command));
    let mut message = Message::private(text).with_buttons([play_it.at_revision(contest.revision)]);
    message.picture =
        narrator.has_pieces().then(|| board::picture(words, &contest.game, side, Some(&call.me), &best.to_string()));

    let mut posts = call.answer(message);
    // Once for each position, however often the hint is read.
    if has_human_opponent && call.tx.claim_request(call.here.address.network, &occasion, call.now).await? {
        let opponents = Audience::new(&contest, &contest.seat(side.opponent()).place);
        let told = opponents.post(|audience| {
            Message::public(say!(audience.words, "hint-taken", player = audience.name(side), id = id))
        });
        // No later board makes it needless.
        posts.push(Post { about: None, ..told });
    }
    Ok(posts)
}
