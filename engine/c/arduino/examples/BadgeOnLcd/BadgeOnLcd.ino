// A name badge on a 240x240 ST7789: the name appears, and Life takes it apart.
#include <Adafruit_ST7789.h>
#include <lifelet.hpp>

// On a classic ESP32, change any pin from 6 to 11, since its flash uses those.
const int CS_PIN = 10;
const int DC_PIN = 8;
const int RESET_PIN = 9;

const char SHOW[] = R"(lifelet show 2
scene Name
  text Ada
  cell-size 4
  hold 3s
  trail 8
  time 20s
scene
  rule Star Wars
  cell-size 4
  transition fade 1s
)";

#ifdef ESP32
SET_LOOP_TASK_STACK_SIZE(16 * 1024); // the default of 8 KB leaves little to spare
#endif

Adafruit_ST7789 display(CS_PIN, DC_PIN, RESET_PIN);
// Cells of 4 pixels make boards of 60x60.
lifelet::ColorPlayer<240, 240, LIFELET_PLAYER_WORDS(60, 60, 4) + LIFELET_TRAIL_WORDS(60, 60)>
    player;

void setup() {
  Serial.begin(115200);
  display.init(240, 240);
  while (!player.begin(SHOW, analogRead(A0))) {
    Serial.println(player.error());
    delay(1000);
  }
}

void loop() {
  if (player.tick(millis())) {
    player.draw(display);
  }
}
