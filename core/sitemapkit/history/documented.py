"""The signatures that an API page shows of a module, and which edits change them."""

from collections.abc import Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from operator import attrgetter

from sitemapkit.history.declarations import RESULT, Module, Signature
from sitemapkit.history.shown import Shown
from sitemapkit.history.wording import Sections, Wording
from sitemapkit.history.words import RUN_LENGTH, holds_no_run, phrase_of

# The words shown of each signature and each parameter. An empty word stands for its name.
Documented = Mapping[str, AbstractSet[bytes]]

# What stands before the type of a result: on Sphinx, and in each form of mkdocstrings' table.
_RESULT_HEADINGS = ("Return type", "Returns Type Description", "Returns Name Type Description", "Returns Description")


def documented_in(module: Module, shown: Shown) -> Documented:
    """Return what a page shows of the signatures that it documents."""
    found: dict[str, set[bytes]] = {}
    signatures = []
    for signature in module.signatures:
        words = _shown_words(signature, shown, is_owner_shown=f".{signature.owner}" in found)
        if words is not None:
            found.setdefault(signature.key, {b""}).update(words)
            signatures.append(signature)
    for signature, section in _with_sections(signatures, shown.wording):
        for key, words in _shown_parameters(signature, section):
            found.setdefault(key, {b""}).update(words)
    return found


def is_altered(documented: Documented, before: Module, after: Module) -> bool:
    """Tell whether an edit changes what a page shows of a module's signatures."""
    for key, shown_words in documented.items():
        old, new = before.signature_words.get(key, set()), after.signature_words.get(key, set())
        if (shown_words & new) - old:
            return True
        # A removed word was surely shown only if the page shows all that remain.
        if new and new <= shown_words and old - new:
            return True
    return False


def has_new_value(name: str, before: Module, after: Module) -> bool:
    """Tell whether an edit changes an alias or a constant. One that the module used to import has only moved."""
    old, new = ([value.words for value in module.values.get(name, ())] for module in (before, after))
    return old != new and name not in before.imports


def _shown_words(signature: Signature, shown: Shown, *, is_owner_shown: bool) -> set[bytes] | None:
    """Return the words that follow a signature's name on the page, or None if the page does not document it."""
    if signature.name == "__init__" and shown.names(signature.owner):
        # The class may have no docstring of its own.
        words = shown.wording.words_after(signature.owner, signature.words)
        return words if is_owner_shown or len(words) >= RUN_LENGTH else None
    # Another class may have a method of this name, and even the same docstring.
    if not shown.names(signature.name) or (signature.owner and not shown.names(signature.owner)):
        return None
    if signature.opening and signature.opening not in shown.wording:
        return None
    if signature.owner and not (signature.opening or is_owner_shown):
        return None
    words = shown.wording.words_after(signature.name, signature.words)
    if signature.is_class:
        # Sphinx and mkdocstrings put them on a line of their own.
        words |= shown.wording.words_after("Bases", signature.words, are_bases=True)
    is_followed = signature.words[0] in words if signature.words else signature.is_class
    return words if signature.opening or is_followed else None


def _with_sections(signatures: Sequence[Signature], page: Wording) -> Iterator[tuple[Signature, Wording]]:
    """Yield each signature that has parameters with its part of the page: from its name to the next docstring."""
    sections = Sections(page, {each.opening for each in signatures if not holds_no_run(each.opening)})
    classes = {each.name: each for each in signatures if each.is_class}
    for signature in filter(attrgetter("parameters"), signatures):
        described = classes.get(signature.shown_name, signature)
        heading = phrase_of(signature.shown_name)
        marks = filter(None, [described.opening or heading, signature.opening])
        yield signature, sections.mentioning(marks, heading)


def _shown_parameters(signature: Signature, section: Wording) -> Iterator[tuple[str, set[bytes]]]:
    """Yield each parameter whose type or default the page shows, be it in the signature or in a table below."""
    for name, expected in signature.parameters.items():
        headings = _RESULT_HEADINGS if name == RESULT else [name]
        if found := max((section.words_after(heading, expected) for heading in headings), key=len):
            yield signature.key_of(name), found
