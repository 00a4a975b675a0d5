/* One table of a forecast as plain rows, from which its list or chart is made.
 * Rows go by keys made of names, so a table can be set beside that of an earlier program. */
#pragma once

#include "analysis/forecast/forecast.h"

typedef struct
{
  char *key, *name;
  guint group;          /* rows stay under the heading of their group */
  gboolean is_heading;  /* it has no figures */
  gboolean is_unsorted; /* it keeps its place at the top of its group */
  NornEstimate now, before;
  double mean_count, first_step; /* or NAN */
  double otherwise;              /* in a heat map: the chance without the cause */
  guint32 event, quest;          /* what it selects, or NORN_NONE */
  NornSpan source;
  NornExample example;
} NornProspect;

typedef enum
{
  NORN_OUTLOOK_EVENTS,  /* chances, with counts and first steps */
  NORN_OUTLOOK_CHANCES, /* chances alone */
  NORN_OUTLOOK_NAMES,   /* no figures */
  NORN_OUTLOOK_ODDS,    /* a chance for each step */
  NORN_OUTLOOK_NUMBERS, /* a number's mean and range for each step */
  NORN_OUTLOOK_MATRIX,  /* a row for each pair of `labels`, by cause and then by effect */
} NornOutlookShape;

typedef struct
{
  NornOutlookShape shape;
  char *title;
  GArray *rows;      /* of NornProspect */
  GPtrArray *labels; /* of a matrix */
  guint groups;
  gboolean has_before;
} NornOutlook;

typedef enum
{
  NORN_BY_NAME,
  NORN_BY_CHANCE,
  NORN_BY_CHANGE,
  NORN_BY_COUNT,
  NORN_BY_FIRST_STEP,
  NORN_N_ORDERINGS
} NornOrdering;

NornOutlook *norn_outlook_new (NornOutlookShape shape, const char *title);
void norn_outlook_free (NornOutlook *self);
/* Both take their texts, and give a row without figures, which lasts until the next is added. */
NornProspect *norn_outlook_add (NornOutlook *self, char *key, char *name);
NornProspect *norn_outlook_add_heading (NornOutlook *self, char *name);
/* Gives each row the figure that has its key in `earlier`. */
void norn_outlook_compare (NornOutlook *self, const NornOutlook *earlier);
/* The numbers of the rows whose names or headings hold `search`. Names and first steps rise, and
 * the rest fall, unless it `is_reversed`. */
GArray *norn_outlook_arrange (const NornOutlook *self, const char *search, NornOrdering ordering,
                              gboolean is_reversed);

/* 1 or -1 if the figure has risen or fallen by more than luck explains, and else 0. */
int norn_prospect_trend (const NornProspect *row);

static inline const NornProspect *
norn_outlook_at (const NornOutlook *self, guint row)
{
  return &g_array_index (self->rows, NornProspect, row);
}

static inline gboolean
norn_outlook_is_list (const NornOutlook *self)
{
  return self->shape <= NORN_OUTLOOK_NAMES;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornOutlook, norn_outlook_free)
