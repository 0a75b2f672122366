scenes = '-DSCENES="@0@"'.format(meson.current_source_dir() / 'data/clips/fmtion')
support = declare_dependency(
  compile_args: scenes,
  dependencies: libanim_dep,
  include_directories: include_directories('.'),
  link_with: static_library('support',
    'support-describe.c',
    'support-journal.c',
    'support-kinds.c',
    'support-random.c',
    'support-scenes.c',
    'support-shapes.c',
    'support-sheets.c',
    'support-sound.c',
    'support-work.c',
    'support.c',
    c_args: scenes,
    dependencies: libanim_dep,
  ),
)

# test_engine.py runs each of these, a case at a time.
test_programs = {}
foreach folder : ['base', 'curve', 'doc', 'fuzz', 'io', 'media', 'ops', 'paint', 'pixel', 'render']
  subdir(folder)
endforeach

engine_tests = []
foreach name, extra : test_programs
  engine_tests += executable(name.split('/')[1], name + '.c', dependencies: [support] + extra)
endforeach

alias_target('engine', engine_tests, pegbar_cli, demo)

executable('close-menu-late', 'gui/close-menu-late.c', dependencies: libapp_dep)
executable('draw-until-killed', 'gui/draw-until-killed.c', dependencies: [libapp_dep, support])

subdir('bench')
subdir('gui/random-use')
subdir('threads')
