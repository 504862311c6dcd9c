// Every size that two parts share, in mm. The origin is on the table, under the lens.
// The mast stands at -x, the players sit at -y, and the lamp hangs at +y.

/* What you have */
camera = "module3";  // "module2", "module3" or "module3wide"
board = "pi4";       // "pi4", "pi5" or "zero"
tray_size = 200;     // inside; the tray is 12 more outside
window = [57, 30];   // a 2.42-inch panel lights 55 x 27.5
switch_height = 7.3; // of a 12 x 12 tactile switch, without its legs
buzzer_diameter = 12;
lamp_size = [40, 10]; // across, and thick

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
tray_edge = tray_size / 2 + tray_wall;
strip_screws = [for (x = [-1, 1]) [x * tray_size / 3, 13]]; // x, z

/* The view: the tray and a tenth more fill the picture's short side */
optics = // degrees across the short side, and how far the lens stands from the board's back
    camera == "module2" ? [48.8, 6.5] :
    camera == "module3" ? [41, 9] :
    camera == "module3wide" ? [67, 10] :
    assert(false, "camera must be module2, module3 or module3wide");
lens_height = 1.1 * tray_size / 2 / tan(optics[0] / 2); // above the felt
lens_z = base + felt + lens_height;

/* The holder. The lens is in line with the two holes nearest the camera's connector. */
camera_holes = [for (x = [0, 12.5], y = [-10.5, 10.5]) [x, y]];
camera_standoff = 6;
holder_z = lens_z + optics[1] + camera_standoff; // its underside
holder_thickness = 6;

/* The mast leans beside the edge of the view, so it needs no boom and a shorter ribbon */
tube = 30;
tube_wall = 3;
bore = tube - 2 * tube_wall;
flange = [54, 8]; // wide, and thick
flange_holes = [for (x = [-9, 9], y = [-21, 21]) [x, y]];
foot_length = 44;
mast_bottom = [-tray_edge - foot_length / 2, 0, 44];
mast_top = [-48, 0, holder_z - 18];
mast_length = norm(mast_top - mast_bottom);
lean = asin((mast_top.x - mast_bottom.x) / mast_length);
sections = ceil(mast_length / 200);
section_length = mast_length / sections;
function up_mast(length) = move(mast_bottom) * turn_y(lean) * move([0, 0, length]);
foot_screws = [for (y = [-21, 21], z = [10, 23]) [y, z]];

/* The lamp. A die's top mirrors a lamp at lens height when it lies half way out to it,
   so a lamp one tray away is mirrored by no die in the tray. */
lamp_tilt = atan(1.1 * tray_size / lens_height);
lamp_y = tray_size + lamp_size[0] / 2 * cos(lamp_tilt) + lamp_size[1] * sin(lamp_tilt);
arm = [24, 10]; // wide, and deep
arm_root = [28, 52]; // the y that lies under the holder
arm_screws = [for (x = [-6, 6], y = [arm_root[0] + 5, arm_root[1] - 5]) [x, y]];
lamp_pad = move([0, lamp_y, holder_z - arm[1] - lamp_size[0] / 2 * sin(lamp_tilt)])
    * turn_x(180 - lamp_tilt);

/* The case stands so that the Pi's camera connector is in line with the mast */
case_size = [112, 118];
case_wall = 3;
case_right = -tray_edge - foot_length;
case_left = case_right - case_size.x;
case_back = 17.5;
case_front = case_back - case_size.y;
case_screws = [[-21, 16], [5, 16]]; // y, z
ribbon_z = 31;
// The corner between the card and the power socket. The board runs to -x and -y from it.
pi_corner = [case_left + case_wall + 88.5, 11.5, base + 5];

/* The lid, in its own plane: x from the middle, y up the slope, z out of the case */
slope = 25;
lid_rise = 26; // at the front
lid_plane = move([case_right - case_size.x / 2, case_front, lid_rise]) * turn_x(slope);
lid_length = case_size.y / cos(slope);
lid_thickness = 3;
lid_screws = [for (x = [-1, 1], y = [8, lid_length - 11]) [x * (case_size.x / 2 - 5.5), y]];
window_at = [0, 94];
buzzer_at = [0, 59];
buttons = ["ROLL", "BANK", "NEXT", "UNDO"];
function button_at(i) = [24 * (i - 1.5), 30];
cap_flange = 1.5;
switch_z = -(cap_flange + play + switch_height); // the switches' undersides
bar_top = switch_z + 2;
bar_screws = [for (x = [-24, 24], y = [-15, 15]) [x, button_at(0).y + y]];

/* The ribbon: out of the Pi, across the case, up the mast and over to the camera */
ribbon_length = (board == "zero" ? 80 : 55) + (ribbon_z - pi_corner.z)
    + (mast_bottom.x - pi_corner.x) + (mast_bottom.z - ribbon_z) + mast_length
    + (holder_z - mast_top.z) - mast_top.x - 9;
