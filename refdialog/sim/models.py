"""The solids that make up a kitchen, from its kinds and boxes alone."""

from dataclasses import dataclass

from refdialog.sim.furniture import Door, doors, fixtures
from refdialog.sim.shapes import solids_of
from refdialog.sim.solids import Cuboid, Solid
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Place, Scene, SceneObject, Vec3


@dataclass(frozen=True)
class Part:
    solid: Solid
    color: Rgb
    owner: SceneObject | None = None


def box_of(thing: SceneObject | Place) -> tuple[Vec3, Vec3]:
    box = Cuboid.around(thing)
    return box.centre, box.size


def parts_of(scene: Scene) -> list[Part]:
    return [
        *(Part(*board) for board in fixtures(scene)),
        *(
            Part(door.box(board, 0 if scene.place(name).closed else Door.OPEN), color)
            for name, door in doors(scene).items()
            for board, color in door.boards()
        ),
        *(part for thing in scene.objects for part in object_parts(thing)),
    ]


def object_parts(thing: SceneObject) -> list[Part]:
    if thing.color is None:
        raise RefdialogError(f"To be simulated, {thing.id!r} needs a colour.")
    solids = solids_of(thing.kind, Cuboid.around(thing))
    return [Part(solid, thing.color, thing) for solid in solids]
