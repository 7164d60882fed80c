# The target lifelet::lifelet, for add_subdirectory(). This folder is also an ESP-IDF component.
#
# The library is chosen for the Pico SDK, for ESP-IDF, or for the computer that builds. For any other
# toolchain, set LIFELET_TARGET to the name of a folder in lib.
cmake_minimum_required(VERSION 3.13)

if(ESP_PLATFORM)
  idf_component_register(INCLUDE_DIRS include)
endif()

if(LIFELET_TARGET)
  # The user has chosen.
elseif(PICO_PLATFORM STREQUAL "rp2040")
  set(LIFELET_TARGET thumbv6m-none-eabi)
elseif(PICO_PLATFORM STREQUAL "rp2350-riscv")
  set(LIFELET_TARGET riscv32imac-unknown-none-elf)
elseif(PICO_PLATFORM MATCHES "^rp2350")
  set(LIFELET_TARGET thumbv8m.main-none-eabi)
elseif(IDF_TARGET MATCHES "^esp32c[23]$")
  set(LIFELET_TARGET riscv32imc-unknown-none-elf)
elseif(IDF_TARGET MATCHES "^esp32(c5|c6|c61|h2)$")
  set(LIFELET_TARGET riscv32imac-unknown-none-elf)
elseif(IDF_TARGET MATCHES "^esp32(s2|s3)?$")
  set(LIFELET_TARGET xtensa-${IDF_TARGET}-none-elf)
  if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/lib/${LIFELET_TARGET}")
    message(FATAL_ERROR "This copy of lifelet was built without the ${IDF_TARGET}. See its README.")
  endif()
elseif(IDF_TARGET)
  message(FATAL_ERROR "lifelet has no ready library for the ${IDF_TARGET}. See its README.")
elseif(NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(LIFELET_TARGET ${CMAKE_SYSTEM_PROCESSOR}-unknown-linux-gnu)
endif()

set(library "${CMAKE_CURRENT_LIST_DIR}/lib/${LIFELET_TARGET}/liblifelet.a")
if(NOT EXISTS "${library}")
  file(GLOB targets RELATIVE "${CMAKE_CURRENT_LIST_DIR}/lib" "${CMAKE_CURRENT_LIST_DIR}/lib/*")
  list(JOIN targets ", " targets)
  message(FATAL_ERROR "Set LIFELET_TARGET to one of: ${targets}")
endif()

add_library(lifelet::lifelet STATIC IMPORTED GLOBAL)
set_target_properties(lifelet::lifelet PROPERTIES
  IMPORTED_LOCATION "${library}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include"
  # Without this, a program would carry the parts that it does not use.
  INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")

if(ESP_PLATFORM)
  target_link_libraries(${COMPONENT_LIB} INTERFACE lifelet::lifelet)
endif()
