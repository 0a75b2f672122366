# events.c, files.c and library-leaks.c stand in for these.
wrapped = []
foreach name : [
  'anim_export_run',
  'g_menu_append_section',
  'g_menu_append_submenu',
  'g_menu_prepend_section',
  'gdk_button_event_get_button',
  'gdk_clipboard_read_value_async',
  'gdk_event_get_axes',
  'gdk_event_get_event_sequence',
  'gdk_event_get_event_type',
  'gdk_event_get_history',
  'gdk_event_get_modifier_state',
  'gdk_event_get_position',
  'gdk_event_get_time',
  'gtk_event_controller_get_current_event_state',
  'gtk_event_controller_get_current_event_time',
  'gtk_gesture_drag_get_start_point',
  'gtk_gesture_single_get_current_button',
  'pb_file_chooser_is_showing',
  'pb_file_chooser_show',
]
  wrapped += '-Wl,--wrap=' + name
endforeach

random_use = executable('use-at-random',
  'chance.c',
  'drags.c',
  'events.c',
  'files.c',
  'library-leaks.c',
  'main.c',
  'parameters.c',
  'steps.c',
  'survivors.c',
  'trail.c',
  'widgets.c',
  'windows.c',
  dependencies: libapp_dep,
  include_directories: include_directories('../..'),
  link_args: wrapped,
)

alias_target('random-use', random_use, pegbar_cli, demo, schemas)
