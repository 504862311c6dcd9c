// Holds four 12 x 12 tactile switches under the lid, with their legs through its slots.
include <dimensions.scad>
use <shapes.scad>

module switch_bar() multmatrix(lid_plane) difference() {
    between(switch_z - 2, bar_top) difference() {
        translate([0, button_at(0).y]) rounded([90, 38], 3);
        circles(bar_screws, m3_clear);
        for (i = [0 : 3], y = [-6.5, 6.5])
            translate(button_at(i) + [0, y]) square([8, 3], center = true);
    }
    between(switch_z, 0) for (i = [0 : 3])
        translate(button_at(i)) square(12 + 2 * play, center = true);
}

on_bed(move([0, 0, 2 - switch_z]) * turn_x(-slope) * move([0, -case_front, -lid_rise])) switch_bar();
