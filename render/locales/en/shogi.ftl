# Words in the pictures of standard and Void Shogi.
