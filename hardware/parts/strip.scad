// A shelf for kept dice, outside the tray's front wall and so outside the outline.
include <dimensions.scad>
use <shapes.scad>

module strip(depth = 34, lip = 8, back = 20) difference() {
    y = -tray_edge.y;
    along_x(-tray_size.x / 2, tray_size.x / 2)
        polygon([[y, 0], [y, back], [y - 3, back], [y - depth, lip], [y - depth, 0]]);
    between(base, back + 1) translate([0, y - depth / 2])
        square([tray_size.x - 6, depth - 6], center = true);
    along_y(y - 4, y + 1) circles(strip_screws, m3_clear);
}

on_bed(move([0, tray_edge.y, 0])) strip();
