#include "compiler/export/output.h"

#include <string.h>

/* Leaves room for a number and a suffix in the 255 bytes that file systems allow. */
#define MAX_NAME_BYTES 200

static void
clear_file (gpointer data)
{
  NornOutputFile *file = data;

  g_free (file->path);
  g_bytes_unref (file->bytes);
}

NornOutput *
norn_output_new (void)
{
  NornOutput *self = g_new (NornOutput, 1);

  self->files = g_array_new (FALSE, FALSE, sizeof (NornOutputFile));
  g_array_set_clear_func (self->files, clear_file);
  norn_diagnostics_init (&self->refusals);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
norn_output_free (NornOutput *output)
{
  g_array_unref (output->files);
  norn_diagnostics_clear (&output->refusals);
  g_hash_table_unref (output->names);
  g_free (output);
}

void
norn_output_add (NornOutput *output, const char *path, GBytes *bytes)
{
  NornOutputFile file = { g_strdup (path), bytes };

  g_array_append_val (output->files, file);
}

void
norn_output_add_text (NornOutput *output, const char *path, GString *text)
{
  norn_output_add (output, path, g_string_free_to_bytes (text));
}

/* Windows keeps these for devices, whatever suffix follows. */
static gboolean
is_device (const char *name)
{
  return g_regex_match_simple ("^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\.|$)", name,
                               G_REGEX_CASELESS, 0);
}

static char *
make_safe (const char *name)
{
  GString *safe = g_string_new (is_device (name) || *name == '\0' ? "_" : "");

  for (const char *at = name; *at != '\0' && safe->len < MAX_NAME_BYTES; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (g_unichar_iscntrl (character) || strchr ("/\\:*?\"<>|", *at) != NULL)
        character = '_';
      g_string_append_unichar (safe, character);
    }
  if (safe->str[0] == '.')
    safe->str[0] = '_';
  if (strchr (". ", safe->str[safe->len - 1]) != NULL)
    safe->str[safe->len - 1] = '_';
  return g_string_free (safe, FALSE);
}

char *
norn_output_make_name (NornOutput *output, const char *name)
{
  g_autofree char *safe = make_safe (name);
  char *unique = g_strdup (safe);

  for (guint number = 2; !g_hash_table_add (output->names, g_utf8_casefold (unique, -1)); number++)
    {
      g_free (unique);
      unique = g_strdup_printf ("%s-%u", safe, number);
    }
  return unique;
}
