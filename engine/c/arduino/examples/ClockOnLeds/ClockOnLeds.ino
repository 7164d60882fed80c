// A clock on an ESP32 with a 32x8 WS2812 matrix. The pins and wiring are the Ulanzi TC001's.
// It shows dashes until it has the time from the network. The left button changes the brightness,
// and the right one goes to the next scene.
#include <FastLED.h>
#include <WiFi.h>
#include <lifelet.hpp>

const char WIFI_NAME[] = "your network";
const char WIFI_PASSWORD[] = "your password";
// A POSIX TZ string. This is Central Europe's, and New York's is "EST5EDT,M3.2.0,M11.1.0".
const char TIME_ZONE[] = "CET-1CEST,M3.5.0,M10.5.0/3";

const int DATA_PIN = 32;
const int BUZZER_PIN = 15;
const int LEFT_PIN = 26;
const int RIGHT_PIN = 14;

const char SHOW[] = R"(lifelet show 2
night 22:00-07:00 20%
scene Life
  clock 24h
  hold 45s
  palette random
  color age
  trail 6
  transition fade 0.6s
scene Sparks
  clock 24h
  rule Star Wars
  palette random
  transition fade 0.6s
scene Colonies
  clock 24h
  overlay on
  palette ocean
  trail 8
  settled reseed
  transition fade 0.6s
)";

// The default of 8 KB leaves little to spare.
SET_LOOP_TASK_STACK_SIZE(16 * 1024);

CRGB leds[32 * 8];
lifelet::LedPlayer<32, 8> player;

// Gives the player the local time at the start of each second, once the network has set it.
void followClock() {
  static int lastSecond = -1;
  tm now;
  if (getLocalTime(&now, 0) && now.tm_sec != lastSecond) {
    player.setTime(now.tm_hour, now.tm_min, now.tm_sec);
    lastSecond = now.tm_sec;
  }
}

// Acts once for each press of a button.
void followButtons() {
  static bool wasPressed = false;
  const bool isLeft = digitalRead(LEFT_PIN) == LOW;
  const bool isPressed = isLeft || digitalRead(RIGHT_PIN) == LOW;
  if (isPressed && !wasPressed) {
    player.act(isLeft ? LIFELET_ACTION_BRIGHTNESS : LIFELET_ACTION_NEXT);
  }
  wasPressed = isPressed;
}

void setup() {
  // Keeps the buzzer quiet.
  pinMode(BUZZER_PIN, OUTPUT);
  digitalWrite(BUZZER_PIN, LOW);
  pinMode(LEFT_PIN, INPUT_PULLUP);
  pinMode(RIGHT_PIN, INPUT_PULLUP);
  Serial.begin(115200);
  FastLED.addLeds<WS2812B, DATA_PIN, GRB>(leds, 32 * 8);
  WiFi.begin(WIFI_NAME, WIFI_PASSWORD);
  configTzTime(TIME_ZONE, "pool.ntp.org");

  lifelet_matrix matrix = player.usualMatrix();
  matrix.columns = false;       // true for most flexible 32x8 panels, whose LEDs run down
  matrix.serpentine = true;     // every other line runs backward
  matrix.limit_milliamps = 400; // leaves 100 mA of a USB port's 500 for the ESP32
  while (!player.setMatrix(matrix) || !player.begin(SHOW, random(INT32_MAX))) {
    Serial.println(player.error());
    delay(1000);
  }
}

void loop() {
  followClock();
  followButtons();
  if (player.tick(millis())) {
    player.draw(leds);
    FastLED.show();
  }
  delay(10); // longer than a button bounces
}
