app_sources += files(
  'folder-monitors.c',
  'link-watcher.c',
  'origin-watcher.c',
)
