/* Why an event can or cannot occur with some arguments: a play's, or a storyline's binding. */
#include "runtime/events/plays.h"
#include "runtime/rules/explain.h"
#include "runtime/why/why.h"

/* How near a storyline comes to allowing the play. */
typedef enum
{
  UNFIT,
  BARRED,   /* it has not begun, rests or has ended */
  BLOCKED,  /* by a precondition */
  ELIGIBLE, /* but not with these arguments */
  ALLOWED,
} Fitness;

typedef struct
{
  const NornPlay *play;
  const NornEvent *event;
  uint32_t when;   /* its phrase, or NORN_NONE */
  bool lacks_open; /* an argument that `when` cannot do without */
  NornExplainer explainer;
  NornWitness witness;
  NornValue given[NORN_MAX_FIELDS],
      cast[NORN_MAX_FIELDS]; /* the latter with a storyline's binding */
} Inquiry;

static uint32_t
place_of (const Inquiry *self, uint32_t param)
{
  return self->witness.program->params.at[self->event->params.start + param];
}

static uint32_t
count_binding (const Inquiry *self)
{
  return norn_range_length (self->witness.program->rulesets.at[self->event->ruleset].variables);
}

/* Those that go by their text are known only by the cast of a play that is allowed. */
static void
read_arguments (Inquiry *self)
{
  NornWorld *world = self->explainer.world;
  uint32_t params = norn_range_length (self->event->params), known = 0;
  NornStatus status = NORN_NOT_ELIGIBLE;

  for (uint32_t i = 0; i < NORN_MAX_FIELDS; i++)
    self->given[i] = NORN_UNBOUND;
  for (uint32_t i = 0; i < params; i++)
    if (self->play->arguments[i] != NULL)
      {
        self->given[place_of (self, i)] = norn_play_read_argument (world, self->play->arguments[i]);
        known++;
      }
    else
      self->lacks_open |= place_of (self, i) - count_binding (self) < self->event->open_params;
  if (known == params)
    status = norn_play_cast (world, self->play, 0, &self->explainer.budget);
  for (uint32_t i = 0; i < params && status == NORN_OK; i++)
    self->given[place_of (self, i)] = world->cast.at[place_of (self, i)];
  self->explainer.status = status != NORN_NOT_ELIGIBLE ? status : NORN_OK;
}

static void
enter_storyline (Inquiry *self, uint32_t storyline)
{
  NornBound bound = norn_storyline_binding (self->witness.world, storyline);

  self->witness.storyline = storyline;
  for (uint32_t i = 0; i < NORN_MAX_FIELDS; i++)
    self->cast[i] = i < bound.count ? bound.values[i] : self->given[i];
}

static void
stop_at_match (NornSearch *search, NornMembers members, void *data)
{
  search->is_stopped = *(bool *) data = true;
}

static bool
meets_when (Inquiry *self)
{
  const NornSyntax *phrases = &self->witness.program->phrases;
  bool has_match = false;
  NornSearch *search;

  if (self->when == NORN_NONE || self->lacks_open)
    return true;
  search = norn_explainer_search (&self->explainer, phrases, &phrases->statements.at[self->when]);
  for (uint32_t slot = 0; search != NULL && slot < norn_event_count_bound (self->event); slot++)
    search->slots[slot] = self->cast[slot];
  if (search != NULL)
    norn_search_body (search, stop_at_match, &has_match);
  norn_explainer_end_search (&self->explainer, search);
  return has_match;
}

static Fitness
judge (Inquiry *self, uint32_t storyline)
{
  const NornWorld *world = self->witness.world;
  NornStorylineInfo info = norn_world_storyline (world, storyline);

  if (info.ruleset != self->event->ruleset || !info.has_begun
      || !norn_bindings_agree (norn_storyline_binding (world, storyline),
                               (NornBound){ self->given, NORN_MAX_FIELDS }))
    return UNFIT;
  if (!norn_world_is_eligible (world, storyline, self->play->event))
    return info.is_active && !info.has_ended ? BLOCKED : BARRED;
  enter_storyline (self, storyline);
  return meets_when (self) ? ALLOWED : ELIGIBLE;
}

/* Enters the first of those that come nearest. */
static Fitness
choose_storyline (Inquiry *self)
{
  const NornWorld *world = self->witness.world;
  uint32_t count = self->event->ruleset != NORN_MAIN ? norn_world_count_storylines (world) : 1;
  uint32_t chosen = NORN_MAIN;
  Fitness best = UNFIT;

  for (uint32_t rank = 0; rank < count && best != ALLOWED; rank++)
    {
      Fitness fitness = judge (self, norn_world_storyline_at (world, rank));

      chosen = fitness > best ? norn_world_storyline_at (world, rank) : chosen;
      best = fitness > best ? fitness : best;
    }
  enter_storyline (self, chosen);
  return best;
}

static void
show_cast (Inquiry *self, uint32_t count)
{
  self->witness.cast = self->cast;
  self->witness.cast_count = count;
  self->witness.shows_cast = count > 0;
}

/* What a `when` lacks is what a designer asks for, so it comes opened. */
static void
tell_when (Inquiry *self, NornReason *parent, bool holds)
{
  NornReason *reason;

  if (self->when == NORN_NONE)
    return;
  show_cast (self, norn_event_count_bound (self->event));
  reason = norn_tell_phrase (
      &self->witness, parent, holds,
      self->lacks_open ? N_ ("With its arguments, it needs {1}") : N_ ("It needs {1}"), self->when);
  show_cast (self, 0);
  reason->kind = self->lacks_open ? NORN_REASON_PROSPECT : NORN_REASON_NOTE;
  if (holds || self->explainer.writer.failed)
    return;
  reason->can_open = false;
  norn_tell_claim (&self->explainer, reason,
                   &(NornLead){ NORN_LEAD_PHRASE, self->when, self->cast,
                                norn_event_count_bound (self->event) });
}

static void
tell_play (Inquiry *self)
{
  NornWitness *witness = &self->witness;
  Fitness fitness = choose_storyline (self);
  bool is_allowed = fitness == ALLOWED, is_met;
  NornReason *root =
      norn_writer_say (witness->writer, NULL, is_allowed,
                       is_allowed ? N_ ("“{1}” can be played") : N_ ("“{1}” cannot be played"),
                       { NORN_WORD_PLAY, .play = self->play });

  root->source = self->event->name_span;
  norn_reason_name_event (root, fitness != UNFIT ? witness->storyline : NORN_NONE,
                          self->play->event);
  if (fitness == UNFIT)
    {
      show_cast (self, count_binding (self));
      norn_tell_no_binding (witness, root, self->event->ruleset);
      return;
    }
  if (!norn_tell_bars (witness, root, self->play->event))
    return;
  is_met = is_allowed || meets_when (self);
  norn_tell_tests (witness, root, self->event->preconditions, false, self->event->clause);
  tell_when (self, root, is_met);
  norn_tell_tests (witness, root, self->event->preconditions, true, self->event->clause);
}

NornStatus
norn_why_play (NornWorld *world, const NornPlay *play, int64_t budget, NornTranslator translate,
               NornReason **out_reason)
{
  const NornProgram *program = world->program;
  NornStatus status = norn_rules_check_settled (&world->rules);
  Inquiry self = { .explainer = norn_explainer_begin (world, budget, translate), .play = play };

  *out_reason = NULL;
  if (play->event >= program->events.count
      || program->events.at[play->event].trigger != NORN_TRIGGER_PLAYER)
    return NORN_INVALID;
  if (status != NORN_OK)
    return status;
  self.witness = norn_witness_new (&self.explainer.writer);
  self.event = &program->events.at[play->event];
  self.when = self.event->open_params > 0 ? self.event->open_when
              : self.event->clause != NORN_NONE
                  ? program->ties.clauses.at[self.event->clause].phrase
                  : NORN_NONE;
  read_arguments (&self);
  if (self.explainer.status == NORN_OK)
    tell_play (&self);
  norn_witness_free (&self.witness);
  return norn_explainer_finish (&self.explainer, out_reason);
}

NornStatus
norn_why_no_storyline (NornWorld *world, uint32_t event, const char *const *binding,
                       NornTranslator translate, NornReason **out_reason)
{
  const NornProgram *program = world->program;
  NornStatus status = norn_rules_check_settled (&world->rules);
  Inquiry self = { .explainer = norn_explainer_begin (world, NORN_UNLIMITED, translate) };
  NornReason *root;

  *out_reason = NULL;
  if (event >= program->events.count || program->events.at[event].ruleset == NORN_MAIN)
    return NORN_INVALID;
  if (status != NORN_OK)
    return status;
  self.witness = norn_witness_new (&self.explainer.writer);
  self.event = &program->events.at[event];
  for (uint32_t i = 0; i < count_binding (&self); i++)
    self.cast[i] = norn_play_read_argument (world, binding[i]);
  root = norn_writer_say (self.witness.writer, NULL, false, N_ ("“{1}” has no such storyline yet"),
                          norn_word_event (program, NORN_NONE, event));
  norn_reason_name_event (root, NORN_NONE, event)->source = self.event->name_span;
  show_cast (&self, count_binding (&self));
  norn_tell_no_binding (&self.witness, root, self.event->ruleset);
  norn_witness_free (&self.witness);
  return norn_explainer_finish (&self.explainer, out_reason);
}
