## Both cube games

cube-way =
    { $way ->
        [away] ahead
        [near] at you
        [left] left
       *[right] right
    }
cube-face =
    looks { $look }, { $count ->
        [one] flame
       *[other] flames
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
       *[rotate] { $mover } rotated.
    }
cube-settings =
    { $origin ->
        [classic] Classic cube `{ $code }`
        [shuffled] Fair shuffled cube `{ $code }`
       *[custom] Custom cube `{ $code }`
    }
cube-drop-prompt = Drop the cube: choose one of the tiles.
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
cube-can-drop = You can drop { $positions }, as in { $example }.
cube-can-play = You can { $commands }.
cube-has-no-drop = That cube leaves no legal drop, so no game could start. Try `cube:classic` or `cube:shuffled`.
cube-code-refused = “{ $typed }” is not a cube.
cube-code-face = Its face { $number } is “{ $face }”, but a face is F, L, R or T, then n, e, s or w.
cube-code-count = A cube code has six faces, and that one has { $count }.
cube-code-help = Use `classic`, `shuffled`, or a code such as `Tn-Fs-Lw-Rw-Fe-Rs`.
cube-suggestion =
    { $cube ->
        [shuffled] shuffled: a fair random cube, for games that last
       *[classic] classic: the inventor's cube
    }
alt-empty-square = The square is empty.
alt-drops = Legal drops: { $drops }.
alt-drop = { $position } { $face }
alt-top-face = On top, face { $number } { $face }.
alt-move-gives = { $label }: face { $number } { $face }.

## Saisho Shogi

name-saisho = Saisho Shogi
saisho-settings = { $cube }, { $length } moves.
saisho-aim = You share one cube. A flame toward a player is check; the flame and the look together are checkmate. With no mate by move { $length }, the most checks wins.
saisho-progress = move { $number } of { $length }
saisho-self-check = That is a self-check, which scores for the opponent.
saisho-both-checked = **Check** on both players!
saisho-score = Checks given: { $black } { $by_black }, { $white } { $by_white }.
saisho-drop-checks = That drop would point a flame at { $opponent }, and the drop may not give check.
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
    Classic games end quickly. For a **check race**, use `/challenge cube:shuffled length:20`.

    Invented by Francesco Fonseca, 2019: <https://www.chessvariants.com/invention/saisho-shogi>
    The cube is that of Georg Dunkel's Bushi Shogi, 2000: <http://www.kolumbus.fi/geodun/bushi/bushi.htm>. Fonseca's own differs in ways that his text does not list.
