/* What a save had that the present program has no place for. */
#include "runtime/why/reason.h"
#include "runtime/wire.h"
#include "runtime/world.h"

uint32_t
norn_world_count_drops (const NornWorld *world)
{
  return world->origin.lists[NORN_SAVED_DROPS].count / 2;
}

NornDrop
norn_world_drop (const NornWorld *world, uint32_t index)
{
  const uint32_t *drop;

  if (index >= norn_world_count_drops (world))
    return (NornDrop){ .name = "" };
  drop = world->origin.lists[NORN_SAVED_DROPS].at + (size_t) 2 * index;
  return (NornDrop){ drop[0], (const char *) world->config.save + drop[1] };
}

size_t
norn_write_drop (NornDrop drop, NornTranslator translate, char *text, size_t size)
{
  static const char *const sentences[] = {
    [NORN_DROP_EVENT] = N_ ("The event “{1}” is gone, so its occurrences were dropped"),
    [NORN_DROP_TAG] = N_ ("The tag “{1}” is gone, so its labels were dropped"),
    [NORN_DROP_RELATION] = N_ ("The relation “{1}” is gone, so its facts were dropped"),
    [NORN_DROP_RULESET] = N_ ("The ruleset “{1}” is gone, so its storylines were dropped"),
    [NORN_DROP_QUEST] = N_ ("The quest “{1}” is gone, so its status was dropped"),
    [NORN_DROP_OBJECT] = N_ ("The object “{1}” is gone, so what quests had of it was dropped"),
    [NORN_DROP_ACTION] = N_ ("The action “{1}” is gone, so its moves were dropped"),
    [NORN_DROP_MISFIT] = N_ ("“{1}” has changed, so what no longer fits it was dropped"),
    [NORN_DROP_GOAL] = N_ ("The goal that “{1}” had come to is gone, so it has its last one"),
    [NORN_DROP_PLAN] = N_ ("The plan of “{1}” has a step that is gone, so it is planned anew"),
  };

  return norn_write_sentence (sentences[drop.kind], drop.name, translate, text, size);
}
