//! Round-robin scheduling, so that a busy community or a spammer delays only itself.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

use super::lock;

/// Who a piece of work is for, as the network's ids.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub community: String,
    /// A player, or a channel if no player asked for it.
    pub member: String,
}

/// A round-robin queue of named groups.
type Ring<T> = VecDeque<(String, T)>;

fn group<'a, T: Default>(ring: &'a mut Ring<T>, name: &str) -> &'a mut T {
    let at = ring.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
        ring.push_back((name.to_owned(), T::default()));
        ring.len() - 1
    });
    &mut ring[at].1
}

struct State {
    free: usize,
    waiting: Ring<Ring<VecDeque<oneshot::Sender<Turn>>>>,
}

impl State {
    /// Takes the next waiter, and moves its member and its community to the back.
    fn next(&mut self) -> Option<oneshot::Sender<Turn>> {
        let (community, mut members) = self.waiting.pop_front()?;
        let (member, mut waiters) = members.pop_front()?;
        let next = waiters.pop_front();
        members.extend((!waiters.is_empty()).then_some((member, waiters)));
        self.waiting.extend((!members.is_empty()).then_some((community, members)));
        next
    }
}

/// A semaphore that serves communities in turn, and the members of each in turn.
pub struct FairQueue(Arc<Mutex<State>>);

/// A permit. Dropping it admits the next waiter.
pub struct Turn(Option<Arc<Mutex<State>>>);

impl FairQueue {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Mutex::new(State { free: at_once, waiting: Ring::new() })))
    }

    pub async fn turn(&self, owner: &Owner) -> Turn {
        let (call, called) = oneshot::channel();
        {
            let mut state = lock(&self.0);
            if state.free > 0 {
                state.free -= 1;
                return Turn(Some(Arc::clone(&self.0)));
            }
            group(group(&mut state.waiting, &owner.community), &owner.member).push_back(call);
        }
        called.await.unwrap_or(Turn(None))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let Some(shared) = self.0.take() else { return };
        let mut state = lock(&shared);
        while let Some(waiter) = state.next() {
            match waiter.send(Self(Some(Arc::clone(&shared)))) {
                Ok(()) => return,
                // The waiter was cancelled. Empty its turn, or dropping that would re-enter this function.
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
        state.free += 1;
    }
}

/// Reorders a list: the first item of each group, then the second of each, and so on.
pub fn round_robin_by<T, G: Hash + Eq>(items: Vec<T>, group_of: impl Fn(&T) -> G) -> Vec<T> {
    let mut counts: HashMap<G, usize> = HashMap::new();
    let mut with_round = |item: T| (*counts.entry(group_of(&item)).and_modify(|count| *count += 1).or_default(), item);
    let mut rounds: Vec<(usize, T)> = items.into_iter().map(&mut with_round).collect();
    rounds.sort_by_key(|(round, _)| *round);
    rounds.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn communities_take_turns_and_so_do_their_members_and_one_who_gives_up_holds_up_nobody() {
        let queue = FairQueue::new(1);
        let served = Mutex::new(Vec::new());
        let first = queue.turn(&Owner::default()).await;
        assert!(queue.turn(&Owner::default()).now_or_never().is_none());
        let wait = async |name: &'static str| {
            let _turn = queue.turn(&Owner { community: name[..1].into(), member: name.into() }).await;
            lock(&served).push(name);
        };
        tokio::join!(biased; join_all(["a1", "a1", "a1", "a2", "b1", "b1"].map(wait)), async { drop(first) });
        assert_eq!(*lock(&served), ["a1", "b1", "a2", "b1", "a1", "a1"]);
        assert!(queue.turn(&Owner::default()).now_or_never().is_some());
    }

    #[test]
    fn a_list_takes_one_from_each_group_in_turn() {
        assert_eq!(round_robin_by(vec![10, 11, 12, 20, 21, 30], |item| item / 10), [10, 20, 30, 11, 21, 12]);
    }
}
