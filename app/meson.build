subdir('cli')

app_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]
app_deps = [libanim_dep, dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2')]

# A library, so that a benchmark can drive the real window from inside.
libapp = static_library('app',
  'application.c',
  'canvas/canvas-input.c',
  'canvas/canvas.c',
  'canvas/renderer.c',
  'colour/colour-docker.c',
  'colour/colour-picker.c',
  'dialogs/export-dialog.c',
  'dialogs/shot-dialogs.c',
  'editor/editor-actions.c',
  'editor/editor-keys.c',
  'editor/editor-layers.c',
  'editor/editor-paint.c',
  'editor/editor-play.c',
  'editor/editor-shot.c',
  'editor/editor.c',
  'editor/tools.c',
  'layers/layer-row.c',
  'layers/layers-docker.c',
  'layers/properties-docker.c',
  'resources.c',
  'timeline/timeline-docker.c',
  'timeline/timeline-draw.c',
  'timeline/timeline-input.c',
  'timeline/timeline.c',
  'widgets/commands.c',
  'widgets/file-chooser.c',
  'widgets/focus.c',
  'widgets/number-field.c',
  'widgets/toast.c',
  'window/jobs.c',
  'window/settings-panels.c',
  'window/window-actions.c',
  'window/window-keys.c',
  'window/window-messages.c',
  'window/window-open.c',
  'window/window-save.c',
  'window/window.c',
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
