# Only this knows the prefix, so that changing it recompiles one file.
locations_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library('locations', 'locations.c',
    c_args: [
      '-DPEGBAR_PREFIX="@0@"'.format(prefix),
      '-DPEGBAR_DATADIR="@0@"'.format(get_option('datadir')),
      '-DPEGBAR_LOCALEDIR="@0@"'.format(get_option('localedir')),
    ],
    dependencies: dependency('glib-2.0'),
  ),
)

subdir('cli')

app_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]
app_deps = [libanim_dep, locations_dep, dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2')]

app_sources = []
# Each folder uses only those before it.
folders = [
  'editor', 'watchers', 'widgets', 'brushes', 'colour', 'canvas', 'options', 'dialogs', 'layers', 'clips', 'timeline',
  'curves', 'dockers', 'preferences', 'help', 'welcome', 'window',
]
foreach folder : folders
  subdir(folder)
endforeach

# A library, so that a benchmark can drive the real window from inside.
libapp = static_library('app',
  'application.c',
  'resources.c',
  app_sources,
  resources,
  c_args: app_args,
  dependencies: app_deps,
)

libapp_dep = declare_dependency(
  compile_args: app_args,
  dependencies: app_deps,
  include_directories: include_directories('.'),
  link_whole: libapp,
)

pegbar = executable('pegbar', 'main.c', dependencies: libapp_dep, install: true)
