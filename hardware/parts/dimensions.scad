// Every size that two parts share, in mm. The origin is on the baseboard, under the lens.
// The mast stands at -x, the players sit at -y, and the lamp hangs at +y.

/* What you have */
camera = "module3";  // "module2", "module3" or "module3wide"
board = "pi4";       // "pi4", which also fits a Pi 5, or "zero"
tray_size = [160, 200]; // inside, in x and y. A wider tray needs a ribbon of over 500 mm
window = [57, 30];   // a 2.42-inch panel lights 55 x 27.5
switch_height = 7.3; // of a 12 x 12 tactile switch, without its legs
buzzer_diameter = 12;
lamp_size = [40, 10]; // across, and thick
die_size = 16;

/* What your printer needs */
play = 0.3;     // round a part that slides
m3_clear = 3.4; // a screw passes
m3_pilot = 2.7; // a screw cuts its own thread

$fn = 12;

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_y(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];

/* The tray */
tray_wall = 6;
tray_height = 32;
base = 3; // the thickness of every floor
felt = 1;
tray_edge = tray_size / 2 + [tray_wall, tray_wall];
strip_screws = [for (x = [-1, 1]) [x * tray_size.x / 3, 13]]; // x, z
tray_wood_screws = [for (x = [-1, 1], y = [-1, 1]) [x * (tray_size.x / 2 - 15), y * (tray_size.y / 2 - 15)]];

/* The view. The picture's short side runs along x. */
optics = // degrees of view in x and y, and how far the lens stands from the board's back
    camera == "module2" ? [48.8, 62.2, 6.5] :
    camera == "module3" ? [41, 66, 9] :
    camera == "module3wide" ? [67, 102, 10] :
    assert(false, "camera must be module2, module3 or module3wide");
view = [optics[0], optics[1]];
lens_length = optics[2];
aim_error = 5; // degrees in any direction, with which a die in each corner is still in view
// The height at which the line to a corner is `aim_error` inside the view's edge, on one axis.
// It depends on that line's length, so each round starts from the last one's answer.
function height_for(axis, rounds = 8) = rounds == 0 ? 0 : let (
    half = view[axis] / 2,
    to_corner = norm(concat(tray_size / 2, height_for(axis, rounds - 1)))
) (tray_size[axis] / 2 * cos(half) + to_corner * sin(aim_error)) / sin(half);
lens_height = ceil(die_size + max(height_for(0), height_for(1))); // above the felt
lens_z = base + felt + lens_height;

/* The holder. The lens is in line with the two holes nearest the camera's connector. */
camera_holes = [for (x = [0, 12.5], y = [-10.5, 10.5]) [x, y]];
camera_standoff = 6;
holder_z = lens_z + lens_length + camera_standoff; // its underside
holder_thickness = 6;

/* The mast leans beside the edge of the view, so it needs no boom and a shorter ribbon */
tube = 30;
tube_wall = 3;
bore = tube - 2 * tube_wall;
flange = [54, 8]; // wide, and thick
flange_holes = [for (x = [-9, 9], y = [-21, 21]) [x, y]];
foot_length = 44;
mast_bottom = [-tray_edge.x - foot_length / 2, 0, 44];
mast_top = [-48, 0, holder_z - 18];
mast_length = norm(mast_top - mast_bottom);
lean = asin((mast_top.x - mast_bottom.x) / mast_length);
sections = ceil(mast_length / 200);
section_length = mast_length / sections;
function up_mast(length) = move(mast_bottom) * turn_y(lean) * move([0, 0, length]);
foot_screws = [for (y = [-21, 21], z = [10, 23]) [y, z]];

/* The lamp. A die's top mirrors a lamp at lens height when it lies half way out to it,
   so a lamp one tray away is mirrored by no die in the tray. */
lamp_tilt = atan(1.1 * tray_size.y / lens_height);
lamp_y = tray_size.y + lamp_size[0] / 2 * cos(lamp_tilt) + lamp_size[1] * sin(lamp_tilt);
arm = [24, 10]; // wide, and deep
arm_root = [28, 52]; // the y that lies under the holder
arm_screws = [for (x = [-6, 6], y = [arm_root[0] + 5, arm_root[1] - 5]) [x, y]];
lamp_pad = move([0, lamp_y, holder_z - arm[1] - lamp_size[0] / 2 * sin(lamp_tilt)])
    * turn_x(180 - lamp_tilt);

/* The case stands so that the Pi's camera connector is in line with the mast */
case_size = [112, 118];
case_wall = 3;
case_right = -tray_edge.x - foot_length;
case_left = case_right - case_size.x;
case_back = 17.5;
case_front = case_back - case_size.y;
case_screws = [[-21, 16], [5, 16]]; // y, z
ribbon_z = 31;
// The corner between the card and the power socket. The board runs to -x and -y from it.
// A Zero's camera connector is at its far end, so it lies nearer to the mast.
pi_corner = [case_left + case_wall + (board == "zero" ? 98.5 : 88.5), 11.5, base + 5];
pi_holes = [
    for (u = [3.5, 61.5], v = [3.5, board == "zero" ? 26.5 : 52.5])
    [pi_corner.x - u, pi_corner.y - v]
];
// Openings for the power and HDMI plugs: from and to, along the board from that corner.
plug_openings = board == "zero" ? [[1.4, 23.4], [33.7, 61.7]] : [[3.2, 47.5]];
case_wood_screws = [for (x = [case_left + 25, case_right - 25]) [x, -60]];

/* The lid, in its own plane: x from the middle, y up the slope, z out of the case */
slope = 25;
lid_rise = 26; // at the front
lid_plane = move([case_right - case_size.x / 2, case_front, lid_rise]) * turn_x(slope);
lid_length = case_size.y / cos(slope);
lid_thickness = 3;
lid_screws = [for (x = [-1, 1], y = [8, lid_length - 11]) [x * (case_size.x / 2 - 5.5), y]];
window_at = [0, 95];
panel_size = [70, 48]; // the common 2.42-inch board
panel_at = window_at - [0, 3]; // its pixels are 3 mm above its centre
buzzer_at = [0, 56.5];
buttons = ["ROLL", "BANK", "NEXT", "UNDO"];
function button_at(i) = [24 * (i - 1.5), 30];
cap_flange = 1.5;
switch_z = -(cap_flange + play + switch_height); // the switches' undersides
bar_top = switch_z + 2;
bar_screws = [for (x = [-24, 24], y = [-15, 15]) [x, button_at(0).y + y]];

/* The baseboard is plywood. Its weight and width keep the mast from being pushed over. */
baseboard = [400, 300, 18];
baseboard_at = [(case_left + tray_edge.x) / 2, 5];
rubber_feet_inset = 10; // to the middle of each

/* The ribbon: out of the Pi, across the case, up the mast and over to the camera */
ribbon_length = (board == "zero" ? 80 : 55) + (ribbon_z - pi_corner.z)
    + (mast_bottom.x - pi_corner.x) + (mast_bottom.z - ribbon_z) + mast_length
    + (holder_z - mast_top.z) - mast_top.x - 9;
