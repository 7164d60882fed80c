#pragma once

#include "Gfx.h"

struct HUB75_I2S_CFG {
  HUB75_I2S_CFG(int width, int height, int panels) : width(width * panels), height(height) {}

  int width;
  int height;
};

class MatrixPanel_I2S_DMA : public Gfx {
public:
  explicit MatrixPanel_I2S_DMA(const HUB75_I2S_CFG &config)
      : Gfx(config.width, config.height), height_(config.height) {}

  bool begin() {
    hasBegun_ = true;
    return true;
  }

  // As in the real library, this does nothing before begin().
  void setBrightness8(uint8_t level) { brightness_ = hasBegun_ ? level : brightness_; }

  // The last row ends a frame. A frame that is too bright is an error.
  void drawRGBBitmap(int16_t x, int16_t y, uint16_t *colors, int16_t width, int16_t height) {
    if (brightness_ > 32) {
      Serial.println("the panel is too bright for a small supply");
    }
    Gfx::drawRGBBitmap(x, y, colors, width, height);
    if (y + height == height_) {
      print();
    }
  }

private:
  int height_;
  bool hasBegun_ = false;
  uint8_t brightness_ = 128;
};
