libanim_sources += files(
  'pose.c',
  'rig.c',
  'sight.c',
  'space.c',
)
