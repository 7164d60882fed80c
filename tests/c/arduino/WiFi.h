// A stand-in for an ESP32's network and the time that comes from it.
#pragma once

#include <ctime>

#include "Arduino.h"

static struct {
  void begin(const char * /*name*/, const char * /*password*/) { hasBegun = true; }

  bool hasBegun = false;
} WiFi;

inline void configTzTime(const char *zone, const char * /*server*/) {
  setenv("TZ", zone, 1);
  tzset();
}

// The time arrives after 5 s. At 30 s, Central Europe's summer time starts.
inline bool getLocalTime(tm *local, uint32_t /*timeoutMs*/) {
  const time_t summerTime = 1743296400;
  const time_t now = summerTime - 30 + nowMs / 1000;
  return WiFi.hasBegun && nowMs >= 5000 && localtime_r(&now, local) != nullptr;
}
