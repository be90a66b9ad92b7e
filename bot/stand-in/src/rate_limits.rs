//! Discord's rate limits. Only the global one is documented; the others are those that bots commonly meet.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::Route;
use crate::refusal::Refusal;
use crate::route::Target;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bucket {
    Global,
    Channel(Route, u64),
    Token(u64),
}

impl Bucket {
    fn limit(self) -> (u32, Duration) {
        match self {
            Self::Global => (50, Duration::from_secs(1)),
            Self::Channel(..) => (5, Duration::from_secs(5)),
            Self::Token(_) => (5, Duration::from_secs(2)),
        }
    }
}

/// What is left of a limit. It starts afresh with the first request after `resets_at`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    limit: u32,
    remaining: u32,
    resets_at: Instant,
}

impl Window {
    fn seconds_left(&self) -> f64 {
        // Rounded up to the milliseconds that Discord gives.
        (self.resets_at.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0).ceil() / 1000.0
    }

    pub fn headers(&self) -> [(&'static str, String); 3] {
        [
            ("x-ratelimit-limit", self.limit.to_string()),
            ("x-ratelimit-remaining", self.remaining.to_string()),
            ("x-ratelimit-reset-after", self.seconds_left().to_string()),
        ]
    }
}

#[derive(Default)]
pub(crate) struct RateLimits(HashMap<Bucket, Window>);

impl RateLimits {
    /// Counts a request, and returns what is left for its route.
    pub fn admit(&mut self, target: &Target) -> Result<Option<Window>, Refusal> {
        if target.route.needs_bot_token() {
            self.count(Bucket::Global)?;
        }
        let channel = target.channel.map(|channel| Bucket::Channel(target.route, channel));
        let token = target.interaction.filter(|_| target.route != Route::Callback).map(Bucket::Token);
        channel.or(token).map(|bucket| self.count(bucket)).transpose()
    }

    fn count(&mut self, bucket: Bucket) -> Result<Window, Refusal> {
        let (limit, length) = bucket.limit();
        let now = Instant::now();
        let fresh = Window { limit, remaining: limit, resets_at: now + length };
        let window = self.0.entry(bucket).or_insert(fresh);
        if window.resets_at <= now {
            *window = fresh;
        }
        if window.remaining == 0 {
            return Err(Refusal {
                is_global: bucket == Bucket::Global,
                ..Refusal::rate_limited(window.seconds_left())
            });
        }
        window.remaining -= 1;
        Ok(*window)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_takes_five_posts_and_the_bot_fifty_requests_but_answers_are_not_counted() {
        let mut limits = RateLimits::default();
        let mut post = |path: String| limits.admit(&Target::of("POST", &format!("/api/v10/{path}"))).err();
        let refusals: Vec<_> = (0..6).map(|_| post("channels/1/messages".into()).map(|it| it.is_global)).collect();
        assert_eq!(refusals, [None, None, None, None, None, Some(false)]);
        assert!((2..46).all(|channel| post(format!("channels/{channel}/messages")).is_none()));
        assert!(post("channels/99/messages".into()).is_some_and(|refusal| refusal.is_global));
        assert!(post("interactions/1/interaction-token-1/callback".into()).is_none());
    }
}
