# Builds the downloads and publishes the studio. The checks are in .ci/run.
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
  dist:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: >-
          rustup target add wasm32-unknown-unknown
          thumbv6m-none-eabi thumbv7em-none-eabi thumbv7em-none-eabihf
          thumbv8m.main-none-eabi thumbv8m.main-none-eabihf
          riscv32imc-unknown-none-elf riscv32imac-unknown-none-elf
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v5
        with:
          name: lifelet-${{ runner.os }}
          path: |
            target/dist/**/*.zip
            target/dist/**/*.sha256
      - if: runner.os == 'Linux'
        uses: actions/upload-pages-artifact@v4
        with:
          path: target/dist/web

  publish:
    needs: dist
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
