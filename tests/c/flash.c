/* A program that uses as much as its definitions say, so that its size can be measured. */
#include "lifelet.h"

int main(void) {
  int32_t result = 0;
#ifdef GRID
  static uint32_t memory[LIFELET_GRID_WORDS(128, 64, 2)];
  static uint8_t row[128 / 8];
  static lifelet_error error;
  lifelet_grid *grid = NULL;
  lifelet_grid_init(&grid, memory, sizeof memory, 128, 64, 2, &error);
#ifdef SET_UP
  SET_UP(grid, "B36/S23", &error);
#endif
  lifelet_grid_soup(grid, 35, 1);
  while (lifelet_grid_period(grid) == 0) {
    lifelet_grid_step(grid, 1);
    result = lifelet_grid_write_bits(grid, 0, row, sizeof row);
  }
#endif
#ifdef PLAYER
  static uint32_t memory[LIFELET_PLAYER_WORDS(128, 64, 2)];
  static uint8_t pages[128 * 64 / 8];
  static const lifelet_show show = {"lifelet show 1\nscene", 128, 64, LIFELET_DISPLAY_SSD1306};
  lifelet_player *player = NULL;
  lifelet_player_init(&player, memory, sizeof memory, &show, 1, NULL);
  lifelet_player_tick(player, 0, NULL);
  result = lifelet_player_write_pages(player, 0, pages, sizeof pages);
#endif
  return result;
}
