#include "compiler/edits/quests/layout.h"

#include <string.h>

#define MAX_COLUMNS 80

/* In the order in which they are written. */
static const struct
{
  NornItemKind part;
  const char *in_action, *in_quest;
} sections[] = {
  { NORN_ITEM_OPTION, NULL, "options:" },
  { NORN_ITEM_PRE, "pre", "preconditions:" },
  { NORN_ITEM_REM, "rem" },
  { NORN_ITEM_ADD, "add" },
  { NORN_ITEM_GOAL, NULL, "goal:" },
  { NORN_ITEM_ACTIONS, NULL, "actions:" },
  { NORN_ITEM_OBJECTS, NULL, "objects:" },
  { NORN_ITEM_SUBQUESTS, NULL, "subquests:" },
  { NORN_ITEM_ASSUMED, NULL, "assumes:" },
};

/* Items as they are being written. */
typedef struct
{
  GString *text;
  const char *indent;
  const char *gap, *comma; /* before the next item, and before later ones; NULL for a new line */
  glong column;
} Run;

static guint
rank_of (NornItemKind part)
{
  guint rank = 0;

  while (rank + 1 < G_N_ELEMENTS (sections) && sections[rank].part != part)
    rank++;
  return rank;
}

static const char *
text_of (const NornQuestSpot *spot)
{
  return norn_source_text (norn_draft_source (spot->draft, spot->owner));
}

static gboolean
is_line_over (const char *text, guint at)
{
  at = norn_skip_blanks (text, at);
  return text[at] == '#' || at == norn_line_end (text, at);
}

static char *
copy_indent (const char *text, guint at)
{
  guint start = norn_line_start (text, at);

  return g_strndup (text + start, norn_skip_blanks (text, start) - start);
}

/* In the syntax's `headings`. */
static NornRange
find_headings (const NornQuestSyntax *syntax, const NornEntry *entry)
{
  NornRange range = { 0, syntax->headings.count };

  while (range.start < range.end)
    {
      guint32 middle = range.start + norn_range_length (range) / 2;

      if (syntax->headings.at[middle].span.start < entry->span.start)
        range.start = middle + 1;
      else
        range.end = middle;
    }
  while (range.end < syntax->headings.count
         && syntax->headings.at[range.end].span.start < entry->span.end)
    range.end++;
  return range;
}

/* From the gaps between the words of a heading or an item. */
static void
learn_gaps (NornQuestStyle *style, const char *text, const NornWord *words, guint count)
{
  for (guint i = 1; i < count; i++)
    {
      const char *gap = text + words[i - 1].end;
      gboolean is_tight = words[i].start == words[i - 1].end + 1;

      if (style->comma == NULL && *gap == ',')
        style->comma = is_tight ? "," : ", ";
      else if (style->colon == NULL && text[norn_skip_blanks (text, words[i - 1].end)] == ':')
        style->colon = is_tight ? ":" : *gap == ':' ? ": " : " : ";
    }
}

static NornQuestStyle
detect_style (const NornQuestSyntax *syntax, const char *text)
{
  const NornItem *items = syntax->items.at;
  NornQuestStyle style = { "    " };

  for (guint32 i = 0; i < syntax->entries.count; i++)
    {
      const NornEntry *entry = &syntax->entries.at[i];
      NornRange headings = find_headings (syntax, entry);

      learn_gaps (&style, text, &syntax->words.at[entry->words.start],
                  norn_range_length (entry->words));
      if (entry->kind >= NORN_ENTRY_ACTION)
        style.is_terse |= norn_range_length (headings) < (entry->kind == NORN_ENTRY_QUEST ? 5 : 3);
      for (; entry->kind == NORN_ENTRY_QUEST && headings.start < headings.end; headings.start++)
        style.is_inline |= !is_line_over (text, syntax->headings.at[headings.start].span.end);
    }
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      learn_gaps (&style, text, &syntax->words.at[items[i].words.start],
                  norn_range_length (items[i].words));
      style.joins |= i > 0 && items[i - 1].kind == items[i].kind
                     && items[i - 1].span.line == items[i].span.line;
    }
  if (syntax->items.count + syntax->headings.count > 0)
    {
      g_autofree char *indent = copy_indent (
          text, (syntax->headings.count > 0 ? syntax->headings.at : items)->span.start);

      if (strlen (indent) < sizeof style.indent)
        g_strlcpy (style.indent, indent, sizeof style.indent);
    }
  style.colon = style.colon != NULL ? style.colon : " : ";
  style.comma = style.comma != NULL ? style.comma : ", ";
  return style;
}

NornQuestStyle
norn_quest_style (const NornQuestDraft *draft, const NornDefinition *owner)
{
  guint file = owner != NULL ? owner->entry->span.file : draft->file;
  NornQuestStyle style;

  if (draft->styles[file] != NULL)
    return *(NornQuestStyle *) draft->styles[file];
  style = detect_style (draft->linker->syntaxes[file],
                        norn_source_text (norn_draft_source (draft, owner)));
  draft->styles[file] = g_memdup2 (&style, sizeof style);
  return style;
}

static void
write_run (Run run, const char *const *texts)
{
  for (; *texts != NULL; texts++)
    {
      glong length = g_utf8_strlen (*texts, -1);

      if (run.gap == NULL || (*run.gap == ',' && run.column + 2 + length > MAX_COLUMNS))
        {
          g_string_append_printf (run.text, "\n%s%s", run.indent, *texts);
          run.column = g_utf8_strlen (run.indent, -1) + length;
        }
      else
        {
          g_string_append_printf (run.text, "%s%s", run.gap, *texts);
          run.column += (glong) strlen (run.gap) + length;
        }
      run.gap = run.comma;
    }
}

/* Of the lines below a heading. Those of an action line up with the first item. */
static char *
indent_below (const NornQuestStyle *style, NornEntryKind kind, const char *indent)
{
  return g_strconcat (
      indent, kind == NORN_ENTRY_ACTION && *style->indent != '\t' ? "    " : style->indent, NULL);
}

static Run
begin_section (GString *text, const NornQuestStyle *style, NornEntryKind kind, const char *below)
{
  gboolean is_inline = kind == NORN_ENTRY_ACTION || style->is_inline;
  gboolean joins = kind == NORN_ENTRY_ACTION ? style->joins : style->is_inline;

  return (Run){ text, below, is_inline ? " " : NULL, joins ? style->comma : NULL,
                (glong) strlen (below) };
}

void
norn_write_section (GString *text, const NornQuestStyle *style, NornEntryKind kind,
                    NornItemKind part, const char *const *texts)
{
  g_autofree char *below = indent_below (style, kind, style->indent);
  guint rank = rank_of (part);

  g_string_append_printf (text, "\n%s%s", style->indent,
                          kind == NORN_ENTRY_ACTION ? sections[rank].in_action
                                                    : sections[rank].in_quest);
  write_run (begin_section (text, style, kind, below), texts);
}

/* Each of these three writes the text to insert, and gives its place. */
static guint
write_after_item (GString *new, const NornQuestSpot *spot, const NornQuestStyle *style,
                  const GPtrArray *items, const char *const *texts)
{
  const char *text = text_of (spot);
  const NornItem *last = items->pdata[items->len - 1];
  const NornItem *other = items->len > 1 ? items->pdata[items->len - 2] : NULL;
  guint line = norn_line_start (text, last->span.start), lead = norn_skip_blanks (text, line);
  g_autofree char *indent = copy_indent (text, line), *below = NULL, *joined = NULL;
  glong column = g_utf8_strlen (text + line, last->span.end - line);
  gboolean is_headed = TRUE, joins;

  for (guint i = items->len; i-- > 0 && is_headed;)
    is_headed = ((const NornItem *) items->pdata[i])->span.start != lead;
  if (other != NULL)
    joins = other->span.line == last->span.line
            || (items->len > 2 && other[-1].span.line == other->span.line);
  else
    joins = is_headed && (style->joins || spot->owner->entry->kind == NORN_ENTRY_QUEST);
  below = is_headed ? indent_below (style, spot->owner->entry->kind, indent) : g_strdup (indent);
  joined = g_strjoinv (style->comma, (char **) texts);
  if (joins && column + 2 + g_utf8_strlen (joined, -1) <= MAX_COLUMNS)
    {
      g_string_append_printf (new, "%s%s", style->comma, joined);
      return last->span.end;
    }
  write_run ((Run){ new, below, NULL, joins ? style->comma : NULL }, texts);
  return norn_line_end (text, last->span.end);
}

static guint
write_after_heading (GString *new, const NornQuestSpot *spot, const NornQuestStyle *style,
                     const NornItem *heading, const char *const *texts)
{
  const char *text = text_of (spot);
  g_autofree char *indent = copy_indent (text, heading->span.start);
  g_autofree char *below = indent_below (style, spot->owner->entry->kind, indent);
  guint end = norn_block_end (text, heading->span.start, heading->span.end);
  Run run = begin_section (new, style, spot->owner->entry->kind, below);

  if (norn_skip_blanks (text, heading->span.end) != end)
    run.gap = NULL;
  write_run (run, texts);
  return run.gap != NULL ? heading->span.end : end;
}

/* Status lines come first, then parameters, and then the sections. */
static guint
write_first (GString *new, const NornQuestSpot *spot, const NornQuestStyle *style,
             const char *const *texts)
{
  const NornDefinition *owner = spot->owner;
  const char *text = text_of (spot);
  NornRange headings = find_headings (owner->syntax, owner->entry);
  guint at = owner->entry->span.start;
  const NornItem *item;

  if (spot->part <= NORN_ITEM_BODY)
    {
      norn_for_items (item, owner)
        at = item->kind < spot->part || item->kind == NORN_ITEM_STATUS ? item->span.end : at;
      write_run ((Run){ new, style->indent }, texts);
      return norn_line_end (text, at);
    }
  norn_write_section (new, style, owner->entry->kind, spot->part, texts);
  /* Even among sections that are out of order, a new goal is the last. */
  for (guint32 i = headings.start; i < headings.end; i++)
    if (owner->syntax->headings.at[i].kind == spot->part)
      headings.start = i;
  for (guint32 i = headings.start; i < headings.end; i++)
    if (rank_of (owner->syntax->headings.at[i].kind) > rank_of (spot->part))
      {
        at = norn_block_start (text, owner->syntax->headings.at[i].span.start);
        while (g_ascii_isspace (text[at - 1]))
          at--;
        return norn_line_end (text, at);
      }
  return norn_block_end (text, owner->entry->span.start, owner->entry->span.end);
}

/* That of the spot's goal, or else the first of its part; or NULL. */
static const NornItem *
find_heading (const NornQuestSpot *spot)
{
  const NornQuestSyntax *syntax = spot->owner->syntax;
  NornRange headings = find_headings (syntax, spot->owner->entry);
  guint skipped = spot->part == NORN_ITEM_GOAL ? spot->index : 0;

  for (guint32 i = headings.start; i < headings.end; i++)
    if (syntax->headings.at[i].kind == spot->part && skipped-- == 0)
      return &syntax->headings.at[i];
  return NULL;
}

NornLanding
norn_spot_append (const NornQuestSpot *spot, const char *const *texts, NornPatch *patch)
{
  NornQuestStyle style = norn_quest_style (spot->draft, spot->owner);
  g_autoptr (GPtrArray) items = norn_spot_list_items (spot);
  g_autoptr (GString) new = g_string_new (NULL);
  const NornItem *heading = find_heading (spot);
  guint at = items->len > 0    ? write_after_item (new, spot, &style, items, texts)
             : heading != NULL ? write_after_heading (new, spot, &style, heading, texts)
                               : write_first (new, spot, &style, texts);

  norn_spot_replace (spot, at, at, new->str, patch);
  return (NornLanding){ at, new->len };
}

/* Some neighbours on one line. `next` is the item of their part that stays after them, or NULL. */
static void
remove_run (const NornQuestSpot *spot, guint start, guint end, const NornItem *next,
            NornPatch *patch)
{
  const char *text = text_of (spot);
  guint line = norn_line_start (text, start), before = start, rest = norn_skip_blanks (text, end);
  gboolean has_comma = text[rest] == ',';

  if (has_comma)
    rest = norn_skip_blanks (text, rest + 1);
  while (before > line && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (text + before))))
    before = g_utf8_prev_char (text + before) - text;
  if (!is_line_over (text, rest)
      || (text[rest] == '#' && (before == line || text[before - 1] != ',')))
    end = rest;
  else if (before == line)
    {
      start = line;
      end = norn_next_line (text, rest);
    }
  else if (text[before - 1] == ',')
    start = before - 1;
  else if (next != NULL && next->span.start == norn_skip_blanks (text, norn_next_line (text, rest)))
    end = next->span.start;
  else
    {
      start = before;
      end = rest;
    }
  norn_spot_replace (spot, start, end, "", patch);
}

void
norn_spot_remove_items (const NornQuestSpot *spot, const GPtrArray *items, NornPatch *patch)
{
  const NornItem *end = &spot->owner->syntax->items.at[spot->owner->entry->items.end];

  for (guint i = 0; i < items->len; i++)
    {
      const NornItem *first = items->pdata[i], *last = first;
      gboolean next_goes;

      for (; (next_goes = i + 1 < items->len && items->pdata[i + 1] == last + 1)
             && last[1].span.line == last->span.line;
           i++)
        last++;
      remove_run (spot, first->span.start, last->span.end,
                  !next_goes && last + 1 < end && last[1].kind == last->kind ? last + 1 : NULL,
                  patch);
    }
}

void
norn_spot_remove_goal (const NornQuestSpot *spot, NornPatch *patch)
{
  g_autoptr (GPtrArray) items = norn_spot_list_items (spot);
  NornSpan heading = find_heading (spot)->span;

  while (items->len > 0 && ((const NornItem *) items->pdata[0])->span.line == heading.line)
    heading.end = ((const NornItem *) g_ptr_array_steal_index (items, 0))->span.end;
  remove_run (spot, heading.start, heading.end, NULL, patch);
  norn_spot_remove_items (spot, items, patch);
}

void
norn_spot_remove_word (const NornQuestSpot *spot, NornPatch *patch)
{
  NornWords words = norn_words_of (spot->owner, spot->item);
  const NornWord *word = &words.at[spot->index];
  guint rest = norn_skip_blanks (text_of (spot), word->end);

  if (spot->index + 1 < words.count)
    norn_spot_replace (spot, word->start, word[1].start, "", patch);
  else if (spot->index > 1)
    norn_spot_replace (spot, word[-1].end, word->end, "", patch);
  else
    norn_spot_replace (spot, word->start, text_of (spot)[rest] == ',' ? rest + 1 : word->end, "",
                       patch);
}

void
norn_spot_append_argument (const NornQuestSpot *spot, const NornQuestStyle *style, const char *text,
                           NornPatch *patch)
{
  NornWords words = norn_words_of (spot->owner, spot->item);
  guint at = words.at[words.count - 1].end;
  g_autofree char *new = g_strconcat (words.count > 1 ? style->comma : "", text, NULL);

  if (words.count == 1)
    at += strcspn (text_of (spot) + at, "(") + 1;
  norn_spot_replace (spot, at, at, new, patch);
}
