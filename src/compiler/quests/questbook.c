#include "compiler/quests/questbook.h"

#include "compiler/quests/linker.h"

void
norn_linker_free (NornLinker *linker)
{
  for (guint file = 0; file < linker->sources->len; file++)
    norn_quest_syntax_free (linker->syntaxes[file]);
  for (guint32 i = 0; i < linker->realms.count; i++)
    g_array_unref (linker->realms.at[i].files);
  for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
    {
      norn_array_free (linker->allocator, &linker->definitions[kind]);
      g_free (linker->by_name[kind]);
    }
  norn_array_free (linker->allocator, &linker->realms);
  norn_array_free (linker->allocator, &linker->scripts);
  norn_array_free (linker->allocator, &linker->handler_order);
  norn_array_free (linker->allocator, &linker->listings);
  norn_array_free (linker->allocator, &linker->assumed);
  norn_membership_clear (linker, &linker->type_members);
  norn_membership_clear (linker, &linker->group_members);
  norn_lists_free (linker);
  g_hash_table_unref (linker->realms_by_name);
  g_hash_table_unref (linker->reported);
  g_free (linker->syntaxes);
  g_free (linker->ancestry);
  g_free (linker);
}

NornLinker *
norn_questbook_read_all (NornBuild *build, GArray **out_handlers)
{
  NornLinker *linker = g_new (NornLinker, 1);

  *linker = (NornLinker){
    build,
    &build->program->allocator,
    &build->program->questbook,
    build->sources,
    g_new0 (NornQuestSyntax *, build->sources->len),
    .realms_by_name = g_hash_table_new (NULL, NULL),
    .reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  norn_find_realms (linker);
  norn_linker_define_all (linker);
  norn_link_types (linker);
  norn_link_lists (linker);
  norn_link_quests (linker);
  norn_link_actions (linker);
  norn_link_waits (linker);
  *out_handlers = norn_link_scripts (linker);
  return linker;
}
