#include "compiler/symbols/fixes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/nearest.h"
#include "compiler/symbols/candidates.h"
#include "compiler/symbols/facets.h"

#define MAX_QUOTED 40
#define MAX_FIXES 12

static void
clear_fix (gpointer data)
{
  g_free (((NornFix *) data)->title);
  norn_patch_free (((NornFix *) data)->patch);
}

/* Takes `fix`. */
static void
add_fix (GArray *fixes, NornFix fix)
{
  for (guint i = 0; i < fixes->len && fix.title != NULL; i++)
    if (g_str_equal (g_array_index (fixes, NornFix, i).title, fix.title))
      g_clear_pointer (&fix.title, g_free);
  if (fix.title != NULL)
    g_array_append_val (fixes, fix);
  else
    clear_fix (&fix);
}

static char *
shorten (const char *text, gsize length)
{
  gboolean is_string = length > 1 && text[0] == '"' && text[length - 1] == '"';
  g_autofree char *whole = g_strndup (text + is_string, length - 2 * (gsize) is_string);

  g_strdelimit (whole, "\r\n\t", ' ');
  if (g_utf8_strlen (whole, -1) <= MAX_QUOTED)
    return g_steal_pointer (&whole);
  *g_utf8_offset_to_pointer (whole, MAX_QUOTED) = '\0';
  return g_strconcat (whole, "…", NULL);
}

static void
add_replacement (GArray *fixes, const NornSource *source, guint start, guint end, const char *text)
{
  g_autofree char *old = shorten (norn_source_text (source) + start, end - start);
  g_autofree char *new = shorten (text, strlen (text));
  NornFix fix = { start == end    ? g_strdup_printf (_ ("Insert “%s”"), new)
                  : *text == '\0' ? g_strdup_printf (_ ("Remove “%s”"), old)
                                  : g_strdup_printf (_ ("Change to “%s”"), new),
                  norn_patch_new () };

  norn_patch_replace (fix.patch, source, start, end, text);
  add_fix (fixes, fix);
}

/* Whether something gives it a meaning where it stands. */
static gboolean
is_given (const NornSymbolIndex *index, const NornMention *mention)
{
  const NornIndexedSymbol *symbol = norn_mention_symbol (index, mention);
  const NornMention *owner = norn_mention_owner (index, mention);

  if (mention->notation == NORN_NOTATION_QUEST || mention->notation == NORN_NOTATION_MOVE)
    return norn_symbol_find_declaration (index, symbol) != NULL;
  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      if (at->role <= NORN_MENTION_SETS && (at != mention || mention->kind != NORN_KIND_LOCAL)
          && (mention->kind != NORN_KIND_LABEL || owner == NULL || at->owner == NORN_NONE
              || index->mentions[at->owner].symbol == owner->symbol))
        return TRUE;
    }
  return symbol->is_built_in;
}

static void
add_nearest (GArray *fixes, const NornSymbolIndex *index, const NornMention *mention)
{
  g_autoptr (GArray) candidates = norn_list_candidates (index, mention);
  const char *text = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, mention->name, NULL);
  for (guint i = 0; i < candidates->len; i++)
    {
      const NornCandidate *at = &g_array_index (candidates, NornCandidate, i);

      if (!g_str_equal (at->name, mention->name) && norn_nearest_offer (&nearest, at->name)
          && nearest.best == at->name)
        text = at->text;
    }
  if (text != NULL)
    add_replacement (fixes, norn_mention_source (index, mention), mention->start, mention->end,
                     text);
}

static void
mend_mention (GArray *fixes, const NornSymbolIndex *index, const NornMention *mention,
              gboolean has_fix)
{
  NornFix fix;

  if (is_given (index, mention))
    return;
  if (!has_fix)
    add_nearest (fixes, index, mention);
  fix.patch = norn_patch_new ();
  fix.title = norn_declare_mention (index, mention, fix.patch);
  add_fix (fixes, fix);
}

static void
mend_problem (GArray *fixes, const NornSymbolIndex *index, const NornDiagnostic *problem)
{
  NornSpan span = problem->span;
  const NornMention *last = NULL;

  if (problem->fix != NULL)
    add_replacement (fixes, g_ptr_array_index (index->sources, span.file), span.start, span.end,
                     problem->fix);
  /* Past any sign or quotes. */
  for (guint byte = span.start; byte < MIN (span.end, span.start + 3) && last == NULL; byte++)
    last = norn_symbol_index_at (index, span.file, byte + 1);
  if (last == NULL || last->end > span.end)
    return;
  if (last->kind == NORN_KIND_LABEL && last->owner != NORN_NONE)
    mend_mention (fixes, index, norn_mention_owner (index, last), FALSE);
  mend_mention (fixes, index, last, problem->fix != NULL);
}

GArray *
norn_list_fixes (const NornSymbolIndex *index, const GArray *diagnostics, guint file, guint byte)
{
  GArray *fixes = g_array_new (FALSE, FALSE, sizeof (NornFix));
  guint line = norn_source_line (g_ptr_array_index (index->sources, file), byte);

  g_array_set_clear_func (fixes, clear_fix);
  for (int by_line = 0; by_line < 2 && fixes->len == 0; by_line++)
    for (guint i = 0; i < diagnostics->len && fixes->len < MAX_FIXES; i++)
      {
        const NornDiagnostic *at = &g_array_index (diagnostics, NornDiagnostic, i);

        if (at->span.file == file
            && (by_line ? at->span.line == line : at->span.start <= byte && byte <= at->span.end))
          mend_problem (fixes, index, at);
      }
  return fixes;
}
