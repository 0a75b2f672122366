# docs/install.md says how to build this, why it has these permissions, and what has been tried.
id: org.pegbar.Pegbar
runtime: org.gnome.Platform
runtime-version: '51'
sdk: org.gnome.Sdk
command: pegbar

finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri
  - --socket=pulseaudio
  # The file portal gives one file at a time. Linked media, sequences and backups need the folder around it.
  - --filesystem=xdg-documents
  - --filesystem=xdg-pictures
  - --filesystem=xdg-videos

cleanup:
  - /include
  - /lib/cmake
  - /lib/pkgconfig
  - /share/pkgconfig
  - '*.a'
  - '*.la'

# The runtime has the rest: GTK, libadwaita, Cairo, Pango, json-glib, FFmpeg, libpulse, libxml2, zlib, zstd, lcms2,
# libpng, libjpeg, libtiff, libwebp and giflib.
modules:
  - name: babl
    buildsystem: meson
    config-opts: [--libdir=lib, --buildtype=release, -Denable-gir=false, -Denable-vapi=false, -Dgi-docgen=disabled]
    cleanup: [/bin]
    sources:
      - type: archive
        url: https://download.gimp.org/pub/babl/0.1/babl-0.1.128.tar.xz
        sha256: e676507b421d414d49db8627415dc1eadbd787536baa7d6fe94a1f1971cbe73e

  # Only its filters are used, and they need none of its optional libraries.
  - name: gegl
    buildsystem: meson
    config-opts: [--libdir=lib, --buildtype=release, --auto-features=disabled, -Dintrospection=false]
    cleanup: [/bin]
    sources:
      - type: archive
        url: https://download.gimp.org/pub/gegl/0.4/gegl-0.4.62.tar.xz
        sha256: 5887576371ebf1d9e90797d10e4b9a7f1658228d4827583e79e1db3d94505c6c

  # For libmypaint.
  - name: json-c
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DBUILD_APPS=OFF
      - -DBUILD_STATIC_LIBS=OFF
      - -DBUILD_TESTING=OFF
      - -DDISABLE_WERROR=ON
    sources:
      - type: archive
        url: https://s3.amazonaws.com/json-c_releases/releases/json-c-0.18.tar.gz
        sha256: 876ab046479166b869afc6896d288183bbc0e5843f141200c677b3e8dfb11724

  - name: libmypaint
    config-opts: [--disable-i18n, --disable-introspection, --with-glib]
    sources:
      - type: archive
        url: https://github.com/mypaint/libmypaint/releases/download/v1.6.0/libmypaint-1.6.0.tar.xz
        sha256: a5ec3624ba469b7b35fd66b6fbee7f07285b7a7813d02291ac9b10e46618140e

  - name: mypaint-brushes
    sources:
      - type: archive
        url: https://github.com/mypaint/mypaint-brushes/releases/download/v2.0.2/mypaint-brushes-2.0.2.tar.xz
        sha256: 7984a74edef94571d872d0629b224abaa956a36f632f5c5516b33d22e49eb566

  - name: libzip
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DBUILD_DOC=OFF
      - -DBUILD_EXAMPLES=OFF
      - -DBUILD_OSSFUZZ=OFF
      - -DBUILD_REGRESS=OFF
      - -DBUILD_TOOLS=OFF
    sources:
      - type: archive
        url: https://libzip.org/download/libzip-1.11.3.tar.xz
        sha256: 9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b

  - name: isa-l
    config-opts: [--disable-static]
    cleanup: [/bin, /share/man]
    sources:
      - type: archive
        url: https://github.com/intel/isa-l/archive/refs/tags/v2.31.1.tar.gz
        sha256: e1d5573a4019738243b568ab1e1422e6ab7557c5cae33cc8686944d327ad6bb4

  # Its own build installs only a program. The library is two files.
  - name: liblzf
    buildsystem: simple
    build-commands:
      - cc $CFLAGS -fPIC -c lzf_c.c lzf_d.c
      - ar rcs liblzf.a lzf_c.o lzf_d.o
      - install -Dm644 -t $FLATPAK_DEST/lib liblzf.a
      - install -Dm644 -t $FLATPAK_DEST/include lzf.h
      - install -Dm644 -t $FLATPAK_DEST/lib/pkgconfig liblzf.pc
    sources:
      - type: archive
        url: http://dist.schmorp.de/liblzf/liblzf-3.6.tar.gz
        sha256: 9c5de01f7b9ccae40c3f619d26a7abec9986c06c36d260c179cedd04b89fb46a
      - type: file
        path: liblzf.pc

  - name: xxhash
    buildsystem: simple
    build-commands:
      - make -j$FLATPAK_BUILDER_N_JOBS install PREFIX=$FLATPAK_DEST
    cleanup: [/bin, /share/man]
    sources:
      - type: archive
        url: https://github.com/Cyan4973/xxHash/archive/v0.8.3.tar.gz
        sha256: aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80

  # The last version in C; later ones need Rust.
  - name: libimagequant
    sources:
      - type: archive
        url: https://github.com/ImageOptim/libimagequant/archive/refs/tags/2.18.0.tar.gz
        sha256: 790d2593a587f9a27cec6245ee7a212b34b0aa63cac6383e550eda01236be636

  # The commit that is checked out.
  - name: pegbar
    buildsystem: meson
    build-options:
      cflags: -O3 # or the SDK's -O2 would override the project's
    sources:
      - type: git
        path: ..
        branch: HEAD
