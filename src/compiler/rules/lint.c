/* Warns of relations whose names are probably misspelt. */
#include "compiler/rules/lint.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/links/uses.h"
#include "compiler/nearest.h"

/* A shorter name, or one that is stated more often, is probably meant as it is. */
#define MIN_SUSPECT_LENGTH 5
#define MAX_SUSPECT_FACTS 2

typedef struct
{
  const NornCensus *census;
  NornBuild *build;
  gboolean *is_reported; /* by relation */
} Linter;

/* `nearest` may be NULL. `message` takes the relation's name. */
static void
warn_of_name (Linter *self, const NornUse *use, const char *nearest, const char *message)
{
  NornSpan span = norn_use_locate_name (self->build, use);
  g_autofree char *repair = norn_nearest_repair (&(NornNearest){ .best = nearest },
                                                 _ ("Check its spelling, or state a fact of it."));

  norn_warning (&self->build->diagnostics, span, repair, message,
                norn_census_name (self->census, use->relation));
  if (span.end - span.start == strlen (norn_census_name (self->census, use->relation)))
    norn_diagnostics_offer_fix (&self->build->diagnostics, span, nearest);
}

static void
check_use (void *data, const NornUse *use)
{
  Linter *self = data;
  const NornCensusEntry *entry = &self->census->entries[use->relation];

  if (entry->givers != 0 && use->count > entry->longest)
    norn_warning (
        &self->build->diagnostics, use->span, _ ("Check its fields against those facts."),
        g_dngettext (GETTEXT_PACKAGE, "This never matches: no “%s” fact has more than %u field",
                     "This never matches: no “%s” fact has more than %u fields", entry->longest),
        norn_census_name (self->census, use->relation), entry->longest);
  if (entry->givers != 0 || self->is_reported[use->relation])
    return;
  self->is_reported[use->relation] = TRUE;
  warn_of_name (self, use,
                norn_census_suggest_relation (
                    self->census, norn_census_name (self->census, use->relation), FALSE),
                _ ("Nothing states or derives “%s”, so it is empty"));
}

/* Names that differ by a digit are a series. */
static void
check_unread (Linter *self, guint32 relation)
{
  const NornCensus *census = self->census;
  const NornCensusEntry *entry = &census->entries[relation];
  const char *name = norn_census_name (census, relation);
  guint32 best = NORN_NONE;
  NornNearest nearest;

  if (entry->is_read || entry->stated.line == 0 || g_utf8_strlen (name, -1) < MIN_SUSPECT_LENGTH
      || strpbrk (name, "0123456789") != NULL
      || self->build->program->rulebook.relations.all.at[relation].facts > MAX_SUSPECT_FACTS)
    return;
  norn_nearest_init (&nearest, name, &self->build->diagnostics.suggestion_budget);
  for (guint32 other = 0; other < census->count; other++)
    {
      if (census->entries[other].is_read
          && !norn_nearest_offer (&nearest, norn_census_name (census, other)))
        break;
      best = nearest.best == norn_census_name (census, other) ? other : best;
    }
  if (nearest.best != NULL && nearest.distance <= 1 && census->entries[best].givers != 0
      && strpbrk (nearest.best, "0123456789") == NULL)
    warn_of_name (self,
                  &(NornUse){ .relation = relation, .span = entry->stated, .node = NORN_NONE },
                  nearest.best, _ ("Nothing reads “%s”"));
}

void
norn_warn_of_relations (const NornCensus *census)
{
  g_autofree gboolean *is_reported = g_new0 (gboolean, census->count + 1);
  Linter self = { census, census->build, is_reported };

  norn_visit_patterns (census->build, check_use, &self);
  for (guint32 relation = 0; relation < census->count; relation++)
    check_unread (&self, relation);
}
