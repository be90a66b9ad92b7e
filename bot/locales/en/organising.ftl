## Times and zones

weekday-and-time =
    { $weekday ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    } at { $time }
which-zone = Which zone do you mean: { $zones }? Write its name in full.
unknown-zone = I know no time zone “{ $typed }”. Give its name or its largest city, such as `Europe/Berlin` or `Tokyo`.
admin-timezone =
    Time zone: { $zone }{ $usual ->
        [yes] . `/admin timezone:Europe/Berlin` sets your own.
       *[no] {""}
    }
start-examples = fri 19:00, tomorrow 8pm, in 2 hours
start-reading = { $date }, { $time }, { $zone } · in { $left }
start-unreadable = I cannot read “{ $typed }” as a time. Try `fri 19:00`, `March 8 7pm CET` or `in 2h`.
start-no-time = At what time of day? Add one, such as `19:00` or `7pm`.
start-range = “{ $typed }” looks like a range. Give only the start. Write an offset like `UTC-05:00`.
start-day-or-days = Is that day { $number } of the month, or in { $number } days? Write `{ $number }日 19:00` or `in { $number } days`.
start-which-month = Which number is the month? Name it, as in `March 4`, or write `2027-03-04`.
start-which-week = Is that this week or next? Leave out “next”, or write it like `friday next week 19:00`.
start-wrong-weekday = That date falls on another day of the week. Give the date or the weekday alone.
start-clocks-change = The clocks change then, so that time is skipped or comes twice. Choose another.

## Before the start

tournament-weekly = It is held every { $when } ({ $zone }).
tournament-check-in = You must check in to be paired. I ping you for that { $before } before the start.
tournament-reminder =
    ⏰ **{ $name }** starts at { $at }.{ $check_in ->
        [yes] {" "}**Check in** before then, or you are not paired.
       *[no] {""}
    }
button-check-in = Check in
tournament-checked-in = You are checked in for **{ $name }**. It starts at { $at }.
tournament-not-checked-in =
    These players did not check in for **{ $name }**, so it starts without them.{ $late ->
        [yes] {" "}They can still join its next round.
       *[no] {""}
    }
tournament-invitation = Will you play in next week's **{ $name }** too?
button-join-next-week = Join next week's
button-stop-weekly = Stop asking me
setting-weekly = Invitations to next week's tournament: **{ $value }**
    .button = Turn weekly invitations { $value }

## Coming late

tournament-late-entries =
    { $new ->
        [yes] You can still join, until round { $round } begins.
       *[no] It takes no new players, but those who dropped out can come back.
    }
button-join-late = Join late
tournament-joined-late =
    You are in { $weekly ->
        [yes] **this week's { $name }**
       *[no] **{ $name }**
    }, which is under way. I pair you from round { $round }.{ $round ->
        [1] {""}
       *[other] {" "}A round that you missed scores nothing.
    }
tournament-too-late =
    { $name } has already begun, and takes no more players.{ $swiss ->
        [yes] {" "}A Swiss closes once half its rounds have begun.
       *[no] {""}
    }

## The organiser's panel

button-manage = Manage
manage-heading = 🛠️ Managing **{ $name }** (tournament { $id })
manage-absent = Not checked in yet: { $count }.
manage-more = `/tournament edit` also changes its format, rounds and game.
manage-by-typing =
    { $open ->
        [yes] Change it with any option of `create`, as in `/tournament edit starts:fri 20:00`, or put it off with `/tournament edit postpone:1h`.
       *[no] Rename it with `/tournament edit name:Cup`, or end the series with `/tournament edit repeat:no`.
    }
    `/tournament add` and `/tournament remove` take a player's name.
manage-delays =
    { $set ->
        [no] Start it in…
       *[yes] { $weekly ->
            [yes] Postpone this week's…
           *[no] Postpone it…
        }
    }
manage-delay =
    { $set ->
        [yes] Postpone by { $delay }
       *[no] Start in { $delay }
    }
manage-add = Add a player…
manage-remove = Remove a player…
button-rename = Rename
button-set-start = Set the time
button-repeat =
    { $on ->
        [yes] Repeat weekly
       *[no] Stop repeating
    }
button-cancel-tournament = Cancel it
button-confirm-cancel = Yes, cancel it
button-confirm-remove = Yes, remove
ask-name = Its new name
ask-start =
    { $weekly ->
        [yes] When it starts, this week and from now on
       *[no] When it starts
    }
ask-start-example = Such as fri 19:00 or March 8 7pm, in { $zone }
tournament-cancel-question =
    Cancel { $name }? That cannot be undone.{ $weekly ->
        [yes] {" "}It also ends the series. To skip one week, postpone it by 7 days.
       *[no] {""}
    }
tournament-remove-question = Remove { $player } from { $name }? They lose any game that they are playing in it.

## What an organiser has done

tournament-changed =
    { $renamed ->
        [yes] { $organiser } has renamed { $old } to **{ $name }**.
       *[no] { $organiser } has changed { $moved ->
            [yes] the time of **{ $name }**.
           *[no] **{ $name }**.
        }
    }
tournament-unchanged = That changes nothing.
tournament-repeats =
    { $weekly ->
        [yes] It is now held every week.
       *[no] It is held no more after this one, so next week's is cancelled.
    }
tournament-edit-begun = { $name } has already begun, so only its `name` and `repeat` can change.
tournament-no-start = { $name } has no set time to put off. Give it one, as in `starts:fri 19:00`.
tournament-too-many = That format takes { $most } players at most, and { $count } have joined.
tournament-whom = Which player? Name them with `player`.
tournament-no-bots = A bot cannot play in a tournament.
tournament-add-unwanted = { $player } takes no challenges, so they must join by themselves.
tournament-add-cannot-read =
    { $known ->
        [yes] { $player } cannot read the tournament's channel, and would never see their games.
       *[no] Not everybody can read the tournament's channel. Name { $player } with `/tournament add id:{ $id }`, and I will check that they can.
    }
tournament-added =
    { $organiser } has added { $player } to **{ $name }**{ $next ->
        [0] .
       *[other] , from round { $next }.
    } `/tournament leave { $id }` undoes that.
tournament-removed = { $organiser } has removed { $player } from **{ $name }**.
tournament-was-removed = You were removed from { $name }. Only its maker or an admin can add you again.
tournament-other-already-in = { $player } is already in { $name }.
tournament-other-not-in = { $player } is not in { $name }.
podium-changed = 🏆 An admin has corrected the results of **{ $name }**, and its medals have changed.
