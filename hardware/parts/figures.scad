// Not for printing: says what the dimensions come to.
include <dimensions.scad>

echo(lens_height = lens_height);
echo(lens_z = lens_z);
echo(sections = sections);
echo(mast_step = (mast_top - mast_bottom) / sections);
echo(ribbon_length = ribbon_length);
