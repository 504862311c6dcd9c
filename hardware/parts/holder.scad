// The camera's holder. It caps the mast, and takes a lamp arm on either side.
include <dimensions.scad>
use <shapes.scad>

module holder() difference() {
    half = tube / 2 * [cos(lean), -sin(lean)];
    seat = [mast_top.x, mast_top.z];
    top = holder_z + holder_thickness;
    union() {
        between(holder_z, top) hull() {
            translate([seat.x, 0]) square([2 * half.x + 4, flange[0]], center = true);
            translate([3, 0]) rounded([36, 2 * arm_root[1]], 5);
        }
        along_y(-flange[0] / 2, flange[0] / 2) polygon([
            seat - half, seat + half,
            [seat.x + half.x + (top - seat.y) * tan(lean), top], [seat.x - half.x, top]
        ]);
        between(holder_z - camera_standoff, top) circles(camera_holes, 4.6);
    }
    box([seat.x - bore / 2 * cos(lean), -bore / 2, 0], [-10, bore / 2, holder_z]);
    multmatrix(up_mast(mast_length)) between(-1, 13) circles(flange_holes, m3_pilot);
    between(holder_z - camera_standoff - 1, holder_z + 2) circles(camera_holes, 1.8); // M2
    for (side = [0, 180]) rotate(side) between(holder_z - 1, top + 1) circles(arm_screws, m3_clear);
}

on_bed(turn_x(180) * move([0, 0, -holder_z - holder_thickness])) holder();
