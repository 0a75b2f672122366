# What a desktop needs to list the program, and to know and show its files.
datadir = get_option('datadir')

foreach ending, folder : {'.desktop': 'applications', '.metainfo.xml': 'metainfo', '.xml': 'mime/packages'}
  # merge_file does not notice a changed translation, so it is given a copy that does.
  untranslated = custom_target(
    input: app_id + ending + '.in',
    output: '@PLAINNAME@',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    depends: catalogues,
  )
  i18n.merge_file(
    input: untranslated,
    output: app_id + ending,
    type: ending == '.desktop' ? 'desktop' : 'xml',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / folder,
  )
endforeach

# By its whole path, since GNOME runs a thumbnailer without the user's PATH.
configure_file(
  input: app_id + '.thumbnailer.in',
  output: app_id + '.thumbnailer',
  configuration: {'PROGRAM': prefix / get_option('bindir') / 'pegbar-cli'},
  install_dir: datadir / 'thumbnailers',
)

icons = datadir / 'icons/hicolor'
install_data('../icons/app' / app_id + '.svg', install_dir: icons / 'scalable/apps')
install_data('../icons/app' / app_id + '-symbolic.svg', install_dir: icons / 'symbolic/apps')
install_data('../icons/app' / app_id + '-shot.svg', install_dir: icons / 'scalable/mimetypes')

gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: true, update_mime_database: true)
