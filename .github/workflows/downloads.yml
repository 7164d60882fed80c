# Builds the downloads. The site is in site.yml, and the checks are in .ci/run.
name: Downloads

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: downloads

jobs:
  linux:
    runs-on: ubuntu-latest
    # A program needs the glibc that it was linked with. This is Ubuntu 22.04 with a C compiler,
    # and its glibc is the 2.35 that docs/downloads.md states.
    container: buildpack-deps:jammy
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: >-
          rustup target add
          thumbv6m-none-eabi thumbv7em-none-eabi thumbv7em-none-eabihf
          thumbv8m.main-none-eabi thumbv8m.main-none-eabihf
          riscv32imc-unknown-none-elf riscv32imac-unknown-none-elf
      - name: Install Espressif's Rust toolchain, for the classic ESP32, S2 and S3
        uses: esp-rs/xtensa-toolchain@v1.6
        with:
          override: false
          export: false
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - run: cargo xtask dist desktop firmware c arduino
      - name: Check that the Xtensa libraries were not left out
        run: |
          test -f target/dist/c/lib/xtensa-esp32-none-elf/liblifelet.a
          test -f target/dist/arduino/lifelet/src/esp32/liblifelet.a
      - name: Check that the program starts on glibc 2.35
        run: |
          test "$(getconf GNU_LIBC_VERSION)" = "glibc 2.35"
          target/dist/desktop/lifelet-x86_64-unknown-linux-gnu/lifelet --version
      - uses: actions/upload-artifact@v5
        with:
          name: lifelet-${{ runner.os }}
          path: |
            target/dist/**/*.zip
            target/dist/**/*.sha256

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: rustup target add thumbv6m-none-eabi thumbv7em-none-eabihf thumbv8m.main-none-eabihf
      - run: cargo xtask dist desktop
      - uses: actions/upload-artifact@v5
        with:
          name: lifelet-${{ runner.os }}
          path: |
            target/dist/**/*.zip
            target/dist/**/*.sha256
