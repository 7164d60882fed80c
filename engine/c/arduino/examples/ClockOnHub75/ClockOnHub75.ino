// A show with a clock on a 64x32 HUB75 panel, for an ESP32, S2 or S3. Give the panel its own 5 V
// supply. The clock's scenes are skipped until it has the time from the network.
#include <ESP32-HUB75-MatrixPanel-I2S-DMA.h>
#include <WiFi.h>
#include <lifelet.hpp>

const char WIFI_NAME[] = "your network";
const char WIFI_PASSWORD[] = "your password";
// A POSIX TZ string. This is Central Europe's, and New York's is "EST5EDT,M3.2.0,M11.1.0".
const char TIME_ZONE[] = "CET-1CEST,M3.5.0,M10.5.0/3";

const int WIDTH = 64;
const int HEIGHT = 32;
// Out of 255. Nothing else limits the current, and a white panel can take 8 A at full brightness.
const int BRIGHTNESS = 32;

const char SHOW[] = R"(lifelet show 2
night 22:00-07:00 20%
scene Soup
  color inherit
  palette rainbow
  trail 8
  time 15s
  transition fade 1s
scene Life
  clock 24h
  palette random
  color age
  trail 6
  time 2m
  transition fade 1s
scene Sparks
  clock 24h
  overlay on
  rule Star Wars
  palette ember
  settled reseed
  transition fade 1s
)";

// The default of 8 KB leaves little to spare.
SET_LOOP_TASK_STACK_SIZE(16 * 1024);

// This uses the panel library's default pins. Pass your own after the number of panels.
const HUB75_I2S_CFG CONFIG(WIDTH, HEIGHT, 1);
MatrixPanel_I2S_DMA panel(CONFIG);
lifelet::ColorPlayer<WIDTH, HEIGHT> player;

// Gives the player the local time at the start of each second, once the network has set it.
void followClock() {
  static int lastSecond = -1;
  tm now;
  if (getLocalTime(&now, 0) && now.tm_sec != lastSecond) {
    player.setTime(now.tm_hour, now.tm_min, now.tm_sec);
    lastSecond = now.tm_sec;
  }
}

// Prints an error again and again.
void halt(const char *error) {
  for (;;) {
    Serial.println(error);
    delay(1000);
  }
}

void setup() {
  Serial.begin(115200);
  if (!panel.begin()) {
    halt("the panel did not start: it may need more memory than is free");
  }
  panel.setBrightness8(BRIGHTNESS);
  if (!player.begin(SHOW, random(INT32_MAX))) {
    halt(player.error());
  }
  WiFi.begin(WIFI_NAME, WIFI_PASSWORD);
  configTzTime(TIME_ZONE, "pool.ntp.org");
}

void loop() {
  followClock();
  if (player.tick(millis())) {
    player.draw(panel);
  }
  delay(1);
}
