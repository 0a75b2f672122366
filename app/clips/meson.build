app_sources += files(
  'clip-list.c',
  'clips-docker.c',
  'problem-list.c',
  'rig-dialogs.c',
  'scene-chooser.c',
)
