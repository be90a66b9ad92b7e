## Answers that only their asker may read

secret-sent = { $player } さん、ダイレクトチャットに送ります。まだチャットがなければ、招待を承諾してください。
secret-undelivered = { $player } さん、ダイレクトチャットに送れませんでした。この内容はここには表示できません。ボットとのダイレクトチャットを開いてから、もう一度お試しください。

## Moves

move-before-board = その手は対局{ $id }の新しい盤面が出る前に送られたため、指していません。その手でよければ、もう一度送ってください。局面は `/board` で確認できます。
