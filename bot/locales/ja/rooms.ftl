## Answers that only their asker may read

secret-sent = { $player } さん、ダイレクトチャットに送ります。まだチャットがなければ、招待を承諾してください。
secret-undelivered = { $player } さん、ダイレクトチャットに送れませんでした。この内容はここには表示できません。ボットとのダイレクトチャットを開いてから、もう一度お試しください。

## Moves

move-before-board = その手は対局{ $id }の新しい盤面が出る前に送られたため、指していません。その手でよければ、もう一度送ってください。局面は `/board` で確認できます。

## Threads, lessons and members

admin-room-threads =
    { $threads ->
        [on] 対局ごとに専用スレッドを作ります。
        [off] 専用スレッドは作りません。
       *[unset] 大会の対局だけ専用スレッドを作ります。
    }
lesson-right-and-on = 正解！{ $explanation }
exercise-stopped =
    { $daily ->
        [yes] デイリーレースを中断しました。`/daily` で続けられます。
       *[no] 終了しました。`/learn` か `/puzzle` で新しく始められます。
    }
nothing-to-stop = ここで進行中のレッスンや問題はありません。対局をやめるには `/resign` を使ってください。
board-departed = { $player }はこのルームにいないため、対局は棄権になります。

## Times

due-by = { $at }
due-within = あと{ $left }
matrix-time = { $at }（{ $left }後）
matrix-game-number = 対局{ $id }
