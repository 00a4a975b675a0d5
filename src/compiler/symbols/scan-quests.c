/* Quests and scripts, from their syntax. */
#include "compiler/project.h"
#include "compiler/quests/script.h"
#include "compiler/quests/syntax.h"
#include "compiler/symbols/scan.h"

typedef struct
{
  NornScan *scan;
  const NornQuestSyntax *syntax;
  guint32 entry;          /* the mention of the one in hand */
  GHashTable *parameters; /* its own, as a set of symbols */
  guint declared;         /* how many of those have been seen */
} Walk;

/* Words that have been left out, and `_`, give NORN_NONE. */
static guint32
add_word (Walk *self, guint32 word, guint kind, NornMentionRole role, guint32 owner, guint field)
{
  const NornWord *at = &self->syntax->words.at[word];
  NornMention mention = norn_new_mention (kind, role, NORN_NOTATION_QUEST);

  mention.start = at->start;
  mention.end = at->end;
  mention.owner = owner;
  mention.field = MIN (field, G_MAXUINT8);
  return at->value != NORN_NONE ? norn_scan_add (self->scan, mention) : NORN_NONE;
}

static void
read_word (Walk *self, guint32 word, guint kind)
{
  add_word (self, word, kind, NORN_MENTION_READS, NORN_NONE, 0);
}

/* A name, and then its types or its groups. */
static guint32
add_declaration (Walk *self, NornRange words, guint kind, guint32 owner, guint field)
{
  guint32 name = add_word (self, words.start, kind, NORN_MENTION_DEFINES, owner, field);

  for (guint32 word = words.start + 1; word < words.end; word++)
    add_word (self, word, kind == NORN_KIND_ACTION ? NORN_KIND_GROUP : NORN_KIND_TYPE,
              NORN_MENTION_READS, name, word - words.start - 1);
  return name;
}

/* A statement or a move. */
static void
add_call (Walk *self, NornRange words, guint kind, NornMentionRole role)
{
  guint32 name =
      words.start < words.end ? add_word (self, words.start, kind, role, NORN_NONE, 0) : NORN_NONE;

  if (name != NORN_NONE)
    norn_scan_mention (self->scan, name)->has_brackets = TRUE;
  for (guint32 word = words.start + 1; word < words.end; word++)
    {
      gboolean is_local = g_hash_table_contains (
          self->parameters, GUINT_TO_POINTER (self->syntax->words.at[word].value));

      add_word (self, word, is_local ? NORN_KIND_LOCAL : NORN_KIND_OBJECT,
                is_local ? NORN_MENTION_READS : role, name, word - words.start - 1);
    }
}

/* A world, and then a move or else up to so many quests. */
static void
add_line (Walk *self, NornRange words, guint quests)
{
  if (words.start >= words.end)
    return;
  read_word (self, words.start++, NORN_KIND_WORLD);
  if (quests == 0)
    add_call (self, words, NORN_KIND_ACTION, NORN_MENTION_READS);
  for (; quests > 0 && words.start < words.end; quests--)
    read_word (self, words.start++, NORN_KIND_QUEST);
}

static void
scan_script_item (Walk *self, const NornItem *item)
{
  guint32 first = item->words.start;

  if (item->kind == NORN_ITEM_WORLD)
    add_word (self, first, NORN_KIND_WORLD, NORN_MENTION_DEFINES, NORN_NONE, 0);
  else if (item->kind == NORN_ITEM_PROJECT)
    read_word (self, first, NORN_KIND_WORLD);
  else if (item->kind == NORN_ITEM_BLOCK)
    add_word (self, first, NORN_KIND_BLOCK,
              item->variant == NORN_BLOCK_ACT_IF ? NORN_MENTION_READS : NORN_MENTION_DEFINES,
              NORN_NONE, 0);
  else if (item->kind == NORN_ITEM_INIT
           || (item->kind == NORN_ITEM_CUE && item->variant == NORN_CUE_PUSH))
    add_line (self, item->words, 0);
  else if (item->kind == NORN_ITEM_CUE && item->variant < NORN_CUE_PRINT)
    add_line (self, item->words, 1 + (item->variant == NORN_CUE_EXPECT_SUBQUEST));
}

static void
scan_item (Walk *self, const NornItem *item)
{
  NornRange words = item->words;

  if (item->kind == NORN_ITEM_PARAMETER)
    add_declaration (self, words, NORN_KIND_LOCAL, self->entry, self->declared++);
  else if (item->kind == NORN_ITEM_STATUS)
    for (guint32 word = words.start; word < words.end; word += 2)
      add_word (self, word, NORN_KIND_QUEST,
                word == words.start ? NORN_MENTION_SETS : NORN_MENTION_READS, NORN_NONE, 0);
  else if (item->kind >= NORN_ITEM_BODY && item->kind <= NORN_ITEM_GOAL)
    add_call (self, words, NORN_KIND_RELATION_OR_LIST,
              item->kind == NORN_ITEM_ADD   ? NORN_MENTION_SETS
              : item->kind == NORN_ITEM_REM ? NORN_MENTION_REMOVES
                                            : NORN_MENTION_READS);
  else if (item->kind >= NORN_ITEM_ACTIONS && item->kind <= NORN_ITEM_SUBQUESTS)
    read_word (self, words.start,
               item->kind == NORN_ITEM_ACTIONS   ? NORN_KIND_ACTION_OR_GROUP
               : item->kind == NORN_ITEM_OBJECTS ? NORN_KIND_OBJECT_OR_TYPE
                                                 : NORN_KIND_QUEST);
  else
    scan_script_item (self, item);
}

static void
open_scope (Walk *self, const NornEntry *entry)
{
  NornScan *scan = self->scan;
  const NornWord *name = &self->syntax->words.at[entry->words.start];

  scan->scope = norn_scan_new_scope (scan, NORN_NONE);
  if (entry->kind == NORN_ENTRY_ACTION)
    {
      const char *text = norn_scan_name (scan, norn_build_text (&scan->build, name->value), -1);

      norn_scan_nest (scan, norn_scan_scope_of (scan, NORN_KIND_NAMED, norn_scan_key (scan, text)),
                      scan->scope);
    }
  self->declared = 0;
  g_hash_table_remove_all (self->parameters);
  for (guint32 i = entry->items.start; i < entry->items.end; i++)
    if (self->syntax->items.at[i].kind == NORN_ITEM_PARAMETER)
      g_hash_table_add (
          self->parameters,
          GUINT_TO_POINTER (self->syntax->words.at[self->syntax->items.at[i].words.start].value));
}

static void
scan_heading (Walk *self, const NornEntry *entry)
{
  static const guint8 kinds[NORN_N_NAMESPACES] = {
    [NORN_ENTRY_TYPE] = NORN_KIND_TYPE,         [NORN_ENTRY_OBJECT] = NORN_KIND_OBJECT,
    [NORN_ENTRY_RELATION] = NORN_KIND_RELATION, [NORN_ENTRY_LIST] = NORN_KIND_RELATION_OR_LIST,
    [NORN_ENTRY_GROUP] = NORN_KIND_GROUP,       [NORN_ENTRY_ACTION] = NORN_KIND_ACTION,
    [NORN_ENTRY_QUEST] = NORN_KIND_QUEST,
  };

  open_scope (self, entry);
  if (entry->kind != NORN_ENTRY_HANDLER)
    self->entry = add_declaration (self, entry->words, kinds[entry->kind], NORN_NONE, 0);
  else
    add_line (self, (NornRange){ entry->words.start + 1, entry->words.end },
              entry->variant >= NORN_ON_ACTION ? 0 : 1 + (entry->variant == NORN_ON_NEW_SUBQUEST));
}

void
norn_scan_quests (NornScan *scan)
{
  NornProgram *program = scan->build.program;
  const NornSource *source = norn_build_source (&scan->build, scan->file);
  NornQuestSink sink = { &program->allocator, &program->catalog, &scan->build.diagnostics };
  g_autoptr (NornQuestSyntax) syntax =
      norn_language_of (norn_source_path (source)) == NORN_LANGUAGE_SCRIPT
          ? norn_parse_script (source, scan->file, sink)
          : norn_parse_quests (source, scan->file, sink);
  g_autoptr (GHashTable) parameters = g_hash_table_new (NULL, NULL);
  Walk self = { scan, syntax, NORN_NONE, parameters };
  guint32 item = 0;

  for (guint32 entry = 0; entry <= syntax->entries.count; entry++)
    {
      gboolean is_last = entry == syntax->entries.count;

      for (; item < (is_last ? syntax->items.count : syntax->entries.at[entry].items.start); item++)
        scan_item (&self, &syntax->items.at[item]);
      if (!is_last)
        scan_heading (&self, &syntax->entries.at[entry]);
    }
}
