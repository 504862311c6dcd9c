// Not for printing: the whole box. Set `apart` to 1 to see how it goes together.
include <dimensions.scad>
use <bought.scad>
use <caps.scad>
use <case.scad>
use <foot.scad>
use <holder.scad>
use <lamp_arm.scad>
use <lid.scad>
use <mast.scad>
use <shapes.scad>
use <strip.scad>
use <switch_bar.scad>
use <tray.scad>

apart = 0;

wood = "#d9b382";
slate = "#86a6c8";
pips = [[], [[0, 0]], [[-1, -1], [1, 1]], [[-1, -1], [0, 0], [1, 1]],
    [[-1, -1], [-1, 1], [1, -1], [1, 1]], [[-1, -1], [-1, 1], [0, 0], [1, -1], [1, 1]],
    [for (x = [-1, 1], y = [-1, 0, 1]) [x, y]]];

module out(v) translate(apart * v) children();
module printed(shade) color(shade) render() children();
module lifted(by) out([-45, 0, 0] + by * [0, -sin(slope), cos(slope)]) children();
module raised(by) out(by * [sin(lean), 0, cos(lean)] - [22, 0, 0]) children();

module die(at, turn, face) translate([at.x, at.y, base + felt]) rotate(turn) {
    color("white") between(0, 16) rounded([16, 16], 2);
    color("#111") between(15, 16.2) circles(4.3 * pips[face], 3.2);
}

out([0, 0, -30]) baseboard();
printed(wood) tray();
color("#2f7d57") between(base, base + felt) square(tray_size, center = true);
out([0, -30, 0]) printed(wood) strip();
raised(0) printed(slate) foot();
for (i = [0 : sections - 1]) raised(22 * (i + 1)) printed(slate) mast(i);
raised(22 * (sections + 1)) {
    printed(slate) holder();
    out([0, 0, -25]) camera_module();
    out([0, 35, -15]) {
        printed(slate) lamp_arm();
        out([0, -12, -16]) lamp();
    }
}
lifted(0) {
    printed(slate) case();
    pi();
}
lifted(55) printed(wood) switch_bar();
lifted(62) switches();
for (i = [0 : 3]) lifted(82) printed(["#4caf6e", "#f2c230", "#4b8fe2", "#e2574b"][i]) cap(i);
lifted(85) {
    panel();
    buzzer();
}
lifted(135) {
    printed("#9fb4c9") lid();
    color("#1c2733") multmatrix(lid_plane) between(lid_thickness - 0.7, lid_thickness + 0.1) labels();
}

if (!apart) {
    die([-40, 45], 20, 3);
    die([25, 10], 55, 6);
    die([-5, -30], 80, 2);
    die([50, 60], 10, 4);
    die([-60, -tray_edge.y - 19], 0, 1);
    die([-38, -tray_edge.y - 19], 4, 5);
}
