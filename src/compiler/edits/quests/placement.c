/* Where declarations go. LibMozok takes a name only below its declaration, and a quest has only the
 * members of a type or a group that are above it, so each goes as high as its kind belongs. */
#include <string.h>

#include "compiler/edits/quests/edits.h"

/* `start` begins a line, and not the first. */
static guint
previous_line (const char *text, guint start)
{
  return norn_line_start (
      text, start - (start > 1 && strncmp (text + start - 2, "\r\n", 2) == 0 ? 2 : 1));
}

guint
norn_skip_blanks (const char *text, guint at)
{
  while (!norn_is_line_end (text[at]) && g_unichar_isspace (g_utf8_get_char (text + at)))
    at = g_utf8_next_char (text + at) - text;
  return at;
}

static guint
depth_of (const char *text, guint at)
{
  guint start = norn_line_start (text, at);

  return norn_skip_blanks (text, start) - start;
}

static char
first_of (const char *text, guint line)
{
  return text[norn_skip_blanks (text, line)];
}

guint
norn_block_end (const char *text, guint head, guint at)
{
  for (guint next = norn_next_line (text, at);
       first_of (text, next) == '#' && depth_of (text, next) > depth_of (text, head);
       next = norn_next_line (text, at))
    at = next;
  return norn_line_end (text, at);
}

guint
norn_block_start (const char *text, guint at)
{
  guint start = norn_line_start (text, at);

  while (start > 0 && first_of (text, previous_line (text, start)) == '#'
         && depth_of (text, previous_line (text, start)) == depth_of (text, at))
    start = previous_line (text, start);
  return start;
}

static guint
count_blank_lines_above (const char *text, guint start)
{
  guint count = 0;

  while (start > 0 && norn_is_line_end (first_of (text, start = previous_line (text, start))))
    count++;
  return count;
}

static gboolean
is_block (NornEntryKind kind)
{
  return kind == NORN_ENTRY_LIST || kind >= NORN_ENTRY_ACTION;
}

/* Whether an entry must stay above a new one. */
static gboolean
is_needed (const NornQuestSyntax *syntax, const NornEntry *entry, NornEntryKind kind,
           NornSymbol type)
{
  if (is_block (kind))
    return entry->kind < kind || kind == NORN_ENTRY_QUEST;
  return entry->kind == NORN_ENTRY_TYPE && syntax->words.at[entry->words.start].value == type;
}

/* How well a new declaration would stand below an entry; 0 for not at all. */
static guint
rate_neighbour (const NornQuestSyntax *syntax, const NornEntry *entry, NornEntryKind kind,
                NornSymbol type)
{
  if (entry->kind != kind)
    return entry->kind < kind;
  return 2
         + (norn_range_length (entry->words) > 1
            && syntax->words.at[entry->words.start + 1].value == type);
}

/* The entry that a new one follows, among the first `count`; or NULL. */
static const NornEntry *
find_anchor (const NornQuestSyntax *syntax, guint count, NornEntryKind kind, NornSymbol type)
{
  const NornEntry *entries = syntax->entries.at, *anchor = NULL;
  guint first = 0, best = 1;

  for (guint i = 0; i < count; i++)
    if (is_needed (syntax, &entries[i], kind, type))
      {
        anchor = &entries[i];
        first = i + 1;
      }
  for (guint i = first; i < count && !(is_block (entries[i].kind) && entries[i].kind != kind); i++)
    if (rate_neighbour (syntax, &entries[i], kind, type) >= best)
      {
        anchor = &entries[i];
        best = rate_neighbour (syntax, anchor, kind, type);
      }
  return anchor;
}

/* What comes before a file's first declaration. */
static char *
write_opening (const NornSource *source)
{
  const char *text = norn_source_text (source);
  guint length = norn_source_length (source);
  g_autofree char *stem = NULL, *name = NULL;

  if (length > 0 && !norn_is_line_end (text[length - 1]))
    return g_strdup ("\n\n");
  if (length > 0)
    return g_strdup (count_blank_lines_above (text, length) > 0 ? "" : "\n");
  stem = g_path_get_basename (norn_source_name (source));
  stem[strcspn (stem, ".")] = '\0';
  name = norn_quest_spell (stem, NORN_ENTRY_OBJECT, NULL, NULL);
  return g_strdup_printf ("version 1 0\nproject %s\n\n", name != NULL ? name : "quests");
}

NornLanding
norn_spot_declare (const NornQuestSpot *spot, NornEntryKind kind, const char *needed,
                   const char *text, NornPatch *patch)
{
  const NornQuestDraft *draft = spot->draft;
  const NornSource *source = norn_draft_source (draft, spot->owner);
  const NornQuestSyntax *syntax =
      spot->owner != NULL ? spot->owner->syntax : draft->linker->syntaxes[draft->file];
  const char *old = norn_source_text (source), *after = "";
  const NornEntry *anchor = find_anchor (
      syntax, spot->owner != NULL ? spot->owner->entry - syntax->entries.at : syntax->entries.count,
      kind,
      needed != NULL ? norn_catalog_find_symbol (&draft->build.program->catalog, needed)
                     : NORN_NONE);
  g_autofree char *before = NULL, *whole = NULL;
  guint at;

  if (anchor != NULL)
    {
      guint blanks = count_blank_lines_above (old, norn_block_start (old, anchor->span.start));

      at = norn_block_end (old, anchor->span.start, anchor->span.end);
      blanks = is_block (kind) ? CLAMP (blanks, 1, 2) : anchor->kind != kind;
      before = g_strnfill (blanks + 1, '\n');
    }
  else if (syntax->entries.count > 0)
    {
      at = norn_block_start (old, syntax->entries.at->span.start);
      before = g_strdup ("");
      after = syntax->entries.at->kind == kind && !is_block (kind) ? "\n" : "\n\n";
    }
  else
    {
      at = norn_source_length (source);
      before = write_opening (source);
      after = "\n";
    }
  whole = g_strconcat (before, text, after, NULL);
  norn_patch_replace (patch, source, at, at, whole);
  return (NornLanding){ at, strlen (before) };
}

void
norn_spot_undeclare (const NornQuestSpot *spot, NornPatch *patch)
{
  const char *text = norn_source_text (norn_draft_source (spot->draft, spot->owner));
  NornSpan span = spot->owner->entry->span;
  guint start = norn_line_start (text, span.start);
  guint last = is_block (spot->owner->entry->kind) ? norn_block_end (text, span.start, span.end)
                                                   : norn_line_end (text, span.end);
  guint end = norn_next_line (text, last), blanks = count_blank_lines_above (text, start);
  guint comment = span.start + strcspn (text + span.start, "#\r\n");

  if (text[comment] == '#')
    {
      norn_spot_replace (spot, span.start, comment, "", patch);
      norn_spot_replace (spot, norn_line_end (text, comment), last, "", patch);
      return;
    }
  /* Of the gaps above it and below it, one is enough. */
  for (; blanks > 0 && (text[end] == '\0' || norn_is_line_end (first_of (text, end))); blanks--)
    if (text[end] == '\0')
      start = previous_line (text, start);
    else
      end = norn_next_line (text, end);
  norn_spot_replace (spot, start, end, "", patch);
}
