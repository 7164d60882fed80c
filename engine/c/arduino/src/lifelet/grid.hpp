#ifndef LIFELET_GRID_HPP
#define LIFELET_GRID_HPP

#include "object.hpp"

namespace lifelet {

// A board of cells that you step yourself. `States` is the most that its rules may have.
//
// With a `Range` of 1 it runs WireWorld and rule tables too, and Larger than Life and cyclic rules
// up to that range. A table's text must last as long as the grid does.
template <int Width, int Height, int States = 2, int Range = 0> class Grid : public Object {
public:
  // Makes it empty, with Life as its rule.
  bool begin() {
    return checkDetailed(lifelet_grid_init(&grid_, memory_, sizeof memory_, Width, Height, States,
                                           &detail_)) &&
           (Range == 0 ||
            checkDetailed(lifelet_grid_extend(grid_, workspace_, sizeof workspace_, &detail_)));
  }

  // The same with any rule, such as "HighLife", "B3-q/S23" or "W30". With more `States`, there are
  // others such as "Brian's Brain" and "LLRR". If the rule is refused, the grid is empty and runs
  // Life.
  bool begin(const char *rule) { return begin() && setRule(rule); }

  bool setRule(const char *rule) {
    return hasBegun(grid_) && checkDetailed(lifelet_grid_set_any_rule(grid_, rule, &detail_));
  }

  bool setEdges(lifelet_edges edges) { return check(lifelet_grid_set_edges(grid_, edges)); }

  // Gives it the rule's usual start: random cells, one cell, or one ant.
  bool start(uint64_t seed) { return check(lifelet_grid_start(grid_, seed)); }

  bool soup(uint32_t percent, uint64_t seed) {
    return check(lifelet_grid_soup(grid_, percent, seed));
  }

  // Starts from a pattern, such as "glider" or "bo$2bo$3o!", and takes its rule if it has one.
  bool load(const char *pattern) {
    return hasBegun(grid_) && checkDetailed(lifelet_grid_load(grid_, pattern, &detail_));
  }

  // Adds a pattern with its top left corner at x, y.
  bool place(const char *pattern, int32_t x, int32_t y) {
    return hasBegun(grid_) && checkDetailed(lifelet_grid_place(grid_, pattern, x, y, &detail_));
  }

  bool clear() { return check(lifelet_grid_clear(grid_)); }

  bool set(int32_t x, int32_t y, uint32_t state = 1) {
    return check(lifelet_grid_set(grid_, x, y, state));
  }

  // A cell's state. It is 0 for a dead cell, or one that is off the grid.
  uint8_t get(int32_t x, int32_t y) const {
    const int32_t state = lifelet_grid_get(grid_, x, y);
    return state > 0 ? static_cast<uint8_t>(state) : 0;
  }

  bool step(uint32_t steps = 1) { return check(lifelet_grid_step(grid_, steps)); }

  // Whether it has died or begun to repeat. Ask after each step.
  bool settled() { return lifelet_grid_period(grid_) > 0; }

  uint32_t population() const {
    const int32_t cells = lifelet_grid_population(grid_);
    return cells > 0 ? static_cast<uint32_t>(cells) : 0;
  }

  // Draws on anything with Adafruit_GFX's methods. Each cell is a square of `cellSize` pixels.
  template <class Gfx> bool draw(Gfx &display, uint16_t alive, uint16_t dead, int cellSize = 1) {
    const uint16_t palette[] = {dead, alive};
    return draw(display, palette, cellSize);
  }

  // The same with a colour for each state. Any higher states take the last colour.
  template <class Gfx, size_t Colors>
  bool draw(Gfx &display, const uint16_t (&palette)[Colors], int cellSize = 1) {
    uint8_t states[Width];
    for (int y = 0; y < Height; y++) {
      if (!check(lifelet_grid_write_states(grid_, y, states, sizeof states))) {
        return false;
      }
      // Most displays take a run of one colour much faster than its pixels.
      for (int start = 0, end = 1; start < Width; end++) {
        if (end == Width || states[end] != states[start]) {
          const uint16_t color = palette[states[start] < Colors ? states[start] : Colors - 1];
          display.fillRect(start * cellSize, y * cellSize, (end - start) * cellSize, cellSize,
                           color);
          start = end;
        }
      }
    }
    return true;
  }

  // Fills a FastLED array for a matrix whose rows zigzag from the top left, or all run to the
  // right.
  template <class Led, size_t Count>
  void drawLeds(Led (&leds)[Count], const Led &alive, const Led &dead,
                bool serpentine = true) const {
    static_assert(Count >= size_t{Width} * Height,
                  "the array has fewer LEDs than the grid has cells");
    for (int y = 0; y < Height; y++) {
      const bool runsBackward = serpentine && y % 2 == 1;
      for (int x = 0; x < Width; x++) {
        const int place = runsBackward ? Width - 1 - x : x;
        leds[y * Width + place] = get(x, y) != 0 ? alive : dead;
      }
    }
  }

  // For the C functions.
  lifelet_grid *handle() { return grid_; }

private:
  lifelet_grid *grid_ = nullptr;
  uint32_t memory_[LIFELET_GRID_WORDS(Width, Height, States)] = {};
  uint32_t workspace_[Range == 0 ? 1 : LIFELET_WORKSPACE_WORDS(Width, Height, States, Range)] = {};
};

} // namespace lifelet

#endif
