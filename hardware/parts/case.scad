// The case. The Pi's USB sockets face left, its power and HDMI sockets back, and its card the mast.
include <dimensions.scad>
use <shapes.scad>

module outside() along_x(case_left, case_right) polygon([
    [case_front, 0], [case_back, 0],
    [case_back, lid_rise + case_size.y * tan(slope)], [case_front, lid_rise]
]);

// Narrower under the lid, which leaves two ledges for its screws, sloped to need no support.
module inside() intersection() {
    box([case_left, case_front + case_wall, base], [case_right, case_back - case_wall, 200]);
    wide = case_size.x / 2 - case_wall;
    multmatrix(lid_plane) along_y(-50, 200) polygon([
        [-wide, -200], [wide, -200], [wide, -13], [wide - 6, -7], [wide - 6, 1],
        [6 - wide, 1], [6 - wide, -7], [-wide, -13]
    ]);
}

module case() {
    difference() {
        outside();
        inside();
        countersunk_holes(case_wood_screws);
        multmatrix(lid_plane) between(-6.5, 1) circles(lid_screws, m3_pilot);
        along_x(case_right - case_wall - 1, case_right + 1) {
            circles(case_screws, m3_clear);
            translate([0, ribbon_z]) square([22, 6], center = true);
        }
        along_x(case_left - 1, case_left + case_wall + 1)
            translate([pi_corner.y - 56, pi_corner.z]) square([56, 20]);
        along_y(case_back - case_wall - 1, case_back + 1) {
            for (opening = plug_openings) translate([pi_corner.x - opening[1], pi_corner.z - 3])
                square([opening[1] - opening[0], 13]);
            for (x = [case_left + 20 : 12 : case_right - 19])
                translate([x, 48]) square([4, 36], center = true); // vents
        }
    }
    between(base - 1, pi_corner.z) difference() {
        circles(pi_holes, 6);
        circles(pi_holes, 2.2); // M2.5
    }
}

on_bed(move([-case_left, 0, 0])) case();
