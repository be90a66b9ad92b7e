# Lessons. A step has its task, then what is said of a right answer and of a wrong one.
# The positions are in src/games/lessons.rs.

button-learn = Learn to play
button-learn-other = Learn { $game }
lesson-offer = New to { $game }? `/learn { $name }` teaches it in two minutes.
lesson-in-thread = Your lesson is in a thread under this message.
lesson-heading = **{ $game } lesson** · { $step } of { $steps }
lesson-right = ✅ { $explanation }
lesson-wrong = ❌ { $effect } { $reason }
lesson-finished =
    That is the whole lesson. { $race ->
        [yes] Now try today's race with `/daily`, or a game with `/play { $game }`!
       *[no] Now try a game, with `/play { $game }`!
    }

## The check race

lesson-race-1 =
    You and the computer share one cube. When the **flame** on its top face points up, at the computer, that is a **check**: +1 for you.
    Each **card** shows what one button does. 👉 **Score a check.**
    .right = After 20 moves, the most checks wins.
    .wrong = Find the card that says “you +1”.
lesson-race-2 =
    A player in check must roll the way the **arrow** points. I play such **forced** moves at once, and a card adds them all up.
    👉 **Choose the card that gains the most.**
    .right = One press, several moves. A board lists the latest ones beside the cube.
    .wrong = Another card gains more.
lesson-race-3 =
    The last line of a card says who chooses next. Choosing is how you score.
    👉 Two cards gain the same. **Take the one that lets you choose again.**
    .right = It is your choice again, so you can go on scoring.
    .wrong = Find the card that says “you again”.
lesson-race-4 =
    Flame **and** arrow both at you is **checkmate**, which loses at once. A red card is a **trap**: it allows that.
    👉 **Avoid the trap, and give the computer nothing.**
    .right = If only one move is safe, I play it for you.
    .wrong = Find the blue card that gives the computer no check.

## Saisho Shogi

lesson-saisho-1 =
    You and your opponent share one cube, and only its top face counts. The **arrow** is where its emperor **looks**. The **flame** is his weapon.
    You are Black, at the bottom. 👉 Drop the cube: **choose a card whose arrow points up**, at White.
    .right = He looks at White, and his flame points aside, at nobody.
    .wrong = Find a card whose black arrow points up the picture.
lesson-saisho-2 =
    Then you take turns to move it. The picture unfolds the cube around its top face, and each **card** shows the face that its move brings on top.
    👉 **Bring face 6 on top.**
    .right = **Roll front** tips the cube away from you, so the face nearest you comes up.
    .wrong = Find the card with face 6.
lesson-saisho-3 =
    You can also tip the cube to your left or right.
    👉 **Bring face 3 on top.**
    .right = **Roll right** brings up the face on the left, and **Roll left** the face on the right.
    .wrong = Face 3 is on the left, so tip the cube to the right.
lesson-saisho-4 =
    The fourth move, **Rotate**, turns the top face a quarter clockwise. A flame that points at a player is **check**.
    👉 **Turn the flame toward White.**
    .right = Check! That also scores one for you.
    .wrong = The flame must point up, at White. It points left now, a quarter turn short.
lesson-saisho-5 =
    Now the flame points at you, so you are **in check**. You have no choice: you must roll the way the emperor looks.
    👉 **Follow the arrow.**
    .right = A check forces the next move. Good players use that to set traps.
    .wrong = Roll the way the arrow points.
lesson-saisho-6 =
    You may not **undo** your opponent's roll. White has just rolled the cube to your left, so your Roll right would tip it straight back, and is not offered.
    👉 **Roll left instead.**
    .right = Only check can make you undo a roll.
    .wrong = That is legal too, but try Roll left.
lesson-saisho-7 =
    A game has a set number of moves. With no checkmate by then, whoever has given **more checks** wins. This short game is at 0–0, and yours is the last move.
    👉 **Win it with a check.**
    .right = That is a **check win**.
    .wrong = A flame at you scores for White. Aim it up.
lesson-saisho-8 =
    When the flame **and** the arrow both point at a player, it is **checkmate**, which wins at once.
    👉 **Checkmate White.**
    .right = **Checkmate!**
    .wrong = Find the card whose arrow and flame both point up.

## Bushi Shogi

lesson-bushi-1 =
    Each player has a cube, and only the top faces count. The **arrow** is where a samurai **looks**, and the **swords** are his weapons. You play White, at the bottom, in the inventor's own example game.
    A drop may not point a sword at the opponent. 👉 **Drop it as 1n**, with three swords.
    .right = None of your swords points up at Black. From now on you **roll** or **rotate** your own cube.
    .wrong = That is legal, but the example game starts with 1n.
lesson-bushi-2 =
    Black rolled, and now points a sword at you. That is **check**, and it forces your move. With no sword of your own toward Black, you must rotate.
    👉 **Rotate.**
    .right = Your cube turned a quarter clockwise. Now one of your swords checks Black.
    .wrong = Only Rotate is allowed here.
lesson-bushi-3 =
    Black had to roll away, so you are free to choose. Each card shows the face that its move brings on top.
    👉 **Turn your samurai to look at Black**, keeping the three swords on top.
    .right = He looks at Black, and checks again.
    .wrong = A roll changes the top face. Rotate keeps it, and turns it.
lesson-bushi-4 =
    Black rotated and checks you. This time your sword points back. With **swords crossed** like this, you must roll the way your samurai looks.
    👉 **Follow your arrow.**
    .right = So in check you roll if the swords are crossed, and otherwise rotate.
    .wrong = Roll the way your arrow points.
lesson-bushi-5 =
    It is **checkmate** when both samurai look **and** point a sword at each other. Whoever makes that move wins. On your face 2, the arrow and the sword point the same way.
    👉 **Rotate**, so that one more rotation would aim both at Black.
    .right = That is a trap. If Black now looks at you and checks, you are forced to rotate, and that is checkmate.
    .wrong = Keep face 2 on top: rotate.
lesson-bushi-6 =
    Black fell for it, and both looks and points a sword at you.
    👉 **Make your forced move.**
    .right = **Checkmate!** You win, even though the move was forced.
    .wrong = Only Rotate is allowed here.

## Shogi

lesson-shogi-1 =
    Checkmate the king to win. Your pieces start at the bottom, and point up. A **pawn** 歩 steps, and captures, one square forward. (No kanji? `/settings` has pieces that show how they move.)
    👉 **Move the pawn on 7g to 7f.** Choose it from the list.
    .right = That opens a line for your bishop.
    .wrong = Choose Pawn 7g. A square is named by its column, then its row.
lesson-shogi-2 =
    The **rook** 飛 slides in straight lines, and the **bishop** 角 diagonally. The **king** 玉 steps one square any way.
    👉 **Capture the silver on 4d.**
    .right = What you capture goes to your **hand**, under the board.
    .wrong = The silver is on the diagonal of your bishop on 8h.
lesson-shogi-3 =
    A **gold** 金 steps any way but diagonally back. A **silver** 銀 steps diagonally, or straight forward.
    👉 **Capture the pawn on 5f.** Only one of them can.
    .right = A silver can step diagonally back, and a gold cannot.
    .wrong = The pawn is diagonally behind them, which suits the silver on 4e.
lesson-shogi-4 =
    A **lance** 香 slides straight forward. A **knight** 桂 jumps two forward and one aside, over anything. Neither can go back.
    👉 **Capture the gold on 5e.**
    .right = The knight jumped over your own pawn.
    .wrong = The gold is a jump away from your knight on 6g.
lesson-shogi-5 =
    A piece that moves into, within or out of the far three ranks may **promote**, and turns red.
    👉 **Move the pawn to 5c, and promote it.**
    .right = A promoted pawn, lance, knight or silver moves as a gold. A promoted rook or bishop gains a step any way.
    .wrong = Choose the pawn, then “5c, promote”.
lesson-shogi-6 =
    In place of a move, you may **drop** a piece from your hand on an empty square. The rook has you in check.
    👉 **Block it by dropping your pawn.**
    .right = A piece is dropped unpromoted. A pawn may not be dropped on a file that has an unpromoted one of yours, or to give checkmate.
    .wrong = That escapes too, but try Pawn in hand, on any square between.
lesson-shogi-7 =
    A drop can also end the game.
    👉 **Drop your gold to give checkmate.**
    .right = **Checkmate!** The king cannot escape, and your pawn guards the gold.
    .wrong = Put the gold right in front of the king, on 5b, where your pawn guards it.

## Void Shogi

lesson-void-1 =
    Void Shogi is shogi with four new promotions; `/learn shogi` teaches the rest. A promoted lance is a **white horse**. It slides straight forward, diagonally forward, or straight back.
    👉 **Capture the silver on 7d.** Choose the piece, then the square.
    .right = Unlike a lance, it can also come back.
    .wrong = The silver is diagonally ahead of your white horse on 4g.
lesson-void-2 =
    A promoted **knight** jumps like a chess knight, in all eight directions.
    👉 **Capture the rook on 7e.**
    .right = It can jump sideways and back, too.
    .wrong = The rook is two squares left and one back from your knight.
lesson-void-3 =
    A promoted **silver** steps one square any way, like a king.
    👉 **Capture the pawn on 4e.**
    .right = It is no king, though: losing it does not lose the game.
    .wrong = The pawn is right beside your silver.
lesson-void-4 =
    Here even a **gold** promotes.
    👉 **Move the gold into the far three ranks, and promote it.**
    .right = This blank piece is the **void general**.
    .wrong = Choose the gold, then “5c, promote”.
lesson-void-5 =
    The void general steps one square along a rank or file. Or it takes **two steps**: forward first, then forward, sideways or back. It may capture on both.
    👉 **Capture both pieces in one move**, ending on 4d.
    .right = Two captures in one move.
    .wrong = Choose the void general, then the 4d that captures on the way.
lesson-void-6 =
    Its second step may be back, so it can capture without moving. The rook guards this pawn.
    👉 **Capture the pawn, and stay on 5e.**
    .right = The rook has nothing to recapture. Out and back with no capture is a **pass**.
    .wrong = Choose the void general, then its own square, 5e.
lesson-void-7 =
    Its first step may also hop over any piece. So it attacks the square two ahead, and nothing can block that.
    👉 **Checkmate the king in its corner.**
    .right = **Checkmate!** The king's own bishop is no shield.
    .wrong = Stand two squares in front of the king, on 1c.
lesson-offer-short = New here? Try `/learn`.
button-learn-classic = Learn the classic game
