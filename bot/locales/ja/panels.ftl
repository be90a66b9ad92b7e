# Menus and panels of settings. A menu's prompt says what is set now.

menu-more = その他…
button-more-time = 時間を追加する
panel-game = ゲーム：**{ $game }**
panel-start = 開始：**{ $start }**
panel-cube-and-length = { $cube }、{ $length }手
panel-time = 時間：**{ $time }**
panel-handicap = 手合割（上手が落とす駒）：**{ $handicap }**
panel-no-handicap = なし
panel-side =
    あなたの手番：{ $side ->
        [black] **先手**
        [white] **後手**
       *[random] **ランダム**
    }
panel-daily-post =
    毎日の投稿：{ $on ->
        [yes] { $hour }:00
       *[no] オフ
    }

## A challenge's options

button-options = 条件を変える
button-save-options = この条件で投稿する
options-heading = **対局{ $id }の条件** · { $game }
options-rated =
    レート戦：{ $on ->
        [yes] **はい**
       *[no] **いいえ**
    }
button-rated =
    { $on ->
        [yes] レート戦にする
       *[no] レートなしにする
    }
options-fog =
    霧（3つの面を隠す）：{ $on ->
        [yes] **オン**
       *[no] **オフ**
    }
button-fog =
    { $on ->
        [yes] 霧をオンにする
       *[no] 霧をオフにする
    }
options-unsaved = 投稿するまで、条件は変わりません。
options-not-yours = 条件を変えられるのは、申し込んだ本人が、投稿した場所で操作したときだけです。`/play` で自分の対局を始められます。
