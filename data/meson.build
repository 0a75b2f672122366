resources = gnome.compile_resources('resources', 'pegbar.gresource.xml', c_name: 'pb')

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)

demo = custom_target('demo',
  output: 'demo.pegbar',
  command: [
    executable('draw-demo', 'demo/easel.c', 'demo/fox.c', 'demo/main.c', 'demo/scenery.c', dependencies: libanim_dep),
    '@OUTPUT@',
  ],
  install: true,
  install_dir: get_option('datadir') / 'pegbar',
)
