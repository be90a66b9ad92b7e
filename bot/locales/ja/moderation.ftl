# Model-written translation.

friendly =
    { $reason ->
        [daily-limit] これは**親善対局**です。同じ2人の対局は、1日（UTC）に最初の{ $most }局だけが記録されます。
        [set-position] 指定局面から始まるので、これは**親善対局**です。
        [repeat] この対局は記録されません。勝者は以前にも、ここで全く同じ手順で勝っています。
        [hint] この対局は記録されません。勝者がヒントを使いました。
       *[unplayed] この対局は記録されません。自分ではまだ一手も指していない対局者がいました。
    }
admin-one-thing = `annul`、`restore`、`ban`、`unban`、`annul-player`、`restore-player` は、一度に1つだけ指定してください。

## Annulling

button-confirm-annul = はい、無効にする
annul-question =
    対局{ $id }（{ $black }と{ $white }の{ $game }）を無効にしますか？{ $phase ->
        [challenge] 申し込みは取り消されます。
        [tournament] 対局はすぐに止まり、再開はできません。どちらにも点は入らず、勝ち抜き戦では指し直しになります。
        [running] 対局は勝敗なしですぐに止まります。`/admin restore:{ $id }` で再開できます。
       *[finished] 結果はランキングとレートから除かれます。`/admin restore:{ $id }` で元に戻せます。
    }
annul-aborted = 対局{ $id }は中止されたので、無効にする結果がありません。
annulled = 管理者が対局{ $id }を無効にしました。この対局は記録から除かれ、レートも指されなかったものとして計算し直されました。
already-annulled = 対局{ $id }はすでに無効です。
board-annulled = この対局は管理者によって**無効**になり、記録されません。
restored = 管理者が対局{ $id }を、無効にする前の状態に戻しました。
restore-not-annulled = 対局{ $id }は無効になっていないので、戻すものはありません。
restore-challenge = 対局{ $id }は申し込みの段階でした。申し込んだ人がもう一度申し込めます。
restore-player-gone = 対局{ $id }は再開できません。対局者の1人が参加禁止になっているか、データを消去しています。
annul-player-question = { $player }がここで得た成績（{ $gains }）を無効にしますか？進行中の対局は止まり、結果はランキングとレートから除かれます。ほかの人がこの人に勝った対局は残ります。`/admin restore-player` で元に戻せます。
annul-player-none = ここには、無効にできる{ $player }の勝ち、引き分け、進行中の対局がありません。
annulled-player = 管理者が{ $player }の対局{ $count }局を無効にしました。ランキングとレートは計算し直されました。
restore-player-none = ここには、`annul-player` で無効にした{ $player }の対局がありません。1局ずつなら `/admin restore` で戻せます。
restored-player =
    管理者が{ $player }の対局{ $count }局を元に戻しました。{ $left ->
        [0] {""}
       *[other] { $left }局は、再開できないか、相手の分としても無効になっているため、無効のままです。
    }

## Bans

banned =
    { $player }をここでの対局に参加禁止にしました。`/admin unban` で解除するまで、ランキングにも載りません。{ $games ->
        [0] {""}
       *[other] 進行中の{ $games }局は放棄になりました。
    }これまでの結果は、`/admin annul-player` を使わない限り残ります。
ban-impossible = 自分やボットを参加禁止にはできません。
already-banned = { $player }は、すでにここで参加禁止です。
unbanned = { $player }は再びここで対局でき、ランキングにも戻りました。
not-banned = { $player }は、ここで参加禁止になっていません。
player-is-banned =
    { $me ->
        [yes] あなたは管理者により、ここでの対局に参加禁止となっています。
       *[no] { $player }は、ここでの対局に参加禁止となっています。
    }
admin-bans =
    参加禁止：{ $names }{ $more ->
        [0] {""}
       *[other] ほか{ $more }人
    }
board-forfeited = { $player }はここで参加禁止になったため、対局を放棄した扱いになります。
annul-player-games =
    対局：{ $numbers }{ $more ->
        [0] {""}
       *[other] {" "}ほか{ $more }局
    }
annul-player-gain =
    { $kind ->
        [win] 勝ち
        [draw] 引き分け
       *[running] 進行中
    }{ $count }局
