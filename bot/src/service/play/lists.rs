//! `/games`, `/next-game` and `/lobby`.

use super::show;
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::Contest;
use crate::service::call::{Call, Result};
use crate::text::{Text, say};
use crate::view::page::Page;
use crate::view::{buttons, game_list, lobby};

/// The caller's games in this community, or in a direct message all, and how many others wait for them elsewhere.
async fn mine(call: &mut Call<'_>) -> Result<(Vec<Contest>, Text)> {
    let (me, all) = (call.me.id, call.tx.live_contests_anywhere_of(call.me.id).await?);
    let (mut here, elsewhere): (Vec<_>, Vec<_>) = all.into_iter().partition(|contest| call.is_at_hand(contest));
    game_list::sort(&mut here, me);
    let waiting = elsewhere.iter().filter(|contest| contest.waits_for(me)).count();
    let may_tell = waiting > 0 && !call.request.is_overheard();
    Ok((here, if may_tell { say!(call.words, "games-elsewhere", count = waiting) } else { Default::default() }))
}

pub async fn games(call: &mut Call<'_>, options: &command::Games) -> Result<Vec<Post>> {
    let words = call.words;
    if let Some(user) = call.named_user(options.player.as_ref())?.filter(|user| user.id != call.me.user.id) {
        let player = call.tx.find_player(&call.here, &user.id).await?.map(|player| player.id).unwrap_or_default();
        let ids = call.tx.games_on_show(&call.viewer(), true, Some(player)).await?;
        let heading = say!(words, "games-of", player = Text::quote(&user.name), count = ids.len());
        // A button cannot name a player.
        let more = |page: &Page| if page.pages() > 1 { say!(words, "games-of-more") } else { Default::default() };
        let (message, _) = list(call, heading, &ids, options.page, more).await?;
        return Ok(call.answer(message));
    }
    let (mine, elsewhere) = mine(call).await?;
    let mut message = match mine.is_empty() {
        true => Message::private(say!(words, "games-none"))
            .with_buttons([buttons::play_anyone(words, call.game_or_usual(None))]),
        false => game_list::message(words, say!(words, "games-heading"), call.me.id, &mine, options.page),
    };
    message.text = Text::lines([message.text, elsewhere]);
    Ok(call.answer(message))
}

pub async fn next_game(call: &mut Call<'_>) -> Result<Vec<Post>> {
    let (mine, elsewhere) = mine(call).await?;
    match mine.into_iter().find(|contest| contest.is_running() && contest.waits_for(call.me.id)) {
        Some(next) => show::in_private(call, next).await,
        None => Ok(call.answer(Message::private(Text::lines([say!(call.words, "no-next-game"), elsewhere])))),
    }
}

async fn list(
    call: &mut Call<'_>,
    heading: Text,
    ids: &[i64],
    page: Option<usize>,
    more: impl Fn(&Page) -> Text,
) -> Result<(Message, Page)> {
    let page = Page::new(page, ids.len(), lobby::GAMES_ON_A_PAGE);
    let shown = call.tx.contests(page.slice(ids).to_vec()).await?;
    let footer = Text::sentences([page.footer(call.words), more(&page)]);
    Ok((lobby::message(call.words, heading, &shown, (call.me.id, call.here.community), footer), page))
}

pub async fn lobby(call: &mut Call<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let words = call.words;
    let (open, running) = (
        call.tx.games_on_show(&call.viewer(), false, None).await?,
        call.tx.games_on_show(&call.viewer(), true, None).await?,
    );
    let heading = say!(words, "lobby-heading", open = open.len(), running = running.len());
    let play = open.is_empty().then(|| buttons::play_anyone(words, call.game_or_usual(None)));
    let (message, page) = list(call, heading, &[open, running].concat(), page, |_| Text::default()).await?;
    Ok(call.answer(message.with_buttons(play.into_iter().chain(page.buttons(words, |page| command::Lobby { page })))))
}
