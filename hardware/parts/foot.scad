// The mast's foot. It is screwed to the tray and the case, and they to the baseboard.
include <dimensions.scad>
use <shapes.scad>

module foot() difference() {
    rise = foot_length / 2 * tan(lean);
    along_y(-flange[0] / 2, flange[0] / 2) polygon([
        [case_right, 0], [-tray_edge.x, 0],
        [-tray_edge.x, mast_bottom.z - rise], [case_right, mast_bottom.z + rise]
    ]);
    box([case_right - 1, -bore / 2, ribbon_z - 4], [mast_bottom.x + bore / 2, bore / 2, 99]);
    multmatrix(up_mast(0)) between(-13, 1) circles(flange_holes, m3_pilot);
    along_x(-tray_edge.x - 18, 0) circles(foot_screws, m3_pilot);
    along_x(case_right - 1, case_right + 18) circles(case_screws, m3_pilot);
}

on_bed(move([-mast_bottom.x, 0, 0])) foot();
