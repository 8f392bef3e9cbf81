"""The records of many pages → each person once and each work once, with a user's corrections."""

from webgenre.people.corrections import (
    CORRECTIONS,
    Correction,
    Corrector,
    add_corrections,
    corrections_of,
    latest,
    read_corrections,
    withdraw_corrections,
)
from webgenre.people.directory import Directory, Doubt, join
from webgenre.people.profiles import Mention, Profile, Value
from webgenre.people.records import LISTED, OWNER, WORK, PageRecords, Record, Source, kinds_of, page_records
from webgenre.people.works import Work

__all__ = [
    "CORRECTIONS", "LISTED", "OWNER", "WORK", "Correction", "Corrector", "Directory", "Doubt", "Mention", "PageRecords",
    "Profile", "Record", "Source", "Value", "Work", "add_corrections", "corrections_of", "join", "kinds_of", "latest",
    "page_records", "read_corrections", "withdraw_corrections",
]  # fmt: skip
