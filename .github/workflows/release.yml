# It signs only with these secrets:
#
#   MAC_CERTIFICATE, MAC_CERTIFICATE_PASSWORD              a Developer ID .p12, in base64
#   APPLE_ID, APPLE_APP_SPECIFIC_PASSWORD, APPLE_TEAM_ID   to notarise
#   WINDOWS_CERTIFICATE, WINDOWS_CERTIFICATE_PASSWORD      a .pfx, in base64
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+*']

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag names this version
        run: |
          version=$(node --print "require('./package.json').version")
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
      - run: npm ci

      - name: Package for Linux and npm
        if: runner.os == 'Linux'
        run: |
          npm run package
          npm pack --pack-destination dist

      - name: Package for macOS
        if: runner.os == 'macOS'
        env:
          CSC_LINK: ${{ secrets.MAC_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          if [[ -n $CSC_LINK ]]; then
            npm run package -- --config.forceCodeSigning
          else
            echo '::notice::There is no MAC_CERTIFICATE secret, so the app is signed ad hoc and not notarised.'
            # A missing secret arrives as an empty value, which would be read as the path of a certificate.
            unset CSC_LINK
            # Apple silicon runs nothing that has no signature at all.
            npm run package -- --config.mac.identity=- --config.mac.notarize=false
          fi

      - name: Package for Windows
        if: runner.os == 'Windows'
        env:
          CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          if [[ -z $CSC_LINK ]]; then
            echo '::notice::There is no WINDOWS_CERTIFICATE secret, so the installer is not signed.'
            unset CSC_LINK
          fi
          npm run package

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: |
            dist/slipway-*
            !dist/*.blockmap
          if-no-files-found: error
          retention-days: 7

  # The only job that may write, and it runs none of the project's code or dependencies.
  draft:
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the files to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum slipway-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes slipway-* SHA256SUMS
