/* Adds and removes whole statements. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/entish/pen.h"

/* The end of a statement's line, past any comments; or its own end, if another follows it there. */
static guint
find_end_of_line (const char *text, const NornEntishPlace *place)
{
  for (guint at = place->end;;)
    {
      const char *closing;

      at += strspn (text + at, " \t");
      if (g_str_has_prefix (text + at, "//"))
        return norn_line_end (text, at);
      if (text[at] == '\0' || norn_is_line_end (text[at]))
        return at;
      closing = g_str_has_prefix (text + at, "/*") ? strstr (text + at + 2, "*/") : NULL;
      if (closing == NULL || closing >= text + place->passage.end)
        return place->end;
      at = closing + 2 - text;
    }
}

static void
insert (const NornEntishPen *pen, guint at, const char *before, const char *lines,
        const char *joint, const char *after, gboolean goes)
{
  g_auto (GStrv) each = g_strsplit (lines, "\n", -1);
  g_autofree char *joined = g_strjoinv (joint, each);
  g_autofree char *text = g_strconcat (before, joined, after, NULL);

  norn_patch_replace (pen->patch, pen->source, at, at, text);
  if (goes)
    norn_patch_go_to (pen->patch, pen->source, at, strlen (before));
}

/* That of the line of a byte, unless it lacks the passage's marks of block quotes. */
static char *
write_line_break (const char *text, guint byte, NornPassage passage)
{
  g_autofree char *margin = norn_entish_margin (text, byte);
  GString *line_break = g_string_new ("\n");
  guint quotes = passage.quotes;

  norn_skip_quotes (margin, &quotes);
  if (quotes == passage.quotes && strchr (norn_skip_quotes (margin, &quotes), '>') == NULL)
    g_string_append (line_break, margin);
  else
    for (guint i = 0; i < passage.quotes; i++)
      g_string_append (line_break, "> ");
  return g_string_free (line_break, FALSE);
}

static void
add_after (const NornEntishPen *pen, const NornEntishPlace *after, const char *lines, gboolean goes)
{
  const char *text = norn_source_text (pen->source);
  guint at = find_end_of_line (text, after);
  g_autofree char *joint = text[at] == '\0' || norn_is_line_end (text[at])
                               ? write_line_break (text, after->start, after->passage)
                               : g_strdup (" ");

  insert (pen, at, joint, lines, joint, "", goes);
}

static void
add_to_passage (const NornEntishPen *pen, NornPassage passage, const char *lines, gboolean goes)
{
  const char *text = norn_source_text (pen->source);
  gboolean is_on_new_line = passage.end == 0 || norn_is_line_end (text[passage.end - 1]);
  g_autofree char *joint =
      write_line_break (text, passage.end + strspn (text + passage.end, " \t>"), passage);

  insert (pen, passage.end, joint + is_on_new_line, lines, joint, is_on_new_line ? "\n" : "", goes);
}

static gboolean
add_fence (const NornEntishPen *pen, const char *lines, gboolean goes, GError **error)
{
  guint length = norn_source_length (pen->source);
  const char *opening = "\n\n```entish\n";
  g_autoptr (NornSource) patched = NULL;
  g_autoptr (GArray) passages = NULL;

  opening += length == 0 ? 2 : norn_is_line_end (norn_source_text (pen->source)[length - 1]);
  insert (pen, length, opening, lines, "\n", "\n```\n", goes);
  patched = norn_patch_apply (pen->patch, pen->source);
  passages = norn_find_passages (patched);
  return passages->len > 0
         || norn_refuse_edit (
             error, _ ("This file ends within a code block or a comment. Close that first."));
}

gboolean
norn_entish_add_statements (const NornEntishPen *pen, const NornEntishPlace *after,
                            const char *lines, gboolean goes, GError **error)
{
  g_autoptr (GArray) passages = after == NULL ? norn_find_passages (pen->source) : NULL;

  if (after != NULL)
    add_after (pen, after, lines, goes);
  else if (passages->len > 0)
    add_to_passage (pen, g_array_index (passages, NornPassage, passages->len - 1), lines, goes);
  else
    return add_fence (pen, lines, goes, error);
  return TRUE;
}

static gboolean
has_comment (const NornEntishStatement *statement)
{
  for (guint i = 1; i < statement->tokens->len; i++)
    {
      const NornEntishToken *token = norn_entish_token (statement, i);

      if (memchr (statement->text + token[-1].end, '/', token->start - token[-1].end) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Where the replacements before a byte end. */
static guint
find_floor (const NornEntishPen *pen, guint byte)
{
  const NornFilePatch *file = norn_patch_find (pen->patch, norn_source_path (pen->source));

  for (guint i = file != NULL ? file->splices->len : 0; i-- > 0;)
    if (g_array_index (file->splices, NornSplice, i).end <= byte)
      return g_array_index (file->splices, NornSplice, i).end;
  return 0;
}

void
norn_entish_remove_statement (const NornEntishPen *pen, const NornEntishStatement *statement)
{
  const char *text = statement->text;
  guint start = statement->place.start, end = statement->place.end;
  guint floor = find_floor (pen, start), line = start, next = end + strspn (text + end, " \t");
  gboolean is_first;

  if (has_comment (statement))
    {
      norn_entish_cut (pen, statement, start, end, "");
      return;
    }
  while (line > floor && strchr (" \t>", text[line - 1]) != NULL)
    line--;
  is_first = line == 0 || norn_is_line_end (text[line - 1]);
  if (text[next] != '\0' && !norn_is_line_end (text[next]))
    end = next;
  else if (is_first)
    {
      start = line;
      end = norn_next_line (text, next);
    }
  else
    while (start > line && text[start - 1] != '>')
      start--;
  norn_patch_replace (pen->patch, pen->source, start, end, "");
}
