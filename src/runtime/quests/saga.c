/* Keeping chapters, moving between them, and reading them. */
#include <string.h>

#include "runtime/world.h"

void
norn_chapter_drop_work (const NornAllocator *allocator, NornChapter *chapter)
{
  if (!chapter->is_lent)
    norn_planning_free (chapter->planning);
  chapter->planning = NULL;
  chapter->is_lent = false;
  norn_array_free (allocator, &chapter->touched.quests);
  norn_array_free (allocator, &chapter->opened.quests);
}

void
norn_saga_drop_chapters (const NornAllocator *allocator, NornSaga *saga, uint32_t kept)
{
  while (saga->chapters.count > kept)
    {
      NornChapter *chapter = &saga->chapters.at[--saga->chapters.count];

      norn_chapter_drop_work (allocator, chapter);
      norn_array_free (allocator, &chapter->news);
    }
}

/* A search in hand is left behind: the copy begins it again. */
static bool
copy_chapter (const NornAllocator *allocator, NornChapter *copy, const NornChapter *chapter)
{
  *copy = *chapter;
  memset (&copy->news, 0, sizeof copy->news);
  copy->touched.quests = copy->opened.quests = (NornIndices){ 0 };
  copy->planning = NULL;
  copy->is_lent = false;
  return norn_array_copy (allocator, &copy->news, &chapter->news)
         && norn_array_copy (allocator, &copy->touched.quests, &chapter->touched.quests)
         && norn_array_copy (allocator, &copy->opened.quests, &chapter->opened.quests);
}

bool
norn_saga_copy (const NornAllocator *allocator, NornSaga *copy, const NornSaga *saga)
{
  copy->current = saga->current;
  copy->start_moves = saga->start_moves;
  copy->start_plan_steps = saga->start_plan_steps;
  copy->opening = saga->opening;
  copy->opening_words = saga->opening_words;
  copy->opening_steps = saga->opening_steps;
  copy->refused_init = saga->refused_init;
  if (!norn_array_append (allocator, &copy->chapters, NULL, saga->chapters.count))
    return false;
  for (uint32_t i = 0; i < saga->chapters.count; i++)
    if (!copy_chapter (allocator, &copy->chapters.at[i], &saga->chapters.at[i]))
      return false;
  return norn_array_copy (allocator, &copy->standings, &saga->standings)
         && norn_array_copy (allocator, &copy->moves, &saga->moves)
         && norn_array_copy (allocator, &copy->plan_steps, &saga->plan_steps)
         && norn_pool_copy (allocator, &copy->watches, &saga->watches);
}

void
norn_saga_free (const NornAllocator *allocator, NornSaga *saga)
{
  norn_saga_drop_chapters (allocator, saga, 0);
  norn_arrays_free (allocator, NornSaga, saga, chapters, standings, moves, plan_steps);

  norn_array_free (allocator, &saga->marks);
  norn_pool_free (allocator, &saga->watches);
}

void
norn_saga_seek (NornSaga *saga, uint32_t chapter)
{
  NornChapter *chapters = saga->chapters.at;

  for (uint32_t ancestor = chapter; ancestor != saga->current;)
    if (chapters[ancestor].depth > chapters[saga->current].depth)
      {
        chapters[chapters[ancestor].parent].child = ancestor;
        ancestor = chapters[ancestor].parent;
      }
    else
      {
        const NornChapter *left = &chapters[saga->current];

        for (uint32_t i = left->news.count; i-- > 0;)
          saga->standings.at[left->news.at[i].quest] = left->news.at[i].before;
        saga->current = left->parent;
      }
  while (saga->current != chapter)
    {
      const NornChapter *entered = &chapters[saga->current = chapters[saga->current].child];

      for (uint32_t i = 0; i < entered->news.count; i++)
        saga->standings.at[entered->news.at[i].quest] = entered->news.at[i].after;
    }
}

void
norn_saga_restart (const NornAllocator *allocator, NornSaga *saga)
{
  if (!saga->chapters.at[0].is_planned)
    return;
  norn_saga_drop_chapters (allocator, saga, 1);
  saga->moves.count = saga->start_moves;
  saga->plan_steps.count = saga->start_plan_steps;
}

void
norn_saga_undo_start (NornWorld *world)
{
  NornSaga *saga = &world->saga;
  NornChapter *start = saga->chapters.at;

  norn_chapter_drop_work (&world->config.allocator, start);
  norn_array_free (&world->config.allocator, &start->news);
  *start = (NornChapter){ .move = NORN_NONE,
                          .goal = NORN_NONE,
                          .is_planned = saga->standings.count == 0 };
  for (uint32_t i = 0; i < saga->standings.count; i++)
    saga->standings.at[i] = (NornStanding){ .parent = NORN_NONE };
  saga->moves.count = saga->opening_words;
  saga->plan_steps.count = saga->opening_steps;
}

bool
norn_saga_clear_marks (NornWorld *world)
{
  NornSaga *saga = &world->saga;

  if (++saga->mark == 0)
    {
      saga->marks.count = 0;
      saga->mark = 1;
    }
  return norn_saga_cover_marks (world);
}

bool
norn_saga_cover_marks (NornWorld *world)
{
  NornIndices *marks = &world->saga.marks;

  return marks->count == world->store.count
         || norn_array_append (&world->config.allocator, marks, NULL,
                               world->store.count - marks->count);
}

NornMove
norn_move_read (const NornQuestbook *book, const uint32_t *words)
{
  NornMove move = { words[0] };

  memcpy (move.objects, words + 1, norn_action_arity (book, move.action) * sizeof *words);
  return move;
}

uint32_t
norn_chapter_count_moves (const NornWorld *world, const NornChapter *chapter)
{
  return chapter->step > 0 ? chapter->move != NORN_NONE : world->saga.opening.length;
}

NornMove
norn_chapter_move (const NornWorld *world, const NornChapter *chapter, uint32_t index)
{
  return chapter->move != NORN_NONE
             ? norn_move_read (&world->program->questbook, world->saga.moves.at + chapter->move)
             : norn_world_plan_move (world, world->saga.opening, index);
}

const NornChapter *
norn_saga_find_chapter (const NornWorld *world, NornPlace place)
{
  const NornChapter *chapter =
      &world->saga.chapters.at[norn_history_scene (&world->history, place).chapter];

  return chapter->step == place.step ? chapter : NULL;
}

const NornQuestNews *
norn_world_quest_news (const NornWorld *world, NornPlace place, uint32_t *out_count)
{
  const NornChapter *chapter = norn_saga_find_chapter (world, place);

  *out_count = chapter != NULL ? chapter->news.count : 0;
  return chapter != NULL ? chapter->news.at : NULL;
}

bool
norn_world_is_planned (const NornWorld *world)
{
  return world->saga.chapters.at[world->saga.current].is_planned;
}

NornStanding
norn_world_standing (const NornWorld *world, uint32_t quest)
{
  return world->saga.standings.at[quest];
}

NornMove
norn_world_plan_move (const NornWorld *world, NornPlan plan, uint32_t index)
{
  return norn_move_read (&world->program->questbook,
                         norn_saga_plan_step (&world->saga, plan, index));
}

uint32_t
norn_world_refused_init (const NornWorld *world)
{
  return world->saga.refused_init;
}
