// Not for printing: blocks that stand for the bought parts, to show them and check their room.
include <dimensions.scad>
use <shapes.scad>

module pi() translate(pi_corner) rotate(180) {
    color("#2e8b57") cube([85, 56, 1.6]);
    color("silver") for (v = [2, 20, 38]) box([68, v, 1], [88, v + 15, 17.6]);
    color("#333") box([7, 50, 1], [58, 55, 26]); // the header, with leads plugged on
    color("silver") box([7, -1.3, 1], [16, 6, 5]);
}

module camera_module() translate([0, 0, holder_z - camera_standoff]) {
    color("#2e8b57") box([-9.5, -12.5, -1.1], [14.5, 12.5, 0]);
    color("ivory") box([-9.5, -10.5, -0.5], [-3.8, 10.5, 2.8]);
    color("#222") box([-5.4, -5.4, -lens_length], [5.4, 5.4, -0.5]);
}

module panel() color("#10151c") multmatrix(lid_plane) translate(panel_at)
    between(-7, -0.1) square(panel_size, center = true);

module switches() multmatrix(lid_plane) for (i = [0 : 3]) translate(button_at(i)) {
    color("#333") between(switch_z, switch_z + 3.8) square(12, center = true);
    color("gold") between(switch_z + 1, switch_z + switch_height) square(3.8, center = true);
}

module buzzer() color("#333") multmatrix(lid_plane) between(-9, 0)
    circles([buzzer_at], buzzer_diameter, $fn = 16);

module lamp() color("#fff3b8") multmatrix(lamp_pad)
    cylinder(d = lamp_size[0], h = lamp_size[1], $fn = 24);

module baseboard() color("#c9a06b") between(-baseboard.z, 0)
    translate(baseboard_at) square([baseboard.x, baseboard.y], center = true);

on_bed(move([0, 0, 0])) {
    pi();
    camera_module();
    panel();
    switches();
    buzzer();
    lamp();
}
