# docs/getting-started.md says what each system gets, and docs/contributing.md why there is no AppImage.
appId: app.slipway.desktop
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  buildResources: build
  output: dist
# The app does not update itself, and the release workflow does the uploading.
publish: null

# node-pty starts a helper program and a worker thread from its own folder, so it needs real files. The rest is a few
# dozen bundles, which an archive would make no faster.
asar: false
# node-pty's prebuilt binaries load in both Node and Electron.
npmRebuild: false
files:
  - out
  # It is for the Node that built it, and the app has Electron's.
  - '!out/main/compiled'
  - LICENSE
  - '!**/*.{map,pdb}'
  - '!node_modules/node-addon-api{,/**}'
  - '!node_modules/node-pty/{scripts,src,third_party,typings}{,/**}'
  - '!node_modules/node-pty/prebuilds/!(${platform}-${arch}){,/**}'
electronLanguages: [en, en-US]
# docs/threat-model.md says why each other fuse keeps its default.
electronFuses:
  enableNodeCliInspectArguments: false
  # A changed binary with its old signature does not start on Apple silicon.
  resetAdHocDarwinSignature: true

linux:
  target: [deb, tar.gz]
  icon: icon.svg
  # `slipway` is the command line's name.
  executableName: slipway-desktop
  syncDesktopName: true
  category: Development
  maintainer: Slipway
  mimeTypes: [inode/directory]
  # A path, where the default would pass a file: URL.
  executableArgs: ['%f']
  extraResources: &command
    - { from: build/bin/slipway, to: bin/slipway }

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
  icon: icon.svg
  category: public.app-category.developer-tools
  extraResources: *command
  extendInfo:
    # The dock icon accepts only what is declared here. `Alternate` leaves folders to the Finder.
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]

win:
  target: nsis
  icon: icon.svg
  extraResources:
    - { from: build/bin/slipway.cmd, to: bin/slipway.cmd }
