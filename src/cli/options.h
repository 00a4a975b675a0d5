/* The command line, parsed. */
#pragma once

#include <gio/gio.h>

/* One --steps, --until or --do. */
typedef struct
{
  guint32 steps;
  char *event; /* NULL but for --do */
  gboolean has_time;
  double time; /* at which to stop short of `steps` */
} NornOrder;

typedef struct
{
  guint32 runs, threads, max_states; /* 0 unless they are given */
  gboolean exact, coverage, impacts;
  char *player, *csv, *svg, **clauses; /* as file names */
} NornForecastOptions;

typedef struct
{
  gboolean dry_run, json, count, narrate, no_repeat, has_seed, version;
  guint64 seed;
  guint64 effort; /* 0 if it is not given */
  char *init, *language, *kind, *at;
  char *pin, *repin, **expected; /* as file names */
  char *from, *save;             /* likewise */
  char *format, *output;         /* of an export */
  GArray *orders;                /* of NornOrder, as written */
  char **operands;               /* the command and what follows it, as file names */
  NornForecastOptions forecast;
} NornOptions;

/* Prints the help and exits if that is asked for. `options` must be cleared either way. */
gboolean norn_options_parse (NornOptions *options, char ***arguments, const char *summary,
                             GError **error);
void norn_options_clear (NornOptions *options);

/* An argument as UTF-8. */
char *norn_argument_text (const char *argument);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornOptions, norn_options_clear)
