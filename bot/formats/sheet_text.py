"""Pasted character sheets: one or several, in any markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.formats.markup import Line, plain_lines
from bot.formats.sheet_entries import Sheet
from bot.formats.sheet_labels import sheet_key
from bot.formats.sheet_lines import labelled_values
from bot.formats.sheet_values import armor_among, class_and_level
from bot.refusals import BadInput, quoted
from bot.rules.classes import archetype

_HEADING = re.compile(
    r".*\b(?:character (?:record )?(?:sheet|generator)|old.school essentials|basic fantasy"
    r"|labyrinth lord)\b.*|\{\{.*|(?:ability scores|abilities|attributes|stats|sav\w+(?: throws)?"
    r"|combat|equipment|gear|inventory|spells|skills|notes|character|(?:the )?party|field|value)",
    re.IGNORECASE,
)
_CLASS_WORDS = re.compile(
    r"(?:\b(?:an?|lawful|neutral|chaotic|good|evil|male|female|human|elf|elven|dwarf|dwarven"
    r"|halfling|half|gnome|fighting|magic|normal|level|lvl|\d+(?:st|nd|rd|th)?)\b[ -]{0,2}){0,6}$",
    re.IGNORECASE,
)


@dataclass
class _Pasted:
    line: int
    values: dict[str, str] = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    """From unlabelled text. A labelled value wins."""
    spells: list[tuple[int, str]] = field(default_factory=list)
    breath_line: int = 0

    def take(self, line: int, key: str, value: str) -> None:
        if key == "spells":
            self.spells.append((line, value))
        elif key == "armor" and re.match(r"-?\d", value):
            self.values.setdefault("ac", value.split()[0])
        elif key == "saves" and not re.match(r"\d", value):
            return
        elif key == "armor" and re.match(r"any|all\b", value, re.IGNORECASE):
            return  # what the class may wear
        elif key and value:
            self.values.setdefault(key, value)
        if key == "breath":
            self.breath_line = line

    def sheet(self) -> Sheet:
        values = self.guessed | self.values
        if self.spells:
            # A sheet may also count spells known; the save is the one among the other saves.
            _, values["spells"] = min(
                self.spells, key=lambda s: (len(s[1]) < 2, abs(s[0] - self.breath_line - 0.5))
            )
        return Sheet(self.line, values)


def pasted_sheets(text: str) -> Iterator[Sheet]:
    sheet: _Pasted | None = None
    for paragraph in _paragraphs(_with_values_beside_labels(list(plain_lines(text)))):
        read = [(line, *labelled_values(line.text)) for line in paragraph]
        brings_hp = any(key == "hp" for *_, pairs in read for key, _ in pairs)
        for index, (line, lead, pairs) in enumerate(read):
            keys = {key for key, value in pairs if value}
            identity = _identity(lead)
            if sheet and _starts_another(sheet, keys, identity, index == 0, brings_hp):
                yield sheet.sheet()
                sheet = None
            if sheet is None and not (keys - {""} or identity):
                continue
            sheet = sheet or _Pasted(line.number)
            _take_line(sheet, line, identity, pairs)
    if sheet:
        yield sheet.sheet()


def _take_line(
    sheet: _Pasted, line: Line, identity: dict[str, str], pairs: list[tuple[str, str]]
) -> None:
    if sheet.values.keys() - {"class", "level", "race"} or sheet.guessed.keys() - {"class"}:
        identity = {} if "name" in identity else identity
    sheet.guessed = identity | sheet.guessed
    for key, value in pairs:
        if key == "hp" and sheet.values.get("hp", value) != value:
            raise BadInput(
                f"Line {line.number}: hit points come twice, {quoted(sheet.values['hp'])} and "
                f"{quoted(value)}. Start each character with a line like Name: Odo."
            )
        if key == "level" and not identity.get("class"):
            rest = re.search(r"(?:level|lvl\.?)[: ]*\d* ([^\d|,;:]{2,30})", line.text, re.I)
            if rest and (named := _identity(rest[1])).keys() == {"class"}:
                sheet.guessed = named | sheet.guessed
        sheet.take(line.number, key, value)
    if armor_among(line.text) is not None and not re.search(
        r"allow|may |can ?not", line.text, re.I
    ):
        sheet.guessed["gear"] = f"{line.text[:500]}; {sheet.guessed.get('gear', '')[:500]}"


def _starts_another(
    sheet: _Pasted, keys: set[str], identity: dict[str, str], after_gap: bool, brings_hp: bool
) -> bool:
    if not sheet.values.keys() & {"hp", "max_hp", "current_hp"}:
        return "name" in keys and "name" in sheet.values
    if "name" in keys:
        return "name" in sheet.values or "name" in sheet.guessed
    introduces = "name" in identity and ("class" in identity or "hp" in keys)
    return brings_hp and (introduces or (after_gap and "name" in identity))


def _identity(lead: str) -> dict[str, str]:
    """The name and class in unlabelled text, as in "Odo", "Lawful Cleric 3" or "Odo (Thief 2)"."""
    lead = lead.strip(" |,;:·-–—([")
    if not lead or len(lead) > 120 or _HEADING.fullmatch(lead.replace("|", "").strip()):
        return {}
    words = list(re.finditer(r"[^\W\d]+", lead))
    last = next((word for word in reversed(words) if _names_a_class(lead[word.start() :])), None)
    if last is None:
        if coded := re.fullmatch(r"(.+?)\W{1,3}([FCTME]\d\d?)\)?", lead):
            return {"name": coded[1], "class": f"{coded[2][0]} {coded[2][1:]}"}
        if parted := re.fullmatch(r"(.+?)(?:, | [-–—|] | \()([^\W\d][^,|]* \d\d?)\)?", lead):
            return {"name": parted[1], "class": parted[2]}
        name = re.split(r" ?\| ?|, (?=an?$)", lead)[0]
        return {} if re.search(r": |^\d", name) else {"name": name}
    before = re.sub(r"(?:[\w-]{1,20}(?: \d+)? ?/ ?){1,2}$", "", lead[: last.start()])
    start = len(_CLASS_WORDS.sub("", before))
    name = re.sub(r",? the$", "", lead[:start].strip(" |,;:·-–—(["), flags=re.IGNORECASE)
    described = re.split(r"[|;)]|,(?! ?\d)", lead[start:])[0]
    described = re.sub(r"^(?:an?|male|female) |(?<=[a-z])(?=\d)", " ", described, flags=re.I)
    if ":" in name or not class_and_level(described)[0]:
        return {}
    return {"name": name, "class": described} if name else {"class": described}


def _names_a_class(text: str) -> bool:
    """Whether the text starts with a class, and has no more than a level or a remark after it."""
    match = re.match(r"((?:[^\W\d]+[ -](?=user|man\b|woman|human))?[^\W\d]+)(.*)", text, re.I)
    return bool(
        match
        and archetype(match[1])
        and re.fullmatch(r"[ \d/]*(?:[,;|()].*|(?:level|lvl|of) .*)?", match[2], re.IGNORECASE)
    )


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines between blanks. A name on its own stays with what follows it."""
    paragraph: list[Line] = []
    for line in lines:
        if line.text and not (line.heading and len(paragraph) > 1 and _identity(line.text)):
            paragraph.append(line)
        elif len(paragraph) > 1 or (paragraph and labelled_values(paragraph[0].text)[1]):
            yield paragraph
            paragraph = [line] if line.text else []
    yield paragraph


def _with_values_beside_labels(lines: list[Line]) -> list[Line]:
    """Rewrites a row of labels over a row of values, and a label whose value is on the next line."""
    result: list[Line] = []
    for line in lines:
        above = result[-1] if result else Line(0, "")
        labels, values = (x.cells if "|" in x.text else x.text.split() for x in (above, line))
        only_labels = len(above.text) < 300 and not re.search(r"\d", above.text.replace("C0", ""))
        if not (only_labels and above.text and line.text):
            result.append(line)
        elif len(labels) == len(values) > 1 and _heads(labels, values):
            pairs = zip(labels, values, strict=True)
            result[-1] = Line(above.number, " | ".join(f"{k.rstrip(':')}: {v}" for k, v in pairs))
        elif _awaits(above.text, line.text):
            result[-1] = Line(above.number, f"{above.text.rstrip(':')}: {line.text}")
        else:
            result.append(line)
    return result


def _heads(labels: list[str], values: list[str]) -> bool:
    if any(sheet_key(value[:60]) not in ("", "fighter", "caster") for value in values):
        return False
    known = sum(bool(sheet_key(label)) for label in labels)
    return known > 2 or (known > 0 and all(re.match(r"[-+]?\d", value) for value in values))


def _awaits(label: str, value: str) -> bool:
    key = sheet_key(label)
    if key in ("name", "class", "armor"):
        return ":" not in value and (label.endswith(":") or label.lower() != "character")
    return key not in ("", "fighter") and re.fullmatch(r"[-\d/ ,+()\[\]]+", value) is not None
