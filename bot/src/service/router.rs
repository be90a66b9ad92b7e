//! Hands each command to its feature.

use super::call::{Call, Result};
use super::{club, coach, community, numbered, play, records, study};
use crate::chat::{Gesture, Post};
use crate::command::{self, Command, ParseError, Subject};
use crate::domain::OfferKind;
use crate::text::say;

/// Whether the command leaves the database as it is. It then runs on a reading connection, where a write would fail.
pub fn only_reads(command: &Command) -> bool {
    match command {
        Command::Export(_)
        | Command::Games(_)
        | Command::Help(_)
        | Command::Leaderboard(_)
        | Command::MyView(_)
        | Command::PaperCube(_)
        | Command::Profile(_)
        | Command::Replay(_)
        | Command::Lobby(_)
        | Command::NextGame(_)
        | Command::LadderShow(_)
        | Command::TournamentExport(_)
        | Command::TournamentList(_)
        | Command::TournamentStandings(_)
        | Command::TypeMove(_)
        | Command::Rules(_) => true,
        // In an exercise, the choices that are shown are stored.
        Command::Pick(_) => matches!(command.subject(), Some(Subject::Game(_))),
        Command::Settings(changes) => *changes == command::Settings::default(),
        // `/board` is among these, since the board that it posts becomes the game's latest.
        Command::Accept(_)
        | Command::Admin(_)
        | Command::Board(_)
        | Command::Challenge(_)
        | Command::Choose(_)
        | Command::Declare(_)
        | Command::Decline(_)
        | Command::Draw(_)
        | Command::Drop(_)
        | Command::ForgetMe(_)
        | Command::Hint(_)
        | Command::Invite(_)
        | Command::Join(_)
        | Command::Learn(_)
        | Command::MoreTime(_)
        | Command::Move(_)
        | Command::Next(_)
        | Command::Play(_)
        | Command::Puzzle(_)
        | Command::Rematch(_)
        | Command::Resign(_)
        | Command::Review(_)
        | Command::Roll(_)
        | Command::Rotate(_)
        | Command::Solution(_)
        | Command::Plan(_)
        | Command::PlanStep(_)
        | Command::Analyse(_)
        | Command::StudyStep(_)
        | Command::Vacation(_)
        | Command::LadderChallenge(_)
        | Command::LadderJoin(_)
        | Command::LadderLeave(_)
        | Command::TournamentCancel(_)
        | Command::TournamentCreate(_)
        | Command::TournamentJoin(_)
        | Command::TournamentLeave(_)
        | Command::TournamentStart(_)
        | Command::Takeback(_) => false,
    }
}

/// Does what the call's request asks. The first post for the caller's own place is the reply.
pub async fn run(call: &mut Call<'_>) -> Result<Vec<Post>> {
    let (request, words) = (call.request, call.words);
    let explain = |error: &ParseError| command::words::explain(words, error);
    match request.input.as_ref().map_err(explain)? {
        Command::Choose(choose) => {
            let action = numbered::chosen_action(call, choose).await?;
            call.gesture = Gesture::Pressed { revision: action.revision };
            perform(call, &action.command.command().map_err(|error| explain(&error))?).await
        }
        command => perform(call, command).await,
    }
}

async fn perform(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    if let Some(exercise) = coach::practice::meant_by(call, command).await? {
        return coach::practice::act(call, command, exercise).await;
    }
    match command {
        Command::Play(options) => play::matchmaking::play(call, options).await,
        Command::Challenge(options) => play::challenge::issue(call, options).await,
        Command::Invite(options) => play::challenge::invite(call, options).await,
        Command::Rematch(options) => play::challenge::rematch(call, options.id).await,
        Command::Accept(options) => play::answer::accept(call, command, options.offer).await,
        Command::Decline(options) => play::answer::decline(call, command, options.offer).await,
        Command::Join(options) => play::answer::join(call, &options.code).await,
        Command::Drop(_) | Command::Roll(_) | Command::Rotate(_) | Command::Move(_) | Command::Declare(_) => {
            play::moves::make(call, command).await
        }
        Command::Pick(options) => play::moves::pick(call, command, options.path()).await,
        Command::Draw(_) => play::offers::propose(call, command, OfferKind::Draw).await,
        Command::Takeback(_) => play::offers::propose(call, command, OfferKind::Takeback).await,
        Command::MoreTime(_) => play::more_time::give(call, command).await,
        Command::Resign(options) => play::resign::resign(call, command, options.confirm).await,
        Command::Board(_) => play::show::board(call, command).await,
        Command::MyView(_) => play::show::my_view(call, command).await,
        Command::Games(options) => play::lists::games(call, options).await,
        Command::NextGame(_) => play::lists::next_game(call).await,
        Command::Lobby(options) => play::lists::lobby(call, options.page).await,
        Command::Plan(options) => play::plans::plan(call, command, options).await,
        Command::PlanStep(tap) => play::plans::step(call, command, tap).await,
        Command::Vacation(options) => play::vacation::vacation(call, options.days).await,

        Command::Help(options) => Ok(coach::help::help(call, options)),
        Command::Rules(options) => Ok(coach::help::rules(call, options)),
        Command::Learn(options) => coach::lesson::start(call, options).await,
        Command::Puzzle(options) => coach::puzzle::start(call, options).await,
        Command::Hint(_) => coach::hint::give(call, command).await,
        Command::Review(options) => coach::review::show(call, options).await,
        Command::Analyse(options) => study::open::open(call, options).await,
        Command::StudyStep(step) => study::step::take(call, step).await,
        Command::TypeMove(options) => play::moves::how_to_type(call, command, options).await,
        Command::Solution(_) | Command::Next(_) => Err(say!(call.words, "exercise-closed").into()),

        Command::Leaderboard(options) => records::leaderboard::show(call, options).await,
        Command::Profile(options) => records::profile::show(call, options).await,
        Command::Replay(options) => records::share::replay(call, options).await,
        Command::Export(options) => records::share::export(call, options).await,
        Command::PaperCube(options) => records::share::paper_cube(call, options).await,

        Command::TournamentList(options) => club::show::all(call, options.page).await,
        Command::TournamentCreate(options) => club::create::create(call, options).await,
        Command::TournamentJoin(options) => club::entry::join(call, options.id).await,
        Command::TournamentLeave(options) => club::entry::leave(call, options).await,
        Command::TournamentStart(options) => club::organise::start(call, options.id).await,
        Command::TournamentCancel(options) => club::organise::cancel(call, options.id).await,
        Command::TournamentStandings(options) => club::show::table(call, options).await,
        Command::TournamentExport(options) => club::show::file(call, options).await,
        Command::LadderShow(options) => club::ladder::show(call, options.game, options.page).await,
        Command::LadderJoin(options) => club::ladder::join(call, options.game).await,
        Command::LadderLeave(options) => club::ladder::leave(call, options.game).await,
        Command::LadderChallenge(options) => club::ladder::challenge(call, options).await,

        Command::Settings(changes) => community::settings::change(call, changes).await,
        Command::Admin(options) => community::admin::administer(call, options).await,
        Command::ForgetMe(options) => community::privacy::forget_me(call, options.confirm).await,

        // One number never stands for another.
        Command::Choose(_) => Err(say!(call.words, "no-such-step").into()),
    }
}
