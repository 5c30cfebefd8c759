"""From a corpus's public source to its tidy form."""

import tempfile
from pathlib import Path

from refdialog.lab.corpora import alfred, cic, osd, scalise, teach, tuna, umd, xkcd
from refdialog.world.errors import RefdialogError, suggest

CORPORA = {
    "xkcd": xkcd,
    "cic": cic,
    "alfred_kitchen": alfred,
    "scalise_blocks": scalise,
    "tuna": tuna,
    "teach": teach,
    "umd_kitchen": umd,
    "osd_rgbd": osd,
}


def import_corpus(name: str, data: Path, source: Path | None, held_out: bool) -> None:
    """Download the corpus, unless `source` is a checkout of its repository, and convert it."""
    if name not in CORPORA:
        raise RefdialogError(f"Unknown corpus {name!r}. {suggest(name, CORPORA)}")
    corpus = CORPORA[name]
    splits = ["train", "dev", *(["test"] if held_out else [])]
    with tempfile.TemporaryDirectory() as scratch:
        if source is None:
            corpus.download(Path(scratch), splits)
        try:
            corpus.convert(source or Path(scratch), data, splits)
        except (FileNotFoundError, ValueError, LookupError, SyntaxError) as error:
            raise RefdialogError(
                f"Cannot convert {name}: {error}. The source should be {corpus.SOURCE.url} "
                f"at commit {corpus.SOURCE.commit}."
            ) from error
