//! What a challenge proposes: its options, with the community's defaults for those left out.

use saisho_engine::Level;
use saisho_rules::cube::Cube;
use saisho_rules::shogi::Handicap;
use saisho_rules::{Game, GameKind, Move, Setup, Side, race};

use super::view::notices;
use super::{Context, Result};
use crate::command::{self, CubeText, GameOptions, SideChoice};
use crate::domain::{
    Alarms, CubeChoice, DEFAULT_LEVEL, Deal, Event, GameId, HostedGame, Length, Named, Occupant, Place, Seat, Stage,
    TimeLimit, Timestamp, UncountedReason,
};
use crate::games::{self, Descriptor, Options};
use crate::text::say;

pub struct Terms {
    pub setup: Setup,
    /// Played before the game starts. A cube game has no other way to start from a set position.
    pub opening: Vec<Move>,
    /// How the cube is picked. Unless the players chose it, it is still to be dealt.
    pub deal: Deal,
    pub limit: TimeLimit,
    pub wants_rating: bool,
    /// The challenger's side, or `None` for a random one.
    pub side: Option<Side>,
    pub level: Option<Level>,
}

fn time_limit(ctx: &Context<'_>, asked: &GameOptions) -> Result<TimeLimit> {
    let usual = if ctx.request.origin.is_guest { TimeLimit::NONE } else { ctx.community.time_limit() };
    let limit = match asked.byoyomi {
        Some(byoyomi) => asked.time.unwrap_or(TimeLimit::NONE).with_byoyomi(byoyomi),
        None => asked.time.or(Some(usual)),
    };
    match limit {
        None => Err(say!(ctx.locale, "byoyomi-and-increment").into()),
        Some(limit) if ctx.request.origin.is_guest && limit != TimeLimit::NONE => {
            Err(notices::guest(ctx.locale, "guest-no-clock", &ctx.request.origin).into())
        }
        Some(limit) => Ok(limit),
    }
}

fn start_position(ctx: &Context<'_>, asked: &GameOptions, kind: GameKind) -> Result<Option<String>> {
    match (asked.handicap, &asked.sfen) {
        (None, sfen) => Ok(sfen.clone()),
        (Some(_), Some(_)) => Err(say!(ctx.locale, "handicap-and-sfen").into()),
        (Some(handicap), None) if Descriptor::of(kind).options.sfen => Ok(Some(handicap.sfen())),
        (Some(_), None) => {
            Err(say!(ctx.locale, "foreign-setting", game = games::name(ctx.locale, kind), setting = "handicap").into())
        }
    }
}

/// The options that ask for a game with these terms. A handicap is given as its `sfen`.
pub fn options_of(setup: &Setup, deal: Deal, limit: TimeLimit, wants_rating: bool) -> GameOptions {
    let cube = match deal {
        Deal::Race => Some(CubeChoice::Race),
        Deal::Shuffled => Some(CubeChoice::Shuffled),
        Deal::Chosen => setup.cube.map(CubeChoice::Fixed),
    };
    GameOptions {
        cube: cube.map(|cube| CubeText(cube.to_string())),
        length: Length::ALL.iter().copied().find(|length| Some(length.moves()) == setup.length),
        fog: Some(setup.fog),
        sfen: setup.sfen.clone(),
        time: Some(limit),
        rated: Some(wants_rating),
        ..GameOptions::default()
    }
}

impl Terms {
    pub fn asked_by(ctx: &Context<'_>, asked: &command::Challenge) -> Result<Self> {
        Self::new(ctx, asked, false)
    }

    /// Like [`Self::asked_by`], but a race if the game has races and no cube is asked for.
    pub fn preferring_a_race(ctx: &Context<'_>, asked: &command::Challenge) -> Result<Self> {
        Self::new(ctx, asked, true)
    }

    fn new(ctx: &Context<'_>, challenge: &command::Challenge, prefers_race: bool) -> Result<Self> {
        let asked = &challenge.options;
        let fog = asked.fog.unwrap_or(false);
        let asked_cube = ctx.cube_choice(asked.cube.as_ref())?;
        let asks_race = asked_cube == Some(CubeChoice::Race);
        let given = Options {
            cube: asked.cube.is_some() || fog,
            length: asked.length.is_some() || asks_race,
            sfen: asked.sfen.is_some() || asked.handicap.is_some() || challenge.level == Some(Level::OUTSIDE),
        };
        let kind = challenge.game.unwrap_or_else(|| games::game_taking(given, ctx.game_or_default(None)));
        let descriptor = Descriptor::of(kind);
        let usual = &ctx.community;
        let has_race_length = asked.length.is_none_or(|length| length.moves() == race::LENGTH);
        if asks_race && !descriptor.has_races() {
            return Err(say!(ctx.locale, "race-other-game", game = games::name(ctx.locale, kind)).into());
        } else if asks_race && !has_race_length {
            return Err(say!(ctx.locale, "race-other-length", length = race::LENGTH).into());
        }
        let usual_cube = match usual.cube.filter(|_| descriptor.options.cube) {
            cube if !descriptor.has_races() => cube.filter(|cube| *cube != CubeChoice::Race),
            // A fair cube is the nearest thing to a race of another length.
            cube if prefers_race || cube == Some(CubeChoice::Race) => {
                Some(if has_race_length { CubeChoice::Race } else { CubeChoice::Shuffled })
            }
            cube => cube,
        };
        let mut setup = Setup::new(kind);
        setup.length = asked.length.or(usual.length.filter(|_| descriptor.options.length)).map(Length::moves);
        setup.fog = fog;
        setup.sfen = start_position(ctx, asked, kind)?;
        // Until a cube is dealt the classic one takes its place, so that a game without cubes refuses the option.
        let deal;
        (deal, setup.cube) = match asked_cube.or(usual_cube) {
            None => (Deal::Chosen, None),
            Some(CubeChoice::Fixed(cube)) => (Deal::Chosen, Some(cube)),
            Some(CubeChoice::Shuffled) => (Deal::Shuffled, Some(Cube::CLASSIC)),
            Some(CubeChoice::Race) => (Deal::Race, Some(Cube::CLASSIC)),
        };
        if deal == Deal::Race {
            setup.length = Some(race::LENGTH);
        }
        let level = challenge.level.or(Level::new(DEFAULT_LEVEL).filter(|_| ctx.request.names_the_bot()));
        if level == Some(Level::OUTSIDE) && !ctx.service.adviser.has_outside_engine_for(kind) {
            return Err(say!(ctx.locale, "no-outside-engine", is_set = ctx.service.adviser.outside.is_some()).into());
        }
        // Unless a side is asked for, a handicap is offered to a person and taken from the computer.
        let usual_side = asked.handicap.map(|_| if level.is_some() { Side::Black } else { Side::White });
        Ok(Self {
            setup,
            opening: Vec::new(),
            deal,
            limit: time_limit(ctx, asked)?,
            wants_rating: asked.rated.unwrap_or(true),
            side: challenge.side.map_or(usual_side, SideChoice::side),
            level,
        })
    }

    /// The terms of an earlier game, with the sides swapped unless one of them gives a handicap.
    pub fn rematch_of(earlier: &HostedGame, my_side: Side) -> Self {
        let HostedGame { deal, limit, wants_rating, .. } = *earlier;
        let setup = earlier.game.setup().clone();
        let is_handicap = setup.sfen.as_deref().and_then(Handicap::of_sfen).is_some();
        let side = Some(if is_handicap { my_side } else { my_side.opponent() });
        Self { setup, opening: Vec::new(), deal, limit, wants_rating, side, level: earlier.level() }
    }

    /// Whether a game has these terms, whoever has which side.
    pub fn matches(&self, hosted: &HostedGame) -> bool {
        let mut setup = self.setup.clone();
        setup.cube = if self.deal == Deal::Chosen { setup.cube } else { hosted.game.setup().cube };
        let is_same_game = Game::new(&setup).is_ok_and(|game| game.setup() == hosted.game.setup());
        let is_same_start = (hosted.uncounted == Some(UncountedReason::SetPosition)) != self.opening.is_empty()
            && hosted.game.moves().starts_with(&self.opening);
        is_same_game
            && is_same_start
            && self.level == hosted.level()
            && (self.deal, self.limit, self.wants_rating) == (hosted.deal, hosted.limit, hosted.wants_rating)
    }

    /// Sets the game up, dealing a shuffled cube if need be. A race gets its opening only when it starts.
    pub fn settle(&self, ctx: &Context<'_>) -> Result<GameTerms> {
        Ok(GameTerms { start: self.game(ctx)?, deal: self.deal, limit: self.limit, wants_rating: self.wants_rating })
    }

    fn game(&self, ctx: &Context<'_>) -> Result<Game> {
        let locale = ctx.locale;
        let start_of = |setup: &Setup| Game::new(setup).map_err(|error| games::explain_setup(locale, &error));
        let mut game = start_of(&self.setup)?;
        if self.deal == Deal::Shuffled {
            let mut setup = self.setup.clone();
            setup.cube = ctx.deal_cube(&setup)?;
            game = start_of(&setup)?;
        }
        let is_playable = self.opening.iter().all(|&played| game.play(played).is_ok());
        if !is_playable || game.outcome().is_some() { Err(say!(locale, "setup-already-over").into()) } else { Ok(game) }
    }
}

/// Terms from which games can be made.
#[derive(Clone, Debug)]
pub struct GameTerms {
    /// The game before its first move. A race's cube is still to be dealt.
    pub start: Game,
    pub deal: Deal,
    pub limit: TimeLimit,
    pub wants_rating: bool,
}

impl GameTerms {
    /// A game between Black and White in one place. It needs no accepting, and is not yet stored.
    pub fn between(&self, players: [Occupant; 2], place: &Place, event: Option<Event>, now: Timestamp) -> HostedGame {
        HostedGame { event, ..self.game(players.map(|player| Seat::new(player, place.clone())), now) }
    }

    pub fn game(&self, seats: [Seat; 2], now: Timestamp) -> HostedGame {
        HostedGame {
            id: GameId::default(),
            community: seats[0].place.community,
            game: self.start.clone(),
            stage: Stage::Running { offer: None, alarms: Alarms::default() },
            seats,
            deal: self.deal,
            uncounted: None,
            limit: self.limit,
            banks: [self.limit.bank; 2],
            credited_moves: 0,
            won_ahead: false,
            asked_until: 0,
            planned_moves: 0,
            wants_rating: self.wants_rating,
            challenger: Side::Black,
            random_sides: false,
            follows: None,
            event: None,
            // Not from the seeded generator, which would repeat the same value after a restore.
            revision: HostedGame::first_revision(rand::random()),
            changed_at: now,
        }
    }
}
