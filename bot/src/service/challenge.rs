//! Making, accepting and declining challenges.

use rand::prelude::*;
use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Setup, Side};

use super::board::{self, Occasion};
use super::call::{Audience, Call, Result, name_of};
use super::lookup::prefer;
use crate::chat::{Action, Message, Role};
use crate::command::{Invocation, fold};
use crate::model::{Contest, GameId, Phase, Player, Post, Seat};
use crate::text::{Text, Words, games, say};

/// For one player in one community.
pub const MOST_CHALLENGES: usize = 20;
pub const MOST_RUNNING_GAMES: usize = 100;

/// Offers a short game on a fair cube: to the same opponent if it comes `after` a game, or else to anyone.
pub fn check_race_button(words: Words, kind: GameKind, after: Option<GameId>) -> Action {
    let after = after.map(|id| format!(" after:{id}")).unwrap_or_default();
    Action::new(
        Role::Main,
        say!(words, "button-check-race"),
        format!("challenge game:{kind} cube:shuffled length:20{after}"),
    )
}

pub async fn issue(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    if call.request.alone {
        return Err(say!(call.words, "challenge-alone").into());
    }
    let follows = command.number("after").map(GameId);
    let opponent = match follows {
        Some(id) => {
            let earlier = call.contest_by_id(id).await?;
            let my_side = call.my_side(&earlier)?;
            call.expect_phase(&earlier, Phase::Finished)?;
            match call.tx.sequel_of(id).await? {
                // Both players pressed the button, so both have agreed.
                Some(sequel) if sequel.phase == Phase::Challenge && sequel.waits_for(call.me.id) => {
                    return start(call, sequel).await;
                }
                Some(sequel) => return Err(say!(call.words, "sequel-exists", id = sequel.id).into()),
                None => earlier.player(my_side.opponent()).cloned(),
            }
        }
        None => named_opponent(call, command).await?,
    };

    let (game, shuffled) = set_up(call, command)?;
    let chosen_side = command.get("side").and_then(Side::from_name);
    let challenger = chosen_side.unwrap_or_else(|| if call.chance().random() { Side::Black } else { Side::White });
    let seat = |side| Seat {
        player: if side == challenger { Some(call.me.clone()) } else { opponent.clone() },
        place: call.here.clone(),
    };
    let mut contest = Contest {
        id: GameId(0),
        community: call.here.community,
        game,
        shuffled,
        challenger,
        random_sides: chosen_side.is_none(),
        follows,
        phase: Phase::Challenge,
        revision: 0,
        seats: Side::BOTH.map(seat),
        changed_at: call.now,
    };
    check_room_for(call, &contest).await?;
    call.tx.add_contest(&mut contest).await?;
    Ok(call.announce(&contest, |audience| invitation(audience, true)))
}

async fn named_opponent(call: &mut Call<'_>, command: &Invocation) -> Result<Option<Player>> {
    let Some(typed) = command.player() else { return Ok(None) };
    let refusal = match &call.request.named {
        None => say!(call.words, "unknown-player", typed = Text::quote(typed)),
        Some(user) if user.id == call.me.user.id => say!(call.words, "challenge-self"),
        Some(user) if user.is_bot => say!(call.words, "challenge-bot", name = Text::quote(&user.name)),
        Some(user) => return Ok(Some(call.tx.meet_player(&call.here, user).await?)),
    };
    Err(refusal.into())
}

/// The game that the options ask for, and whether its cube was dealt.
fn set_up(call: &Call<'_>, command: &Invocation) -> Result<(Game, bool)> {
    let start_of = |setup: &Setup| Game::new(setup).map_err(|error| games::explain_setup(call.words, &error));
    let mut setup = Setup::new(call.game_kind(command));
    setup.length = command.number("length");
    setup.fog = command.flag("fog").unwrap_or(false);
    setup.sfen = command.get("sfen").map(str::to_owned);
    let typed_cube = command.get("cube");
    let shuffled = typed_cube.is_some_and(|typed| fold(typed).eq_ignore_ascii_case("shuffled"));
    setup.cube = match typed_cube {
        Some(_) if shuffled => {
            // Tried first with any cube, so that a faulty setup is named and not searched for a fair cube.
            setup.cube = Some(Cube::CLASSIC);
            start_of(&setup)?;
            let mut chance = call.chance();
            saisho_engine::fair_cube(&setup, || chance.random())
        }
        Some(code) => Some(code.parse().map_err(|error| games::explain_code(call.words, code, &error))?),
        None => None,
    };
    let game = start_of(&setup)?;
    if game.outcome().is_some() {
        return Err(say!(call.words, "setup-already-over").into());
    }
    Ok((game, shuffled))
}

async fn check_room_for(call: &mut Call<'_>, new: &Contest) -> Result<()> {
    let mut waiting = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    waiting
        .retain(|contest| contest.phase == Phase::Challenge && contest.side_of(call.me.id) == Some(contest.challenger));
    let terms = |contest: &Contest| {
        let seat = contest.seat(contest.challenger.opponent());
        (
            contest.game.kind(),
            contest.game.setup().length,
            contest.shuffled,
            seat.place.id,
            seat.player.as_ref().map(|player| player.id),
        )
    };
    // A double click must not make two challenges.
    if let Some(twin) = waiting.iter().find(|contest| call.was_pressed() && terms(contest) == terms(new)) {
        return Err(say!(call.words, "challenge-already-open", id = twin.id).into());
    }
    if waiting.len() >= MOST_CHALLENGES {
        return Err(say!(call.words, "too-many-challenges", most = MOST_CHALLENGES).into());
    }
    Ok(())
}

/// The message that shows a challenge.
pub fn invitation(audience: &Audience, ping: bool) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, invited) = (contest.id, contest.challenger.opponent());
    let challenger = || audience.name(contest.challenger);
    let game = games::name(words, contest.game.kind());
    let headline = match contest.player(invited) {
        Some(_) => {
            let opponent = if ping { audience.ping(invited) } else { audience.name(invited) };
            say!(words, "challenge-named", opponent = opponent, challenger = challenger(), game = game, id = id)
        }
        None => say!(words, "challenge-open", challenger = challenger(), game = game, id = id),
    };
    let side = if contest.random_sides { "random" } else { contest.challenger.name() };
    let terms = Text::sentences([
        games::narrator(words, &contest.game).settings(contest.shuffled),
        say!(words, "challenge-sides", side = side, challenger = challenger()),
    ]);
    Message::public(Text::lines([headline, terms])).with_buttons([
        Action::new(Role::Main, say!(words, "button-accept"), format!("accept id:{id}")),
        Action::new(Role::Other, say!(words, "button-decline"), format!("decline id:{id}")),
        board::rules_button(words, contest.game.kind()),
    ])
}

/// The challenge that `/accept` or `/decline` means: one made to the caller comes before any other.
async fn find(call: &mut Call<'_>, command: &Invocation, open_ones: bool) -> Result<Contest> {
    let contest = match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let mut found = call.my_contests_here().await?;
            if open_ones {
                let open = call.tx.live_contests_seating(None, call.here.id).await?;
                found.extend(open.into_iter().filter(|contest| contest.side_of(call.me.id).is_none()));
            }
            found.retain(|contest| contest.phase == Phase::Challenge);
            prefer(&mut found, |contest| contest.waits_for(call.me.id));
            prefer(&mut found, |contest| contest.side_of(call.me.id).is_none());
            call.the_only(command, found, say!(call.words, "no-challenge"))?
        }
    };
    call.expect_phase(&contest, Phase::Challenge)?;
    let invited = contest.challenger.opponent();
    if contest.player(invited).is_some() && contest.side_of(call.me.id).is_none() {
        return Err(say!(call.words, "challenge-not-yours", opponent = name_of(call.words, &contest, invited)).into());
    }
    Ok(contest)
}

pub async fn accept(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = find(call, command, true).await?;
    if contest.side_of(call.me.id) == Some(contest.challenger) {
        return Err(say!(call.words, "accept-own", opponent = call.opponent_in(&contest)).into());
    }
    start(call, contest).await
}

/// Seats the caller and starts the game.
async fn start(call: &mut Call<'_>, mut contest: Contest) -> Result<Vec<Post>> {
    contest.seats[contest.challenger.opponent().index()].player = Some(call.me.clone());
    for side in Side::BOTH {
        let Seat { player: Some(player), place } = contest.seat(side) else { continue };
        if call.tx.running_games_of(player.id, place.community).await? >= MOST_RUNNING_GAMES {
            let player = name_of(call.words, &contest, side);
            return Err(say!(call.words, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
    }
    contest.phase = Phase::Running;
    contest.changed_at = call.now;
    call.tx.save_seats(&contest).await?;
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, Occasion::Started)))
}

pub async fn decline(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let mut contest = find(call, command, false).await?;
    let (id, challenger) = (contest.id, contest.challenger);
    let Some(my_side) = contest.side_of(call.me.id) else {
        return Err(say!(call.words, "decline-open", challenger = name_of(call.words, &contest, challenger)).into());
    };
    contest.phase = Phase::Cancelled;
    contest.changed_at = call.now;
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| {
        let words = audience.words;
        Message::public(if my_side == challenger {
            say!(words, "challenge-withdrawn", challenger = audience.name(challenger), id = id)
        } else {
            say!(
                words,
                "challenge-declined",
                challenger = audience.ping(challenger),
                opponent = audience.name(my_side),
                id = id
            )
        })
    }))
}
