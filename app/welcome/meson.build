app_sources += files(
  'recent-list.c',
  'welcome.c',
)
