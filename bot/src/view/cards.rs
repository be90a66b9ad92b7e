//! Messages that wait for an answer: a challenge, an invitation, and the offer of a draw or a takeback.

use saisho_rules::Side;

use super::audience::Audience;
use super::buttons;
use super::controls::Target;
use crate::chat::{Action, Message, Role};
use crate::domain::{Contest, Named, Offer, Timestamp};
use crate::text::{self, Text, Words, say};
use crate::{command, games};

/// The game's settings, its time limit, and whether it is rated.
pub fn terms(words: Words, contest: &Contest) -> Text {
    let standing = match (contest.is_rated(), contest.counts(), contest.wants_rating) {
        (true, ..) => "rated",
        (_, true, true) => "known-cube",
        (_, true, false) => "casual",
        _ => "unrecorded",
    };
    let rest = say!(words, "terms", time = text::time_limit(words, contest.limit), standing = standing);
    Text::sentences([games::narrator(words, &contest.game).settings(contest.shuffled), rest])
}

/// It never shows an invitation's code.
pub fn challenge(audience: &Audience, ping: bool) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, invited) = (contest.id, contest.challenger.opponent());
    let challenger = || audience.name(contest.challenger);
    let game = games::name(words, contest.game.kind());
    let headline = match (contest.player(invited), contest.code()) {
        (Some(_), _) => {
            let opponent = if ping { audience.ping(invited) } else { audience.name(invited) };
            say!(words, "challenge-named", opponent = opponent, challenger = challenger(), game = game, id = id)
        }
        (None, None) => say!(words, "challenge-open", challenger = challenger(), game = game, id = id),
        (None, Some(_)) => say!(words, "challenge-by-code", challenger = challenger(), game = game, id = id),
    };
    let side = if contest.random_sides { "random" } else { contest.challenger.name() };
    let moves_first = contest.game.turn() == contest.challenger;
    let sides = say!(words, "challenge-sides", side = side, first = moves_first, challenger = challenger());
    let accept = Action::new(Role::Main, say!(words, "button-accept"), command::Accept { id: Some(id), offer: None });
    let decline =
        Action::new(Role::Other, say!(words, "button-decline"), command::Decline { id: Some(id), offer: None });
    let may_accept = contest.code().is_none() && audience.is_place_of(invited);
    Message::public(Text::lines([headline, Text::sentences([terms(words, contest), sides])])).with_buttons(
        may_accept.then_some(accept).into_iter().chain([decline, buttons::rules(words, contest.game.kind())]),
    )
}

/// `by` has declined the challenge, or withdrawn it if it was theirs.
pub fn challenge_declined(audience: &Audience, by: Side) -> Message {
    let (words, id, challenger) = (audience.words, audience.contest.id, audience.contest.challenger);
    Message::public(if by == challenger {
        say!(words, "challenge-withdrawn", challenger = audience.name(challenger), id = id)
    } else {
        say!(words, "challenge-declined", challenger = audience.ping(challenger), opponent = audience.name(by), id = id)
    })
}

/// An invitation's code, for its maker to pass on.
pub fn invitation(words: Words, contest: &Contest, code: String, expires_at: Timestamp) -> Message {
    let (id, game) = (contest.id, games::name(words, contest.game.kind()));
    let withdraw =
        Action::new(Role::Other, say!(words, "button-withdraw"), command::Decline { id: Some(id), offer: None });
    Message::private(say!(words, "invitation-code", game = game, id = id, code = code, expiry = Text::time(expires_at)))
        .with_buttons([withdraw])
}

pub fn offer(audience: &Audience, Offer { kind, by }: Offer) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (player, opponent) = (audience.name(by), audience.ping(by.opponent()));
    let text = say!(words, "offer-made", kind = kind.name(), player = player, opponent = opponent, id = contest.id);
    let (target, id, offer) = (Target::game(contest), Some(contest.id), Some(kind));
    let answers = [
        target.action(Role::Main, say!(words, "button-accept"), command::Accept { id, offer }),
        target.action(Role::Other, say!(words, "button-decline"), command::Decline { id, offer }),
    ];
    Message::public(text).with_buttons(answers.into_iter().filter(|_| audience.is_place_of(by.opponent())))
}

/// `by` has declined the offer, or withdrawn it if it was theirs.
pub fn offer_declined(audience: &Audience, offer: Offer, by: Side) -> Message {
    let (words, id, kind, player) = (audience.words, audience.contest.id, offer.kind.name(), audience.name(by));
    Message::public(match offer.by == by {
        true => say!(words, "offer-withdrawn", kind = kind, player = player, id = id),
        false => say!(words, "offer-declined", kind = kind, player = player, asker = audience.ping(offer.by), id = id),
    })
}
