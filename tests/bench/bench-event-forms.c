/* The CPU time to describe the forms of a ruleset with 10,000 events, and to edit by them. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/forms/form.h"

#define EVENTS 10000
#define ROUNDS 10

static const struct
{
  const char *cursor, *row;
  guint field;
  const char *value;
} cases[] = {
  { "Event 7000", "weight", 1, "2" },           { "Event 7000", "effects/0/0", 2, "calm" },
  { "Event 7000", "preconditions", 1, "t7" },   { "Event 7000", "title", 1, "" },
  { "Event 7000", "title", 0, "Another name" }, { "events", "events", 1, "" },
};

static char *
write_ruleset (void)
{
  GString *text = g_string_new ("{\n  \"events\": [\n");

  for (guint i = 0; i < EVENTS; i++)
    g_string_append_printf (text,
                            "    {\n      \"name\": \"Event %u\",\n"
                            "      \"preconditions\": {\"t%u\": \"!\"},\n"
                            "      \"effects\": {\"t%u\": \"-old; +new\"},\n"
                            "      \"weight\": 0.5\n    },\n",
                            i, i % 499, i % 500);
  return g_string_free (g_string_append (text, "  ]\n}\n"), FALSE);
}

static double
take_lap (clock_t *since)
{
  clock_t start = *since;

  *since = clock ();
  return 1e3 * (double) (*since - start) / CLOCKS_PER_SEC / ROUNDS;
}

int
main (void)
{
  g_autofree char *text = write_ruleset ();
  g_autoptr (NornCompilation) compilation = norn_compile_text ("large.json", text);
  NornFormScene scene = { norn_compilation_source (compilation, 0), .latest = compilation };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (NornForm) form = NULL;
      const NornField *field;
      clock_t since = clock ();
      double describing;

      scene.cursor = strstr (text, cases[i].cursor) - text;
      for (guint round = 0; round < ROUNDS; round++)
        {
          g_clear_pointer (&form, norn_form_free);
          form = norn_form_describe (&scene);
        }
      describing = take_lap (&since);
      field = norn_form_find_row (form, cases[i].row)->fields->pdata[cases[i].field];
      for (guint round = 0; round < ROUNDS; round++)
        norn_patch_free (norn_field_edit (field, cases[i].value, NULL));
      printf ("%-18s form %5.1f ms   edit %5.1f ms\n", field->name, describing, take_lap (&since));
    }
  return 0;
}
