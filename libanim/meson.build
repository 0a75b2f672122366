libanim_inc = include_directories('.')

libanim_deps = [
  dependency('glib-2.0', version: '>= 2.74'),
  dependency('libavcodec', version: '>= 59'),
  dependency('libavformat'),
  dependency('libavutil'),
  dependency('libswscale'),
  dependency('libswresample'),
  dependency('libpulse'),
  dependency('libisal'),
  dependency('libpng'),
  dependency('libjpeg'),
  dependency('libtiff-4', version: '>= 4.1'),
  dependency('libwebp'),
  dependency('imagequant'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('libxml-2.0'),
  dependency('libxxhash', version: '>= 0.8'),
  dependency('libzip', version: '>= 1.7'),
  dependency('zlib'),
  dependency('libzstd'),
  dependency('liblzf'),
  dependency('lcms2'),
  dependency('cairo'),
  dependency('pangocairo', version: '>= 1.50'),
  dependency('gegl-0.4'),
  dependency('babl-0.1', 'babl'),
  dependency('json-glib-1.0'),
  dependency('libmypaint', version: '>= 1.6'),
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
    'pixel/kernels/from-yuv.c',
    'pixel/kernels/loops.c',
    'pixel/kernels/resample.c',
    'pixel/kernels/to-yuv.c',
    c_args: flags + ['-DANIM_TARGET=' + target] + cc.get_supported_arguments('-Wno-psabi'),
    dependencies: libanim_deps[0],
    include_directories: libanim_inc,
  )
endforeach

# Each folder uses only those before it, which tests/lint/layers.py checks.
folders = [
  'base', 'pixel', 'curve', 'deform', 'vector', 'rig', 'effect', 'media', 'doc', 'render', 'paint', 'ops', 'io',
]
libanim_sources = []
foreach folder : folders
  subdir(folder)
endforeach

libanim = static_library('anim',
  libanim_sources,
  dependencies: libanim_deps,
  include_directories: libanim_inc,
  link_with: kernel_libraries,
)

libanim_dep = declare_dependency(
  dependencies: libanim_deps,
  include_directories: libanim_inc,
  link_with: libanim,
)
