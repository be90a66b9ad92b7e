//! Messages that wait for an answer: a challenge, an invitation, and the offer of a draw or a takeback.

use saisho_rules::Side;

use super::audience::{Audience, title};
use super::controls::Target;
use super::{buttons, ending};
use crate::chat::{Action, Message, Role};
use crate::domain::{Contest, Fate, Named, Offer, Phase, Question, Timestamp};
use crate::text::{self, Text, Words, say};
use crate::{command, games};

/// The game's settings, its time limit, and whether it is rated.
pub fn terms(words: Words, contest: &Contest, with_code: bool) -> Text {
    let standing = match (contest.is_rated(), contest.counts(), contest.wants_rating) {
        (true, ..) => "rated",
        (_, true, true) if contest.phase() == Phase::Offered => "known-cube",
        (_, true, _) => "casual",
        _ => "unrecorded",
    };
    let rest = say!(words, "terms", time = text::time_limit(words, contest.limit), standing = standing);
    // Every race has a dealt cube and the same length, so there is only fog to tell of.
    let is_plain_race = contest.is_race() && !contest.is_fogged() && !with_code;
    let settings =
        (!is_plain_race).then(|| games::narrator(words, &contest.shown_game()).settings(contest.deal, with_code));
    let friendly = contest
        .friendly
        .filter(|_| contest.phase() == Phase::Offered)
        .map(|why| ending::why_friendly(words, contest, why));
    Text::sentences([settings, Some(rest), friendly].into_iter().flatten())
}

/// The game in a sentence, for somebody who has never heard of it.
pub fn pitch(words: Words, contest: &Contest) -> Text {
    if contest.is_race() { say!(words, "race-pitch") } else { games::pitch(words, contest.game.kind()) }
}

/// It never shows an invitation's code.
pub fn challenge(audience: &Audience, ping: bool) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, kind, invited) = (contest.id, contest.game.kind(), contest.challenger.opponent());
    let (challenger, game) = (|| audience.name(contest.challenger), title(words, contest));
    let headline = match (contest.player(invited), contest.code()) {
        (Some(_), _) => {
            let opponent = if ping { audience.ping(invited) } else { audience.name(invited) };
            say!(words, "challenge-named", opponent = opponent, challenger = challenger(), game = game, id = id)
        }
        (None, None) => say!(words, "challenge-open", challenger = challenger(), game = game, id = id),
        (None, Some(_)) => say!(words, "challenge-by-code", challenger = challenger(), game = game, id = id),
    };

    let side = if contest.random_sides { "random" } else { contest.challenger.name() };
    let moves_first = contest.first_mover() == contest.challenger;
    let sides = say!(words, "challenge-sides", side = side, first = moves_first, challenger = challenger());

    let is_open = contest.code().is_none() && contest.player(invited).is_none();
    let may_accept = contest.code().is_none() && audience.is_place_of(invited);
    let refuse = if is_open { say!(words, "button-withdraw") } else { say!(words, "button-decline") };
    let actions = [
        may_accept.then(|| {
            Action::new(Role::Main, say!(words, "button-accept"), command::Accept { id: Some(id), offer: None })
        }),
        Some(Action::new(Role::Other, refuse, command::Decline { id: Some(id), offer: None })),
        Some(buttons::rules_of(words, contest)),
        is_open.then(|| buttons::play_computer_meanwhile(words, kind)),
    ];
    let text = Text::lines([headline, pitch(words, contest), Text::sentences([terms(words, contest, false), sides])]);
    Message { asks: contest.question(), ..Message::public(text).with_buttons(actions.into_iter().flatten()) }
}

/// What takes the place of the `card` of a challenge or an offer that is no longer open.
pub fn closed(audience: &Audience, card: String, question: Question, fate: Fate) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (challenger, game) = (audience.name(contest.challenger), title(words, contest));
    let what = say!(words, "card-subject", question = question.name(), challenger = challenger, game = game);
    let text = say!(words, "card-closed", what = what, fate = fate.name(), id = contest.id);
    Message { replaces: Some(card), is_only_an_edit: true, ..Message::public(text) }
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
    let (id, game) = (contest.id, title(words, contest));
    let withdraw =
        Action::new(Role::Other, say!(words, "button-withdraw"), command::Decline { id: Some(id), offer: None });
    Message::private(say!(words, "invitation-code", game = game, id = id, code = code, expiry = Text::time(expires_at)))
        .with_buttons([withdraw])
        .marked_for(contest)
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
    let card = Message::public(text).with_buttons(answers.into_iter().filter(|_| audience.is_place_of(by.opponent())));
    Message { asks: contest.question(), ..card }
}

/// `by` has declined the offer, or withdrawn it if it was theirs.
pub fn offer_declined(audience: &Audience, offer: Offer, by: Side) -> Message {
    let (words, id, kind, player) = (audience.words, audience.contest.id, offer.kind.name(), audience.name(by));
    Message::public(match offer.by == by {
        true => say!(words, "offer-withdrawn", kind = kind, player = player, id = id),
        false => say!(words, "offer-declined", kind = kind, player = player, asker = audience.ping(offer.by), id = id),
    })
}
