//! Hands each command to its feature.

use super::{numbered, threads};
use crate::chat::{Gesture, Post};
use crate::command::{self, Command, ParseError, RankBy, Subject};
use crate::domain::OfferKind;
use crate::features::{
    coach, daily, help, ladder, leaderboard, lobby, privacy, profile, settings, share, study, tournament, vacation,
};
use crate::play::{self, Context, Result};
use crate::text::say;

/// Whether the command leaves the database as it is. It then takes no lock, and runs on a connection that cannot
/// write. `/board` is not one of these, since the board that it posts is recorded as the game's latest.
pub fn only_reads(command: &Command) -> bool {
    use Command::*;
    match command {
        Help(_) | Rules(_) | TypeMove(_) | PasteRecord(_) | Games(_) | Lobby(_) | NextGame(_) | MyView(_) => true,
        Leaderboard(_) | Profile(_) | Export(_) | Replay(_) | PaperCube(_) => true,
        LadderShow(_) | TournamentExport(_) | TournamentList(_) | TournamentStandings(_) => true,
        // In an exercise, the choices that are shown are stored.
        Pick(_) => matches!(command.subject(), Some(Subject::Game(_))),
        Settings(changes) => *changes == command::Settings::default(),
        _ => false,
    }
}

/// Does what the request asks. The first post for the caller's own place is the reply.
pub async fn run(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let explain = |error: &ParseError| command::words::explain(locale, error);
    let command = ctx.request.input.as_ref().map_err(explain)?;
    threads::release(&mut ctx.tx, ctx.request, &ctx.me, command).await?;
    match &threads::apply(&mut ctx.tx, ctx.request, &ctx.me, &ctx.here, command).await? {
        Command::Choose(choose) => {
            let action = numbered::chosen_action(ctx, choose).await?;
            ctx.gesture = Gesture::Pressed { revision: action.revision };
            perform(ctx, &action.command.command().map_err(|error| explain(&error))?).await
        }
        command => perform(ctx, command).await,
    }
}

async fn perform(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    if ctx.request.origin.is_guest && command.spec().needs_membership() {
        return Err(play::view::notices::guest(ctx.locale, "guest-no-club", &ctx.request.origin).into());
    }
    // A command that names its game goes straight there. One that does not may be meant for an open exercise.
    if command.may_be_about_exercise()
        && !matches!(command.subject(), Some(Subject::Game(_)))
        && let Some(exercise) = coach::practice::meant_by(ctx, command).await?
    {
        return coach::practice::act(ctx, command, exercise).await;
    }
    match command {
        Command::Play(options) => play::matchmaking::play(ctx, options).await,
        Command::Challenge(options) => play::challenge::issue(ctx, options).await,
        Command::Invite(options) => play::challenge::invite(ctx, options).await,
        Command::Rematch(options) => play::challenge::rematch(ctx, options).await,
        Command::EditChallenge(changes) => play::edit_challenge::edit(ctx, changes).await,
        Command::Accept(options) => play::answer::accept(ctx, command, options.offer).await,
        Command::Decline(options) => play::answer::decline(ctx, command, options.offer).await,
        Command::Join(options) => play::answer::join(ctx, &options.code).await,
        Command::Drop(_) | Command::Roll(_) | Command::Rotate(_) | Command::Move(_) | Command::Declare(_) => {
            let input = command.move_input().ok_or_else(|| say!(ctx.locale, "apology"))?;
            play::moves::make(ctx, command, &input).await
        }
        Command::Pick(options) => play::moves::pick(ctx, command, options.path()).await,
        Command::Draw(_) => play::offers::propose(ctx, command, OfferKind::Draw).await,
        Command::Takeback(_) => play::offers::propose(ctx, command, OfferKind::Takeback).await,
        Command::MoreTime(_) => play::more_time::give(ctx, command).await,
        Command::Resign(options) => play::resign::resign(ctx, command, options.confirm).await,
        Command::Board(_) => play::show::board(ctx, command).await,
        Command::MyView(_) => play::show::my_view(ctx, command).await,
        Command::Games(options) => lobby::games(ctx, options).await,
        Command::NextGame(_) => lobby::next_game(ctx).await,
        Command::Lobby(options) => lobby::lobby(ctx, options.page).await,
        Command::Plan(options) => play::plans::plan(ctx, command, options).await,
        Command::PlanStep(tap) => play::plans::step(ctx, command, tap).await,
        Command::Vacation(options) => vacation::vacation(ctx, options.days).await,

        Command::Help(options) => Ok(help::help(ctx, options)),
        Command::Rules(options) => Ok(help::rules(ctx, options)),
        Command::Learn(options) => coach::lesson::start(ctx, options).await,
        Command::Daily(options) if options.share == Some(true) => daily::sharing::share(ctx).await,
        Command::Daily(_) => daily::racing::start(ctx).await,
        Command::Puzzle(options) => coach::puzzle::start(ctx, options).await,
        Command::Hint(_) => coach::hint::give(ctx, command).await,
        Command::Review(options) => coach::review::show(ctx, options).await,
        Command::Analyse(options) => study::open::open(ctx, options).await,
        Command::PasteRecord(_) => Ok(study::open::ask_for_record(ctx)),
        Command::StudyStep(step) => study::step::take(ctx, step).await,
        Command::TypeMove(options) => play::moves::how_to_type(ctx, command, options).await,
        Command::Stop(_) => coach::practice::stop(ctx).await,
        Command::Solution(_) | Command::Next(_) => Err(say!(ctx.locale, "exercise-closed").into()),

        Command::Leaderboard(options) => match options.by {
            Some(RankBy::Daily) => daily::table::show(ctx, options).await,
            Some(RankBy::Games(by)) => leaderboard::commands::show(ctx, options, Some(by)).await,
            None => leaderboard::commands::show(ctx, options, None).await,
        },
        Command::Profile(options) => profile::show(ctx, options).await,
        Command::Replay(options) => share::replay(ctx, options).await,
        Command::Export(options) => share::export(ctx, options).await,
        Command::PaperCube(options) => share::paper_cube(ctx, options).await,

        Command::TournamentList(options) => tournament::show::all(ctx, options.page).await,
        Command::TournamentCreate(options) => tournament::create::create(ctx, options).await,
        Command::TournamentEdit(options) => tournament::edit::edit(ctx, options).await,
        Command::TournamentAdd(options) => tournament::roster::add(ctx, options).await,
        Command::TournamentRemove(options) => tournament::roster::remove(ctx, options).await,
        Command::TournamentJoin(options) => tournament::entry::join(ctx, options.id).await,
        Command::TournamentLeave(options) => tournament::entry::leave(ctx, options).await,
        Command::TournamentStart(options) => tournament::organise::start(ctx, options.id).await,
        Command::TournamentCancel(options) => tournament::organise::cancel(ctx, options).await,
        Command::TournamentStandings(options) => tournament::show::table(ctx, options).await,
        Command::TournamentExport(options) => tournament::show::file(ctx, options).await,
        Command::LadderShow(options) => ladder::commands::show(ctx, options.game, options.page).await,
        Command::LadderJoin(options) => ladder::commands::join(ctx, options.game).await,
        Command::LadderLeave(options) => ladder::commands::leave(ctx, options.game).await,
        Command::LadderChallenge(options) => ladder::commands::challenge(ctx, options).await,

        Command::Settings(changes) => settings::player::change(ctx, changes).await,
        Command::Admin(options) => settings::admin::administer(ctx, options).await,
        Command::ForgetMe(options) => privacy::forget::forget_me(ctx, options.confirm).await,

        // A numbered choice cannot itself be a `choose`.
        Command::Choose(_) => Err(say!(ctx.locale, "no-such-step").into()),
    }
}
