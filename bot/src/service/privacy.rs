//! `/forget-me`, and the erasing of communities that have removed the bot.

use saisho_rules::{Outcome, Reason};

use super::board::{self, Occasion};
use super::call::{Audience, Call, Result, announce};
use super::{Service, finish};
use crate::chat::{Action, Message, Network, Role};
use crate::clock::DAY;
use crate::command::Invocation;
use crate::model::{Phase, Post};
use crate::store;
use crate::text::say;

/// How long a community has to bring the bot back.
const DAYS_KEPT_AFTER_REMOVAL: u32 = 30;

pub async fn forget_me(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    if command.flag("confirm") != Some(true) {
        let confirm = Action::new(Role::Grave, say!(words, "button-confirm-forget"), "forget-me confirm:yes");
        return Ok(call.answer(Message::private(say!(words, "forget-question")).with_buttons([confirm])));
    }
    let mut ended = Vec::new();
    for mut contest in call.tx.live_contests_anywhere_of(call.me.id).await? {
        let opponent = call.my_side(&contest)?.opponent();
        if contest.phase == Phase::Challenge {
            finish::cancel(&mut call.tx, &mut contest, call.now).await?;
        } else {
            contest.game.conclude(if contest.has_begun() {
                Outcome::Win(opponent, Reason::Resignation)
            } else {
                Outcome::Aborted
            });
            finish::save(&mut call.tx, &mut contest, call.now).await?;
            ended.extend(contest.level.is_none().then_some((contest.id, opponent)));
        }
    }
    call.tx.forget(call.here.address.network, &call.me).await?;
    let mut posts = call.answer(Message::private(say!(words, "forgotten")));
    for (id, opponent) in ended {
        // Read again, now without the name.
        if let Some(contest) = call.tx.contest(id).await? {
            let audience = Audience::new(&contest, &contest.seat(opponent).place);
            posts.push(audience.post(|audience| board::message(audience, Occasion::Concluded { tell: opponent })));
        }
    }
    Ok(posts)
}

impl Service {
    /// Notes that the bot has been removed from a community, or is in it again.
    pub async fn set_present(&self, network: Network, community: &str, is_present: bool) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        tx.set_removed(network, community, (!is_present).then(|| self.now())).await?;
        tx.commit().await
    }

    /// Catches up on removals that happened unseen. `is_present` gives `None` for a community that it cannot speak for.
    pub async fn take_attendance(
        &self,
        network: Network,
        is_present: impl Fn(&str) -> Option<bool>,
    ) -> store::Result<()> {
        let known = self.store.read().await?.communities(network).await?;
        for (community, was_present) in known {
            if is_present(&community) == Some(!was_present) {
                self.set_present(network, &community, !was_present).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn erase_removed_communities(&self, network: Network) -> store::Result<()> {
        loop {
            let mut tx = self.store.write().await?;
            let Some((community, places)) =
                tx.long_removed(network, self.now() - DAYS_KEPT_AFTER_REMOVAL * DAY).await?
            else {
                return Ok(());
            };
            let mut posts = Vec::new();
            for place in &places {
                for contest in tx.live_contests_in(place.id, u32::MAX).await? {
                    posts.extend(announce(&contest, |audience| {
                        Message::public(say!(audience.words, "other-side-gone", id = contest.id))
                    }));
                }
            }
            posts.retain(|post| post.place.community != community);
            // Their games are about to go.
            posts.iter_mut().for_each(|post| post.about = None);
            tx.erase_community(community).await?;
            self.commit_with(tx, posts).await?;
        }
    }
}
