#pragma once

#include "Arduino.h"

enum { WS2812B, GRB };

struct CRGB {
  uint8_t r;
  uint8_t g;
  uint8_t b;
};

static class {
public:
  template <int Chip, int Pin, int Order> void addLeds(CRGB *leds, int count) {
    leds_ = leds;
    count_ = count;
  }

  void show() const { printPixels(&leds_->r, sizeof(CRGB) * count_); }

private:
  CRGB *leds_ = nullptr;
  size_t count_ = 0;
} FastLED;
