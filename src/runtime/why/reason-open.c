/* Opens reasons. One that tells of an earlier step is opened there: the world seeks to that step,
 * settles, and comes back. The way back is not budgeted, as it costs what the way there did. */
#include <string.h>

#include "runtime/rules/explain.h"
#include "runtime/why/why.h"

#define WORK_PER_STEP 100
#define MAX_TRACED 60

typedef struct
{
  NornReason *reason;
  const NornReason *top; /* the child of the root that it is under; NULL for the root */
} Listed;

typedef struct
{
  NornWorld *world;
  NornTranslator translate;
  NornPlace home;
  int64_t budget;

  /* The first `opened` of those listed are, and the rest wait. */
  uint32_t count, opened;
  Listed listed[MAX_TRACED];
} Trip;

static NornStatus
visit (Trip *self, uint32_t step)
{
  NornWorld *world = self->world;
  uint32_t distance = norn_max (step, world->place.step) - norn_min (step, world->place.step);

  if (distance == 0)
    return NORN_OK;
  self->budget -= (int64_t) WORK_PER_STEP * distance;
  if (self->budget <= 0)
    return NORN_BUDGET_SPENT;
  if (norn_world_seek (world, (NornPlace){ self->home.branch, step }) != NORN_OK)
    return NORN_INVALID;
  return norn_rules_catch_up (world, &self->budget);
}

static NornStatus
come_home (Trip *self, NornStatus status)
{
  NornStatus settled;

  if (self->world->place.step == self->home.step)
    return status;
  norn_world_seek (self->world, self->home);
  settled = norn_world_settle (self->world, NORN_UNLIMITED);
  return settled != NORN_OK ? settled : status;
}

static void
follow_lead (NornExplainer *explainer, NornReason *reason)
{
  NornLead lead = norn_reason_lead (reason);
  NornWitness witness = norn_witness_new (&explainer->writer);

  witness.storyline = lead.storyline;
  if (lead.kind == NORN_LEAD_EVENT)
    norn_tell_grounds_of_event (&witness, reason, &lead);
  else if (lead.kind == NORN_LEAD_PHRASE)
    norn_tell_claim (explainer, reason, &lead);
  else if (lead.kind == NORN_LEAD_TOPIC)
    norn_tell_grounds (explainer, reason);
  else
    norn_tell_joined (explainer, reason, &lead);
  norn_witness_free (&witness);
}

static NornStatus
open_there (Trip *self, NornReason *reason)
{
  NornStatus status = visit (self, reason->as_of);
  NornExplainer explainer;

  if (status != NORN_OK)
    return status;
  explainer = norn_explainer_begin (self->world, self->budget, self->translate);
  follow_lead (&explainer, reason);
  self->budget = explainer.budget;
  status = norn_explainer_end (&explainer);
  reason->can_open = status != NORN_OK;
  if (status != NORN_OK)
    norn_reason_close (self->world, reason);
  return status;
}

NornStatus
norn_reason_open (NornWorld *world, NornReason *reason, int64_t budget, NornTranslator translate)
{
  Trip trip = { world, translate, world->place, budget };
  NornStatus status = norn_rules_check_settled (&world->rules);

  if (status != NORN_OK || !reason->can_open)
    return status;
  return come_home (&trip, open_there (&trip, reason));
}

/* Each of the root's own reasons is to make sense by itself, so those may repeat each other. */
static bool
is_listed (const Trip *self, const NornReason *reason, const NornReason *top)
{
  for (uint32_t i = 0; reason->fact != NULL && i < self->count; i++)
    {
      const NornReason *other = self->listed[i].reason;

      if (self->listed[i].top == top && other->fact != NULL && other->as_of == reason->as_of
          && (other->kind == NORN_REASON_HIDDEN) == (reason->kind == NORN_REASON_HIDDEN)
          && (norn_reason_lead (other).kind == NORN_LEAD_PHRASE)
                 == (norn_reason_lead (reason).kind == NORN_LEAD_PHRASE)
          && strcmp (other->fact, reason->fact) == 0)
        return true;
    }
  return false;
}

/* `top` is NULL for the root. */
static void
list_closed (Trip *self, NornReason *reason, const NornReason *top, uint32_t depth)
{
  if (reason->kind == NORN_REASON_PROSPECT || self->count == MAX_TRACED || depth == MAX_TRACED)
    return;
  if (reason->can_open && !is_listed (self, reason, top))
    self->listed[self->count++] = (Listed){ reason, top };
  for (NornReason *child = reason->first_child; child != NULL; child = child->next)
    list_closed (self, child, top != NULL ? top : child, depth + 1);
}

/* The first that waits at the step where the world is, or else the first of all. */
static Listed
take_next (Trip *self)
{
  Listed *waiting = self->listed + self->opened, next;
  uint32_t index = 0, count = self->count - self->opened++;

  while (index < count && waiting[index].reason->as_of != self->world->place.step)
    index++;
  index = index < count ? index : 0;
  next = waiting[index];
  for (; index > 0; index--)
    waiting[index] = waiting[index - 1];
  return *waiting = next;
}

NornStatus
norn_reason_trace (NornWorld *world, NornReason *reason, int64_t budget, NornTranslator translate)
{
  Trip trip = { world, translate, world->place, budget };
  NornStatus status;

  list_closed (&trip, reason, NULL, 0);
  status = trip.count > 0 ? norn_rules_check_settled (&world->rules) : NORN_OK;
  while (status == NORN_OK && trip.opened < trip.count)
    {
      Listed next = take_next (&trip);

      status = open_there (&trip, next.reason);
      if (status == NORN_OK)
        list_closed (&trip, next.reason, next.top, 0);
    }
  return come_home (&trip, status);
}
