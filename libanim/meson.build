libanim_inc = include_directories('.')

libanim_deps = [
  dependency('glib-2.0', version: '>= 2.74'),
  dependency('libavcodec', version: '>= 59'),
  dependency('libavformat'),
  dependency('libavutil'),
  dependency('libswscale'),
  dependency('libisal'),
  dependency('libxml-2.0'),
  dependency('libxxhash', version: '>= 0.8'),
  dependency('libzip', version: '>= 1.7'),
  dependency('libzstd'),
  dependency('lcms2'),
  dependency('threads'),
  cc.find_library('m'),
]

# The kernels are one source, built for each target. See pixel/kernels.h.
kernel_targets = {
  'plain': ['-DANIM_VECTOR_BYTES=0', '-fno-tree-vectorize', '-fno-tree-slp-vectorize'],
  'baseline': ['-DANIM_VECTOR_BYTES=16'],
}
if host_machine.cpu_family() == 'x86_64'
  kernel_targets += {
    'sse41': ['-DANIM_VECTOR_BYTES=16', '-msse4.1'],
    'avx2': ['-DANIM_VECTOR_BYTES=32', '-mavx2'],
  }
endif

kernel_libraries = []
foreach target, flags : kernel_targets
  kernel_libraries += static_library('kernels-' + target,
    'pixel/kernels/blend-modes.c',
    'pixel/kernels/loops.c',
    c_args: flags + ['-DANIM_TARGET=' + target],
    dependencies: libanim_deps[0],
    include_directories: libanim_inc,
  )
endforeach

libanim = static_library('anim',
  'base/atomic-file.c',
  'base/cpu.c',
  'base/error.c',
  'base/identity.c',
  'base/parallel.c',
  'base/progress.c',
  'base/text.c',
  'base/time.c',
  'pixel/blend.c',
  'pixel/colour.c',
  'pixel/kernels.c',
  'pixel/profile.c',
  'pixel/resize.c',
  'pixel/surface.c',
  'pixel/tile-codec.c',
  'pixel/tile-map.c',
  'pixel/tile.c',
  'curve/curve.c',
  'curve/easing.c',
  'doc/doc.c',
  'doc/edit-drawing.c',
  'doc/edit-keys.c',
  'doc/edit-layers.c',
  'doc/edit-params.c',
  'doc/history.c',
  'doc/kind.c',
  'doc/layer.c',
  'doc/sheet.c',
  'doc/track.c',
  'media/png-encoder.c',
  'media/video-encoder.c',
  'render/compositor.c',
  'render/frame-cache.c',
  'render/onion-skins.c',
  'render/plan.c',
  'render/raster.c',
  'render/stack.c',
  'render/view.c',
  'paint/coverage.c',
  'paint/ink.c',
  'paint/pen-path.c',
  'paint/stroke.c',
  'io/export/export-mp4.c',
  'io/export/export-png.c',
  'io/export/export.c',
  'io/format.c',
  'io/kra/kra-document.c',
  'io/kra/kra-keys.c',
  'io/kra/kra-layers.c',
  'io/kra/kra-lzf.c',
  'io/kra/kra-pixels.c',
  'io/kra/kra-stream.c',
  'io/native/native-read.c',
  'io/native/native-tiles-read.c',
  'io/native/native-tiles-write.c',
  'io/native/native-write.c',
  'io/native/native.c',
  'io/thumbnail.c',
  'io/xml.c',
  'io/zip-reader.c',
  'io/zip-writer.c',
  dependencies: libanim_deps,
  include_directories: libanim_inc,
  link_with: kernel_libraries,
)

libanim_dep = declare_dependency(
  dependencies: libanim_deps,
  include_directories: libanim_inc,
  link_with: libanim,
)
