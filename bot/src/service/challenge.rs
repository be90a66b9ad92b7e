//! Offering a game: by challenge, by invitation code, or as a rematch.

use rand::prelude::*;
use saisho_rules::{GameKind, Side};

use super::call::{Audience, Call, Result, player_name};
use super::terms::Terms;
use super::{answer, board, computer};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, GameId, Phase, Place, Player, Post, Seat};
use crate::text::{Text, Words, games, say};
use crate::timing::{Alarms, CHALLENGE_LIFE};

/// For one player in one community.
pub const MOST_CHALLENGES: usize = 20;

/// Sixteen of these make 80 bits. None can be mistaken for another.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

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
    let terms = Terms::asked_by(call, command)?;
    if let Some(id) = command.number("after").map(GameId) {
        let earlier = call.contest_by_id(id).await?;
        return follow(call, &earlier, Terms { level: earlier.level, ..terms }).await;
    }
    if terms.level.is_some() {
        if let Some(named) = call.named_user(command)?.filter(|_| !call.request.names_the_bot) {
            return Err(say!(call.words, "challenge-level-and-person", name = Text::quote(&named.name)).into());
        }
        let contest = draft(call, &terms, None, [&call.here; 2])?;
        return propose(call, &terms, contest).await;
    }
    if call.request.alone {
        let instead = computer::play_button(call.words, terms.setup.kind);
        return Err(Message::private(say!(call.words, "challenge-alone")).with_buttons([instead]).into());
    }
    let opponent = match call.named_user(command)? {
        Some(user) if user.id == call.me.user.id => return Err(say!(call.words, "challenge-self").into()),
        Some(user) if user.is_bot => {
            return Err(say!(call.words, "challenge-bot", name = Text::quote(&user.name)).into());
        }
        Some(user) => Some(call.tx.meet_player(&call.here, user).await?),
        None => None,
    };
    let contest = draft(call, &terms, opponent, [&call.here; 2])?;
    propose(call, &terms, contest).await
}

/// Stores a challenge and shows it. The computer accepts at once.
async fn propose(call: &mut Call<'_>, terms: &Terms, contest: Contest) -> Result<Vec<Post>> {
    let contest = store(call, terms, contest).await?;
    match contest.level {
        Some(_) => answer::start(call, contest).await,
        None => Ok(call.announce(&contest, |audience| invitation(audience, true))),
    }
}

/// Makes a challenge that whoever has its code may take, from anywhere.
pub async fn invite(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, terms, mut chance) = (call.words, Terms::asked_by(call, command)?, call.chance());
    let groups = [(); 4].map(|()| {
        (0..4).map(|_| char::from(CODE_LETTERS[chance.random_range(0..CODE_LETTERS.len())])).collect::<String>()
    });
    let contest = Contest { code: Some(groups.concat()), ..draft(call, &terms, None, [&call.here; 2])? };
    let contest = store(call, &terms, contest).await?;
    let (game, expiry) = (games::name(words, contest.game.kind()), Text::time(call.now + CHALLENGE_LIFE));
    let text = say!(words, "invitation-code", game = game, id = contest.id, code = groups.join("-"), expiry = expiry);
    let withdraw = Action::new(Role::Other, say!(words, "button-withdraw"), format!("decline id:{}", contest.id));
    Ok(call.answer(Message::private(text).with_buttons([withdraw])))
}

pub async fn rematch(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let earlier = match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => call
            .tx
            .last_finished_of(call.me.id, call.here.id)
            .await?
            .ok_or_else(|| say!(call.words, "no-game-to-replay"))?,
    };
    let terms = Terms::rematch_of(&earlier, call.my_side(&earlier)?);
    follow(call, &earlier, terms).await
}

/// Offers the opponent in a finished game another, each player in the same place as before.
async fn follow(call: &mut Call<'_>, earlier: &Contest, terms: Terms) -> Result<Vec<Post>> {
    let my_side = call.my_side(earlier)?;
    let (mine, theirs) = (earlier.seat(my_side), earlier.seat(my_side.opponent()));
    call.expect_phase(earlier, Phase::Finished)?;
    match call.tx.sequel_of(earlier.id).await? {
        // Both players have asked for it, so both have agreed.
        Some(sequel) if sequel.phase == Phase::Challenge && sequel.waits_for(call.me.id) && terms.describe(&sequel) => {
            answer::start(call, sequel).await
        }
        Some(sequel) => Err(say!(call.words, "sequel-exists", id = sequel.id).into()),
        None => {
            let contest = Contest {
                follows: Some(earlier.id),
                ..draft(call, &terms, theirs.player.clone(), [&mine.place, &theirs.place])?
            };
            propose(call, &terms, contest).await
        }
    }
}

/// A challenge from the caller, not yet stored.
fn draft(
    call: &Call<'_>,
    terms: &Terms,
    opponent: Option<Player>,
    [my_place, their_place]: [&Place; 2],
) -> Result<Contest> {
    call.expect_allowed_channel()?;
    if let Some(unwilling) =
        opponent.as_ref().filter(|player| player.is_forgotten() || player.preferences.refuses_challenges())
    {
        return Err(say!(call.words, "challenge-unwanted", name = player_name(call.words, unwilling)).into());
    }
    let challenger = terms.side.unwrap_or_else(|| if call.chance().random() { Side::Black } else { Side::White });
    let mut seats = [Seat::new(Some(call.me.clone()), my_place.clone()), Seat::new(opponent, their_place.clone())];
    seats.rotate_left(challenger.index());
    Ok(Contest {
        id: GameId(0),
        community: my_place.community,
        game: terms.game(call)?,
        shuffled: terms.shuffled,
        limit: terms.limit,
        wants_rating: terms.wants_rating,
        challenger,
        random_sides: terms.side.is_none(),
        level: terms.level,
        follows: None,
        code: None,
        phase: Phase::Challenge,
        revision: 0,
        seats,
        offer: None,
        alarms: Alarms { deadline: Some(call.now + CHALLENGE_LIFE), ..Alarms::default() },
        annulled: false,
        changed_at: call.now,
    })
}

async fn store(call: &mut Call<'_>, terms: &Terms, mut new: Contest) -> Result<Contest> {
    let mut waiting = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    let is_just_started =
        |contest: &&Contest| contest.level.is_some() && !contest.has_begun() && terms.describe(contest);
    if let Some(twin) = waiting.iter().find(is_just_started).filter(|_| call.was_pressed()) {
        let refusal = Message::private(say!(call.words, "computer-already-waiting", id = twin.id));
        return Err(refusal.with_buttons([board::show_button(call.words, twin.id)]).into());
    }
    waiting
        .retain(|contest| contest.phase == Phase::Challenge && contest.side_of(call.me.id) == Some(contest.challenger));
    let invited = |contest: &Contest| {
        let seat = contest.seat(contest.challenger.opponent());
        (seat.place.id, seat.player.as_ref().map(|player| player.id), contest.code.is_some())
    };
    // A double click must not make two challenges.
    if let Some(twin) = waiting
        .iter()
        .find(|contest| call.was_pressed() && invited(contest) == invited(&new) && terms.describe(contest))
    {
        return Err(say!(call.words, "challenge-already-open", id = twin.id).into());
    }
    if waiting.len() >= MOST_CHALLENGES {
        return Err(say!(call.words, "too-many-challenges", most = MOST_CHALLENGES).into());
    }
    call.tx.add_contest(&mut new).await?;
    Ok(new)
}

/// The message that shows a challenge. It never shows an invitation's code.
pub fn invitation(audience: &Audience, ping: bool) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, invited) = (contest.id, contest.challenger.opponent());
    let challenger = || audience.name(contest.challenger);
    let game = games::name(words, contest.game.kind());
    let headline = match (contest.player(invited), &contest.code) {
        (Some(_), _) => {
            let opponent = if ping { audience.ping(invited) } else { audience.name(invited) };
            say!(words, "challenge-named", opponent = opponent, challenger = challenger(), game = game, id = id)
        }
        (None, None) => say!(words, "challenge-open", challenger = challenger(), game = game, id = id),
        (None, Some(_)) => say!(words, "challenge-by-code", challenger = challenger(), game = game, id = id),
    };
    let side = if contest.random_sides { "random" } else { contest.challenger.name() };
    let terms = Text::sentences([
        board::terms(words, contest),
        say!(
            words,
            "challenge-sides",
            side = side,
            first = contest.game.turn() == contest.challenger,
            challenger = challenger()
        ),
    ]);
    let accept = Action::new(Role::Main, say!(words, "button-accept"), format!("accept id:{id}"));
    let may_accept = contest.code.is_none() && audience.is_place_of(invited);
    Message::public(Text::lines([headline, terms])).with_buttons(may_accept.then_some(accept).into_iter().chain([
        Action::new(Role::Other, say!(words, "button-decline"), format!("decline id:{id}")),
        board::rules_button(words, contest.game.kind()),
    ]))
}
