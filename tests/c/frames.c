/* Prints a checksum of many grids and frames. tests/host/c/frames.rs works out the same in Rust. */
#include <string.h>

#include "check.h"

/* From `lifelet pack`. */
#include "badge.h"
#include "calm.h"
#include "default.h"
#include "lenia.h"
#include "wonders.h"

enum { FRAMES = 6, SEED = 7 };

static uint32_t memory[24000];
static uint32_t buffer[4096];
static lifelet_error error;
static uint32_t sum;

static void add(const void *bytes, size_t size) {
  for (size_t index = 0; index < size; index++) {
    sum = sum * 31 + ((const uint8_t *)bytes)[index];
  }
}

static void print_sum(const char *name) {
  printf("%s %lu\n", name, (unsigned long)sum);
  sum = 0;
}

static void run_grid(const char *rule, uint32_t width, lifelet_edges edges) {
  enum { HEIGHT = 21 };
  lifelet_grid *grid = NULL;
  const uint32_t states = strchr(rule, '/') == NULL ? 4 : 2;
  OK(lifelet_grid_init(&grid, memory, sizeof memory, width, HEIGHT, states, &error));
  OK((states == 2 ? lifelet_grid_set_rule : lifelet_grid_set_any_rule)(grid, rule, &error));
  OK(lifelet_grid_set_edges(grid, edges));
  OK(lifelet_grid_start(grid, SEED));
  OK(lifelet_grid_step(grid, 30));
  for (int32_t y = 0; y < HEIGHT; y++) {
    OK(lifelet_grid_write_states(grid, y, (uint8_t *)buffer, sizeof buffer));
    add(buffer, width);
  }
  print_sum(rule);
}

static void add_frame(const lifelet_player *player, const lifelet_show *show,
                      lifelet_rgb565 *rgb565, lifelet_rgb888 *rgb888, lifelet_leds *leds,
                      lifelet_hub75 *hub75) {
  const size_t width = show->width;
  const size_t height = show->height;
  uint8_t *bytes = (uint8_t *)buffer;
  for (uint32_t y = 0; y < height; y++) {
    CHECK(lifelet_rgb565_write_row(rgb565, player, y, bytes, sizeof buffer) > 0);
    add(bytes, 2 * width);
    CHECK(lifelet_rgb888_write_row(rgb888, player, y, bytes, sizeof buffer) > 0);
    add(bytes, 3 * width);
  }
  CHECK_EQUAL(lifelet_player_write_pages(player, 0, bytes, sizeof buffer), height / 8);
  add(bytes, width * height / 8);
  OK(lifelet_leds_write(leds, player, buffer, sizeof buffer));
  add(bytes, 4 * width * height);
  CHECK_EQUAL(lifelet_hub75_write(hub75, player, 0, width, bytes, sizeof buffer), height / 2);
  add(bytes, 4 * width * height);
}

static void play(const char *name, const lifelet_show *show, size_t words) {
  static uint32_t tables[4][LIFELET_LEDS_WORDS];
  lifelet_matrix matrix = lifelet_matrix_usual(show->width / 2, show->height);
  matrix.tiles_across = 2;
  matrix.rotation = 180;
  matrix.limit_milliamps = 9000;
  matrix.has_white = true;
  const lifelet_light light = {128, 22, LIFELET_ORDER_RBG};
  lifelet_rgb565 *rgb565 = NULL;
  lifelet_rgb888 *rgb888 = NULL;
  lifelet_leds *leds = NULL;
  lifelet_hub75 *hub75 = NULL;
  OK(lifelet_rgb565_init(&rgb565, tables[0], sizeof tables[0], LIFELET_ENDIAN_BIG, &error));
  OK(lifelet_rgb888_init(&rgb888, tables[1], sizeof tables[1], LIFELET_ORDER_BGR, &error));
  OK(lifelet_leds_init(&leds, tables[2], sizeof tables[2], &matrix, &error));
  OK(lifelet_hub75_init(&hub75, tables[3], sizeof tables[3], &light, &error));

  lifelet_player *player = NULL;
  CHECK_EQUAL(lifelet_player_words(show, &error), words);
  CHECK(words <= COUNT(memory));
  OK(lifelet_player_init(&player, memory, words * sizeof(uint32_t), show, SEED, &error));
  uint32_t now_ms = 0;
  for (uint32_t scene = 0; lifelet_player_go_to_scene(player, scene) == 0; scene++) {
    for (int frame = 0; frame < FRAMES; frame++) {
      uint32_t wait_ms = 0;
      CHECK(lifelet_player_tick(player, now_ms, &wait_ms) >= 0);
      now_ms += wait_ms;
      add_frame(player, show, rgb565, rgb888, leds, hub75);
    }
    print_sum(name);
  }
}

int main(void) {
  static const char *const rules[] = {"B3/S23", "B36/S23", "B3-q/S23", "B2-a/S12", "Star Wars",
                                      "Life",   "W30",     "T777",     "LLRR"};
  for (size_t index = 0; index < COUNT(rules); index++) {
    run_grid(rules[index], 19, LIFELET_EDGES_WRAP);
    run_grid(rules[index], 64, LIFELET_EDGES_WRAP);
    run_grid(rules[index], 75, LIFELET_EDGES_DEAD);
  }
  play("default", &(lifelet_show)DEFAULT_SHOW, DEFAULT_WORDS);
  play("calm", &(lifelet_show)CALM_SHOW, CALM_WORDS);
  play("badge", &(lifelet_show)BADGE_SHOW, BADGE_WORDS);
  play("lenia", &(lifelet_show)LENIA_SHOW, LENIA_WORDS);
  play("wonders", &(lifelet_show)WONDERS_SHOW, WONDERS_WORDS);

  /* The program's own floating point must still be its toolchain's. */
  volatile double third = 1;
  third /= 3;
  printf("%.9f\n", third * 2.5);
  return 0;
}
