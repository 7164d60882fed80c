// Runs a sketch, and prints a checksum of each frame. tests/host/c/arduino.rs keeps the same time.
#include "Arduino.h"

uint32_t nowMs = 0;
SerialPort Serial;

void setup();
void loop();

// Each button is held for a second: the Ulanzi's left one at 20 s, and any other at 2 s.
bool isButtonDown(int pin) { return nowMs / 1000 == (pin == 26 ? 20U : 2U); }

void printPixels(const uint8_t *bytes, size_t size) {
  uint32_t sum = 0;
  for (size_t index = 0; index < size; index++) {
    sum = sum * 31 + bytes[index];
  }
  std::printf("%u\n", sum);
}

int main() {
  setup();
  for (nowMs = 0; nowMs < 60000; nowMs += 100) {
    loop();
  }
}
