# Model-written translation.

## Opening a record

study-what =
    { $why_no_game }
    `/analyse` では将棋の棋譜も開けます。KIF・KI2・CSA・JKFのファイルを添付するか、棋譜、SFEN、lishogiの検討リンクを貼り付けてください。
study-one-source = `id`、`file`、`text` は、どれか1つだけ指定してください。
record-not-attached = ファイルが見つかりません。`/analyse` に添付するか、ファイルへの返信として送ってください。
record-not-fetched = ファイルをダウンロードできませんでした。もう一度送ってください。
record-not-read = そのファイルは読めません：{ $cause }。
record-too-large = { $megabytes } MBを超えています。棋譜としては大きすぎます。
record-unknown-format = 読み取れる棋譜ではありません。読めるのは、KIF、KI2、CSA、JKF、`/export` の棋譜、SFEN、局面を含むlishogiの検討リンクです。
record-refused = {""}**{ $line }行目**に問題があるため、開けませんでした。{ $cause }
record-past-limit =
    { $limit ->
        [line] 1つの手順は{ $most }手までです。
        [depth] 変化の入れ子は{ $most }段までです。
       *[moves] 棋譜は、変化を含めて{ $most }手までです。
    }
record-unknown-line = 「{ $text }」を読み取れません。
record-unknown-handicap = 手合割「{ $name }」がわからず、盤面図もありません。
record-diagram = 盤面図が壊れています。9マス×9段と、双方の持ち駒が必要です。
record-illegal-move = { $number }手目は指せない手です。
record-out-of-turn = { $number }手目に、手番ではない側の印が付いています。
record-move-number = { $expected }手目のはずですが、{ $found }手目になっています。
record-variation = { $number }手目からの変化がありますが、その前の手順はそこまで進んでいません。
record-after-result = その前に対局が終わっています。
record-psn = PSN形式は読めません。KIFかCSAで保存してください。
record-endless-comment = 開けませんでした。棋譜が1行になっているため、コメントがどこで終わり、指し手がどこから続くのか判断できません。
record-send-lines =
    { $form ->
        [yes] 改行を保てる**棋譜を貼り付け**を押すか、ファイルで添付してください。
       *[no] 改行を含めた棋譜か、ファイルを `/analyse` に渡してください。
    }
record-fills-box = 入力欄は{ $most }文字までのため、棋譜が途中で切れた可能性があります。ファイルにして `/analyse` に添付してください。
record-first-of = この棋譜には{ $games }局が入っています。最初の1局を開きました。
button-paste-record = 棋譜を貼り付け
paste-record-label = KIF、KI2、CSA、または局面
paste-record-example = 改行を含めて貼り付けてください。長い棋譜は /analyse にファイルで添付します。
futile-drops = 詰将棋の慣例どおり、無駄合は手数に数えません。
study-only-futile-drops = 詰将棋としてはこれで詰みです。残る応手は無駄合だけです。
study-longer-variation = 2手長い変化がありますが、駒が余るため（変長）、この手順を作意とします。
record-json = JKFが壊れています：{ $cause }
record-version = このボットの新しい版で書かれた棋譜です。
record-damaged = 棋譜が書き換えられているか、途中で切れています。もう一度出力してください。
written-move = { $number }手目の「{ $text }」は指せません：{ $why }
written-move-fault =
    { $fault ->
        [ambiguous] 当てはまる手が複数あります。
        [over] その前に終局しています。
       *[unreadable] 指し手として読み取れません。
    }
sfen-link = そのリンクには局面が書かれていません。リンク先は開かないので、棋譜をKIFでダウンロードして `/analyse` に渡してください。

## The study board

button-study = 検討
button-study-back = ‹ 戻る
button-study-next = 進む ›
button-main-line = 本譜へ
button-best-line = 読み筋
button-follow-line = 読み筋を進める
button-flip = 反転
button-post-position = 局面を投稿
button-play-from-here = ここから対局
button-challenge-anyone = 相手を募集
button-back-to-study = 検討に戻る
study-title = {""}**検討**
study-of-game = {""}**対局{ $id }の検討**
study-players = { $black } 対 { $white }
study-start = 開始局面
study-main-line = { $moves }手目まで（全{ $last }手）
study-variation = { $moves }手目まで（{ $first }手目からの変化）
study-move = { $number }: { $told }
study-current-move = {""}**[{ $entry }]**
study-variations =
    { $number }手目の変化：{ $moves }{ $more ->
        [yes] {" ほか"}
       *[no] {""}
    }
study-variation-entry = 変化 · { $entry }
study-comment = コメント：{ $comment }
study-go-to = 指し手を選んで移動
study-try = 手を試す
study-best = { $side }の読み筋（{ $outlook }）：**{ $moves }**
study-mate =
    { $wins ->
        [yes] { $plies }手詰
       *[no] { $plies }手で詰まされます
    }
study-best-parts = 上の手順とは{ $number }手目で分かれます。
study-no-mate = 時間内には、この局面からの詰みは見つかりませんでした。
study-posted = { $player }が検討中の局面です：{ $place }。
study-against-whom = この局面から、あなたが**{ $side }**でレートなしの対局を始めます。相手を選んでください。
study-type-opponent =
    { $has_company ->
        [yes] コンピュータとは `/study computer`、ここにいる誰かとは `/study challenge` です。
       *[no] `/study computer` でコンピュータと対局します。
    }
study-type-all =
    `/study next` で進み、`/study back` で戻り、`/study 1` のように手数でも移動できます。`/study best` は読み筋、`/study flip` は反転、`/study play` はここからの対局です。盤面への返信なら、最後の語だけで通じます。
study-type-to-try = { $command } のように手を試せます。
study-type-to-follow = { $command } で進められます。
study-type-briefly =
    { $is_variation ->
        [yes] `/study next` · `/study back` · `/study return` で本譜へ
       *[no] `/study next` · `/study back` · `/study best`
    }
study-closed =
    { $named ->
        [yes] その検討盤は閉じられたか、ほかの人のものです。`/analyse` で自分の盤を開けます。
       *[no] ここにあなたの検討盤はありません。`/analyse` で開けます。
    }
study-unreadable = 「{ $typed }」は指し手として読めません。検討盤では、手数や `next`、`back`、`start`、`end`、`return`、`best` も使えます。
study-no-such-move = この手順は{ $last }手目までです。
study-over = この局面は終局しています。先に手を戻してください。
study-full = この盤で試せる手は{ $most }手までで、もういっぱいです。`/analyse` で新しい盤を開いてください。
study-own-game = この局面は対局{ $id }で対局中なので、終わるまでコンピュータは使えません。
study-overheard = 対局{ $id }はまだ進行中で、ここではコンピュータの手が対局者に見えてしまいます。終わってからお試しください。
study-one-king = 対局には双方の玉が必要ですが、この問題には1枚しかありません。この検討盤で手を試してください。

## Moving by menu or by typing

button-type-move = 指し手を入力
button-choose-move = 手を選ぶ
type-move-label = あなたの手
type-move-examples = 例：７六歩、５五銀打、7g7f
move-pad-resting = 次の手もこのメッセージで指せます。
study-stays-private = ここには対局{ $id }を見られない人がいるので、その局面は自分の検討盤でだけ見られます。
