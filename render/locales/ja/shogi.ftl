# Translated from ../en/shogi.ftl by a language model; no native speaker has reviewed it.

shogi-move-number = { $number }手目
shogi-moves-played = { $number }手まで
shogi-empty-hand = 持ち駒なし

## The last move, under its player's name. There is room for nine characters.

shogi-played = 着手 { $move }
shogi-dropped = { $square } に打った
shogi-took-in-place = { $square } を居食い
shogi-passed = パスした

## The text diagram only.

shogi-diagram-hand = { $side }の持ち駒：{ $pieces }
shogi-diagram-nothing = なし
shogi-diagram-last = 直前の手：{ $side } { $move }
shogi-diagram-letters = 大文字は先手 · + は成り駒
shogi-key-left = { $mark } 移動元
shogi-key-arrived = { $mark } 直前に動いた駒
shogi-key-taken = { $mark } 駒を取ったマス
shogi-key-check = { $mark } 王手
shogi-key-selected = { $mark } 選択中
shogi-key-target = { $mark } 動けるマス
shogi-key-capture = { $mark } 取れる駒
shogi-key-capture-in-place = { $mark } 動かずに取れる駒
