//! The message that shows a game: its words, its picture and its buttons.

use saisho_rules::{Game, GameKind, Outcome, Reason, Side};

use super::call::Audience;
use super::challenge::check_race_button;
use crate::chat::{Action, Control, Message, Picture, Role};
use crate::model::{Contest, GameId, Player};
use crate::text::games::{self, Choice, Step};
use crate::text::{self, Text, Words, say};

/// Why a board is posted, which decides what it says and whom it pings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Started,
    Moved,
    /// A move after which the bot at once plays the only answer.
    Passing,
    TakenBack,
    TimedOut,
    /// The game ended off the board, and this side is to be told.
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
}

/// What a move's button is for: a game or an exercise, as it stands now.
pub struct Target {
    /// The option that names it in a command, such as `id:3`.
    pub option: String,
    pub revision: u32,
}

impl Target {
    pub fn game(contest: &Contest) -> Self {
        Self { option: format!("id:{}", contest.id), revision: contest.revision }
    }

    pub fn action(&self, role: Role, label: Text, command: &str) -> Action {
        Action::new(role, label, format!("{command} {}", self.option)).at_revision(self.revision)
    }
}

/// The game from `seat`, with the pieces that `viewer` likes, and marks for the choices made in `path`.
pub fn picture(words: Words, game: &Game, seat: Side, viewer: Option<&Player>, path: &str) -> Picture {
    let international = viewer.is_some_and(|viewer| viewer.preferences.international_pieces());
    Picture::board(words, game, seat, international, path, Text::words(games::alt_text(words, game, seat)))
}

pub fn rules_button(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Other, say!(words, "button-rules"), format!("rules game:{kind}"))
}

pub fn message(audience: &Audience, occasion: Occasion) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (game, turn) = (&contest.game, contest.game.turn());
    let narrator = games::narrator(words, game);
    let names = Side::BOTH.map(|side| audience.name(side));
    let address = |side| match occasion {
        Occasion::Requested | Occasion::Passing => audience.name(side),
        _ => audience.ping(side),
    };

    let mut lines = vec![say!(
        words,
        "board-heading",
        id = contest.id,
        game = games::name(words, game.kind()),
        progress = narrator.progress()
    )];
    if matches!(occasion, Occasion::Started | Occasion::Requested) {
        let players =
            say!(words, "board-players", black = audience.name(Side::Black), white = audience.name(Side::White));
        lines.push(Text::sentences([players, terms(words, contest)]));
    }
    let last_mover = say!(
        words,
        "player-as",
        player = audience.name(turn.opponent()),
        side = games::side_name(words, turn.opponent())
    );
    lines.push(match occasion {
        Occasion::Started => narrator.aim(),
        Occasion::TimedOut if !contest.has_begun() => say!(words, "board-not-begun", player = audience.name(turn)),
        Occasion::Concluded { .. } | Occasion::TimedOut => Text::default(),
        Occasion::TakenBack => Text::sentences([say!(words, "board-taken-back"), narrator.score(names.clone())]),
        Occasion::Moved | Occasion::Passing | Occasion::Requested => {
            Text::sentences([narrator.last_move(last_mover), narrator.score(names.clone())])
        }
    });

    let mut message =
        Message::default().with_picture(picture(words, game, contest.viewer(), contest.player(contest.viewer()), ""));
    if occasion == Occasion::Passing {
        lines.push(say!(words, "board-only-move", player = audience.name(turn)));
    } else if contest.waits_for_computer() {
        lines.push(say!(words, "board-computer-thinks"));
    } else if game.outcome().is_none() {
        let deadline =
            contest.alarms.deadline.map(|deadline| say!(words, "board-deadline", deadline = Text::time(deadline)));
        let call_to_move = say!(words, "board-turn", player = address(turn), side = games::side_name(words, turn));
        lines.push(Text::sentences([call_to_move, narrator.prompt(), deadline.unwrap_or_default()]));
        // In a game across communities, only the mover's own board takes moves.
        let step = narrator.step("").filter(|_| audience.is_place_of(turn) || contest.places().count() == 1);
        message.controls = step.map(|step| controls(words, &Target::game(contest), step)).unwrap_or_default();
        message = message.with_buttons(beside_the_moves(words, contest, occasion));
    } else {
        let farewell = |side| {
            let human = if contest.is_computer(side) { contest.challenger } else { side };
            say!(words, "board-good-game", player = address(human))
        };
        lines.push(Text::sentences([
            games::result(words, game, &names),
            match occasion {
                Occasion::Concluded { tell } => farewell(tell),
                Occasion::Moved => farewell(turn),
                Occasion::TimedOut if contest.level.is_some() => farewell(turn),
                Occasion::TimedOut => {
                    say!(words, "board-good-game-both", black = address(Side::Black), white = address(Side::White))
                }
                _ => Text::default(),
            },
        ]));
        lines.push(if contest.annulled { say!(words, "board-annulled") } else { rating_changes(audience) });
        if game.setup().fog && occasion != Occasion::Requested {
            // The cube's code was kept back until now.
            lines.push(narrator.settings(contest.shuffled));
        }
        if ended_before_the_count(contest) {
            lines.push(say!(words, "check-race-offer"));
        }
        message = message.with_buttons(afterwards(words, contest));
    }
    message.text = Text::lines(lines);
    message
}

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

fn rating_changes(audience: &Audience) -> Text {
    let words = audience.words;
    let changes = Side::BOTH.into_iter().filter_map(|side| {
        let [before, after] = audience.contest.seat(side).rating_change?;
        let change = format!("{:+}", after.value() - before.value());
        Some(say!(
            words,
            "rating-change",
            player = audience.name(side),
            rating = text::rating(words, &after),
            change = change
        ))
    });
    let changes = Text::join(changes, ", ");
    if changes.0.is_empty() { changes } else { say!(words, "board-ratings", changes = changes) }
}

pub fn show_button(words: Words, id: GameId) -> Action {
    Action::new(Role::Main, say!(words, "button-show-board"), format!("board id:{id}"))
}

fn ended_before_the_count(contest: &Contest) -> bool {
    contest.game.kind().counts_checks()
        && !contest.shuffled
        && contest.game.outcome().and_then(Outcome::reason) != Some(Reason::Checks)
}

fn afterwards(words: Words, contest: &Contest) -> Vec<Action> {
    let kind = contest.game.kind();
    let race = kind.counts_checks().then(|| check_race_button(words, kind, Some(contest.id)));
    let leaderboard = Action::new(Role::Other, say!(words, "button-leaderboard"), format!("leaderboard game:{kind}"));
    let rematch = Action::new(Role::Main, say!(words, "button-rematch"), format!("rematch id:{}", contest.id));
    let review = Action::new(Role::Other, say!(words, "button-review"), format!("review id:{}", contest.id));
    let replay = Action::new(Role::Other, say!(words, "button-replay"), format!("replay id:{}", contest.id));
    [
        Some(rematch),
        race,
        contest.has_begun().then_some(review),
        contest.has_begun().then_some(replay),
        contest.level.is_none().then_some(leaderboard),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn beside_the_moves(words: Words, contest: &Contest, occasion: Occasion) -> Vec<Action> {
    let narrator = games::narrator(words, &contest.game);
    let button = |role, label, command: &str| Action::new(role, label, format!("{command} id:{}", contest.id));
    let is_first_board = narrator.has_pieces() && occasion == Occasion::Started;
    let buttons = [
        narrator
            .may_declare()
            .then(|| button(Role::Move, say!(words, "button-declare"), "declare").at_revision(contest.revision)),
        match contest.level {
            Some(_) => Some(button(Role::Other, say!(words, "button-hint"), "hint")),
            None => narrator.has_pieces().then(|| button(Role::Other, say!(words, "button-my-view"), "view")),
        },
        is_first_board.then(|| settings_button(words)),
        Some(rules_button(words, contest.game.kind())),
        (contest.game.moves().len() > usize::from(contest.level.is_some()))
            .then(|| button(Role::Other, say!(words, "button-takeback"), "takeback").at_revision(contest.revision)),
        (contest.has_begun() && contest.level.is_none())
            .then(|| button(Role::Other, say!(words, "button-draw"), "draw")),
        Some(button(Role::Other, say!(words, "button-resign"), "resign")),
    ];
    buttons.into_iter().flatten().collect()
}

pub fn settings_button(words: Words) -> Action {
    Action::new(Role::Other, say!(words, "button-settings"), "settings")
}

fn move_action(target: &Target, choice: Choice) -> Action {
    Action {
        detail: choice.detail.map(|detail| detail.plain()),
        emoji: choice.emoji.map(str::to_owned),
        ..target.action(Role::Move, choice.label, &choice.command)
    }
}

/// Controls for exactly the choices of a step: a row of buttons, or as many even menus as they fill.
pub fn controls(words: Words, target: &Target, step: Step) -> Vec<Control> {
    let actions: Vec<Action> = step.choices.into_iter().map(|choice| move_action(target, choice)).collect();
    if !step.as_menu {
        return vec![Control::Buttons(actions)];
    }
    let menus = actions.len().div_ceil(Control::MENU_SIZE).max(1);
    let menu = |part: &[Action]| {
        let prompt = match part {
            [first, .., last] if menus > 1 => say!(
                words,
                "menu-part",
                question = step.question.clone(),
                first = first.label.clone(),
                last = last.label.clone()
            ),
            _ => step.question.clone(),
        };
        Control::Menu { prompt: prompt.plain(), actions: part.to_vec() }
    };
    actions.chunks(actions.len().div_ceil(menus).max(1)).map(menu).collect()
}
