//! The Options button of a challenge. Saving replaces the challenge with a new one, so that nobody accepts terms that
//! they have not seen.

use saisho_rules::shogi::Handicap;

use super::terms::{self, Terms};
use super::view::options::{self, Proposal};
use super::{Context, Result, challenge, posted_cards, turn};
use crate::chat::Post;
use crate::command::{self, EditChallenge, GameOptions, SideChoice};
use crate::domain::{HostedGame, Named, Phase, Resolution};
use crate::text::say;

/// The command that would make this challenge, with the `changes` applied.
fn changed(hosted: &HostedGame, changes: &EditChallenge) -> command::Challenge {
    let setup = hosted.game.setup();
    let kept = terms::options_of(setup, hosted.deal, hosted.limit, hosted.wants_rating);
    let side = SideChoice::from_name(hosted.challenger.name()).filter(|_| !hosted.random_sides);
    let asked = changes.options.clone();
    let options = GameOptions {
        cube: asked.cube.or(kept.cube),
        length: asked.length.or(kept.length),
        fog: asked.fog.or(kept.fog),
        // A handicap is always among the changes, so that leaving it out removes it.
        sfen: asked.sfen.or(kept.sfen.filter(|sfen| Handicap::of_sfen(sfen).is_none())),
        time: asked.time.or(kept.time),
        rated: asked.rated.or(kept.rated),
        ..asked
    };
    let side = changes.side.or(side).or(Some(SideChoice::Random));
    command::Challenge { game: Some(setup.kind), side, options, ..Default::default() }
}

pub async fn edit(ctx: &mut Context<'_>, changes: &EditChallenge) -> Result<Vec<Post>> {
    let mut hosted = ctx.game_by_id(changes.id.ok_or_else(|| say!(ctx.locale, "no-challenge"))?).await?;
    ctx.ensure_phase(&hosted, Phase::Offered)?;
    if hosted.side_of(ctx.me.id) != Some(hosted.challenger)
        || !hosted.is_played_in(ctx.here.id)
        || !hosted.has_options()
    {
        return Err(say!(ctx.locale, "options-not-yours").into());
    }
    let asked = changed(&hosted, changes);
    let terms = Terms::asked_by(ctx, &asked)?;
    if changes.save == Some(true) {
        posted_cards::close(&mut ctx.tx, &mut hosted, Resolution::Closed).await?;
        turn::cancel(&mut ctx.tx, &mut hosted, ctx.now).await?;
        return challenge::offer_to(ctx, &terms, hosted.seat(hosted.challenger.opponent()).occupant.clone()).await;
    }
    let proposal = Proposal {
        changes,
        has_changed: *changes != options::unchanged(&hosted),
        kind: terms.setup.kind,
        side: asked.side.unwrap_or(SideChoice::Random),
        cube: ctx.cube_choice(asked.options.cube.as_ref())?,
        options: &asked.options,
    };
    Ok(ctx.answer(proposal.message(ctx.locale)))
}
