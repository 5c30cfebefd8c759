"""What each kind of object looks like. Every shape stays within the object's box."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from refdialog.semantics.words import nouns
from refdialog.sim.solids import Cuboid, Solid, Vessel
from refdialog.world.scene import vec3

_Span = tuple[float, float]
_WHOLE = (0.0, 1.0)


@dataclass(frozen=True)
class _Piece:
    """Spans are shares of the object's box. With a profile the piece is turned, else square."""

    along: _Span = _WHOLE
    across: _Span = _WHOLE
    up: _Span = _WHOLE
    profile: Sequence[_Span] = ()


_DISH = ((0, 0.05), (0.45, 0.05), (0.45, 0), (0.62, 0.14), (0.8, 0.38), (0.93, 0.68), (1, 1))
_TUMBLER = ((0, 0.05), (0.8, 0.05), (0.8, 0), (1, 1))
_BEAKER = ((0, 0.05), (0.9, 0.05), (0.9, 0), (1, 0.12), (1, 1))
_CANISTER = ((0.94, 0), (1, 0.05), (1, 0.72), (0.74, 0.84), (0.84, 0.85), (0.84, 1), (0, 1))
_BELLY = ((0.95, 0), (1, 0.15), (0.9, 0.55), (0.6, 0.88), (0.15, 0.93), (0.15, 1), (0, 1))
_BALL = ((0, 0), (0.6, 0.1), (0.92, 0.3), (1, 0.5), (0.92, 0.7), (0.6, 0.9), (0, 1))
_NARROW = (0.42, 0.58)

_MUG = (
    _Piece(along=(0.24, 1), profile=_BEAKER),
    _Piece((0, 0.26), _NARROW, (0.72, 0.84)),
    _Piece((0, 0.08), _NARROW, (0.3, 0.75)),
    _Piece((0, 0.26), _NARROW, (0.22, 0.34)),
)
_KETTLE = (
    _Piece(along=(0, 0.86), up=(0, 0.78), profile=_BELLY),
    _Piece((0.17, 0.23), _NARROW, (0.6, 1)),
    _Piece((0.17, 0.69), _NARROW, (0.94, 1)),
    _Piece((0.63, 0.69), _NARROW, (0.6, 1)),
    _Piece((0.75, 0.96), _NARROW, (0.3, 0.42)),
    _Piece((0.84, 1), _NARROW, (0.3, 0.68), ((1, 0), (0.6, 1))),
)
_PAN = (_Piece(along=(0.35, 1), profile=_BEAKER), _Piece((0, 0.37), (0.44, 0.56), (0.7, 0.95)))
_GRIP = _Piece((0, 0.66), (0.3, 0.7))
_SPOON = (_GRIP, _Piece(along=(0.62, 1), profile=_DISH))
_TINES = ((0, 0.18), (0.27, 0.45), (0.55, 0.73), (0.82, 1))
_PRONGS = (_GRIP, _Piece((0.64, 0.76)), *(_Piece((0.76, 1), tine) for tine in _TINES))
_BLADE = (_Piece((0.45, 0.92), up=(0, 0.7)), _Piece((0.92, 1), (0.45, 1), (0, 0.7)))
_SLOTTED = (*_PRONGS, _Piece((0.96, 1)))

_VESSELS = {
    "bowl": (_Piece(profile=_DISH),),
    "plate": (_Piece(profile=((0, 0.2), (0.6, 0.2), (0.6, 0), (0.72, 0.7), (1, 1))),),
    "bottle": (_Piece(profile=((1, 0), (1, 0.6), (0.35, 0.8), (0.35, 1), (0, 1))),),
    **dict.fromkeys(("jar", "tin"), (_Piece(profile=_CANISTER),)),
    **dict.fromkeys(("cup", "glass", "pot"), (_Piece(profile=_TUMBLER),)),
    **dict.fromkeys(("apple", "egg", "onion", "tomato"), (_Piece(profile=_BALL),)),
    **dict.fromkeys(("mug", "jug"), _MUG),
    **dict.fromkeys(("kettle", "teapot"), _KETTLE),
    **dict.fromkeys(("pan", "saucepan"), _PAN),
}
_UTENSILS = {
    "fork": _PRONGS,
    "knife": (_Piece((0, 0.45), (0.3, 1)), *_BLADE),
    **dict.fromkeys(("spoon", "teaspoon", "ladle"), _SPOON),
    **dict.fromkeys(("spatula", "whisk"), _SLOTTED),
}
_SHAPES = _VESSELS | _UTENSILS


def solids_of(kind: str | None, box: Cuboid) -> list[Solid]:
    """The body comes first. Handles lie along the longer side of the box."""
    order = [0, 1, 2] if box.size[0] > box.size[1] else [1, 0, 2]
    solids: list[Solid] = []
    for piece in _SHAPES.get("".join(nouns(kind or "")[-1:]), (_Piece(),)):
        spans = np.array([piece.along, piece.across, piece.up])[order]
        centre = vec3(box.low + spans.mean(axis=1) * box.size)
        size = vec3(np.ptp(spans, axis=1) * box.size)
        solids.append(
            Vessel(centre, size, piece.profile) if piece.profile else Cuboid(centre, size)
        )
    return solids
