//! What a challenge proposes: its options, with the community's defaults for those left out.

use saisho_engine::Level;
use saisho_rules::cube::Cube;
use saisho_rules::{Game, Setup, Side};

use crate::command::{self, SideChoice};
use crate::domain::{Contest, CubeChoice, Length, TimeLimit, USUAL_LEVEL};
use crate::games::{self, Descriptor, Options};
use crate::service::call::{Call, Result};
use crate::text::say;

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

impl Terms {
    pub fn asked_by(call: &Call<'_>, asked: &command::Challenge) -> Result<Self> {
        let fog = asked.fog.unwrap_or(false);
        let given =
            Options { cube: asked.cube.is_some() || fog, length: asked.length.is_some(), sfen: asked.sfen.is_some() };
        let kind = asked.game.unwrap_or_else(|| games::game_taking(given, call.game_or_usual(None)));
        let (takes, usual) = (Descriptor::of(kind).options, &call.community);
        let cube = call.cube_choice(asked.cube.as_ref())?.or(usual.cube.filter(|_| takes.cube));
        let mut setup = Setup::new(kind);
        // Until a cube is dealt the classic one takes its place, so that a game without cubes refuses the option.
        setup.cube = cube.map(|choice| if let CubeChoice::Fixed(cube) = choice { cube } else { Cube::CLASSIC });
        setup.length = asked.length.or(usual.length.filter(|_| takes.length)).map(Length::moves);
        setup.fog = fog;
        setup.sfen.clone_from(&asked.sfen);
        Ok(Self {
            setup,
            shuffled: cube == Some(CubeChoice::Shuffled),
            limit: asked.time.unwrap_or(usual.time_limit()),
            wants_rating: asked.rated.unwrap_or(true),
            side: asked.side.and_then(SideChoice::side),
            level: asked.level.or(Level::new(USUAL_LEVEL).filter(|_| call.request.names_the_bot)),
        })
    }

    /// The same again, with the sides swapped.
    pub fn rematch_of(earlier: &Contest, my_side: Side) -> Self {
        let Contest { shuffled, limit, wants_rating, .. } = *earlier;
        let (setup, side) = (earlier.game.setup().clone(), Some(my_side.opponent()));
        Self { setup, shuffled, limit, wants_rating, side, level: earlier.level() }
    }

    /// Whether `contest` is such a game, whoever has which side.
    pub fn are_those_of(&self, contest: &Contest) -> bool {
        let mut setup = self.setup.clone();
        setup.cube = if self.shuffled { contest.game.setup().cube } else { setup.cube };
        let is_same_game = Game::new(&setup).is_ok_and(|game| game.setup() == contest.game.setup());
        is_same_game
            && self.level == contest.level()
            && (self.shuffled, self.limit, self.wants_rating) == (contest.shuffled, contest.limit, contest.wants_rating)
    }

    /// Sets the game up, dealing its cube if need be.
    pub fn game(&self, call: &mut Call<'_>) -> Result<Game> {
        let words = call.words;
        let start_of = |setup: &Setup| Game::new(setup).map_err(|error| games::explain_setup(words, &error));
        let mut game = start_of(&self.setup)?;
        if self.shuffled {
            let mut setup = self.setup.clone();
            setup.cube = call.deal_cube(&setup)?;
            game = start_of(&setup)?;
        }
        if game.outcome().is_some() { Err(say!(words, "setup-already-over").into()) } else { Ok(game) }
    }
}
