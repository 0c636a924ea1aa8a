name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The tests drive Debian's browsers. Ubuntu has no firefox-esr, and its chromium is a snap.
    container:
      image: python:3.14-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install the browsers
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends libatomic1 \
            chromium firefox-esr webkit2gtk-driver xvfb fonts-dejavu-core
        env:
          DEBIAN_FRONTEND: noninteractive
      # Firefox will not run as root in the home that the runner mounts, which is another user's.
      - run: HOME=/root .ci/run

  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - id: pages
        uses: actions/configure-pages@v6
      - run: make site SITE_ARGS="--url $ADDRESS/"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
