//! Clocks with a bank of time that carries over from move to move.

use super::*;
use crate::domain::TimeLimit;
use crate::text::{self, Locale};

impl World {
    async fn move_after(&self, time: Duration, who: &str, played: &str) -> Answer {
        self.wait(time);
        self.say(who, &format!("move {played}")).await
    }

    /// Asserts that the player to move runs out of time after exactly `left`.
    pub async fn assert_flag_falls_in(&self, left: Duration, id: i64) {
        assert_eq!(self.hosted_game(id).await.alarms().deadline, Some(self.service.now() + left));
        for (time, is_running) in [(left - INSTANT, true), (INSTANT, false)] {
            self.wait(time);
            self.sound_alarms().await;
            assert_eq!(self.hosted_game(id).await.is_running(), is_running);
        }
    }
}

#[tokio::test]
async fn a_bank_loses_what_a_move_takes_and_gains_the_increment_across_a_restart() {
    let mut world = World::new().await;
    let board = world.play("shogi time:10+30", "").await;
    assert_says(&board, "⏱ ann 10:00 · bob 10:00");
    assert_says(&board, "10 minutes each, plus 30 seconds a move");
    assert_says(&world.move_after(2 * MINUTE, "ann", "7g7f").await, "⏱ ann 8:30 · bob 10:00");
    world.restart().await;
    assert_says(&world.move_after(5 * SECOND, "bob", "3c3d").await, "⏱ ann 8:30 · bob 10:25");
    world.wait(MINUTE);
    assert_says(&world.say("cat", "board").await, "⏱ ann 7:30 · bob 10:25");
    world.assert_flag_falls_in(450 * SECOND, 1).await;
    assert_posted(&world.notices().await, "ann ran out of time");
}

#[tokio::test]
async fn byoyomi_begins_when_the_bank_is_spent_and_never_carries_over() {
    let mut world = World::new().await;
    assert_says(&world.play("shogi time:1m byoyomi:30s", "").await, "1 minute each, then 30 seconds a move");
    assert_says(&world.move_after(80 * SECOND, "ann", "7g7f").await, "⏱ ann 30 seconds a move · bob 1:00");
    world.move_after(20 * SECOND, "bob", "3c3d").await;
    world.move_after(SECOND, "ann", "2g2f").await;
    world.restart().await;
    assert_says(&world.move_after(SECOND, "bob", "8c8d").await, "bob 0:39");
    assert_eq!(world.hosted_game(1).await.alarms().reminder, None);
    world.assert_flag_falls_in(30 * SECOND, 1).await;
    assert_refused(&world.say("ann", "challenge time:10+5 byoyomi:30").await, "not both");
    assert_says(&world.say("ann", "challenge byoyomi:30").await, "30 seconds a move");
}

#[tokio::test]
async fn a_slow_bank_reminds_once_a_turn_takes_a_gift_and_stays_through_a_takeback_and_a_rematch() {
    let world = World::playing("shogi time:3d+1d", "7g7f 3c3d").await;
    assert!(world.after(3 * DAY).await.is_empty());
    assert_posted(&world.after(5 * HOUR).await, "time is running out");
    assert_says(&world.say("bob", "moretime").await, "another 1 day");
    assert_says(&world.say("ann", "move 2g2f").await, "⏱ ann 2d 18h · bob 4d 0h");
    world.say("ann", "takeback").await;
    world.wait(DAY);
    assert_says(&world.say("bob", "accept").await, "⏱ ann 2d 18h · bob 3d 0h");
    world.say_each(&[("bob", "resign"), ("bob", "rematch")]).await;
    assert_says(&world.say("ann", "accept").await, "⏱ bob 3d 0h · ann 3d 0h");
}

#[tokio::test]
async fn time_in_which_a_player_could_not_move_does_not_come_out_of_their_bank() {
    let world = World::playing("shogi time:10+0", "7g7f 3c3d").await;
    let note =
        async |unnoticed| clock_keeper::note_reachable(&world.service, Network::Discord, unnoticed).await.unwrap();
    world.wait(MINUTE);
    note(None).await;
    world.wait(HOUR);
    note(Some(Duration::ZERO)).await;
    assert_says(&world.say("ann", "move 2g2f").await, "ann 9:00");
    // This move comes before the bot has refunded the time lost in the outage.
    assert_says(&world.move_after(HOUR, "bob", "8c8d").await, "bob 10:00");
    note(Some(Duration::ZERO)).await;
    world.service.departed(&place(HALL)).await.unwrap();
    world.wait(HOUR);
    note(None).await;
    assert_says(&world.say("ann", "move 2f2e").await, "ann 9:00");

    let late = Request { sent_at: Some(world.service.now() + MINUTE), ..world.request(HALL, "bob", "move 8d8e") };
    world.wait(HOUR);
    note(None).await;
    assert_says(&world.answer(&late).await, "bob 9:00");
}

#[test]
fn every_clock_that_the_bot_writes_in_japanese_can_be_typed_back() {
    for typed in ["3d", "12h", "90s", "none", "10+30", "5+0", "3d+1d", "10/30"] {
        let limit = TimeLimit::read(typed).unwrap();
        let written = text::time_limit(Locale::new(Language::Japanese), limit).plain();
        let typed_back = command::parse(&format!("play time:{written}"));
        assert_eq!(typed_back, command::parse(&format!("play time:{typed}")), "{written}");
    }
    for &kind in GameKind::ALL {
        let name = crate::games::name(Locale::new(Language::Japanese), kind).plain();
        assert_eq!(command::parse(&format!("play game:{name}")).unwrap().to_string(), format!("play game:{kind}"));
    }
}
