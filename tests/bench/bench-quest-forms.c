/* The CPU time to describe the forms of a quest file with 5,000 declarations, and to edit by them.
 */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/forms/form.h"

#define OBJECTS 3000
#define ACTIONS 2000
#define REPEATS 10

static char *
write_world (void)
{
  GString *text = g_string_new ("type Place\ntype Item\nrel At(Place)\nobject key : Item\n");

  for (guint i = 0; i < OBJECTS; i++)
    g_string_append_printf (text, "object p%u : Place\n", i);
  g_string_append (text, "action Init:\n  add\n");
  for (guint i = 0; i < OBJECTS; i++)
    g_string_append_printf (text, "    At(p%u)\n", i);
  for (guint i = 0; i < ACTIONS; i++)
    g_string_append_printf (text, "action Go%u:\n  a : Place\n  pre At(a)\n  add At(p%u)\n", i, i);
  return g_string_free (g_string_append (text, "main_quest Far:\n  goal: At(p7)\n"), FALSE);
}

/* It edits by the last field of the row `key`, in the form for the text `place`. */
static void
measure (NornCompilation *compilation, const char *place, const char *key, const char *value)
{
  const NornSource *source = norn_compilation_source (compilation, 0);
  const char *text = norn_source_text (source);
  NornFormScene scene = { source, strstr (text, place) - text, NULL, compilation, compilation };
  clock_t describing = 0, editing = 0;

  for (guint i = 0; i < REPEATS; i++)
    {
      clock_t start = clock ();
      g_autoptr (NornForm) form = norn_form_describe (&scene);
      const GPtrArray *fields = norn_form_find_row (form, key)->fields;
      clock_t described = clock ();

      norn_patch_free (norn_field_edit (fields->pdata[fields->len - 1], value, NULL));
      editing += clock () - described;
      describing += described - start;
    }
  printf ("%-12s form %5.1f ms   edit of %-10s %5.1f ms\n", place,
          1e3 * (double) describing / CLOCKS_PER_SEC / REPEATS, key,
          1e3 * (double) editing / CLOCKS_PER_SEC / REPEATS);
}

int
main (void)
{
  g_autofree char *text = write_world ();
  g_autoptr (NornCompilation) compilation = norn_compile_text ("large.quest", text);

  measure (compilation, "type Place", "quests/new", "near");
  measure (compilation, "At(Place)", "words", "Item");
  measure (compilation, "action Init", "add", "At");
  measure (compilation, "action Go7:", "rem", "At");
  measure (compilation, "main_quest", "goal0", "At");
  return 0;
}
