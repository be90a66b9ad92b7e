#!/usr/bin/env python3
"""Remakes the font subsets that the render crate embeds, with their licences.

Needs npm, and `pip install fonttools`. Run it when a locale gains a character that the fonts
lack. No font reserves the name that it goes by, so the subsets may keep theirs.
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
LATIN = "".join(map(chr, range(0x20, 0x7F))) + ACCENTED + "·×–—’…−"
KANA = "".join(map(chr, [*range(0x3041, 0x3094), *range(0x30A1, 0x30F7)])) + "々ー・"
PIECES = "天皇炎先後手鉄砲武士刀王玉将飛車角行金銀桂馬香歩兵龍竜と成全圭杏白駒騎象醉持一二三四五六七八九"
FIRST_CJK = "\u3000"
HAN = (0x4E00, 0xFAFF)
# Common in given names, but in none of the sets that `main` takes.
NAME_HANZI = "玥堃喆昇珺旻翀祎垚淼犇烨赟玏珅婧嫚甯彧芃瑄珮琍璟暻昉晞晔曈桢棪楒樑沄浛湉滢炘焜煇燚玙珣琤瑀璠瓅皛禛筱翾苡茜荃菀蕤訢谞贇鋆锳霈韡頔飏骉劼偲佺俶姝媖婳嬿宬峣崟弢忞愔旸昳晅"
# Latin with its accents and combining marks, Greek, Cyrillic, and punctuation.
ALPHABETS = [(0x20, 0x52F), (0x1E00, 0x1FFF), (0x2010, 0x2027), (0x2C60, 0x2C7F), (0xA720, 0xA7FF)]
HANGUL = [(0x3131, 0x3163), (0xAC00, 0xD7A3)]
# Punctuation, kana, and the full-width and half-width forms.
JAPANESE_SIGNS = [(0x3001, 0x3011), (0x301C, 0x301C), (0x3041, 0x30FF), (0xFF01, 0xFF9F)]


@dataclass(frozen=True)
class Source:
    """A font in an npm package, and the characters to keep."""

    name: str
    package: str
    member: str
    characters: str
    # Kept only if the font has them.
    wanted: str = ""
    features: tuple[str, ...] = ()


def japanese_in_locales() -> str:
    """Every Japanese character that a locale uses."""
    text = "".join(path.read_text(encoding="utf-8") for path in RENDER.glob("locales/*/*.ftl"))
    return "".join(character for character in text if character >= FIRST_CJK)


def characters_in(*blocks: tuple[int, int]) -> str:
    """Every character of these ranges of Unicode, with both ends included."""
    return "".join(chr(code) for first, last in blocks for code in range(first, last + 1))


def han_in(encoding: str) -> set[str]:
    """The Chinese characters that an encoding has."""
    return {character for character in characters_in(HAN) if character.encode(encoding, errors="ignore")}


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
    subsetter = subset.Subsetter(subset.Options(layout_features=list(source.features), hinting=False, name_IDs=["*"]))
    subsetter.populate(text=source.characters + source.wanted)
    subsetter.subset(font)
    font.save(RENDER / "fonts" / f"{source.name}.ttf")
    (RENDER / "fonts" / f"{source.name}-OFL.txt").write_bytes(licence)


def main() -> None:
    """Makes every subset."""
    gothic = "@expo-google-fonts/zen-kaku-gothic-new@0.4.1"
    japanese = japanese_in_locales() + KANA
    kanji = "".join(han_in("cp932")) + characters_in(*JAPANESE_SIGNS)
    make(Source("ZenKakuGothicNew", gothic, "700Bold/ZenKakuGothicNew_700Bold.ttf", japanese, kanji))
    # The common traditional characters are those of Big5 up to C67E.
    traditional = {character for character in han_in("big5") if character.encode("big5") <= b"\xc6\x7e"}
    have = {chr(code) for code in TTFont(RENDER / "fonts" / "ZenKakuGothicNew.ttf").getBestCmap()}
    hanzi = "".join((han_in("gb2312") | traditional | han_in("cp932") | set(NAME_HANZI)) - have)
    make(Source("NotoSansSC", "@expo-google-fonts/noto-sans-sc@0.4.3", "700Bold/NotoSansSC_700Bold.ttf", "", hanzi))
    hangul = characters_in(*HANGUL)
    make(Source("NotoSansKR", "@expo-google-fonts/noto-sans-kr@0.4.3", "700Bold/NotoSansKR_700Bold.ttf", hangul))
    noto, marks = "@expo-google-fonts/noto-sans@0.4.2", ("ccmp", "mark", "mkmk")
    make(Source("NotoSans", noto, "700Bold/NotoSans_700Bold.ttf", LATIN, characters_in(*ALPHABETS), marks))
    make(Source("YujiSyuku", "@expo-google-fonts/yuji-syuku@0.4.1", "400Regular/YujiSyuku_400Regular.ttf", PIECES))
    make(Source("ZillaSlab", "@expo-google-fonts/zilla-slab@0.4.1", "700Bold/ZillaSlab_700Bold.ttf", LATIN))


if __name__ == "__main__":
    main()
