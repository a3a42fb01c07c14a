"""What numbers measure: quantities, ages, stretches of time and frequencies."""

from hopstone.amr.rules.words import CURRENCY_SIGNS, MONEY, UNITS, WEIGHING
from hopstone.amr.tree import Node


def quantity(node: Node) -> None:
    """She sang for 25 years, at $40 a night."""
    if node.kind == "number" and (sign := node.modifier(CURRENCY_SIGNS)) and not sign.concept:
        node.give_place(sign)
        for child in node.children[:]:
            if child.role != ":op1":
                sign.adopt(child)
        sign.adopt(node, "nummod")
        node = sign
    unit = CURRENCY_SIGNS.get(node.lemma, node.lemma)
    if node.concept or (unit not in UNITS and unit != "percent") or node.pos == "VERB":
        return
    amount = node.child("nummod") or node.modifier(("few", "many", "several", "some"))
    if unit == "percent" and amount:
        node.concept, amount.role = "percentage-entity", ":value"
    elif amount or ("a" in node.marks and not node.child("amod")):
        node.concept = "mass-quantity" if _is_weight(node) else UNITS.get(unit, "percentage-entity")
        node.add(":unit", unit)
        if amount:
            amount.role = ":quant"
        else:
            node.set(":quant", 1)
    else:
        return
    node.kind = "quantity"
    if amount:
        node.referent, amount.referent = amount.referent, None


def _is_weight(node: Node) -> bool:
    """It weighed nine pounds; ten pounds of sugar. Not ten pounds of her savings."""
    if node.lemma != "pound":
        return False
    goods = (child for child in node.children if child.case == "of" and child.pos == "NOUN")
    is_of_goods = any(child.lemma not in MONEY and not child.child("poss") for child in goods)
    return is_of_goods or any(each.lemma in WEIGHING for each in (node.head, *node.children))


def _in_years(amount: Node) -> Node:
    if amount.kind == "quantity":
        return amount
    years = amount.wrap("temporal-quantity", ":quant")
    years.add(":unit", "year")
    years.kind, years.referent, amount.referent = "quantity", amount.referent, None
    for child in amount.children[:]:
        if child.role != ":op1":
            years.adopt(child)
    return years


def age(node: Node) -> None:
    """He was nine years old; she died aged 71, or at the age of 71."""
    if node.lemma not in ("old", "age", "aged") or node.concept or node.tag == "JJR":
        return
    for child in node.children:
        if child.kind in ("number", "quantity") or child.lemma in ("how", "what"):
            years = _in_years(child) if child.kind else child
            years.case = ""
            if node.dep in ("amod", "acl", "appos", "compound", "nmod"):
                node.promote(years)
                years.dep, years.role = "age", ":age"
            else:
                node.concept, node.kind, years.role = "age-01", "age", ":ARG2"
                node.role = ":time" if node.dep in ("obl", "advcl", "npadvmod") else ""
            return


def bare_age(node: Node) -> None:
    """She left school when she was twelve."""
    if not node.constant or "copular" not in node.marks or not node.concept.isdigit() or int(node.concept) > 120:
        return
    subject = node.subject
    if subject and (subject.kind == "person" or subject.concept in ("i", "he", "she")) and not node.child("obl"):
        frame = node.wrap("age-01", ":ARG2")
        frame.kind, frame.marks, node.marks, subject.role = "age", node.marks, frozenset(), ":ARG1"
        for child in node.children[:]:
            frame.adopt(child)
        _in_years(node)


def relative_time(node: Node) -> None:
    """Three years later; a week ago; two days before the wedding."""
    direction = {"ago": "before", "later": "after", "earlier": "before", "afterwards": "after"}.get(node.text.lower())
    if not direction or node.concept or node.pos != "ADV":
        return
    amount = node.child("npadvmod")
    if amount or node.lemma == "ago" or (direction == "after" and not node.child("obl")):
        node.concept, node.kind, node.tag = direction, "date", "RB"
        node.role = ":time" if node.dep == "advmod" else ""
        if amount:
            amount.role = ":quant"
        if node.lemma == "ago":
            node.add(":op1", "now")


def frequency(node: Node) -> None:
    """She wrote every week, and called three times."""
    if node.concept or node.dep not in ("npadvmod", "dobj"):
        return
    if node.lemma == "time" and (count := node.child("nummod")):
        node.promote(count)
        count.role = ":frequency"
    elif UNITS.get(node.lemma) == "temporal-quantity" and (every := node.modifier(("every", "each"))):
        every.drop()
        node.concept, node.role = "rate-entity-91", ":frequency"
        interval = node.add(":ARG3", "temporal-quantity")
        interval.set(":quant", 1)
        interval.add(":unit", node.lemma)
