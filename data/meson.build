resources = gnome.compile_resources('resources', 'pegbar.gresource.xml', c_name: 'pb')

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)

# The shot links its sound by a relative path, so the two stay side by side.
demo = []
foreach name : ['demo.pegbar', 'demo.ogg']
  demo += import('fs').copyfile('demo' / name, install: true, install_dir: get_option('datadir') / 'pegbar')
endforeach
