"""The geometry that words about position and size can draw on.

Tensors are [scenes, views, objects, ...]. The two views are the robot's and the partner's.
"""

from functools import cached_property

import cv2
import torch
from torch import Tensor
from torch.nn.functional import normalize

from refdialog.semantics.device import upload

RANKS = 5
SCALES = 13
OWN_FEATURES = SCALES * (2 * RANKS + 3) + 7
PAIR_FEATURES = 18
BETWEEN_FEATURES = 4

_SAME_PLACE = 0.006  # metres; closer than this, two objects share a rank
_SAME_SIZE = 0.03  # in log length
_NEIGHBOURS = 6
_CROWD = 100  # objects
_EXACT_KD_TREE = 4  # FLANN_INDEX_KDTREE_SINGLE
_FAR_AWAY = 1e6  # metres
_TINY = 1e-6


class Layout:
    """Positions and sizes are [scenes, objects, 3], NaN if unknown. Viewers are [scenes, 2, 3]."""

    def __init__(self, positions: Tensor, sizes: Tensor, viewers: Tensor) -> None:
        self.placed, self._sized = ~positions[..., 0].isnan(), ~sizes[..., 0].isnan()
        centre = positions.nanmean(1, keepdim=True).nan_to_num()
        self._positions = (positions - centre).nan_to_num().float()
        log_sizes = sizes.log()
        usual = log_sizes.nanmedian(1, keepdim=True).values.nan_to_num(-2.5)
        self._log_sizes = torch.where(self._sized[..., None], log_sizes, usual).float()
        self._viewers = (viewers - centre)[..., :2].float()
        forward = normalize(_TINY - self._viewers, dim=-1, eps=_TINY / 2)
        left = torch.stack([-forward[..., 1], forward[..., 0]], dim=-1)
        self._axes = torch.stack([left, forward], dim=-1)

    def prepare(self) -> None:
        _ = self._scales, self._neighbours

    def own_features(self, weights: Tensor) -> Tensor:
        """Where each object stands, on each scale, among those that `weights` counts."""
        scales, known, order, below, not_above = self._scales
        counted = weights[:, :, None] * known
        totals = torch.nn.functional.pad(counted.gather(-1, order).cumsum(-1), (1, 0))
        lower, higher = totals.gather(-1, below), totals[..., -1:] - totals.gather(-1, not_above)
        tied = (totals[..., -1:] - lower - higher - counted) / 2
        ranks = torch.stack([higher + tied, lower + tied], dim=-1)[..., None]
        ordinals = (1 - (ranks - torch.arange(RANKS, device=ranks.device)).abs()).relu().flatten(-2)
        median = (-(higher - lower).abs() / 1.5).exp()
        others = torch.stack([median, scales.clamp(-3, 3), (2 * scales).tanh()], dim=-1)
        on_scales = (torch.cat([ordinals, others], dim=-1) * known[..., None]).transpose(2, 3)

        placed = weights * self.placed[:, None]
        middle = placed @ self._positions / (placed.sum(-1, keepdim=True) + _TINY)
        off_middle = (self._positions[:, None] - middle[:, :, None]).norm(dim=-1)
        spread = (placed * off_middle).sum(-1, keepdim=True) / (
            placed.sum(-1, keepdim=True) + _TINY
        )
        _, closeness, _ = self._neighbours
        company = [
            *self.company(weights).unbind(-1),
            closeness.sum(-1)[:, None],
            closeness[:, None, :, 0],
        ]
        in_groups = [(off_middle / (spread + 0.01)).clamp(max=3), *company]
        in_groups = [feature * self.placed[:, None] for feature in in_groups]
        unknown = [(~flags)[:, None].float() for flags in (self.placed, self._sized)]
        rest = torch.stack(torch.broadcast_tensors(*in_groups, *unknown), dim=-1)
        return torch.cat([on_scales.flatten(-2), rest], dim=-1)

    def company(self, weights: Tensor) -> Tensor:
        """How near each object is to those that `weights` counts, and how far they flank it."""
        neighbours, closeness, ways = self._neighbours
        nearby = weights.gather(-1, neighbours.flatten(1)[:, None].expand(-1, 2, -1))
        nearby = nearby.unflatten(-1, neighbours.shape[1:]) * closeness[:, None]
        lopsided = (nearby[..., None] * ways[:, None]).sum(-2).norm(dim=-1)
        return torch.stack([nearby.sum(-1), 2 * (nearby.sum(-1) - lopsided)], dim=-1)

    def pair_features(self, marks: Tensor) -> Tensor:
        """How each object lies to each landmark: [scenes, views, objects, marks, features]."""
        offset = self._positions[:, None, :, None] - _of(self._positions, marks)[:, :, None]
        half_size = self._log_sizes.exp() / 2
        mark_size = _of(half_size, marks)[:, :, None]
        distance, across = offset.norm(dim=-1), offset[..., :2].norm(dim=-1)
        gap = ((offset.abs() - half_size[:, None, :, None] - mark_size).relu()).norm(dim=-1)
        bearing = offset[..., :2] @ self._axes[:, :, None] / (distance[..., None] + 0.005)
        ways = torch.cat([bearing, -bearing], dim=-1).relu()
        footprint = torch.maximum(mark_size, half_size[:, None, :, None])[..., :2].mean(-1)
        over = (8 * (0.8 - across / footprint)).sigmoid()
        rise = (offset[..., 2] / 0.005).tanh()
        others = [
            (distance + 0.02).log() + 2,
            (-gap / 0.02).exp(),
            (-gap / 0.1).exp(),
            (gap / 0.5).clamp(max=2),
            over * rise.relu(),
            over * (-rise).relu(),
            offset[..., 2] / (distance + 0.005),
            bearing[..., 0] * bearing[..., 1],
        ]
        known = self.placed[:, None, :, None] & _of(self.placed[..., None], marks)[:, :, None, :, 0]
        itself = self._is(marks)
        features = torch.cat([ways, (5 * ways).tanh(), torch.stack(others, dim=-1)], dim=-1)
        flags = torch.stack([itself, ~known], dim=-1)
        return torch.cat([features * (known & ~itself)[..., None], 3 * flags], dim=-1)

    def between_features(self, firsts: Tensor, seconds: Tensor) -> Tensor:
        """[scenes, views, objects, firsts, seconds, features]."""
        to_first, to_second = (
            _of(self._positions, marks)[:, :, None] - self._positions[:, None, :, None]
            for marks in (firsts, seconds)
        )
        cosine = normalize(to_first, dim=-1) @ normalize(to_second, dim=-1).transpose(-1, -2)
        path = to_first.norm(dim=-1)[..., None] + to_second.norm(dim=-1)[..., None, :]
        itself = self._is(firsts)[..., None] | self._is(seconds)[..., None, :]
        features = [-cosine, (-6 * cosine - 2).sigmoid(), (path + 0.02).log() + 1.5, 3.0 * itself]
        return torch.stack(features, dim=-1)

    def _is(self, marks: Tensor) -> Tensor:
        return torch.arange(self.placed.shape[1], device=marks.device)[:, None] == marks[:, :, None]

    @cached_property
    def _neighbours(self) -> tuple[Tensor, Tensor, Tensor]:
        """The nearest objects, from 0 to 1 how close each is, and the direction to it."""
        candidates = _maybe_nearest(self._positions, self.placed)
        offsets = _of(self._positions, candidates) - self._positions[:, :, None]
        itself = torch.arange(candidates.shape[1], device=candidates.device)[:, None]
        counts = _of(self.placed[..., None], candidates)[..., 0] & (candidates != itself)
        distance = offsets.norm(dim=-1).masked_fill(~counts, torch.inf)
        nearest, chosen = distance.topk(min(_NEIGHBOURS, distance.shape[-1]), largest=False)
        width = self._log_sizes[..., :2].exp().mean(-1, keepdim=True)
        ways = normalize(torch.take_along_dim(offsets, chosen[..., None], dim=2), dim=-1)
        return candidates.gather(-1, chosen), 1 / (1 + (nearest / (1.5 * width)) ** 3), ways

    @cached_property
    def _scales(self) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Standard scores [scenes, views, SCALES, objects], and what makes ranking them linear."""
        ground = self._positions[:, None, :, :2]
        left, ahead = (ground @ self._axes).unbind(-1)
        away = (ground - self._viewers[:, :, None]).norm(dim=-1)
        from_this_view = [left, away, ahead, left + ahead, left - ahead]
        from_any = [
            *left.unbind(1),
            *away.unbind(1),
            self._positions[..., 2],
            ground[:, 0].norm(dim=-1),
        ]
        from_any += [self._log_sizes.mean(-1), self._log_sizes[..., 2]]
        both_views = [scale[:, None].expand_as(left) for scale in from_any]
        values = torch.stack(from_this_view + both_views, dim=2)
        known = torch.stack([self.placed] * (SCALES - 2) + [self._sized] * 2, dim=1)[:, None]
        same = upload([_SAME_PLACE] * (SCALES - 2) + [_SAME_SIZE] * 2, values.device)[:, None]
        ordered, order = values.sort(-1)
        below = torch.searchsorted(ordered, values - same)
        not_above = torch.searchsorted(ordered, values + same)
        count = known.sum(-1, keepdim=True).clamp(min=1)
        centred = (values - (values * known).sum(-1, keepdim=True) / count) * known
        deviation = (centred.square().sum(-1, keepdim=True) / count).sqrt()
        return centred / (deviation + 2 * same), known, order, below, not_above


def _maybe_nearest(positions: Tensor, placed: Tensor) -> Tensor:
    """For each object, some that include its neighbours: all, or in a crowd, a k-d tree's."""
    scenes, count = placed.shape
    if count <= _CROWD or scenes > 1:
        return torch.arange(count, device=placed.device).expand(scenes, count, count)
    # Points that coincide would make the tree a list, so each is moved by its own amount.
    apart = torch.arange(count, device=placed.device)[:, None]
    near = positions[0].clamp(-_FAR_AWAY / 2, _FAR_AWAY / 2) + _TINY / 10 * apart
    points = torch.where(placed[0, :, None], near, _FAR_AWAY + apart).cpu().numpy()
    tree = cv2.flann.Index(points, {"algorithm": _EXACT_KD_TREE})
    nearest, _ = tree.knnSearch(points, _NEIGHBOURS + 1, params={"checks": -1})
    return torch.from_numpy(nearest)[None].to(placed.device, torch.long)


def _of(values: Tensor, marks: Tensor) -> Tensor:
    """From [scenes, objects, k], the rows of `marks` [scenes, views, marks]."""
    return torch.take_along_dim(values[:, None], marks[..., None], dim=2)
