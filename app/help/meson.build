app_sources += files(
  'about.c',
  'command-search.c',
  'helper-window.c',
  'shortcuts-window.c',
)
