# cmake -B build -DPICO_SDK_PATH=... [-DPICO_BOARD=pico2] && cmake --build build
cmake_minimum_required(VERSION 3.13)

if(NOT PICO_SDK_PATH)
  set(PICO_SDK_PATH $ENV{PICO_SDK_PATH})
endif()
include(${PICO_SDK_PATH}/pico_sdk_init.cmake)
project(oled_badge C CXX ASM)
pico_sdk_init()

# The folder that has lifelet's include and lib.
add_subdirectory(../.. lifelet)

add_executable(oled_badge main.c)
target_link_libraries(oled_badge lifelet::lifelet pico_stdlib pico_rand hardware_i2c)
pico_add_extra_outputs(oled_badge)
