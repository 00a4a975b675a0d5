/* Finds the symbols that never end. */
#include <glib/gi18n-lib.h>

#include "compiler/story/checker.h"

#define MAX_NAMED_LINKS 8

/* The text that a node is sure to expand, or NORN_NONE. */
static guint32
find_expanded (const NornChecker *self, guint32 node)
{
  const NornStoryNode *at = &self->grammar->nodes.at[node];

  return at->kind == NORN_STORY_SYMBOL && !norn_checker_is_given (self, at->symbol)
             ? norn_checker_find_text (self, at->symbol)
             : NORN_NONE;
}

static void
note_ending (GArray *ending, gboolean *ends, guint32 text)
{
  if (!ends[text])
    g_array_append_val (ending, text);
  ends[text] = TRUE;
}

/* A text can end if it has no plain rule, or all that one of its rules expands can. */
static gboolean *
find_endings (const NornChecker *self)
{
  const NornGrammar *grammar = self->grammar;
  gboolean *ends = g_new0 (gboolean, grammar->texts.count);
  g_autofree guint *waits = g_new0 (guint, grammar->rules.count);
  g_autoptr (GArray) ending = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 rule = 0; rule < grammar->rules.count; rule++)
    {
      if (self->text_of[rule] == NORN_NONE)
        continue;
      for (NornRange left = grammar->rules.at[rule].nodes; left.start < left.end; left.start++)
        waits[rule] += find_expanded (self, left.start) != NORN_NONE;
      if (waits[rule] == 0)
        note_ending (ending, ends, self->text_of[rule]);
    }
  for (guint32 text = 0; text < grammar->texts.count; text++)
    if (!norn_checker_covers (self, text)
        || grammar->texts.at[text].first_plain == grammar->texts.at[text].rules.end)
      note_ending (ending, ends, text);
  for (guint i = 0; i < ending->len; i++)
    {
      guint32 text = g_array_index (ending, guint32, i), symbol = grammar->texts.at[text].symbol;
      const GArray *uses =
          norn_checker_find_text (self, symbol) == text && !norn_checker_is_given (self, symbol)
              ? self->mentions[symbol].uses
              : NULL;

      for (guint j = 0; j < norn_count_uses (uses); j++)
        if (--waits[g_array_index (uses, NornSymbolUse, j).rule] == 0)
          note_ending (ending, ends, self->text_of[g_array_index (uses, NornSymbolUse, j).rule]);
    }
  return ends;
}

/* In the last rule of a text that never ends, the first node that does not either. */
static guint32
find_endless_node (const NornChecker *self, const gboolean *ends, guint32 text)
{
  const NornGrammar *grammar = self->grammar;
  guint32 node = grammar->rules.at[grammar->texts.at[text].rules.end - 1].nodes.start;

  while (find_expanded (self, node) == NORN_NONE || ends[find_expanded (self, node)])
    node++;
  return node;
}

static void
report_cycle (NornChecker *self, const gboolean *ends, guint32 first)
{
  const NornGrammar *grammar = self->grammar;
  const char *name = norn_story_symbol_name (self->build, grammar->texts.at[first].symbol);
  g_autoptr (GString) cycle = g_string_new (name);
  guint32 text = first;
  guint links = 0;

  do
    {
      text = find_expanded (self, find_endless_node (self, ends, text));
      if (++links <= MAX_NAMED_LINKS || text == first)
        g_string_append_printf (
            cycle, " → %s",
            links == MAX_NAMED_LINKS && text != first
                ? "…"
                : norn_story_symbol_name (self->build, grammar->texts.at[text].symbol));
    }
  while (text != first);
  norn_error (&self->build->diagnostics,
              grammar->nodes.at[find_endless_node (self, ends, first)].span,
              _ ("Give it an alternative that does not lead back to it."),
              _ ("The symbol “%s” never ends: %s"), name, cycle->str);
}

/* Only the cycles are reported, not all that lead into them. */
void
norn_check_endings (NornChecker *self)
{
  g_autofree gboolean *ends = find_endings (self);
  g_autofree guint32 *walk = g_new0 (guint32, self->grammar->texts.count);

  for (guint32 start = 0; start < self->grammar->texts.count; start++)
    {
      guint32 text = start;

      if (ends[start] || walk[start] != 0)
        continue;
      for (; walk[text] == 0; text = find_expanded (self, find_endless_node (self, ends, text)))
        walk[text] = start + 1;
      if (walk[text] == start + 1)
        report_cycle (self, ends, text);
    }
}
