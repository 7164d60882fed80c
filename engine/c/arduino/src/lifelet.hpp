// lifelet for Arduino: classes that own their memory, and draw with the library that you already
// use.
//
// A function that returns bool gives false if it fails, and error() then says why. The objects are
// large and cannot be copied, so make them global. lifelet.h has the C functions behind them.
#ifndef LIFELET_HPP
#define LIFELET_HPP

#if defined(__AVR__) || defined(ESP8266)
#error                                                                                             \
    "lifelet needs an ESP32, Arm Cortex-M or RISC-V board. It does not run on AVR or the ESP8266."
#elif defined(__XTENSA__) && !defined(LIFELET_OWN_LIBRARY)
// A package has the libraries for all three Xtensa chips, or for none.
#if !__has_include("esp32/liblifelet.a")
#error "This copy of lifelet was built without the classic ESP32, S2 and S3. See its README."
#endif
#endif

#include "lifelet/grid.hpp"
#include "lifelet/players.hpp"

#endif
