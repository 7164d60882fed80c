# Publishes the studio. It is apart from downloads.yml, so that no desktop build can hold it up.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: >-
          rustup target add wasm32-unknown-unknown
          thumbv6m-none-eabi thumbv7em-none-eabihf thumbv8m.main-none-eabihf
      - run: cargo xtask dist web
      - uses: actions/upload-artifact@v5
        with:
          name: lifelet-web
          path: target/dist/lifelet-web.zip*
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/dist/web

  publish:
    needs: build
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
