//! What commands have in common: the game or exercise that one is about, the player whom it names, its move.

use super::definitions::*;
use super::{PlayerName, unalias};
use crate::domain::{ExerciseId, GameId};

/// What a command is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game(GameId),
    Exercise(ExerciseId),
}

/// References to a command's `id` and `exercise` fields, each if it has one. It takes `&Command` or `&mut Command`.
macro_rules! subject_fields {
    ($command:expr) => {
        match $command {
            Command::Drop(Drop { id, exercise, .. })
            | Command::Roll(Roll { id, exercise, .. })
            | Command::Rotate(Rotate { id, exercise })
            | Command::Move(Move { id, exercise, .. })
            | Command::Pick(Pick { id, exercise, .. })
            | Command::Choose(Choose { id, exercise, .. }) => (Some(id), Some(exercise)),
            Command::Next(Next { exercise }) | Command::Solution(Solution { exercise }) => (None, Some(exercise)),
            Command::Accept(Accept { id, .. })
            | Command::Decline(Decline { id, .. })
            | Command::Board(Board { id })
            | Command::Resign(Resign { id, .. })
            | Command::Draw(Draw { id })
            | Command::Takeback(Takeback { id })
            | Command::MoreTime(MoreTime { id })
            | Command::Rematch(Rematch { id })
            | Command::Declare(Declare { id })
            | Command::Hint(Hint { id })
            | Command::Review(Review { id, .. })
            | Command::Replay(Replay { id, .. })
            | Command::Export(Export { id, .. })
            | Command::PaperCube(PaperCube { id, .. })
            | Command::Plan(Plan { id, .. })
            | Command::PlanStep(PlanStep { id, .. })
            | Command::MyView(MyView { id }) => (Some(id), None),
            Command::Play(_)
            | Command::Challenge(_)
            | Command::Games(_)
            | Command::NextGame(_)
            | Command::Lobby(_)
            | Command::Vacation(_)
            | Command::Puzzle(_)
            | Command::Leaderboard(_)
            | Command::Profile(_)
            | Command::Invite(_)
            | Command::Join(_)
            | Command::Settings(_)
            | Command::Admin(_)
            | Command::ForgetMe(_)
            | Command::Help(_)
            | Command::Rules(_)
            | Command::Learn(_)
            | Command::TournamentList(_)
            | Command::TournamentCreate(_)
            | Command::TournamentJoin(_)
            | Command::TournamentLeave(_)
            | Command::TournamentStart(_)
            | Command::TournamentStandings(_)
            | Command::TournamentCancel(_)
            | Command::TournamentExport(_)
            | Command::LadderShow(_)
            | Command::LadderJoin(_)
            | Command::LadderLeave(_)
            | Command::LadderChallenge(_) => (None, None),
        }
    };
}

impl Command {
    pub fn game_id(&self) -> Option<GameId> {
        *subject_fields!(self).0?
    }

    pub fn exercise_id(&self) -> Option<ExerciseId> {
        *subject_fields!(self).1?
    }

    /// An exercise comes first, if the command names both.
    pub fn subject(&self) -> Option<Subject> {
        self.exercise_id().map(Subject::Exercise).or(self.game_id().map(Subject::Game))
    }

    pub fn may_be_about_exercise(&self) -> bool {
        subject_fields!(self).1.is_some()
    }

    /// The same command about `subject`, if it can be about such a thing.
    pub fn about(mut self, subject: Subject) -> Self {
        match (subject, subject_fields!(&mut self)) {
            (Subject::Game(id), (Some(field), _)) => *field = Some(id),
            (Subject::Exercise(id), (_, Some(field))) => *field = Some(id),
            _ => {}
        }
        self
    }

    /// The player whom it names, for the adapter to look up.
    pub fn player(&self) -> Option<&str> {
        let name = match self {
            Self::Play(Play { opponent: name, .. })
            | Self::Challenge(Challenge { opponent: name, .. })
            | Self::LadderChallenge(LadderChallenge { opponent: name, .. })
            | Self::Games(Games { player: name, .. })
            | Self::Profile(Profile { player: name, .. }) => name.as_ref(),
            Self::Admin(admin) => admin.players().next(),
            _ => None,
        };
        name.map(|name| name.0.as_str())
    }

    /// The move that it makes, as the rules read it.
    pub fn typed_move(&self) -> Option<String> {
        Some(match self {
            Self::Move(command) => unalias(&command.notation.0).to_owned(),
            // The command's own word is part of the move, so that `/drop` never does anything but drop.
            Self::Drop(command) => format!("drop {}", command.position.0),
            Self::Roll(command) => format!("roll {}", command.direction.name()),
            Self::Rotate(_) | Self::Declare(_) => self.spec().word.to_owned(),
            _ => return None,
        })
    }

    /// Whether its answer is always private, and may take the engine a while.
    pub fn is_slow(&self) -> bool {
        matches!(self, Self::Hint(_) | Self::Puzzle(_))
    }
}

impl Pick {
    pub fn path(&self) -> &str {
        self.path.as_ref().map_or("", |path| &path.0)
    }
}

impl Admin {
    /// Each player whom it names. Only one may be.
    pub fn players(&self) -> impl Iterator<Item = &PlayerName> {
        [&self.ban, &self.unban, &self.annul_player, &self.restore_player].into_iter().flatten()
    }
}
