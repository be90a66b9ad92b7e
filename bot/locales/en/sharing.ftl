no-game-to-share = No game has been played here yet. Start one with `/play`.
still-in-fog = Game { $id } is in fog, and that would show its hidden faces. Try again when it is over.

## Replays

button-replay = Replay
button-step-through = Step through
button-first = Start
button-last = End
button-leap = { $moves } on
replay-heading = **Replay of game { $id }** · { $game } · { $black } (Black) against { $white } (White)
replay-position =
    {""}**Game { $id }** · { $moves ->
        [0] the start
       *[other] after move { $moves } of { $last }
    }
alt-replay = An animation of the game, from { $seat }'s seat. Moves: { $moves }.

## Records

button-export = Export
button-export-as =
    { $format ->
        [kif] As KIF (Shift_JIS)
        [csa] As CSA
        [kifu] As KIF (UTF-8)
       *[text] As plain text
    }
export =
    Here is the record of game { $id }{ $format ->
        [text] , in plain text.
        [csa] , as CSA for shogi programs.
       *[kif] , as KIF for shogi programs.
    }
export-no-kif = KIF and CSA are for standard shogi, and cannot hold { $game }. `/export` alone gives a plain-text record.

## The paper cube

button-paper-cube = Print this cube
paper-cube = **{ $game }** to print, cut and fold, with the cube `{ $code }`. Save the picture, and print it on one sheet of A4 or Letter. Thick paper works best.
paper-cube-none = { $game } has no cube. Try `/cube game:saisho` or `/cube game:bushi`.
alt-paper-cube = A sheet with the board of { $game }, and the unfolded cube { $code } with tabs to glue.
