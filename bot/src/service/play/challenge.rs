//! Offering a game: by challenge, by invitation code, or as a rematch.

use rand::prelude::*;
use saisho_engine::Level;
use saisho_rules::Side;

use super::fair_help;
use super::start::start;
use super::terms::Terms;
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::{
    CHALLENGE_LIFE, Contest, Deal, Friendly, GameId, Occupant, Phase, Place, Seat, Stage, USUAL_LEVEL,
};
use crate::service::call::{Call, Result};
use crate::service::records::fair_play;
use crate::text::{Text, say};
use crate::view::audience::player_name;
use crate::view::{buttons, cards};

/// For one player in one community.
pub const MOST_CHALLENGES: usize = 20;

/// Sixteen of these make 80 bits. None can be mistaken for another.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

pub(in crate::service) async fn issue(call: &mut Call<'_>, options: &command::Challenge) -> Result<Vec<Post>> {
    let mut terms = Terms::asked_by(call, options)?;
    if call.request.is_direct && options.opponent.is_none() && !call.was_pressed() {
        terms.level = terms.level.or(Level::new(USUAL_LEVEL));
    }
    offer(call, options, terms).await
}

/// Offers a game on these terms to whomever the options name.
pub(in crate::service) async fn offer(
    call: &mut Call<'_>,
    options: &command::Challenge,
    terms: Terms,
) -> Result<Vec<Post>> {
    if let Some(id) = options.after {
        let earlier = call.contest_by_id(id).await?;
        return follow(call, &earlier, Terms { level: earlier.level(), ..terms }).await;
    }
    let words = call.words;
    if call.request.is_direct && terms.level.is_none() {
        let instead = buttons::play_computer(words, terms.setup.kind, USUAL_LEVEL);
        return Err(Message::private(say!(words, "challenge-alone")).with_buttons([instead]).into());
    }
    let opponent = match (terms.level, call.named_user(options.opponent.as_ref())?) {
        (Some(_), Some(user)) if !call.request.names_the_bot => {
            return Err(say!(words, "challenge-level-and-person", name = Text::quote(&user.name)).into());
        }
        (Some(level), _) => Occupant::Computer(level),
        (None, Some(user)) if user.id == call.me.user.id => return Err(say!(words, "challenge-self").into()),
        (None, Some(user)) if user.is_bot => {
            return Err(say!(words, "challenge-bot", name = Text::quote(&user.name)).into());
        }
        (None, Some(user)) => Occupant::Person(call.tx.find_or_add_player(&call.here, user).await?),
        (None, None) => Occupant::Vacant,
    };
    let here = call.here.clone();
    let contest = draft(call, &terms, here.clone(), Seat::new(opponent, here))?;
    propose(call, &terms, contest).await
}

/// Stores a challenge and shows it. The computer accepts at once.
async fn propose(call: &mut Call<'_>, terms: &Terms, contest: Contest) -> Result<Vec<Post>> {
    // On a position or a cube of the caller's choosing, the computer's moves would be advice.
    if contest.is_against_computer() && contest.deal == Deal::Chosen {
        fair_help::expect_no_help(call, &contest.game, 0, None).await?;
    }
    let contest = save_new(call, terms, contest).await?;
    match contest.is_against_computer() {
        true => start(call, contest).await,
        false => Ok(call.announce(&contest, |audience| cards::challenge(audience, true))),
    }
}

/// Makes a challenge that whoever has its code may take, from anywhere.
pub(in crate::service) async fn invite(call: &mut Call<'_>, options: &command::Invite) -> Result<Vec<Post>> {
    let command::Invite { game, side, cube, length, fog, sfen, handicap, time, byoyomi, rated } = options.clone();
    let asked = command::Challenge {
        game,
        side,
        cube,
        length,
        fog,
        sfen,
        handicap,
        time,
        byoyomi,
        rated,
        ..Default::default()
    };
    let (terms, here, mut chance) = (Terms::asked_by(call, &asked)?, call.here.clone(), call.service.chance());
    let groups = [(); 4].map(|()| {
        (0..4).map(|_| char::from(CODE_LETTERS[chance.random_range(0..CODE_LETTERS.len())])).collect::<String>()
    });
    let expires_at = call.now + CHALLENGE_LIFE;
    let stage = Stage::Offered { code: Some(groups.concat()), expires_at };
    let contest = Contest { stage, ..draft(call, &terms, here.clone(), Seat::new(Occupant::Vacant, here))? };
    let contest = save_new(call, &terms, contest).await?;
    Ok(call.answer(cards::invitation(call.words, &contest, groups.join("-"), expires_at).into_secret()))
}

pub(in crate::service) async fn rematch(call: &mut Call<'_>, id: Option<GameId>) -> Result<Vec<Post>> {
    let earlier = match id {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let last = call.tx.last_finished_of(call.me.id, call.here.id).await?;
            last.ok_or_else(|| say!(call.words, "no-game-to-replay"))?
        }
    };
    let terms = Terms::rematch_of(&earlier, call.my_side(&earlier)?);
    follow(call, &earlier, terms).await
}

/// Offers the opponent in a finished game another, each player in the same place as before.
async fn follow(call: &mut Call<'_>, earlier: &Contest, terms: Terms) -> Result<Vec<Post>> {
    let my_side = call.my_side(earlier)?;
    let (mine, theirs) = (earlier.seat(my_side), earlier.seat(my_side.opponent()));
    call.expect_phase(earlier, Phase::Over)?;
    // From a direct message it cannot be told whether the player is still in that community.
    if mine.place.community != call.here.community {
        return Err(say!(call.words, "rematch-elsewhere", id = earlier.id).into());
    }
    match call.tx.follow_up_of(earlier.id).await? {
        // Both players have asked for it, so both have agreed.
        Some(next) if next.phase() == Phase::Offered && next.waits_for(call.me.id) && terms.are_those_of(&next) => {
            start(call, next).await
        }
        Some(next) => Err(say!(call.words, "sequel-exists", id = next.id).into()),
        None => {
            // The command may come from an allowed channel, but the game would start where the last one was.
            for place in earlier.places() {
                let settings = call.tx.community_settings(place.community).await?;
                if !settings.allows_games_in(&place.address) {
                    return Err(say!(call.words, "rematch-channel-closed", id = earlier.id).into());
                }
            }
            let their_seat = Seat::new(theirs.occupant.clone(), theirs.place.clone());
            let contest = Contest { follows: Some(earlier.id), ..draft(call, &terms, mine.place.clone(), their_seat)? };
            propose(call, &terms, contest).await
        }
    }
}

/// A challenge from the caller, not yet stored.
fn draft(call: &mut Call<'_>, terms: &Terms, my_place: Place, their_seat: Seat) -> Result<Contest> {
    call.expect_allowed_channel()?;
    if let Some(unwilling) =
        their_seat.player().filter(|player| player.is_forgotten() || !player.settings.takes_challenges())
    {
        return Err(say!(call.words, "challenge-unwanted", name = player_name(call.words, unwilling)).into());
    }
    let challenger =
        terms.side.unwrap_or_else(|| if call.service.chance().random() { Side::Black } else { Side::White });
    let community = my_place.community;
    let mut seats = [Seat::new(Occupant::Person(call.me.clone()), my_place), their_seat];
    seats.rotate_left(challenger.index());
    Ok(Contest {
        id: GameId::default(),
        community,
        game: terms.game(call)?,
        stage: Stage::Offered { code: None, expires_at: call.now + CHALLENGE_LIFE },
        seats,
        deal: terms.deal,
        friendly: (!terms.opening.is_empty()).then_some(Friendly::SetPosition),
        limit: terms.limit,
        banks: [terms.limit.bank; 2],
        credited_moves: 0,
        won_ahead: false,
        asked_until: 0,
        planned_moves: 0,
        wants_rating: terms.wants_rating,
        challenger,
        random_sides: terms.side.is_none(),
        follows: None,
        event: None,
        // Not from the seeded source, which would give the same mark again.
        revision: Contest::first_revision(rand::random()),
        changed_at: call.now,
    })
}

/// Stores a challenge, unless it comes of a double click or its maker has too many.
async fn save_new(call: &mut Call<'_>, terms: &Terms, mut new: Contest) -> Result<Contest> {
    call.expect_nobody_banned(&new).await?;
    let mut mine = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    let is_repeat = |contest: &Contest| call.was_pressed() && terms.are_those_of(contest);
    if let Some(twin) = mine.iter().find(|old| old.is_against_computer() && !old.has_begun() && is_repeat(old)) {
        let refusal = Message::private(say!(call.words, "computer-already-waiting", id = twin.id));
        return Err(refusal.with_buttons([buttons::show_board(call.words, twin.id)]).into());
    }
    mine.retain(|contest| contest.phase() == Phase::Offered && contest.side_of(call.me.id) == Some(contest.challenger));
    let invited = |contest: &Contest| {
        let seat = contest.seat(contest.challenger.opponent());
        (seat.place.id, seat.player().map(|player| player.id), contest.code().is_some())
    };
    if let Some(twin) = mine.iter().find(|old| invited(old) == invited(&new) && is_repeat(old)) {
        return Err(say!(call.words, "challenge-already-open", id = twin.id).into());
    }
    if mine.len() >= MOST_CHALLENGES {
        return Err(say!(call.words, "too-many-challenges", most = MOST_CHALLENGES).into());
    }
    fair_play::apply_daily_limit(&mut call.tx, &mut new, call.now).await?;
    call.tx.add_contest(&mut new).await?;
    Ok(new)
}
