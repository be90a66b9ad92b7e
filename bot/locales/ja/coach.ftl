# Model-written translation.

## The computer

computer = コンピュータ（レベル{ $level }）
computer-in-picture = コンピュータ
button-play-computer = コンピュータと対局
button-other-level =
    { $harder ->
        [yes] 次はレベル{ $level }
       *[no] やさしく：レベル{ $level }
    }
board-computer-thinks = コンピュータが考えています…
challenge-level-and-person = `level` はコンピュータ用です。{ $name }と対局するならこの指定を外し、コンピュータと対局するなら{ $name }を外してください。
computer-already-waiting = コンピュータとの対局{ $id }が、すでにあなたを待っています。
computer-plays-on = コンピュータは引き分けに応じません。`/takeback` で待ったをするか、`/resign` で投了できます。
computer-needs-no-time = コンピュータに時間の追加は必要ありません。

## Where a move leads

# $count is one player's moves. 「N手詰め」 counts both players', so it is not used here or in puzzles.
outlook =
    { $kind ->
        [mates] { $count ->
            [1] この手で詰み
           *[other] 自分が{ $count }手指して詰み勝ち
        }
        [mated] { $count ->
            [1] 相手の次の手で詰み負け
           *[other] 相手が{ $count }手指して詰み負け
        }
        [wins] 王手数{ $count }回差で勝ち
        [loses] 王手数{ $count }回差で負け
       *[draw] 引き分け
    }
outlook-estimate =
    { $standing ->
        [winning] 勝勢
        [better] 有利
        [worse] 不利
        [losing] 敗勢
       *[even] ほぼ互角
    }、歩に換算して{ $pawns }枚

## Hints

button-hint = ヒント
button-play-it = この手を指す
hint =
    { $player } さんへのヒント（対局{ $id }）：「**{ $advice }**」（双方が最善なら、{ $outlook }）。{ $told ->
        [yes] ヒントを使ったことは相手に伝わります。
       *[no] {""}
    }{ $voids ->
        [yes] この対局に勝っても、ランキングには記録されません。
       *[no] {""}
    }
hint-rated = 対局{ $id }はレート戦なので、ヒントは使えません。コンピュータ戦と、`/play rated:no` の対局で使えます。
hint-in-fog = 対局{ $id }は霧の中なので、隠れた面がわかってしまうヒントは使えません。
hint-in-exercise = 詰め問題やレッスンにヒントはありませんが、`/solution` で答えを見られます。対局のヒントを見るには、その `id` を付けてください。
hint-taken = { $player }が対局{ $id }でヒントを使いました。

## Reviews

button-review = 振り返り
button-see-move = { $number }手目を見る
review-started =
    対局{ $id }を解析しています。{ $here ->
        [yes] 通常は1分以内に、振り返りをここに投稿します。
       *[no] 振り返りは対局した場所に投稿します。1分ほどしてからもう一度頼むと、ここでも読めます。
    }
review-queue-full = ここでは、すでに何件かの振り返りが順番待ちです。それらが投稿されてから、もう一度お試しください。
review-heading =
    {""}**対局{ $id }の振り返り** · { $game } · { $exact ->
        [yes] 完全解析による正確な評価
       *[no] エンジンによる推定
    }
review-count =
    { $count ->
        [0] 勝敗の行方は一度も変わりませんでした。勝ちや引き分けを逃した手はありません。
       *[other] 勝敗の行方が{ $count }回変わりました。
    }{ $cut ->
        [yes] 以下はそのうち最後の{ $listed }回です。
       *[no] {""}
    }
review-point = **{ $number }手目** { $player }：「{ $played }」（{ $as_played }）。より良い手は「**{ $better }**」（{ $with_better }）でした。
review-picture = 画像は{ $number }手目を指す前の局面です。
review-page = **対局{ $id }の振り返り** · 勝負の分かれ目 { $page }/{ $pages }
alt-evaluations = 全{ $moves }手の形勢グラフ。一覧にある勝負の分かれ目に印が付いています。

## Puzzles

button-solution = 答えを見る
button-exercise = デイリーレース・詰め問題・レッスン
button-another-puzzle =
    { $grade ->
        [easy] 初級の問題
        [medium] 中級の問題
       *[hard] 上級の問題
    }
exercise-closed = それは、ここではもう開かれていません。デイリーレースの続きは `/daily`、詰め問題やレッスンは `/puzzle` か `/learn` で始めてください。
exercise-moved-on = それは前の局面の選択肢なので、何も指していません。
exercise-or-game = デイリーレース・詰め問題・レッスンと対局の、どちらへの操作ですか？
puzzle-heading =
    { $daily ->
        [yes] **今日の詰め問題**
       *[no] **詰め問題**
    } · { $game } · { $grade ->
        [easy] 初級
        [medium] 中級
       *[hard] 上級
    }
puzzle-task =
    あなたは{ $side }です。{ $count ->
        [1] **この1手で詰ませてください**。
       *[other] 相手がどう応じても、**自分の手だけ数えて{ $count }手で詰ませてください**。
    }
puzzle-in-public = あなたの指し手は、ここにいる全員に見えます。答えを伏せておきたいときは、ボットとのDMで解いてください。
puzzle-none = 今はその条件の問題を作れませんでした。別の `grade` をお試しください。
puzzle-right = ✅ 正解です。
puzzle-refuted = ❌ 「{ $tried }」では、{ $side }に「{ $reply }」と応じられて、手数内に詰みません。もう一度どうぞ。
puzzle-wrong = ❌ 「{ $tried }」では詰みません。もう一度どうぞ。
puzzle-solved = ✅ **詰みです。お見事**！
puzzle-streak =
    { $counted ->
        [yes] { $days ->
            [1] 連続記録の1日目です。明日も新しい問題があります。
           *[other] これで{ $days }日連続です。
        }
       *[no] 連続記録に数えるのは最初の挑戦だけですが、明日の問題でまた挑戦できます。
    }
puzzle-solution = 正解手順：
puzzle-solution-move = { $side }：{ $played }
help-withheld = このサイコロか局面でレート戦が進行中なので、終わるまでコンピュータは使えません。
