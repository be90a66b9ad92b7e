//! Who reads a message about a game, and how its players are named to them.

use saisho_render::chart::Name;
use saisho_rules::Side;

use crate::chat::{Message, Post};
use crate::domain::{HostedGame, Occupant, Place, Player, PlayerId, User};
use crate::games::Mode;
use crate::text::{Locale, Text, names, say};

pub fn player_name(locale: Locale, player: &Player) -> Text {
    if player.is_forgotten() { say!(locale, "former-player") } else { Text::name(&player.user) }
}

/// Adds "(2)" to the invited player's name if both have the same one. That happens only in a game across communities.
fn with_namesake_number(hosted: &HostedGame, side: Side, name: Text) -> Text {
    let [own, other] = [side, side.opponent()].map(|side| {
        hosted.player(side).filter(|player| !player.is_forgotten()).map(|player| names::tidied(&player.user.name))
    });
    if side == hosted.challenger || own.is_none() || own != other {
        return name;
    }
    Text::join([name, Text::words(names::number_suffix(2))], "")
}

pub fn name_of(locale: Locale, hosted: &HostedGame, side: Side) -> Text {
    match &hosted.seat(side).occupant {
        Occupant::Person(player) => with_namesake_number(hosted, side, player_name(locale, player)),
        Occupant::Computer(level) => say!(locale, "computer", level = level.number()),
        Occupant::Vacant if hosted.code().is_some() => say!(locale, "code-holder"),
        Occupant::Vacant => say!(locale, "anyone"),
    }
}

/// Black's name and White's.
pub fn names_in(locale: Locale, hosted: &HostedGame) -> [Text; 2] {
    Side::BOTH.map(|side| name_of(locale, hosted, side))
}

/// The name of whoever sits across from `reader`. To a bystander, that is the challenger.
pub fn opponent_name(locale: Locale, hosted: &HostedGame, reader: PlayerId) -> Text {
    name_of(locale, hosted, hosted.side_of(reader).map_or(hosted.challenger, Side::opponent))
}

/// The name of the game, and whether it is a race.
pub fn title(locale: Locale, hosted: &HostedGame) -> Text {
    Mode::of(hosted).title(locale, hosted.game.kind())
}

/// "Game 3, against bob".
pub fn game_label(locale: Locale, hosted: &HostedGame, reader: PlayerId) -> Text {
    let other = opponent_name(locale, hosted, reader);
    match hosted.side_of(reader) {
        Some(_) => say!(locale, "button-game-against", id = hosted.id, opponent = other),
        None => say!(locale, "button-game-by", id = hosted.id, challenger = other),
    }
}

/// A message for each place in which the game is played.
pub fn announce(hosted: &HostedGame, compose: impl Fn(&Audience) -> Message) -> Vec<Post> {
    hosted.places().map(|place| Audience::new(hosted, place).post(&compose)).collect()
}

/// The readers, in one place, of a message about a game.
pub struct Audience<'a> {
    pub locale: Locale,
    pub hosted: &'a HostedGame,
    pub place: &'a Place,
    /// The one reader of a private message.
    pub reader: Option<&'a Player>,
}

impl<'a> Audience<'a> {
    /// Everybody in a place. Moves are written in the notation of the player from whose seat the board is drawn.
    pub fn new(hosted: &'a HostedGame, place: &'a Place) -> Self {
        Self {
            locale: Locale::new(place.language).for_player(hosted.player(hosted.viewer_in(place.id))),
            hosted,
            place,
            reader: None,
        }
    }

    /// One player or watcher, wherever they are.
    pub fn private(locale: Locale, hosted: &'a HostedGame, place: &'a Place, reader: &'a Player) -> Self {
        Self { locale: locale.for_player(Some(reader)), hosted, place, reader: Some(reader) }
    }

    /// The side of a private message's reader, if they play.
    pub fn own_side(&self) -> Option<Side> {
        self.hosted.side_of(self.reader?.id)
    }

    /// Everybody in the place where `side` sits.
    pub fn at_seat(hosted: &'a HostedGame, side: Side) -> Self {
        Self::new(hosted, &hosted.seat(side).place)
    }

    pub fn post(&self, compose: impl Fn(&Self) -> Message) -> Post {
        let mut message = compose(self).marked_for(self.hosted);
        if self.reader.is_some() && !message.is_private() {
            message = message.private_if(true);
        }
        Post { place: self.place.clone(), about: Some(self.hosted.id), message }
    }

    /// The seat from which the board is seen. A private board uses its reader's seat, except in fog: there it must
    /// match the public board, or it would show other faces.
    pub fn viewer(&self) -> Side {
        let hosted = self.hosted;
        if self.reader.is_none() {
            return hosted.viewer_in(self.place.id);
        }
        let is_nearby =
            |side: &Side| hosted.seat(*side).place.community == self.place.community && !hosted.is_computer(*side);
        let side = self.own_side().or_else(|| Side::BOTH.into_iter().find(is_nearby)).unwrap_or(Side::Black);
        if hosted.is_fogged() { hosted.viewer_in(hosted.seat(side).place.id) } else { side }
    }

    pub fn name(&self, side: Side) -> Text {
        name_of(self.locale, self.hosted, side)
    }

    /// Whether the player who has that side, or who may take it, is among the readers.
    pub fn is_place_of(&self, side: Side) -> bool {
        match self.reader {
            Some(_) => self.own_side() == Some(side) || matches!(self.hosted.seat(side).occupant, Occupant::Vacant),
            None => self.hosted.seat(side).place.id == self.place.id,
        }
    }

    /// Pings the player if this is their place and they want pings, and otherwise only names them.
    pub fn ping(&self, side: Side) -> Text {
        match self.hosted.player(side) {
            Some(player)
                if self.reader.is_none()
                    && self.is_place_of(side)
                    && player.settings.wants_pings()
                    && !player.is_forgotten() =>
            {
                with_namesake_number(self.hosted, side, Text::mention(&player.user.id, &player.user.name))
            }
            _ => self.name(side),
        }
    }
}

/// For a list, where a long name is cut.
pub fn short_name(locale: Locale, player: &Player) -> Text {
    Text::name(&User::person(&player.user.id, names::shortened(&player_name(locale, player).bare())))
}

/// A name for a chart. If the fonts cannot draw it, "Player `number`" stands in.
pub fn in_picture(locale: Locale, player: &Player, number: usize) -> Name {
    Name::new(player_name(locale, player).bare(), say!(locale, "player-number", number = number).plain())
}
