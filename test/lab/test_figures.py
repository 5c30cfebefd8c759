import json

import pytest
from support import ROOT

from refdialog.lab.corpora import cic, tidy
from refdialog.lab.evaluation import paper
from refdialog.world.lexicon import load_lexicon


@pytest.fixture(scope="module")
def figures(data):
    return paper.evaluate(data)


def test_the_colour_model_names_colours_well(figures):
    assert figures.xkcd_dev_perplexity <= 12.20


@pytest.mark.parametrize("split", ["train", "dev"])
@pytest.mark.parametrize("strategy", paper.PAPER_PERPLEXITY)
def test_perplexity_is_within_two_percent_of_the_paper(figures, strategy, split):
    assert figures.perplexity[strategy][split] <= 1.02 * paper.PAPER_PERPLEXITY[strategy][split]


def test_mixture_weights_match_the_paper(figures):
    assert figures.mixture_weights == pytest.approx(paper.PAPER_MIXTURE, abs=0.05)


def test_table_3_counts_each_dev_round_once(figures):
    assert sum(cell.rounds for row in figures.outcomes.values() for cell in row.values()) == 7412


def test_the_docs_give_the_current_figures(figures):
    results = (ROOT / "docs" / "results.md").read_text()
    for table in paper.tables(figures)[:3]:
        assert str(table).partition("\n\n")[2] in results


def test_the_labelling_rule_gives_the_papers_subset(data):
    terms = load_lexicon().index
    rows = tidy.read(data / "cic" / "dev.jsonl.gz", lambda file: list(map(json.loads, file)))
    for row in rows:
        assert cic.xkcd_label([m["text"] for m in row["messages"]], terms) == row["xkcd_label"]
