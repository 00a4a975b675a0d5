#include "compiler/quests/outline.h"

#include "compiler/names.h"
#include "compiler/project.h"
#include "compiler/quests/syntax.h"

static void
clear_entry (gpointer data)
{
  g_free (((NornOutlineEntry *) data)->name);
}

static NornOutlineKind
kind_of (const NornEntry *entry)
{
  static const NornOutlineKind kinds[] = {
    [NORN_ENTRY_TYPE] = NORN_OUTLINE_TYPE,         [NORN_ENTRY_OBJECT] = NORN_OUTLINE_OBJECT,
    [NORN_ENTRY_RELATION] = NORN_OUTLINE_RELATION, [NORN_ENTRY_LIST] = NORN_OUTLINE_LIST,
    [NORN_ENTRY_GROUP] = NORN_OUTLINE_GROUP,       [NORN_ENTRY_ACTION] = NORN_OUTLINE_ACTION,
    [NORN_ENTRY_QUEST] = NORN_OUTLINE_QUEST,       [NORN_ENTRY_HANDLER] = NORN_OUTLINE_HANDLER,
  };

  return entry->kind == NORN_ENTRY_QUEST && entry->variant ? NORN_OUTLINE_MAIN_QUEST
                                                           : kinds[entry->kind];
}

GArray *
norn_quest_outline (const NornSource *source)
{
  GArray *outline = g_array_new (FALSE, FALSE, sizeof (NornOutlineEntry));
  NornAllocator allocator = { 0 };
  NornCatalog names = { 0 };
  g_auto (NornDiagnostics) ignored = { 0 };
  NornQuestSink sink = { &allocator, &names, &ignored };
  g_autoptr (NornQuestSyntax) syntax = NULL;

  g_array_set_clear_func (outline, clear_entry);
  norn_diagnostics_init (&ignored);
  syntax = norn_language_of (norn_source_path (source)) == NORN_LANGUAGE_SCRIPT
               ? norn_parse_script (source, 0, sink)
               : norn_parse_quests (source, 0, sink);
  for (guint i = 0; i < syntax->entries.count; i++)
    {
      const NornEntry *entry = &syntax->entries.at[i];
      const NornWord *name = &syntax->words.at[entry->words.start];
      NornOutlineEntry listed = {
        kind_of (entry),
        norn_name_normalize (norn_source_text (source) + name->start, name->end - name->start),
        norn_word_span (name, entry->span),
        entry->span,
      };

      g_array_append_val (outline, listed);
    }
  norn_catalog_free (&allocator, &names);
  return outline;
}
