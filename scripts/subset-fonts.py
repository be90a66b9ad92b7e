#!/usr/bin/env python3
"""Remakes the font subsets that the render crate embeds, with their licences.

Needs npm, and `pip install fonttools`. Run it when a locale gains a character that the fonts
lack. No font reserves its name, so the subsets may keep theirs.
"""

import io
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

RENDER = Path(__file__).resolve().parent.parent / "render"
# Beyond ASCII and the locales' own characters, these are for players' names.
ACCENTED = "".join(chr(code) for code in range(0xC0, 0x17F) if code not in (0x138, 0x149))
LATIN = "".join(map(chr, range(0x20, 0x7F))) + ACCENTED + "·×–—’…"
KANA = "".join(map(chr, [*range(0x3041, 0x3094), *range(0x30A1, 0x30F7)])) + "々ー・"
PIECES = "天皇炎先後手鉄砲武士刀王玉将飛車角行金銀桂馬香歩兵龍竜と成全圭杏白駒騎象醉持一二三四五六七八九"
FIRST_CJK = "\u3000"


@dataclass(frozen=True)
class Source:
    """A font in an npm package, and the characters to keep."""

    name: str
    package: str
    member: str
    characters: str


def japanese_in_locales() -> str:
    """Every Japanese character that a locale uses."""
    text = "".join(path.read_text(encoding="utf-8") for path in RENDER.glob("locales/*/*.ftl"))
    return "".join(character for character in text if character >= FIRST_CJK)


def common_kanji() -> str:
    """The 2,965 kanji of JIS level 1, which are rows 16 to 47 of the standard."""
    codes = [bytes([0xA0 + row, 0xA0 + cell]) for row in range(16, 48) for cell in range(1, 95 if row < 47 else 52)]
    return b"".join(codes).decode("euc_jp")


def fetch(source: Source) -> tuple[bytes, bytes]:
    """The font and its licence."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", source.package], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return read(archive, source.member), read(archive, "LICENSE_FONT")


def read(archive: tarfile.TarFile, member: str) -> bytes:
    """One file of an npm package."""
    file = archive.extractfile(f"package/{member}")
    if file is None:
        raise SystemExit(f"{member} is not a file")
    return file.read()


def use_lining_figures(font: TTFont) -> None:
    """Makes full-height digits the default, since the renderer applies no OpenType features."""
    features = font["GSUB"].table
    lining: dict[str, str] = {}
    for record in features.FeatureList.FeatureRecord:
        if record.FeatureTag == "lnum":
            for index in record.Feature.LookupListIndex:
                for table in features.LookupList.Lookup[index].SubTable:
                    lining.update(getattr(table, "mapping", {}))
    for table in font["cmap"].tables:
        table.cmap = {code: lining.get(glyph, glyph) for code, glyph in table.cmap.items()}


def make(source: Source) -> None:
    """Writes one subset and its licence."""
    data, licence = fetch(source)
    font = TTFont(io.BytesIO(data), recalcTimestamp=False)
    missing = {character for character in source.characters if ord(character) not in font.getBestCmap()}
    if missing:
        raise SystemExit(f"{source.name} lacks {''.join(sorted(missing))}")
    use_lining_figures(font)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=source.characters)
    subsetter.subset(font)
    font.save(RENDER / "fonts" / f"{source.name}.ttf")
    (RENDER / "fonts" / f"{source.name}-OFL.txt").write_bytes(licence)


def main() -> None:
    """Makes every subset."""
    gothic = "@expo-google-fonts/zen-kaku-gothic-new@0.4.1"
    japanese = japanese_in_locales() + KANA + common_kanji()
    make(Source("ZenKakuGothicNew", gothic, "700Bold/ZenKakuGothicNew_700Bold.ttf", japanese))
    make(Source("YujiSyuku", "@expo-google-fonts/yuji-syuku@0.4.1", "400Regular/YujiSyuku_400Regular.ttf", PIECES))
    make(Source("ZillaSlab", "@expo-google-fonts/zilla-slab@0.4.1", "700Bold/ZillaSlab_700Bold.ttf", LATIN))


if __name__ == "__main__":
    main()
