// A show on a 16x16 WS2812 matrix. A button from BUTTON_PIN to ground goes to the next scene.
#include <FastLED.h>
#include <lifelet.hpp>

// On a classic ESP32, change any pin from 6 to 11, since its flash uses those.
const int DATA_PIN = 5;
const int BUTTON_PIN = 6;

const char SHOW[] = R"(lifelet show 2
scene
  color age
  trail 6
  symmetry quad
  settled reseed
scene
  rule Brian's Brain
  transition fade 1s
)";

#ifdef ESP32
SET_LOOP_TASK_STACK_SIZE(16 * 1024); // the default of 8 KB leaves little to spare
#endif

CRGB leds[16 * 16];
lifelet::LedPlayer<16, 16> player;
bool wasPressed = false;

void setup() {
  Serial.begin(115200);
  pinMode(BUTTON_PIN, INPUT_PULLUP);
  FastLED.addLeds<WS2812B, DATA_PIN, GRB>(leds, 16 * 16);

  lifelet_matrix matrix = player.usualMatrix();
  matrix.serpentine = true;     // every other row runs backward
  matrix.limit_milliamps = 450; // what a USB port can spare
  while (!player.setMatrix(matrix) || !player.begin(SHOW, analogRead(A0))) {
    Serial.println(player.error());
    delay(1000);
  }
}

void loop() {
  const bool isPressed = digitalRead(BUTTON_PIN) == LOW;
  if (isPressed && !wasPressed) {
    player.act(LIFELET_ACTION_NEXT);
  }
  wasPressed = isPressed;

  if (player.tick(millis())) {
    player.draw(leds);
    FastLED.show();
  }
  delay(10); // longer than a button bounces
}
