//! The daily race, asked for in a room and played in a direct chat.

use super::harness::*;

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn three_players_finish_the_daily_race_unseen_share_it_and_see_the_table() {
    let table = Table::new(false).await;
    let cat = Person::new(&shared_homeserver(), "cat").await;
    table.ann.invite(&table.room, &cat.account.id).await;
    cat.join(&table.room).await;
    for (name, person) in [("ann", &table.ann), ("bob", &table.bob), ("cat", &cat)] {
        table.ask(person, "!daily", &format!("{name}, I am sending that to our direct chat")).await;
        let chat = person.direct_invitation().await;
        person.join(&chat).await;
        for heard in 0.. {
            let board =
                eventually("a board", async || person.heard_from(&chat, &table.account.id).await.get(heard).cloned())
                    .await;
            person.assert_sees_picture(&board).await;
            let Some((_, moves)) = body(&board).split_once("React or type: ") else {
                assert!(body(&board).contains("!daily share"), "{board}");
                break;
            };
            let safest =
                moves.lines().next().unwrap().split(" · ").min_by_key(|choice| choice.contains("trap")).unwrap();
            person.say(&chat, safest.split_once('!').unwrap().1.split(['(', '⚠']).next().unwrap().trim()).await;
        }
        person.say(&chat, "daily share").await;
        table.hear_in(&chat, person, "I have posted it").await;
        table.hear(&format!("{name} · ")).await;
    }
    assert!(table.said().await.iter().all(|event| event["picture"].is_null() && !body(event).contains("roll")));
    let standings = table.ask(&cat, "!leaderboard by:daily", "#1 ").await;
    assert!(
        ["ann", "bob", "cat"].iter().all(|name| body(&standings).contains(&format!("#1 {name} · "))),
        "{standings}"
    );
    cat.assert_sees_picture(&standings).await;
}
