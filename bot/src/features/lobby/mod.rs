//! `/games`, `/next-game` and `/lobby`.

pub mod game_list;
#[cfg(test)]
mod tests;

use sqlx::query_scalar;

use crate::chat::{Message, Post};
use crate::command;
use crate::domain::{GameId, HostedGame, PlayerId};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::play::{Context, Result, show};
use crate::text::{Text, say};

/// The open challenges, or with `running` the running games, that the caller may see here. Latest change first.
async fn visible_games(ctx: &mut Context<'_>, running: bool, player: Option<PlayerId>) -> Result<Vec<GameId>> {
    // A game between two communities belongs to the inviter's, so the other community finds it only by `player`.
    let ids = query_scalar! {
        r#"SELECT id AS "id!" FROM games WHERE id IN (
               SELECT id FROM games INDEXED BY live_games
               WHERE ?3 IS NULL AND community_id = ?1 AND phase IN ('challenge', 'running')
               UNION SELECT game_id FROM seats WHERE player_id = ?3 AND live = 1)
           AND iif(?2, phase = 'running', phase = 'challenge' AND code IS NULL
               AND EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND player_id IS NULL))
           AND EXISTS (SELECT 1 FROM seats CROSS JOIN places ON places.id = place_id
               WHERE game_id = games.id AND places.community_id = ?1)
           ORDER BY level IS NOT NULL, changed_at DESC, id DESC"#,
        ctx.here.community, running, player
    };
    let ids = ids.fetch_all(ctx.tx.conn()).await?;
    Ok(ctx.tx.visible_games(&ctx.viewer(), &ids).await?)
}

/// The caller's games in this community (all, in a direct message), and a line on how many wait for them elsewhere.
async fn mine(ctx: &mut Context<'_>) -> Result<(Vec<HostedGame>, Text)> {
    let all = ctx.tx.live_games_of(ctx.me.id, None).await?;
    let (mut here, elsewhere): (Vec<_>, Vec<_>) = all.into_iter().partition(|hosted| ctx.is_reachable_here(hosted));
    game_list::sort(&mut here, ctx.me.id);
    let waiting = elsewhere.iter().filter(|hosted| hosted.waits_for(ctx.me.id)).count();
    let may_tell = waiting > 0 && !ctx.request.is_reply_public();
    Ok((here, if may_tell { say!(ctx.locale, "games-elsewhere", count = waiting) } else { Default::default() }))
}

pub async fn games(ctx: &mut Context<'_>, options: &command::Games) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    if let Some(user) = ctx.named_user(options.player.as_ref())?.filter(|user| user.id != ctx.me.user.id) {
        let player = ctx.tx.find_player(&ctx.here, &user.id).await?.map(|player| player.id).unwrap_or_default();
        let ids = visible_games(ctx, true, Some(player)).await?;
        let heading = say!(locale, "games-of", player = Text::name(user), count = ids.len());
        let page = Page::new(options.page, ids.len(), game_list::GAMES_ON_A_PAGE);
        let shown = ctx.tx.hosted_games(page.slice(&ids).to_vec()).await?;
        // A button cannot name a player, so the footer says how to get other pages.
        let more = (page.pages() > 1).then(|| say!(locale, "games-of-more"));
        let footer = Text::sentences([page.footer(locale), more.unwrap_or_default()]);
        return Ok(ctx.answer(game_list::other_games(ctx, heading, &shown, footer)));
    }
    let (mine, elsewhere) = mine(ctx).await?;
    let mut message = match mine.is_empty() {
        true => Message::private(say!(locale, "games-none"))
            .with_buttons([buttons::play_anyone(locale, ctx.game_or_default(None))]),
        false => game_list::own_games(locale, say!(locale, "games-heading"), ctx.me.id, &mine, options.page),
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

pub async fn lobby(ctx: &mut Context<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let open = visible_games(ctx, false, None).await?;
    let running = visible_games(ctx, true, None).await?;
    let heading = say!(locale, "lobby-heading", open = open.len(), running = running.len());
    let play = open.is_empty().then(|| buttons::play_anyone(locale, ctx.game_or_default(None)));
    let ids = [open, running].concat();
    let page = Page::new(page, ids.len(), game_list::GAMES_ON_A_PAGE);
    let shown = ctx.tx.hosted_games(page.slice(&ids).to_vec()).await?;
    let message = game_list::other_games(ctx, heading, &shown, page.footer(locale));
    Ok(ctx.answer(message.with_buttons(play.into_iter().chain(page.buttons(locale, |page| command::Lobby { page })))))
}
