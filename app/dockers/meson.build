app_sources += files(
  'onion-panel.c',
  'timeline-docker.c',
)
