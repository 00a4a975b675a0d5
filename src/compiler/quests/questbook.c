#include "compiler/quests/questbook.h"

#include "compiler/heap.h"
#include "compiler/quests/linker.h"

static void
clear_linker (NornLinker *self)
{
  for (guint file = 0; file < self->sources->len; file++)
    norn_quest_syntax_free (self->syntaxes[file]);
  for (guint32 i = 0; i < self->realms.count; i++)
    g_array_unref (self->realms.at[i].files);
  for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
    {
      norn_array_free (self->allocator, &self->definitions[kind]);
      g_free (self->by_name[kind]);
    }
  norn_array_free (self->allocator, &self->realms);
  norn_array_free (self->allocator, &self->scripts);
  norn_array_free (self->allocator, &self->handler_order);
  norn_array_free (self->allocator, &self->listings);
  norn_roster_clear (self, &self->type_members);
  norn_roster_clear (self, &self->group_members);
  norn_lists_free (self);
  g_hash_table_unref (self->realms_by_name);
  g_hash_table_unref (self->reported);
  g_free (self->syntaxes);
  g_free (self->ancestry);
}

GArray *
norn_questbook_read_all (NornBuild *build, GPtrArray *sources)
{
  NornLinker linker = {
    build,
    &build->program->allocator,
    &build->program->questbook,
    sources,
    g_new0 (NornQuestSyntax *, sources->len),
    .realms_by_name = g_hash_table_new (NULL, NULL),
    .reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  GArray *handlers;

  norn_find_realms (&linker);
  norn_linker_define_all (&linker);
  norn_link_types (&linker);
  norn_link_lists (&linker);
  norn_link_quests (&linker);
  norn_link_actions (&linker);
  handlers = norn_link_scripts (&linker);
  if (build->diagnostics.errors == 0)
    norn_warn_of_quests (&linker);
  clear_linker (&linker);
  return handlers;
}

void
norn_script_list_files (const NornSource *script, GPtrArray *scripts, GPtrArray *projects)
{
  NornAllocator allocator = norn_system_allocator ();
  NornCatalog names = { 0 };
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornQuestSyntax) syntax = NULL;

  norn_diagnostics_init (&ignored);
  syntax = norn_parse_script (script, 0, (NornQuestSink){ &allocator, &names, &ignored });
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      const NornItem *item = &syntax->items.at[i];

      if (item->kind == NORN_ITEM_DEBUG || item->kind == NORN_ITEM_PROJECT)
        g_ptr_array_add (
            item->kind == NORN_ITEM_DEBUG ? scripts : projects,
            g_strdup (norn_catalog_text (&names, syntax->words.at[item->words.end - 1].value)));
    }
  norn_catalog_free (&allocator, &names);
}
