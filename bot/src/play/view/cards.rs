//! Messages that wait for an answer: a challenge, an invitation, and the offer of a draw or a takeback.

use saisho_rules::Side;

use super::audience::{Audience, title};
use super::controls::Target;
use super::{buttons, ending, options};
use crate::chat::{Action, Capabilities, Message, MessageKind, Placement, Role};
use crate::command;
use crate::domain::{HostedGame, Named, Offer, Phase, Question, Resolution, Timestamp};
use crate::games::{self, Mode};
use crate::text::{self, Locale, Text, say};

/// The game's settings, its time limit, and whether it is rated.
pub fn terms(locale: Locale, hosted: &HostedGame, with_code: bool) -> Text {
    let standing = match (hosted.is_rated(), hosted.counts(), hosted.wants_rating) {
        (true, ..) => "rated",
        (_, true, true) if hosted.phase() == Phase::Offered => "known-cube",
        (_, true, _) => "casual",
        _ => "unrecorded",
    };
    let rest = say!(locale, "terms", time = text::time_limit(locale, hosted.limit), standing = standing);
    // Every race has a dealt cube and the same length, so there is only fog to tell of.
    let is_plain_race = hosted.is_race() && !hosted.is_fogged() && !with_code;
    let settings =
        (!is_plain_race).then(|| games::narrator(locale, &hosted.shown_game()).settings(hosted.deal, with_code));
    let uncounted = hosted
        .uncounted
        .filter(|_| hosted.phase() == Phase::Offered)
        .map(|why| ending::why_uncounted(locale, hosted, why));
    Text::sentences([settings, Some(rest), uncounted].into_iter().flatten())
}

/// The game in a sentence, for somebody who has never heard of it.
pub fn pitch(locale: Locale, hosted: &HostedGame) -> Text {
    Mode::of(hosted).pitch(locale, hosted.game.kind())
}

/// The card of a challenge. It never shows an invitation's code.
pub fn challenge(audience: &Audience, ping: bool) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let id = hosted.id;
    let kind = hosted.game.kind();
    let invited = hosted.challenger.opponent();
    let challenger = || audience.name(hosted.challenger);
    let game = title(locale, hosted);
    let headline = match (hosted.player(invited), hosted.code()) {
        (Some(_), _) => {
            let opponent = if ping { audience.ping(invited) } else { audience.name(invited) };
            say!(locale, "challenge-named", opponent = opponent, challenger = challenger(), game = game, id = id)
        }
        (None, None) => say!(locale, "challenge-open", challenger = challenger(), game = game, id = id),
        (None, Some(_)) => say!(locale, "challenge-by-code", challenger = challenger(), game = game, id = id),
    };

    let side = if hosted.random_sides { "random" } else { hosted.challenger.name() };
    let moves_first = hosted.first_mover() == hosted.challenger;
    let sides = say!(locale, "challenge-sides", side = side, first = moves_first, challenger = challenger());

    let is_open = hosted.code().is_none() && hosted.player(invited).is_none();
    let may_accept = hosted.code().is_none() && audience.is_place_of(invited);
    let refuse = if is_open { say!(locale, "button-withdraw") } else { say!(locale, "button-decline") };
    let actions = [
        may_accept.then(|| {
            Action::new(Role::Main, say!(locale, "button-accept"), command::Accept { id: Some(id), offer: None })
        }),
        Some(Action::new(Role::Other, refuse, command::Decline { id: Some(id), offer: None })),
        Some(buttons::rules_of(locale, hosted)),
        // Where every choice is typed, the options are as quickly given to `/play` itself.
        (hosted.has_options() && Capabilities::at(audience.place).buttons)
            .then(|| Action::new(Role::Other, say!(locale, "button-options"), options::unchanged(hosted))),
    ];
    let text = Text::lines([headline, pitch(locale, hosted), Text::sentences([terms(locale, hosted, false), sides])]);
    Message {
        kind: hosted.question().map(MessageKind::Question).unwrap_or_default(),
        ..Message::public(text)
            .with_buttons(actions.into_iter().flatten())
            .with_buttons(buttons::meanwhile(locale, kind).into_iter().filter(|_| is_open))
    }
}

/// What takes the place of the `card` of a challenge or an offer that is no longer open.
pub fn closed(audience: &Audience, card: String, question: Question, resolution: Resolution) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let challenger = audience.name(hosted.challenger);
    let game = title(locale, hosted);
    let what = say!(locale, "card-subject", question = question.name(), challenger = challenger, game = game);
    let text = say!(locale, "card-closed", what = what, fate = resolution.name(), id = hosted.id);
    Message::public(text).placed(Placement::Edit(card))
}

/// `by` has declined the challenge, or withdrawn it if it was theirs.
pub fn challenge_declined(audience: &Audience, by: Side) -> Message {
    let challenger = audience.hosted.challenger;
    Message::public(if by == challenger {
        say!(audience.locale, "challenge-withdrawn", challenger = audience.name(challenger), id = audience.hosted.id)
    } else {
        say!(
            audience.locale,
            "challenge-declined",
            challenger = audience.ping(challenger),
            opponent = audience.name(by),
            id = audience.hosted.id
        )
    })
}

/// An invitation's code, for its maker to pass on.
pub fn invitation(locale: Locale, hosted: &HostedGame, code: String, expires_at: Timestamp) -> Message {
    let id = hosted.id;
    let game = title(locale, hosted);
    let withdraw =
        Action::new(Role::Other, say!(locale, "button-withdraw"), command::Decline { id: Some(id), offer: None });
    Message::private(say!(
        locale,
        "invitation-code",
        game = game,
        id = id,
        code = code,
        expiry = Text::time(expires_at)
    ))
    .with_buttons([withdraw])
    .marked_for(hosted)
}

pub fn offer(audience: &Audience, Offer { kind, by }: Offer) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let player = audience.name(by);
    let opponent = audience.ping(by.opponent());
    let text = say!(locale, "offer-made", kind = kind.name(), player = player, opponent = opponent, id = hosted.id);
    let target = Target::game(hosted);
    let id = Some(hosted.id);
    let offer = Some(kind);
    let answers = [
        target.action(Role::Main, say!(locale, "button-accept"), command::Accept { id, offer }),
        target.action(Role::Other, say!(locale, "button-decline"), command::Decline { id, offer }),
    ];
    let card = Message::public(text).with_buttons(answers.into_iter().filter(|_| audience.is_place_of(by.opponent())));
    Message { kind: hosted.question().map(MessageKind::Question).unwrap_or_default(), ..card }
}

/// `by` has declined the offer, or withdrawn it if it was theirs.
pub fn offer_declined(audience: &Audience, offer: Offer, by: Side) -> Message {
    let kind = offer.kind.name();
    let player = audience.name(by);
    Message::public(match offer.by == by {
        true => say!(audience.locale, "offer-withdrawn", kind = kind, player = player, id = audience.hosted.id),
        false => say!(
            audience.locale,
            "offer-declined",
            kind = kind,
            player = player,
            asker = audience.ping(offer.by),
            id = audience.hosted.id
        ),
    })
}
