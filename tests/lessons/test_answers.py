import pytest

from gsvis.errors import InputError
from gsvis.lessons.answers import typed_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,546", 0.546),
        ("0.546", 0.546),
        (",5", 0.5),
        (" 97,5 % ", 97.5),
        ("−2", -2),
        ("1200", 1200),
        ("1.200", 1.2),
        ("1E-5", 1e-5),
        (" ", None),
    ],
)
def test_a_number_is_read_as_students_type_it(text, number):
    assert typed_number(text) == number


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,200", "Type 1200 or 1.200"),
        *((text, "is not a number") for text in ("nan", "inf", "1e999", "1,200.5", "half", "%")),
    ],
)
def test_other_text_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        typed_number(text)
