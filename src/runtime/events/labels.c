/* The lists that tags hold, and where each label came from.
 *
 * The store only counts copies. Removal always takes the oldest, so a fact's n copies are its last
 * n additions, and reading the log backwards gives their order and their steps at no cost to a
 * step.
 */
#include "runtime/world.h"

bool
norn_world_read_backwards (const NornWorld *world, NornLogVisitor visit, void *data)
{
  const NornProgram *program = world->program;
  NornIndices found = { 0 }; /* by fact: how many of its copies */

  if (!norn_array_append (&world->config.allocator, &found, NULL, world->store.count))
    return false;
  for (NornPlace place = world->place;; place = norn_history_previous (&world->history, place))
    {
      NornStepView step = norn_history_changes (&world->history, place);

      for (uint32_t i = step.count; i-- > 0;)
        {
          NornChange change = step.changes[i];

          visit (data, change, place.step,
                 change.copies > 0 && found.at[change.fact]++ < world->store.at[change.fact].count);
        }
      if (place.step == 0)
        break;
    }
  for (uint32_t i = program->rulesets.at[NORN_MAIN].starting_state.end; i-- > 0;)
    {
      NornTerm fact = program->starting_state.at[i].fact;

      visit (data, (NornChange){ fact, 1 }, 0, found.at[fact]++ < world->store.at[fact].count);
    }
  norn_array_free (&world->config.allocator, &found);
  return true;
}

/* `storyline` is NORN_NONE for any. */
static bool
is_tag_of (const NornWorld *world, uint32_t storyline, NornTerm term)
{
  return norn_catalog_is_tag (world->catalog, term)
         && (storyline == NORN_NONE
             || norn_storyline_term (world, storyline, norn_term_find_original (world, term).tag)
                    == term);
}

static NornLabel
describe (const NornWorld *world, NornTerm fact, uint32_t copies, uint32_t step)
{
  return (
      NornLabel){ norn_catalog_name (world->catalog, norn_catalog_relation (world->catalog, fact)),
                  norn_catalog_name (world->catalog, fact), copies, step,
                  norn_term_find_original (world, fact).storyline };
}

typedef struct
{
  const NornWorld *world;
  uint32_t storyline;
  NornLabel *labels;
  NORN_ARRAY (size_t) ends; /* by tag: where the part of its list that is still unfilled ends */
} Listing;

static void
list_label (void *data, NornChange change, uint32_t step, bool survives)
{
  Listing *listing = data;
  NornTerm tag;

  if (!survives)
    return;
  tag = norn_catalog_relation (listing->world->catalog, change.fact);
  if (is_tag_of (listing->world, listing->storyline, tag))
    listing->labels[--listing->ends.at[tag]] = describe (listing->world, change.fact, 1, step);
}

NornStatus
norn_world_list_labels (const NornWorld *world, uint32_t storyline, NornLabels *out_labels)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornCell *cells = world->store.at;
  Listing listing = { world, storyline };
  NornLabels labels = { 0 };
  bool ok = true;

  *out_labels = labels;
  if (!norn_array_append (allocator, &listing.ends, NULL, world->store.count))
    return NORN_NO_MEMORY;
  for (NornTerm tag = 0; tag < world->store.count; tag++)
    if (is_tag_of (world, storyline, tag))
      {
        for (NornTerm fact = cells[tag].next; fact != tag; fact = cells[fact].next)
          labels.count += cells[fact].count;
        listing.ends.at[tag] = labels.count;
      }

  if (labels.count > 0)
    {
      if (labels.count <= SIZE_MAX / sizeof *labels.at)
        listing.labels = labels.at = norn_allocate (allocator, labels.count * sizeof *labels.at);
      ok = labels.at != NULL && norn_world_read_backwards (world, list_label, &listing);
    }
  norn_array_free (allocator, &listing.ends);
  if (!ok)
    norn_world_free_labels (world, &labels);
  *out_labels = labels;
  return ok ? NORN_OK : NORN_NO_MEMORY;
}

void
norn_world_free_labels (const NornWorld *world, NornLabels *labels)
{
  norn_release (&world->config.allocator, labels->at, labels->count * sizeof *labels->at);
  *labels = (NornLabels){ 0 };
}

uint32_t
norn_world_count_label (const NornWorld *world, uint32_t storyline, const char *tag,
                        const char *label)
{
  NornTerm own =
      norn_storyline_term (world, storyline, norn_catalog_find_relation (world->catalog, tag));
  NornTerm fact = norn_catalog_find_label (world->catalog, own, label);

  return fact != NORN_NONE ? world->store.at[fact].count : 0;
}

typedef struct
{
  const NornWorld *world;
  uint32_t *steps;
} Trace;

static void
note_loss (Trace *trace, NornTerm term, uint32_t step)
{
  if (!norn_store_holds (&trace->world->store, term) && trace->steps[term] == 0)
    trace->steps[term] = step;
}

static void
trace_change (void *data, NornChange change, uint32_t step, bool survives)
{
  Trace *trace = data;

  if (survives)
    trace->steps[change.fact] = step;
  else if (change.copies < 0)
    {
      note_loss (trace, change.fact, step);
      note_loss (trace, norn_catalog_relation (trace->world->catalog, change.fact), step);
    }
}

bool
norn_world_trace (const NornWorld *world, NornIndices *out_steps)
{
  return norn_array_append (&world->config.allocator, out_steps, NULL, world->store.count)
         && norn_world_read_backwards (world, trace_change, &(Trace){ world, out_steps->at });
}

/* The copies of a fact whose additions have yet to be met, and the label that wants the oldest. */
typedef struct
{
  uint32_t copies, label;
} Sought;

/* Gives labels their steps, and leaves those of the start at 0. A window asks at every step, so
 * this runs straight down each branch's changes, and stops once all `missing` labels are dated. */
static void
date_labels (const NornWorld *world, Sought *sought, NornLabel *labels, size_t missing)
{
  NornPlace place = norn_history_home (&world->history, world->place);

  while (place.step > 0)
    {
      const NornBranch *branch = &world->history.branches.at[place.branch];
      uint32_t index = place.step - branch->fork - 1;

      for (uint32_t i = branch->steps.at[index].changes_end; i-- > 0;)
        {
          NornChange change = branch->changes.at[i];

          if (sought[change.fact].copies == 0 || change.copies < 0
              || --sought[change.fact].copies > 0)
            continue;
          while (index > 0 && branch->steps.at[index - 1].changes_end > i)
            index--;
          labels[sought[change.fact].label].step = branch->fork + index + 1;
          if (--missing == 0)
            return;
        }
      place = norn_history_home (&world->history, (NornPlace){ place.branch, branch->fork });
    }
}

NornStatus
norn_world_count_labels (const NornWorld *world, uint32_t storyline, NornLabels *out_labels)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornCell *cells = world->store.at;
  NORN_ARRAY (Sought) sought = { 0 };
  NornLabel *labels;
  uint32_t count = 0, next = 0;

  *out_labels = (NornLabels){ 0 };
  for (NornTerm tag = 0; tag < world->store.count; tag++)
    count += is_tag_of (world, storyline, tag) ? cells[tag].count : 0;
  if (count == 0)
    return NORN_OK;

  labels = norn_array_append (allocator, &sought, NULL, world->store.count)
               ? norn_allocate (allocator, count * sizeof *labels)
               : NULL;
  if (labels != NULL)
    {
      for (NornTerm tag = 0; tag < world->store.count; tag++)
        for (NornTerm fact = cells[tag].next; fact != tag && is_tag_of (world, storyline, tag);
             fact = cells[fact].next)
          {
            sought.at[fact] = (Sought){ cells[fact].count, next };
            labels[next++] = describe (world, fact, cells[fact].count, 0);
          }
      date_labels (world, sought.at, labels, count);
      *out_labels = (NornLabels){ labels, count };
    }
  norn_array_free (allocator, &sought);
  return labels != NULL ? NORN_OK : NORN_NO_MEMORY;
}
