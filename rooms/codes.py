"""What identifies a room and the people in it. No name is ever asked for."""

import hashlib
import re
import secrets

# No letter or digit that looks like another, and no vowel that could spell a word.
ALPHABET, LENGTH = "CFHJKMNPRTWXY3479", 6
_QUALITIES = """Agile Bold Brave Bright Calm Cheery Clever Curious Daring Eager Fair Gentle Glad
Handy Happy Jolly Keen Kind Lively Loyal Lucky Merry Noble Patient Polite Quick Quiet Steady Sunny
Swift Wise Witty"""
_ANIMALS = """Badger Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibis Jaguar Koala Lemur
Lion Llama Lynx Moose Newt Orca Otter Owl Panda Penguin Puffin Raven Robin Seal Swan Tiger Wolf
Zebra"""


def new_secret() -> str:
    """A teacher's or a learner's. It is kept in their browser, and stored only as its `digest`."""
    return secrets.token_urlsafe(24)


def digest(*secret: str) -> str:
    return hashlib.sha256(repr(secret).encode()).hexdigest()[:32]


def code_of(secret: str) -> str:
    """A teacher who starts a lost class again gets the same code, so phones find it unaided."""
    number = int(digest("code", secret), 16)
    return "".join(ALPHABET[number // len(ALPHABET) ** i % len(ALPHABET)] for i in range(LENGTH))


def read_code(typed: str) -> str | None:
    """
    >>> read_code(" cfh-347. "), read_code("CFH34"), read_code("CFH340")
    ('CFH347', None, None)
    """
    code = re.sub(r"[\W_]", "", typed).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def nickname(code: str, number: int) -> str:
    """Different for each of a room's first 1,024 learners.

    It is never translated, so that a phone and the projector agree whatever their languages.
    """
    # An odd stride visits every pair once, and gives neighbours names that are not alike.
    quality, animal = divmod((int(digest(code), 16) + 333 * number) % 1024, 32)
    return f"{_QUALITIES.split()[quality]} {_ANIMALS.split()[animal]}"
