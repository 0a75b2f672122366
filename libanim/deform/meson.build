libanim_sources += files(
  'cage.c',
  'deformation.c',
  'liquify.c',
  'mapping.c',
  'mesh.c',
  'perspective.c',
  'reshape.c',
  'warp.c',
)
