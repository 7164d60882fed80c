// Runs a sketch, and prints a checksum of each frame. tests/host/c/arduino.rs keeps the same time.
#include "Arduino.h"

uint32_t nowMs = 0;
bool isButtonDown = false;
SerialPort Serial;

void setup();
void loop();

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
    isButtonDown = nowMs >= 2000 && nowMs < 3000;
    loop();
  }
}
