/* A quest as a game reads it. */
#include "runtime/game/detour.h"
#include "runtime/game/moves.h"

NornQuestStatus
norn_world_quest_status (const NornWorld *world, uint32_t quest)
{
  const NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  if (quest >= world->saga.standings.count)
    return NORN_QUEST_INACTIVE;
  for (uint32_t i = 0; !chapter->is_planned && i < chapter->news.count; i++)
    if (chapter->news.at[i].quest == quest)
      return chapter->news.at[i].before.status;
  return world->saga.standings.at[quest].status;
}

static NornStatus
pack_quest (NornParcel *parcel, NornTeller *teller, uint32_t quest)
{
  const NornWorld *world = parcel->world;
  NornStanding standing = norn_world_standing (world, quest);
  NornQuestInfo *info = norn_parcel_take (parcel, 1, sizeof *info);
  NornMoveInfo *moves = norn_parcel_take (parcel, standing.plan.length + 1, sizeof *moves);
  NornProse title;
  NornStatus status = norn_teller_name_quest (teller, quest, NORN_UNLIMITED, &title);
  NornMove move;

  if (moves == NULL)
    return NORN_NO_MEMORY;
  *info = (NornQuestInfo){ norn_parcel_text (parcel, title.text),
                           standing.status,
                           standing.goal,
                           standing.parent,
                           moves,
                           standing.plan.length };
  for (uint32_t i = 0; i < standing.plan.length && status == NORN_OK; i++)
    {
      move = norn_world_plan_move (world, standing.plan, i);
      status = norn_parcel_move (parcel, teller, &move, &moves[i]);
    }
  if (status != NORN_OK || !norn_world_next_plan_step (world, quest, &move, NULL))
    return status;
  info->hint = &moves[standing.plan.length];
  return norn_parcel_move (parcel, teller, &move, &moves[standing.plan.length]);
}

NornStatus
norn_world_read_quest (NornWorld *world, uint32_t step, uint32_t quest, uint32_t language,
                       NornQuestInfo **out_quest)
{
  NornParcel parcel = norn_parcel_new (world);
  NornDetour detour = { world };
  NornStatus status = quest < world->saga.standings.count
                          ? norn_detour_begin_telling (&detour, world, step, language)
                          : NORN_INVALID;

  if (status == NORN_OK)
    status = pack_quest (&parcel, detour.teller, quest);
  status = norn_detour_end (&detour, status);
  *out_quest = norn_parcel_finish (&parcel, &status);
  return status;
}
