//! The one table of commands. Their descriptions are in `locales/*/commands.ftl`.
//!
//! A button's id is its command as text, and posted buttons never expire, so never rename a command or an option.

use std::slice::Iter;

use saisho_engine::Level;
use saisho_rules::GameKind;
use saisho_rules::shogi::Handicap;

use super::values::Field;
use super::{
    ChannelChange, CommandSpec, CubeText, Days, DraftEdit, ExportFormat, FileName, HelpTopic, MoveText, OptionKind,
    OptionSpec, Pasted, Phrase, PlayerName, RankBy, SideChoice, StartText, TableFormat, TournamentField, ZoneName,
};
use crate::domain::{
    Byoyomi, DailyHour, Delay, ExerciseId, Format, GameId, Grade, Language, Length, NotationName, Notices, OfferKind,
    Organisers, Period, Pieces, PlayerId, Season, StudyId, Switch, TimeLimit, TournamentId,
};

/// Defines a struct of options, with the [`Field`] that lists, reads and writes them in order.
macro_rules! options {
    ($(#[$meta:meta])* $variant:ident { $($field:ident $(as $name:literal)?: $type:ty, $listed:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $variant {
            $(pub $field: $type,)*
        }

        #[allow(unused_variables, reason = "a command may have no options")]
        impl Field for $variant {
            const OPTIONS: &[OptionSpec] = &concat_options::<{ 0 $(+ <$type>::OPTIONS.len())* }>(&[
                $((<$type>::OPTIONS, first!($($name,)? stringify!($field)), $listed)),*
            ]);

            fn read(values: &mut Iter<Option<String>>) -> Option<Self> {
                Some(Self { $($field: Field::read(values)?),* })
            }

            fn write(&self, values: &mut Vec<Option<String>>) {
                $(Field::write(&self.$field, values);)*
            }
        }
    };
}

/// Each row becomes a struct of the command's options, a variant of [`Command`], and an entry of [`COMMANDS`].
///
/// A row is `Type "word" in HelpTopic { options } { options that exist only for buttons }`.
/// Rows with the same first word form a group. That word alone runs the group's first command.
macro_rules! commands {
    ($(
        $(#[$meta:meta])*
        $variant:ident $word:literal $(in $topic:ident)?
        { $($field:ident $(as $name:literal)?: $type:ty),* $(,)? }
        $({ $($unlisted:ident $(as $unlisted_name:literal)?: $unlisted_type:ty),* })?
    )+) => {
        $(
            options! {
                $(#[$meta])*
                $variant {
                    $($field $(as $name)?: $type, true;)*
                    $($($unlisted $(as $unlisted_name)?: $unlisted_type, false;)*)?
                }
            }

            impl $variant {
                const TOPIC: Option<HelpTopic> = first!($(Some(HelpTopic::$topic),)? None);
                pub const SPEC: &CommandSpec = &CommandSpec { word: $word, topic: Self::TOPIC, options: Self::OPTIONS };
            }

            impl From<$variant> for Command {
                fn from(command: $variant) -> Self {
                    Self::$variant(command)
                }
            }
        )+

        /// A parsed and validated command.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command {
            $($variant($variant)),+
        }

        pub const COMMANDS: &[&CommandSpec] = &[$($variant::SPEC),+];

        impl Command {
            pub fn spec(&self) -> &'static CommandSpec {
                match self {
                    $(Self::$variant(_) => $variant::SPEC),+
                }
            }

            /// Builds the command from the text of each option, in the order of `spec`.
            pub(super) fn from_values(spec: &CommandSpec, values: &[Option<String>]) -> Option<Self> {
                match spec.word {
                    $($word => $variant::read(&mut values.iter()).map(Self::$variant),)+
                    _ => None,
                }
            }

            /// The text of each option, in the order of its spec.
            pub(super) fn values(&self) -> Vec<Option<String>> {
                let mut values = Vec::new();
                match self {
                    $(Self::$variant(command) => command.write(&mut values)),+
                }
                values
            }
        }
    };
}

/// Expands to its first argument, so that an optional macro argument can be followed by a default.
macro_rules! first {
    ($first:expr $(, $default:expr)?) => {
        $first
    };
}

/// Concatenates the options of several fields. A field with a single option gives that option its name.
const fn concat_options<const N: usize>(mut fields: &[(&[OptionSpec], &'static str, bool)]) -> [OptionSpec; N] {
    let mut all = [OptionSpec { name: "", kind: OptionKind::Text, required: false, listed: false }; N];
    let mut filled = 0;
    while let [(options, name, listed), rest @ ..] = fields {
        match options {
            [only] => all[filled] = OptionSpec { name, listed: *listed, ..*only },
            group => all.split_at_mut(filled).1.split_at_mut(group.len()).0.copy_from_slice(group),
        }
        filled += options.len();
        fields = rest;
    }
    all
}

options! {
    /// How a game is set up, for every command that starts games.
    #[derive(Default)]
    GameOptions {
        cube: Option<CubeText>, true;
        length: Option<Length>, true;
        fog: Option<bool>, true;
        sfen: Option<String>, true;
        handicap: Option<Handicap>, true;
        time: Option<TimeLimit>, true;
        byoyomi: Option<Byoyomi>, true;
        rated: Option<bool>, true;
    }
}

options! {
    /// How a tournament is held.
    #[derive(Default)]
    TournamentOptions {
        format: Option<Format>, true;
        rounds: Option<usize>, true;
        starts: Option<StartText>, true;
        repeat: Option<bool>, true;
        game: Option<GameKind>, true;
        game_options: GameOptions, true;
        takebacks: Option<bool>, true;
        vacations: Option<bool>, true;
    }
}

commands! {
    /// Like [`Challenge`], but defaults to a race, and accepts a matching open challenge if there is one.
    #[derive(Default)]
    Play "play" in Starting {
        opponent: Option<PlayerName>,
        game: Option<GameKind>,
        side: Option<SideChoice>,
        options: GameOptions,
        level: Option<Level>,
    } { after: Option<GameId> }
    /// `after` is a finished game, whose opponent gets the challenge.
    #[derive(Default)]
    Challenge "challenge" in Starting {
        opponent: Option<PlayerName>,
        game: Option<GameKind>,
        side: Option<SideChoice>,
        options: GameOptions,
        level: Option<Level>,
    } { after: Option<GameId> }
    #[derive(Default)]
    Daily "daily" in Starting { share: Option<bool> }
    Accept "accept" in Starting { id: Option<GameId> } { offer: Option<OfferKind> }
    Decline "decline" in Starting { id: Option<GameId> } { offer: Option<OfferKind> }
    Drop "drop" in Playing { position: MoveText, id: Option<GameId> } { exercise: Option<ExerciseId> }
    Roll "roll" in Playing { direction: saisho_rules::cube::Roll, id: Option<GameId> } { exercise: Option<ExerciseId> }
    #[derive(Default)]
    Rotate "rotate" in Playing { id: Option<GameId> } { exercise: Option<ExerciseId> }
    Move "move" in Playing { notation as "move": MoveText, id: Option<GameId> } { exercise: Option<ExerciseId> }
    Board "board" in Playing { id: Option<GameId> }
    #[derive(Default)]
    Games "games" in Starting { page: Option<usize>, player: Option<PlayerName> }
    NextGame "next-game" in Playing {}
    Lobby "lobby" in Starting { page: Option<usize> }
    #[derive(Default)]
    Plan "plan" in Playing { moves: Option<Phrase>, clear: Option<bool>, id: Option<GameId> }
    Vacation "vacation" in Settings { days: Option<Days> }
    Resign "resign" in Playing { id: Option<GameId> } { confirm: Option<bool> }
    Draw "draw" in Playing { id: Option<GameId> }
    Takeback "takeback" in Playing { id: Option<GameId> }
    MoreTime "moretime" in Playing { id: Option<GameId> }
    /// `level` is that of the computer, if it is to change.
    Rematch "rematch" in Starting { id: Option<GameId> } { level: Option<Level> }
    Declare "declare" in Playing { id: Option<GameId> }
    Hint "hint" in Learning { id: Option<GameId> }
    Review "review" in Learning { id: Option<GameId>, page: Option<usize> }
    #[derive(Default)]
    Analyse "analyse" in Learning { id: Option<GameId>, file: Option<FileName>, text: Option<Pasted> }
    Puzzle "puzzle" in Learning { game: Option<GameKind>, grade: Option<Grade> }
    #[derive(Default)]
    Leaderboard "leaderboard" in Records {
        game: Option<GameKind>,
        by: Option<RankBy>,
        period: Option<Period>,
        page: Option<usize>,
        season: Option<Season>,
    }
    Profile "profile" in Records { player: Option<PlayerName>, game: Option<GameKind> }
    Invite "invite" in Starting { game: Option<GameKind>, side: Option<SideChoice>, options: GameOptions }
    Join "join" in Starting { code: String }
    #[derive(Default)]
    Settings "settings" in Settings {
        pieces: Option<Pieces>,
        notation: Option<NotationName>,
        pings: Option<Switch>,
        challenges: Option<Switch>,
        automove: Option<Switch>,
        notices: Option<Notices>,
        weekly: Option<Switch>,
    }
    /// `annul-member` is `annul-player` for a button, which cannot mention anybody.
    #[derive(Default)]
    Admin "admin" in Settings {
        game: Option<GameKind>,
        cube: Option<CubeText>,
        length: Option<Length>,
        time: Option<TimeLimit>,
        channels: Option<ChannelChange>,
        threads: Option<Switch>,
        language: Option<Language>,
        timezone: Option<ZoneName>,
        annul: Option<GameId>,
        restore: Option<GameId>,
        ban: Option<PlayerName>,
        unban: Option<PlayerName>,
        annul_player as "annul-player": Option<PlayerName>,
        restore_player as "restore-player": Option<PlayerName>,
        tournaments: Option<Organisers>,
        news: Option<bool>,
        puzzle: Option<DailyHour>,
    } { annul_member as "annul-member": Option<PlayerId>, confirm: Option<bool> }
    ForgetMe "forget-me" in Settings {} { confirm: Option<bool> }
    /// Page 1 is the position before the first move.
    Replay "replay" in Records { id: Option<GameId> } { page: Option<usize> }
    Export "export" in Records { id: Option<GameId>, format: Option<ExportFormat> }
    #[derive(Default)]
    PaperCube "cube" in Learning { game: Option<GameKind>, cube: Option<CubeText>, id: Option<GameId> }
    Help "help" in Settings { game: Option<GameKind>, topic: Option<HelpTopic> }
    Rules "rules" in Learning { game: Option<GameKind>, page: Option<usize>, race: Option<bool> }
    Learn "learn" in Learning { game: Option<GameKind>, classic: Option<bool> }
    TournamentList "tournament list" in Records { page: Option<usize> }
    TournamentCreate "tournament create" in Records { name: Option<Phrase>, options: TournamentOptions }
    /// With no changes it opens a panel. `name` is no [`Phrase`], so that stray words never rename a tournament.
    #[derive(Default)]
    TournamentEdit "tournament edit" in Records {
        id: Option<TournamentId>,
        name: Option<String>,
        postpone: Option<Delay>,
        options: TournamentOptions,
    } { ask: Option<TournamentField> }
    /// `member` is `player` for a button, which cannot mention anybody.
    #[derive(Default)]
    TournamentAdd "tournament add" in Records {
        player: Option<PlayerName>,
        id: Option<TournamentId>,
    } { member: Option<PlayerId> }
    #[derive(Default)]
    TournamentRemove "tournament remove" in Records {
        player: Option<PlayerName>,
        id: Option<TournamentId>,
    } { member: Option<PlayerId>, confirm: Option<bool> }
    TournamentJoin "tournament join" in Records { id: Option<TournamentId> }
    TournamentLeave "tournament leave" in Records { id: Option<TournamentId> } { confirm: Option<bool> }
    TournamentStart "tournament start" in Records { id: Option<TournamentId> }
    TournamentStandings "tournament standings" in Records { id: Option<TournamentId>, page: Option<usize> }
    TournamentCancel "tournament cancel" in Records { id: Option<TournamentId> } { confirm: Option<bool> }
    TournamentExport "tournament export" in Records { id: Option<TournamentId>, format: Option<TableFormat> }

    LadderShow "ladder show" in Records { game: Option<GameKind>, page: Option<usize> }
    LadderJoin "ladder join" in Records { game: Option<GameKind> }
    LadderLeave "ladder leave" in Records { game: Option<GameKind> }
    /// `member` is `opponent` for a button, which cannot mention anybody.
    LadderChallenge "ladder challenge" in Records {
        opponent: Option<PlayerName>,
        game: Option<GameKind>,
    } { member: Option<PlayerId> }

    /// Shows a challenge's maker its options, with the changes that they have chosen so far.
    #[derive(Default)]
    EditChallenge "options" { id: Option<GameId> } { side: Option<SideChoice>, options: GameOptions, save: Option<bool> }
    /// The next step of a lesson.
    Next "next" {} { exercise: Option<ExerciseId> }
    /// One step of choosing a move from menus. `path` holds the choices so far.
    #[derive(Default)]
    Pick "pick" { path: Option<MoveText>, id: Option<GameId> } { exercise: Option<ExerciseId> }
    /// Picks by number from the last list of choices, on networks without buttons.
    Choose "choose" { number: usize, id: Option<GameId> } { exercise: Option<ExerciseId> }
    /// One button press in entering a planned line. `at` is one more than the moves so far, to ignore a double press.
    #[derive(Default)]
    PlanStep "plan-step" { id: Option<GameId> } {
        at: Option<usize>,
        play: Option<String>,
        path: Option<String>,
        edit: Option<DraftEdit>
    }
    /// One step on a study board: a [`StudyWord`](super::StudyWord), a move's number, or a move to try.
    /// `at` is the number of the position that it starts from (from 1), so that a double press acts only once.
    #[derive(Default)]
    StudyStep "study" { step: Option<MoveText> } { board: Option<StudyId>, at: Option<usize>, path: Option<String> }
    /// Opens a form for typing a move, in a game or on a study board.
    #[derive(Default)]
    TypeMove "type-move" { id: Option<GameId> } { board: Option<StudyId>, at: Option<usize> }
    /// Opens a form with several lines, for a record to analyse.
    PasteRecord "paste-record" {}
    /// Privately shows the board from the author's side.
    MyView "view" { id: Option<GameId> }
    Solution "solution" {} { exercise: Option<ExerciseId> }
    /// Closes the caller's lesson or puzzle.
    Stop "stop" {}
}
