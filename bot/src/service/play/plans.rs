//! `/plan`. The lines are played in `turn.rs`.

use saisho_rules::{Game, MoveError, Side};

use crate::chat::Post;
use crate::command::{self, Command, DraftEdit, unalias};
use crate::domain::{Contest, LONGEST_PLANNED_LINE, Line, Plan, PlanFault};
use crate::games;
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::{Text, fold, say};
use crate::view::audience::Audience;
use crate::view::plans;

async fn open(call: &mut Call<'_>, command: &Command) -> Result<(Contest, Side, Plan)> {
    let (words, me) = (call.words, call.me.id);
    // A plan can be shown in a direct chat, but moves that were typed before the opponent are no secret any more.
    if call.request.is_overheard() && !matches!(command, Command::Plan(command::Plan { moves: None, .. })) {
        return Err(say!(words, "plan-in-public").into());
    }
    let waiting_for_others = |games: &mut Vec<Contest>| {
        prefer(games, |contest| !contest.waits_for(me));
        Ok(())
    };
    let (contest, side) = call.my_running_game_among(command, waiting_for_others).await?;
    call.expect_current(&contest)?;
    // Which moves are legal later on would give the hidden faces away.
    if contest.game.is_fogged() {
        return Err(say!(words, "plan-in-fog", id = contest.id).into());
    }
    let plan = call.tx.plans(contest.id).await?[side.index()].clone().brought_up_to(&contest.game);
    Ok((contest, side, plan))
}

async fn save_and_show(
    call: &mut Call<'_>,
    (contest, side, plan): (Contest, Side, Plan),
    remark: Text,
    path: &str,
) -> Result<Vec<Post>> {
    call.tx.save_plan(contest.id, side, &plan).await?;
    let audience = Audience::private(call.words, &contest, &call.here, &call.me);
    let path = call.request.capabilities.buttons.then_some(path);
    Ok(call.answer(plans::message(&audience, &plan, side, remark, path).marked_for(&contest).into_secret()))
}

/// Checks each move in turn. One may take two words, as `roll left` does.
fn read_line(call: &Call<'_>, from: &Game, typed: &str) -> Result<Line> {
    let typed = fold(typed).replace([',', '、', '→', ';'], " ");
    let (mut words, mut game, mut line) = (typed.split_whitespace().peekable(), from.clone(), Line::new());
    while let Some(word) = words.next() {
        if line.len() == LONGEST_PLANNED_LINE {
            return Err(plans::refusal(call.words, from, &Plan::default(), &PlanFault::TooLong).into());
        }
        let is_readable = |text: &str| game.read_move(text) != Err(MoveError::Unreadable);
        let word = unalias(word);
        let second = words.next_if(|next| !is_readable(word) && is_readable(&format!("{word} {next}")));
        let written = second.map_or_else(|| word.to_owned(), |second| format!("{word} {second}"));
        let played = game.read_move(&written).and_then(|chosen| game.play(chosen).map(|()| chosen));
        let chosen = played.map_err(|error| {
            let why = match error {
                MoveError::GameOver => say!(call.words, "plan-past-the-end"),
                _ => games::narrator(call.words, &game).explain(&written, &error),
            };
            say!(
                call.words,
                "plan-bad-move",
                number = line.len() + 1,
                side = games::side_name(call.words, game.turn()),
                why = why
            )
        })?;
        line.push(chosen.to_string());
    }
    Ok(line)
}

fn add(call: &Call<'_>, (contest, side, plan): &mut (Contest, Side, Plan), line: Line) -> Result<Text> {
    plan.add(line, &contest.game, *side).map_err(|fault| plans::refusal(call.words, &contest.game, plan, &fault))?;
    Ok(say!(call.words, "plan-saved"))
}

pub async fn plan(call: &mut Call<'_>, command: &Command, asked: &command::Plan) -> Result<Vec<Post>> {
    let (mut planning, mut remark) = (open(call, command).await?, Text::default());
    planning.2.draft.clear();
    if asked.clear == Some(true) {
        planning.2.lines.clear();
        remark = say!(call.words, "plan-cleared");
    }
    if let Some(moves) = &asked.moves {
        let line = read_line(call, &planning.0.game, &moves.0)?;
        remark = add(call, &mut planning, line)?;
    }
    save_and_show(call, planning, remark, "").await
}

/// The moves that the bot plays in a race after a `draft`. They are a part of the line, but nobody taps them.
fn forced_after(contest: &Contest, draft: &[String]) -> Line {
    let mut game = contest.game.clone();
    if !contest.is_race() || draft.is_empty() || draft.iter().any(|written| game.enter(written).is_err()) {
        return Line::new();
    }
    let drafted = game.moves().len();
    saisho_rules::race::play_forced_moves(&mut game);
    game.moves()[drafted..].iter().map(ToString::to_string).collect()
}

pub async fn step(call: &mut Call<'_>, command: &Command, tap: &command::PlanStep) -> Result<Vec<Post>> {
    let (mut planning, mut remark) = (open(call, command).await?, Text::default());
    let draft = &mut planning.2.draft;
    if tap.at != Some(draft.len() + 1) {
        return save_and_show(call, planning, remark, "").await;
    }
    match (tap.edit, &tap.play) {
        (Some(DraftEdit::Undo), _) => {
            draft.pop();
            while !draft.is_empty() && !forced_after(&planning.0, &draft[..draft.len() - 1]).is_empty() {
                draft.pop();
            }
        }
        (Some(DraftEdit::Save), _) => {
            let line = std::mem::take(draft);
            remark = add(call, &mut planning, line)?;
        }
        (None, Some(play)) => {
            let forced = forced_after(&planning.0, draft);
            *draft = read_line(call, &planning.0.game, &format!("{} {} {play}", draft.join(" "), forced.join(" ")))?;
        }
        (None, None) => {}
    }
    save_and_show(call, planning, remark, tap.path.as_deref().unwrap_or_default()).await
}
