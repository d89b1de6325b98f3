name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # `extra` adds the command line, which Tauri leaves out since it is named as the package.
          - os: ubuntu-22.04
            bundle: deb
            files: deb/*.deb
            extra: '{"linux": {"deb": {"files": {"/usr/bin/sidecell": "target/release/sidecell"}}}}'
          - os: macos-14
            bundle: dmg
            files: dmg/*.dmg
            extra: '{"macOS": {"files": {"MacOS/sidecell": "target/release/sidecell"}}}'
          - os: windows-2022
            bundle: nsis
            files: nsis/*.exe
            extra: '{"resources": {"target/release/sidecell.exe": "sidecell.exe"}}'
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: scripts/install-tools build
      - run: cargo build --locked --workspace --release
      - run: |
          echo '{"bundle": ${{ matrix.extra }}}' > extra.json
          node ui/node_modules/@tauri-apps/cli/tauri.js bundle --bundles ${{ matrix.bundle }} --config extra.json
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.bundle }}
          path: target/release/bundle/${{ matrix.files }}
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
