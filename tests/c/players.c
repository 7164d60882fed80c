/* What players do, and that the macros give them enough memory. */
#include <string.h>

#include "check.h"

static lifelet_error error;
static uint32_t memory[LIFELET_PLAYER_WORDS(16, 8, 2) + 1];
static lifelet_player *player;

static const lifelet_show TWO_SCENES = {"lifelet show 2\n"
                                        "scene Blinker\npattern blinker\nfps 4\npalette #000 #f00\n"
                                        "settled stay\n"
                                        "scene Clock\nhold 5s\n",
                                        16, 8, LIFELET_DISPLAY_ANY};

static lifelet_player_info info(void) {
  lifelet_player_info current;
  OK(lifelet_player_get_info(player, &current));
  return current;
}

static void start(void) {
  OK(lifelet_player_init(&player, memory, sizeof memory, &TWO_SCENES, 1, &error));
}

static void frames_come_when_they_are_due(void) {
  /* Both alignments of a word are accepted. */
  for (size_t skipped = 0; skipped < 2; skipped++) {
    uint32_t wait_ms = 0;
    OK(lifelet_player_init(&player, memory + skipped, sizeof memory - 4, &TWO_SCENES, 1, NULL));
    CHECK_EQUAL(lifelet_player_tick(player, UINT32_MAX - 49, &wait_ms), 1);
    CHECK_EQUAL(wait_ms, 250);
    CHECK_EQUAL(lifelet_player_tick(player, 50, &wait_ms), 0);
    CHECK_EQUAL(wait_ms, 150);
    CHECK_EQUAL(lifelet_player_tick(player, 200, NULL), 1);
  }
}

static void the_controls_work(void) {
  uint32_t wait_ms = 0;
  start();
  for (uint32_t now_ms = 0; now_ms < 5000; now_ms += 250) {
    lifelet_player_tick(player, now_ms, NULL);
  }
  CHECK_EQUAL(info().period, 2);

  OK(lifelet_player_act(player, LIFELET_ACTION_PAUSE));
  lifelet_player_tick(player, 5000, &wait_ms);
  CHECK(wait_ms == LIFELET_FOREVER);
  CHECK(info().is_paused && info().scene_count == 2);
  OK(lifelet_player_act(player, LIFELET_ACTION_RESEED));
  CHECK_EQUAL(info().period, 0);
  OK(lifelet_player_act(player, LIFELET_ACTION_SPEED));
  OK(lifelet_player_act(player, LIFELET_ACTION_BRIGHTNESS));
  CHECK(info().speed == 200 && info().brightness == 190);
  OK(lifelet_player_set_speed(player, 70000));
  OK(lifelet_player_set_brightness(player, 7));
  CHECK(info().speed == 1000 && info().brightness == 7);

  OK(lifelet_player_act(player, LIFELET_ACTION_NEXT));
  CHECK(info().scene == 1 && info().scene_name_length == 5);
  CHECK(strncmp(info().scene_name, "Clock", 5) == 0);
}

static void given_text_is_copied_and_drawn(void) {
  static uint32_t other_memory[COUNT(memory)];
  const lifelet_show written = {"lifelet show 2\nscene\ntext \xC3\xA9 7\nhold 5s", 16, 8, 0};
  lifelet_player *other = NULL;
  OK(lifelet_player_init(&other, other_memory, sizeof other_memory, &written, 1, &error));

  char text[] = "\xC3\xA9 7";
  start();
  OK(lifelet_player_go_to_scene(player, 1));
  OK(lifelet_player_show_text(player, text, &error));
  memset(text, 'x', strlen(text));
  OK(lifelet_player_act(player, LIFELET_ACTION_RESEED));

  uint8_t pages[2][16];
  CHECK_EQUAL(lifelet_player_write_pages(player, 0, pages[0], sizeof pages[0]), 1);
  CHECK_EQUAL(lifelet_player_write_pages(other, 0, pages[1], sizeof pages[1]), 1);
  CHECK(memcmp(pages[0], pages[1], 16) == 0 && memcmp(pages[0], (uint8_t[16]){0}, 16) != 0);
}

static void leds_can_be_in_any_order(void) {
  static uint32_t table[LIFELET_LEDS_WORDS];
  const lifelet_matrix matrix = lifelet_matrix_usual(16, 8);
  lifelet_leds *leds = NULL;
  OK(lifelet_leds_init(&leds, table, sizeof table, &matrix, &error));
  start();

  /* Only the blinker's middle and one dark pixel have an LED. */
  uint16_t places[16 * 8];
  uint32_t chain[2] = {0};
  memset(places, 0xFF, sizeof places);
  places[4 * 16 + 8] = 1;
  places[0] = 0;
  OK(lifelet_leds_write_mapped(leds, player, places, sizeof places, chain, sizeof chain));
  CHECK(chain[0] == 0 && chain[1] == 0x00200000);
}

static void leds_can_run_down_the_columns(void) {
  static uint32_t table[LIFELET_LEDS_WORDS];
  lifelet_matrix matrix = lifelet_matrix_usual(16, 8);
  matrix.columns = true;
  lifelet_leds *leds = NULL;
  OK(lifelet_leds_init(&leds, table, sizeof table, &matrix, &error));
  start();

  /* The blinker is in row 4 of columns 7 to 9, and odd columns run upward. */
  uint32_t chain[16 * 8];
  OK(lifelet_leds_write(leds, player, chain, sizeof chain));
  for (size_t led = 0; led < COUNT(chain); led++) {
    CHECK_EQUAL(chain[led] != 0, led == 7 * 8 + 3 || led == 8 * 8 + 4 || led == 9 * 8 + 3);
  }
}

static void the_macros_are_enough(void) {
  static const struct {
    const char *settings;
    uint32_t states;
    bool has_trails;
  } scenes[] = {
      {"ants 16\nrule RL", 2, false},
      {"rule 345/2/4", 4, false},
      {"rule 2/2/256", 256, false},
      {"ants 16\nrule LLRRLRLLR\ntrail 8", 9, true},
      {"rule 2/2/256\ncolor age\ntrail 100", 256, true},
      {"color inherit\ntrail 8", 2, true},
  };
  for (size_t index = 0; index < COUNT(scenes); index++) {
    for (uint32_t width = 1; width < 300; width += 37) {
      char text[200];
      (void)snprintf(text, sizeof text, "lifelet show 2\nscene\ntransition fade 1s\ndull 5%%\n%s",
                     scenes[index].settings);
      const uint32_t height = 301 - width;
      const int32_t needed = lifelet_player_words(&(lifelet_show){text, width, height, 0}, &error);
      const uint32_t trails = scenes[index].has_trails ? LIFELET_TRAIL_WORDS(width, height) : 0;
      check_equal(needed > 0, 1, error.message, __LINE__);
      CHECK((uint32_t)needed <= LIFELET_PLAYER_WORDS(width, height, scenes[index].states) + trails);
    }
  }
}

int main(void) {
  frames_come_when_they_are_due();
  the_controls_work();
  given_text_is_copied_and_drawn();
  leds_can_be_in_any_order();
  leds_can_run_down_the_columns();
  the_macros_are_enough();
  return 0;
}
