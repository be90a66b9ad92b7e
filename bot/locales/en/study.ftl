## Opening a record

study-what =
    { $why_no_game }
    `/analyse` also opens a record of shogi: attach a KIF, KI2, CSA or JKF file, or paste a record, an SFEN or a lishogi analysis link.
study-one-source = Give only one of `id`, `file` and `text`.
record-not-attached = I see no such file. Attach it to `/analyse`, or send that as a reply to the file.
record-not-fetched = I could not download that file. Please send it again.
record-not-read = That file cannot be read: { $cause }.
record-too-large = That is over { $megabytes } MB, which is more than any record of a game.
record-unknown-format = That is not a record that I can read. I read KIF, KI2, CSA, JKF, what `/export` gives, an SFEN, and a lishogi analysis link that holds a position.
record-psn = That is PSN, which I cannot read. Save the game as KIF or CSA.
record-endless-comment = Nothing was opened. The record is on one line, so I cannot tell where its comment ends and its moves go on.
record-send-lines =
    { $form ->
        [yes] Press **Paste a record**, which keeps its line breaks, or attach it as a file.
       *[no] Give `/analyse` the record with its line breaks, or as a file.
    }
record-fills-box = The box takes { $most } characters, and your record may have been cut off there. Attach it to `/analyse` as a file.
record-first-of = The record has { $games } games. This is the first.
button-paste-record = Paste a record
paste-record-label = KIF, KI2, CSA or a position
paste-record-example = Paste it here, with its line breaks. Attach a long one to /analyse as a file.
record-refused = Nothing was opened, because of **line { $line }**. { $cause }
record-past-limit =
    { $limit ->
        [line] A line of play may have { $most } moves at most.
        [depth] Variations may lie within each other { $most } deep at most.
       *[moves] A record may have { $most } moves at most, with its variations.
    }
record-unknown-line = I cannot read “{ $text }” there.
record-unknown-handicap = I do not know the handicap “{ $name }”, and there is no board diagram.
record-diagram = The board diagram is damaged. It needs 9 ranks of 9 squares, and each side's pieces in hand.
record-illegal-move = Move { $number } cannot be played.
record-out-of-turn = Move { $number } is marked for the player who is not to move.
record-move-number = Move { $expected } should come there, not move { $found }.
record-variation = A variation starts at move { $number }, which no line before it reaches.
record-after-result = The game has ended before it.
record-json = The JKF is broken: { $cause }
record-version = The record was written by a later version of this bot.
record-damaged = The record has been changed or cut short. Export the game again.
written-move = Move { $number }, “{ $text }”, cannot be played: { $why }
written-move-fault =
    { $fault ->
        [ambiguous] it fits more than one move.
        [over] the game is over by then.
       *[unreadable] it is not written as a move.
    }
sfen-link = That link does not spell out a position, and I never open links. Download the game as KIF, and give that to `/analyse`.

## The study board

button-study = Study
button-study-back = ‹ Back
button-study-next = Next ›
button-main-line = Main line
button-best-line = Best line
button-follow-line = Follow it
button-flip = Flip
button-post-position = Post position
button-play-from-here = Play from here
button-challenge-anyone = Challenge anyone
button-back-to-study = Back to the study
study-title = {""}**Study**
study-of-game = {""}**Study of game { $id }**
study-players = { $black } against { $white }
study-start = the start
study-main-line = after move { $moves } of { $last }
study-variation = after move { $moves }, in a variation from move { $first }
study-move = { $number }: { $told }
study-current-move = {""}**[{ $entry }]**
study-variations =
    Other lines at move { $number }: { $moves }{ $more ->
        [yes] {" and more"}
       *[no] {""}
    }
study-variation-entry = Other line · { $entry }
study-comment = Comment: { $comment }
study-go-to = Go to a move
study-try = Try a move
study-best = Best line for { $side } ({ $outlook }): **{ $moves }**
study-mate =
    { $wins ->
        [yes] mate in { $plies }
       *[no] mated in { $plies }
    }
study-best-parts = It leaves the line above at move { $number }.
study-no-mate = I found no mate from here in the time that I have.
futile-drops = As in any mating problem, a drop that only delays the mate does not count.
study-only-futile-drops = That is mate, as composers count it: any piece that is dropped in the way is simply taken.
study-longer-variation = Another defence lasts two moves longer, but leaves a piece over, so this is the composer's line.
study-posted = { $player } is studying this position, { $place }.
study-against-whom = Start an unrated game from this position, with you as **{ $side }**. Against whom?
study-type-opponent =
    { $has_company ->
        [yes] `/study computer` plays me, and `/study challenge` anyone here.
       *[no] `/study computer` plays me.
    }
study-type-all =
    Step with `/study next`, `/study back` or a move's number, as in `/study 1`. `/study best` shows my line, `/study flip` turns the board, and `/study play` starts a game from here. In a reply to the board, the last word is enough.
study-type-to-try = Try a move with { $command }.
study-type-to-follow = Follow it with { $command }.
study-type-briefly =
    { $is_variation ->
        [yes] `/study next` · `/study back` · `/study return` to the main line
       *[no] `/study next` · `/study back` · `/study best`
    }
study-closed =
    { $named ->
        [yes] That study board is closed, or is somebody else's. Open your own with `/analyse`.
       *[no] You have no study board here. Open one with `/analyse`.
    }
study-unreadable = “{ $typed }” is not a move. A study board also takes a move's number, `next`, `back`, `start`, `end`, `return` and `best`.
study-no-such-move = This line ends at move { $last }.
study-over = The game is over in this position. Step back first.
study-full = This board has room for { $most } moves of your own, and is full. Open a fresh one with `/analyse`.
study-own-game = You are still playing this position in game { $id }, so the computer keeps out of it until that is over.
study-overheard = Game { $id } is still being played, and its players could see the computer's moves here. Ask again when it is over.
study-one-king = A game needs both kings, and this problem has one. Try your moves here on the study board.

## Moving by menu or by typing

button-type-move = Type a move
button-choose-move = Choose a move
type-move-label = Your move
type-move-examples = Such as 7g7f, P-7f, S*5e or ７六歩
move-pad-resting = Keep this message: your next move can be made here too.
study-stays-private = Not everybody here may see game { $id }, so its positions stay on your own board.
