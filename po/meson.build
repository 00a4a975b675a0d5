i18n.gettext('norn', preset: 'glib')
