# Words in the pictures of standard and Void Shogi. $side is Black or White.

shogi-move-number = Move { $number }
shogi-moves-played = After move { $number }
shogi-empty-hand = Nothing in hand

## The last move, under its player's name. There is room for about eighteen letters.

shogi-played = played { $move }
shogi-dropped = dropped on { $square }
shogi-took-in-place = took { $square } in place
shogi-passed = passed

## The text diagram only. $mark is a sample of the mark.

shogi-diagram-hand = { $side }'s hand: { $pieces }
shogi-diagram-nothing = nothing
shogi-diagram-last = Last move: { $side } { $move }
shogi-diagram-letters = Capitals are Black's · + promoted
shogi-key-left = { $mark } moved from
shogi-key-arrived = { $mark } last moved
shogi-key-taken = { $mark } captured there
shogi-key-check = { $mark } in check
shogi-key-selected = { $mark } selected
shogi-key-target = { $mark } can go there
shogi-key-capture = { $mark } can be captured
shogi-key-capture-in-place = { $mark } can be captured without moving
