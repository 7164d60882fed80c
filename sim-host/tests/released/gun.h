#ifndef GUN_PATTERN_H
#define GUN_PATTERN_H

/* The box round its cells. Make the grid larger, to give it room to move. */
#define GUN_PATTERN_WIDTH 36
#define GUN_PATTERN_HEIGHT 9
#define GUN_PATTERN_STATES 2

/* For lifelet_grid_load or lifelet_grid_place. */
static const char GUN_PATTERN[] =
    "x = 36, y = 9, rule = B3/S23\n"
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4b\n"
    "obo$10bo5bo7bo$11bo3bo$12b2o!\n";

#endif
