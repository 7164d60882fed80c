// A stand-in for the little of Arduino that the sketches use.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

enum { A0, INPUT_PULLUP, OUTPUT, LOW, HIGH };

#define SET_LOOP_TASK_STACK_SIZE(bytes) static_assert((bytes) >= 12 * 1024, "too little stack")

// What the test controls and sees. They are in main.cpp.
extern uint32_t nowMs;
bool isButtonDown(int pin);
void printPixels(const uint8_t *bytes, size_t size);

inline uint32_t millis() { return nowMs; }
inline uint32_t micros() { return nowMs * 1000; }
inline void delay(uint32_t /*ms*/) {}
inline void pinMode(int /*pin*/, int /*mode*/) {}
inline int analogRead(int /*pin*/) { return 7; }
inline long random(long /*limit*/) { return 7; }
inline int digitalRead(int pin) { return isButtonDown(pin) ? LOW : HIGH; }
inline void digitalWrite(int /*pin*/, int /*level*/) {}

// The sketches print only errors.
struct SerialPort {
  static void begin(long /*baud*/) {}
  static void println(const char *error) {
    (void)std::fputs(error, stderr);
    std::exit(EXIT_FAILURE);
  }
};
extern SerialPort Serial;
