"""A number or a date as its format code shows it.

>>> number(0.125, "0.0%"), number(-1250, '"£"#,##0.00;("£"#,##0.00)'), number(7, "000"), number(2.5, "# ?/?")
('12.5%', '(£1,250.00)', '007', '2 1/2')
>>> date(datetime.datetime(1901, 5, 1), "mmmm yyyy"), date(datetime.datetime(1902, 6, 4), "dd/mm/yy")
(('May 1901', '1901-05'), ('04/06/02', '1902-06-04'))
"""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from hopstone.formats.header import GridCell

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^]]*\]'
_SECTION = re.compile(rf"((?:{_LITERAL}|[^;])*);?")
_NUMBER_PART = re.compile(rf"(?i){_LITERAL}|general|(?:[#0]+\\? +)?[#?]+/[?#\d]+|[#0?.][#0?,.]*(?:e[+-]0+)?|.")
_DATE_PART = re.compile(rf"(?i){_LITERAL}|am/pm|y+|m+|d+|h+|s+(?:\.0+)?|.")
_BY_LOCALE = ("general", "mm-dd-yy", "m/d/yy", "m/d/yy h:mm")  # codes that each country's Excel shows in its own way
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def cell(value: object, code: str, is_bold: bool) -> GridCell:
    iso = None
    if isinstance(value, datetime.timedelta):
        hours, seconds = divmod(round(value.total_seconds()), 3600)
        text = f"{hours}:{seconds // 60:02}" + f":{seconds % 60:02}" * ("s" in code.lower())
    elif isinstance(value, datetime.time):
        text = date(datetime.datetime.combine(datetime.date.min, value), code)[0]
    elif isinstance(value, datetime.date):
        text, iso = date(datetime.datetime.fromisoformat(value.isoformat()), code)
    elif isinstance(value, bool):
        text = str(value).upper()
    else:
        text = number(value, code) if isinstance(value, int | float) else str(value)
    return GridCell(text.strip(), is_heading=is_bold, date=iso)


def number(value: float, code: str) -> str:
    codes = _SECTION.findall(code)[:-1] or ["General"]
    chosen = 0 if re.search(r"\[[<>=]", code) else 1 if value < 0 else 2 if value == 0 else 0
    chosen = chosen if chosen < len(codes) else 0
    parts = _NUMBER_PART.findall(codes[chosen].replace("@", "General"))
    size = abs(Decimal(f"{value:.15g}")) * 100 ** parts.count("%")
    places = [part for part in parts if re.match(r"(?i)general|\.?[#0?]", part)]
    if len(places) > 1:  # 000-0000
        digits = iter(f"{round(size):0{len(''.join(places))}}")
        is_exact = set("".join(places)) == {"0"} and size == round(size) < 10 ** len("".join(places))
        shown = ["".join(next(digits) for _ in part) if part in places else _literal(part) for part in parts * is_exact]
    else:
        shown = [_digits(size, part) if part in places else _literal(part) for part in parts]
    return "-" * (value < 0 and not chosen) + (" ".join("".join(shown).split()) or f"{size:f}")


def _digits(size: Decimal, code: str) -> str:
    if code.lower() == "general" or code.endswith(","):  # "0," shows thousands, which only its label explains
        return f"{size.normalize():f}" if code[-1] != "," else _digits(size / 1000, code[:-1])
    if not size and set(code) == {"?"}:
        return ""
    if "/" in code:
        below = code.partition("/")[2]
        most = int(below) if below.isdigit() else 10 ** len(below) - 1
        whole, rest = divmod(Fraction(size).limit_denominator(most or 1), 1)
        return " ".join(str(part) for part in (whole, rest) if part) or "0"
    before, _, after = re.sub(r"(?i)e.*", "", code).partition(".")
    if "e" in code.lower():
        return f"{float(size):.{len(after)}E}"
    whole_part, _, decimals = f"{_EXACT.quantize(size, Decimal(1).scaleb(-len(after))):f}".partition(".")
    whole_part = f"{int(whole_part):,}" if "," in before else whole_part.zfill(before.count("0"))
    return f"{whole_part}.{decimals.rstrip('0').ljust(after.count('0'), '0')}".rstrip(".")


def date(moment: datetime.datetime, code: str) -> tuple[str, str | None]:
    """What is shown, and in ISO form as much of the date as that is."""
    if code.lower() in _BY_LOCALE:
        return moment.isoformat(" ", "minutes").removesuffix(" 00:00"), moment.date().isoformat()
    parts = _DATE_PART.findall(_SECTION.findall(code)[0])
    fields = [at for at, part in enumerate(parts) if part[0].lower() in "ymdhs"]
    units = "".join(parts[at][0].lower() for at in fields)
    units = re.sub(r"(?<=h)m|m(?=s)", "n", units)  # minutes
    has_noon = "am/pm" in map(str.lower, parts)
    shown = [moment.strftime("%p") if part.lower() == "am/pm" else _literal(part) for part in parts]
    for at, unit in zip(fields, units, strict=True):
        shown[at] = _field(moment, unit, len(parts[at].partition(".")[0]), has_noon)
    length = 0 if "y" not in units else 4 if "m" not in units else 7 if "d" not in units else 10
    return "".join(shown), moment.isoformat()[:length] or None


def _field(moment: datetime.datetime, unit: str, length: int, has_noon: bool) -> str:
    if unit in "md" and length > 2:
        name = moment.strftime("%B" if unit == "m" else "%A")
        return name[: 3 if length == 3 else None]
    if unit == "y":
        return f"{moment.year:04}"[-2 if length < 3 else 0 :]
    hour = (moment.hour % 12 or 12) if has_noon else moment.hour
    values = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}
    return f"{values[unit]:0{min(length, 2)}}"


def _literal(part: str) -> str:
    """Quoted or escaped text, or a currency as in "[$€-407]". Colours and padding show nothing."""
    if part[0] == "[":
        return part[2:-1].partition("-")[0] if part.startswith("[$") else ""
    return part if len(part) == 1 else "" if part[0] in "_*" else part[1:].removesuffix('"' * (part[0] == '"'))
