#pragma once

#include "Gfx.h"

struct Adafruit_ST7789 : Gfx {
  Adafruit_ST7789(int /*cs*/, int /*dc*/, int /*reset*/) : Gfx(SIDE, SIDE) {}
  static void init(int /*width*/, int /*height*/) {}

  // It has no buffer to send, so the last row ends a frame.
  void drawRGBBitmap(int16_t x, int16_t y, uint16_t *colors, int16_t width, int16_t height) {
    Gfx::drawRGBBitmap(x, y, colors, width, height);
    if (y + height == SIDE) {
      print();
    }
  }

  enum { SIDE = 240 };
};
