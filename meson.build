project('pegbar', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
app_id = 'org.pegbar.Pegbar'
prefix = get_option('prefix')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="pegbar"',
  '-DPEGBAR_APP_ID="@0@"'.format(app_id),
  '-DPEGBAR_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  # Every build of a kernel must round alike, so no fused multiply-add. The other two let float loops vectorise.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzzer')
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-fsanitize-coverage-ignorelist=' + meson.project_source_root() / 'tests/fuzz/unguided.txt',
    '-fno-sanitize-recover=undefined',
    language: 'c',
  )
endif

subdir('libanim')
subdir('data')
subdir('app')
subdir('po')
subdir('data/desktop')
subdir('data/help')
if get_option('tests')
  subdir('tests')
endif
