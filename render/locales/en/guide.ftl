# Words in the diagrams of the rules. Lines are broken here, to fit their panels.

guide-game =
    { $game ->
        [saisho] Saisho Shogi
        [bushi] Bushi Shogi
        [void] Void Shogi
       *[shogi] Shogi
    }

## The moves of a cube. $face is the number of the face that ends on top.

moves-title = The four moves
moves-before = Before
moves-after = After
moves-roll =
    { $roll ->
        [left] The right face, { $face },
            comes on top
        [right] The left face, { $face }, shown
            folded out, comes on top
       *[front] The near face, { $face },
            comes on top
    }
moves-rotate =
    Face { $face } stays on top
    and turns clockwise
moves-foot = Front, left and right are always from the mover's own seat.

## Checks. The reader sits at the bottom.

checks-title = Check and checkmate
checks-safe = Safe
checks-check = Check
checks-checkmate = Checkmate
checks-foot = You sit at the bottom. The black arrow is the look.
saisho-safe =
    No flame points
    at you, so no move
    is forced.
saisho-check =
    A flame points at
    you. You must roll
    as the arrow points:
saisho-checkmate =
    A flame and the look
    both point at you.
    You lose.
bushi-safe =
    Their sword
    does not point
    at you. All four
    moves are legal.
bushi-must-rotate =
    Their sword
    points at you,
    and yours does
    not point back.
    You must:
bushi-must-roll =
    The swords point
    at each other.
    You must roll
    the way your
    samurai looks:
bushi-checkmate =
    Both swords and
    both looks meet.
    Whoever made
    that move wins.

## Shogi pieces. $piece is an SFEN letter.

pieces-title = How the pieces move
promotions-title = Promoted pieces
piece =
    { $piece ->
        [K] King
        [R] Rook
        [B] Bishop
        [G] Gold
        [S] Silver
        [N] Knight
        [L] Lance
       *[P] Pawn
    }
promoted-piece =
    { $piece ->
        [R] Dragon
        [B] Horse
        [G] Void general
        [S] Promoted silver
        [N] Promoted knight
        [L] Promoted lance
       *[P] Tokin
    }
white-horse = White horse
promoted-from = { $name } becomes
key-step = steps or jumps there
key-slide = slides any distance
void-general =
    It steps one square, never diagonally.
    Or it takes two steps: first onto the red
    ring, then along any red line.
    On the ring it may capture, or jump over
    any piece. So it can capture twice, or
    capture without moving.
    Out and back with no capture is a pass.
