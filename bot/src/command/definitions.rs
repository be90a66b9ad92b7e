//! The one definition of each command. Its descriptions are in `locales/*/commands.ftl`.

use saisho_rules::GameKind;

use super::fold;
use crate::text::Language;
use crate::timing::TimeLimit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Challenge,
    Accept,
    Decline,
    Drop,
    Roll,
    Rotate,
    Move,
    Board,
    Games,
    Resign,
    Declare,
    Draw,
    Takeback,
    MoreTime,
    Rematch,
    Profile,
    Invite,
    Join,
    Admin,
    ForgetMe,
    Settings,
    Pick,
    Choose,
    View,
    Leaderboard,
    Hint,
    Review,
    Puzzle,
    Solution,
    Learn,
    Next,
    Replay,
    Export,
    Cube,
    Help,
    Rules,
}

#[derive(Debug, PartialEq)]
pub struct CommandSpec {
    pub name: Name,
    pub word: &'static str,
    pub options: &'static [OptionSpec],
    /// Offered to players. What is not listed exists for buttons.
    pub listed: bool,
}

impl CommandSpec {
    /// The page of `/help` that lists it.
    pub fn help_topic(&self) -> &'static str {
        use Name::*;
        let [starting, playing, learning, records, settings] = HELP_TOPICS;
        match self.name {
            Challenge | Accept | Decline | Invite | Join | Rematch | Games => starting,
            Drop | Roll | Rotate | Move | Board | Resign | Draw | Takeback | MoreTime | Declare | Pick | Choose
            | View => playing,
            Learn | Next | Rules | Hint | Review | Puzzle | Solution | Cube => learning,
            Leaderboard | Profile | Replay | Export => records,
            Settings | Admin | ForgetMe | Help => settings,
        }
    }

    /// Its answer is always private, and may take the engine a while.
    pub fn is_slow(&self) -> bool {
        matches!(self.name, Name::Hint | Name::Puzzle)
    }

    pub fn listed_options(&self) -> impl Iterator<Item = &'static OptionSpec> + use<> {
        self.options.iter().filter(|option| option.listed)
    }

    pub fn subcommand(&self) -> Option<&'static OptionSpec> {
        self.options.iter().find(|option| matches!(option.kind, OptionKind::Subcommand(_)))
    }
}

#[derive(Debug, PartialEq)]
pub struct OptionSpec {
    pub name: &'static str,
    pub kind: OptionKind,
    pub required: bool,
    /// Offered to players. What is not listed exists for buttons.
    pub listed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionKind {
    /// One of these words, straight after the command.
    Subcommand(&'static [&'static str]),
    Choice(&'static [&'static str]),
    Game,
    Player,
    GameId,
    /// A whole number from 1.
    Number,
    Flag,
    Cube,
    Move,
    Text,
    Time,
}

impl OptionKind {
    /// Every value that it takes, if they can be listed.
    pub fn choices(self) -> Vec<&'static str> {
        match self {
            Self::Subcommand(choices) | Self::Choice(choices) => choices.to_vec(),
            Self::Game => GameKind::ALL.iter().map(|kind| kind.name()).collect(),
            Self::Flag => vec!["yes", "no"],
            Self::Player | Self::GameId | Self::Number | Self::Cube | Self::Move | Self::Text | Self::Time => {
                Vec::new()
            }
        }
    }

    /// Whether a value may hold spaces, and is left for the service to judge.
    pub fn is_free_text(self) -> bool {
        matches!(self, Self::Player | Self::Cube | Self::Move | Self::Text)
    }

    /// The value in its one spelling, or `None` if this kind of option cannot take it.
    pub(super) fn read(self, typed: &str) -> Option<String> {
        if self.is_free_text() {
            return Some(typed.to_owned());
        }
        if self == Self::Time {
            return TimeLimit::read(&fold(typed)).map(|limit| limit.to_string());
        }
        let word = fold(typed).to_lowercase().replace([' ', '-', '_'], "");
        let word = match (self, word.as_str()) {
            (Self::GameId | Self::Number, _) => {
                let number: u32 = fold(typed).trim_start_matches('#').parse().ok()?;
                return (number > 0).then(|| number.to_string());
            }
            (Self::Flag, "true" | "on" | "y" | "1") => "yes",
            (Self::Flag, "false" | "off" | "n" | "0") => "no",
            (Self::Choice(_), "yes" | "true") => "on",
            (Self::Choice(_), "no" | "false") => "off",
            (Self::Subcommand(_), "forward" | "forwards") => "front",
            (Self::Game, word) if word != "shogi" => word.trim_end_matches("shogi"),
            (_, word) => word,
        };
        self.choices().into_iter().find(|choice| choice.replace('-', "") == word).map(str::to_owned)
    }
}

const fn optional(name: &'static str, kind: OptionKind) -> OptionSpec {
    OptionSpec { name, kind, required: false, listed: true }
}

const fn required(name: &'static str, kind: OptionKind) -> OptionSpec {
    OptionSpec { name, kind, required: true, listed: true }
}

const fn unlisted(name: &'static str, kind: OptionKind) -> OptionSpec {
    OptionSpec { name, kind, required: false, listed: false }
}

const fn command(name: Name, word: &'static str, options: &'static [OptionSpec]) -> CommandSpec {
    CommandSpec { name, word, options, listed: true }
}

const fn for_buttons(name: Name, word: &'static str, options: &'static [OptionSpec]) -> CommandSpec {
    CommandSpec { name, word, options, listed: false }
}

const ID: OptionSpec = optional("id", OptionKind::GameId);
const GAME: OptionSpec = optional("game", OptionKind::Game);
const PAGE: OptionSpec = optional("page", OptionKind::Number);

const SIDE: OptionSpec = optional("side", OptionKind::Choice(&["black", "white", "random"]));
const CUBE: OptionSpec = optional("cube", OptionKind::Cube);
const LENGTH: OptionSpec = optional("length", OptionKind::Choice(&["20", "50", "100"]));
const FOG: OptionSpec = optional("fog", OptionKind::Flag);
const SFEN: OptionSpec = optional("sfen", OptionKind::Text);
const TIME: OptionSpec = optional("time", OptionKind::Time);
const RATED: OptionSpec = optional("rated", OptionKind::Flag);
const EXERCISE: OptionSpec = unlisted("exercise", OptionKind::Number);
const CONFIRM: OptionSpec = unlisted("confirm", OptionKind::Flag);
const OFFER: OptionSpec = unlisted("offer", OptionKind::Choice(&["draw", "takeback"]));
/// A setting's first choice is its default.
const USUALLY_ON: OptionKind = OptionKind::Choice(&["on", "off"]);
const USUALLY_OFF: OptionKind = OptionKind::Choice(&["off", "on"]);

pub const HELP_TOPICS: [&str; 5] = ["starting", "playing", "learning", "records", "settings"];

pub static COMMANDS: &[CommandSpec] = &[
    command(
        Name::Challenge,
        "challenge",
        &[
            optional("opponent", OptionKind::Player),
            GAME,
            SIDE,
            CUBE,
            LENGTH,
            FOG,
            SFEN,
            TIME,
            RATED,
            optional("level", OptionKind::Choice(&["1", "2", "3", "4", "5"])),
            unlisted("after", OptionKind::GameId),
        ],
    ),
    command(Name::Accept, "accept", &[ID, OFFER]),
    command(Name::Decline, "decline", &[ID, OFFER]),
    command(Name::Drop, "drop", &[required("position", OptionKind::Move), ID, EXERCISE]),
    command(
        Name::Roll,
        "roll",
        &[required("direction", OptionKind::Subcommand(&["left", "right", "front"])), ID, EXERCISE],
    ),
    command(Name::Rotate, "rotate", &[ID, EXERCISE]),
    command(Name::Move, "move", &[required("move", OptionKind::Move), ID, EXERCISE]),
    command(Name::Board, "board", &[ID]),
    command(Name::Games, "games", &[PAGE]),
    command(Name::Resign, "resign", &[ID, CONFIRM]),
    command(Name::Draw, "draw", &[ID]),
    command(Name::Takeback, "takeback", &[ID]),
    command(Name::MoreTime, "moretime", &[ID]),
    command(Name::Rematch, "rematch", &[ID]),
    command(Name::Declare, "declare", &[ID]),
    command(Name::Hint, "hint", &[ID]),
    command(Name::Review, "review", &[ID, PAGE]),
    command(Name::Puzzle, "puzzle", &[GAME, optional("grade", OptionKind::Choice(&["easy", "medium", "hard"]))]),
    command(
        Name::Leaderboard,
        "leaderboard",
        &[
            GAME,
            optional("by", OptionKind::Choice(&["wins", "check-wins", "mates", "checks", "rating"])),
            optional("period", OptionKind::Choice(&["week", "month", "all"])),
            PAGE,
        ],
    ),
    command(Name::Profile, "profile", &[optional("player", OptionKind::Player), GAME]),
    command(Name::Invite, "invite", &[GAME, SIDE, CUBE, LENGTH, FOG, SFEN, TIME, RATED]),
    command(Name::Join, "join", &[required("code", OptionKind::Text)]),
    command(
        Name::Settings,
        "settings",
        &[
            optional("pieces", OptionKind::Choice(&["kanji", "international"])),
            optional("notation", OptionKind::Choice(&["western", "usi", "japanese"])),
            optional("pings", USUALLY_ON),
            optional("challenges", USUALLY_ON),
            optional("automove", USUALLY_OFF),
        ],
    ),
    command(
        Name::Admin,
        "admin",
        &[
            GAME,
            CUBE,
            LENGTH,
            TIME,
            optional("channels", OptionKind::Choice(&["add", "remove", "all"])),
            optional("threads", USUALLY_OFF),
            optional("language", OptionKind::Choice(Language::NAMES)),
            optional("annul", OptionKind::GameId),
        ],
    ),
    command(Name::ForgetMe, "forget-me", &[CONFIRM]),
    command(Name::Replay, "replay", &[ID, unlisted("page", OptionKind::Number)]),
    command(Name::Export, "export", &[ID, optional("format", OptionKind::Choice(&["text", "kif", "kifu"]))]),
    command(Name::Cube, "cube", &[GAME, CUBE, ID]),
    command(Name::Help, "help", &[GAME, optional("topic", OptionKind::Choice(&HELP_TOPICS))]),
    command(Name::Rules, "rules", &[GAME, PAGE]),
    command(Name::Learn, "learn", &[GAME]),
    for_buttons(Name::Next, "next", &[EXERCISE]),
    for_buttons(Name::Pick, "pick", &[optional("path", OptionKind::Move), ID, EXERCISE]),
    for_buttons(Name::Choose, "choose", &[required("number", OptionKind::Number), ID, EXERCISE]),
    for_buttons(Name::View, "view", &[ID]),
    for_buttons(Name::Solution, "solution", &[EXERCISE]),
];
