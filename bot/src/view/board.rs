//! The message that shows a game: its words, its picture and its buttons.

use saisho_rules::{Outcome, Reason, Side};

use super::audience::{Audience, names_in};
use super::controls::{self, Target};
use super::{buttons, cards};
use crate::chat::{Action, Message, Role};
use crate::command;
use crate::domain::{Contest, Player, RatingChange, Stage};
use crate::games::{self, Descriptor};
use crate::text::{self, Text, Words, say};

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
    let (game, turn, viewer) = (&contest.game, contest.game.turn(), contest.viewer());
    let mut message =
        Message::default().with_picture(controls::picture(words, game, viewer, contest.player(viewer), ""));
    let what_now = if occasion == Occasion::BeforeAutomove {
        say!(words, "board-only-move", player = audience.name(turn))
    } else if contest.waits_for_computer() {
        say!(words, "board-computer-thinks")
    } else if game.outcome().is_none() {
        // In a game across communities, only the mover's own board takes moves.
        if audience.is_place_of(turn) || contest.places().count() == 1 {
            message.controls = controls::for_moves(words, Target::game(contest), game);
        }
        message = message.with_buttons(buttons_in_play(words, contest, occasion));
        call_to_move(audience, occasion)
    } else {
        message = message.with_buttons(buttons_afterwards(words, contest));
        ending(audience, occasion)
    };
    Message { text: Text::lines([heading(audience, occasion), news(audience, occasion), what_now]), ..message }
}

fn heading(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (game, progress) = (games::name(words, contest.game.kind()), games::narrator(words, &contest.game).progress());
    let title = say!(words, "board-heading", id = contest.id, game = game, progress = progress);
    if !matches!(occasion, Occasion::Started | Occasion::Requested) {
        return title;
    }
    let [black, white] = names_in(words, contest);
    let players = say!(words, "board-players", black = black, white = white);
    Text::lines([title, Text::sentences([players, cards::terms(words, contest)])])
}

/// What has just happened.
fn news(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let (narrator, turn) = (games::narrator(words, &contest.game), contest.game.turn());
    let score = || narrator.score(names_in(words, contest));
    match occasion {
        Occasion::Started => narrator.aim(),
        Occasion::TimedOut if !contest.has_begun() => say!(words, "board-not-begun", player = audience.name(turn)),
        Occasion::Concluded { .. } | Occasion::TimedOut => Text::default(),
        Occasion::TakenBack => Text::sentences([say!(words, "board-taken-back"), score()]),
        Occasion::Moved | Occasion::BeforeAutomove | Occasion::Requested => {
            let (player, side) = (audience.name(turn.opponent()), games::side_name(words, turn.opponent()));
            Text::sentences([narrator.last_move(say!(words, "player-as", player = player, side = side)), score()])
        }
    }
}

fn call_to_move(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let turn = contest.game.turn();
    let deadline = contest.alarms().deadline.map(|at| say!(words, "board-deadline", deadline = Text::time(at)));
    Text::sentences([
        say!(words, "board-turn", player = occasion.address(audience, turn), side = games::side_name(words, turn)),
        games::narrator(words, &contest.game).prompt(),
        deadline.unwrap_or_default(),
    ])
}

fn ending(audience: &Audience, occasion: Occasion) -> Text {
    let Audience { words, contest, .. } = *audience;
    let game = &contest.game;
    let farewell_to = |side| {
        let person = if contest.is_computer(side) { contest.challenger } else { side };
        say!(words, "board-good-game", player = occasion.address(audience, person))
    };
    let farewell = match occasion {
        Occasion::Concluded { tell } => farewell_to(tell),
        Occasion::Moved => farewell_to(game.turn()),
        Occasion::TimedOut if contest.is_against_computer() => farewell_to(game.turn()),
        Occasion::TimedOut => {
            let [black, white] = Side::BOTH.map(|side| audience.ping(side));
            say!(words, "board-good-game-both", black = black, white = white)
        }
        _ => Text::default(),
    };
    let mut lines = vec![Text::sentences([games::result(words, game, &names_in(words, contest)), farewell])];
    match contest.stage {
        Stage::Over { annulled: true, .. } => lines.push(say!(words, "board-annulled")),
        Stage::Over { rating_changes: Some(changes), .. } => lines.push(rating_changes(audience, changes)),
        _ => {}
    }
    if game.setup().fog && occasion != Occasion::Requested {
        // The cube's code was kept back until now.
        lines.push(games::narrator(words, game).settings(contest.shuffled));
    }
    let ended_before_the_count = game.outcome().and_then(Outcome::reason) != Some(Reason::Checks);
    if Descriptor::of(game.kind()).has_check_wins() && !contest.shuffled && ended_before_the_count {
        lines.push(say!(words, "check-race-offer"));
    }
    Text::lines(lines)
}

fn rating_changes(audience: &Audience, changes: [RatingChange; 2]) -> Text {
    let words = audience.words;
    let changes = Side::BOTH.into_iter().zip(changes).map(|(side, RatingChange { before, after })| {
        let (rating, change) = (text::rating(words, &after), format!("{:+}", after.value() - before.value()));
        say!(words, "rating-change", player = audience.name(side), rating = rating, change = change)
    });
    say!(words, "board-ratings", changes = Text::join(changes, ", "))
}

fn buttons_in_play(words: Words, contest: &Contest, occasion: Occasion) -> impl Iterator<Item = Action> {
    let (kind, id, target) = (contest.game.kind(), Some(contest.id), Target::game(contest));
    let (has_pieces, against_computer) = (Descriptor::of(kind).pieces.is_some(), contest.is_against_computer());
    let may_declare = games::narrator(words, &contest.game).may_declare();
    let may_take_back = contest.game.moves().len() > usize::from(against_computer);
    [
        may_declare.then(|| target.action(Role::Move, say!(words, "button-declare"), command::Declare { id })),
        against_computer.then(|| Action::new(Role::Other, say!(words, "button-hint"), command::Hint { id })),
        (has_pieces && !against_computer)
            .then(|| Action::new(Role::Other, say!(words, "button-my-view"), command::MyView { id })),
        (has_pieces && occasion == Occasion::Started).then(|| buttons::settings(words)),
        Some(buttons::rules(words, kind)),
        may_take_back.then(|| target.action(Role::Other, say!(words, "button-takeback"), command::Takeback { id })),
        (contest.has_begun() && !against_computer)
            .then(|| Action::new(Role::Other, say!(words, "button-draw"), command::Draw { id })),
        Some(Action::new(Role::Other, say!(words, "button-resign"), command::Resign { id, confirm: None })),
    ]
    .into_iter()
    .flatten()
}

fn buttons_afterwards(words: Words, contest: &Contest) -> impl Iterator<Item = Action> {
    let (kind, id, has_begun) = (contest.game.kind(), Some(contest.id), contest.has_begun());
    let leaderboard = command::Leaderboard { game: Some(kind), ..Default::default() };
    [
        Some(Action::new(Role::Main, say!(words, "button-rematch"), command::Rematch { id })),
        Descriptor::of(kind).has_check_wins().then(|| buttons::check_race(words, kind, id)),
        has_begun.then(|| Action::new(Role::Other, say!(words, "button-review"), command::Review { id, page: None })),
        has_begun.then(|| Action::new(Role::Other, say!(words, "button-replay"), command::Replay { id, page: None })),
        (!contest.is_against_computer())
            .then(|| Action::new(Role::Other, say!(words, "button-leaderboard"), leaderboard)),
    ]
    .into_iter()
    .flatten()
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

/// The board from the reader's own seat and with their own pieces, in private.
pub fn my_view(words: Words, contest: &Contest, reader: &Player) -> Message {
    let game = &contest.game;
    // In fog, another seat would show other faces.
    let seat = contest.side_of(reader.id).filter(|_| !game.is_fogged()).unwrap_or(game.turn());
    Message::private(say!(words, "my-view", id = contest.id, side = games::side_name(words, seat)))
        .with_picture(controls::picture(words, game, seat, Some(reader), ""))
        .with_buttons([buttons::settings(words)])
}
