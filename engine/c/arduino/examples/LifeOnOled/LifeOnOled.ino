// Life on a 128x64 SSD1306 over I2C. It starts again whenever the board settles.
#include <Adafruit_SSD1306.h>
#include <lifelet.hpp>

#ifdef ESP32
SET_LOOP_TASK_STACK_SIZE(16 * 1024); // the default of 8 KB leaves little to spare
#endif

Adafruit_SSD1306 display(128, 64, &Wire);
lifelet::Grid<64, 32> grid;

void setup() {
  Serial.begin(115200);
  display.begin(SSD1306_SWITCHCAPVCC, 0x3C);
  // Try "HighLife", "Day & Night" or "B3-q/S23".
  while (!grid.begin("Life")) {
    Serial.println(grid.error());
    delay(1000);
  }
  grid.start(analogRead(A0));
}

void loop() {
  grid.draw(display, SSD1306_WHITE, SSD1306_BLACK, 2);
  display.display();
  grid.step();
  if (grid.settled()) {
    grid.start(micros());
  }
}
