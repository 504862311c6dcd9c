// One section of the mast: a closed tube, which resists twist and hides the ribbon.
// It prints lying down, so that bending does not pull its layers apart.
include <dimensions.scad>
use <shapes.scad>

module mast(section = 0) multmatrix(up_mast(section * section_length)) difference() {
    rotate([90, 0, 90]) between(-tube / 2, tube / 2) {
        translate([-tube / 2, 0]) square([tube, section_length]);
        for (z = [0, section_length - flange[1]])
            translate([-flange[0] / 2, z]) square(flange);
    }
    between(-1, section_length + 1) {
        square(bore, center = true);
        circles(flange_holes, m3_clear);
    }
}

on_bed(move([0, 0, tube / 2]) * turn_y(90 - lean) * move(-mast_bottom)) mast();
