## Both cube games

cube-way =
    { $way ->
        [away] ahead
        [near] at you
        [left] left
       *[right] right
    }
cube-face =
    looks { $look }, { $game ->
        [bushi] { $count ->
            [one] sword
           *[other] swords
        }
       *[saisho] { $count ->
            [one] flame
           *[other] flames
        }
    } { $weapons }
cube-drop-detail = Face { $number } { $face }
cube-move-label =
    { $name ->
        [drop] Drop { $position }
        [left] Roll left
        [right] Roll right
        [front] Roll front
       *[rotate] Rotate
    }
cube-moved =
    { $name ->
        [drop] { $mover } dropped the cube as { $position }.
        [left] { $mover } rolled left.
        [right] { $mover } rolled right.
        [front] { $mover } rolled front.
        [to-your-left] { $mover } rolled to your left.
        [to-your-right] { $mover } rolled to your right.
        [toward-you] { $mover } rolled toward you.
       *[rotate] { $mover } rotated.
    }
cube-origin =
    { $origin ->
        [classic] Classic cube
        [shuffled] Fair shuffled cube
        [dealt] Dealt cube
       *[custom] Custom cube
    }
cube-with-code = { $cube } `{ $code }`
cube-in-fog = { $cube } in **fog** (only three faces show)
cube-drop-prompt = Choose how to drop the cube.
cube-drop-menu = Choose how to drop the cube
cube-forced =
    You are in check, so you must { $name ->
        [left] roll left
        [right] roll right
        [front] roll front
       *[rotate] rotate
    }.
cube-not-dropped = The cube is not on its square yet, so you must drop it first.
cube-already-dropped = The cube is already on its square.
cube-drop-checks =
    That drop would point a { $game ->
        [bushi] sword
       *[saisho] flame
    } at { $opponent }, and the drop may not give check.
cube-can-drop = You can drop { $positions }, as in { $example }.
cube-can-play = You can { $commands }.
cube-has-no-drop = That cube leaves no legal drop, so no game could start. Try `cube:classic` or `cube:shuffled`.
cube-code-refused = “{ $typed }” is not a cube.
cube-code-face = Its face { $number } is “{ $face }”, but a face is F, L, R or T, then n, e, s or w.
cube-code-count = A cube code has six faces, and that one has { $count }.
cube-code-help = Use `race`, `classic`, `shuffled`, or a code such as `Tn-Fs-Lw-Rw-Fe-Rs`.
cube-suggestion =
    { $cube ->
        [race] race: a dealt, even start and 20 moves
        [shuffled] shuffled: a fair random cube
       *[classic] classic: the usual cube
    }
alt-empty-square = The square is empty.
alt-drops = Legal drops: { $drops }.
alt-drop = { $position } { $face }
alt-top-face = On top, face { $number } { $face }.
alt-side-face =
    { $way ->
        [away] Far side
        [near] Near side
        [left] Left side
       *[right] Right side
    }, if rolled on top: face { $number } { $face }.
alt-cube-of = { $side }'s cube: { $view }
alt-legal-moves = Legal moves: { $moves }.
alt-move-gives = { $label }: face { $number } { $face }.

## Saisho Shogi

name-saisho = Saisho Shogi
pitch-saisho = You take turns to tip one cube, and win by turning both its flame and its arrow on the other player.
saisho-settings = { $cube }, { $length } moves.
saisho-aim = A flame at you is check, and with the arrow too, checkmate. After move { $length }, the most checks wins.
saisho-progress =
    { $number ->
        [0] no moves
       *[other] move { $number } of { $length }
    }
saisho-self-check = That is a self-check, so { $scorer } scores.
saisho-both-checked = **Check** on both players!
saisho-score =
    { $level ->
        [yes] Checks are level at { $more }–{ $fewer }.
       *[no] { $leader } leads { $more }–{ $fewer } in checks.
    }
saisho-missing-move =
    { $rule ->
        [undo] No { $label }: that would undo the last roll.
       *[self-mate] No { $label }: that would checkmate you.
    }
saisho-why-over =
    { $rule ->
        [checkmate] The flame and the arrow both point at { $loser }.
        [forced-self-mate] A player in check must roll the way the arrow points, and here that would be self-checkmate.
       *[all-barred] Every move would undo the last roll, or be self-checkmate.
    }
saisho-undo = That would undo { $opponent }'s roll.
saisho-self-mate = That would turn both the flame and the look on you, and you may not checkmate yourself.
how-to-move-saisho = Start with `/drop 6e`, then use `/roll left`, `/roll right`, `/roll front` or `/rotate`. Left is always left in the picture.
rules-saisho =
    {""}**Saisho Shogi**: one square, and one cube that you both move.
    Only the top face counts. Its emperor **looks** one way (the arrow), and its **flame** points one way, or three.

    1. Black **drops** the cube, without giving check. Then you take turns.
    2. On your turn, **roll** the cube left, right or front (away from you), or **rotate** it a quarter clockwise.
    3. A flame toward you is **check**: you must roll the way the emperor looks.
    4. A flame and the look both toward you is **checkmate**, and you lose. You also lose if you have no legal move.
    5. You may not undo your opponent's roll, unless check forces it.
    6. You may check yourself, which scores for your opponent. You may not checkmate yourself.
    7. With no mate after move 100, whoever has given more checks takes a **check win**. Equal counts draw.

    The picture unfolds the cube around its top face. Rolling left brings up the face on the right, and rolling front the face nearest you.
    `/play` starts a **check race**: 20 moves from a dealt, even drop. I play every forced move, and mark each **trap**, a move that lets your opponent win at once. `/challenge` starts the classic game.

    Invented by Francesco Fonseca, 2019: <https://www.chessvariants.com/invention/saisho-shogi>
    The cube is that of Georg Dunkel's Bushi Shogi, 2000: <http://www.kolumbus.fi/geodun/bushi/bushi.htm>. Fonseca's own differs in ways that his text does not list.

## Bushi Shogi

name-bushi = Bushi Shogi
pitch-bushi = Each of you tips a cube with a samurai on top, and whoever brings the two face to face, sword to sword, wins.
bushi-settings = { $cube }, one each.
bushi-aim = Each of you moves your own cube. A sword toward you is check. Whoever makes both samurai look, and point a sword, at each other wins.
bushi-why-forced =
    { $name ->
        [rotate] A samurai in check rotates if its own sword is not toward the opponent.
       *[roll] A samurai in check whose own sword is toward the opponent rolls the way it looks.
    }
how-to-move-bushi = Start with `/drop 4e`, then use `/roll left`, `/roll right`, `/roll front` or `/rotate` on your own cube.
rules-bushi =
    {""}**Bushi Shogi**: two squares, and a cube for each of you.
    Only the top faces count. Each samurai **looks** one way (the arrow), and its **sword** points one way, or three.

    1. Black **drops** a cube, then White, each with no sword toward the other.
    2. On your turn, **roll** your own cube left, right or front (away from you), or **rotate** it a quarter clockwise.
    3. Your opponent's sword toward you is **check**, and forces your move. If your own sword is toward them too, roll the way your samurai looks. If not, rotate.
    4. When both samurai look at each other, each with a sword toward the other, it is **checkmate**. Whoever made that move wins, even if it was forced.
    5. The fourth time that the same position comes up, the game is drawn.

    Its inventor means it as a memory game. `/challenge game:bushi fog:yes` shows only three faces of each cube.

    Invented by Georg Dunkel, 2000: <http://www.kolumbus.fi/geodun/bushi/bushi.htm>
