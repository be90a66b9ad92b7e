# Model-written translation.

## Times and zones

weekday-and-time =
    { $weekday ->
        [1] 月
        [2] 火
        [3] 水
        [4] 木
        [5] 金
        [6] 土
       *[7] 日
    }曜 { $time }
which-zone = どのタイムゾーンですか？{ $zones }のように、正式な名前で書いてください。
unknown-zone = 「{ $typed }」というタイムゾーンは見つかりません。`Asia/Tokyo` や `Berlin` のように、名前か主要都市で指定してください。
admin-timezone =
    タイムゾーン：{ $zone }{ $usual ->
        [yes] 。`/admin timezone:Asia/Tokyo` で変更できます。
       *[no] {""}
    }
start-examples = 金曜 19:00, 明日 20時, 2時間後
start-reading = { $date } { $time }（{ $zone }） · { $left }後
start-unreadable = 「{ $typed }」を日時として読めません。`金曜 19:00`、`3月8日 20時`、`2時間後` のように書いてください。
start-no-time = 何時からですか？`19:00` や `20時` のように時刻を付けてください。
start-range = 「{ $typed }」は時間の範囲のようです。開始時刻だけを書いてください。時差は `UTC-05:00` のように書きます。
start-day-or-days = 日付の{ $number }日ですか、{ $number }日後ですか？`{ $number }日 19:00` または `{ $number }日後` と書いてください。
start-which-month = どちらの数字が月ですか？`3月4日` や `2027-03-04` のように書いてください。
start-which-week = 今週ですか、来週ですか？`金曜 19:00` や `来週の金曜 19:00` のように書いてください。
start-wrong-weekday = その日付と曜日が合いません。どちらか一方だけを書いてください。
start-clocks-change = 夏時間の切り替えのため、その時刻は存在しないか、2回あります。別の時刻にしてください。

## Before the start

tournament-weekly = 毎週{ $when }（{ $zone }）の開催です。
tournament-check-in = 対局するにはチェックインが必要です。開始の{ $before }前にお知らせします。
tournament-reminder =
    ⏰ **{ $name }**は{ $at }に始まります。{ $check_in ->
        [yes] それまでに**チェックイン**しないと、対局は組まれません。
       *[no] {""}
    }
button-check-in = チェックイン
tournament-checked-in = **{ $name }**にチェックインしました。開始は{ $at }です。
tournament-not-checked-in =
    次の方はチェックインがなかったため、**{ $name }**の対局は組まれません。{ $late ->
        [yes] 次の回戦から途中参加できます。
       *[no] {""}
    }
tournament-invitation = 来週の**{ $name }**にも参加しませんか？
button-join-next-week = 来週の大会に参加
button-stop-weekly = 今後は案内しない
setting-weekly =
    翌週の大会の案内：{ $value ->
        [off] **オフ**
       *[on] **オン**
    }
    .button =
        { $value ->
            [off] 大会の案内をオフにする
           *[on] 大会の案内をオンにする
        }

## Coming late

tournament-late-entries =
    { $new ->
        [yes] { $round }回戦が始まるまで、途中参加できます。
       *[no] 新しい参加は締め切りました。棄権した人は復帰できます。
    }
button-join-late = 途中参加する
tournament-joined-late =
    開催中の{ $weekly ->
        [yes] **今週の{ $name }**
       *[no] **{ $name }**
    }に参加しました。{ $round }回戦から対局が組まれます。{ $round ->
        [1] {""}
       *[other] 出なかった回戦は0点です。
    }
tournament-too-late =
    { $name }はすでに始まっており、もう参加できません。{ $swiss ->
        [yes] スイス式は、半分の回戦が始まると締め切ります。
       *[no] {""}
    }

## The organiser's panel

button-manage = 管理
manage-heading = 🛠️ **{ $name }**（大会{ $id }）の管理
manage-absent = 未チェックイン：{ $count }人。
manage-more = 形式、回戦数、ゲームは `/tournament edit` で変更できます。
manage-by-typing =
    { $open ->
        [yes] `/tournament edit starts:金曜 20:00` のように、`create` のオプションで変更できます。延期は `/tournament edit postpone:1h` です。
       *[no] 名前の変更は `/tournament edit name:Cup`、毎週の開催の終了は `/tournament edit repeat:no` です。
    }
    参加者の追加は `/tournament add`、除外は `/tournament remove` に名前を付けます。
manage-delays =
    { $set ->
        [no] 開始までの時間…
       *[yes] { $weekly ->
            [yes] 今週の分を延期…
           *[no] 延期…
        }
    }
manage-delay =
    { $set ->
        [yes] { $delay }延期する
       *[no] { $delay }後に開始
    }
manage-add = 参加者を追加…
manage-remove = 参加者を除外…
button-rename = 名前を変更
button-set-start = 日時を設定
button-repeat =
    { $on ->
        [yes] 毎週開催にする
       *[no] 毎週開催をやめる
    }
button-cancel-tournament = 中止する
button-confirm-cancel = はい、中止する
button-confirm-remove = はい、除外する
ask-name = 新しい名前
ask-start =
    { $weekly ->
        [yes] 開始日時（来週以降も変わります）
       *[no] 開始日時
    }
ask-start-example = 例：金曜 19:00、3月8日 20時（{ $zone }）
tournament-cancel-question =
    { $name }を中止しますか？元には戻せません。{ $weekly ->
        [yes] 毎週の開催も終わります。1回だけ休むには、7日延期してください。
       *[no] {""}
    }
tournament-remove-question = { $player }を{ $name }から除外しますか？この大会の進行中の対局は負けになります。

## What an organiser has done

tournament-changed =
    { $renamed ->
        [yes] { $organiser }が{ $old }の名前を**{ $name }**に変更しました。
       *[no] { $organiser }が**{ $name }**{ $moved ->
            [yes] の開始日時
           *[no] の内容
        }を変更しました。
    }
tournament-unchanged = 変更はありません。
tournament-repeats =
    { $weekly ->
        [yes] 今後は毎週開催します。
       *[no] 今回で最後になり、来週の大会は中止します。
    }
tournament-edit-begun = { $name }はすでに始まっているため、変更できるのは `name` と `repeat` だけです。
tournament-no-start = { $name }には開始日時がないため、延期できません。`starts:金曜 19:00` のように設定してください。
tournament-too-many = その形式の定員は{ $most }人ですが、すでに{ $count }人が参加しています。
tournament-whom = どの人ですか？`player` で指定してください。
tournament-no-bots = ボットは大会に参加できません。
tournament-add-unwanted = { $player }は申し込みを受け付けていないため、本人が参加する必要があります。
tournament-add-cannot-read =
    { $known ->
        [yes] { $player }は大会のチャンネルを読めないため、対局を見ることができません。
       *[no] 大会のチャンネルは一部の人しか読めません。`/tournament add id:{ $id }` で{ $player }を指定すると、読めるかどうかを確認します。
    }
tournament-added =
    { $organiser }が { $player } さんを**{ $name }**に追加しました{ $next ->
        [0] 。
       *[other] （{ $next }回戦から）。
    }参加しない場合は `/tournament leave { $id }` を使ってください。
tournament-removed = { $organiser }が { $player } さんを**{ $name }**から除外しました。
tournament-was-removed = あなたは{ $name }から除外されています。戻せるのは主催者と管理者だけです。
tournament-other-already-in = { $player }はすでに{ $name }に参加しています。
tournament-other-not-in = { $player }は{ $name }に参加していません。
podium-changed = 🏆 管理者が**{ $name }**の結果を訂正し、入賞者が変わりました。
