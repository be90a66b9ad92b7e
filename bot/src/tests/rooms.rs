//! Matrix rooms, where everybody reads every reply and the bot may read a command late.

use super::*;

/// A Matrix transport that collects what is sent. It can refuse direct messages.
#[derive(Default)]
struct Homeserver {
    sent: Mutex<Vec<Post>>,
    refuses_direct_chats: bool,
}

impl Transport for Homeserver {
    const NETWORK: Network = Network::Matrix;

    async fn send(&self, notice: &QueuedPost) -> Result<Sent, SendError> {
        if self.refuses_direct_chats && notice.post.place.address.user().is_some() {
            return Err(SendError::Forbidden("403".into()));
        }
        lock(&self.sent).push(notice.post.clone());
        Ok(Sent::Shown(None))
    }
}

impl World {
    /// A command that is typed in a Matrix room at this moment.
    pub fn matrix_request(&self, who: &str, text: &str) -> Request {
        let mut request = self.request(HALL, who, text);
        request.sent_at = Some(self.service.now());
        request.origin.address.network = Network::Matrix;
        request.origin.capabilities = Capabilities::of(Network::Matrix);
        request
    }

    async fn posts_through(&self, request: &Request, homeserver: Homeserver) -> Vec<Post> {
        self.service.handle_through_outbox(request).await.unwrap();
        courier::deliver_due(&*self.service, &homeserver).await.unwrap();
        homeserver.sent.into_inner().unwrap()
    }

    async fn posts_after(&self, request: &Request) -> Vec<Post> {
        self.posts_through(request, Homeserver::default()).await
    }

    async fn type_in_room(&self, who: &str, text: &str) -> Vec<Post> {
        self.posts_after(&self.matrix_request(who, text)).await
    }

    async fn start_in_room(&self, options: &str) {
        self.type_in_room("ann", &format!("challenge bob {options}")).await;
        self.type_in_room("bob", "accept").await;
    }

    /// A game of shogi in which ann is Black, and bob has planned to answer her 2g2f at once.
    async fn game_with_planned_reply(&self) {
        self.start_in_room("shogi side:black").await;
        let mut plan = self.matrix_request("bob", "plan 2g2f 3c3d");
        plan.origin.is_direct = true;
        assert_posted(&self.posts_after(&plan).await, "is saved");
    }
}

/// What was said in the room, and what in direct chats.
fn by_place(posts: Vec<Post>) -> (Vec<Post>, Vec<Post>) {
    posts.into_iter().partition(|post| post.place.address.user().is_none())
}

#[tokio::test]
async fn a_secret_goes_to_its_asker_s_direct_chat_or_nowhere() {
    for refuses_direct_chats in [false, true] {
        let world = World::new().await;
        world.start_in_room("shogi side:black rated:no").await;
        world.type_in_room("cat", "puzzle bushi").await;
        for (who, text, secret) in [
            ("ann", "hint", "Hint for ann"),
            ("cat", "solution", "The answer:"),
            ("ann", "invite", "/join"),
            ("bob", "plan", "plan"),
        ] {
            let homeserver = Homeserver { refuses_direct_chats, ..Homeserver::default() };
            let (room, direct) = by_place(world.posts_through(&world.matrix_request(who, text), homeserver).await);
            assert_posted(&room, "sending that to our direct chat");
            assert!(!texts(&room).contains(secret) && room.iter().all(|post| post.message.picture.is_none()));
            assert_eq!(texts(&room).contains("ann took a hint"), text == "hint");
            if refuses_direct_chats {
                let last = &room.last().unwrap().message;
                assert_says(last, "could not reach you in a direct chat");
                assert!(pinged(last) == [who] && !texts(&room).contains("I will tell you here again"));
            } else {
                assert_posted(&direct, secret);
                assert_eq!(Vec::from_iter(direct.iter().map(|post| post.place.address.user())), [Some(who)]);
            }
        }
    }
}

#[tokio::test]
async fn a_second_move_in_a_row_plays_only_if_it_was_sent_after_the_new_board() {
    let world = World::new().await;
    world.game_with_planned_reply().await;
    assert_posted(&world.type_in_room("ann", "move 2g2f").await, "move 3");
    world.wait(Duration::from_millis(100));
    assert_posted(&world.type_in_room("ann", "move 2f2e").await, "before your new board");

    let read_late = world.matrix_request("ann", "move 2f2e");
    world.wait(Duration::from_millis(100));
    world.service.outbox.note_board_shown(GameId(1), world.hosted_game(1).await.revision, world.service.now());
    assert_posted(&world.posts_after(&read_late).await, "before your new board");
    assert_eq!(world.hosted_game(1).await.game.moves().len(), 2);

    assert_posted(&world.type_in_room("ann", "move 2f2e").await, "move 4");
    // His opponent moved last, so bob need not wait for a board.
    assert_posted(&world.type_in_room("bob", "move 8c8d").await, "move 5");
}

#[tokio::test]
async fn a_restart_between_the_two_changes_nothing() {
    let mut world = World::new().await;
    world.game_with_planned_reply().await;
    let [first, second] = ["move 2g2f", "move 2f2e"].map(|text| world.matrix_request("ann", text));
    world.wait(MINUTE);
    world.posts_after(&first).await;
    world.restart().await;
    assert_posted(&world.posts_after(&second).await, "before your new board");
    assert_posted(&world.type_in_room("ann", "move 2f2e").await, "move 4");
}

#[tokio::test]
async fn a_board_that_is_sent_after_a_restart_was_not_seen_by_a_move_from_before_it() {
    let mut world = World::new().await;
    world.game_with_planned_reply().await;
    world.service.handle_through_outbox(&world.matrix_request("ann", "move 2g2f")).await.unwrap();
    world.wait(SECOND);
    let read_late = world.matrix_request("ann", "move 2f2e");
    world.wait(MINUTE);
    world.restart().await;
    courier::deliver_due(&*world.service, &Homeserver::default()).await.unwrap();
    assert_posted(&world.posts_after(&read_late).await, "before your new board");
}

#[tokio::test]
async fn a_chat_that_got_a_notice_before_its_greeting_is_still_greeted_as_new() {
    let world = World::new().await;
    world.start_in_room("shogi").await;
    let mut request = world.matrix_request("ann", "help");
    request.origin.address.community = "chat".to_owned();
    let chat = &request.origin.address;
    let greeting_for = async |event| {
        world.service.arrived(chat, event).await.unwrap();
        world.posts_after(&request).await
    };
    crate::features::privacy::direct_chats::note(&world.service, chat, &request.author.user).await.unwrap();
    assert_posted(&greeting_for("$first").await, "Hello! ");

    world.service.update_presence(Network::Matrix, |_| Some(false)).await.unwrap();
    assert_posted(&greeting_for("$second").await, "Hello again!");
}

#[tokio::test]
async fn a_move_in_the_thread_of_a_closed_lesson_reaches_no_game_until_something_else_is_begun_there() {
    let world = World::new().await;
    let in_thread = async |text| {
        let anchor = crate::chat::Anchor { message: "$typed".into(), thread: Some("$lesson".into()), is_reply: false };
        world.posts_after(&Request { anchor: Some(anchor), ..world.matrix_request("ann", text) }).await
    };
    world.start_in_room("shogi side:black").await;
    in_thread("learn shogi").await;
    assert_posted(&in_thread("stop").await, "Closed.");
    assert_posted(&in_thread("move 7g7f").await, "no longer open");
    assert_posted(&world.type_in_room("ann", "move 7g7f").await, "move 2");

    in_thread("play game:shogi level:1 side:black").await;
    in_thread("move 2g2f").await;
    assert_eq!(world.hosted_game(2).await.game.moves().len(), 1);
}

#[tokio::test]
async fn a_player_who_is_gone_from_a_room_cannot_share_their_daily_race_there() {
    use crate::features::moderation::departures::{self, Membership};
    let world = World::new().await;
    let in_direct = |who: &str, text: &str| {
        let mut request = world.matrix_request(who, text);
        request.origin.address = Address::of_user(Network::Matrix, who);
        request.origin.is_direct = true;
        request
    };
    let first_move = |posts: &[Post]| {
        posts.iter().flat_map(|post| post.message.actions()).find(|action| action.revision.is_some()).cloned()
    };
    for (who, membership, is_shared) in
        [("ann", Membership::Joined, true), ("bob", Membership::Left, false), ("cat", Membership::Banned, false)]
    {
        let asked = world.matrix_request(who, "daily");
        let mut posts = world.posts_after(&asked).await;
        while let Some(action) = first_move(&posts) {
            posts = world.posts_after(&in_direct(who, &action.command)).await;
        }
        let (room, player) =
            departures::find_player(&world.service, &asked.origin.address, who).await.unwrap().unwrap();
        departures::note(&world.service, &room, player, membership).await.unwrap();
        let posts = world.posts_after(&in_direct(who, "daily share")).await;
        assert_eq!(posts.iter().any(|post| post.place.id == room.id), is_shared, "{who}: {}", texts(&posts));
    }
}

#[tokio::test]
async fn a_move_in_a_race_does_not_answer_a_forced_reply_that_was_not_shown() {
    let world = World::new().await;
    for id in 1.. {
        world.type_in_room("ann", "play").await;
        world.type_in_room("bob", "play").await;
        let mut hosted = world.hosted_game(id).await;
        while hosted.is_running() {
            let mover = hosted.player(hosted.game.turn()).unwrap().clone();
            world.service.outbox.note_board_shown(hosted.id, hosted.revision, world.service.now());
            world.type_in_room(&mover.user.id, &format!("move {}", hosted.game.legal_moves().last().unwrap())).await;
            hosted = world.hosted_game(id).await;
            if hosted.is_running() && hosted.waits_for(mover.id) {
                assert_posted(&world.type_in_room(&mover.user.id, "rotate").await, "before your new board");
                assert_eq!(world.hosted_game(id).await.revision, hosted.revision);
                return;
            }
        }
        assert!(id < 50, "no race had a forced reply");
    }
}

#[tokio::test]
async fn a_number_does_not_answer_choices_that_were_made_a_moment_after_it_was_sent() {
    let world = World::new().await;
    world.start_in_room("void side:black").await;
    let [first, second] = ["pick", "choose 1"].map(|text| world.matrix_request("ann", text));
    world.wait(Duration::from_millis(100));
    world.posts_after(&first).await;
    assert_posted(&world.posts_after(&second).await, "before the latest choices");
}

#[tokio::test]
async fn a_move_that_is_tried_for_an_hour_on_a_full_disk_counts_once_and_then_plays() {
    let world = World::limited_to(5).await;
    world.start_in_room("shogi side:black").await;
    let games = world.matrix_request("ann", "games");
    world.posts_after(&games).await;
    world.service.store.set_full(true).await;
    // Storing an id this long needs new database pages, which a full disk refuses.
    let request = Request { id: "9".repeat(50_000), ..world.matrix_request("ann", "move 7g7f") };
    for _ in 0..12 {
        // Each try reads the earlier command again, too.
        world.service.handle_through_outbox(&games).await.unwrap();
        assert!(world.service.handle_through_outbox(&request).await.is_err());
        world.wait(HOUR / 12);
    }
    world.service.store.set_full(false).await;
    assert_posted(&world.posts_after(&request).await, "move 2");
}

#[tokio::test]
async fn a_command_that_is_read_out_of_order_is_not_too_fast_but_a_flood_is() {
    let world = World::limited_to(5).await;
    let early = world.matrix_request("ann", "games");
    world.wait(HOUR);
    world.type_in_room("ann", "games").await;
    assert_posted(&world.posts_after(&early).await, "no games");
    for _ in 0..3 {
        assert_posted(&world.type_in_room("ann", "games").await, "no games");
    }
    assert_posted(&world.type_in_room("ann", "games").await, "too quickly");
}

#[tokio::test]
async fn a_clock_does_not_run_while_its_board_waits_to_be_sent() {
    let world = World::new().await;
    world.start_in_room("shogi side:black time:10m").await;
    world.type_in_room("ann", "move 7g7f").await;
    world.type_in_room("bob", "move 3c3d").await;
    world.service.handle_through_outbox(&world.matrix_request("ann", "move 2g2f")).await.unwrap();
    let is_running_after = async |wait| {
        world.wait(wait);
        clock_keeper::fire_due_alarms(&world.service, Network::Matrix, |_| Some(world.service.now())).await;
        world.hosted_game(1).await.is_running()
    };
    assert!(is_running_after(SECOND * 3600).await);
    courier::deliver_due(&*world.service, &Homeserver::default()).await.unwrap();
    assert!(is_running_after(SECOND * 599).await);

    // A board that a player asks for gains them nothing.
    world.service.handle_through_outbox(&world.matrix_request("bob", "board")).await.unwrap();
    assert!(!is_running_after(SECOND).await);
}

#[tokio::test]
async fn a_bare_move_goes_to_the_game_that_it_fits_or_else_to_the_board_last_shown() {
    let world = World::new().await;
    for _ in 0..2 {
        world.start_in_room("shogi side:black").await;
        world.wait(SECOND);
    }
    let played_in = async |text| {
        let posts = world.type_in_room("ann", text).await;
        world.wait(SECOND);
        posts[0].board_of().map(|game| game.0)
    };
    let note_shown = async |id| {
        let hosted = world.hosted_game(id).await;
        world.service.outbox.note_board_shown(hosted.id, hosted.revision, hosted.changed_at);
    };
    note_shown(1).await;
    note_shown(2).await;
    assert_eq!(played_in("move 7g7f").await, None, "the last board may have come while ann was typing");
    assert_eq!(played_in("move 7g7f").await, Some(2));

    world.type_in_room("bob", "move 3c3d id:2").await;
    note_shown(2).await;
    assert_eq!(played_in("move 7g7f").await, Some(1), "it is legal only there");
    world.type_in_room("bob", "move 3c3d id:1").await;
    note_shown(1).await;
    world.wait(SECOND);
    played_in("board id:2").await;
    assert_eq!(played_in("move 2g2f").await, Some(2));
}

#[tokio::test]
async fn pick_is_for_shogi_when_a_cube_game_waits_too() {
    let world = World::new().await;
    world.start_in_room("shogi side:black").await;
    world.start_in_room("saisho side:black").await;
    let posts = world.type_in_room("ann", "pick").await;
    assert!(labelled(&posts[0].message, "Pawn 7g").is_some(), "{}", texts(&posts));
}

#[tokio::test]
async fn a_tournaments_games_get_threads_unless_they_are_turned_off() {
    for (setting, has_thread) in [("admin", true), ("admin threads:off", false)] {
        let world = World::new().await;
        for (who, command) in [
            (ADMIN, setting),
            ("ann", "tournament create"),
            ("ann", "tournament join"),
            ("bob", "tournament join"),
            ("cat", "tournament join"),
            ("ann", "tournament start"),
        ] {
            world.type_in_room(who, command).await;
        }
        // The games start once the round's announcement has been sent.
        let mut posts = Vec::new();
        for _ in 0..2 {
            world.wait(SECOND);
            let now = world.service.now();
            runner::release_due(&world.service.store, Network::Matrix, now, |_| Some(now)).await.unwrap();
            runner::finish_all(&*world.service, Network::Matrix).await.unwrap();
            posts.extend(world.type_in_room("cat", "games").await);
        }
        let board = posts.iter().find(|post| post.board_of().is_some()).unwrap();
        assert_eq!(matches!(board.message.delivery.placement, crate::chat::Placement::NewThread(_)), has_thread);
    }
}
