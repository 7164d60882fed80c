// A stand-in for Adafruit_GFX, with the same types of argument.
#pragma once

#include <vector>

#include "Arduino.h"

class Gfx {
public:
  Gfx(int width, int height) : width_(width), pixels_(static_cast<size_t>(width) * height) {}

  void drawPixel(int16_t x, int16_t y, uint16_t color) { pixels_.at(y * width_ + x) = color; }

  void fillRect(int16_t left, int16_t top, int16_t width, int16_t height, uint16_t color) {
    for (int index = 0; index < width * height; index++) {
      pixels_.at((top + index / width) * width_ + left + index % width) = color;
    }
  }

  void drawRGBBitmap(int16_t left, int16_t top, const uint16_t *colors, int16_t width,
                     int16_t height) {
    for (int index = 0; index < width * height; index++) {
      pixels_.at((top + index / width) * width_ + left + index % width) = colors[index];
    }
  }

  void print() const {
    printPixels(reinterpret_cast<const uint8_t *>(pixels_.data()), 2 * pixels_.size());
  }

private:
  int width_;
  std::vector<uint16_t> pixels_;
};
