//! `/games`, `/next-game` and `/lobby`.

use super::show;
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::HostedGame;
use crate::service::context::{Context, Result};
use crate::text::{Text, say};
use crate::view::page::Page;
use crate::view::{buttons, game_list, lobby};

/// The caller's games in this community, or in a direct message all, and how many others wait for them elsewhere.
async fn mine(ctx: &mut Context<'_>) -> Result<(Vec<HostedGame>, Text)> {
    let (me, all) = (ctx.me.id, ctx.tx.live_games_anywhere_of(ctx.me.id).await?);
    let (mut here, elsewhere): (Vec<_>, Vec<_>) = all.into_iter().partition(|hosted| ctx.is_at_hand(hosted));
    game_list::sort(&mut here, me);
    let waiting = elsewhere.iter().filter(|hosted| hosted.waits_for(me)).count();
    let may_tell = waiting > 0 && !ctx.request.is_overheard();
    Ok((here, if may_tell { say!(ctx.locale, "games-elsewhere", count = waiting) } else { Default::default() }))
}

pub async fn games(ctx: &mut Context<'_>, options: &command::Games) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    if let Some(user) = ctx.named_user(options.player.as_ref())?.filter(|user| user.id != ctx.me.user.id) {
        let player = ctx.tx.find_player(&ctx.here, &user.id).await?.map(|player| player.id).unwrap_or_default();
        let ids = ctx.tx.games_on_show(&ctx.viewer(), true, Some(player)).await?;
        let heading = say!(locale, "games-of", player = Text::quote(&user.name), count = ids.len());
        // A button cannot name a player.
        let more = |page: &Page| if page.pages() > 1 { say!(locale, "games-of-more") } else { Default::default() };
        let (message, _) = list(ctx, heading, &ids, options.page, more).await?;
        return Ok(ctx.answer(message));
    }
    let (mine, elsewhere) = mine(ctx).await?;
    let mut message = match mine.is_empty() {
        true => Message::private(say!(locale, "games-none"))
            .with_buttons([buttons::play_anyone(locale, ctx.game_or_usual(None))]),
        false => game_list::message(locale, say!(locale, "games-heading"), ctx.me.id, &mine, options.page),
    };
    message.text = Text::lines([message.text, elsewhere]);
    Ok(ctx.answer(message))
}

pub async fn next_game(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let (mine, elsewhere) = mine(ctx).await?;
    match mine.into_iter().find(|hosted| hosted.is_running() && hosted.waits_for(ctx.me.id)) {
        Some(next) => show::in_private(ctx, next).await,
        None => Ok(ctx.answer(Message::private(Text::lines([say!(ctx.locale, "no-next-game"), elsewhere])))),
    }
}

async fn list(
    ctx: &mut Context<'_>,
    heading: Text,
    ids: &[i64],
    page: Option<usize>,
    more: impl Fn(&Page) -> Text,
) -> Result<(Message, Page)> {
    let page = Page::new(page, ids.len(), lobby::GAMES_ON_A_PAGE);
    let shown = ctx.tx.hosted_games(page.slice(ids).to_vec()).await?;
    let footer = Text::sentences([page.footer(ctx.locale), more(&page)]);
    Ok((lobby::message(ctx.locale, heading, &shown, (ctx.me.id, ctx.here.community), footer), page))
}

pub async fn lobby(ctx: &mut Context<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let (open, running) = (
        ctx.tx.games_on_show(&ctx.viewer(), false, None).await?,
        ctx.tx.games_on_show(&ctx.viewer(), true, None).await?,
    );
    let heading = say!(locale, "lobby-heading", open = open.len(), running = running.len());
    let play = open.is_empty().then(|| buttons::play_anyone(locale, ctx.game_or_usual(None)));
    let (message, page) = list(ctx, heading, &[open, running].concat(), page, |_| Text::default()).await?;
    Ok(ctx.answer(message.with_buttons(play.into_iter().chain(page.buttons(locale, |page| command::Lobby { page })))))
}
