import torch

from refdialog.semantics.layout import Layout


def test_a_crowd_has_the_same_neighbours_by_its_tree_as_by_brute_force():
    generator = torch.Generator().manual_seed(0)
    positions = torch.rand(1, 300, 3, generator=generator, dtype=torch.double)
    positions[0, ::7] = torch.nan
    scene = positions, torch.full_like(positions, 0.1), torch.tensor([[[0.0, 0, 0], [2, 0, 0]]])
    weights = torch.rand(1, 2, 300, generator=generator)
    by_tree = Layout(*scene).company(weights)
    batch = Layout(*(part.repeat(2, 1, 1) for part in scene)).company(weights.repeat(2, 1, 1))
    placed = ~positions[0, :, 0].isnan()
    assert by_tree[0, :, placed].abs().min() > 0
    assert torch.allclose(by_tree[0, :, placed], batch[0, :, placed], atol=1e-5)


def test_a_crowd_may_coincide_or_lie_absurdly_far_apart():
    positions = torch.zeros(1, 150, 3, dtype=torch.double)
    positions[0, 0, 1] = 1e30
    layout = Layout(positions, torch.full_like(positions, 0.1), torch.zeros(1, 2, 3))
    assert layout.company(torch.ones(1, 2, 150))[0, :, 1:].isfinite().all()
