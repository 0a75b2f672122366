# What a desktop needs to list the program, and to know and show its files.
datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

foreach name, folder : {app_id + '.metainfo.xml': 'metainfo', app_id + '.xml': 'mime/packages'}
  i18n.merge_file(input: name + '.in', output: name, po_dir: po_dir, install: true, install_dir: datadir / folder)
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
