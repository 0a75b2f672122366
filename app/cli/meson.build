pegbar_cli = executable('pegbar-cli',
  'command-convert.c',
  'command-info.c',
  'command-render.c',
  'main.c',
  'terminal.c',
  dependencies: [libanim_dep, dependency('json-glib-1.0')],
  install: true,
)
