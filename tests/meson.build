support = declare_dependency(
  dependencies: libanim_dep,
  include_directories: include_directories('.'),
  link_with: static_library('support', 'support.c', dependencies: libanim_dep),
)

# test_engine.py runs each of these, a case at a time.
engine_tests = []
foreach name, extra : {
  'base/test-atomic-file': [],
  'base/test-parallel': [],
  'base/test-time': [],
  'curve/test-curve': [],
  'doc/test-clipping': [dependency('lcms2')],
  'doc/test-curve-edits': [],
  'doc/test-cycles': [],
  'doc/test-keys': [],
  'doc/test-layers': [],
  'doc/test-random-edits': [],
  'doc/test-ranges': [],
  'doc/test-shot': [],
  'doc/test-split': [],
  'io/test-lzf': [dependency('liblzf')],
  'io/test-native': [],
  'media/test-png': [dependency('libpng')],
  'paint/test-stroke': [],
  'pixel/test-kernels': [],
  'pixel/test-tiles': [],
  'render/test-cache': [],
  'render/test-compositor': [],
  'render/test-onion-skins': [],
}
  engine_tests += executable(name.split('/')[1], name + '.c', dependencies: [support] + extra)
endforeach

alias_target('engine', engine_tests, pegbar_cli, demo)

executable('bench-engine', 'bench/bench-engine.c', dependencies: support)
executable('bench-playback', 'bench/bench-playback.c', dependencies: libapp_dep)
executable('bench-timeline', 'bench/bench-timeline.c', dependencies: libapp_dep)
