//! A community's time zone, and what keeps its hour when the clocks change.

use super::*;
use crate::command::FocusedOption;

impl World {
    /// A club in this zone, on Wednesday 24 March 2027 at noon UTC. Berlin's clocks go forward on the 28th.
    async fn in_zone(zone: &str) -> Self {
        let world = Self::new().await;
        world.wait(68 * DAY + 4 * HOUR);
        assert!(!world.say(ADMIN, &format!("admin timezone {zone}")).await.is_refusal);
        world
    }

    async fn start_of(&self, id: usize) -> Value {
        let file = self.say("ann", &format!("tournament export {id} json")).await;
        serde_json::from_str::<Value>(&file.document.as_ref().unwrap().text).unwrap()["starts"].clone()
    }

    /// The start of each week of an event that ann keeps alive.
    async fn weeks(&self, count: usize) -> Vec<Value> {
        let mut starts = Vec::new();
        for id in 1..=count {
            starts.push(self.start_of(id).await);
            self.say("ann", &format!("tournament join {id}")).await;
            self.after(7 * DAY).await;
        }
        starts
    }
}

#[tokio::test]
async fn a_weekly_event_keeps_its_hour_in_the_zone_that_it_names_or_else_in_its_community_s() {
    for (zone, starts, expected) in [
        ("Berlin", "fri 19:00", ["03-26T18:00", "04-02T17:00", "04-09T17:00"]),
        ("Berlin", "fri 19:00 +01:00", ["03-26T18:00", "04-02T17:00", "04-09T17:00"]),
        ("UTC", "fri 19:00 CET", ["03-26T18:00", "04-02T17:00", "04-09T17:00"]),
        ("Berlin", "fri 19:00 UTC", ["03-26T19:00", "04-02T19:00", "04-09T19:00"]),
        ("Berlin", "fri 19:00 +09:00", ["03-26T10:00", "04-02T10:00", "04-09T10:00"]),
        ("UTC", "fri 19:00", ["03-26T19:00", "04-02T19:00", "04-09T19:00"]),
    ] {
        let world = World::in_zone(zone).await;
        world.open_tournament(&format!("starts:{starts} repeat:yes"), &[]).await;
        assert_eq!(world.weeks(3).await, expected.map(|at| format!("2027-{at}:00Z")), "{starts} in {zone}");
    }
}

#[tokio::test]
async fn an_hour_that_the_clocks_skip_moves_one_week_only() {
    let world = World::in_zone("Berlin").await;
    world.time.fetch_sub(millis(7 * DAY), Ordering::Relaxed);
    world.open_tournament("starts:sun 2:30 repeat:yes", &[]).await;
    assert_eq!(world.weeks(3).await, ["2027-03-21T01:30:00Z", "2027-03-28T01:30:00Z", "2027-04-04T00:30:00Z"]);
}

#[tokio::test]
async fn setting_a_zone_moves_no_event_and_a_postponement_moves_one_week_only() {
    let world = World::in_zone("UTC").await;
    world.open_tournament("starts:fri 18:00 repeat:yes", &[]).await;
    world.say(ADMIN, "admin timezone:Europe/Berlin").await;
    assert_eq!(world.start_of(1).await, "2027-03-26T18:00:00Z");
    world.say("ann", "tournament edit postpone 3 days").await;
    assert_eq!(world.weeks(2).await, ["2027-03-29T17:00:00Z", "2027-04-02T17:00:00Z"]);
}

#[tokio::test]
async fn the_daily_post_keeps_its_local_hour() {
    let world = World::in_zone("UTC").await;
    world.say(ADMIN, "admin puzzle:9").await;
    assert_says(&world.say(ADMIN, "admin timezone:Berlin").await, "next at 2027-03-25 08:00 UTC");
    let mut hours = Vec::new();
    for hour in 13..13 + 5 * 24 {
        world.wait(HOUR);
        world.sound_alarms().await;
        hours.extend(world.after_tasks().await.iter().map(|_| hour % 24));
    }
    assert_eq!(hours, [8, 8, 8, 7, 7]);
}

#[tokio::test]
async fn what_is_unclear_is_refused_with_its_cause_and_autocomplete_says_how_a_time_is_read() {
    let world = World::in_zone("Berlin").await;
    for (typed, cause) in [
        ("admin timezone:Narnia", "no time zone “Narnia”"),
        ("admin timezone:IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("tournament create starts:7pm IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("tournament create starts:fri 19:00-21:00", "looks like a range"),
        ("tournament create starts:８日", "day 8 of the month, or in 8 days"),
        ("tournament create starts:03/04 19:00", "Which number is the month"),
        ("tournament create starts:today 9:00", "it is now 2027-03-24 13:00 CET"),
    ] {
        assert_refused(&world.say(ADMIN, typed).await, cause);
    }
    let request = world.request(HALL, "ann", "help");
    for (focused, typed, label, value) in [
        (FocusedOption::Start, "fri 7pm", "26 March, Friday at 19:00, Europe/Berlin · in 2 days", "fri 7pm"),
        (FocusedOption::Start, "fri", "At what time of day? Add one, such as 19:00 or 7pm.", "fri"),
        (FocusedOption::Start, "", "fri 19:00 → 26 March, Friday at 19:00, Europe/Berlin · in 2 days", "fri 19:00"),
        (FocusedOption::Zone, "new yo", "America/New York · 08:00", "America/New_York"),
    ] {
        let first = world.service.suggest(&request, focused, typed).await.remove(0);
        assert_eq!((&*first.label, &*first.value), (label, value));
    }
}
