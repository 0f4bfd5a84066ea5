"""Writes a starting corpus for table_fuzzer: table_seeds.py FOLDER."""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

# The fuzzer's forms.
CSV_FILES, WORKBOOK, WORKBOOK_PARTS = range(3)

TABLES = {
    "settings": "setting,value\nformat_version,1\n",
    "units": "Units\n\nid,name,name_ko,grade,tags,playable,hp,attack,interval_ms,note\n"
    'wolf,\'=Wolf,똠방,he,"dealer, bird",yes,"1,200",70,0.9s,"two\nlines"\n# a comment\n',
    "statuses": "id,duration_ms,max_stacks,tick_every_ms,tick_damage\nscorch,3s,3,500ms,15\n",
    "equipment": "id,slot\nfang,weapon\n",
    "artifacts": "id\nmoon\n",
    "synergies": "id,position\npack,1\n",
    "terrain": "id\nden\n",
    "passives": "kind,entry,ability,to,attack_pct\nequipment,fang,sharp,self,15%\n",
    "abilities": "kind,entry,ability,on,chance_pct\nunit,wolf,ignite,attack,50%\n",
    "conditions": "kind,entry,ability,measure,at_least\nunit,wolf,ignite,count,2\n",
    "effects": "kind,entry,ability,action,to,status\nunit,wolf,ignite,status,other,scorch\n",
}

RARER_XML = {
    "xl/sheet.xml": '<x:worksheet><x:sheetData><row><c t="s"><v>0</v></c><c t="inlineStr">'
    '<is><t>hp</t></is></c></row><row r="3"><c t="str"><f>A1</f><v>wolf</v></c>'
    '<c r="B3"><v>1.1499999999999999E2</v></c></row><row><c s="1"><v>0.5</v></c>'
    '<c t="b"><v>1</v></c><c t="e"><v>#REF!</v></c></row></x:sheetData></x:worksheet>',
    "xl/strings.xml": "<sst><si><r><t>_x0069_</t></r><r><t>d</t></r></si>"
    "<si><t>_xD83D__xDE00_</t><rPh><t>a</t></rPh></si></sst>",
    "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]\\a0%"/>'
    '</numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>',
}


def joined(files: dict[str, str], encoding: str = "utf-8") -> bytes:
    return b"\f".join(f"{name}\n".encode() + text.encode(encoding) for name, text in files.items())


def seeds() -> Iterator[tuple[int, bytes]]:
    """Each form, with inputs in it."""
    yield CSV_FILES, joined(TABLES)
    yield CSV_FILES, joined({"settings": "setting,value\nbase,builtin\nremove,units.wolf\n"})
    for name, table in TABLES.items():
        yield CSV_FILES, joined({name: table})
    units = TABLES["units"]
    yield CSV_FILES, joined({"units": "sep=;\r\n" + units.replace(",", ";")}, "cp949")
    yield CSV_FILES, joined({"units": units.replace(",", "\t").replace("\n", "\r")}, "utf-16")

    workbook = Path("tests/sim/base/spreadsheet/libreoffice.xlsx")
    yield WORKBOOK, workbook.read_bytes()
    with zipfile.ZipFile(workbook) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    # Styles would take much of the room that an input has.
    yield WORKBOOK_PARTS, joined({**parts, "xl/styles.xml": "<styleSheet/>"})
    yield WORKBOOK_PARTS, joined(RARER_XML)


if __name__ == "__main__":
    for number, (form, contents) in enumerate(seeds()):
        Path(sys.argv[1], f"seed-{number}").write_bytes(bytes([form]) + contents)
