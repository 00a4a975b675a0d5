/* Every action that a designer can ask for by name, and its keys. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *action; /* detailed */
  const char *title;  /* untranslated */
  const char *keys;   /* or NULL */
} NornCommand;

/* It ends in one without an action. */
const NornCommand *norn_list_commands (void);
void norn_bind_command_keys (GtkApplication *application);

/* `text`, unless NULL, is the parameter of an action that names none. */
void norn_activate_detailed (GtkWidget *widget, const char *detailed, const char *text);
