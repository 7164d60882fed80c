/* Every mistake gets its code and a message, and changes nothing. */
#include <string.h>

#include "check.h"

static lifelet_error error;

static uint32_t grid_memory[LIFELET_GRID_WORDS(8, 8, 2)];
static uint32_t player_memory[LIFELET_PLAYER_WORDS(8, 8, 2)];
static uint32_t tables[4][LIFELET_LEDS_WORDS];
static uint32_t spare[LIFELET_PLAYER_WORDS(8, 8, 2)];
static uint32_t words[64];
static uint16_t places[64];
static uint8_t *const bytes = (uint8_t *)words;
static void *const misaligned = (char *)spare + 1;

static lifelet_grid *grid;
static lifelet_player *player;
static lifelet_rgb565 *rgb565;
static lifelet_rgb888 *rgb888;
static lifelet_leds *leds;
static lifelet_hub75 *hub75;

static const lifelet_show SHOW = {"lifelet show 1\nscene", 8, 8, LIFELET_DISPLAY_ANY};
static const lifelet_light LIGHT = {128, 22, LIFELET_ORDER_RGB};
static lifelet_matrix matrix;

static uint32_t sum_of(const uint32_t *memory, size_t size) {
  uint32_t sum = 0;
  for (size_t index = 0; index < size / sizeof(uint32_t); index++) {
    sum = sum * 31 + memory[index];
  }
  return sum;
}

static uint32_t sum_of_all_memory(void) {
  return sum_of(grid_memory, sizeof grid_memory) + sum_of(player_memory, sizeof player_memory) +
         sum_of(spare, sizeof spare) + sum_of(words, sizeof words);
}

static uint32_t sum_before;

static void check_refusal(int32_t found, int32_t wanted, const char *cause, int line) {
  check_equal(found, wanted, "the status", line);
  check_equal(cause == NULL || strstr(error.message, cause) != NULL, 1, error.message, line);
  check_equal(sum_of_all_memory(), sum_before, "the sum of all memory", line);
}

/* `cause` is part of the message. */
#define EXPLAINS(call, status, cause) check_refusal(call, LIFELET_STATUS_##status, cause, __LINE__)
#define REFUSES(call, status) check_refusal(call, LIFELET_STATUS_##status, NULL, __LINE__)

static void set_up(void) {
  matrix = lifelet_matrix_usual(8, 8);
  OK(lifelet_grid_init(&grid, grid_memory, sizeof grid_memory, 8, 8, 2, &error));
  OK(lifelet_grid_soup(grid, 50, 1));
  OK(lifelet_player_init(&player, player_memory, sizeof player_memory, &SHOW, 1, &error));
  OK(lifelet_rgb565_init(&rgb565, tables[0], sizeof tables[0], LIFELET_ENDIAN_BIG, &error));
  OK(lifelet_rgb888_init(&rgb888, tables[1], sizeof tables[1], LIFELET_ORDER_RGB, &error));
  OK(lifelet_leds_init(&leds, tables[2], sizeof tables[2], &matrix, &error));
  OK(lifelet_hub75_init(&hub75, tables[3], sizeof tables[3], &LIGHT, &error));
  sum_before = sum_of_all_memory();
}

/* Every function that takes a handle refuses `bad` in its place. */
static void bad_handle(void *bad, int32_t status) {
  lifelet_ant ant = {0, 0, LIFELET_HEADING_NORTH};
  lifelet_player_info info;
  const int32_t results[] = {
      lifelet_grid_set_rule(bad, "B3/S23", &error),
      lifelet_grid_set_any_rule(bad, "Life", &error),
      lifelet_grid_set_edges(bad, LIFELET_EDGES_DEAD),
      lifelet_grid_clear(bad),
      lifelet_grid_start(bad, 1),
      lifelet_grid_soup(bad, 50, 1),
      lifelet_grid_load(bad, "glider", &error),
      lifelet_grid_place(bad, "glider", 0, 0, &error),
      lifelet_grid_get(bad, 0, 0),
      lifelet_grid_set(bad, 0, 0, 1),
      lifelet_grid_write_states(bad, 0, bytes, sizeof words),
      lifelet_grid_write_bits(bad, 0, bytes, sizeof words),
      lifelet_grid_step(bad, 1),
      lifelet_grid_population(bad),
      lifelet_grid_period(bad),
      lifelet_grid_add_ant(bad, &ant),
      lifelet_grid_remove_ants(bad),
      lifelet_grid_write_ants(bad, &ant, sizeof ant),
      lifelet_player_tick(bad, 0, NULL),
      lifelet_player_act(bad, LIFELET_ACTION_NEXT),
      lifelet_player_go_to_scene(bad, 0),
      lifelet_player_show_text(bad, "A", &error),
      lifelet_player_set_speed(bad, 100),
      lifelet_player_set_brightness(bad, 100),
      lifelet_player_get_info(bad, &info),
      lifelet_player_write_pages(bad, 0, bytes, sizeof words),
      lifelet_rgb565_write_row(bad, player, 0, words, sizeof words),
      lifelet_rgb565_write_row(rgb565, bad, 0, words, sizeof words),
      lifelet_rgb888_write_row(bad, player, 0, words, sizeof words),
      lifelet_rgb888_write_row(rgb888, bad, 0, words, sizeof words),
      lifelet_leds_write(bad, player, words, sizeof words),
      lifelet_leds_write(leds, bad, words, sizeof words),
      lifelet_leds_write_mapped(bad, player, places, sizeof places, words, sizeof words),
      lifelet_leds_write_mapped(leds, bad, places, sizeof places, words, sizeof words),
      lifelet_hub75_write(bad, player, 0, 8, bytes, sizeof words),
      lifelet_hub75_write(hub75, bad, 0, 8, bytes, sizeof words),
  };
  for (size_t index = 0; index < COUNT(results); index++) {
    check_refusal(results[index], status, NULL, (int)index);
  }
}

static void bad_handles(void) {
  bad_handle(NULL, LIFELET_STATUS_NULL);
  bad_handle(misaligned, LIFELET_STATUS_MISALIGNED);
  bad_handle(&(uint64_t){0}, LIFELET_STATUS_BAD_HANDLE);
  REFUSES(lifelet_grid_step((lifelet_grid *)player, 1), BAD_HANDLE);
  REFUSES(lifelet_rgb565_write_row((lifelet_rgb565 *)leds, player, 0, words, 16), BAD_HANDLE);

  uint64_t copy[64];
  memcpy(copy, grid, sizeof copy);
  REFUSES(lifelet_grid_step((lifelet_grid *)copy, 1), BAD_HANDLE);
}

/* Every init function refuses this memory. */
static void bad_memory(void *memory, size_t size, int32_t status, const char *cause) {
  check_refusal(lifelet_grid_init(&grid, memory, size, 8, 8, 2, &error), status, cause, __LINE__);
  check_refusal(lifelet_player_init(&player, memory, size, &SHOW, 1, &error), status, cause, 1);
  check_refusal(lifelet_rgb565_init(&rgb565, memory, size, 0, &error), status, cause, 2);
  check_refusal(lifelet_rgb888_init(&rgb888, memory, size, 0, &error), status, cause, 3);
  check_refusal(lifelet_leds_init(&leds, memory, size, &matrix, &error), status, cause, 4);
  check_refusal(lifelet_hub75_init(&hub75, memory, size, &LIGHT, &error), status, cause, 5);
}

static void bad_pointers(void) {
  bad_memory(NULL, sizeof spare, LIFELET_STATUS_NULL, "memory: the pointer is NULL");
  bad_memory(misaligned, sizeof spare - 1, LIFELET_STATUS_MISALIGNED, "memory: the pointer is not");
  bad_memory(spare, 0, LIFELET_STATUS_TOO_SHORT, "the memory is too short");
  bad_memory(spare, 1000, LIFELET_STATUS_TOO_SHORT, "the memory is too short");
  bad_memory(spare, (size_t)-1, LIFELET_STATUS_OUT_OF_RANGE, "size: a number is out of range");

  EXPLAINS(lifelet_grid_init(NULL, spare, sizeof spare, 8, 8, 2, &error), NULL, "handle");
  EXPLAINS(lifelet_grid_set_rule(grid, NULL, &error), NULL, "rule: the pointer is NULL");
  EXPLAINS(lifelet_grid_set_any_rule(grid, NULL, &error), NULL, "rule");
  EXPLAINS(lifelet_grid_load(grid, NULL, &error), NULL, "pattern");
  EXPLAINS(lifelet_grid_place(grid, NULL, 0, 0, &error), NULL, "pattern");
  EXPLAINS(lifelet_player_words(NULL, &error), NULL, "show");
  EXPLAINS(lifelet_player_words(&(lifelet_show){NULL, 8, 8, 0}, &error), NULL, "the show's text");
  EXPLAINS(lifelet_player_show_text(player, NULL, &error), NULL, "text");
  EXPLAINS(lifelet_leds_init(&leds, spare, sizeof spare, NULL, &error), NULL, "matrix");
  EXPLAINS(lifelet_hub75_init(&hub75, spare, sizeof spare, NULL, &error), NULL, "light");
  REFUSES(lifelet_grid_write_states(grid, 0, NULL, 8), NULL);
  REFUSES(lifelet_grid_write_bits(grid, 0, NULL, 8), NULL);
  REFUSES(lifelet_grid_add_ant(grid, NULL), NULL);
  REFUSES(lifelet_grid_write_ants(grid, NULL, 100), NULL);
  REFUSES(lifelet_player_get_info(player, NULL), NULL);
  REFUSES(lifelet_player_write_pages(player, 0, NULL, 8), NULL);
  REFUSES(lifelet_rgb565_write_row(rgb565, player, 0, NULL, 100), NULL);
  REFUSES(lifelet_leds_write(leds, player, NULL, sizeof words), NULL);
  REFUSES(lifelet_leds_write_mapped(leds, player, NULL, sizeof places, words, 4), NULL);
  REFUSES(lifelet_hub75_write(hub75, player, 0, 8, NULL, 64), NULL);
  REFUSES(lifelet_player_tick(player, 1000, misaligned), MISALIGNED);
  REFUSES(lifelet_leds_write(leds, player, misaligned, sizeof words), MISALIGNED);
  REFUSES(lifelet_leds_write_mapped(leds, player, misaligned, 128, words, 4), MISALIGNED);
}

static void short_buffers(void) {
  REFUSES(lifelet_grid_write_states(grid, 0, bytes, 7), TOO_SHORT);
  REFUSES(lifelet_grid_write_bits(grid, 0, bytes, 0), TOO_SHORT);
  REFUSES(lifelet_player_write_pages(player, 0, bytes, 7), TOO_SHORT);
  REFUSES(lifelet_rgb565_write_row(rgb565, player, 0, bytes, 15), TOO_SHORT);
  REFUSES(lifelet_rgb888_write_row(rgb888, player, 0, bytes, 23), TOO_SHORT);
  REFUSES(lifelet_leds_write(leds, player, words, 255), TOO_SHORT);
  REFUSES(lifelet_leds_write_mapped(leds, player, places, 127, words, 256), TOO_SHORT);
  REFUSES(lifelet_hub75_write(hub75, player, 0, 8, bytes, 63), TOO_SHORT);
  REFUSES(lifelet_hub75_write(hub75, player, 0, SIZE_MAX, bytes, 64), TOO_SHORT);
}

static int32_t init_grid(uint32_t width, uint32_t height, uint32_t states) {
  return lifelet_grid_init(&grid, grid_memory, sizeof grid_memory, width, height, states, &error);
}

static int32_t init_leds(lifelet_matrix changed) {
  return lifelet_leds_init(&leds, spare, sizeof spare, &changed, &error);
}

static void bad_numbers(void) {
  EXPLAINS(init_grid(0, 8, 2), OUT_OF_RANGE, "at least 1x1");
  EXPLAINS(init_grid(UINT32_MAX, UINT32_MAX, 256), OUT_OF_RANGE, "at most 2^30 bits");
  EXPLAINS(init_grid(8, 8, 1), OUT_OF_RANGE, "2 to 256 states");
  EXPLAINS(init_grid(8, 8, 65538), OUT_OF_RANGE, "2 to 256 states");
  EXPLAINS(init_grid(8, 9, 2), TOO_SHORT, "it must be 314 words");
  REFUSES(lifelet_grid_set_edges(grid, 2), OUT_OF_RANGE);
  REFUSES(lifelet_grid_soup(grid, 101, 1), OUT_OF_RANGE);
  REFUSES(lifelet_grid_get(grid, -1, 0), OUT_OF_RANGE);
  REFUSES(lifelet_grid_get(grid, INT32_MAX, INT32_MIN), OUT_OF_RANGE);
  REFUSES(lifelet_grid_set(grid, 0, 8, 1), OUT_OF_RANGE);
  REFUSES(lifelet_grid_set(grid, 0, 0, 257), OUT_OF_RANGE);
  REFUSES(lifelet_grid_write_bits(grid, 8, bytes, 8), OUT_OF_RANGE);
  REFUSES(lifelet_grid_write_states(grid, 0, bytes, (size_t)-1), OUT_OF_RANGE);
  REFUSES(lifelet_grid_add_ant(grid, &(lifelet_ant){0, 0, 4}), OUT_OF_RANGE);
  REFUSES(lifelet_player_act(player, 5), OUT_OF_RANGE);
  REFUSES(lifelet_player_go_to_scene(player, 1), OUT_OF_RANGE);
  REFUSES(lifelet_player_set_brightness(player, 256), OUT_OF_RANGE);
  REFUSES(lifelet_player_write_pages(player, 1, bytes, 8), OUT_OF_RANGE);
  REFUSES(lifelet_rgb888_write_row(rgb888, player, UINT32_MAX, bytes, 24), OUT_OF_RANGE);
  REFUSES(lifelet_hub75_write(hub75, player, 4, 8, bytes, 64), OUT_OF_RANGE);
  REFUSES(lifelet_hub75_write(hub75, player, 0, 7, bytes, 64), OUT_OF_RANGE);
  EXPLAINS(lifelet_rgb565_init(&rgb565, spare, sizeof spare, 2, &error), OUT_OF_RANGE, "ENDIAN");
  EXPLAINS(lifelet_rgb888_init(&rgb888, spare, sizeof spare, 6, &error), OUT_OF_RANGE, "ORDER");

  EXPLAINS(init_leds(lifelet_matrix_usual(0, 8)), OUT_OF_RANGE, "1 to 4096");
  lifelet_matrix changed = matrix;
  changed.limit_milliamps = matrix.width * matrix.height;
  EXPLAINS(init_leds(changed), OUT_OF_RANGE, "would stay dark");
  CHECK_EQUAL(lifelet_matrix_usual(32, 32).limit_milliamps, 1218);
  changed.light.gamma_tenths = 9;
  EXPLAINS(init_leds(changed), OUT_OF_RANGE, "gamma_tenths is 10 to 30");
  changed.light.brightness = 256;
  EXPLAINS(init_leds(changed), OUT_OF_RANGE, "brightness is 0 to 255");
  changed.tiles_down = UINT32_MAX;
  EXPLAINS(init_leds(changed), OUT_OF_RANGE, "1 to 4096");
  changed.rotation = 1;
  EXPLAINS(init_leds(changed), OUT_OF_RANGE, "0, 90, 180 or 270");
}

static int32_t init_player(const char *text, uint32_t width, lifelet_display display) {
  const lifelet_show show = {text, width, 8, display};
  return lifelet_player_init(&player, player_memory, sizeof player_memory, &show, 1, &error);
}

static int32_t init_with(const char *text, const lifelet_feature *const *features) {
  const lifelet_show show = {text, 8, 8, LIFELET_DISPLAY_ANY};
  return lifelet_player_init_with(&player, spare, sizeof spare, &show, features, 1, &error);
}

static void bad_features(void) {
  const lifelet_feature *const text_only[] = {&LIFELET_FEATURE_TEXT, NULL};
  const lifelet_feature *const stray[] = {(const lifelet_feature *)grid, NULL};
  EXPLAINS(init_with("lifelet show 2\nscene", NULL), NULL, "features");
  EXPLAINS(init_with("lifelet show 2\nscene", stray), BAD_HANDLE, "features");
  EXPLAINS(init_with("lifelet show 2\nscene\nblend", text_only), BAD_SHOW, "the effects feature");
}

static void bad_text(void) {
  EXPLAINS(lifelet_grid_set_rule(grid, "B39/S23", &error), BAD_RULE, "character 3: a neighbour");
  EXPLAINS(lifelet_grid_set_rule(grid, "HighLife", &error), BAD_RULE, "lifelet_grid_set_any_rule");
  EXPLAINS(lifelet_grid_set_rule(grid, "/2/3", &error), BAD_RULE, "the rule has 3 states");
  EXPLAINS(lifelet_grid_set_rule(grid, "B3/S2\xFF", &error), NOT_UTF8, "not UTF-8");
  EXPLAINS(lifelet_grid_set_any_rule(grid, "", &error), BAD_RULE, "write a rule");
  EXPLAINS(lifelet_grid_set_any_rule(grid, "W256", &error), BAD_RULE, "0 to 255");
  EXPLAINS(lifelet_grid_set_any_rule(grid, "LLRR", &error), BAD_RULE, "the rule has 4 states");
  REFUSES(lifelet_grid_add_ant(grid, &(lifelet_ant){0, 0, 0}), BAD_RULE);

  EXPLAINS(lifelet_grid_load(grid, "bo$2b?!", &error), BAD_PATTERN, "line 1, column 6");
  EXPLAINS(lifelet_grid_load(grid, "bo$2bo$3", &error), BAD_PATTERN, "");
  EXPLAINS(lifelet_grid_load(grid, "bo$2bo$3o", &error), BAD_PATTERN, "closing !");
  EXPLAINS(lifelet_grid_load(grid, "glidder", &error), BAD_PATTERN, "lifelet list patterns");
  EXPLAINS(lifelet_grid_load(grid, "gun.rle", &error), BAD_PATTERN, "the text of a file");
  EXPLAINS(lifelet_player_show_text(player, " ", &error), BAD_SHOW, "blank");
  EXPLAINS(lifelet_grid_load(grid, "gun", &error), BAD_PATTERN, "36x9");
  EXPLAINS(lifelet_grid_load(grid, "x = 1, y = 1\nB!", &error), BAD_PATTERN, "state");
  EXPLAINS(lifelet_grid_load(grid, "x = 1, y = 1, rule = B9\no!", &error), BAD_RULE, "0 to 8");
  EXPLAINS(lifelet_grid_place(grid, "glider", 6, 0, &error), BAD_PATTERN, "does not fit");
  EXPLAINS(lifelet_grid_place(grid, "o!", INT32_MAX, INT32_MIN, &error), BAD_PATTERN, "not fit");

  EXPLAINS(init_player("", 8, 0), BAD_SHOW, "line 1");
  EXPLAINS(init_player("lifelet show 9\nscene", 8, 0), BAD_SHOW, "only versions 1 and 2");
  EXPLAINS(init_player("lifelet show 1\nscene\nfps 500", 8, 0), BAD_SHOW, "line 3: there are 0.1");
  EXPLAINS(init_player("lifelet show 1\nscene\ntext Zo\xEB", 8, 0), NOT_UTF8, "not UTF-8");
  EXPLAINS(init_player("lifelet show 1\nscene\nsize 4096x4096", 8, 0), TOO_SHORT, "it must be");
  EXPLAINS(init_player(SHOW.text, 0, 0), OUT_OF_RANGE, "1 to 4096 pixels");
  EXPLAINS(init_player(SHOW.text, UINT32_MAX, LIFELET_DISPLAY_HUB75), OUT_OF_RANGE, "1 to 4096");
  EXPLAINS(init_player(SHOW.text, 8, 99), OUT_OF_RANGE, "LIFELET_DISPLAY_");
  check_equal(lifelet_player_show_text(player, "\xE6\xBC\xA2", &error), LIFELET_STATUS_BAD_SHOW,
              error.message, __LINE__);
}

static void every_status_has_its_own_message(void) {
  for (int32_t status = LIFELET_STATUS_BAD_SHOW; status <= 0; status++) {
    CHECK(strcmp(lifelet_status_message(status), lifelet_status_message(status - 1)) != 0);
  }
  CHECK(strcmp(lifelet_status_message(INT32_MAX), "no error") == 0);
  CHECK(strstr(lifelet_status_message(INT32_MIN), "no such status") != NULL);
}

int main(void) {
  set_up();
  bad_handles();
  bad_pointers();
  short_buffers();
  bad_numbers();
  bad_features();
  bad_text();
  every_status_has_its_own_message();
  /* The handles have outlived every refusal. */
  OK(lifelet_grid_set_rule(grid, "B3/S23", &error));
  CHECK(strcmp(error.message, "") == 0);
  CHECK_EQUAL(lifelet_player_tick(player, 0, NULL), 1);
  return 0;
}
