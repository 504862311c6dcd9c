import shutil
from itertools import combinations, pairwise

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from tools import parts

pytestmark = pytest.mark.skipif(not shutil.which("openscad"), reason=parts.NO_OPENSCAD)

BED = 220
TRAY = 200
FELT_Z = 4
TOUCHING = 2  # cubic mm: OpenSCAD rounds to six digits, so faces that meet overlap a little
each_part = pytest.mark.parametrize("name", parts.PARTS)


def solid(mesh):
    made = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
    assert made.volume() > 0  # a mesh that it refuses is empty, and would collide with nothing
    return made


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    echoes = parts.write_stls(folder, names=(*parts.PARTS, "bought"))
    return {
        name: (trimesh.load_mesh(folder / f"{name}.stl"), echoed["on_bed"])
        for name, echoed in echoes.items()
    }


@pytest.fixture(scope="module")
def on_bed(rendered):
    return {name: mesh for name, (mesh, _) in rendered.items()}


@pytest.fixture(scope="module")
def figures():
    return parts.figures()


@pytest.fixture(scope="module")
def built(rendered, figures):
    """Every mesh where it stands in the finished box."""
    meshes = {
        name: mesh.copy().apply_transform(np.linalg.inv(laid))
        for name, (mesh, laid) in rendered.items()
    }
    for n in range(1, figures["sections"]):
        step = n * np.array(figures["mast_step"])
        meshes[f"mast {n + 1}"] = meshes["mast"].copy().apply_translation(step)
    return meshes


@each_part
def test_a_part_is_watertight_and_in_one_piece(on_bed, name):
    assert on_bed[name].is_volume
    assert len(solid(on_bed[name]).decompose()) == (4 if name == "caps" else 1)


@each_part
def test_a_part_fits_the_bed_and_lies_flat_on_it(on_bed, name):
    mesh = on_bed[name]
    assert max(mesh.extents) <= BED
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.01)
    assert mesh.area_faces[mesh.triangles[:, :, 2].max(axis=1) < 0.01].sum() > 500


@each_part
def test_a_part_overhangs_only_in_bridges_and_screw_holes(on_bed, name):
    mesh = on_bed[name]
    down = -mesh.face_normals[:, 2]
    assert mesh.area_faces[(down > np.cos(np.radians(44))) & (down < 0.999)].sum() < 250


def test_no_two_parts_collide(built):
    solids = {name: solid(mesh) for name, mesh in built.items()}
    overlaps = {(a, b): (solids[a] ^ solids[b]).volume() for a, b in combinations(solids, 2)}
    assert {pair: volume for pair, volume in overlaps.items() if volume > TOUCHING} == {}


def test_parts_that_are_screwed_together_meet(built):
    chains = (
        ("strip", "tray", "foot", "mast", "mast 2", "holder", "lamp_arm"),
        ("foot", "case", "lid", "switch_bar"),
    )
    for chain in chains:
        for a, b in pairwise(chain):
            assert solid(built[a]).min_gap(solid(built[b]), 1) < 0.01, (a, b)


def test_the_caps_slide_in_the_lid(built):
    assert 0.2 < solid(built["caps"]).min_gap(solid(built["lid"]), 1) < 0.5


@pytest.mark.parametrize(
    ("camera", "tray", "centimetres"),
    [
        ("module2", 200, 24),
        ("module2", 250, 30),
        ("module3", 200, 29),
        ("module3", 250, 37),
        ("module3wide", 200, 17),
        ("module3wide", 250, 21),
    ],
)
def test_the_lens_height_follows_from_the_cameras_view(camera, tray, centimetres):
    found = parts.figures(parts.defines(camera=camera, tray_size=tray))
    assert round(found["lens_height"] / 10) == centimetres


def test_an_unknown_camera_is_refused():
    with pytest.raises(parts.RenderError, match="camera must be"):
        parts.figures(parts.defines(camera="module1"))


def test_the_holder_puts_the_lens_at_that_height(built, figures):
    points = built["bought"].vertices
    lens = points[np.hypot(points[:, 0], points[:, 1]) < 8]
    assert lens[:, 2].min() - FELT_Z == pytest.approx(figures["lens_height"], abs=0.1)
    assert solid(built["bought"]).min_gap(solid(built["holder"]), 1) < 0.01


def test_nothing_stands_between_the_lens_and_the_felt(built, figures):
    view = Manifold.cylinder(figures["lens_height"], TRAY / 2**0.5, 0, 4)
    view = view.rotate((0, 0, 45)).translate((0, 0, FELT_Z))
    assert [name for name, mesh in built.items() if (view ^ solid(mesh)).volume() > TOUCHING] == []


def test_no_die_in_the_tray_mirrors_the_lamp(built, figures):
    points = built["bought"].vertices
    lamp, die_top = points[points[:, 1] > TRAY / 2], FELT_Z + 16
    lens = figures["lens_z"] - die_top
    mirrored_at = lamp[:, 1] * lens / (lens + lamp[:, 2] - die_top)
    assert mirrored_at.min() > TRAY / 2


@pytest.mark.parametrize("board", ["pi4", "zero"])
def test_a_500_mm_ribbon_reaches(board):
    assert parts.figures(parts.defines(board=board))["ribbon_length"] < 490


def test_the_command_makes_every_part_for_another_camera_and_board(on_bed, tmp_path, capsys):
    parts.main(["--camera", "module3wide", "--board", "zero", "--out", str(tmp_path)])
    assert "Print 1 of mast.stl" in capsys.readouterr().out
    made = {name: trimesh.load_mesh(tmp_path / f"{name}.stl") for name in parts.PARTS}
    assert all(mesh.is_volume and max(mesh.extents) <= BED for mesh in made.values())
    changed = {name for name in made if abs(made[name].volume - on_bed[name].volume) > 1}
    assert changed == {"foot", "mast", "holder", "lamp_arm", "case"}
