//! What each command does. Nothing here knows a network, SQL or any one game.

mod admin;
mod answer;
mod board;
mod call;
mod challenge;
mod clocks;
mod computer;
mod courier;
mod finish;
mod help;
mod hint;
mod jobs;
mod leaderboard;
mod lesson;
mod listing;
mod lookup;
mod offers;
mod play;
mod practice;
mod privacy;
mod profile;
mod puzzle;
mod replay;
mod review;
mod rooms;
mod settings;
mod share;
mod standing;
mod suggest;
mod terms;
#[cfg(test)]
mod tests;
mod thinking;
mod throttle;
mod upkeep;

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use rand::prelude::*;
use tokio::sync::watch;

use call::{Call, Failure};
pub use courier::{Claim, SendError, Sent, Transport};
use thinking::{Lanes, Question, Thought};
use throttle::Throttle;

use crate::chat::{Address, Gesture, Message, Request};
use crate::clock::{Clock, HOUR, MINUTE, Timestamp, millis};
use crate::command::{self, Invocation, Name};
use crate::exercise::Exercise;
use crate::lock;
use crate::metrics::METRICS;
use crate::model::{Notice, OfferKind, Post};
use crate::store::{self, Store, StoreError, Tx};
use crate::text::{Words, commands, say};

pub struct Service {
    store: Store,
    clock: Clock,
    chance: Mutex<StdRng>,
    commands: Throttle,
    suggestions: Throttle,
    dispatch: Arc<courier::Dispatch>,
    lanes: Lanes,
    job_added: watch::Sender<()>,
}

/// The answer to a request, for the adapter to show where the request was made.
pub struct Reply {
    pub message: Message,
    /// Set if the message also waits in the outbox, to be sent from there unless the adapter confirms it.
    pub claim: Option<Claim>,
}

/// How far one run of a command got.
enum Progress {
    Ignored,
    /// It is undone, and must be run again with the answer.
    Asks(Question),
    Done(Tx, Vec<Post>),
}

impl Service {
    pub fn new(store: Store, clock: Clock, chance: StdRng, commands_per_minute: NonZeroU32) -> Arc<Self> {
        // Autocomplete fires on nearly every key press.
        const KEYS_PER_COMMAND: NonZeroU32 = NonZeroU32::new(5).unwrap();
        Arc::new(Self {
            store,
            clock,
            chance: Mutex::new(chance),
            commands: Throttle::new(commands_per_minute),
            suggestions: Throttle::new(commands_per_minute.saturating_mul(KEYS_PER_COMMAND)),
            dispatch: Arc::default(),
            lanes: Lanes::default(),
            job_added: watch::Sender::default(),
        })
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    /// The messages and the jobs that wait.
    pub async fn backlog(&self) -> store::Result<(i64, i64)> {
        self.store.read().await?.backlog().await
    }

    /// Fails if a move could not be stored now.
    pub async fn check_database(&self) -> store::Result<()> {
        self.store.check().await
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// The words of the community that an address is in. English if that cannot be told.
    pub async fn words_at(&self, address: &Address) -> Words {
        let place = async { self.store.read().await?.find_place(address).await };
        Words::new(place.await.ok().flatten().map(|place| place.language).unwrap_or_default())
    }

    /// The words of a private reply that is made outside a transaction.
    pub async fn words_for(&self, request: &Request) -> Words {
        match request.locale {
            Some(locale) => Words::new(locale),
            None => self.words_at(&request.address).await,
        }
    }

    /// The refusal for a user who is sending too many commands.
    async fn throttle(&self, request: &Request) -> Option<Message> {
        let wait = self.commands.admit(request.address.network, &request.user.id, self.now()).err()?;
        let text = say!(self.words_for(request).await, "too-fast", seconds = wait.as_secs() + 1);
        Some(Message { anchor: request.anchor.clone(), ..Message::private(text) })
    }

    /// Acts on a request, in one transaction, and returns the answer. `None` if it has been acted on before.
    pub async fn handle(&self, request: &Request) -> Option<Reply> {
        let _timer = METRICS.time_command(request);
        if let Some(message) = self.throttle(request).await {
            return Some(Reply { message, claim: None });
        }
        let answered = async {
            let Some((mut tx, mut posts)) = self.transact(request).await? else { return Ok(None) };
            let reply = match posts
                .iter()
                .position(|post| post.place.address.is(&request.address))
                .map(|at| posts.remove(at))
            {
                Some(post) if post.message.private => Some(Reply { message: post.message, claim: None }),
                Some(post) => {
                    let notice = self.queue(&mut tx, post).await?;
                    Some(Reply { claim: Some(self.dispatch.claim(&notice)), message: notice.post.message })
                }
                None => None,
            };
            self.commit_with(tx, posts).await.map(|()| reply)
        };
        let error = match answered.await {
            Ok(reply) => return reply,
            Err(error) => error,
        };
        tracing::error!(%error, "a command failed in the database");
        METRICS.count_failure(
            request.address.network,
            if matches!(error, StoreError::Busy) { "busy" } else { "database" },
        );
        let words = self.words_for(request).await;
        let text = match error {
            StoreError::Busy => say!(words, "busy"),
            StoreError::Full => say!(words, "disk-full"),
            _ => say!(words, "apology"),
        };
        Some(Reply { message: Message::private(text), claim: None })
    }

    /// Acts on a request and queues its answer, for a network that keeps the request. On `Err`, try it again.
    pub async fn handle_through_outbox(&self, request: &Request) -> store::Result<()> {
        let _timer = METRICS.time_command(request);
        let refusal = match self.throttle(request).await {
            Some(message) => {
                // Recorded, so that it is not played if it is read again after a crash.
                let mut tx = self.store.write().await?;
                tx.claim_request(request.address.network, &request.id, self.now()).await?;
                tx.commit().await?;
                // One warning a minute, or the warnings would be the flood.
                (format!("too-fast {} {}", request.user.id, self.now().0 / millis(MINUTE)), message)
            }
            None => match self.transact(request).await {
                Ok(Some((mut tx, posts))) => {
                    // Somebody is there, so whatever kept the bot from posting may have been mended.
                    if let Some(here) = tx.find_place(&request.address).await?
                        && tx.blocked_since(here.id).await?.is_some()
                    {
                        tx.hasten(here.id).await?;
                    }
                    return self.commit_with(tx, posts).await;
                }
                // Trying again would not help, and would hold up the rest of the room for ever.
                Err(error) if error.is_lasting() => {
                    tracing::error!(%error, "a command failed in the database");
                    (
                        request.id.clone(),
                        Message {
                            anchor: request.anchor.clone(),
                            ..Message::private(say!(self.words_for(request).await, "apology"))
                        },
                    )
                }
                unanswered => return unanswered.map(drop),
            },
        };
        self.post_once(&refusal.0, &request.address, refusal.1).await
    }

    /// Does all that a request asks, short of queueing its posts and committing. `None` if it gets no answer.
    async fn transact(&self, request: &Request) -> store::Result<Option<(Tx, Vec<Post>)>> {
        let mut thought = None;
        // A second question means that the game moved on while the first was being answered.
        for _ in 0..3 {
            match self.try_to_transact(request, thought.take()).await? {
                Progress::Ignored => return Ok(None),
                Progress::Done(tx, posts) => return Ok(Some((tx, posts))),
                Progress::Asks(question) => thought = Some(self.lanes.answer(question).await.ok_or(StoreError::Busy)?),
            }
        }
        Err(StoreError::Busy)
    }

    async fn try_to_transact(&self, request: &Request, thought: Option<Thought>) -> store::Result<Progress> {
        let mut tx = self.store.write().await?;
        let now = self.now();
        if !tx.claim_request(request.address.network, &request.id, now).await? {
            return Ok(Progress::Ignored);
        }
        if request.only_if_expected && !is_expected(&mut tx, request, now).await? {
            // Recorded all the same: read again after a crash, it might by then be the user's turn.
            return tx.commit().await.map(|()| Progress::Ignored);
        }
        let (mut here, mut community, is_removed) = tx.meet_place_and_community(&request.address).await?;
        let me = tx.meet_player(&here, &request.user).await?;
        if is_removed {
            tx.set_removed(request.address.network, &request.address.community, None).await?;
        }

        // Direct messages have no admin to choose their language, and only one reader.
        if let Some(locale) = request.locale.filter(|locale| request.alone && *locale != here.language) {
            here.language = locale;
            community.set("language", locale.name());
            tx.save_community_preferences(here.community, &community).await?;
        }
        tx.mark().await?;

        let words = Words::new(request.locale.unwrap_or(here.language)).for_player(Some(&me));
        let mut call =
            Call { tx, now, words, me, here, community, gesture: request.gesture, request, service: self, thought };
        let mut posts = match interpret(&mut call).await {
            Ok(posts) => posts,
            Err(Failure::Refused(message)) => {
                call.tx.undo_to_mark().await?;
                call.answer(*message)
            }
            Err(Failure::Unanswered(question)) => return Ok(Progress::Asks(question)),
            Err(Failure::Store(error)) => return Err(error),
        };
        for post in posts.iter_mut().filter(|post| post.place.id == call.here.id) {
            post.message.anchor.clone_from(&request.anchor);
        }
        Ok(Progress::Done(call.tx, posts))
    }

    async fn queue(&self, tx: &mut Tx, post: Post) -> store::Result<Notice> {
        if !post.place.address.network.has_buttons()
            && let Some(game) = post.message.game()
        {
            tx.set_prompt(game, post.place.id, post.message.private, &post.message.numbered_choices(), self.now())
                .await?;
        }
        // Not from `chance`: a fixed seed must not make two runs' messages look like one.
        tx.queue(post, format!("{:016x}", rand::random::<u64>())).await
    }

    /// Queues `posts`, commits, and sets the couriers going.
    async fn commit_with(&self, mut tx: Tx, posts: Vec<Post>) -> store::Result<()> {
        let (any, has_added_job) = (!posts.is_empty(), tx.has_added_job());
        for post in posts {
            self.queue(&mut tx, post).await?;
        }
        tx.commit().await?;
        if any {
            self.dispatch.wake();
        }
        if has_added_job {
            self.job_added.send_replace(());
        }
        Ok(())
    }
}

/// Whether a game or an exercise in the request's place waits for its user. It records nothing about one who has none.
async fn is_expected(tx: &mut Tx, request: &Request, now: Timestamp) -> store::Result<bool> {
    let Some(here) = tx.find_place(&request.address).await? else { return Ok(false) };
    let Some(me) = tx.find_player(&here, &request.user.id).await? else { return Ok(false) };
    let is_to_move =
        tx.live_contests_seating(Some(me.id), here.id).await?.iter().any(|contest| contest.waits_for(me.id));
    let is_meant = |exercise: Exercise| match &request.input {
        Ok(command) if command.exercise_id().is_some() => command.exercise_id() == Some(exercise.id),
        Ok(command) if command.game_id().is_some() => false,
        _ => now.since(exercise.touched_at) <= HOUR,
    };
    Ok(is_to_move || tx.exercise(me.id, here.id).await?.is_some_and(is_meant))
}

/// Reads the request as a command, and a numbered choice as the command that it stands for.
async fn interpret(call: &mut Call<'_>) -> call::Result<Vec<Post>> {
    let (request, words) = (call.request, call.words);
    let command = request.input.as_ref().map_err(|error| commands::explain(words, error))?;
    if command.spec.name != Name::Choose {
        return perform(call, command).await;
    }
    let action = rooms::chosen_action(call, command).await?;
    call.gesture = Gesture::Pressed { revision: action.revision };
    perform(call, &command::parse(&action.command).map_err(|error| commands::explain(words, &error))?).await
}

/// The first post for the caller's own place is the reply.
async fn perform(call: &mut Call<'_>, command: &Invocation) -> call::Result<Vec<Post>> {
    if let Some(exercise) = practice::meant_by(call, command).await? {
        return practice::act(call, command, exercise).await;
    }
    match command.spec.name {
        Name::Challenge => challenge::issue(call, command).await,
        Name::Accept => answer::accept(call, command).await,
        Name::Decline => answer::decline(call, command).await,
        Name::Drop | Name::Roll | Name::Rotate | Name::Move | Name::Declare => play::make_move(call, command).await,
        Name::Invite => challenge::invite(call, command).await,
        Name::Join => answer::join(call, command).await,
        Name::Rematch => challenge::rematch(call, command).await,
        Name::Draw => offers::propose(call, command, OfferKind::Draw).await,
        Name::Takeback => offers::propose(call, command, OfferKind::Takeback).await,
        Name::MoreTime => clocks::more_time(call, command).await,
        Name::Profile => profile::show(call, command).await,
        Name::Admin => admin::administer(call, command).await,
        Name::ForgetMe => privacy::forget_me(call, command).await,
        Name::Pick => play::pick(call, command).await,
        Name::Choose => Err(say!(call.words, "no-such-step").into()),
        Name::View => play::my_view(call, command).await,
        Name::Settings => settings::change(call, command).await,
        Name::Board => play::show_board(call, command).await,
        Name::Resign => finish::resign(call, command).await,
        Name::Games => listing::my_games(call, command).await,
        Name::Leaderboard => leaderboard::show(call, command).await,
        Name::Hint => hint::give(call, command).await,
        Name::Review => review::show(call, command).await,
        Name::Puzzle => puzzle::start(call, command).await,
        Name::Solution | Name::Next => Err(say!(call.words, "exercise-closed").into()),
        Name::Learn => lesson::start(call, command).await,
        Name::Replay => replay::show(call, command).await,
        Name::Export => share::export(call, command).await,
        Name::Cube => share::paper_cube(call, command).await,
        Name::Help => Ok(help::help(call, command)),
        Name::Rules => Ok(help::rules(call, command)),
    }
}
