//! A puzzle, a lesson or the daily race: a position that one player works on alone.
//!
//! [`Assignment`] and its parts are stored as JSON, so a new field needs a default.

use std::time::Duration;

use jiff::civil::Weekday;
use saisho_rules::{Game, Side};
use serde::{Deserialize, Serialize};
use sqlx::query;
use sqlx::types::Json;

use crate::chat::{Action, CardStyle, Message, Post};
use crate::command::Subject;
use crate::db::{self, Tx};
use crate::domain::{Address, ExerciseId, Grade, Place, PlaceId, Player, Record, Timestamp, race};
use crate::games::{Lesson, Preview};
use crate::play::view::audience::player_name;
use crate::play::view::controls::Target;
use crate::play::view::picture::Scene;
use crate::play::{self, Context, Hook};
use crate::text::{Locale, Text, say};

/// The player's side in an exercise that is a race. The computer has the other.
pub const RACER: Side = saisho_engine::race::daily::PLAYER;

/// For this long after a player last used an exercise, a move that they type is probably meant for it.
const RECENT_USE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: ExerciseId,
    pub task: Assignment,
    pub game: Game,
    /// Rises with every change of position. A button plays only at the revision that it names.
    pub revision: u32,
    pub used_at: Timestamp,
    /// The choices last shown. On a network without buttons, the player picks one by its number.
    pub choices: Vec<Action>,
}

impl Exercise {
    pub fn lesson(&self) -> Lesson {
        Lesson { kind: self.game.kind(), is_race: self.task.is_race() }
    }

    pub fn was_just_used(&self, now: Timestamp) -> bool {
        now.since(self.used_at) <= RECENT_USE
    }

    /// How much of each move's effect is previewed. Outside a race, more than the face would give the answer away.
    pub fn preview(&self) -> Preview {
        if self.task.is_race() { Preview::Race } else { Preview::Face }
    }

    /// What its move buttons act on.
    pub fn target(&self) -> Target {
        Target { subject: Subject::Exercise(self.id), revision: self.revision, preview: self.preview() }
    }

    /// Its position, seen from the side to move.
    pub fn scene(&self, reader: &Player) -> Scene<'_> {
        let mut scene = Scene::new(&self.game, self.game.turn(), Some(reader));
        scene.style.is_race = self.task.is_race();
        scene.with_cards(if self.task.is_race() { CardStyle::Full } else { CardStyle::Faces })
    }

    /// Its position as a race against the computer, with the moves since the player's last choice.
    pub fn race_scene(&self, locale: Locale, reader: &Player) -> Scene<'_> {
        let recent = race::since_last_choice(&self.game, RACER);
        let mut scene = Scene::new(&self.game, RACER, Some(reader)).with_recent_moves(recent.len());
        scene.style.is_race = true;
        scene.style.names = racers(locale, reader).map(Some);
        scene
    }

    pub fn advance(&mut self, game: Game, task: Assignment) {
        self.game = game;
        self.task = task;
        self.revision += 1;
    }
}

/// Black's name and White's, in an exercise that is a race.
pub fn racers(locale: Locale, reader: &Player) -> [Text; 2] {
    [say!(locale, "computer-in-picture"), player_name(locale, reader)]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assignment {
    Puzzle(Attempt),
    /// A step of the game's lesson, counted from 0. Once it is done, the position is that after the move.
    Lesson {
        step: usize,
        is_done: bool,
        /// The step belongs to the check race's lesson rather than the classic game's.
        #[serde(default)]
        is_race: bool,
    },
    /// The short game against the computer that ends the check race's lesson.
    Race,
    Daily(DailyRun),
}

/// One run through a day's race.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DailyRun {
    pub day: i64,
    /// False for the first try, which counts.
    pub is_practice: bool,
}

impl Assignment {
    pub fn is_race(&self) -> bool {
        matches!(self, Self::Race | Self::Daily(_) | Self::Lesson { is_race: true, .. })
    }
}

impl Grade {
    /// The grade of the daily puzzle, which rises from Monday to the weekend.
    pub fn of_day(day: i64) -> Self {
        match Timestamp::start_of(day).to_utc().weekday() {
            Weekday::Monday | Weekday::Tuesday => Self::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Self::Medium,
            Weekday::Saturday | Weekday::Sunday => Self::Hard,
        }
    }
}

impl From<Grade> for saisho_engine::Grade {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Easy => Self::Easy,
            Grade::Medium => Self::Medium,
            Grade::Hard => Self::Hard,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzle {
    pub start: Record,
    /// Counts only the solver's moves.
    pub moves_to_mate: u16,
    /// The main line, with both sides' moves.
    pub solution: Vec<String>,
}

/// A player's try at a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub grade: Grade,
    /// The day, if this is a daily puzzle.
    pub day: Option<i64>,
    pub moves_left: u16,
}

impl From<saisho_engine::Puzzle> for Puzzle {
    fn from(puzzle: saisho_engine::Puzzle) -> Self {
        Self {
            start: Record::of(&puzzle.game),
            moves_to_mate: puzzle.moves_to_mate,
            solution: puzzle.solution.iter().map(ToString::to_string).collect(),
        }
    }
}

/// An exercise as it is stored, in JSON. A new field needs a default.
#[derive(Serialize, Deserialize)]
struct Stored {
    task: Assignment,
    position: Record,
    revision: u32,
    choices: Vec<Action>,
}

impl From<&Exercise> for Stored {
    fn from(Exercise { task, game, revision, choices, .. }: &Exercise) -> Self {
        Self { task: task.clone(), position: Record::of(game), revision: *revision, choices: choices.clone() }
    }
}

/// The exercise that a player has open in a place. In a direct chat that may be one that was sent there from a room.
pub async fn find(tx: &mut Tx, player: &Player, place: &Place, is_direct: bool) -> db::Result<Option<Exercise>> {
    let inbox = Address::of_user(place.address.network, &player.user.id);
    let inbox = if is_direct { tx.find_place(&inbox).await? } else { None };
    let row = query! {
        r#"SELECT id AS "id!", state, touched_at FROM exercises WHERE player_id = ? AND place_id IN (?, ?)
               AND NOT is_closed
           ORDER BY touched_at DESC, id DESC"#,
        player.id, place.id, inbox.map(|inbox| inbox.id)
    };
    let Some(row) = row.fetch_optional(tx.conn()).await? else { return Ok(None) };
    let Stored { task, position, revision, choices } = serde_json::from_str(&row.state)?;
    Ok(Some(Exercise { id: row.id, task, game: tx.replay_once(position)?, revision, used_at: row.touched_at, choices }))
}

/// The exercise that the caller has open here.
pub async fn of_caller(ctx: &mut Context<'_>) -> db::Result<Option<Exercise>> {
    find(&mut ctx.tx, &ctx.me, &ctx.here, ctx.request.origin.is_direct).await
}

/// Opens an exercise for the caller, in place of any that they had open here.
pub async fn open(ctx: &mut Context<'_>, task: Assignment, game: Game) -> db::Result<Exercise> {
    open_in(ctx, ctx.here.id, task, game).await
}

pub async fn open_in(ctx: &mut Context<'_>, place: PlaceId, task: Assignment, game: Game) -> db::Result<Exercise> {
    let exercise =
        Exercise { id: ExerciseId::default(), task, game, revision: 0, used_at: ctx.now, choices: Vec::new() };
    let replace = query! {
        "REPLACE INTO exercises (player_id, place_id, state, touched_at) VALUES (?, ?, ?, ?)",
        ctx.me.id, place, Json(Stored::from(&exercise)), ctx.now
    };
    Ok(Exercise { id: ExerciseId(replace.execute(ctx.tx.conn()).await?.last_insert_rowid()), ..exercise })
}

/// Stores the exercise with the choices that `message` offers in it, and answers with that message.
pub async fn post(ctx: &mut Context<'_>, mut exercise: Exercise, message: Message) -> play::Result<Vec<Post>> {
    exercise.choices = message.numbered_choices();
    let state = Json(Stored::from(&exercise));
    ctx.tx
        .execute(query!("UPDATE exercises SET state = ?, touched_at = ? WHERE id = ?", state, ctx.now, exercise.id))
        .await?;
    Ok(ctx.answer(message))
}

/// Ends an exercise. One with a thread keeps its row, so that a late move typed there reaches no game.
pub async fn close(tx: &mut Tx, id: ExerciseId) -> db::Result<()> {
    tx.execute_all([
        query!("DELETE FROM exercises WHERE id = ? AND thread IS NULL", id),
        query!("UPDATE exercises SET is_closed = 1 WHERE id = ?", id),
    ])
    .await
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> db::Result<()> {
    match *hook {
        Hook::PlayerForgotten { player, .. } => {
            tx.execute(query!("DELETE FROM exercises WHERE player_id = ?", player)).await
        }
        Hook::RoomsMerged { kept, absorbed, .. } => {
            // A player has one exercise in a place, so if they have one in each room, keep the one used last.
            let update = query! {
                "UPDATE OR REPLACE exercises SET place_id = ?1 WHERE place_id = ?2 AND NOT EXISTS (
                     SELECT 1 FROM exercises AS other WHERE other.place_id = ?1
                         AND other.player_id = exercises.player_id AND other.touched_at > exercises.touched_at)",
                kept.id, absorbed.id
            };
            tx.execute(update).await
        }
        Hook::Tidying { cutoff, ref mut has_more, .. } => {
            let delete = query! {
                "DELETE FROM exercises WHERE id IN (SELECT id FROM exercises WHERE touched_at < ? LIMIT 100)",
                cutoff
            };
            tx.changes_any(delete).await.map(|any| **has_more |= any)
        }
        // Foreign keys delete an exercise with its place or player.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) | Hook::PlaceLost(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        Hook::HelpAsked { .. } | Hook::TournamentAdvanced { .. } | Hook::PlayerBanned { .. } => Ok(()),
    }
}
