/* A line is folded one *cluster* at a time: a character with the marks that follow it. A match
 * begins and ends where a cluster does, so it maps back to the line. */
#include "app/model/text-search.h"

#include <string.h>

#include "compiler/symbols/facets.h"

#define CHARS_BEFORE 24
#define CHARS_AFTER 80
#define WITHIN_CLUSTER G_MAXUINT

typedef struct
{
  GString *text;
  GArray *origins; /* for each byte and the end: where its cluster began, or WITHIN_CLUSTER */
} Folded;

static Folded
make_folded (void)
{
  return (Folded){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (guint)) };
}

static void
clear_folded (Folded *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->origins);
}

static void
append_cluster (GString *text, const char *start, const char *end)
{
  g_autofree char *plain = NULL, *folded = NULL;

  if (end == start + 1)
    {
      g_string_append_c (text, g_ascii_tolower (*start));
      return;
    }
  plain = g_utf8_normalize (start, end - start, G_NORMALIZE_ALL);
  folded = g_utf8_casefold (plain, -1);
  g_string_append (text, folded);
}

static void
fold (Folded *self, const char *line, guint length)
{
  g_string_truncate (self->text, 0);
  g_array_set_size (self->origins, 0);
  for (guint at = 0; at < length;)
    {
      const char *end = g_utf8_next_char (line + at);

      while (end < line + length && (guchar) *end >= 0x80
             && g_unichar_combining_class (g_utf8_get_char (end)) != 0)
        end = g_utf8_next_char (end);
      append_cluster (self->text, line + at, end);
      for (guint origin = at; self->origins->len < self->text->len; origin = WITHIN_CLUSTER)
        g_array_append_val (self->origins, origin);
      at = end - line;
    }
  g_array_append_val (self->origins, length);
}

static void
take_excerpt (NornMatch *match, const char *line, guint length, guint start, guint end)
{
  const char *first = line + MIN (strspn (line, " \t"), start), *from = line + start;
  const char *to = line + end;
  GString *excerpt;

  for (guint i = 0; i < CHARS_BEFORE && from > first; i++)
    from = g_utf8_prev_char (from);
  for (guint i = 0; i < CHARS_AFTER && to < line + length; i++)
    to = g_utf8_next_char (to);
  excerpt = g_string_new (from > first ? "…" : "");
  match->mark_start = excerpt->len + (line + start - from);
  match->mark_end = match->mark_start + end - start;
  match->excerpt = g_string_free (g_string_append_len (excerpt, from, to - from), FALSE);
}

static void
search_source (const NornSource *source, guint file, const GString *sought, GArray *matches,
               GCancellable *cancellable)
{
  const char *text = norn_source_text (source);
  Folded folded = make_folded ();

  for (const char *line = text; *line != '\0' && !g_cancellable_is_cancelled (cancellable);
       line += strspn (line, "\r\n"))
    {
      guint length = strcspn (line, "\r\n"), base = line - text;

      fold (&folded, line, length);
      for (const char *at = folded.text->str;
           matches->len < NORN_MAX_MATCHES && (at = strstr (at, sought->str)) != NULL; at++)
        {
          const guint *origins = &g_array_index (folded.origins, guint, at - folded.text->str);
          guint start = origins[0], end = origins[sought->len];
          NornMatch match = { file };

          if (start == WITHIN_CLUSTER || end == WITHIN_CLUSTER)
            continue;
          match.line = norn_source_line (source, base + start);
          match.start = norn_source_position (source, base + start).offset;
          match.end = match.start + g_utf8_strlen (line + start, end - start);
          take_excerpt (&match, line, length, start, end);
          g_array_append_val (matches, match);
          at += sought->len - 1;
        }
      line += length;
    }
  clear_folded (&folded);
}

static void
clear_match (gpointer match)
{
  g_free (((NornMatch *) match)->excerpt);
}

GArray *
norn_search_files (GPtrArray *paths, GHashTable *unsaved, const char *text,
                   GCancellable *cancellable)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (NornMatch));
  Folded sought = make_folded ();

  g_array_set_clear_func (matches, clear_match);
  fold (&sought, text, strlen (text));
  for (guint file = 0; file < paths->len && sought.text->len > 0 && matches->len < NORN_MAX_MATCHES
                       && !g_cancellable_is_cancelled (cancellable);
       file++)
    {
      const char *path = g_ptr_array_index (paths, file);
      GBytes *bytes = g_hash_table_lookup (unsaved, path);
      g_autoptr (NornSource) source = NULL;

      if (bytes == NULL && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;
      source = bytes != NULL ? norn_source_new (path, bytes) : norn_source_load (path);
      search_source (source, file, sought.text, matches, cancellable);
    }
  clear_folded (&sought);
  return matches;
}

GArray *
norn_list_usages (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (NornMatch));

  g_array_set_clear_func (matches, clear_match);
  for (guint i = 0; symbol != NULL && i < MIN (symbol->count, NORN_MAX_MATCHES); i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];
      const NornSource *source = norn_mention_source (index, at);
      NornPosition place = norn_source_position (source, at->start);
      guint base = norn_source_line_start (source, place.line);
      const char *line = norn_source_text (source) + base;
      NornMatch match = { at->file, place.line, place.offset,
                          norn_source_position (source, at->end).offset,
                          .role = norn_mention_describe_role (at) };

      take_excerpt (&match, line, strcspn (line, "\r\n"), at->start - base, at->end - base);
      g_array_append_val (matches, match);
    }
  return matches;
}
