# The sheet to print, cut and fold.

paper-title =
    { $game ->
        [bushi] Bushi Shogi
       *[saisho] Saisho Shogi
    }
paper-code = Cube { $code }
paper-steps =
    Print on thick paper. Cut along the solid black lines, and fold along the dashed ones,
    with the pictures outside. Glue each tab under the edge that it meets.
paper-glue = glue
paper-credit =
    { $game ->
        [bushi] Bushi Shogi was invented by Georg Dunkel in 2000.
       *[saisho] Saisho Shogi was invented by Francesco Fonseca in 2019.
    }
