from collections import Counter
from importlib import import_module
from pkgutil import walk_packages

import claimlint
from claimlint.support.records import Record


def descendants(base):
    return {cls for child in base.__subclasses__() for cls in (child, *descendants(child))}


def test_no_two_records_share_the_name_under_which_they_are_saved():
    for module in walk_packages(claimlint.__path__, "claimlint."):
        import_module(module.name)
    names = Counter(cls.__name__ for cls in descendants(Record))
    assert "Session" in names
    assert [name for name, number in names.items() if number > 1] == []
