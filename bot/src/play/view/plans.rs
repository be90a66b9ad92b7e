//! Conditional moves: a player's lines, the board on which they tap out another, and what plans have played.

use saisho_rules::{Game, Side};

use super::audience::Audience;
use super::controls::{self, Target};
use super::picture::Scene;
use crate::chat::{Message, Role};
use crate::command::{self, DraftEdit, PlanStep};
use crate::domain::{Line, record};
use crate::games::{self, Mode};
use crate::play::plan::{LONGEST_PLANNED_LINE, MOST_PLANNED_LINES, Plan, PlanFault};
use crate::text::{Locale, Text, clip, say};

/// The characters that all the lines of a plan may take together.
const ROOM_FOR_LINES: usize = 1000;

/// Plays a line of moves. Returns a word or two for each, and the position after them.
pub fn describe_line(locale: Locale, from: &Game, line: &[String]) -> (String, Game) {
    let mut game = from.clone();
    let mut moves = Vec::new();
    for written in line {
        let Ok(chosen) = game.read_move(written) else { break };
        moves.push(games::narrator(locale, &game).in_brief(chosen).plain());
        game.play(chosen).ok();
    }
    (moves.join(" → "), game)
}

/// Lists the moves that a plan has just played, since those got no boards of their own.
pub fn played(audience: &Audience) -> Text {
    let Audience { locale, hosted, .. } = *audience;
    let moves = hosted.game.moves();
    let count = hosted.planned_moves;
    let Some(before) = (count > 0).then(|| record::rewound(&hosted.game, count + 1)).flatten() else {
        return Text::default();
    };
    let line: Line = moves[before.moves().len()..].iter().map(ToString::to_string).collect();
    let planner = audience.name(before.turn().opponent());
    say!(
        locale,
        "board-planned",
        player = planner,
        moves = clip(&describe_line(locale, &before, &line).0, ROOM_FOR_LINES / 2)
    )
}

/// Says only that a plan was played, for a board that lists the moves elsewhere.
pub fn were_played(audience: &Audience) -> Text {
    let Audience { locale, hosted, .. } = *audience;
    let before = (hosted.planned_moves > 0).then(|| record::rewound(&hosted.game, hosted.planned_moves)).flatten();
    before.map(|game| say!(locale, "board-was-planned", player = audience.name(game.turn()))).unwrap_or_default()
}

pub fn refusal(locale: Locale, game: &Game, plan: &Plan, fault: &PlanFault) -> Text {
    match *fault {
        PlanFault::NeedsReply => say!(locale, "plan-needs-reply"),
        PlanFault::TooLong => say!(locale, "plan-too-long", most = LONGEST_PLANNED_LINE),
        PlanFault::TooMany => say!(locale, "plan-too-many", most = MOST_PLANNED_LINES),
        PlanFault::Conflict { line, at } => {
            let (shared, position) = describe_line(locale, game, &plan.lines[line][..at]);
            say!(
                locale,
                "plan-conflict",
                line = line + 1,
                shared = shared,
                reply = describe_line(locale, &position, &plan.lines[line][at..=at]).0
            )
        }
    }
}

fn lines(audience: &Audience, plan: &Plan, side: Side) -> Text {
    let Audience { locale, hosted, .. } = *audience;
    let room = ROOM_FOR_LINES / plan.lines.len().max(1);
    let lines = (1_usize..).zip(&plan.lines).map(|(number, line)| {
        say!(locale, "plan-line", number = number, moves = clip(&describe_line(locale, &hosted.game, line).0, room))
    });
    let heading = say!(locale, "plan-heading", id = hosted.id, count = plan.lines.len());
    let how =
        say!(locale, "plan-how", own_turn = hosted.game.turn() == side, opponent = audience.name(side.opponent()));
    Text::lines([heading].into_iter().chain(lines).chain([how]))
}

/// Shows a plan. Where there are buttons, it adds the board at the end of the draft, and the next question after
/// `path`.
pub fn message(audience: &Audience, plan: &Plan, side: Side, remark: Text, path: Option<&str>) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let id = Some(hosted.id);
    let target = Target::game(hosted);
    let clear = command::Plan { id, clear: Some(true), moves: None };
    let clear = (!plan.lines.is_empty()).then(|| target.action(Role::Other, say!(locale, "button-clear-plan"), clear));
    let text = Text::lines([remark, lines(audience, plan, side)]);
    let Some(path) = path else {
        return Message::private(Text::lines([text, say!(locale, "plan-type-it", id = hosted.id)])).with_buttons(clear);
    };

    let (draft, mut game) = describe_line(locale, &hosted.game, &plan.draft);
    let at = Some(plan.draft.len() + 1);
    let ends_with_own_move = game.turn() != side;
    if !plan.draft.is_empty() {
        Mode::of(hosted).play_forced_moves(&mut game);
    }
    let tap = |role, label, step: PlanStep| target.action(role, label, PlanStep { id, at, ..step });
    let has_room = plan.draft.len() < LONGEST_PLANNED_LINE && game.outcome().is_none();
    let step = games::previewing_narrator(locale, &game, Mode::of(hosted).preview()).step(path).filter(|_| has_room);
    let question = has_room
        .then(|| say!(locale, "plan-whose-move", own = game.turn() == side, player = audience.name(game.turn())));
    let draft = (!draft.is_empty()).then(|| say!(locale, "plan-draft", moves = clip(&draft, ROOM_FOR_LINES / 2)));
    // A cube's left and right are its mover's, so that is whose seat it is seen from.
    let seat = if game.kind().variant().is_some() { side } else { game.turn() };
    let mut message = Message::private(Text::lines([text, draft.unwrap_or_default(), question.unwrap_or_default()]))
        .with_picture(Scene::new(&game, seat, audience.reader).of(locale, hosted).with_path(path).picture(locale));
    let as_tap = |label, play, path| tap(Role::Move, label, PlanStep { play, path, ..PlanStep::default() });
    message.controls = step.map(|step| controls::for_taps(locale, step, as_tap)).unwrap_or_default();

    let edit = |role, key, edit| tap(role, say!(locale, key), PlanStep { edit: Some(edit), ..PlanStep::default() });
    let save =
        (plan.draft.len() > 1 && ends_with_own_move).then(|| edit(Role::Main, "button-save-line", DraftEdit::Save));
    let back = match path.is_empty() {
        true => (!plan.draft.is_empty()).then(|| edit(Role::Other, "button-undo", DraftEdit::Undo)),
        false => Some(tap(Role::Other, say!(locale, "button-another-piece"), PlanStep::default())),
    };
    message.with_buttons([save, back, clear].into_iter().flatten())
}
