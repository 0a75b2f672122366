# Man pages and shell completion are made from each program's --help, so they cannot fall behind it.
datadir = get_option('datadir')

if meson.can_run_host_binaries()
  foreach name, program : {'pegbar': pegbar, 'pegbar-cli': pegbar_cli}
    custom_target(name + '-help',
      input: ['generate.py', name + '.1.in', '../desktop' / app_id + '.metainfo.xml.in'],
      output: [name + '.1', name + '.bash', '_' + name, name + '.fish'],
      command: [find_program('python3'), '-B', '@INPUT0@', program, '@INPUT1@', '@INPUT2@', '@OUTDIR@'],
      depend_files: ['bash.py', 'fish.py', 'man.py', 'usage.py', 'zsh.py'],
      install: true,
      install_dir: [
        get_option('mandir') / 'man1',
        datadir / 'bash-completion/completions',
        datadir / 'zsh/site-functions',
        datadir / 'fish/vendor_completions.d',
      ],
    )
  endforeach
endif

install_data('../../README.md', install_dir: datadir / 'doc/pegbar')
install_subdir('../../docs', install_dir: datadir / 'doc/pegbar/docs', strip_directory: true)
