/* Prints "name instructions stack_bytes" for some work on a Cortex-M0, under qemu -icount. */
#include "check.h"
#include "hub75.h"
#include "st7789.h"
#include "ws2812.h"

/* The nRF51's TIMER0, as in tests/mcu. */
#define TIMER(offset) (*(volatile uint32_t *)(0x40008000 + (offset)))
enum { START = 0x000, CAPTURE = 0x040, BIT_MODE = 0x508, PRESCALER = 0x510, CAPTURED = 0x540 };
enum { ALL_32_BITS = 3, TIMER_MHZ = 16, NS_AN_INSTRUCTION = 1024 };

enum { PAINTED_WORDS = 3072, FRAMES = 40 };
static const uint32_t PAINT = 0xDEADBEEF;

static uint32_t memory[20000];
static uint32_t table[LIFELET_HUB75_WORDS];
static uint32_t output[2048];
static lifelet_error error;

static lifelet_grid *grid;
static lifelet_player *player;
static lifelet_hub75 *hub75;
static lifelet_leds *leds;
static lifelet_rgb565 *rgb565;
static const char *rule;
static lifelet_show show;
static uint32_t now_ms;

static uint32_t timer_ticks(void) {
  TIMER(CAPTURE) = 1;
  return TIMER(CAPTURED);
}

__attribute__((noinline)) static void measure(const char *name, void (*work)(void)) {
  volatile uint32_t *top = NULL;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (int depth = 1; depth <= PAINTED_WORDS; depth++) {
    top[-depth] = PAINT;
  }
  const uint32_t start = timer_ticks();
  work();
  const uint64_t ticks = timer_ticks() - start;
  int depth = PAINTED_WORDS;
  while (depth > 0 && top[-depth] == PAINT) {
    depth--;
  }
  const unsigned long instructions = (unsigned long)(ticks * 1000 / TIMER_MHZ / NS_AN_INSTRUCTION);
  printf("%s %lu %d\n", name, instructions, depth * 4);
}

static void set_any_rule(void) { OK(lifelet_grid_set_any_rule(grid, rule, &error)); }

static void set_rule(void) { OK(lifelet_grid_set_rule(grid, "B3-q/S23", &error)); }

static void load(void) { OK(lifelet_grid_load(grid, "x = 2, y = 1, rule = RL\n2o!", &error)); }

static void step(void) { OK(lifelet_grid_step(grid, 1)); }

static void measure_step(const char *name, uint32_t width, uint32_t height, uint32_t states) {
  OK(lifelet_grid_init(&grid, memory, sizeof memory, width, height, states, &error));
  set_any_rule();
  OK(lifelet_grid_soup(grid, 50, 1));
  measure(name, step);
}

static void start(void) {
  OK(lifelet_player_init(&player, memory, sizeof memory, &show, 1, &error));
}

static void tick(void) {
  uint32_t wait_ms = 0;
  lifelet_player_tick(player, now_ms, &wait_ms);
  now_ms += wait_ms;
}

static void draw_hub75(void) {
  CHECK_EQUAL(lifelet_hub75_write(hub75, player, 0, 64, (uint8_t *)output, sizeof output), 16);
}

static void draw_leds(void) { OK(lifelet_leds_write(leds, player, output, sizeof output)); }

static void draw_rgb565(void) {
  for (uint32_t y = 0; y < show.height;) {
    y += (uint32_t)lifelet_rgb565_write_row(rgb565, player, y, output, sizeof output);
  }
}

static void (*draw)(void);

static void play_scene(void) {
  for (int frame = 0; frame < FRAMES; frame++) {
    tick();
    draw();
  }
}

/* Starting a scene takes more stack than playing it. */
static void play_whole_show(void) {
  lifelet_player_info info = {0};
  OK(lifelet_player_go_to_scene(player, 0));
  do {
    OK(lifelet_player_act(player, LIFELET_ACTION_NEXT));
    tick();
    OK(lifelet_player_get_info(player, &info));
  } while (info.scene > 0);
}

/* The same work as tests/mcu/src/bin/beside-c.rs. */
static void measure_scenes(const char *name, lifelet_show chosen, void (*draw_chosen)(void)) {
  show = chosen;
  draw = draw_chosen;
  now_ms = 0;
  measure("player_init", start);
  for (uint32_t scene = 0; lifelet_player_go_to_scene(player, scene) == 0; scene++) {
    measure(name, play_scene);
  }
  measure("whole_show", play_whole_show);
}

int main(void) {
  TIMER(BIT_MODE) = ALL_32_BITS;
  TIMER(PRESCALER) = 0;
  TIMER(START) = 1;

  rule = "Life";
  measure_step("life-32x32", 32, 32, 2);
  measure_step("life-64x32", 64, 32, 2);
  measure_step("life-128x64", 128, 64, 2);
  measure_step("life-240x240", 240, 240, 2);
  rule = "HighLife";
  measure_step("highlife-128x64", 128, 64, 2);
  rule = "Brian's Brain";
  measure_step("brain-128x64", 128, 64, 3);
  rule = "{{{1,2,0},{0,8,0}}}";
  measure("set_rule", set_rule);
  measure("set_any_rule", set_any_rule);
  measure("load", load);

  const lifelet_light light = {128, 22, LIFELET_ORDER_RGB};
  OK(lifelet_hub75_init(&hub75, table, sizeof table, &light, &error));
  measure_scenes("hub75", (lifelet_show)HUB75_SHOW, draw_hub75);

  OK(lifelet_rgb565_init(&rgb565, table, sizeof table, LIFELET_ENDIAN_BIG, &error));
  measure_scenes("st7789", (lifelet_show)ST7789_SHOW, draw_rgb565);

  const lifelet_matrix matrix = lifelet_matrix_usual(16, 16);
  OK(lifelet_leds_init(&leds, table, sizeof table, &matrix, &error));
  measure_scenes("ws2812", (lifelet_show)WS2812_SHOW, draw_leds);
  return 0;
}
