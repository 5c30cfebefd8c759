"""Distilling word vectors from a pretrained sentence encoder, one word at a time."""

from collections import Counter

import torch
from torch.nn.functional import normalize
from tqdm import trange

from refdialog.semantics.device import upload
from refdialog.semantics.word_vectors import DIMENSIONS, WordVectors
from refdialog.world.errors import RefdialogError

TEACHER = "sentence-transformers/all-mpnet-base-v2"

_WORDS_AT_ONCE = 256


def distil(everyday: Counter[str], device: torch.device, teacher: str = TEACHER) -> WordVectors:
    """Vectors for the `everyday` words, and for each whole English word that the teacher knows."""
    try:
        from transformers import AutoModel, AutoTokenizer
    except ImportError as error:
        raise RefdialogError('Word vectors need transformers: pip install ".[train]"') from error
    tokenizer, encoder = AutoTokenizer.from_pretrained(teacher), AutoModel.from_pretrained(teacher)
    encoder.to(device).requires_grad_(False).eval()

    general = sorted(word for word in tokenizer.get_vocab() if word.isascii() and word.isalpha())
    words = [word for word, _ in everyday.most_common()] + [w for w in general if w not in everyday]
    by_length = sorted(words, key=lambda word: len(tokenizer.tokenize(word)))
    sums = []
    for start in trange(0, len(words), _WORDS_AT_ONCE, desc="word vectors", leave=False):
        tokens = tokenizer(by_length[start : start + _WORDS_AT_ONCE], padding=True)
        inputs = {name: upload(values, device) for name, values in tokens.items()}
        sums.append((encoder(**inputs)[0] * inputs["attention_mask"][..., None]).sum(1))
    encoded = dict(zip(by_length, normalize(torch.cat(sums)).cpu(), strict=True))
    # The axes come from the general words alone, so a new everyday word changes no other vector.
    sample = torch.stack([encoded[word] for word in general])
    centre = sample.mean(0)
    _, spread, axes = torch.linalg.svd(sample - centre, full_matrices=False)
    # Half-whitened, so that the few strongest axes do not swamp a cosine.
    projection = axes[:DIMENSIONS].T / spread[:DIMENSIONS].sqrt()
    vectors = (torch.stack([encoded[word] for word in words]) - centre) @ projection
    vectors = (127 * vectors / vectors.abs().amax(1, keepdim=True)).round().to(torch.int8)
    unknown = torch.zeros(1, DIMENSIONS, dtype=torch.int8)
    return WordVectors(("", *words), torch.cat([unknown, vectors]).numpy(), len(everyday))
