/* Each step and each `auto` event has a line of its own, so that a change to one is a small diff.
 */
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/files.h"
#include "compiler/edits/json-edit.h"
#include "compiler/histories/pin.h"
#include "compiler/project.h"
#include "compiler/quests/lookup.h"

#define MAX_STEM_BYTES 100
/* Any reader of JSON keeps so many. */
#define MAX_DIGITS 15

static void
put_string (GString *out, const char *text)
{
  g_autofree char *quoted = norn_json_quote (text);

  g_string_append (out, quoted);
}

static void
put_value (GString *out, const char *text)
{
  const char *digits = text + (*text == '-');
  gsize count = strspn (digits, "0123456789");

  if (count > 0 && count <= MAX_DIGITS && digits[count] == '\0' && (*digits != '0' || count == 1))
    g_string_append (out, text);
  else
    put_string (out, text);
}

static void
put_key (GString *out, const char *key)
{
  if (out->str[out->len - 1] != '{')
    g_string_append (out, ", ");
  put_string (out, key);
  g_string_append (out, ": ");
}

static void
put_member (GString *out, const char *key, const char *text)
{
  if (text == NULL)
    return;
  put_key (out, key);
  put_string (out, text);
}

static guint
count_namesakes (const NornPinPairs *pairs, const char *name)
{
  guint count = 0;

  for (guint i = 0; i < pairs->count; i++)
    count += g_strcmp0 (pairs->at[i].name.text, name) == 0;
  return count;
}

static void
put_list (GString *out, const NornPinPairs *pairs, const char *name)
{
  const char *separator = "[";

  for (guint i = 0; i < pairs->count; i++)
    if (g_strcmp0 (pairs->at[i].name.text, name) == 0)
      {
        put_value (g_string_append (out, separator), pairs->at[i].value.text);
        separator = ", ";
      }
  g_string_append_c (out, ']');
}

static void
put_pairs (GString *out, const char *key, const NornPinPairs *pairs)
{
  g_autoptr (GHashTable) seen = NULL;

  if (pairs->count == 0)
    return;
  seen = g_hash_table_new (g_str_hash, g_str_equal);
  put_key (out, key);
  g_string_append_c (out, '{');
  for (const NornPinPair *pair = pairs->at; pair < pairs->at + pairs->count; pair++)
    if (g_hash_table_add (seen, pair->name.text))
      {
        put_key (out, pair->name.text);
        if (count_namesakes (pairs, pair->name.text) > 1)
          put_list (out, pairs, pair->name.text);
        else
          put_value (out, pair->value.text);
      }
  g_string_append_c (out, '}');
}

static void put_steps (GString *out, const NornPinSteps *steps, int indent);

static void
put_step (GString *out, const NornPinStep *step, int indent)
{
  static const char *const keys[] = { "event", "play", "move", "tick", "tag", "do" };

  g_string_append_c (out, '{');
  if (step->kind == NORN_PIN_TICK)
    g_string_append (out, "\"tick\": true");
  else
    put_member (out, keys[step->kind], step->what.text);
  if (step->arguments.count > 0)
    put_list (g_string_append (out, ", \"with\": "), &step->arguments, NULL);
  put_member (out, "in", step->storyline.text);
  if (step->kind == NORN_PIN_EDIT && step->effect == NORN_EFFECT_CLEAR)
    g_string_append (out, ", \"clear\": true");
  else
    put_member (out, step->kind == NORN_PIN_EDIT ? norn_pin_effect_key (step->effect) : "card",
                step->label.text);
  put_pairs (out, "cast", &step->cast);
  put_pairs (out, "rolls", &step->rolls);
  put_member (out, "outcome", step->outcome.text);
  if (step->autos.count > 0)
    put_steps (g_string_append (out, ", \"then\": "), &step->autos, indent);
  g_string_append_c (out, '}');
}

static void
begin_item (GString *out, guint index, int indent)
{
  g_string_append_printf (out, "%s\n%*s", index > 0 ? "," : "[", indent + 2, "");
}

static void
end_items (GString *out, guint count, int indent)
{
  if (count > 0)
    g_string_append_printf (out, "\n%*s]", indent, "");
  else
    g_string_append (out, "[]");
}

static void
put_steps (GString *out, const NornPinSteps *steps, int indent)
{
  for (guint i = 0; i < steps->count; i++)
    {
      begin_item (out, i, indent);
      put_step (out, &steps->at[i], indent + 2);
    }
  end_items (out, steps->count, indent);
}

static void
put_expectation (GString *out, const NornExpectation *expectation)
{
  static const char *const keys[] = { "holds", "quest", "ending" };

  g_string_append_c (out, '{');
  if (expectation->what.text == NULL)
    g_string_append (out, "\"ending\": null");
  put_member (out, keys[expectation->kind], expectation->what.text);
  put_member (out, "outcome", expectation->outcome.text);
  if (expectation->kind == NORN_EXPECT_QUEST)
    put_member (out, "status", norn_quest_status_key (expectation->status));
  g_string_append_c (out, '}');
}

char *
norn_pin_write_step (const NornPinStep *step)
{
  GString *out = g_string_new (NULL);

  put_step (out, step, 0);
  return g_string_free (out, FALSE);
}

char *
norn_pin_write (const NornPin *pin)
{
  GString *out = g_string_new ("{\n  \"format\": " G_STRINGIFY (NORN_PIN_FORMAT) ",\n  \"name\": ");

  put_string (out, pin->name);
  g_string_append_printf (out, ",\n  \"seed\": %" G_GUINT64_FORMAT, pin->seed);
  if (pin->no_repeat)
    g_string_append (out, ",\n  \"no_repeat\": true");
  if (pin->init.text != NULL)
    put_string (g_string_append (out, ",\n  \"init\": "), pin->init.text);
  if (pin->start.autos.count > 0)
    put_steps (g_string_append (out, ",\n  \"start\": "), &pin->start.autos, 2);
  put_steps (g_string_append (out, ",\n  \"steps\": "), &pin->steps, 2);
  g_string_append (out, ",\n  \"expect\": ");
  for (guint i = 0; i < pin->expectations->len; i++)
    {
      begin_item (out, i, 2);
      put_expectation (out, &g_array_index (pin->expectations, NornExpectation, i));
    }
  end_items (out, pin->expectations->len, 2);
  return g_string_free (g_string_append (out, "\n}\n"), FALSE);
}

char *
norn_pin_locate (const char *folder, const char *name)
{
  g_autoptr (GString) stem = g_string_new (NULL);
  gboolean has_gap = FALSE;

  for (; *name != '\0' && stem->len < MAX_STEM_BYTES; name = g_utf8_next_char (name))
    {
      gunichar letter = g_utf8_get_char (name);
      gboolean is_kept = g_unichar_isalnum (letter) || g_unichar_ismark (letter);

      if (is_kept && has_gap && stem->len > 0)
        g_string_append_c (stem, '-');
      if (is_kept)
        g_string_append_unichar (stem, g_unichar_tolower (letter));
      has_gap = !is_kept;
    }
  g_string_append (stem, stem->len > 0 ? NORN_HISTORY_SUFFIX : "pinned" NORN_HISTORY_SUFFIX);
  return g_build_filename (folder, NORN_HISTORIES_FOLDER, stem->str, NULL);
}

gboolean
norn_pin_save (const NornPin *pin, const char *path, gboolean replaces, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_filename_display_basename (path);
  g_autofree char *target = norn_follow_links (path), *text = norn_pin_write (pin);
  g_autoptr (GString) contents = g_string_new (text);
  g_autofree char *failure = NULL;
  GStatBuf status;
  gboolean exists = g_stat (target, &status) == 0;

  if ((exists || g_file_test (path, G_FILE_TEST_IS_SYMLINK)) && !replaces)
    return norn_refuse_edit (error, _ ("“%s” is pinned already. Choose another name."), name);
  if (exists)
    failure = g_strdup (norn_explain_unwritable (target, &status));
  else if (g_mkdir_with_parents (folder, 0777) != 0)
    failure = g_strdup (g_strerror (errno));
  if (failure == NULL)
    failure = norn_write_file (target, contents, exists ? &status : NULL);
  return failure == NULL
         || norn_refuse_edit (error, _ ("“%s” could not be written: %s"), name, failure);
}
