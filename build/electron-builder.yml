# There is no AppImage: its files are mounted only while the app runs, and the terminal host must outlive a crash.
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
# The other fuses keep their defaults:
#   runAsNode                         The CLI, the terminal host and the runner are the app's binary, run as Node. So
#                                     run, it also takes --inspect.
#   nodeOptions                       It also governs NODE_EXTRA_CA_CERTS, which a proxy or an Enterprise server may need.
#   grantFileProtocolExtraPrivileges  Drafts from earlier releases are read once from file:. Electron 25 lacks this fuse,
#                                     so that could not be tested with it off.
#   the two for app.asar              The app has no archive.
#   cookieEncryption                  Slipway keeps nothing in cookies.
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
