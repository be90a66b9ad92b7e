//! Accessors that work across commands: the game or exercise, the named player, and the move.

use saisho_rules::cube::CubeMove;

use super::definitions::*;
use super::{MoveInput, MoveText, Pasted, PlayerName, StartText, StudyWord, TournamentField, unalias};
use crate::domain::{ExerciseId, GameId, Named, StudyId};

/// The game or exercise that a command applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game(GameId),
    Exercise(ExerciseId),
}

/// Borrows a command's `id` and `exercise` fields, where it has them. Works on `&Command` and `&mut Command`.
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
            | Command::Rematch(Rematch { id, .. })
            | Command::EditChallenge(EditChallenge { id, .. })
            | Command::Declare(Declare { id })
            | Command::Hint(Hint { id })
            | Command::Review(Review { id, .. })
            | Command::Replay(Replay { id, .. })
            | Command::Export(Export { id, .. })
            | Command::PaperCube(PaperCube { id, .. })
            | Command::Plan(Plan { id, .. })
            | Command::PlanStep(PlanStep { id, .. })
            | Command::Analyse(Analyse { id, .. })
            | Command::TypeMove(TypeMove { id, .. })
            | Command::MyView(MyView { id }) => (Some(id), None),
            // `every_value_that_an_option_offers_is_read_into_its_field` fails if a command is missing above.
            _ => (None, None),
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

    /// If the command names both a game and an exercise, the exercise wins.
    pub fn subject(&self) -> Option<Subject> {
        self.exercise_id().map(Subject::Exercise).or(self.game_id().map(Subject::Game))
    }

    pub fn may_be_about_exercise(&self) -> bool {
        subject_fields!(self).1.is_some()
    }

    /// Sets the command's game or exercise, if it has a field for that.
    pub fn about(mut self, subject: Subject) -> Self {
        match (subject, subject_fields!(&mut self)) {
            (Subject::Game(id), (Some(field), _)) => *field = Some(id),
            (Subject::Exercise(id), (_, Some(field))) => *field = Some(id),
            _ => {}
        }
        self
    }

    /// The player named in the command, for the adapter to look up.
    pub fn player(&self) -> Option<&str> {
        let name = match self {
            Self::Play(Play { opponent: name, .. })
            | Self::Challenge(Challenge { opponent: name, .. })
            | Self::LadderChallenge(LadderChallenge { opponent: name, .. })
            | Self::TournamentAdd(TournamentAdd { player: name, .. })
            | Self::TournamentRemove(TournamentRemove { player: name, .. })
            | Self::Games(Games { player: name, .. })
            | Self::Profile(Profile { player: name, .. }) => name.as_ref(),
            Self::Admin(admin) => admin.players().next(),
            _ => None,
        };
        name.map(|name| name.0.as_str())
    }

    /// The command to run once the text box that this one opens has been filled in, or its user has been picked.
    pub fn with_answer(self, answer: &str) -> Self {
        let answer = answer.trim().to_owned();
        match self {
            Self::TypeMove(TypeMove { board: board @ Some(_), at, .. }) => {
                StudyStep { step: Some(MoveText(answer)), board, at, path: None }.into()
            }
            Self::TypeMove(TypeMove { id, .. }) => Move { notation: MoveText(answer), id, exercise: None }.into(),
            Self::PasteRecord(_) => Analyse { text: Some(Pasted(answer)), ..Analyse::default() }.into(),
            Self::TournamentEdit(mut edit) => {
                match edit.ask.take() {
                    Some(TournamentField::Name) => edit.name = Some(answer),
                    Some(TournamentField::Starts) => edit.options.starts = Some(StartText(answer)),
                    None => {}
                }
                edit.into()
            }
            Self::TournamentAdd(add) => TournamentAdd { player: Some(PlayerName(answer)), ..add }.into(),
            Self::TournamentRemove(remove) => TournamentRemove { player: Some(PlayerName(answer)), ..remove }.into(),
            other => other,
        }
    }

    pub fn move_input(&self) -> Option<MoveInput> {
        Some(match self {
            Self::Roll(command) => MoveInput::Cube(CubeMove::Roll(command.direction)),
            Self::Rotate(_) => MoveInput::Cube(CubeMove::Rotate),
            Self::Move(command) => MoveInput::Written(unalias(&command.notation.0).to_owned()),
            // Keep the word "drop" in the notation, so that `/drop` cannot play any other kind of move.
            Self::Drop(command) => MoveInput::Written(format!("drop {}", command.position.0)),
            Self::Declare(_) => MoveInput::Written(self.spec().word.to_owned()),
            _ => return None,
        })
    }

    /// Converts a reply to a study board into a study step, so that its move is never played in a real game.
    pub fn on_study_board(&self, board: StudyId) -> Option<StudyStep> {
        let step = match self {
            Self::StudyStep(step) => return Some(StudyStep { board: step.board.or(Some(board)), ..step.clone() }),
            _ if self.subject().is_some() => return None,
            Self::Choose(choose) => choose.number.to_string(),
            Self::Next(_) => StudyWord::Next.name().to_owned(),
            Self::Hint(_) => StudyWord::Best.name().to_owned(),
            _ => self.move_input()?.to_string(),
        };
        Some(StudyStep { step: Some(MoveText(step)), board: Some(board), ..StudyStep::default() })
    }

    /// Whether the reply may take a while. Such replies are always private.
    pub fn is_slow(&self) -> bool {
        match self {
            Self::StudyStep(step) => step.word() == Some(StudyWord::Best),
            _ => matches!(self, Self::Hint(_) | Self::Puzzle(_) | Self::Analyse(_)),
        }
    }
}

impl StudyStep {
    pub fn word(&self) -> Option<StudyWord> {
        StudyWord::from_name(unalias(&self.step.as_ref()?.0.to_lowercase()))
    }
}

impl Pick {
    pub fn path(&self) -> &str {
        self.path.as_ref().map_or("", |path| &path.0)
    }
}

impl Admin {
    /// The players named in the command. A valid command names at most one.
    pub fn players(&self) -> impl Iterator<Item = &PlayerName> {
        [&self.ban, &self.unban, &self.annul_player, &self.restore_player].into_iter().flatten()
    }
}
