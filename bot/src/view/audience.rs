//! Who reads a message about a game, and how its players are named to them.

use saisho_rules::Side;

use crate::chat::{Message, Post};
use crate::domain::{Contest, Occupant, Place, Player, PlayerId};
use crate::games;
use crate::text::{Text, Words, names, say};

pub fn player_name(words: Words, player: &Player) -> Text {
    if player.is_forgotten() { say!(words, "former-player") } else { Text::quote(&player.user.name) }
}

/// A community numbers its own namesakes, but two players may come to a game from different ones.
fn told_apart(contest: &Contest, side: Side, name: Text) -> Text {
    let [own, other] = [side, side.opponent()].map(|side| {
        contest.player(side).filter(|player| !player.is_forgotten()).map(|player| names::tidied(&player.user.name))
    });
    if side == contest.challenger || own.is_none() || own != other {
        return name;
    }
    Text::join([name, Text::words(names::number_suffix(2))], "")
}

pub fn name_of(words: Words, contest: &Contest, side: Side) -> Text {
    match &contest.seat(side).occupant {
        Occupant::Person(player) => told_apart(contest, side, player_name(words, player)),
        Occupant::Computer(level) => say!(words, "computer", level = level.number()),
        Occupant::Vacant if contest.code().is_some() => say!(words, "code-holder"),
        Occupant::Vacant => say!(words, "anyone"),
    }
}

/// Black's name and White's.
pub fn names_in(words: Words, contest: &Contest) -> [Text; 2] {
    Side::BOTH.map(|side| name_of(words, contest, side))
}

/// The name of whoever sits across from `reader`. To a bystander, that is the challenger.
pub fn opponent_name(words: Words, contest: &Contest, reader: PlayerId) -> Text {
    name_of(words, contest, contest.side_of(reader).map_or(contest.challenger, Side::opponent))
}

/// The name of the game, and whether it is a race.
pub fn title(words: Words, contest: &Contest) -> Text {
    let game = games::name(words, contest.game.kind());
    if contest.is_race() { say!(words, "race-title", game = game) } else { game }
}

/// "Game 3, against bob".
pub fn game_label(words: Words, contest: &Contest, reader: PlayerId) -> Text {
    let other = opponent_name(words, contest, reader);
    match contest.side_of(reader) {
        Some(_) => say!(words, "button-game-against", id = contest.id, opponent = other),
        None => say!(words, "button-game-by", id = contest.id, challenger = other),
    }
}

/// A message for each place in which the contest is played.
pub fn announce(contest: &Contest, compose: impl Fn(&Audience) -> Message) -> Vec<Post> {
    contest.places().map(|place| Audience::new(contest, place).post(&compose)).collect()
}

/// The readers, in one place, of a message about a contest.
pub struct Audience<'a> {
    pub words: Words,
    pub contest: &'a Contest,
    pub place: &'a Place,
    /// The one reader of a private message.
    pub reader: Option<&'a Player>,
}

impl<'a> Audience<'a> {
    /// Moves are written in the notation of the player whose seat the board is drawn from.
    pub fn new(contest: &'a Contest, place: &'a Place) -> Self {
        Self {
            words: Words::new(place.language).for_player(contest.player(contest.viewer_in(place.id))),
            contest,
            place,
            reader: None,
        }
    }

    /// One player or watcher, wherever they are.
    pub fn private(words: Words, contest: &'a Contest, place: &'a Place, reader: &'a Player) -> Self {
        Self { words: words.for_player(Some(reader)), contest, place, reader: Some(reader) }
    }

    /// The side of a private message's reader, if they play.
    pub fn own_side(&self) -> Option<Side> {
        self.contest.side_of(self.reader?.id)
    }

    /// Those at the seat of `side`.
    pub fn at_seat(contest: &'a Contest, side: Side) -> Self {
        Self::new(contest, &contest.seat(side).place)
    }

    pub fn post(&self, compose: impl Fn(&Self) -> Message) -> Post {
        let mut message = compose(self).marked_for(self.contest);
        message.private |= self.reader.is_some();
        Post { place: self.place.clone(), about: Some(self.contest.id), message }
    }

    /// Whose seat the board is seen from. In private that never changes, but in fog another seat than that of the
    /// public board would show other faces.
    pub fn viewer(&self) -> Side {
        let contest = self.contest;
        if self.reader.is_none() {
            return contest.viewer_in(self.place.id);
        }
        let is_nearby =
            |side: &Side| contest.seat(*side).place.community == self.place.community && !contest.is_computer(*side);
        let side = self.own_side().or_else(|| Side::BOTH.into_iter().find(is_nearby)).unwrap_or(Side::Black);
        if contest.is_fogged() { contest.viewer_in(contest.seat(side).place.id) } else { side }
    }

    pub fn name(&self, side: Side) -> Text {
        name_of(self.words, self.contest, side)
    }

    /// Whether whoever has that side, or may take it, reads this.
    pub fn is_place_of(&self, side: Side) -> bool {
        match self.reader {
            Some(_) => self.own_side() == Some(side) || matches!(self.contest.seat(side).occupant, Occupant::Vacant),
            None => self.contest.seat(side).place.id == self.place.id,
        }
    }

    /// Pings the player if this is their place and they want pings, and otherwise only names them.
    pub fn ping(&self, side: Side) -> Text {
        match self.contest.player(side) {
            Some(player)
                if self.reader.is_none()
                    && self.is_place_of(side)
                    && player.settings.wants_pings()
                    && !player.is_forgotten() =>
            {
                told_apart(self.contest, side, Text::mention(&player.user.id, &player.user.name))
            }
            _ => self.name(side),
        }
    }
}
