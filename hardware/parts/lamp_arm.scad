// Holds the lamp out to one side, facing the tray, where the dice do not mirror it.
include <dimensions.scad>
use <shapes.scad>

module lamp_arm() difference() {
    half = lamp_size[0] / 2 * [cos(lamp_tilt), -sin(lamp_tilt)];
    pad = [lamp_y, lamp_pad[2][3]];
    near = pad - half;
    far = pad + half;
    union() {
        box([-arm[0] / 2, arm_root[0], holder_z - arm[1]], [arm[0] / 2, near.x + 1, holder_z]);
        along_x(-lamp_size[0] / 2, lamp_size[0] / 2)
            polygon([near, far, [far.x, holder_z], [near.x, holder_z]]);
    }
    // A channel, for lightness and for the lamp's lead.
    box([3 - arm[0] / 2, arm_root[1] + 4, 0], [arm[0] / 2 - 3, near.x - 4, holder_z - 2.4]);
    between(holder_z - arm[1] - 1, holder_z + 1) circles(arm_screws, m3_clear);
    multmatrix(lamp_pad) box([-lamp_size[0], -3, -5], [lamp_size[0], 3, -2.5]); // a cable tie
}

on_bed(turn_x(180) * move([0, -lamp_y / 2, -holder_z])) lamp_arm();
