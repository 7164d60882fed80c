#pragma once

#include "Gfx.h"

enum { SSD1306_BLACK, SSD1306_WHITE, SSD1306_SWITCHCAPVCC };

const struct TwoWire {
} Wire;

struct Adafruit_SSD1306 : Gfx {
  Adafruit_SSD1306(int width, int height, const TwoWire * /*bus*/) : Gfx(width, height) {}
  static void begin(int /*supply*/, int /*address*/) {}
  void display() const { print(); }
};
