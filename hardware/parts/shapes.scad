// Shapes that several parts use.
include <dimensions.scad>

// Parts are drawn where they stand in the box. This lays one down to print, and says how.
module on_bed(matrix) {
    echo(on_bed = matrix);
    multmatrix(matrix) children();
}

module box(from, to) translate(from) cube(to - from);

module rounded(size, r) offset(r) square(size - [2 * r, 2 * r], center = true);

module circles(places, d) for (at = places) translate(at) circle(d = d);

module between(low, high) translate([0, 0, low]) linear_extrude(high - low) children();

// Holes through a floor, for 3.5 mm wood screws whose heads lie flush.
module countersunk_holes(places) for (at = places) translate(at) rotate_extrude()
    polygon([[0, -1], [2, -1], [2, base - 2], [4, base], [4, base + 1], [0, base + 1]]);

// Draw in y and z, and extrude along x.
module along_x(from, to) rotate([90, 0, 90]) between(from, to) children();

// Draw in x and z, and extrude along y.
module along_y(from, to) rotate([90, 0, 0]) between(-to, -from) children();

// Round, square, triangle and bar, so that a finger can tell them apart.
module button_shape(i) translate(button_at(i)) {
    if (i == 0) circle(d = 18, $fn = 24);
    if (i == 1) rounded([16, 16], 2);
    if (i == 2) translate([-1, 0]) offset(2) circle(r = 8.5, $fn = 3);
    if (i == 3) rounded([17, 9], 4);
}
