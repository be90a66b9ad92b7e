# The sheet to print, cut and fold.

paper-title =
    { $game ->
        [bushi] 武士将棋
       *[saisho] 最小将棋
    }
paper-code = キューブのコード { $code }
paper-steps =
    厚紙に印刷し、黒い実線で切り取って、点線を山折りにします。
    のりしろを内側に入れて貼り合わせれば完成です。
paper-glue = のりしろ
paper-credit =
    { $game ->
        [bushi] 武士将棋　考案：Georg Dunkel（2000年）
       *[saisho] 最小将棋　考案：Francesco Fonseca（2019年）
    }
