i18n.gettext('pegbar', preset: 'glib')
