// The letters of the buttons' names, drawn as strokes so that the lid needs no font installed.

// Each letter is some lines through points on a grid that is 4 wide and 6 tall.
strokes = [
    ["A", [[[0, 0], [2, 6], [4, 0]], [[0.7, 1.7], [3.3, 1.7]]]],
    ["B", [[[0, 3], [3, 3], [4, 2], [4, 1], [3, 0], [0, 0], [0, 6], [2.7, 6], [3.7, 5], [3.7, 4], [2.7, 3]]]],
    ["D", [[[0, 0], [0, 6], [2.5, 6], [4, 4.5], [4, 1.5], [2.5, 0], [0, 0]]]],
    ["E", [[[4, 0], [0, 0], [0, 6], [4, 6]], [[0, 3], [3, 3]]]],
    ["K", [[[0, 0], [0, 6]], [[4, 6], [0, 2]], [[1.5, 3.5], [4, 0]]]],
    ["L", [[[0, 6], [0, 0], [4, 0]]]],
    ["N", [[[0, 0], [0, 6], [4, 0], [4, 6]]]],
    ["O", [[[1, 0], [0, 1], [0, 5], [1, 6], [3, 6], [4, 5], [4, 1], [3, 0], [1, 0]]]],
    ["R", [[[0, 0], [0, 6], [3, 6], [4, 5], [4, 3.7], [3, 2.7], [0, 2.7]], [[2, 2.7], [4, 0]]]],
    ["T", [[[0, 6], [4, 6]], [[2, 6], [2, 0]]]],
    ["U", [[[0, 6], [0, 1], [1, 0], [3, 0], [4, 1], [4, 6]]]],
    ["X", [[[0, 0], [4, 6]], [[0, 6], [4, 0]]]],
];

// A word centred on x = 0. `unit` is the grid's step in mm.
module word(letters, unit = 0.62) scale(unit) for (n = [0 : len(letters) - 1])
    translate([7 * (n - len(letters) / 2) + 1.5, 0])
        for (line = strokes[search(letters[n], strokes)[0]][1], i = [1 : len(line) - 1])
            hull() for (end = [line[i - 1], line[i]]) translate(end) circle(d = 1.4, $fn = 8);
