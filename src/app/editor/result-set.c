/* Statements do not nest, so results in the order of their starts are also in the order of their
 * ends. Edits keep both orders, and every lookup is a binary search. */
#include "app/editor/result-set.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "app/editor/ranges.h"

#define MAX_SUMMARY_CHARS 400
#define MAX_DESCRIBED 5
/* A tooltip cannot scroll. */
#define MAX_DETAIL_LINES 20
#define MAX_DETAIL_CHARS 1500

struct NornResultSet
{
  NornPlacedResult *items;
  guint count;
  GStringChunk *strings;
};

static void
clear_set (gpointer data)
{
  NornResultSet *self = data;

  g_free (self->items);
  g_string_chunk_free (self->strings);
}

static int
compare_places (const void *a, const void *b)
{
  const NornPlacedResult *left = a, *right = b;

  if (left->result.start != right->result.start)
    return left->result.start < right->result.start ? -1 : 1;
  return left->index < right->index ? -1 : 1;
}

/* Keeps only as much as can be shown. */
static const char *
keep_text (NornResultSet *self, const char *text, guint max_lines, guint max_chars)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *cut = NULL;
  char *end = g_strchomp (valid);

  for (guint lines = 1, chars = 0; *end != '\0'; end = g_utf8_next_char (end))
    if (++chars > max_chars || (*end == '\n' && ++lines > max_lines))
      {
        *end = '\0';
        cut = g_strconcat (valid, "…", NULL);
        break;
      }
  return g_string_chunk_insert (self->strings, cut != NULL ? cut : valid);
}

static guint
count_before (NornResultSet *self, guint64 offset, gboolean by_end)
{
  guint low = 0, high = self->count;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const NornEditorResult *result = &self->items[middle].result;

      if ((by_end ? result->end : result->start) < offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static NornResultRun
run_between (NornResultSet *self, guint first, guint end)
{
  if (first >= end)
    return (NornResultRun){ NULL, 0 };
  return (NornResultRun){ self->items + first, end - first };
}

static const char *
kind_title (NornEditorResultKind kind)
{
  if (kind == NORN_EDITOR_RESULT_UNUSED)
    return _ ("Never in the forecast");
  if (kind == NORN_EDITOR_RESULT_ANSWERS)
    return _ ("Result");
  return kind == NORN_EDITOR_RESULT_PASSED ? _ ("This claim holds")
                                           : _ ("This claim does not hold");
}

NornResultSet *
norn_result_set_new (const NornEditorResult *results, guint count)
{
  NornResultSet *self = g_rc_box_new0 (NornResultSet);

  self->items = g_new (NornPlacedResult, count);
  self->strings = g_string_chunk_new (4096);
  for (guint i = 0; i < count; i++)
    {
      NornEditorResult result = results[i];

      if (result.start >= result.end)
        continue;
      result.summary =
          result.summary != NULL ? keep_text (self, result.summary, 1, MAX_SUMMARY_CHARS) : "";
      if (result.detail != NULL)
        result.detail = keep_text (self, result.detail, MAX_DETAIL_LINES, MAX_DETAIL_CHARS);
      self->items[self->count++] = (NornPlacedResult){ result, i };
    }
  if (self->count > 1)
    qsort (self->items, self->count, sizeof *self->items, compare_places);
  return self;
}

NornResultSet *
norn_result_set_ref (NornResultSet *self)
{
  return g_rc_box_acquire (self);
}

void
norn_result_set_unref (NornResultSet *self)
{
  g_rc_box_release_full (self, clear_set);
}

void
norn_result_set_follow_edit (NornResultSet *self, guint offset, guint removed, guint added)
{
  guint kept = count_before (self, offset, TRUE);

  for (guint i = kept; i < self->count; i++)
    {
      NornPlacedResult item = self->items[i];

      norn_range_follow_edit (&item.result.start, &item.result.end, offset, removed, added);
      if (item.result.start < item.result.end)
        self->items[kept++] = item;
    }
  self->count = kept;
}

NornResultRun
norn_result_set_starting (NornResultSet *self, guint start, guint end)
{
  return run_between (self, count_before (self, start, FALSE),
                      count_before (self, (guint64) end + 1, FALSE));
}

NornResultRun
norn_result_set_ending (NornResultSet *self, guint start, guint end)
{
  return run_between (self, count_before (self, start, TRUE),
                      count_before (self, (guint64) end + 1, TRUE));
}

NornResultRun
norn_result_set_touching (NornResultSet *self, guint start, guint end)
{
  return run_between (self, count_before (self, start, TRUE),
                      count_before (self, (guint64) end + 1, FALSE));
}

const NornPlacedResult *
norn_result_run_foremost (NornResultRun run)
{
  const NornPlacedResult *foremost = NULL;

  for (guint i = 0; i < run.count; i++)
    if (foremost == NULL || run.items[i].result.kind > foremost->result.kind)
      foremost = &run.items[i];
  return foremost;
}

char *
norn_result_run_summarize (NornResultRun run)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < run.count && text->len < MAX_SUMMARY_CHARS; i++)
    if (*run.items[i].result.summary != '\0')
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "",
                              run.items[i].result.summary);
  return g_string_free (text, FALSE);
}

char *
norn_result_run_describe (NornResultRun run)
{
  GString *markup;

  if (run.count == 0)
    return NULL;

  markup = g_string_new (NULL);
  for (guint i = 0; i < MIN (run.count, MAX_DESCRIBED); i++)
    {
      const NornEditorResult *result = &run.items[i].result;
      const char *text = result->detail != NULL ? result->detail : result->summary;
      g_autofree char *part =
          g_markup_printf_escaped ("%s<b>%s</b>%s%s", i > 0 ? "\n\n" : "",
                                   kind_title (result->kind), *text != '\0' ? "\n" : "", text);

      g_string_append (markup, part);
    }
  if (run.count > MAX_DESCRIBED)
    g_string_append (markup, "\n\n…");
  return g_string_free (markup, FALSE);
}
