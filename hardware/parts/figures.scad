// Not for printing: says what the dimensions come to, for tools/parts.py and the tests.
include <dimensions.scad>

echo(tray_size = tray_size);
echo(lens_height = lens_height);
echo(lens_z = lens_z);
echo(holder_top = holder_z + holder_thickness);
echo(sections = sections);
echo(mast_step = (mast_top - mast_bottom) / sections);
echo(ribbon_length = ribbon_length);
echo(pi_corner = pi_corner);
echo(lamp_pad = lamp_pad);
echo(lid_plane = lid_plane);
echo(window_at = window_at);
echo(baseboard = baseboard);
echo(baseboard_at = baseboard_at);
echo(rubber_feet_inset = rubber_feet_inset);

// Each screw is [its name in the parts list, where the underside of its head is, the way that it
// points, and how far along it a nut sits or else 0].
function screws(name, plane, places, z, way, nut = 0) = [
    for (at = places) [name, plane * [at.x, at.y, z, 1], plane * [0, 0, way, 0], nut]
];
flat = move([0, 0, 0]);
facing_x = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]]; // places are y, z
facing_y = [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]; // places are x, z
echo(screws = concat(
    screws("M3 x 20", facing_x, foot_screws, 3 - tray_edge.x, -1),
    screws("M3 x 20", facing_x, case_screws, case_right - case_wall, 1),
    screws("M3 x 8", facing_y, strip_screws, -tray_edge.y - 3, 1),
    screws("3.5 x 16", flat, concat(tray_wood_screws, case_wood_screws), base, -1),
    screws("M3 x 20", up_mast(0), flange_holes, flange[1], -1),
    [for (i = [1 : 1 : sections - 1]) each
        screws("M3 x 20", up_mast(i * section_length), flange_holes, flange[1], -1, 2 * flange[1])],
    screws("M3 x 20", up_mast(mast_length), flange_holes, -flange[1], 1),
    screws("M2 x 6", flat, camera_holes, holder_z - camera_standoff - 1.1, 1),
    screws("M3 x 20", flat, arm_screws, holder_z + holder_thickness, -1, holder_thickness + arm[1]),
    screws("M2.5 x 6", flat, pi_holes, pi_corner.z + 1.6, -1),
    screws("M3 x 8", lid_plane, bar_screws, switch_z - 2, 1),
    screws("M3 x 8", lid_plane, lid_screws, lid_thickness, -1)
));
