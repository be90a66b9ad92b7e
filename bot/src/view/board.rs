//! The message that shows a game: its words, its picture and its buttons.

use saisho_rules::race::Turn;
use saisho_rules::{Outcome, Reason, Side};

use super::audience::{Audience, names_in};
use super::controls::{self, Target};
use super::picture::Scene;
use super::{buttons, cards, clocks, ending, links, plans};
use crate::chat::{Capabilities, Message};
use crate::domain::{Contest, Event, Notices, Phase, TimeLimit, race, record};
use crate::games::{self, Descriptor};
use crate::text::{Text, say};

/// Why a board is posted, which decides what it says and whom it pings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Started,
    Moved,
    /// A move after which the bot at once plays the only answer.
    BeforeAutomove,
    TakenBack,
    TimedOut,
    /// The game ended without a move, as by resignation, and this side is to be told.
    Concluded {
        tell: Side,
    },
    Requested,
    /// This side has been banned.
    Forfeited(Side),
    /// This side has left the tournament.
    Withdrawn(Side),
    /// Its tournament was cancelled before it had begun.
    CalledOff,
    /// By an admin, while it was running.
    Annulled,
    /// The admin has undone that.
    Restored,
    /// The game has lost its place, and goes on in this one.
    Relocated,
}

impl Occasion {
    pub fn after_move(contest: &Contest, mover: Side) -> Self {
        // A declaration ends the game without passing the turn.
        let is_declared = contest.game.outcome().and_then(Outcome::reason) == Some(Reason::Impasse);
        if is_declared { Self::Concluded { tell: mover.opponent() } } else { Self::Moved }
    }

    /// A player's name, as a ping if this occasion calls for one.
    fn address(self, audience: &Audience, side: Side) -> Text {
        match self {
            Self::Requested | Self::BeforeAutomove => audience.name(side),
            _ => audience.ping(side),
        }
    }
}

pub fn message(audience: &Audience, occasion: Occasion) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (game, turn, viewer) = (&contest.game, contest.game.turn(), seat(audience, occasion));
    let recent = recent_turns(contest, occasion);
    let shown = contest.shown_game();
    let scene = Scene::new(&shown, viewer, audience.reader.or(contest.player(viewer)))
        .of(words, contest)
        .recalling(recent.len());
    let mut message = Message::default().with_picture(scene.picture_beside_news(words));
    let what_now = if occasion == Occasion::BeforeAutomove {
        say!(words, "board-only-move", player = audience.name(turn))
    } else if contest.waits_for_computer() {
        say!(words, "board-computer-thinks")
    } else if game.outcome().is_none() {
        // In a game across communities, only the mover's own board takes moves.
        if audience.is_place_of(turn) || audience.reader.is_none() && contest.places().count() == 1 {
            message.controls = controls::for_moves(words, Target::game(contest), game);
            message.example_move = (!Capabilities::at(audience.place).buttons)
                .then(|| games::narrator(words, game).example_move())
                .flatten();
        }
        message = message.with_buttons(buttons::in_play(audience, occasion == Occasion::Started));
        call_to_move(audience, occasion)
    } else {
        message = message.with_buttons(ending::buttons(
            words,
            contest,
            audience.reader.is_none() || contest.is_played_in(audience.place.id),
        ));
        // In fog, the cube's code was kept back until now.
        let cube = (game.setup().fog && !contest.is_fogged() && occasion != Occasion::Requested)
            .then(|| games::narrator(words, game).settings(contest.deal, true));
        Text::lines([ending::text(audience, farewell(audience, occasion)), cube.unwrap_or_default()])
    };
    // This is said before the first move, while the players can still abort the game.
    let friendly = contest
        .friendly
        .filter(|_| matches!(occasion, Occasion::Started | Occasion::Requested) && contest.is_running());
    let friendly = friendly.map(|why| ending::why_friendly(words, contest, why)).unwrap_or_default();
    let lines = [
        heading(audience),
        friendly,
        plans::played(audience),
        news(audience, occasion, &recent),
        what_now,
        clocks::both(audience),
        fine_print(audience, occasion),
    ];
    Message { text: Text::lines(lines), is_requested: occasion == Occasion::Requested, ..message }
}

/// The seat that a board is drawn and told from.
fn seat(audience: &Audience, occasion: Occasion) -> Side {
    let alone = audience.reader.map(|_| audience.viewer()).or(audience.contest.alone_in(audience.place.id));
    alone.unwrap_or_else(|| next_reader(audience.contest, occasion))
}

/// The player who has yet to see what happened. At the end of a race, that is the one who did not end it.
fn next_reader(contest: &Contest, occasion: Occasion) -> Side {
    let ends_a_race = contest.is_race() && !contest.is_running() && occasion == Occasion::Moved;
    let last_choice =
        (ends_a_race && !contest.is_against_computer()).then(|| race::since_last_choice(&contest.game, None));
    last_choice.and_then(|turns| Some(turns.first()?.mover.opponent())).unwrap_or(contest.game.turn())
}

/// The moves of a race that this board tells. The computer's reply overwrites the board before it, so against
/// the computer they go back to the person's own choice.
fn recent_turns(contest: &Contest, occasion: Occasion) -> Vec<Turn> {
    let tells_moves = matches!(occasion, Occasion::Moved | Occasion::Requested | Occasion::Restored);
    match contest.is_race() && tells_moves {
        true => race::since_last_choice(&contest.game, contest.is_against_computer().then_some(contest.challenger)),
        false => Vec::new(),
    }
}

fn heading(audience: &Audience) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (id, game) = (contest.id, &contest.game);
    let progress = games::narrator(words, game).progress();
    match (contest.is_race(), game.outcome()) {
        (true, None) => {
            say!(
                words,
                "race-heading",
                standing = games::race::standing(words, game, &names_in(words, contest)),
                id = id
            )
        }
        (true, Some(outcome)) => say!(words, "race-heading-over", id = id, aborted = outcome == Outcome::Aborted),
        (false, _) => {
            say!(words, "board-heading", id = id, game = games::name(words, game.kind()), progress = progress)
        }
    }
}

/// Whether a first board leaves out what its challenge has just said.
fn is_brief(audience: &Audience, occasion: Occasion) -> bool {
    let Audience { contest, place, .. } = *audience;
    occasion == Occasion::Started
        && Capabilities::at(place).is_sparing
        && Descriptor::of(contest.game.kind()).pieces.is_some()
}

/// Who plays and on what terms, on a board that may be the first that its reader sees.
fn fine_print(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    if !matches!(occasion, Occasion::Started | Occasion::Requested | Occasion::Relocated) {
        return Text::default();
    }
    // Nobody has accepted the game of an event, so the player who moves second must be told of it too.
    let is_told = |side| contest.event.is_some() && occasion == Occasion::Started && side != contest.game.turn();
    let [black, white] = Side::BOTH.map(|side| if is_told(side) { audience.ping(side) } else { audience.name(side) });
    let event = match &contest.event {
        Some(Event::Tournament { name, round, .. }) => {
            say!(words, "board-tournament", name = Text::quote(name), round = round.unwrap_or(0))
        }
        Some(Event::Ladder) => say!(words, "board-ladder", challenger = audience.name(contest.challenger)),
        None => Text::default(),
    };
    let players = Text::sentences([event, say!(words, "board-players", black = black, white = white)]);
    if is_brief(audience, occasion) {
        return players;
    }
    Text::sentences([players, cards::terms(words, contest, occasion == Occasion::Requested)])
}

/// What has just happened.
fn news(audience: &Audience, occasion: Occasion, recent: &[Turn]) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (narrator, turn, names) =
        (games::narrator(words, &contest.game), contest.game.turn(), names_in(words, contest));
    let score = if contest.is_race() || !contest.is_running() { Text::default() } else { narrator.score(&names) };
    // Each player of a race is told its aim before their first choice.
    let is_new_to_it = contest.waiting_for() == Some(audience.viewer()) && !contest.has_moved(audience.viewer());
    let race_aim = is_new_to_it.then(|| say!(words, "race-aim"));
    match occasion {
        Occasion::TimedOut if !contest.has_begun() => say!(words, "board-not-begun", player = audience.name(turn)),
        Occasion::Concluded { .. } if contest.game.outcome() == Some(Outcome::Aborted) => {
            say!(words, "board-left-early")
        }
        Occasion::Forfeited(side) => say!(words, "board-forfeited", player = audience.name(side)),
        Occasion::Withdrawn(side) => say!(words, "board-withdrawn", player = audience.name(side)),
        Occasion::CalledOff => say!(words, "board-called-off"),
        Occasion::Relocated => say!(words, "board-relocated"),
        Occasion::Concluded { .. } | Occasion::TimedOut | Occasion::Annulled => Text::default(),
        Occasion::TakenBack => Text::sentences([say!(words, "board-taken-back"), score]),
        _ if contest.is_race() && contest.is_untouched() => {
            let is_ahead = contest.game.checks().is_some_and(|[_, white]| white > 0);
            let head_start = || {
                say!(words, "race-head-start", black = audience.name(Side::Black), white = audience.name(Side::White))
            };
            Text::lines([race_aim, is_ahead.then(head_start)].into_iter().flatten())
        }
        _ if contest.is_race() => Text::lines([
            games::race::recap(words, recent, &names, seat(audience, occasion)),
            race_aim.unwrap_or_default(),
        ]),
        Occasion::Started if is_brief(audience, occasion) => Text::default(),
        Occasion::Started => narrator.aim(),
        Occasion::Moved | Occasion::BeforeAutomove | Occasion::Requested | Occasion::Restored => {
            let with_side =
                |side| say!(words, "player-as", player = audience.name(side), side = games::side_name(words, side));
            let mut names = names;
            if !contest.is_computer(turn.opponent()) {
                names[turn.opponent().index()] = with_side(turn.opponent());
            }
            let last_move = Text::sentences([narrator.last_move(&names, audience.viewer()), score]);
            Text::lines([move_before_the_computers(audience, occasion), last_move])
        }
    }
}

/// Where the person's own move got no board, the computer's board tells it.
fn move_before_the_computers(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, place, .. } = *audience;
    let is_untold = occasion == Occasion::Moved
        && Capabilities::at(place).is_sparing
        && contest.is_computer(contest.game.turn().opponent());
    let before = is_untold.then(|| record::rewound(&contest.game, 1)).flatten();
    before
        .map(|game| games::narrator(words, &game).last_move(&names_in(words, contest), audience.viewer()))
        .unwrap_or_default()
}

fn call_to_move(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (turn, narrator) =
        (contest.game.turn(), games::narrator_marking_traps(words, &contest.game, contest.is_race()));
    // Where the bot is a guest, a game with no limit is not even aborted, so only a limit is spoken of.
    let deadline = contest
        .alarms()
        .deadline
        .filter(|_| contest.limit != TimeLimit::NONE)
        .map(|at| say!(words, "board-deadline", deadline = Text::time(at)));
    let player =
        if contest.notices() == Notices::Channel { occasion.address(audience, turn) } else { audience.name(turn) };
    let side = games::side_name(words, turn);
    if audience.reader.is_some() && !audience.is_place_of(turn) {
        return say!(words, "board-their-turn", player = player, side = side);
    }
    let call = Text::sentences([
        say!(words, "board-turn", player = player, side = side),
        narrator.prompt(),
        deadline.unwrap_or_default(),
    ]);
    Text::lines([call, narrator.warnings()])
}

/// Pings whoever does not know yet that the game is over.
fn farewell(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let is_aborted = contest.game.outcome() == Some(Outcome::Aborted);
    let farewell_to = |side| {
        let person = if contest.is_computer(side) { contest.challenger } else { side };
        say!(words, "board-good-game", player = occasion.address(audience, person), played = !is_aborted)
    };
    let farewell_to_both = || {
        let [black, white] = Side::BOTH.map(|side| audience.ping(side));
        say!(words, "board-good-game-both", black = black, white = white)
    };
    match occasion {
        Occasion::Concluded { tell } => farewell_to(tell),
        Occasion::Forfeited(side) | Occasion::Withdrawn(side) => farewell_to(side.opponent()),
        Occasion::Moved if contest.planned_moves > 0 && !contest.is_against_computer() => farewell_to_both(),
        Occasion::Moved if contest.is_race() => farewell_to(next_reader(contest, occasion)),
        Occasion::Moved => farewell_to(contest.game.turn()),
        Occasion::TimedOut if contest.is_against_computer() => farewell_to(contest.game.turn()),
        Occasion::TimedOut => farewell_to_both(),
        _ => Text::default(),
    }
}

/// Adds an offer of the lesson to the first board of somebody who has not had this game before.
pub fn offering_lesson(audience: &Audience, mut board: Message) -> Message {
    let (words, kind) = (audience.words, audience.contest.game.kind());
    let offer = say!(words, "lesson-offer", game = games::name(words, kind), name = kind.name());
    board.text = Text::lines([board.text, offer]);
    board.with_buttons([buttons::learn(words, kind)])
}

pub fn thread_title(audience: &Audience) -> String {
    let Audience { words, contest, .. } = *audience;
    let ([black, white], game) = (names_in(words, contest), games::name(words, contest.game.kind()));
    say!(words, "thread-title", id = contest.id, game = game, black = black, white = white).plain()
}

/// The board, or the challenge, for one reader: from their own seat and with their own pieces.
pub fn in_private(audience: &Audience) -> Message {
    let Audience { words, contest, .. } = *audience;
    if contest.phase() == Phase::Offered {
        return cards::challenge(audience, false);
    }
    let mut board = message(audience, Occasion::Requested);
    let seat = say!(words, "my-view", id = contest.id, side = games::side_name(words, audience.viewer()));
    let link = audience.own_side().map(|side| contest.seat(side)).filter(|seat| seat.place.id != audience.place.id);
    board.text = Text::lines([board.text, seat]);
    board.text.0.extend(link.and_then(links::to_seat));
    // On a sparing network, the whole position in words would bury the move to make.
    Message { is_requested: false, ..board }
}
