// The tray. Its square corners take the dice that mark the outline.
include <dimensions.scad>
use <shapes.scad>

module tray() difference() {
    between(0, tray_height) rounded(2 * tray_edge, 5);
    between(base, tray_height + 1) square(tray_size, center = true);
    along_x(-tray_edge.x - 1, 0) circles(foot_screws, m3_clear);
    along_x(-tray_edge.x + 3, 0) circles(foot_screws, 6.4); // heads lie flush, under the felt
    along_y(-tray_edge.y - 1, -tray_edge.y + 5.5) circles(strip_screws, m3_pilot);
    countersunk_holes(tray_wood_screws);
}

on_bed(move([0, 0, 0])) tray();
