//! What a challenge proposes: its options, with the community's defaults for those left out.

use rand::prelude::*;
use saisho_engine::Level;
use saisho_rules::cube::Cube;
use saisho_rules::{Game, Setup, Side};

use super::call::{Call, Result};
use super::computer::USUAL_LEVEL;
use crate::command::{Invocation, fold};
use crate::model::Contest;
use crate::text::{games, say};
use crate::timing::TimeLimit;

pub struct Terms {
    pub setup: Setup,
    /// The cube is still to be dealt.
    pub shuffled: bool,
    pub limit: TimeLimit,
    pub wants_rating: bool,
    /// The challenger's side, unless it is to be drawn.
    pub side: Option<Side>,
    pub level: Option<Level>,
}

/// The cube that a `cube` option names, or `None` for one that is to be dealt.
pub fn read_cube(call: &Call<'_>, typed: &str) -> Result<Option<Cube>> {
    if fold(typed).eq_ignore_ascii_case("shuffled") {
        return Ok(None);
    }
    Ok(Some(typed.parse().map_err(|error| games::explain_code(call.words, typed, &error))?))
}

impl Terms {
    pub fn asked_by(call: &Call<'_>, command: &Invocation) -> Result<Self> {
        let kind = call.game_kind(command);
        let option = |name, applies: bool| command.get(name).or(call.community.get(name).filter(|_| applies));
        let cube = option("cube", kind.has_cubes()).map(|typed| read_cube(call, typed)).transpose()?;
        let mut setup = Setup::new(kind);
        // A cube that is to be dealt has a stand-in, so that a game without cubes refuses it.
        setup.cube = cube.map(|named| named.unwrap_or(Cube::CLASSIC));
        setup.length = option("length", kind.counts_checks()).and_then(|length| length.parse().ok());
        setup.fog = command.flag("fog").unwrap_or(false);
        setup.sfen = command.get("sfen").map(str::to_owned);
        Ok(Self {
            setup,
            shuffled: cube == Some(None),
            limit: command.get("time").and_then(TimeLimit::read).unwrap_or_else(|| call.usual_limit()),
            wants_rating: command.flag("rated").unwrap_or(true),
            side: command.get("side").and_then(Side::from_name),
            level: command.number("level").or(call.request.names_the_bot.then_some(USUAL_LEVEL)).and_then(Level::new),
        })
    }

    /// The same again, with the sides swapped.
    pub fn rematch_of(earlier: &Contest, my_side: Side) -> Self {
        let Contest { shuffled, limit, wants_rating, level, .. } = *earlier;
        Self {
            setup: earlier.game.setup().clone(),
            shuffled,
            limit,
            wants_rating,
            side: Some(my_side.opponent()),
            level,
        }
    }

    /// Whether `contest` is such a game, whoever has which side.
    pub fn describe(&self, contest: &Contest) -> bool {
        let mut setup = self.setup.clone();
        setup.cube = if self.shuffled { contest.game.setup().cube } else { setup.cube };
        let is_same_game = Game::new(&setup).is_ok_and(|game| game.setup() == contest.game.setup());
        is_same_game
            && self.level == contest.level
            && (self.shuffled, self.limit, self.wants_rating) == (contest.shuffled, contest.limit, contest.wants_rating)
    }

    /// Sets the game up, dealing its cube if need be.
    pub fn game(&self, call: &Call<'_>) -> Result<Game> {
        let start_of = |setup: &Setup| Game::new(setup).map_err(|error| games::explain_setup(call.words, &error));
        let mut game = start_of(&self.setup)?;
        if self.shuffled {
            let (mut setup, mut chance) = (self.setup.clone(), call.chance());
            setup.cube = saisho_engine::fair_cube(&setup, || chance.random());
            game = start_of(&setup)?;
        }
        if game.outcome().is_some() { Err(say!(call.words, "setup-already-over").into()) } else { Ok(game) }
    }
}
