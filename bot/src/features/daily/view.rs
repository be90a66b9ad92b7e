//! The daily race's boards and results.

use saisho_engine::race::daily::Cost;

use super::queries::RaceResult;
use crate::chat::{Action, Message, Role, Summary};
use crate::command::{self, RankBy};
use crate::domain::{Player, Timestamp, race};
use crate::features::exercise::{DailyRun, Exercise, RACER, racers};
use crate::games;
use crate::play::Context;
use crate::play::view::audience::player_name;
use crate::play::view::{buttons, controls};
use crate::text::{self, Locale, Text, say};

/// What is told of a finished race.
pub struct Finish {
    pub day: i64,
    pub result: RaceResult,
    pub best_lead: Option<i32>,
    pub streak: usize,
}

/// "Daily race · 31 December".
pub fn heading(locale: Locale, day: i64) -> Text {
    say!(locale, "daily-heading", date = text::date(locale, day))
}

/// "+3", "0", "−2", or a word for having been checkmated.
pub fn lead(locale: Locale, lead: Option<i32>) -> Text {
    match lead {
        None => say!(locale, "daily-mated"),
        Some(0) => Text::words("0"),
        Some(lead) => Text::words(format!("{lead:+}").replace('-', "−")),
    }
}

fn squares(result: &RaceResult) -> Text {
    let square = |cost: &Cost| match cost {
        Cost::Nothing => '🟩',
        Cost::OneCheck => '🟨',
        Cost::More => '🟥',
    };
    Text::words(String::from_iter(result.costs.iter().map(square)))
}

/// "+3 🟩🟨🟩".
pub fn in_a_line(locale: Locale, result: &RaceResult) -> Text {
    Text::sentences([lead(locale, result.lead), squares(result)])
}

pub fn practice_begins(locale: Locale, first_try: &RaceResult) -> Text {
    say!(locale, "daily-practice", result = in_a_line(locale, first_try))
}

pub fn over(locale: Locale) -> Message {
    Message::private(say!(locale, "daily-over")).with_buttons([buttons::daily(locale)])
}

fn share_button(locale: Locale, role: Role) -> Action {
    Action::new(role, say!(locale, "button-share"), command::Daily { share: Some(true) })
}

fn table_button(locale: Locale) -> Action {
    let table = command::Leaderboard { by: Some(RankBy::Daily), ..Default::default() };
    Action::new(Role::Other, say!(locale, "button-daily-table"), table)
}

/// The race as it stands, under a `remark`.
pub fn board(locale: Locale, reader: &Player, exercise: &Exercise, run: DailyRun, remark: Text) -> Message {
    let game = &exercise.game;
    let names = racers(locale, reader);
    let recent = race::since_last_choice(game, RACER);
    let is_first_board = recent.is_empty();
    let title = say!(locale, "daily-title", practice = run.is_practice);
    let news = match is_first_board && !run.is_practice {
        true => say!(locale, "daily-aim"),
        false => games::race::choices_and_gains(locale, &recent, &names, RACER),
    };
    let text = Text::lines([Text::join([title, games::race::standing(locale, game, &names)], " · "), remark, news]);
    let best = command::Solution { exercise: None };
    let others = [
        run.is_practice.then(|| exercise.target().action(Role::Other, say!(locale, "button-best-move"), best)),
        (is_first_board && run.is_practice).then(|| share_button(locale, Role::Other)),
        (is_first_board && !run.is_practice).then(|| buttons::race_rules(say!(locale, "button-rules"))),
    ];
    Message { controls: controls::for_moves(locale, exercise.target(), game), ..Message::private(text) }
        .with_picture(exercise.race_scene(locale, reader).picture_for_board(locale))
        .with_buttons(others.into_iter().flatten())
}

impl Finish {
    fn verdict(&self, locale: Locale) -> Text {
        let how = match self.result.lead {
            None => "mated",
            lead if lead == self.best_lead => "best",
            Some(_) => "short",
        };
        say!(
            locale,
            "daily-verdict",
            how = how,
            lead = lead(locale, self.result.lead),
            best = lead(locale, self.best_lead)
        )
    }
}

pub fn last_board(ctx: &Context<'_>, exercise: &Exercise, run: DailyRun, finish: &Finish) -> Message {
    let locale = ctx.locale;
    let mut scene = exercise.race_scene(locale, &ctx.me);
    scene.style.summary = Some(Summary { turning_point: None, wins: None });
    let is_perfect = finish.result.lead == finish.best_lead;
    let next = Text::time(Timestamp::start_of(ctx.now.day() + 1));
    let text = Text::lines([
        if run.is_practice { say!(locale, "daily-title", practice = true) } else { heading(locale, finish.day) },
        finish.verdict(locale),
        squares(&finish.result),
        if is_perfect { Text::default() } else { say!(locale, "daily-legend") },
        match run.is_practice {
            true => Text::default(),
            false if finish.day < ctx.now.day() => say!(locale, "daily-was-yesterdays"),
            false => say!(locale, "daily-streak", days = finish.streak, next = next),
        },
    ]);
    let again = match finish.day < ctx.now.day() {
        true => buttons::daily(locale),
        false => Action::new(Role::Other, say!(locale, "button-practise"), command::Daily::default()),
    };
    let first = if run.is_practice {
        buttons::play_anyone(locale, games::RACED_GAME)
    } else {
        share_button(locale, Role::Main)
    };
    Message::private(text).with_picture(scene.picture(locale)).with_buttons([first, table_button(locale), again])
}

pub fn shared(locale: Locale, player: &Player, finish: &Finish) -> Message {
    let text = Text::lines([
        heading(locale, finish.day),
        say!(locale, "daily-share", player = player_name(locale, player), verdict = finish.verdict(locale)),
        squares(&finish.result),
        if finish.streak > 1 { say!(locale, "daily-share-streak", days = finish.streak) } else { Text::default() },
    ]);
    Message::public(text).with_buttons([buttons::daily(locale), table_button(locale)])
}
