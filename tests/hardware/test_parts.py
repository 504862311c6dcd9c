"""The shipped STL files: that they match their sources, can be printed, and fit together."""

import re
import shutil
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh, OpType
from trimesh.geometry import align_vectors
from trimesh.transformations import rotation_matrix

from tests.helpers import ROOT
from tools import openscad, parts
from tools.assembly import SHARES_SOLID, assembled, figures_of, tipping_push

pytestmark = pytest.mark.skipif(not shutil.which("openscad"), reason=openscad.NO_OPENSCAD)

BED = 220
FELT_Z = 4
DIE = 16
TOUCHING = 2  # cubic mm: OpenSCAD rounds to six digits, so faces that meet overlap a little
VIEWS = {"module3": (41, 66), "module2": (48.8, 62.2), "module3wide": (67, 102)}  # degrees
BOXES = [("module3", "pi4"), ("module2", "zero"), ("module3wide", "pi4")]
each_stl = pytest.mark.parametrize("stl", parts.every_stl(), ids=lambda stl: stl.file)
each_camera = pytest.mark.parametrize("camera", VIEWS)
each_box = pytest.mark.parametrize(("camera", "board"), BOXES)


def solid(mesh):
    made = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
    assert made.volume() > 0  # a mesh that it refuses is empty, and would collide with nothing
    return made


def shipped(stl):
    return trimesh.load_mesh(parts.STL_FOLDER / stl.file)


@cache
def solids(camera="module3", board="pi4"):
    return {name: solid(mesh) for name, mesh in assembled(camera, board).items()}


def struck_by(shape, box):
    return [name for name, part in box.items() if (shape ^ part).volume() > TOUCHING]


@pytest.fixture(scope="module")
def bought(tmp_path_factory):
    path = tmp_path_factory.mktemp("bought") / "bought.stl"
    openscad.render(openscad.SOURCES / "bought.scad", path)
    return trimesh.load_mesh(path)


def test_the_shipped_files_are_what_the_sources_render(tmp_path, capsys):
    parts.main(["--out", str(tmp_path)])
    assert "module3wide: print 1 of mast.stl" in capsys.readouterr().out
    files = {path.relative_to(tmp_path) for path in tmp_path.rglob("*.stl")}
    assert files == {p.relative_to(parts.STL_FOLDER) for p in parts.STL_FOLDER.rglob("*.stl")}
    for stl in parts.every_stl():
        old, new = solid(shipped(stl)), solid(trimesh.load_mesh(tmp_path / stl.file))
        difference = (old - new).volume() + (new - old).volume()
        assert difference < 0.1, f"{stl.file} is stale: run `python -m tools.parts {stl.part}`"


def test_they_come_to_3_mb_at_most():
    assert sum(path.stat().st_size for path in parts.STL_FOLDER.rglob("*.stl")) <= 3_000_000


@each_stl
def test_a_part_is_watertight_and_in_one_piece(stl):
    assert shipped(stl).is_volume
    assert len(solid(shipped(stl)).decompose()) == (4 if stl.part == "caps" else 1)


@each_stl
def test_a_part_lies_flat_on_the_bed_and_overhangs_only_in_bridges_and_screw_holes(stl):
    mesh = shipped(stl)
    assert max(mesh.extents) <= BED
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.01)
    assert mesh.area_faces[mesh.triangles[:, :, 2].max(axis=1) < 0.01].sum() > 500
    down = -mesh.face_normals[:, 2]
    assert mesh.area_faces[(down > np.cos(np.radians(44))) & (down < 0.999)].sum() < 250


@each_box
def test_parts_that_are_screwed_together_meet_and_none_collide(camera, board):
    box = solids(camera, board)
    assert [(a, b) for a, b in combinations(box, 2) if (box[a] ^ box[b]).volume() > TOUCHING] == []
    masts = [name for name in box if name.startswith("mast")]
    for chain in (
        ("strip", "tray", "foot", *masts, "holder", "lamp_arm"),
        ("foot", "case", "lid", "switch_bar"),
    ):
        for a, b in pairwise(chain):
            assert box[a].min_gap(box[b], 1) < 0.01, (a, b)


def test_the_bought_parts_have_room(bought):
    assert struck_by(solid(bought), solids()) == []


def test_the_caps_slide_in_the_lid():
    assert 0.2 < solids()["caps"].min_gap(solids()["lid"], 1) < 0.5


def test_the_common_panel_has_2_mm_to_spare_all_round_with_its_pixels_in_the_window():
    figures = figures_of("module3")
    x, y = figures["window_at"]
    board = Manifold.cube((70 + 4, 48 + 4, 7), center=True).translate((x, y - 3, -3.6))
    board = board.transform(np.array(figures["lid_plane"])[:3])
    assert [name for name, part in solids().items() if (board ^ part).volume() > 0] == []


# From Raspberry Pi's drawings: how far each socket is along the board, and its plug's body.
@pytest.mark.parametrize(
    ("board", "along", "wide", "tall"),
    [
        pytest.param("pi4", 11.2, 13, 8, id="USB-C"),
        pytest.param("pi4", 26, 13, 9, id="micro HDMI 0"),
        pytest.param("pi4", 39.5, 13, 9, id="micro HDMI 1"),
        pytest.param("zero", 12.4, 20, 11, id="mini HDMI"),
        pytest.param("zero", 41.4, 12, 8, id="micro USB"),
        pytest.param("zero", 54, 12, 8, id="micro USB power"),
    ],
)
def test_each_plug_passes_through_the_case(board, along, wide, tall):
    camera = "module2" if board == "zero" else "module3"
    x, y, z = figures_of(camera, board)["pi_corner"]
    plug = Manifold.cube((wide, 40, tall), center=True).translate((x - along, y + 22, z + 3.2))
    assert struck_by(plug, solids(camera, board)) == []


@each_box
def test_each_screw_goes_in_to_its_head_and_holds(camera, board):
    figures = figures_of(camera, board)
    plastic = Manifold.batch_boolean(list(solids(camera, board).values()), OpType.Add)
    for name, head, way, nut in figures["screws"]:
        thread, length = map(float, re.findall(r"[\d.]+", name))
        place = align_vectors((0, 0, 1), way[:3])[:3]
        place[:, 3] = head[:3]

        def plastic_in(diameter, start, end, place=place):
            rod = Manifold.cylinder(end - start, diameter / 2).translate((0, 0, start))
            return (rod.transform(place) ^ plastic).volume()

        screw = (name, head)
        assert plastic_in(0.75 * thread, 0, length) < 0.01, screw  # its core meets no bottom
        assert plastic_in(1.85 * thread, -thread, -0.1) < 0.01, screw  # its head has room
        if nut:
            assert length >= nut + 2.4, screw
            assert plastic_in(6.4, nut + 0.1, nut + 2.4) < 0.01, screw
        elif name.startswith("M"):
            assert plastic_in(thread, length - 1.3 * thread, length - thread) > 0.01, screw
        else:
            assert 10 < length - head[2] < figures["baseboard"][2], screw


def test_the_parts_list_and_the_assembly_steps_name_exactly_those_screws():
    screws = figures_of("module3")["screws"]
    needed = Counter(name for name, *_ in screws)
    needed["M3 nuts"] = sum(nut > 0 for *_, nut in screws)
    sizes = "|".join(map(re.escape, needed))
    listed = re.findall(rf"(?m)^\| (\d+) \| ({sizes})", (ROOT / "hardware/parts.md").read_text())
    steps = " ".join((ROOT / "hardware/README.md").read_text().split())
    used = Counter()
    for count, size in re.findall(rf"(\d+) (?:wood screws, )?({sizes})", steps):
        used[size] += int(count)
    assert {size: int(count) for count, size in listed} == needed == used


def corners_in_view(camera, lens_height, degrees_off):
    """Whether a die in each corner is in the picture, whichever way the camera is turned."""
    x, y = np.array(figures_of(camera)["tray_size"]) / 2
    corners = np.array(list(product((-x, x), (-y, y), (lens_height, lens_height - DIE))))
    edges = np.tan(np.radians(VIEWS[camera]) / 2)
    for axis in trimesh.creation.icosphere(2).vertices:
        seen = corners @ rotation_matrix(np.radians(degrees_off), axis)[:3, :3]
        if (np.abs(seen[:, :2] / seen[:, 2:]) > edges).any():
            return False
    return True


@each_camera
def test_the_whole_tray_is_seen_when_the_camera_is_5_degrees_off_its_aim(camera):
    lens_height = figures_of(camera)["lens_height"]
    assert corners_in_view(camera, lens_height, 5)
    assert not corners_in_view(camera, lens_height, 5.5)  # so the mast is no taller than it need be


def test_an_unknown_camera_is_refused():
    with pytest.raises(openscad.RenderError, match="camera must be"):
        openscad.echoes(camera="module1")


def test_the_holder_puts_the_lens_at_that_height(bought):
    points = bought.vertices
    lens = points[np.hypot(points[:, 0], points[:, 1]) < 8]
    lens_height = figures_of("module3")["lens_height"]
    assert lens[:, 2].min() - FELT_Z == pytest.approx(lens_height, abs=0.1)
    assert solid(bought).min_gap(solids()["holder"], 1) < 0.01


@each_box
def test_nothing_stands_between_the_lens_and_the_felt(camera, board):
    figures = figures_of(camera, board)
    x, y = np.array(figures["tray_size"]) / 2
    felt = product((-x, x), (-y, y), [FELT_Z])
    view = Manifold.hull_points([*felt, (0, 0, figures["lens_z"])])
    assert struck_by(view, solids(camera, board)) == []


def test_no_die_in_the_tray_mirrors_the_lamp(bought):
    figures = figures_of("module3")
    half_tray, die_top = figures["tray_size"][1] / 2, FELT_Z + DIE
    lamp = bought.vertices[bought.vertices[:, 1] > half_tray]
    lens = figures["lens_z"] - die_top
    mirrored_at = lamp[:, 1] * lens / (lens + lamp[:, 2] - die_top)
    assert mirrored_at.min() > half_tray


@each_camera
def test_it_takes_a_push_of_5_newtons_to_tip_it_over(camera):
    assert min(tipping_push(camera, share) for share in SHARES_SOLID) >= 5


def test_the_box_stands_within_its_baseboard():
    figures = figures_of("module3")
    points = np.vstack([mesh.vertices for mesh in assembled("module3").values()])
    standing = points[points[:, 2] < 0.01, :2] - figures["baseboard_at"]
    assert (np.abs(standing) < np.array(figures["baseboard"][:2]) / 2).all()


@each_camera
def test_the_build_guide_gives_the_sizes_that_the_sources_come_to(camera):
    figures = figures_of(camera)
    sizes = "{sections} | {lens_height:.0f} mm | {ribbon_length:.0f} mm".format(**figures)
    assert f"| `{camera}` | {sizes} |" in (ROOT / "hardware/README.md").read_text()


@pytest.mark.parametrize("board", parts.CASE_FILES)
def test_a_500_mm_ribbon_reaches(board):
    assert figures_of("module3", board)["ribbon_length"] < 490
