libanim_sources += files(
  'angles.c',
  'flat.c',
  'machine.c',
  'physics.c',
  'pose.c',
  'reach.c',
  'rig.c',
  'rules.c',
  'sight.c',
  'space.c',
)
