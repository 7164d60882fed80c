/*
 * lifelet: cellular automata for tiny displays. Licensed under MIT or Apache-2.0.
 * This file is generated from the Rust in engine/c.
 *
 * The rules for every function:
 *
 * - A negative result is a lifelet_status, and the call has changed nothing.
 *   lifelet_status_message() puts it into words. Functions that read text or settings also fill in a
 *   lifelet_error with the exact cause, unless you pass NULL for it.
 * - There is no allocator and no global state. An init function builds an object in an array of
 *   uint32_t that you provide, and gives you a handle to it. Do not move or change that array while
 *   you use the handle. Nothing has to be freed.
 * - Sizes are in bytes, so pass sizeof. Text is UTF-8 and ends with a NUL.
 * - The buffers of one call must not overlap each other or an object's memory.
 * - Use an object from one thread or interrupt at a time. Separate objects are independent.
 * - Columns count from 0 at the left, and rows from 0 at the top.
 */

#ifndef LIFELET_H
#define LIFELET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The bits that a cell takes for so many states. */
#define LIFELET_PLANES(states) \
  (1u + ((states) > 2) + ((states) > 4) + ((states) > 8) + ((states) > 16) + ((states) > 32) + \
   ((states) > 64) + ((states) > 128))

/** The words of one copy of a board's cells. */
#define LIFELET_CELL_WORDS(width, height, states) \
  (((width) + 31u) / 32u * (height) * LIFELET_PLANES(states))

/** The memory for a grid: `static uint32_t memory[LIFELET_GRID_WORDS(128, 64, 2)];` */
#define LIFELET_GRID_WORDS(width, height, states) \
  (LIFELET_GRID_BASE_WORDS + 2u * LIFELET_CELL_WORDS(width, height, states) + \
   (19u + (height) / 8u) * (((width) + 31u) / 32u + 1u))

/** The words of a row, with room for `range` more cells on each side. */
#define LIFELET_WIDE_ROW_WORDS(width, range) (((width) + 31u) / 32u + 2u * (((range) + 31u) / 32u))

/** For `lifelet_grid_extend`. `range` is the R of a rule, and 1 for WireWorld and tables. */
#define LIFELET_WORKSPACE_WORDS(width, height, states, range) \
  ((LIFELET_PLANES(states) * ((height) + 1u) + 34u) * LIFELET_WIDE_ROW_WORDS(width, range) + \
   2u * (range) + 34u)

/**
 * Memory that is enough for a player whose boards are at most so many cells wide and high, with at
 * most so many states and 16 ants. The test card has 4 states, and Lenia may need more. For the
 * rules of `lifelet_grid_extend`, add `LIFELET_WORKSPACE_WORDS`.
 */
#define LIFELET_PLAYER_WORDS(width, height, states) \
  (LIFELET_PLAYER_BASE_WORDS + 4u * LIFELET_CELL_WORDS(width, height, states) + \
   11u * (((width) + 31u) / 32u + 1u) + 2u * ((states) + 1u) + 144u)

/** Add this for scenes with trails, colours by age or by colony, or a view that follows. */
#define LIFELET_TRAIL_WORDS(width, height) (2u * (((width) + 3u) / 4u * (height) + 385u))

/** The memory for a player whose show takes so many words. `lifelet pack` writes this. */
#define LIFELET_PACKED_WORDS(words) (LIFELET_PLAYER_BASE_WORDS + (words))

/** Plays a show against a clock. */
typedef struct lifelet_player lifelet_player;

/**
 * The wait of a player that has nothing to do until the next action.
 */
#define LIFELET_FOREVER UINT32_MAX

/**
 * The room for a message, with its closing NUL.
 */
#define LIFELET_MESSAGE_SIZE 256

/**
 * The memory for a `lifelet_rgb565`.
 */
#define LIFELET_RGB565_WORDS 384

/**
 * The memory for a `lifelet_rgb888`.
 */
#define LIFELET_RGB888_WORDS 480

/**
 * The memory for a `lifelet_leds`.
 */
#define LIFELET_LEDS_WORDS 592

/**
 * The memory for a `lifelet_hub75`.
 */
#define LIFELET_HUB75_WORDS 592

/**
 * The part of a player's memory that does not depend on its show.
 */
#define LIFELET_PLAYER_BASE_WORDS 640

/**
 * The most ants that a grid holds.
 */
#define LIFELET_MAX_ANTS 8

/**
 * The part of a grid's memory that does not depend on its size.
 */
#define LIFELET_GRID_BASE_WORDS 256

/**
 * What a function returns. Every failure is negative.
 */
enum lifelet_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * It worked.
   */
  LIFELET_STATUS_OK = 0,
  /**
   * A pointer is NULL.
   */
  LIFELET_STATUS_NULL = -1,
  /**
   * A pointer is not aligned for its type. Memory is an array of `uint32_t`.
   */
  LIFELET_STATUS_MISALIGNED = -2,
  /**
   * Some memory or a buffer is too short.
   */
  LIFELET_STATUS_TOO_SHORT = -3,
  /**
   * A handle is not from its `init` function, or its memory has been moved or used again.
   */
  LIFELET_STATUS_BAD_HANDLE = -4,
  /**
   * A number is out of range.
   */
  LIFELET_STATUS_OUT_OF_RANGE = -5,
  /**
   * Text is not UTF-8.
   */
  LIFELET_STATUS_NOT_UTF8 = -6,
  /**
   * A rule cannot be read, or does not suit the grid.
   */
  LIFELET_STATUS_BAD_RULE = -7,
  /**
   * A pattern cannot be read, or does not fit the grid.
   */
  LIFELET_STATUS_BAD_PATTERN = -8,
  /**
   * A show or its text cannot be read, or does not fit the display.
   */
  LIFELET_STATUS_BAD_SHOW = -9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum lifelet_status lifelet_status;
#else
typedef int32_t lifelet_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * An optional part of a player, for `lifelet_player_init_with`.
 */
typedef struct lifelet_feature lifelet_feature;

/**
 * A board of cells with its rule.
 */
typedef struct lifelet_grid lifelet_grid;

/**
 * Draws frames as the bit planes of a HUB75 panel.
 */
typedef struct lifelet_hub75 lifelet_hub75;

/**
 * Draws frames for a chain of LEDs such as the WS2812.
 */
typedef struct lifelet_leds lifelet_leds;

/**
 * Draws frames with two bytes a pixel, for colour LCDs.
 */
typedef struct lifelet_rgb565 lifelet_rgb565;

/**
 * Draws frames with three bytes a pixel.
 */
typedef struct lifelet_rgb888 lifelet_rgb888;

/**
 * Why a call failed, in words.
 */
typedef struct lifelet_error {
  /**
   * One line of UTF-8, such as "line 3: there are 0.1 to 50 frames a second (found: fps 500)".
   * It is empty after a call that worked.
   */
  char message[LIFELET_MESSAGE_SIZE];
} lifelet_error;

/**
 * What lies beyond a grid's border.
 */
typedef uint32_t lifelet_edges;
/**
 * The opposite border.
 */
#define LIFELET_EDGES_WRAP 0
/**
 * Cells that are always dead.
 */
#define LIFELET_EDGES_DEAD 1

/**
 * The way that an ant faces.
 */
typedef uint32_t lifelet_heading;
#define LIFELET_HEADING_NORTH 0
#define LIFELET_HEADING_EAST 1
#define LIFELET_HEADING_SOUTH 2
#define LIFELET_HEADING_WEST 3

/**
 * One ant of a turmite.
 */
typedef struct lifelet_ant {
  int32_t x;
  int32_t y;
  lifelet_heading heading;
} lifelet_ant;

/**
 * The order of the two bytes of an RGB565 pixel.
 */
typedef uint32_t lifelet_endian;
/**
 * The byte with red first, as the ST7789 and most others on SPI want it.
 */
#define LIFELET_ENDIAN_BIG 0
/**
 * The byte with blue first, as in an array of `uint16_t`.
 */
#define LIFELET_ENDIAN_LITTLE 1

/**
 * The order in which red, green and blue are sent.
 */
typedef uint32_t lifelet_order;
#define LIFELET_ORDER_RGB 0
#define LIFELET_ORDER_RBG 1
#define LIFELET_ORDER_GRB 2
#define LIFELET_ORDER_GBR 3
#define LIFELET_ORDER_BRG 4
#define LIFELET_ORDER_BGR 5

/**
 * How colours become the levels that LEDs are sent.
 */
typedef struct lifelet_light {
  /**
   * The level that a full channel becomes, up to 255.
   */
  uint32_t brightness;
  /**
   * From 10 for none to 30. With 22, colours look as they do on a screen.
   */
  uint32_t gamma_tenths;
  lifelet_order order;
} lifelet_light;

/**
 * A matrix of LEDs. Start from `lifelet_matrix_usual`, and change what differs.
 */
typedef struct lifelet_matrix {
  /**
   * The width of one panel in LEDs, as you see it.
   */
  uint32_t width;
  /**
   * The height of one panel in LEDs, as you see it.
   */
  uint32_t height;
  /**
   * The panels in each row of panels.
   */
  uint32_t tiles_across;
  /**
   * The rows of panels.
   */
  uint32_t tiles_down;
  /**
   * The corner at which each panel's chain starts: 0 for the top left, 90 for the top right, 180 for
   * the bottom right, or 270. The panel is turned clockwise by so many degrees.
   */
  uint32_t rotation;
  /**
   * The most that the LEDs may draw. A frame that would draw more is dimmed. Each LED takes 1 mA of
   * this even when it is off.
   */
  uint32_t limit_milliamps;
  struct lifelet_light light;
  /**
   * Whether the chain runs down the columns and not along the rows, as on most 32x8 panels.
   */
  bool columns;
  /**
   * Whether every other row or column of LEDs runs backward.
   */
  bool serpentine;
  /**
   * Whether every other row of panels runs backward.
   */
  bool serpentine_tiles;
  /**
   * Whether left and right are swapped.
   */
  bool mirrored;
  /**
   * Whether each LED has a fourth, white channel, as the SK6812 has.
   */
  bool has_white;
  /**
   * Room for later settings. Leave it as it is.
   */
  uint32_t reserved[4];
} lifelet_matrix;

/**
 * A kind of display. It settles what a scene leaves unsaid, such as the size of its cells, so that
 * the frames are those of `lifelet device` for that kind.
 */
typedef uint32_t lifelet_display;
/**
 * Any display. A scene that gives no size has a cell for each pixel, up to 160 a side.
 */
#define LIFELET_DISPLAY_ANY 0
#define LIFELET_DISPLAY_MICROBIT 1
#define LIFELET_DISPLAY_SSD1306 2
#define LIFELET_DISPLAY_SH1106 3
#define LIFELET_DISPLAY_ST7789 4
#define LIFELET_DISPLAY_WS2812 5
#define LIFELET_DISPLAY_MAX7219 6
#define LIFELET_DISPLAY_HUB75 7
#define LIFELET_DISPLAY_GC9A01 8
#define LIFELET_DISPLAY_ILI9341 9
#define LIFELET_DISPLAY_ST7735 10
#define LIFELET_DISPLAY_APA102 11
#define LIFELET_DISPLAY_UNICORN 12

/**
 * A show and what it is played on. `lifelet pack -o show.h` writes one.
 */
typedef struct lifelet_show {
  /**
   * The text of the show. A player reads it as it goes, so it must last, unchanged.
   */
  const char *text;
  /**
   * The display's width in pixels, from 1 to 4096.
   */
  uint32_t width;
  /**
   * The display's height in pixels, from 1 to 4096.
   */
  uint32_t height;
  lifelet_display display;
} lifelet_show;

/**
 * What a viewer can ask of a player.
 */
typedef uint32_t lifelet_action;
/**
 * Goes on to the next scene, and stops being paused.
 */
#define LIFELET_ACTION_NEXT 0
/**
 * Pauses, or carries on.
 */
#define LIFELET_ACTION_PAUSE 1
/**
 * Starts the scene again with a new soup, and stops being paused.
 */
#define LIFELET_ACTION_RESEED 2
/**
 * Goes round the speeds: normal, double, four times, a quarter, half.
 */
#define LIFELET_ACTION_SPEED 3
/**
 * Goes round four levels of brightness, from full downward.
 */
#define LIFELET_ACTION_BRIGHTNESS 4

/**
 * What a player is doing.
 */
typedef struct lifelet_player_info {
  /**
   * The scene's place in the show, counting from 0.
   */
  uint32_t scene;
  /**
   * The number of scenes in the show.
   */
  uint32_t scene_count;
  /**
   * The scene's name, within the show's text. It does not end with a NUL.
   */
  const char *scene_name;
  /**
   * The length of the name in bytes, which may be 0.
   */
  size_t scene_name_length;
  /**
   * The period in frames once the board has been seen to repeat, or else 0.
   */
  uint32_t period;
  /**
   * A percentage of the show's own speed.
   */
  uint32_t speed;
  /**
   * Up to 255. Colours are already dimmed by it. A two-colour display needs it as its contrast.
   */
  uint32_t brightness;
  bool is_paused;
  /**
   * Room for more in later releases.
   */
  uint32_t reserved[4];
} lifelet_player_info;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Text in capitals that are five rows high, and lettering.
 */
extern const struct lifelet_feature LIFELET_FEATURE_TEXT;

/**
 * Text with lower case, accents, Greek and Cyrillic, in several sizes.
 */
extern const struct lifelet_feature LIFELET_FEATURE_FONTS;

/**
 * Transitions, blends and inherited colours.
 */
extern const struct lifelet_feature LIFELET_FEATURE_EFFECTS;

/**
 * Lenia.
 */
extern const struct lifelet_feature LIFELET_FEATURE_LENIA;

/**
 * The pictures, codes, overlays and typeset text that `lifelet pack` draws, with the effects.
 */
extern const struct lifelet_feature LIFELET_FEATURE_CARDS;

/**
 * Scenes that show the time.
 */
extern const struct lifelet_feature LIFELET_FEATURE_CLOCK;

/**
 * One-dimensional rules, turmites and Margolus rules.
 */
extern const struct lifelet_feature LIFELET_FEATURE_BASIC_RULES;

/**
 * WireWorld, rule tables, Larger than Life and cyclic rules, with the basic rules.
 */
extern const struct lifelet_feature LIFELET_FEATURE_EXTENDED_RULES;

/**
 * What a status means, as a string that lasts for ever. It is never NULL.
 */
const char *lifelet_status_message(int32_t status);

/**
 * Makes an empty grid that runs Life, with edges that wrap, and sets `*grid` to it.
 *
 * `memory` is `size` bytes: an array of `LIFELET_GRID_WORDS(width, height, states)` words.
 * `states` is the most that its rules will have, from 2 to 256. Two states are the quickest.
 */
lifelet_status lifelet_grid_init(struct lifelet_grid **grid,
                                 void *memory,
                                 size_t size,
                                 uint32_t width,
                                 uint32_t height,
                                 uint32_t states,
                                 struct lifelet_error *error);

/**
 * Sets a rule like Life, such as "B36/S23" or "B3-q/S23", or a Generations rule, such as "345/2/4".
 * The cells stay, but for those in a state that the rule lacks.
 */
lifelet_status lifelet_grid_set_rule(struct lifelet_grid *grid,
                                     const char *rule,
                                     struct lifelet_error *error);

/**
 * Like `lifelet_grid_set_rule`, for any rule or its name, such as "Star Wars". It takes more flash.
 *
 * A one-dimensional rule, such as "W30", starts from the top row. A turmite, such as "LLRR", starts
 * with one ant in the middle.
 */
lifelet_status lifelet_grid_set_any_rule(struct lifelet_grid *grid,
                                         const char *rule,
                                         struct lifelet_error *error);

/**
 * Lets `lifelet_grid_set_any_rule` and `lifelet_grid_load` take WireWorld, Larger than Life, cyclic
 * rules and compiled rule tables too.
 *
 * `workspace` is `size` bytes: an array of `LIFELET_WORKSPACE_WORDS(width, height, states, range)`
 * words, which must last as long as the grid. A table is not copied, so its text must last too.
 */
lifelet_status lifelet_grid_extend(struct lifelet_grid *grid,
                                   uint32_t *workspace,
                                   size_t size,
                                   struct lifelet_error *error);

/**
 * Sets what lies beyond the border. Ants wrap either way.
 */
lifelet_status lifelet_grid_set_edges(struct lifelet_grid *grid, lifelet_edges edges);

/**
 * Kills every cell. A line goes back to the top row, and a turmite to one ant in the middle.
 */
lifelet_status lifelet_grid_clear(struct lifelet_grid *grid);

/**
 * Clears the grid and gives it the rule's default start: a soup, one cell, or one ant.
 */
lifelet_status lifelet_grid_start(struct lifelet_grid *grid, uint64_t seed);

/**
 * Clears the grid and brings 0 to 100 `percent` of its cells to life at random. A one-dimensional
 * rule gets only its top row, and a turmite one ant.
 * A seed gives the same cells on every processor.
 */
lifelet_status lifelet_grid_soup(struct lifelet_grid *grid, uint32_t percent, uint64_t seed);

/**
 * Clears the grid, puts a pattern in the middle, and takes the pattern's rule if it has one.
 *
 * `pattern` is a name from `lifelet list patterns`, such as "glider", or the text of a file: RLE,
 * plaintext, Life 1.05 or 1.06, MCell, or an apgcode. The grid keeps its own size and edges.
 */
lifelet_status lifelet_grid_load(struct lifelet_grid *grid,
                                 const char *pattern,
                                 struct lifelet_error *error);

/**
 * Adds a pattern's live cells, with their top left corner at `x`, `y`. They must all fit.
 *
 * It reads what `lifelet_grid_load` reads, but leaves the rule and the other cells alone.
 */
lifelet_status lifelet_grid_place(struct lifelet_grid *grid,
                                  const char *pattern,
                                  int32_t x,
                                  int32_t y,
                                  struct lifelet_error *error);

/**
 * Returns the state of a cell: 0 if it is dead, 1 if it is alive, and more if the rule has more.
 */
int32_t lifelet_grid_get(const struct lifelet_grid *grid, int32_t x, int32_t y);

/**
 * Sets a cell to one of the rule's states.
 */
lifelet_status lifelet_grid_set(struct lifelet_grid *grid, int32_t x, int32_t y, uint32_t state);

/**
 * Writes the states of row `y`, a byte for each cell. `size` is at least the grid's width.
 */
lifelet_status lifelet_grid_write_states(const struct lifelet_grid *grid,
                                         int32_t y,
                                         uint8_t *states,
                                         size_t size);

/**
 * Writes row `y` with a bit for each cell, which is set unless its state is 0. The leftmost cell is
 * the top bit of the first byte. `size` is at least `(width + 7) / 8`.
 */
lifelet_status lifelet_grid_write_bits(const struct lifelet_grid *grid,
                                       int32_t y,
                                       uint8_t *bits,
                                       size_t size);

/**
 * Takes some steps: generations, rows of a one-dimensional rule, or moves of each ant.
 */
lifelet_status lifelet_grid_step(struct lifelet_grid *grid, uint32_t steps);

/**
 * Returns the number of cells whose state is not 0.
 */
int32_t lifelet_grid_population(const struct lifelet_grid *grid);

/**
 * Returns 0 until the grid has been seen to repeat, and then the number of steps between repeats.
 * A grid that never changes has a period of 1.
 *
 * It sees the grid only when it is called, so call it after each `lifelet_grid_step`. If that takes
 * several steps at a time, the answer may be a multiple of the period. Any other change to the grid
 * starts the watch again.
 */
int32_t lifelet_grid_period(struct lifelet_grid *grid);

/**
 * Adds an ant to a grid whose rule is a turmite. It holds up to `LIFELET_MAX_ANTS`.
 */
lifelet_status lifelet_grid_add_ant(struct lifelet_grid *grid, const struct lifelet_ant *ant);

/**
 * Removes every ant, so that you can add your own. The cells stay.
 */
lifelet_status lifelet_grid_remove_ants(struct lifelet_grid *grid);

/**
 * Writes the ants, and returns how many there are. `size` is in bytes.
 */
int32_t lifelet_grid_write_ants(const struct lifelet_grid *grid, struct lifelet_ant *ants, size_t size);

/**
 * Writes a two-colour frame as the SSD1306, SH1106 and ST7565 hold it. A page is eight rows, with a
 * byte for each column and the top row in the lowest bit.
 *
 * It writes as many pages as fit, from `first_page` on, and returns how many that was.
 */
int32_t lifelet_player_write_pages(const lifelet_player *player,
                                   uint32_t first_page,
                                   uint8_t *pages,
                                   size_t size);

/**
 * Sets up drawing with two bytes a pixel. `memory` is `LIFELET_RGB565_WORDS` words.
 *
 * This and the other drawing handles keep each scene's colours ready. One serves any player.
 */
lifelet_status lifelet_rgb565_init(struct lifelet_rgb565 **rgb565,
                                   void *memory,
                                   size_t size,
                                   lifelet_endian endian,
                                   struct lifelet_error *error);

/**
 * Writes row `y` of the frame, and returns how many rows from `y` down are sure to be the same.
 * Send it that many times. `size` is at least twice the display's width.
 */
int32_t lifelet_rgb565_write_row(struct lifelet_rgb565 *rgb565,
                                 const lifelet_player *player,
                                 uint32_t y,
                                 void *row,
                                 size_t size);

/**
 * Sets up drawing with three bytes a pixel. `memory` is `LIFELET_RGB888_WORDS` words.
 */
lifelet_status lifelet_rgb888_init(struct lifelet_rgb888 **rgb888,
                                   void *memory,
                                   size_t size,
                                   lifelet_order order,
                                   struct lifelet_error *error);

/**
 * Like `lifelet_rgb565_write_row`. `size` is at least three times the display's width.
 */
int32_t lifelet_rgb888_write_row(struct lifelet_rgb888 *rgb888,
                                 const lifelet_player *player,
                                 uint32_t y,
                                 void *row,
                                 size_t size);

/**
 * Returns the usual WS2812 matrix: one panel that starts at the top left, with every other row
 * running backward, in GRB order, at a brightness of 32 and a gamma of 2.2.
 *
 * Up to 364 LEDs get a limit of 450 mA, which suits a USB port. More need a supply of their own, and
 * get as much light as 16x16 do. If you add tiles, set the limit to suit their supply.
 */
struct lifelet_matrix lifelet_matrix_usual(uint32_t width, uint32_t height);

/**
 * Sets up drawing for a matrix of LEDs. `memory` is `LIFELET_LEDS_WORDS` words.
 */
lifelet_status lifelet_leds_init(struct lifelet_leds **leds,
                                 void *memory,
                                 size_t size,
                                 const struct lifelet_matrix *matrix,
                                 struct lifelet_error *error);

/**
 * Writes a word for each LED, first LED first, within the current limit. `size` is in bytes.
 *
 * The colours are in the top three bytes, with the first to be sent highest. White is the low byte.
 * LEDs that the frame does not reach are turned off, and a frame that is too large is cropped.
 */
lifelet_status lifelet_leds_write(struct lifelet_leds *leds,
                                  const lifelet_player *player,
                                  uint32_t *chain,
                                  size_t size);

/**
 * Like `lifelet_leds_write`, for LEDs in any order. Both sizes are in bytes.
 *
 * `places` stands in for the matrix's wiring. It has each pixel's place in the chain, in reading
 * order. A pixel whose place is past the chain's end has no LED. An LED that no pixel names is never
 * made brighter, so start with a chain of zeros.
 */
lifelet_status lifelet_leds_write_mapped(struct lifelet_leds *leds,
                                         const lifelet_player *player,
                                         const uint16_t *places,
                                         size_t places_size,
                                         uint32_t *chain,
                                         size_t chain_size);

/**
 * Sets up drawing for a HUB75 panel. `memory` is `LIFELET_HUB75_WORDS` words.
 *
 * There is no current limit: at a brightness of 255, a white panel takes several amps.
 */
lifelet_status lifelet_hub75_init(struct lifelet_hub75 **hub75,
                                  void *memory,
                                  size_t size,
                                  const struct lifelet_light *light,
                                  struct lifelet_error *error);

/**
 * Writes eight bit planes, the dimmest first, for each address. An address is the two rows that a
 * panel lights together: the one of that number, and the one half the height below it.
 *
 * A plane has a byte for each column, with the upper row's colours in bits 0 to 2 and the lower
 * row's in bits 3 to 5. Planes start `pitch` bytes apart. That is the width, or more to leave room
 * for other data, which is not touched.
 *
 * An address takes `8 * pitch` bytes. It writes as many as fit, from `first_address` on, and returns
 * how many that was.
 */
int32_t lifelet_hub75_write(struct lifelet_hub75 *hub75,
                            const lifelet_player *player,
                            uint32_t first_address,
                            size_t pitch,
                            uint8_t *planes,
                            size_t size);

/**
 * Checks a show, and returns the number of words of memory that its player needs. This links every
 * feature.
 */
int32_t lifelet_player_words(const struct lifelet_show *show, struct lifelet_error *error);

/**
 * Starts a show from its first scene, and sets `*player` to its player.
 *
 * `memory` is `size` bytes. `LIFELET_PLAYER_WORDS` and `lifelet_player_words` say how much is
 * enough. `seed` is used unless the show names its own. To change the show, call this again with
 * the same memory: if the new show is refused, the old one carries on.
 *
 * This links every feature. `lifelet_player_init_with` takes less flash.
 */
lifelet_status lifelet_player_init(lifelet_player **player,
                                   void *memory,
                                   size_t size,
                                   const struct lifelet_show *show,
                                   uint64_t seed,
                                   struct lifelet_error *error);

/**
 * Does what `lifelet_player_init` does, and links only the features that you name.
 *
 * `features` is a list of the addresses of `LIFELET_FEATURE_` constants, and ends with NULL.
 * `lifelet pack -o show.h` writes the list that a show needs.
 */
lifelet_status lifelet_player_init_with(lifelet_player **player,
                                        void *memory,
                                        size_t size,
                                        const struct lifelet_show *show,
                                        const struct lifelet_feature *const *features,
                                        uint64_t seed,
                                        struct lifelet_error *error);

/**
 * Moves on by one frame if one is due. Returns 1 if there is a new frame to draw, and 0 if not.
 *
 * `now_ms` is any millisecond clock, and may wrap. Unless `wait_ms` is NULL, it is set to how long
 * you may sleep, or to `LIFELET_FOREVER`. Call this again after any of the controls below.
 */
int32_t lifelet_player_tick(lifelet_player *player, uint32_t now_ms, uint32_t *wait_ms);

/**
 * Carries out an action, as a button would.
 */
lifelet_status lifelet_player_act(lifelet_player *player, lifelet_action action);

/**
 * Starts a scene afresh, counting from 0, and stops being paused.
 */
lifelet_status lifelet_player_go_to_scene(lifelet_player *player, uint32_t scene);

/**
 * Starts the current scene afresh with some text, such as a score, in place of its own
 * text or of its soup. The text is copied, and is 1 to 200 bytes of UTF-8. The scene keeps it until
 * you give another. This links the fonts.
 */
lifelet_status lifelet_player_show_text(lifelet_player *player,
                                        const char *text,
                                        struct lifelet_error *error);

/**
 * Sets the speed as a percentage of the show's own. It is kept within 10 to 1000.
 */
lifelet_status lifelet_player_set_speed(lifelet_player *player, uint32_t percent);

/**
 * Sets the brightness, from 0 for black to 255.
 */
lifelet_status lifelet_player_set_brightness(lifelet_player *player, uint32_t brightness);

/**
 * Gives the time of day, as of the next tick. The hour is below 24. The player keeps the time by the
 * ticks' clock. Until it has one, it skips a show's clocks and has no night.
 */
lifelet_status lifelet_player_set_time(lifelet_player *player,
                                       uint32_t hour,
                                       uint32_t minute,
                                       uint32_t second);

/**
 * Fills in `*info`.
 */
lifelet_status lifelet_player_get_info(const lifelet_player *player, struct lifelet_player_info *info);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIFELET_H */
