//! Offering a game: by challenge, by invitation code, or as a rematch.

use rand::prelude::*;
use saisho_engine::Level;
use saisho_rules::Side;
use sqlx::query_scalar;

use super::start::start;
use super::terms::Terms;
use super::view::audience::player_name;
use super::view::{buttons, cards};
use super::{Context, Result, fair_help, fair_play};
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::{
    CHALLENGE_LIFE, DEFAULT_LEVEL, Deal, HostedGame, Occupant, Phase, Place, Seat, Stage, UncountedReason,
};
use crate::text::{Text, say};

/// The limit on open challenges for one player in one community.
pub const MOST_CHALLENGES: usize = 20;

/// An invitation's code is 16 of these, which is 80 bits. No two of them look alike.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

pub async fn issue(ctx: &mut Context<'_>, options: &command::Challenge) -> Result<Vec<Post>> {
    let mut terms = Terms::asked_by(ctx, options)?;
    if ctx.is_direct() && options.opponent.is_none() && !ctx.was_pressed() {
        terms.level = terms.level.or(Level::new(DEFAULT_LEVEL));
    }
    offer(ctx, options, terms).await
}

/// Offers a game on these terms to whomever the options name.
pub async fn offer(ctx: &mut Context<'_>, options: &command::Challenge, terms: Terms) -> Result<Vec<Post>> {
    if let Some(id) = options.after {
        let earlier = ctx.game_by_id(id).await?;
        return follow(ctx, &earlier, Terms { level: earlier.level(), ..terms }).await;
    }
    let locale = ctx.locale;
    if ctx.is_direct() && terms.level.is_none() {
        let instead = buttons::play_computer(locale, terms.setup.kind, DEFAULT_LEVEL);
        return Err(Message::private(say!(locale, "challenge-alone")).with_buttons([instead]).into());
    }
    let opponent = match (terms.level, ctx.named_user(options.opponent.as_ref())?) {
        (Some(_), Some(user)) if !ctx.request.names_the_bot() => {
            return Err(say!(locale, "challenge-level-and-person", name = Text::name(user)).into());
        }
        (Some(level), _) => Occupant::Computer(level),
        (None, Some(user)) if user.id == ctx.me.user.id => return Err(say!(locale, "challenge-self").into()),
        (None, Some(user)) if user.is_bot => {
            return Err(say!(locale, "challenge-bot", name = Text::name(user)).into());
        }
        (None, Some(user)) => Occupant::Person(ctx.tx.find_or_add_player(&ctx.here, user).await?),
        (None, None) => Occupant::Vacant,
    };
    offer_to(ctx, &terms, opponent).await
}

/// Offers a game on these terms, to be played here.
pub async fn offer_to(ctx: &mut Context<'_>, terms: &Terms, opponent: Occupant) -> Result<Vec<Post>> {
    let here = ctx.here.clone();
    let hosted = draft(ctx, terms, here.clone(), Seat::new(opponent, here))?;
    propose(ctx, terms, hosted).await
}

/// Stores a challenge and shows it. The computer accepts at once.
async fn propose(ctx: &mut Context<'_>, terms: &Terms, hosted: HostedGame) -> Result<Vec<Post>> {
    // On a position or a cube that the caller chose, the computer's moves could serve as advice in another game.
    if hosted.is_against_computer() && hosted.deal == Deal::Chosen {
        fair_help::ensure_no_help(ctx, &hosted.game, 0, None).await?;
    }
    let hosted = save_new(ctx, terms, hosted).await?;
    match hosted.is_against_computer() {
        true => start(ctx, hosted).await,
        false => Ok(ctx.announce(&hosted, |audience| cards::challenge(audience, true))),
    }
}

/// Makes a challenge that whoever has its code may take, from anywhere.
pub async fn invite(ctx: &mut Context<'_>, options: &command::Invite) -> Result<Vec<Post>> {
    let command::Invite { game, side, options } = options.clone();
    let terms = Terms::asked_by(ctx, &command::Challenge { game, side, options, ..Default::default() })?;
    let here = ctx.here.clone();
    let mut rng = ctx.service.rng();
    let groups = [(); 4].map(|()| {
        (0..4).map(|_| char::from(CODE_LETTERS[rng.random_range(0..CODE_LETTERS.len())])).collect::<String>()
    });
    let expires_at = ctx.now + CHALLENGE_LIFE;
    let stage = Stage::Offered { code: Some(groups.concat()), expires_at };
    let hosted = HostedGame { stage, ..draft(ctx, &terms, here.clone(), Seat::new(Occupant::Vacant, here))? };
    let hosted = save_new(ctx, &terms, hosted).await?;
    Ok(ctx.answer(cards::invitation(ctx.locale, &hosted, groups.join("-"), expires_at).into_secret()))
}

pub async fn rematch(ctx: &mut Context<'_>, options: &command::Rematch) -> Result<Vec<Post>> {
    let earlier = match options.id {
        Some(id) => ctx.game_by_id(id).await?,
        None => {
            let last = ctx.tx.last_finished_of(ctx.me.id, Some(ctx.here.id)).await?;
            last.ok_or_else(|| say!(ctx.locale, "no-game-to-replay"))?
        }
    };
    let mut terms = Terms::rematch_of(&earlier, ctx.my_side(&earlier)?);
    terms.level = terms.level.map(|same| options.level.filter(|level| *level != Level::OUTSIDE).unwrap_or(same));
    follow(ctx, &earlier, terms).await
}

/// Offers the opponent in a finished game another, each player in the same place as before.
async fn follow(ctx: &mut Context<'_>, earlier: &HostedGame, terms: Terms) -> Result<Vec<Post>> {
    let my_side = ctx.my_side(earlier)?;
    let (mine, theirs) = (earlier.seat(my_side), earlier.seat(my_side.opponent()));
    ctx.ensure_phase(earlier, Phase::Over)?;
    // From a direct message it cannot be told whether the player is still in that community.
    if mine.place.community != ctx.here.community {
        return Err(say!(ctx.locale, "rematch-elsewhere", id = earlier.id).into());
    }
    let offered =
        query_scalar!(r#"SELECT id AS "id!" FROM games WHERE follows = ? AND phase <> 'cancelled'"#, earlier.id);
    let offered = offered.fetch_all(ctx.tx.conn()).await?;
    match ctx.tx.hosted_games(offered).await?.pop() {
        // Both players have asked for it, so both have agreed.
        Some(next) if next.phase() == Phase::Offered && next.waits_for(ctx.me.id) && terms.matches(&next) => {
            start(ctx, next).await
        }
        Some(next) => Err(say!(ctx.locale, "sequel-exists", id = next.id).into()),
        None => {
            // The command may come from an allowed channel, but the game would start where the last one was.
            for place in earlier.places() {
                let settings = ctx.tx.community_settings(place.community).await?;
                if !settings.allows_games_in(&place.address) {
                    return Err(say!(ctx.locale, "rematch-channel-closed", id = earlier.id).into());
                }
            }
            let opponent = terms.level.map_or_else(|| theirs.occupant.clone(), Occupant::Computer);
            let their_seat = Seat::new(opponent, theirs.place.clone());
            let hosted =
                HostedGame { follows: Some(earlier.id), ..draft(ctx, &terms, mine.place.clone(), their_seat)? };
            propose(ctx, &terms, hosted).await
        }
    }
}

/// A challenge from the caller, not yet stored.
fn draft(ctx: &mut Context<'_>, terms: &Terms, my_place: Place, their_seat: Seat) -> Result<HostedGame> {
    ctx.ensure_allowed_channel()?;
    if let Some(unwilling) =
        their_seat.player().filter(|player| player.is_forgotten() || !player.settings.takes_challenges())
    {
        return Err(say!(ctx.locale, "challenge-unwanted", name = player_name(ctx.locale, unwilling)).into());
    }
    let challenger = terms.side.unwrap_or_else(|| if ctx.service.rng().random() { Side::Black } else { Side::White });
    let mut seats = [Seat::new(Occupant::Person(ctx.me.clone()), my_place), their_seat];
    seats.rotate_left(challenger.index());
    Ok(HostedGame {
        community: seats[challenger.index()].place.community,
        stage: Stage::Offered { code: None, expires_at: ctx.now + CHALLENGE_LIFE },
        uncounted: (!terms.opening.is_empty()).then_some(UncountedReason::SetPosition),
        challenger,
        random_sides: terms.side.is_none(),
        ..terms.settle(ctx)?.game(seats, ctx.now)
    })
}

/// Stores a challenge, unless it repeats one (a double click) or its maker has too many.
async fn save_new(ctx: &mut Context<'_>, terms: &Terms, mut new: HostedGame) -> Result<HostedGame> {
    ctx.ensure_nobody_banned(&new).await?;
    let mut mine = ctx.tx.live_games_of(ctx.me.id, Some(ctx.here.community)).await?;
    let is_repeat = |hosted: &HostedGame| ctx.was_pressed() && terms.matches(hosted);
    if let Some(twin) = mine.iter().find(|old| old.is_against_computer() && !old.has_begun() && is_repeat(old)) {
        let refusal = Message::private(say!(ctx.locale, "computer-already-waiting", id = twin.id));
        return Err(refusal.with_buttons([buttons::show_board(ctx.locale, twin.id)]).into());
    }
    mine.retain(|hosted| hosted.phase() == Phase::Offered && hosted.side_of(ctx.me.id) == Some(hosted.challenger));
    let invited = |hosted: &HostedGame| {
        let seat = hosted.seat(hosted.challenger.opponent());
        (seat.place.id, seat.player().map(|player| player.id), hosted.code().is_some())
    };
    if let Some(twin) = mine.iter().find(|old| invited(old) == invited(&new) && is_repeat(old)) {
        return Err(say!(ctx.locale, "challenge-already-open", id = twin.id).into());
    }
    if mine.len() >= MOST_CHALLENGES {
        return Err(say!(ctx.locale, "too-many-challenges", most = MOST_CHALLENGES).into());
    }
    fair_play::apply_daily_limit(&mut ctx.tx, &mut new, ctx.now).await?;
    ctx.tx.add_game(&mut new).await?;
    Ok(new)
}
