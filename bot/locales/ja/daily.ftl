# The daily race. A $lead is signed, as in +3.

button-daily = 今日のレースを遊ぶ
button-daily-table = 今日の順位
button-share = シェア
button-practise = 練習する
button-best-move = 最善手を指す
date = { $month }月{ $day }日
daily-heading = **デイリーレース** · { $date }
daily-pitch = 全員が同じキューブで、記録に残るのは1回だけ。1分ほどで終わり、指し手はほかの人には見えません。

## Its boards

daily-title =
    { $practice ->
        [yes] **練習**
       *[no] **デイリーレース**
    }
daily-aim =
    炎をコンピュータに向けて得点し、**できるだけ大きなリードで終えましょう。** カードは、それぞれのボタンの結果です。
    コンピュータはいつも目先で一番よいカードを選ぶので、先を読みましょう。記録に残るのはこの1回だけです。
daily-practice = 今日の記録は { $result } のままです。最高のリードを見つけられますか？
daily-forgotten = 消去の前に今日の挑戦をしているため、今回は記録に残りません。
daily-over = そのレースは終わりました。
daily-no-help = これはデイリーレースのキューブなので、挑戦を終えるまでお手伝いできません。`/daily` で遊べます。

## Its result

daily-mated = 詰み
daily-verdict =
    { $how ->
        [best] **リード { $lead }、最高記録です！** 🏆
        [mated] **詰まされました。** 最高のリードは { $best } です。
       *[short] **リード { $lead }。** 最高は { $best } です。
    }
daily-legend = 四角はあなたの選択1回分です。黄色は王手1つ分、赤はそれ以上の損でした。
daily-streak = 🔥 連続{ $days }日目。次のレース：{ $next }
daily-was-yesterdays = これは昨日の記録になります。今日のレースも遊べます。
daily-share = { $player } · { $verdict }
daily-share-streak = 🔥 { $days }日連続
daily-shared = レースを始めたルームに投稿しました。
daily-shared-alone = ここにはあなたしかいません。サーバーやルームで `/daily share` と入力すると、そこに投稿します。
daily-already-shared = その記録はシェア済みです。
daily-nothing-to-share = 今日のレースを終えると、シェアできます。

## A community's table and post

daily-table-empty = ここではまだ誰も終えていません。
daily-streak-here = ここでは{ $days }日連続でレース中
daily-winners =
    🏆 昨日の{ $count ->
        [1] 優勝
       *[other] 同率優勝
    }：{ $names }（{ $lead }）
