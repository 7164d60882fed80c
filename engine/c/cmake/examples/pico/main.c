/* A name badge on a 128x64 SSD1306, with SDA on GP4 and SCL on GP5. Errors go to the UART. */
#include <stdio.h>

#include "hardware/i2c.h"
#include "lifelet.h"
#include "pico/rand.h"
#include "pico/stdlib.h"

enum { WIDTH = 128, HEIGHT = 64, SDA_PIN = 4, SCL_PIN = 5, OLED_ADDRESS = 0x3C };
/* The first byte of a message says what the rest is. */
enum { OLED_COMMANDS = 0x00, OLED_PIXELS = 0x40 };

static const lifelet_show SHOW = {"lifelet show 2\n"
                                  "scene\n  text Ada\n  hold 3s\n"
                                  "scene\n  pattern gun\n",
                                  WIDTH, HEIGHT, LIFELET_DISPLAY_SSD1306};

static uint32_t memory[LIFELET_PLAYER_WORDS(WIDTH, HEIGHT, 2)];
static uint8_t message[1 + WIDTH * HEIGHT / 8] = {OLED_PIXELS};

static void start_oled(void) {
  /* clang-format off */
  static const uint8_t commands[] = {
      OLED_COMMANDS,
      0x8D, 0x14,              /* the charge pump on */
      0x20, 0x00,              /* pages that follow one another */
      0x21, 0, WIDTH - 1,      /* every column */
      0x22, 0, HEIGHT / 8 - 1, /* every page */
      0xA1, 0xC8,              /* the right way up */
      0xAF,                    /* the display on */
  };
  /* clang-format on */
  i2c_init(i2c0, 400 * 1000);
  gpio_set_function(SDA_PIN, GPIO_FUNC_I2C);
  gpio_set_function(SCL_PIN, GPIO_FUNC_I2C);
  gpio_pull_up(SDA_PIN);
  gpio_pull_up(SCL_PIN);
  sleep_ms(100); /* the display powers up after the Pico does */
  i2c_write_blocking(i2c0, OLED_ADDRESS, commands, sizeof commands, false);
}

int main(void) {
  stdio_init_all();
  start_oled();

  lifelet_player *player = NULL;
  static lifelet_error error;
  if (lifelet_player_init(&player, memory, sizeof memory, &SHOW, get_rand_64(), &error) < 0) {
    puts(error.message);
    return 1;
  }
  for (;;) {
    uint32_t wait_ms = 0;
    const absolute_time_t now = get_absolute_time();
    if (lifelet_player_tick(player, to_ms_since_boot(now), &wait_ms) > 0) {
      lifelet_player_write_pages(player, 0, message + 1, sizeof message - 1);
      i2c_write_blocking(i2c0, OLED_ADDRESS, message, sizeof message, false);
    }
    sleep_until(delayed_by_ms(now, wait_ms));
  }
}
