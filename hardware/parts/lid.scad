// The case's face: the panel's window, the buttons' holes and the buzzer's socket.
include <dimensions.scad>
use <letters.scad>
use <shapes.scad>

module face() difference() {
    translate([-case_size.x / 2, 0]) square([case_size.x, lid_length]);
    translate(window_at) square(window, center = true);
    for (i = [0 : 3]) offset(delta = play) button_shape(i);
    circles([buzzer_at], 3);
    circles(lid_screws, m3_clear);
}

module labels() for (i = [0 : 3]) translate(button_at(i) - [0, 19]) word(buttons[i]);

module lid() multmatrix(lid_plane) {
    between(0, lid_thickness - 0.6) face();
    between(1, lid_thickness) difference() {
        face();
        labels();
    }
    between(bar_top, 0.5) difference() {
        circles(bar_screws, 7);
        circles(bar_screws, m3_pilot);
    }
    between(-5, 0.5) difference() {
        circles([buzzer_at], buzzer_diameter + 4, $fn = 16);
        circles([buzzer_at], buzzer_diameter + 2 * play, $fn = 16);
    }
}

on_bed(move([0, 0, lid_thickness]) * turn_x(180 - slope) * move([0, -case_front, -lid_rise])) lid();
