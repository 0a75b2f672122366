app_sources += files(
  'docker.c',
  'history-list.c',
  'layout.c',
  'onion-panel.c',
  'sidebar.c',
  'split.c',
  'timeline-docker.c',
)
