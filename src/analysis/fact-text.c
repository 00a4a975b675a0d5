#include "analysis/fact-text.h"

#include <math.h>
#include <string.h>

#include "analysis/grid.h"
#include "runtime/ties/overlap.h"

const char *
norn_find_end_of_field (const char *at)
{
  gboolean is_quoted = FALSE;

  for (guint depth = 0; *at != '\0' && (is_quoted || depth > 0 || strchr (",)", *at) == NULL); at++)
    if (*at == '"')
      is_quoted = !is_quoted;
    else if (is_quoted)
      at += *at == '\\';
    else
      depth += (*at == '(') - (*at == ')');
  return at;
}

GStrv
norn_split_fields (const char *fact)
{
  GPtrArray *fields = g_ptr_array_new ();

  for (const char *at = strchr (fact, '('), *end; at != NULL && (*at == '(' || *at == ',');
       at = end)
    {
      end = norn_find_end_of_field (at + 1);
      g_ptr_array_add (fields, g_strstrip (g_strndup (at + 1, end - at - 1)));
    }
  g_ptr_array_add (fields, NULL);
  return (GStrv) g_ptr_array_free (fields, FALSE);
}

static char *
write_pattern (const char *relation, gsize length, GStrv fields)
{
  g_autofree char *joined = g_strjoinv (", ", fields);

  return g_strdup_printf ("%.*s(%s)", (int) length, relation, joined);
}

char *
norn_pattern_of_fact (const char *fact)
{
  g_auto (GStrv) fields = norn_split_fields (fact);

  for (char **field = fields; *field != NULL; field++)
    if (!isnan (norn_read_number (*field)))
      g_strlcpy (*field, "?", 2);
  return write_pattern (fact, strcspn (fact, "("), fields);
}

char *
norn_pattern_of_relation (const char *relation, guint fields)
{
  g_autofree const char **marks = g_new0 (const char *, fields + 1);

  for (guint i = 0; i < fields; i++)
    marks[i] = "?";
  return write_pattern (relation, strlen (relation), (GStrv) marks);
}

char *
norn_pattern_of_tag (const NornWorld *world, guint32 storyline, const char *tag)
{
  const NornProgram *program = norn_world_program (world);
  const NornTie *tie = norn_overlap_find_tag (program, tag);

  return tie != NULL
             ? g_strdup_printf ("%s(%s%s?)", norn_catalog_text (&program->catalog, tie->name),
                                norn_world_storyline (world, storyline).name,
                                storyline != NORN_MAIN ? ", " : "")
             : NULL;
}
