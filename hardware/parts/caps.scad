// The four button caps. Each rests on its switch, and its flange keeps it under the lid.
include <dimensions.scad>
use <shapes.scad>

module cap(i) multmatrix(lid_plane) translate([0, 0, -cap_flange - play]) {
    between(0, cap_flange) offset(delta = 1.5) button_shape(i);
    between(0, cap_flange + lid_thickness + 4) button_shape(i);
}

on_bed(move([0, 0, cap_flange + play]) * turn_x(-slope) * move([0, -case_front, -lid_rise]))
    for (i = [0 : 3]) cap(i);
