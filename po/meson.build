import('fs').read('LINGUAS') # so that a new language configures the build again
catalogues = i18n.gettext('pegbar', preset: 'glib', args: ['--add-location=file', '--copyright-holder=the Pegbar project'])[0]
