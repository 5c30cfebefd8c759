"""TEACh (Padmakumar et al. 2022), with the dialogue acts of TEACh-DA. Used only to measure."""

import json
from pathlib import Path

from refdialog.lab.corpora import tidy

_SOCIAL_ACTS = frozenset(
    {"Acknowledge", "Greetings/Salutations", "FeedbackPositive", "FeedbackNegative"}
)


def load_social_talk(data: Path) -> list[str]:
    """The valid_seen segments that are nothing but acknowledgement, greeting or feedback."""
    return tidy.read(
        data / "teach" / "valid_seen.jsonl",
        lambda file: [
            segment["text"]
            for dialogue in map(json.loads, file)
            for turn in dialogue["turns"]
            for segment in turn["segments"]
            if segment["acts"] and _SOCIAL_ACTS.issuperset(segment["acts"])
        ],
    )
