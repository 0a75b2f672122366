glib_order = shared_module('glib-order', 'glib-order.c',
  dependencies: [dependency('glib-2.0'), dependency('dl')],
  override_options: ['b_sanitize=none'],
)
race = executable('race', 'race.c', dependencies: libanim_dep)

alias_target('threads', engine_tests, pegbar_cli, glib_order, race)
