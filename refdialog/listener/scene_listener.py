"""Reading text against one scene, keeping what depends on the scene alone."""

from collections.abc import Collection
from dataclasses import replace

from refdialog.listener.clauses import Clause, Wanted, split_clauses
from refdialog.listener.grounder import Grounder
from refdialog.listener.models import Models
from refdialog.listener.sound_alikes import SoundAlikes
from refdialog.listener.spelling import Speller
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.phrase import Role, Word, with_kind_of
from refdialog.semantics.words import nouns, singular, tokenize
from refdialog.world.acts import HANDLING, ActKind
from refdialog.world.scene import Scene

_TAKES_BACK = frozenset({ActKind.DENY, ActKind.CORRECT})


class SceneListener:
    def __init__(self, scene: Scene, models: Models) -> None:
        self.scene = scene
        self.grounder = Grounder(SceneMeaning(scene, models.xkcd), models)
        self.alikes = SoundAlikes(scene)
        self._tagger = models.tagger
        names = {thing.kind or "" for thing in scene.objects} | {p.name for p in scene.places}
        self._names = {tuple(nouns(name)) for name in names}
        self._speller = Speller(frozenset(word for name in self._names for word in name))

    def clauses(self, text: str, agreed_names: Collection[str] = ()) -> list[Clause]:
        words = [self._speller.mend(word) for word in tokenize(text)]
        names = self._names | {tuple(nouns(name)[-1:]) for name in agreed_names}
        return split_clauses(words, names, self._tagger)

    def wanted(self, text: str) -> list[Wanted]:
        """What the text asks for, or else all its words as one description."""
        clauses = self.clauses(text)
        request = None if self.grounder.is_colors_alone else _main_request(clauses)
        if request is None:
            return [Wanted([word for clause in clauses for word in clause.words])]
        if len(request.theme) > 1:
            return request.theme
        return [replace(request.theme[0], phrase=_gathered(request, clauses))]


def _main_request(clauses: list[Clause]) -> Clause | None:
    requests = [clause for clause in clauses if clause.act in HANDLING and clause.theme]
    if len(clauses) == 1 and (clauses[0].act is ActKind.WHERE or len(clauses[0].theme) > 1):
        requests = [clause for clause in clauses if clause.theme]
    # In "put that down and take the egg", the thing to find is the egg.
    return min(requests, key=lambda clause: clause.act is ActKind.PUTDOWN, default=None)


def _gathered(request: Clause, clauses: list[Clause]) -> list[Word]:
    """The request's own words about its object, with what other clauses add or take back."""
    phrase: list[Word] = []
    for before, clause in zip([None, *clauses], clauses, strict=False):
        if not clause.theme or not _is_about_the_same(clause, request):
            continue
        words = clause.theme[0].phrase
        if before and before.act in _TAKES_BACK:
            phrase = with_kind_of(words, phrase)
        else:
            phrase = [*phrase, Word(".", Role.OTHER), *words] if phrase else words
    return phrase


def _is_about_the_same(clause: Clause, request: Clause) -> bool:
    if clause.act is ActKind.CANCEL:
        return False
    own, other = (
        {singular(word.text) for word in c.theme[0].phrase if word.role is Role.KIND}
        for c in (request, clause)
    )
    return clause.act is ActKind.IDENTIFY or not own or not other or bool(own & other)
